"""The command against tests/reference, which states every rule a second time in DuckDB SQL, on generated events."""

import json
import re
import subprocess
import sys

import pytest
from command import ga4
from support import BUILD, ROOT

pytest.importorskip("duckdb")
import compare  # noqa: E402

REFERENCE = ROOT / "tests/reference"
KEY_EVENTS = ["sign_up", "generate_lead"]
# SQL variable: (setting, default)
OPTIONS = {
    "source_model": ("sessions.model", "first_event"),
    "key_events": ("key_events", []),
    "conversion_days": ("conversions.lookback_days", 90),
    "max_touches": ("conversions.max_touches", 1000),
    "click_model": ("item_attribution.model", "last_click"),
    "scope": ("item_attribution.scope", "window"),
    "hours": ("item_attribution.lookback_hours", 24),
    "click_events": ("item_attribution.click_events", ["select_item"]),
    "match": ("item_attribution.match", "id"),
    "clears": ("item_attribution.clear_after_purchase", False),
}
TRAFFIC = "source, medium, campaign, channel"
CREDITED = ", ".join(f"last_non_direct_{name}" for name in TRAFFIC.split(", "))
PROMOTION = "promotion_id, promotion_name, creative_name, creative_slot"


def generated(events, days):
    command = [BUILD / "ga4_generate", "--events", str(events), "--days", str(days)]
    return [line.decode() for line in subprocess.run(command, check=True, capture_output=True).stdout.splitlines(True)]


def roughened(line):
    """Two habits of real sites that the generator lacks: referrers with a query, and other item ids at the till."""
    line = re.sub(r'("key":"page_referrer","value":\{"string_value":"[^"]*)', r"\1?GCLID=1&x=2#top", line)
    return line.replace('"item_id":"SKU10', '"item_id":"TILL') if '"event_name":"purchase"' in line else line


def with_raw_row(sql):
    """The models join each hit back to its row of the export."""
    sql = sql.replace(" END AS ad_network\n", " END AS ad_network, raw_row\n")
    return sql.replace(" AS cross_channel FROM raw)", " AS cross_channel, rowid AS raw_row FROM raw)")


class Shop:
    """One generated export, loaded into DuckDB."""

    def __init__(self, folder):
        self.folder, self.exports = folder, folder / "export.json"
        self.exports.write_text("".join(map(roughened, generated(30_000, days=100))), encoding="utf-8")
        self.db = compare.expected(str(self.exports), with_raw_row)
        self.session_options = None

    def run(self, tables, *settings):
        """Makes each table a view in the schema `got`."""
        out = self.folder / "out"
        ga4("run", self.exports, "--out", out, "--tables", tables, "--quiet", *(f"--set={s}" for s in settings))
        self.db.execute("CREATE SCHEMA IF NOT EXISTS got")
        for table in tables.split(","):
            self.db.execute(f"CREATE OR REPLACE VIEW got.{table} AS FROM '{out}/{table}.parquet'")

    def both(self, tables, file=None, **options):
        """Runs the command and the SQL under the same options."""
        spelled = {
            name: ",".join(v) if isinstance(v, list) else json.dumps(v).strip('"') for name, v in options.items()
        }
        self.run(tables, *(f"{OPTIONS[name][0]}={value}" for name, value in spelled.items()))
        for name, (_, default) in OPTIONS.items():
            self.set(name, options.get(name, default))
        session_options = options.get("source_model"), options.get("key_events")
        if session_options != self.session_options:
            self.load("sessions")
            self.session_options = session_options
        if file:
            self.load(file)

    def set(self, name, value):
        self.db.execute(f"SET VARIABLE {name} = {value!r}" + "::VARCHAR[]" * isinstance(value, list))

    def load(self, file):
        self.db.execute((REFERENCE / f"models/{file}.sql").read_text(encoding="utf-8"))

    def assert_same(self, wanted, got):
        assert len(self.db.sql(wanted)) > 0
        assert compare.differences(self.db, got, wanted, got) == 0

    def assert_occur(self, table, *conditions):
        """A comparison proves nothing about a case that the data lacks."""
        for condition in conditions:
            assert len(self.db.sql(f"FROM {table} WHERE {condition}")) > 0, condition

    def assert_same_sums(self, facts, table, keys, counts, amounts):
        """What is not money shares the row of a group's only currency. Otherwise each currency has its row."""
        sums = [f"coalesce(sum({name}), 0)::BIGINT AS {name}" for name in counts.split()]
        sums += [f"coalesce(sum({name}), 0)::DOUBLE AS {name}" for name in amounts.split()]
        sums += [f"dollars(coalesce({counts.split()[-1]}, 0), revenue_usd) AS revenue_usd"]
        group = f"OVER (PARTITION BY date, {keys})"
        bare = f"count(*) FILTER (currency IS NULL AND coalesce({', '.join(amounts.split())}) <> 0) {group}"
        currency = (
            f"if(count(DISTINCT currency) {group} = 1 AND {bare} = 0, min(currency) {group}, currency) AS currency"
        )
        rows = f"SELECT * REPLACE ({currency}) FROM {facts}"
        self.assert_same(f"SELECT date, {keys}, currency, {', '.join(sums)} FROM ({rows}) GROUP BY ALL", f"got.{table}")
        several = f"(SELECT count(currency) AS n FROM got.{table} GROUP BY date, {keys})"
        self.assert_occur(several, "n = 0", "n = 1", "n > 1")
        self.assert_occur(f"got.{table}", *(f"{name} > 0" for name in f"{counts} {amounts}".split()))


@pytest.fixture(scope="module")
def shop(tmp_path_factory):
    return Shop(tmp_path_factory.mktemp("shop"))


@pytest.mark.parametrize("threads", [1, 2])
def test_default_rules(tmp_path, threads):
    export, out = tmp_path / "export.json", tmp_path / "out"
    export.write_text("".join(generated(8_000, days=7)), encoding="utf-8")
    ga4("run", export, "--out", out, "--threads", threads)
    command = [sys.executable, REFERENCE / "compare.py", export, out, "reports"]
    done = subprocess.run(command, capture_output=True, text=True)
    assert (done.stdout, done.returncode) == ("0 differences\n", 0), done.stderr


@pytest.mark.parametrize("model", ["first_event", "session_start", "ga4"])
def test_sessions(shop, model):
    shop.both("sessions,channels,landing_pages", source_model=model, key_events=KEY_EVENTS)
    columns = f"""session_key, ga_session_id, key_events, is_engaged_by_rule, currency, revenue_usd, hostname,
        operating_system, browser, city, region, language, stream_id, app_version, landing_referrer, is_engaged,
        {TRAFFIC}, content, term, start_campaign, {CREDITED},
        COLUMNS('^(first_user_|ga4_(source|medium|campaign|channel))')"""
    shop.assert_same(f"SELECT {columns} FROM wide_sessions", "got.sessions")
    channels = f"SELECT session_date, session_key, {TRAFFIC}, last_non_direct_channel FROM wide_sessions"
    shop.assert_same(channels, "got.channels")
    shop.assert_same("SELECT * EXCLUDE (has_one_currency) FROM landing_pages", "got.landing_pages")
    shop.assert_occur(
        "wide_sessions",
        "key_events > transactions",
        "is_engaged_by_rule AND NOT flagged",
        "NOT is_engaged_by_rule",
        "NOT has_session_start",
        "own_touch IS NOT DISTINCT FROM touch" if model == "first_event" else "own_touch IS DISTINCT FROM touch",
    )


def test_page_views_and_session_events(shop):
    shop.both("page_views,screen_views,session_events", "pages")
    shop.assert_same("FROM screen_views", "got.screen_views")
    shop.assert_same("FROM page_views", "got.page_views")
    shop.assert_same("FROM session_events", "got.session_events")
    shop.assert_occur("page_views", "time_on_page_seconds > 0", "engagement_seconds > 0", "session_key IS NULL")
    shop.assert_occur("numbered_hits", "ordering_time <> ts", "name = 'page_view' AND engagement_ms > 0")


def test_transactions_refunds_and_channel_performance(shop):
    shop.both("transactions,refunds,channel_performance", "orders")
    shop.assert_same("SELECT * EXCLUDE (seq) FROM wide_transactions", "got.transactions")
    shop.assert_same("FROM refunds", "got.refunds")
    counts, amounts = "sessions engaged_sessions transactions", "revenue refunded_revenue"
    shop.assert_same_sums("performance_facts", "channel_performance", TRAFFIC, counts, amounts)
    shop.assert_occur("refunds", "is_matched", "NOT is_matched")
    shop.assert_occur("performance_facts", "source = '(no session)'")


@pytest.mark.parametrize("options", [{}, {"conversion_days": 2}, {"max_touches": 2}], ids=str)
def test_conversion_touches(shop, options):
    shop.both("conversion_touches,transactions", "conversions", key_events=KEY_EVENTS, **options)
    shop.assert_same("FROM conversion_touches", "got.conversion_touches")
    for model in ("first_touch", "last_touch", "last_non_direct", "linear", "position_based", "time_decay"):
        shares = (
            f"SELECT event_id, sum({model}) AS share FROM got.conversion_touches WHERE event_name NOT IN {KEY_EVENTS}"
        )
        shop.assert_same("SELECT event_id, 1::DOUBLE AS share FROM got.transactions", f"({shares} GROUP BY ALL)")
    cases = ["source = '(no touchpoint)'", "event_name = 'sign_up'", "touches = 2", "last_non_direct <> last_touch"]
    shop.assert_occur("conversion_touches", *cases, *([] if options else ["touches > 3"]))


ITEM_OPTIONS = [
    {},
    {"click_model": "first_click", "hours": 720},
    {"hours": 1},
    {"scope": "session"},
    {"click_events": ["select_item", "add_to_cart"]},
    {"match": "name"},
    {"clears": True, "hours": 720},
    {"click_model": "first_click", "clears": True, "hours": 2000, "click_events": ["add_to_cart", "view_item_list"]},
]


@pytest.mark.parametrize("options", ITEM_OPTIONS, ids=str)
def test_lists_and_promotions(shop, options):
    shop.both("events,attributed_items,item_lists,promotions", "items", **options)
    clicked_at = "(SELECT event_timestamp FROM got.events e WHERE e.event_id = i.{})"
    got = f"""(SELECT *, {clicked_at.format("click_event_id")} AS list_clicked_at,
        {clicked_at.format("promotion_event_id")} AS promotion_clicked_at FROM got.attributed_items i)"""
    shop.assert_same("SELECT * EXCLUDE (raw_row, is_purchase) FROM credited_items", got)
    sums = "views clicks add_to_carts purchases", "revenue"
    shop.assert_same_sums("list_facts", "item_lists", "item_list_id, item_list_name", *sums)
    shop.assert_same_sums("promotion_facts", "promotions", PROMOTION, *sums)
    origins = [f"promotion_origin = '{origin}'" for origin in ("item_click", "event_click", "own", "none")]
    shop.assert_occur("credited_items", *origins, "list_origin = 'click' AND promotion_origin = 'event_click'")
    shop.db.execute("CREATE OR REPLACE TABLE with_all AS FROM credited_items")
    for option in options:
        shop.set(option, OPTIONS[option][1])
        shop.load("items")
        assert len(shop.db.sql("FROM with_all EXCEPT FROM credited_items")) > 0, f"{option} changes nothing"
        shop.set(option, options[option])


@pytest.mark.parametrize("names", [["gclid", "utm_source", "utm_campaign"], ["*"]], ids=str)
def test_url_hygiene(shop, names):
    tables = "events,event_params,sessions,page_views,attributed_items,ecommerce"
    shop.run(tables, f"urls.strip_parameters={','.join(names)}")
    shop.set("strip", names)
    shop.load("urls")

    def clean(*columns):
        return ", ".join(f"(SELECT clean FROM urls WHERE url = {column}) AS {column}" for column in columns)

    events = f"SELECT event_timestamp, {clean('page_location', 'page_referrer')} FROM sent_pages"
    shop.assert_same(events, "got.events")
    shop.assert_same(f"{events} WHERE event_name = 'page_view'", "got.page_views")
    params = "SELECT key, coalesce(clean, text) AS string_value FROM sent_texts LEFT JOIN urls ON is_url AND url = text"
    shop.assert_same(params, "got.event_params")
    # The sources are those of the URLs as they were sent.
    shop.assert_same(
        f"SELECT session_key, {TRAFFIC}, {clean('landing_page', 'exit_page')} FROM sessions", "got.sessions"
    )
    shop.assert_same(f"SELECT event_timestamp, {clean('page_location')} FROM attributed_items", "got.attributed_items")
    views = "SELECT page_location, sum(view_item)::BIGINT AS views FROM {} GROUP BY ALL"
    wanted = views.format(f"(SELECT view_item, {clean('page_location')} FROM ecommerce)")
    shop.assert_same(wanted, f"({views.format('got.ecommerce')})")
    changed = "IN (SELECT url FROM urls WHERE clean <> url)"
    shop.assert_occur("sent_pages", f"page_location {changed}", f"page_referrer {changed}")
