"""Copies of the export give the original's tables, event ids included, or a refusal that names the cause."""

import gzip
import io
import json
from datetime import UTC, datetime, timedelta, timezone
from decimal import Decimal
from functools import cache

import duckdb
import ga4
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from command import hit, lines
from support import DAYS, as_arrow, as_avro, assert_same_tables

pytestmark = pytest.mark.filterwarnings("ignore:no table carries these fields")

TABLES = ["events", "event_params", "items", "item_params", "user_properties", "sessions", "transactions"]
TIMES = ("event_timestamp", "user_first_touch_timestamp")
PARAMETER_LISTS = ("event_params", "user_properties", "item_params")


@cache
def original():
    """Every event with a sale, and enough others to fill several of the reader's runs."""
    table = as_arrow(DAYS[0])
    names = table["event_name"].to_pylist()
    return table.take([i for i, name in enumerate(names) if i < 150 or name == "purchase"]).combine_chunks()


def tables_of(data):
    if isinstance(data, list):
        return tables_of(lines(*data))
    return ga4.run(io.BytesIO(data) if isinstance(data, bytes) else data, tables=TABLES)


@cache
def right():
    return tables_of(original())


def everywhere(change, value, key=None):
    """Applies `change(key, value)` from the leaves up."""
    if isinstance(value, dict):
        value = {name: everywhere(change, inner, name) for name, inner in value.items()}
    elif isinstance(value, list):
        value = [everywhere(change, inner) for inner in value]
    return change(key, value)


def without_nulls(record):
    return {name: inner for name, inner in record.items() if inner is not None}


def upper_case(row):
    return everywhere(lambda _, v: {k.upper(): x for k, x in v.items()} if isinstance(v, dict) else v, row)


def as_text(*keys):
    return lambda row: everywhere(lambda key, v: json.dumps(v) if key in keys and v is not None else v, row)


def all_as_text(row):
    return {key: json.dumps(v) if isinstance(v, dict | list) else v for key, v in row.items()}


def times_as(spelling, zone=UTC):
    def text(micros):
        return f"{(datetime.fromtimestamp(0, UTC) + timedelta(microseconds=micros)).astimezone(zone):{spelling}}"

    return lambda row: row | {key: text(row[key]) for key in TIMES if row[key]}


def parameters_as(shape):
    def change(key, value):
        return shape([(p["key"], p["value"]) for p in value]) if key in PARAMETER_LISTS and value else value

    return lambda row: everywhere(change, row)


def bare_values(pairs):
    def bare(value):
        slots = without_nulls(value)
        return (
            next(iter(slots.values())) if set(slots) in ({"string_value"}, {"int_value"}, {"double_value"}) else value
        )

    return {key: bare(value) for key, value in pairs}


def records_as(shape):
    return lambda row: row | {key: shape(row[key].items()) for key in ("ecommerce", "device") if row[key]}


IN_JSON_AND_ARROW = {
    "upper case": upper_case,
    "Snowflake": lambda row: {"RAW": row, "RUN_ID": "7", "SOURCE_TABLE_DATE": "2026-03-02"},
    "Snowflake, as text": lambda row: {"RUN_ID": "7", "RAW": json.dumps(row, indent=2)},
    "Airbyte": lambda row: {
        "_airbyte_raw_id": "a",
        "_airbyte_meta": '{"changes": []}',
        "_airbyte_data": json.dumps(row),
    },
    "any envelope": lambda row: {"key": "a", "value": upper_case(row)},
    "envelope beside columns": lambda row: {"event_name": row["event_name"], "raw": row},
    "date beside the envelope": lambda row: {"event_date": row.pop("event_date"), "t": row},
    "all as text": all_as_text,
    "text within text": lambda row: {"raw": json.dumps(all_as_text(row))},
    "inner parts as text": as_text("web_info", "item_params", "value"),
    "BigQuery's timestamps": times_as("%Y-%m-%d %H:%M:%S.%f UTC"),
    "ISO timestamps": times_as("%Y-%m-%dT%H:%M:%S.%f000Z"),
    "timestamps without a zone": times_as("%Y-%m-%d %H:%M:%S.%f"),
    "timestamps in India": times_as("%Y-%m-%d %H:%M:%S.%f %z", timezone(timedelta(hours=5, minutes=30))),
    "timestamps in Lima": times_as("%Y-%m-%d %H:%M:%S.%f-05", timezone(timedelta(hours=-5))),
    "date as midnight": lambda row: row | {"event_date": "2026-03-02T00:00:00.000"},
}
IN_JSON = {
    "parameters as a map": parameters_as(dict),
    "parameters as bare values": parameters_as(bare_values),
    "parameters as pairs": parameters_as(list),
    "records as pairs": records_as(list),
    "records as entries": records_as(lambda pairs: [{"key": key, "value": value} for key, value in pairs]),
}


@pytest.mark.parametrize("name", [*IN_JSON_AND_ARROW, *IN_JSON])
def test_json_copies(name):
    copy = (IN_JSON_AND_ARROW | IN_JSON)[name]
    assert_same_tables(tables_of([copy(row) for row in original().to_pylist()]), right())


@pytest.mark.parametrize("name", IN_JSON_AND_ARROW)
def test_arrow_parquet_and_avro_copies(name, tmp_path):
    table = pa.Table.from_pylist([IN_JSON_AND_ARROW[name](row) for row in original().to_pylist()])
    assert_same_tables(tables_of(table), right())
    pq.write_table(table, tmp_path / "copy.parquet")
    assert_same_tables(tables_of(tmp_path / "copy.parquet"), right())
    assert_same_tables(tables_of(as_avro(table)), right())


def replaced(name, convert, kind):
    table = original()
    values = [value and convert(value) for value in table[name].to_pylist()]
    return table.set_column(table.column_names.index(name), name, pa.array(values, kind))


@pytest.mark.parametrize("spell", [str, json.dumps])
def test_a_record_as_a_map(spell):
    table = replaced(
        "ecommerce", lambda r: [(k, spell(v)) for k, v in without_nulls(r).items()], pa.map_(pa.string(), pa.string())
    )
    assert_same_tables(tables_of(table), right())
    assert_same_tables(tables_of(as_avro(table)), right())


def test_parameters_as_a_map():
    value = original().schema.field("event_params").type.value_type.field("value").type
    table = replaced("event_params", lambda ps: [(p["key"], p["value"]) for p in ps], pa.map_(pa.string(), value))
    assert_same_tables(tables_of(table), right())
    assert_same_tables(tables_of(as_avro(table)), right())


def test_integers_as_decimals():
    table = replaced("event_timestamp", Decimal, pa.decimal128(38, 9))
    assert_same_tables(tables_of(table), right())
    assert_same_tables(tables_of(as_avro(table)), right())


def test_what_duckdb_infers(tmp_path):
    sale = {"transaction_id": "T1", "purchase_revenue_in_usd": 12.5}
    rows = [hit(hours=i / 60) | {"ecommerce": {}} for i in range(50)] + [hit("purchase") | {"ecommerce": sale}]
    (tmp_path / "day.json").write_bytes(lines(*rows))
    table = pa.table(duckdb.read_json(str(tmp_path / "day.json")))
    assert pa.types.is_map(table.schema.field("ecommerce").type)
    assert_same_tables(tables_of(table), tables_of(rows))


FORMS = [list, pa.Table.from_pylist, lambda rows: as_avro(pa.Table.from_pylist(rows))]
FLAT = {"event_date": "20260302", "event_timestamp": 1772445600000000, "event_name": "a", "user_pseudo_id": "u1"}
FLATTENED = {
    "param_ga_session_id": {"date": "2026-03-02", "name": "purchase", "user_pseudo_id": "u1", "param_ga_session_id": 1},
    "ga_session_id": FLAT | {"ga_session_id": 1},
    "DEVICE_CATEGORY": upper_case(FLAT | {"device_category": "mobile"}),
    "geo.country": FLAT | {"geo.country": "Peru"},
    "event_params__page_location": FLAT | {"event_params__page_location": "/"},
    "transaction_id": {"raw": FLAT | {"transaction_id": "T1"}},
    "page_title": {"raw": json.dumps(FLAT | {"page_title": "Home"})},
    "key": hit() | {"key": "ga_session_id", "value": {"int_value": 1}},
    "creative_slot": hit() | {"item_id": "A", "creative_slot": "(not set)"},
}


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("column", FLATTENED)
def test_flattened_tables_are_refused(column, form):
    with pytest.raises(ga4.InputError, match=f"already flattened.* column {column} .*events_YYYYMMDD"):
        tables_of(form([FLATTENED[column]]))


@pytest.mark.parametrize("form", FORMS)
def test_added_and_missing_columns_are_no_flattening(form):
    assert_same_tables(tables_of(form([hit() | {"ga_session_id": 1, "geo_country": "Peru"}])), tables_of([hit()]))
    assert_same_tables(tables_of(form([FLAT | {"note": {"event_name": "b"}}])), tables_of([FLAT]))


def test_ids_that_pandas_turned_into_floats_are_refused():
    text = gzip.decompress(DAYS[0].read_bytes()).splitlines(keepends=True)[:20]
    rows = [json.loads(line) | {"user_pseudo_id": "1234567.1609459200"} for line in text]
    frame = pd.read_json(io.BytesIO(lines(*rows)), lines=True)
    assert frame["user_pseudo_id"].dtype == float
    for ruined in (frame, frame.to_json(orient="records", lines=True).encode()):
        with pytest.raises(ga4.InputError, match=r"user_pseudo_id must be text.*float.*dtype=False"):
            tables_of(ruined)
    assert_same_tables(tables_of(pd.read_json(io.BytesIO(lines(*rows)), lines=True, dtype=False)), tables_of(rows))
