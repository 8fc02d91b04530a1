"""Each query of docs/questions.md runs, and one of its columns adds up to what the single rows give."""

import re

import duckdb
import pytest
from command import ga4
from support import DAYS, ROOT

QUERIES = re.findall(r"```sql\n(.*?)```", (ROOT / "docs/questions.md").read_text(), re.DOTALL)
TOTALS = [
    ("revenue", "SELECT sum(revenue_usd) FROM 'transactions.parquet'"),
    ("users", "SELECT count(DISTINCT user_pseudo_id) FROM 'sessions.parquet'"),
    ("sessions * conversion_rate", "SELECT count(*) FROM 'sessions.parquet' WHERE is_converted"),
    ("views", "SELECT count(page_path) FROM 'page_views.parquet'"),
    (
        "sessions * (step_number = 1)::INT",
        "SELECT count(DISTINCT session_key) FROM 'session_events.parquet' WHERE event_name = 'begin_checkout'",
    ),
    ("views", "SELECT count(*) FROM 'attributed_items.parquet' WHERE event_name = 'view_item'"),
    ("cost", "SELECT 12.5"),
    ("last_touch", "SELECT sum(revenue) FROM 'transactions.parquet'"),
    ("people * lifetime_value", "SELECT sum(revenue_usd) FROM 'users.parquet' WHERE is_new"),
    ("people * (weeks_since = 0)::INT", "SELECT count(*) FROM 'users.parquet' WHERE is_new"),
]


@pytest.fixture(scope="module")
def database(tmp_path_factory):
    folder = tmp_path_factory.mktemp("questions")
    (folder / "spend.csv").write_text("date,source,medium,campaign,cost\n2026-03-02,google,cpc,brand,12.5\n")
    (folder / "ga4.json").write_text('{"spend": [{"file": "spend.csv"}]}')
    ga4("run", *DAYS, "--config", folder / "ga4.json", "--out", folder / "out")
    return duckdb.connect().execute(f"SET file_search_path = '{folder / 'out'}'")


@pytest.mark.parametrize(("query", "total"), list(zip(QUERIES, TOTALS, strict=True)), ids=range(1, 11))
def test_a_question(database, query, total):
    [(got,)] = database.execute(f"SELECT sum({total[0]})::DOUBLE FROM ({query})").fetchall()
    [(wanted,)] = database.execute(total[1]).fetchall()
    assert got == pytest.approx(float(wanted)) and got > 0
