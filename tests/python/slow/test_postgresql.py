"""The DDL, csv-raw and the manifest against a real server. .ci/postgresql starts one and runs this."""

import gzip
import json
import os
import subprocess
import sys
from collections import Counter
from datetime import datetime

import pytest
from command import ga4, hit, lines, put, rows
from support import DAYS, ROOT

pytestmark = pytest.mark.skipif("GA4_TEST_POSTGRESQL" not in os.environ, reason="needs the server of .ci/postgresql")
AWKWARD = ['a "quoted", \\ text\nof two lines', "", "\\.", "one\n\\.\ntwo", "=1+1", "NULL", "naïve 日本"]


def psql(script):
    return subprocess.check_output(["psql", "-XqtA", "-v", "ON_ERROR_STOP=1"], input=script.encode()).decode()


def comparable(table):
    def cell(name, value):
        return datetime.fromisoformat(value) if value and name.endswith(("_at", "event_time")) else value

    return Counter(
        tuple(
            (name.removeprefix("session_traffic_source_"), cell(name, value))
            for name, value in row.items()
            if name != "ga4_file"
        )
        for row in table
    )


def test_daily_loads_equal_one_run(tmp_path):
    config = put(tmp_path / "ga4.json", {"brands": [{"name": "north shop", "exports": "in"}]})
    psql(ga4("schema", "--sql", "postgresql").stdout)

    def update_and_load(as_of, loads=True):
        common = ("--config", config, "--as-of", as_of)
        ga4("update", *common, "--out", tmp_path / "out", "--format", "csv-raw")
        if not loads:
            return None
        said = subprocess.check_output(
            [sys.executable, ROOT / "examples/warehouse/load_postgresql.py", tmp_path / "out"]
        )
        ga4("run", *common, "--out", tmp_path / "whole", "--format", "ndjson")
        for table in {path.stem for path in (tmp_path / "whole").iterdir()} - {"checks"}:
            loaded = json.loads(psql(f"SELECT coalesce(json_agg(t), '[]') FROM {table} t"))
            assert comparable(loaded) == comparable(rows(tmp_path / "whole", table)), table
        return int(said.split()[1])

    put(tmp_path / "in" / DAYS[0].name, DAYS[0].read_bytes())
    put(tmp_path / "in/events_intraday_20260303.json", lines(hit("refund", on=1), hit(on=0, user="of another date")))
    update_and_load("2026-03-03")

    awkward = lines(*(hit(on=1, user=f"u{i}", page_title=text, campaign=text) for i, text in enumerate(AWKWARD)))
    put(tmp_path / "in/events_20260303.json", gzip.decompress(DAYS[1].read_bytes()) + awkward)
    update_and_load("2026-03-04", loads=False)
    put(tmp_path / "in" / DAYS[2].name, DAYS[2].read_bytes())
    update_and_load("2026-03-05")

    replaced = update_and_load("2026-03-06")
    manifest = json.loads((tmp_path / "out/manifest.json").read_text())
    assert 0 < replaced == len(manifest["replaced"] + manifest["removed"]) < 20
    assert update_and_load("2026-03-06") == 0
