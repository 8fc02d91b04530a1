"""The tests in `ga4 schema --dbt` hold on real output."""

import json
import re

import duckdb
from command import ga4, hit, lines, put
from support import DAYS, ROOT

KEYLESS = {"event_params", "user_properties", "item_params", "rejects", "checks"}


def tables_in(sources):
    """Each table's columns, and what it tests for nulls and for repeats."""
    for text in sources.split("\n      - name: ")[1:]:
        head, *columns = text.split("\n          - name: ")
        assert all(json.loads(re.search(r"description: (.*)", part)[1]) for part in [head, *columns])
        columns = {json.loads(column.split("\n")[0]): column for column in columns}
        filled = [name for name, column in columns.items() if "data_tests: [not_null" in column]
        unique = [name for name, column in columns.items() if ", unique]" in column]
        unique += map(json.loads, re.findall(r"column_name: (.*)", head))
        yield json.loads(head.split("\n")[0]), list(columns), filled, unique


def assert_tests_hold(out, *configuration):
    database = duckdb.connect()
    tables = list(tables_in(ga4("schema", "--dbt", *configuration).stdout))
    assert {name for name, *_ in tables} == {file.stem for file in out.glob("*.parquet")}
    assert {name for name, _, _, unique in tables if len(unique) != 1} == KEYLESS
    sizes = {}
    for name, columns, filled, unique in tables:
        table = database.read_parquet(str(out / f"{name}.parquet"))
        assert table.columns == columns
        counts = ["count(*)", *(f'count("{column}")' for column in filled), *(f"count(DISTINCT {k})" for k in unique)]
        found = dict(zip(counts, table.aggregate(", ".join(counts)).fetchone(), strict=True))
        assert len(set(found.values())) == 1, (name, found)
        sizes[name] = found["count(*)"]
    return sizes


def test_on_the_sample_given_to_two_brands(tmp_path):
    bare = [{"event_name": "purchase", "items": [{}], "event_params": [{}]}, hit("screen_view"), hit("refund")]
    bare += [hit(name, session=None) for name in ("page_view", "purchase", "view_promotion")] * 2
    for brand in "ab":
        for day in DAYS:
            put(tmp_path / brand / day.name, day.read_bytes())
        put(tmp_path / brand / "odd.json", lines(*bare) + b"{broken}\n")
    config = {
        "brands": [{"name": brand, "exports": brand} for brand in "ab"],
        "ecommerce": {"dimensions": ["item_brand"]},
        "exclude": {"countries": ["Germany"]},
    }
    given = ["--config", put(tmp_path / "ga4.json", config)]
    ga4("run", *given, "--out", tmp_path / "out", "--keep-going")
    assert all(assert_tests_hold(tmp_path / "out", *given).values())


def test_on_the_example_with_spend_and_custom_channels(tmp_path):
    given = ["--config", ROOT / "examples/multi-brand/ga4.json"]
    ga4("run", *given, "--out", tmp_path)
    assert assert_tests_hold(tmp_path, *given)["channel_performance"]


def test_a_look_ups_name_stays_text(tmp_path):
    file = put(tmp_path / "zones.csv", b"country,zone\n")
    lookups = json.dumps([{"name": '{{ x }}"\n', "file": str(file), "table": "sessions", "key": "country"}])
    assert r'"From the look-up { {  x }}\""' in ga4("schema", "sessions", "--dbt", "--set", f"lookups={lookups}").stdout


def test_bigquery_tables_prune_by_date():
    statement = ga4("schema", "sessions", "--sql", "bigquery").stdout
    assert statement.endswith("\n) PARTITION BY `session_date` CLUSTER BY `brand`;\n")
