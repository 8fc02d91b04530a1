"""Parquet files, as other programs write them over their settings, give the tables that the same rows do as JSON."""

import io
import struct
import subprocess
from datetime import date
from decimal import Decimal
from functools import cache, reduce

import duckdb
import ga4
import polars as pl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from support import BUILD, DAYS, as_arrow, assert_same_tables, event

TABLES = ["events", "event_params", "items", "item_params", "user_properties"]


def tables_of(source, tables=TABLES, **options):
    return ga4.run(source, tables=tables, **options)


@cache
def right():
    return tables_of(DAYS[0])


def written(table, **options):
    sink = io.BytesIO()
    pq.write_table(table, sink, **options)
    return sink.getvalue()


def encodings(**by_type):
    leaves = pq.read_metadata(io.BytesIO(written(as_arrow(DAYS[0]).slice(0, 0)))).schema
    chosen = {leaf.path: by_type[leaf.physical_type] for leaf in leaves if leaf.physical_type in by_type}
    return {"use_dictionary": False, "column_encoding": chosen}


SMALL_PAGES = {"data_page_size": 200, "write_batch_size": 37}
PYARROW = {
    "as BigQuery": {"version": "1.0", "compression": "none"},
    "Snappy": {"compression": "snappy", "write_page_checksum": True, "write_page_index": True},
    "gzip": {"compression": "gzip", **SMALL_PAGES},
    "Zstandard, pages of version 2": {"compression": "zstd", "data_page_version": "2.0", **SMALL_PAGES},
    "plain": {"use_dictionary": False},
    "dictionaries that fill up": {"dictionary_pagesize_limit": 300, **SMALL_PAGES},
    "small row groups": {"row_group_size": 97, "use_compliant_nested_type": False},
    "deltas": encodings(INT64="DELTA_BINARY_PACKED", BYTE_ARRAY="DELTA_BYTE_ARRAY", BOOLEAN="RLE") | SMALL_PAGES,
    "split streams": encodings(INT64="BYTE_STREAM_SPLIT", DOUBLE="BYTE_STREAM_SPLIT"),
    "delta lengths": encodings(BYTE_ARRAY="DELTA_LENGTH_BYTE_ARRAY") | {"data_page_version": "2.0"},
}


@pytest.mark.parametrize("config", [{"threads": 1}, {"threads": 4, "memory_limit": "32M"}], ids=["large", "small"])
@pytest.mark.parametrize("name", PYARROW)
def test_what_pyarrow_writes(name, config, tmp_path):
    (tmp_path / "day.parquet").write_bytes(written(as_arrow(DAYS[0]), **PYARROW[name]))
    assert_same_tables(tables_of(tmp_path / "day.parquet", config=config), right())


@pytest.mark.parametrize(
    "options",
    ["COMPRESSION snappy", "COMPRESSION zstd, PARQUET_VERSION V2", "COMPRESSION gzip, DICTIONARY_SIZE_LIMIT 4"],
)
def test_what_duckdb_writes(options, tmp_path):
    duckdb.register("day", as_arrow(DAYS[0]))
    duckdb.sql(f"COPY day TO '{tmp_path}/day.parquet' ({options})")
    assert_same_tables(tables_of(tmp_path / "day.parquet"), right())


@pytest.mark.parametrize("options", [{}, {"compression": "uncompressed", "row_group_size": 300, "data_page_size": 500}])
def test_what_polars_writes(options, tmp_path):
    pl.from_arrow(as_arrow(DAYS[0])).write_parquet(tmp_path / "day.parquet", **options)
    assert_same_tables(tables_of(tmp_path / "day.parquet"), right())


def test_tables_that_need_few_columns(tmp_path):
    (tmp_path / "day.parquet").write_bytes(written(as_arrow(DAYS[0]), **SMALL_PAGES))
    for tables in (["sessions", "ecommerce"], ["channels"], ["item_lists"]):
        assert_same_tables(tables_of(tmp_path / "day.parquet", tables), tables_of(DAYS[0], tables))


def test_through_a_pipe_and_with_no_other_program(tmp_path):
    command = [BUILD / "ga4", "run", "-", "--out", tmp_path, "--tables", "events"]
    subprocess.run(command, input=written(as_arrow(DAYS[0])), env={"PATH": ""}, check=True, capture_output=True)
    assert_same_tables({"events": pq.read_table(tmp_path / "events.parquet")}, {"events": right()["events"]})


def assert_as_in_memory(table, **options):
    assert_same_tables(tables_of(io.BytesIO(written(table, **options))), tables_of(table))


def test_null_lists_elements_and_records():
    params = [None, [], [None], [{"key": "a", "value": None}, None, {"key": None, "value": {"int_value": 1}}]]
    items = [*([{"item_id": "A", "item_params": inner}, None] for inner in params), None, [], [{"item_id": None}]]
    rows = [event(seconds=i) | {"event_params": params[i % 4], "items": items[i % 7]} for i in range(500)]
    assert_as_in_memory(pa.Table.from_pylist(rows), **SMALL_PAGES)


def test_required_lists_and_fields():
    item = pa.field("element", pa.struct([pa.field("item_id", pa.string(), False)]), False)
    schema = pa.schema([pa.field("event_name", pa.string(), False), pa.field("items", pa.list_(item), False)])
    rows = [{"event_name": "a", "items": [{"item_id": str(n)} for n in range(i % 3)]} for i in range(200)]
    assert_as_in_memory(pa.Table.from_pylist(rows, schema))


OTHER_TYPES = [
    ("event_date", [date(2026, 3, 2), None], pa.date32(), {}),
    ("event_timestamp", [1772452800123, None], pa.timestamp("ms"), {}),
    ("event_timestamp", [1772452800123456000], pa.timestamp("ns", "UTC"), {}),
    ("event_timestamp", [1772452800123456], pa.timestamp("us"), {"use_deprecated_int96_timestamps": True}),
    ("event_timestamp", [Decimal(1772452800123456)], pa.decimal128(38, 0), {}),
    ("event_value_in_usd", [Decimal("-19.99"), Decimal("0.07")], pa.decimal128(38, 9), {}),
    ("event_value_in_usd", [Decimal("-19.99")], pa.decimal128(6, 2), {"store_decimal_as_integer": True}),
    ("event_value_in_usd", [1.5, None], pa.float32(), {}),
    ("batch_page_id", [-7, 2**31 - 1], pa.int32(), {}),
    ("batch_page_id", [2**32 - 1], pa.uint32(), {}),
    ("stream_id", [2**64 - 1], pa.uint64(), {}),
    ("user_id", [None, None], pa.null(), {}),
    ("user_id", [b"caf\xc3", b"\xa9", b"a\0b", b"", "é".encode()], pa.binary(), {}),
]


@pytest.mark.parametrize("use_dictionary", [True, False])
@pytest.mark.parametrize(("name", "values", "kind", "options"), OTHER_TYPES)
def test_other_types(name, values, kind, options, use_dictionary):
    table = pa.table({"event_name": ["a"] * len(values), name: pa.array(values, kind)})
    assert_as_in_memory(table, use_dictionary=use_dictionary, **options)


def test_a_file_without_rows(tmp_path):
    (tmp_path / "none.parquet").write_bytes(written(as_arrow(DAYS[0]).slice(0, 0)))
    assert_same_tables(tables_of([tmp_path / "none.parquet", DAYS[0]]), right())


def test_unknown_columns_are_told_and_not_read():
    table = pa.Table.from_pylist([event() | {"novelty": "x"}])
    with pytest.warns(ga4.Notice, match="novelty"):
        tables = tables_of(io.BytesIO(written(table, compression={"novelty": "brotli"})))
    assert_same_tables(tables, tables_of([event()]))


def small(**options):
    return written(pa.Table.from_pylist([event("needle")]), **options)


REFUSED = {
    "column event_date: it is compressed with LZ4; write the file with Snappy": small(compression="lz4"),
    "column event_name: .*does not match its checksum": small(compression="none", write_page_checksum=True).replace(
        b"needle", b"noodle", 1
    ),
    "cut short": small()[:-1],
    "footer is larger than the file": small()[:-8] + struct.pack("<I", 2**31) + b"PAR1",
    "encrypted": small()[:-4] + b"PARE",
    "not a GA4 export": written(pa.table({"a": [1]})),
    "already flattened.* column ga_session_id": written(pa.table({"event_name": ["a"], "ga_session_id": [1]})),
    "event_name must be a string, not list": written(pa.table({"event_name": [["a"]]})),
    "nested past the limit of 32": written(
        pa.table({"a": pa.array([None], reduce(lambda t, _: pa.list_(t), range(40), pa.int8()))})
    ),
}


@pytest.mark.parametrize("message", REFUSED)
def test_refusals_stop_even_a_job_that_keeps_going(message, tmp_path):
    (tmp_path / "events_20260309.parquet").write_bytes(REFUSED[message])
    with pytest.raises(ga4.InputError, match=f"events_20260309.parquet: .*{message}"):
        tables_of([DAYS[0], tmp_path], keep_going=True)


def test_a_bad_row_is_rejected_by_its_number():
    table = pa.table({"event_name": ["a"] * 5000, "event_date": ["20260302"] * 4999 + ["soon"]})
    with pytest.raises(ga4.InputError, match="record 5000: event_date must be"):
        tables_of(io.BytesIO(written(table, row_group_size=3000)))
