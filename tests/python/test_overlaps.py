"""Partitioned folders and overlapping inputs give the figures of the export itself, or a refusal."""

import gzip
import io
import json

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from command import assert_same_rows, ga4, hit, lines, put, rows, stamp
from support import as_avro

DAY = "events_20260302"


def as_parquet(events):
    file = io.BytesIO()
    pq.write_table(pa.Table.from_pylist(events), file)
    return file.getvalue()


FORMS = {
    "json": lambda events: lines(*events),
    "json.gz": lambda events: gzip.compress(lines(*events)),
    "json.zst": lambda events: pa.compress(lines(*events), "zstd", asbytes=True),
    "parquet": as_parquet,
    "avro": lambda events: as_avro(pa.Table.from_pylist(events)),
}


def evening(on):
    """In America, so that it is the next day in UTC. The last two rows are identical."""
    events = [hit(user=f"u{i}", on=on, hours=25 + i / 60, session=on + 1) for i in (*range(30), 29)]
    return [event | {"event_date": stamp(on), "platform": "WEB"} for event in events]


def without(events, *columns):
    return [{key: value for key, value in event.items() if key not in columns} for event in events]


def job(root, command, folder="in", status=0):
    put(root / "ga4.json", {"brands": [{"name": "shop", "exports": folder}]})
    options = ["--config", "ga4.json", "--out", f"{folder}.out", "--format", "ndjson", "--as-of", "2026-03-04"]
    return ga4(command, *options, status=status, cwd=root).stderr.replace(f"{root}/", "")


def assert_as_the_export(root, command, days):
    for on in days:
        put(root / f"plain/events_{stamp(on)}.json", lines(*evening(on)))
    job(root, command, "plain")
    assert len(rows(root / "in.out", "events")) == 31 * len(days)
    assert_same_rows(root / "in.out", root / "plain.out")


@pytest.mark.parametrize("command", ["run", "update"])
@pytest.mark.parametrize("form", FORMS)
def test_folders_give_their_columns(tmp_path, form, command):
    for on, folder in enumerate(["event_date=20260302/platform=WEB", "platform=WEB/event_date=2026-03-03"]):
        events = without(evening(on), "event_date", "platform")
        for part, some in enumerate([events[:30], events[30:]]):
            put(tmp_path / f"in/{folder}/part-{part}.{form}", FORMS[form](some))
    assert "passed over" not in job(tmp_path, command)
    assert_as_the_export(tmp_path, command, [0, 1])


def test_a_partition_is_known_from_inside_it(tmp_path):
    path = put(tmp_path / "event_date=20260302/data_0.json", lines(*without(evening(0), "event_date")))
    ga4("run", path.name, "--out", tmp_path / "out", "--format", "ndjson", cwd=path.parent)
    assert {row["event_date"] for row in rows(tmp_path / "out", "events")} == {"2026-03-02"}


@pytest.mark.parametrize("command", ["run", "update"])
@pytest.mark.parametrize(
    "copy", [f"{DAY} (1).json", f"{DAY}.json.bak", f"{DAY}.bak", f"{DAY}.avro", f"old/{DAY}.parquet", f"{DAY}.json.zst"]
)
def test_a_copy_beside_the_day_is_passed_over(tmp_path, copy, command):
    put(tmp_path / f"in/{DAY}.json", lines(*evening(0)))
    put(tmp_path / "in" / copy, FORMS.get(copy.partition(".")[2], FORMS["json"])(evening(0)))
    assert f"passed over in/{copy}" in job(tmp_path, command)
    assert_as_the_export(tmp_path, command, [0])


CONSOLE = json.dumps(evening(0)[5:8]).encode()


@pytest.mark.parametrize(
    "files",
    [
        {f"{DAY}.json.gz": FORMS["json.gz"](evening(0)), "bquxjob_1a2b_3c4d.json": CONSOLE},
        {f"{DAY}.avro": FORMS["avro"](evening(0)), f"{DAY} (1).json": lines(*evening(0))},
        {f"{DAY}.json": lines(*evening(0)), "march.parquet": as_parquet(evening(0) + evening(1))},
        {f"{DAY}/part-0.json": lines(*evening(0)), f"{DAY}/part-0 copy.json": lines(*evening(0)[1:])},
        {"event_date=20260302/0.json": lines(*without(evening(0), "event_date")), "results.json": CONSOLE},
        {"a.json": lines(*evening(0)), "b.json": lines(*evening(0)[10:], *evening(1))},
    ],
)
def test_overlaps_are_refused(tmp_path, files):
    for name, contents in files.items():
        put(tmp_path / "in" / name, contents)
    said = job(tmp_path, "run", status=1)
    assert all(part in said for part in (*files, "same events of 2026-03-02", "leave one out"))
    said = job(tmp_path, "update", status=1)
    assert "leave one out" in said or "move it out" in said
    assert not rows(tmp_path / "in.out", "events")


def test_a_bak_that_is_named_is_no_second_day(tmp_path):
    paths = [
        put(tmp_path / f"{DAY}.json", lines(*evening(0))),
        put(tmp_path / f"{DAY}.json.bak", lines(*evening(0)[:9])),
    ]
    assert "overlap" in ga4("run", *paths, "--out", tmp_path / "out", status=1).stderr


@pytest.mark.parametrize("names", [(f"{DAY}_000000000000", f"{DAY}_000000000001"), ("part-0", "part-1"), ("a", "b")])
def test_a_row_that_is_repeated_across_the_parts_of_a_table_stays(tmp_path, names):
    events = evening(0)
    for name, part in zip(names, [events[:15] + events[29:30], events[15:29] + events[30:]], strict=True):
        put(tmp_path / f"in/{name}.json", lines(*part))
    job(tmp_path, "run")
    assert len(rows(tmp_path / "in.out", "events")) == 31


@pytest.mark.parametrize("command", ["run", "update"])
def test_a_day_of_no_bytes_is_told_and_counts_as_missing(tmp_path, command):
    put(tmp_path / "in/events_20260301.json", lines(*evening(-1)))
    put(tmp_path / f"in/{DAY}.json.gz", b"")
    put(tmp_path / "in/events_20260303.json", lines(*evening(1)))
    assert f"passed over in/{DAY}.json.gz: it is empty" in job(tmp_path, command)
    missing = [row["date"] for row in rows(tmp_path / "in.out", "checks") if row["check"] == "export"]
    assert missing == (["2026-03-02"] if command == "update" else [])
