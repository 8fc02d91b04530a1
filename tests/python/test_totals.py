"""Sessions, transactions and dollars total the same in every table that has them, with and without a gate."""

import subprocess

import duckdb
import ga4
import pytest
from support import BUILD

GATE = {"exclude": {"countries": ["Germany", "India"], "traffic_types": ["internal"], "sessions_from": ["bing"]}}
OWNED = "user_pseudo_id IS NOT NULL OR user_id IS NOT NULL"
# Each list starts with the single rows.
TOTALS = [
    [
        "count(*) FROM sessions",
        "count(*) FROM channels",
        *(f"sum(sessions) FROM {table}" for table in ("traffic", "channel_performance", "landing_pages", "users")),
    ],
    [
        "count(*) FROM transactions",
        "sum(transactions) FROM traffic",
        "sum(transactions) FROM channel_performance",
        f"sum(transactions) + (SELECT count(*) FROM transactions WHERE NOT ({OWNED})) FROM users",
        "count(DISTINCT event_id) FROM conversion_touches",
    ],
    [
        "sum(revenue_usd) FROM transactions",
        "sum(revenue_usd) FROM traffic",
        "sum(revenue_usd) FROM channel_performance",
        f"sum(revenue_usd) + (SELECT coalesce(sum(revenue_usd), 0) FROM transactions WHERE NOT ({OWNED})) FROM users",
    ],
    *(
        [
            f"{single} FROM transactions WHERE session_key IS NOT NULL",
            f"{sums} FROM sessions",
            f"{sums} FROM landing_pages",
        ]
        for single, sums in (("count(*)", "sum(transactions)"), ("sum(revenue_usd)", "sum(revenue_usd)"))
    ),
    *(
        [f"sum({name}) FROM users WHERE is_new", f"sum({name}) FROM cohorts"]
        for name in ("transactions", "revenue_usd")
    ),
    ["count(*) FROM session_events", "sum(events) FROM event_counts"],
    ["count(*) + (SELECT count(*) FROM screen_views) FROM page_views", "sum(views) FROM pages"],
    ["sum(item_revenue_usd) FROM attributed_items WHERE event_id IN (SELECT event_id FROM transactions)"]
    + [f"sum(revenue_usd) FROM {table}" for table in ("products", "item_lists")],
]


@pytest.mark.parametrize("config", [{}, GATE], ids=["open", "gated"])
@pytest.mark.parametrize("seed", [1, 2, 3])
def test_totals_agree(tmp_path, seed, config):
    options = ["--seed", str(seed), "--events", "15000", "--days", "20", "--out", tmp_path]
    subprocess.run([BUILD / "ga4_generate", *options], check=True)
    database = duckdb.connect()
    for name, table in ga4.run(tmp_path, config=config).items():
        database.register(name, table)
    [(excluded,)] = database.execute("SELECT count(*) FROM exclusions WHERE kind = 'session'").fetchall()
    assert bool(excluded) == bool(config)
    for queries in TOTALS:
        wanted, *totals = (float(database.execute(f"SELECT {query}").fetchone()[0]) for query in queries)
        assert wanted > 0 and totals == pytest.approx([wanted] * len(totals), rel=1e-9), queries
