"""Older layouts of Parquet are read. Files that lie, or pass a limit, are refused quickly and in little memory."""

import io
import resource
import struct

import ga4
import pytest
from command import ga4 as command
from parquet_by_hand import (
    LIST,
    OPTIONAL,
    REPEATED,
    REQUIRED,
    RLE_DICTIONARY,
    SNAPPY,
    dictionary_page,
    file,
    group,
    levels,
    page,
    plain,
    runs,
    text,
    varint,
)
from support import assert_same_tables

MIB = 1 << 20
ITEMS = [["A", "B", "C"], [], ["D"]]
NAMES = 3, page(3, plain("a", "b", "c"))

# The specification's rules for backward compatibility. Spark's legacy format is the one with "bag".
LIST_LAYOUTS = {
    "a repeated field": [group("items", REPEATED, 1)],
    "array": [group("items", REQUIRED, 1, LIST), group("array", REPEATED, 1)],
    "tuple": [group("items", REQUIRED, 1, LIST), group("items_tuple", REPEATED, 1)],
    "bag": [group("items", REQUIRED, 1, LIST), group("bag", REPEATED, 1), group("array", REQUIRED, 1)],
    "any names": [group("items", REQUIRED, 1, LIST), group("x", REPEATED, 1), group("y", REQUIRED, 1)],
    "no annotation": [group("items", REQUIRED, 1), group("list", REPEATED, 1), group("element", REQUIRED, 1)],
}


def with_items(*chunk, layout="a repeated field"):
    return file(3, 2, [text("event_name"), *LIST_LAYOUTS[layout], text("item_id")], NAMES, chunk)


@pytest.mark.parametrize("layout", LIST_LAYOUTS)
def test_each_layout_of_a_list_with_a_row_across_pages(layout):
    pages = page(1, levels(0) + levels(1) + plain("A")) + page(1, levels(1) + levels(1) + plain("B"))
    pages += page(3, levels(1, 0, 0) + levels(1, 0, 1) + plain("C", "D"))
    rows = [
        {"event_name": name, "items": [{"item_id": i} for i in ids]} for name, ids in zip("abc", ITEMS, strict=True)
    ]
    tables = ["events", "items"]
    assert_same_tables(
        ga4.run(io.BytesIO(with_items(5, pages, layout=layout)), tables=tables), ga4.run(rows, tables=tables)
    )


def names(rows, pages, repetition=REQUIRED, **options):
    return file(rows, 1, [text("event_name", repetition)], (rows, pages), **options)


MANY = 2**31 - 1
LIES = {
    "page is larger than the limit of 256 MiB": names(1, page(1, plain("a"), size=MANY), codec=SNAPPY),
    "Snappy data is cut short": names(1, page(1, varint(200 * MIB) + b"\0a", size=200 * MIB), codec=SNAPPY),
    "page is larger than its column": names(1, page(1, plain("a"), stored=200 * MIB)),
    "not of the size that it declares": names(1, page(1, plain("a"), size=6)),
    "dictionary is malformed": names(1, dictionary_page(MANY, plain("a")) + page(1, b"\0\2", RLE_DICTIONARY)),
    "not in the dictionary": names(1, dictionary_page(1, plain("a")) + page(1, b"\1\2\1", RLE_DICTIONARY)),
    "values are malformed": names(1, page(1, struct.pack("<I", MANY))),
    "values are malformed or too few": names(MANY, page(MANY, plain("a"))),
    "levels are malformed or too few": names(MANY, page(MANY, levels(1) + plain("a")), OPTIONAL),
    "header is malformed or missing": names(2**60, page(1, plain("a"))),
    "does not have the rows": with_items(2, page(2, levels(0, 0) + levels(0, 0))),
    "does not have the rows that the footer": with_items(4, page(4, runs((0, 4)) + runs((0, 4)))),
    "levels are malformed": with_items(4, page(4, levels(1, 0, 0, 0) + levels(1, 0, 0, 0) + plain("A"))),
    "hold more than the limit of 256 MiB": with_items(MANY, page(MANY, runs((0, 1), (1, MANY - 1)) + runs((0, MANY)))),
    "together hold more than": names(
        10**5, dictionary_page(1, plain("x" * MIB)) + page(10**5, b"\0" + varint(2 * 10**5), RLE_DICTIONARY)
    ),
    "more than the limit of 20000 fields": file(0, 20000, [text("a")] * 20000),
    "schema is malformed": file(0, MANY, [text("a")]),
}


def refusal(path, out):
    def confine():
        resource.setrlimit(resource.RLIMIT_AS, (128 * MIB, 128 * MIB))
        resource.setrlimit(resource.RLIMIT_CPU, (5, 5))

    options = ["--out", out, "--threads", 1, "--memory-limit", "16M", "--keep-going"]
    return command("run", path, *options, preexec_fn=confine, status=1).stderr


@pytest.mark.parametrize("cause", LIES)
def test_a_file_that_lies(cause, tmp_path):
    (tmp_path / "day.parquet").write_bytes(LIES[cause])
    assert cause in refusal(tmp_path / "day.parquet", tmp_path / "out")


def test_a_footer_past_the_limit(tmp_path):
    with (tmp_path / "day.parquet").open("wb") as sparse:
        sparse.write(b"PAR1")
        sparse.seek(400 * MIB)
        sparse.write(struct.pack("<I", 300 * MIB) + b"PAR1")
    assert "footer is larger than the limit of 256 MiB" in refusal(tmp_path / "day.parquet", tmp_path / "out")


def test_a_row_group_larger_than_memory_streams(tmp_path):
    rows, name = 40_000, "x" * 5000
    (tmp_path / "day.parquet").write_bytes(names(rows, page(100, plain(name) * 100) * (rows // 100)))
    limit = (128 * MIB, 128 * MIB)
    options = ["--out", tmp_path / "out", "--threads", 1, "--memory-limit", "16M", "--tables", "events"]
    done = command(
        "run", tmp_path / "day.parquet", *options, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, limit)
    )
    assert "40,000 events" in done.stdout + done.stderr
