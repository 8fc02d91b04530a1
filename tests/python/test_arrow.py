"""The same rows give the same tables, event ids included, in every form that Arrow's producers give them."""

import errno
import gc
import io
import subprocess
import sys

import duckdb
import ga4
import pandas as pd
import polars as pl
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq
import pytest
from ga4 import _arrow
from support import DAYS, ROOT, SAMPLE, as_arrow, assert_same_tables, event, sample_dicts, write_parquet_days


@pytest.fixture(scope="module")
def from_json():
    return ga4.run(DAYS[0])


def retyped(table, string=None, make_list=pa.list_, order=list):
    def convert(kind):
        if pa.types.is_struct(kind):
            return pa.struct([(field.name, convert(field.type)) for field in order(kind)])
        if pa.types.is_list(kind):
            return make_list(convert(kind.value_type))
        return string if string and kind == pa.string() else kind

    return pa.Table.from_pylist(table.to_pylist(), pa.schema(convert(pa.struct(table.schema))))


def replaced(table, name, column):
    return table.set_column(table.column_names.index(name), name, column)


def with_times(table, unit, zone, date):
    times = table["event_timestamp"].cast(pa.timestamp("us", zone)).cast(pa.timestamp(unit, zone))
    dates = pc.strptime(table["event_date"], "%Y%m%d", "s").cast(date)
    return replaced(replaced(table, "event_timestamp", times), "event_date", dates)


FORMS = {
    "as BigQuery gives it": lambda table: table,
    "large": lambda table: retyped(table, pa.large_string(), pa.large_list),
    "views": lambda table: retyped(table, pa.string_view()),
    "dictionaries": lambda table: retyped(table, pa.dictionary(pa.int16(), pa.string())),
    "sorted fields": lambda table: retyped(table, order=lambda kind: sorted(kind, key=lambda field: field.name)),
    "inferred types": lambda table: pa.Table.from_pylist(table.to_pylist()),
    "slices": lambda table: (table.slice(start, 77) for start in range(0, len(table), 77)),
    "a reader": lambda table: table.to_reader(500),
    "timestamps and dates": lambda table: with_times(table, "us", "UTC", pa.date32()),
    "nanoseconds": lambda table: with_times(table, "ns", "Asia/Tokyo", pa.timestamp("ns")),
    "pandas over Arrow": lambda table: table.to_pandas(types_mapper=pd.ArrowDtype),
    "Polars": pl.from_arrow,
    "DuckDB": lambda table: duckdb.connect().from_arrow(table),
    "DuckDB's pandas": lambda table: duckdb.connect().from_arrow(table).df(),
    "dicts": lambda table: with_times(table, "us", "UTC", pa.date32()).to_pylist(),
}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_the_tables_of_the_json(form, from_json):
    assert_same_tables(ga4.run(FORMS[form](as_arrow(DAYS[0]))), from_json)


def test_pandas_objects_give_the_same_tables():
    # Left out are app events, whose firebase_screen_id to_pandas rounds to a float.
    table = as_arrow(DAYS[0]).filter(pc.field("platform") == "WEB")
    frame = table.to_pandas().sample(frac=1, random_state=1)
    for source in frame, frame.to_dict("records"):
        assert_same_tables(ga4.run(source), ga4.run(table))


def test_a_batch_larger_than_one_call_is_read_once_over():
    rows = 300_000
    table = pa.table({"event_timestamp": pa.array(range(rows)), "event_name": pa.repeat("scroll", rows)})
    events = pa.table(ga4.run(table.slice(5), tables=["events"])["events"])
    assert sorted(events["event_timestamp"].to_pylist()) == list(range(5, rows))


def test_parquet_agrees_with_the_sql_reference(tmp_path):
    ga4.run(write_parquet_days(tmp_path / "exports"), out=tmp_path / "out")
    compare = [sys.executable, ROOT / "tests/reference/compare.py", SAMPLE / "*.json.gz", tmp_path / "out"]
    assert subprocess.run(compare, capture_output=True, text=True).stdout == "0 differences\n"


@pytest.mark.parametrize("table", ga4.Config().tables)
def test_reading_only_the_needed_columns_changes_no_table(table, from_json, tmp_path):
    pq.write_table(as_arrow(DAYS[0]), tmp_path / "day")
    assert_same_tables(ga4.run(tmp_path / "day", tables=[table]), {table: from_json[table]})


def test_a_column_that_no_table_needs_is_not_read(tmp_path):
    path = tmp_path / "events.parquet"
    pq.write_table(pa.Table.from_pylist([event() | {"geo": {"country": "Chile", "metro": "Santiago"}}]), path)
    group = pq.read_metadata(path).row_group(0)
    metro = next(c for c in map(group.column, range(group.num_columns)) if c.path_in_schema == "geo.metro")
    with path.open("r+b") as file:
        file.seek(metro.dictionary_page_offset)
        file.write(b"\xff" * metro.total_compressed_size)
    assert [row["country"] for row in ga4.run(path, tables=["ecommerce", "sessions"])["sessions"]] == ["Chile"]
    with pytest.raises(ga4.InputError, match="events.parquet: column geo.metro: the Parquet file is damaged"):
        ga4.run(path, tables=["events"])


@pytest.mark.parametrize("keep_going", [False, True])
def test_a_type_that_cannot_be_read_names_its_column(keep_going):
    good, bad = pa.table({"event_name": ["a"]}), pa.table({"event_name": ["a"], "device": [{"category": [1]}]})
    with pytest.raises(ga4.InputError, match="device.category must be a string, not list"):
        ga4.run([good, bad], keep_going=keep_going)


def test_a_bad_row_is_named_and_costs_no_other():
    table = pa.table({"event_name": ["a", "b", "c"], "event_timestamp": ["1", "soon", "3"]})
    with pytest.raises(ga4.InputError, match=r"\b2\b.*event_timestamp.*soon"):
        ga4.run(table)
    with pytest.warns(ga4.Notice, match="rejects"):
        tables = ga4.run(table, keep_going=True)
    assert sorted(row["event_name"] for row in tables["events"]) == ["a", "c"]
    assert [row["record"] for row in tables["rejects"]] == [2]


def test_a_stream_that_fails_gives_its_reason():
    def batches():
        yield pa.record_batch({"event_name": ["a"]})
        raise OSError("the connection was lost")

    with pytest.raises(ga4.InputError, match="the connection was lost"):
        ga4.run(pa.RecordBatchReader.from_batches(pa.schema({"event_name": pa.string()}), batches()))


def test_a_stream_that_gives_no_reason_gives_the_meaning_of_its_code():
    capsule = pa.RecordBatchReader.from_batches(pa.schema({"event_name": pa.string()}), []).__arrow_c_stream__()
    stream = _arrow._ArrowArrayStream.from_address(_arrow._capsule_pointer(capsule, b"arrow_array_stream"))
    stream.get_next = type(stream.get_next)(lambda _stream, _batch: errno.EACCES)

    class Source:
        def __arrow_c_stream__(self, requested_schema=None):
            return capsule

    with pytest.raises(ga4.InputError, match="Permission denied"):
        ga4.run(Source())


def test_input_batches_are_released():
    gc.collect()  # or earlier tests' garbage may go in between
    before = pa.total_allocated_bytes()
    ga4.run(pa.Table.from_pylist(sample_dicts()[:50]), tables=["sessions"])
    assert pa.total_allocated_bytes() == before


def test_pandas_reading_the_json_itself():
    text = '{"event_date": "20260302", "event_timestamp": "1772452800000000", "event_name": "a", "geo": null}\n'
    [row] = ga4.run(pd.read_json(io.StringIO(text), lines=True), tables=["events"])["events"]
    assert (str(row["event_date"]), row["event_timestamp"]) == ("2026-03-02", 1772452800000000)
