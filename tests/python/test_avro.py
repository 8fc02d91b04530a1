"""Avro gives the tables of the same events in Arrow, held against what fastavro writes over its settings."""

import io
import zlib
from datetime import UTC, date, datetime
from decimal import Decimal
from functools import cache

import fastavro
import ga4
import pyarrow as pa
import pytest
from command import ga4 as command
from command import hit, put, rows
from support import DAYS, as_arrow, as_avro, assert_same_tables

pytestmark = pytest.mark.filterwarnings("ignore:no table carries these fields")

MARKER = b"0123456789abcdef"
NAME = {"name": "event_name", "type": "string"}


@cache
def day():
    return as_arrow(DAYS[0]).slice(0, 700)


@cache
def right():
    return ga4.run(day())


def written(fields, records, **options):
    file = io.BytesIO()
    fastavro.writer(file, {"type": "record", "name": "Root", "fields": fields}, records, sync_marker=MARKER, **options)
    return file.getvalue()


def number(value):
    file = io.BytesIO()
    fastavro.schemaless_writer(file, "long", value)
    return file.getvalue()


def block(count, data):
    return number(count) + number(len(data)) + data + MARKER


def table_of(contents, name="events"):
    return pa.table(ga4.run(io.BytesIO(contents), tables=[name])[name]).to_pylist()


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"codec": "deflate", "sync_interval": 1},
        {"codec": "snappy", "sync_interval": 10**9},
        {"nullable": lambda kind: [kind, "null"], "metadata": {"by": "Spark"}},
        {
            "nullable": lambda kind: (
                ["null", {"type": "array", "items": "int"}, kind] if isinstance(kind, str) else ["null", kind]
            )
        },
    ],
)
def test_files_and_streams(tmp_path, options):
    contents = as_avro(day(), **options)
    settings = {"threads": 3, "memory_limit": "16M"}
    assert_same_tables(ga4.run(put(tmp_path / "x", contents), config=settings), right())
    assert_same_tables(ga4.run(io.BytesIO(contents)), right())


def test_only_the_columns_that_a_table_needs():
    assert_same_tables(ga4.run(io.BytesIO(as_avro(day())), tables=["sessions"]), {"sessions": right()["sessions"]})


def test_other_types_and_named_ones():
    moment = datetime(2026, 3, 2, 12, 0, 0, 5000, UTC)
    price = {"type": "fixed", "name": "Money", "size": 20, "logicalType": "decimal", "precision": 30, "scale": 2}
    item = {"type": "record", "name": "Item", "fields": [{"name": "price", "type": price}]}
    fields = {
        "event_name": ({"type": "enum", "name": "Name", "namespace": "a.b", "symbols": ["x", "purchase"]}, "purchase"),
        "platform": ("a.b.Name", "x"),
        "nothing": ({"type": "array", "items": "null"}, [None] * 3),
        "extra": ({"type": "map", "values": ["boolean", "float", "bytes"]}, {"a": True, "b": 0.5, "c": b"d"}),
        "event_date": ({"type": "int", "logicalType": "date"}, date(2026, 3, 2)),
        "event_timestamp": ({"type": "long", "logicalType": "timestamp-millis"}, moment),
        "user_pseudo_id": ("bytes", b"a\xffb\0"),
        "user_id": ("int", -7),
        "event_value_in_usd": ("float", 1.5),
        "items": ({"type": "array", "items": ["null", item]}, [None, {"price": Decimal("-12.34")}]),
    }
    contents = written(
        [{"name": k, "type": t} for k, (t, _) in fields.items()], [{k: v for k, (_, v) in fields.items()}]
    )
    [row] = table_of(contents)
    assert (row["event_name"], row["platform"], row["event_date"]) == ("purchase", "x", date(2026, 3, 2))
    assert (row["user_pseudo_id"], row["user_id"], row["event_value_in_usd"]) == ("a\ufffdb\ufffd", "-7", 1.5)
    assert row["event_timestamp"] in (moment, 1_772_452_800_005_000)
    assert [item["price"] for item in table_of(contents, "items")] == [-12.34]


@pytest.mark.parametrize("length", range(0, 20, 3))
def test_text_is_mended_wherever_it_is_ill_formed(length):
    text = b"a" * length + b"\xc3"
    [row] = table_of(written([NAME], []) + block(1, number(len(text)) + text))
    assert row["event_name"] == "a" * length + "\ufffd"


def test_lists_in_several_blocks_that_state_their_size():
    item = {"type": "record", "name": "Item", "fields": [{"name": "item_id", "type": "string"}]}
    items = number(-2) + number(4) + b"\x02a\x02b" + number(1) + b"\x02c\0"
    contents = written([{"name": "items", "type": {"type": "array", "items": item}}], []) + block(1, items)
    assert [item["item_id"] for item in table_of(contents, "items")] == ["a", "b", "c"]


def test_the_zstandard_codec():
    header = written([NAME], []).replace(b"\x08null", b"\x12zstandard")
    assert len(table_of(header + block(2, pa.compress(b"\x02a\x02b", "zstd", asbytes=True)))) == 2


def test_a_bad_value_costs_one_row(tmp_path):
    records = [hit(user=user) | {"event_timestamp": time} for user, time in zip("abc", ["1", "soon", "2"], strict=True)]
    put(tmp_path / "x.avro", as_avro(pa.Table.from_pylist(records)))
    command("run", "x.avro", "--out", "out", "--format", "ndjson", "--keep-going", cwd=tmp_path)
    assert [row["user_pseudo_id"] for row in rows(tmp_path / "out", "events")] == ["a", "c"]
    assert [(row["record"], "soon" in row["reason"]) for row in rows(tmp_path / "out", "rejects")] == [(2, True)]


def test_a_cut_is_an_error_wherever_it_is_not_between_blocks(tmp_path):
    contents = written([NAME], [{"event_name": "a"}] * 2, sync_interval=1)
    for size in (size for size in range(1, len(contents)) if not contents[:size].endswith(MARKER)):
        for source in (io.BytesIO(contents[:size]), put(tmp_path / "cut", contents[:size])):
            with pytest.raises(ga4.InputError):
                ga4.run(source, tables=["events"])


def nested(depth):
    return {"type": "array", "items": nested(depth - 1)} if depth else "long"


HEADER = written([NAME], [])
SNAPPY = written([NAME], [{"event_name": "a"}], codec="snappy")
REFUSED = {
    "does not end in the file's marker": HEADER + block(1, b"\x02a")[:-1] + b"?",
    "rows do not fit the schema": HEADER + block(1, b"\x02a") + block(2, b"\x02a"),
    "its rows do not fit": HEADER + block(1, b"\x02a\x02b"),
    "impossible numbers": HEADER + block(-1, b""),
    "limit of 64 MiB": HEADER + number(1) + number(1 << 40),
    "1000000 rows": HEADER + block(1 << 40, b""),
    "holds more than": written([NAME], [], codec="deflate") + block(1, zlib.compress(bytes(65 << 20), 1)[2:]),
    "checksum is wrong": SNAPPY[:-17] + bytes([SNAPPY[-17] ^ 1]) + MARKER,
    "codec is bzip2": written([NAME], [], codec="bzip2"),
    "limit of 1 MiB": written([NAME], [], metadata={"a": "b" * (1 << 20)}),
    "limit of 64 levels": written([NAME, {"name": "x", "type": nested(70)}], []),
    "type Root within itself": written([NAME, {"name": "x", "type": ["null", "Root"]}], []),
}


@pytest.mark.parametrize("complaint", REFUSED)
def test_damage_and_limits_stop_even_a_run_that_keeps_going(tmp_path, complaint):
    for path in ("-", put(tmp_path / "x.avro", REFUSED[complaint])):
        done = command("run", path, "--out", tmp_path / "out", "--keep-going", input=REFUSED[complaint], status=1)
        assert complaint in done.stderr
