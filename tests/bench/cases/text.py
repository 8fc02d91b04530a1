"""NDJSON to the five flat tables as csv-raw and as NDJSON, beside only writing that many bytes."""

import report
from contenders import Bench
from datasets import Dataset
from measure import Command, run_once


def writing(bench: Bench, size: float) -> Command:
    script = f'mkdir "$0" && dd if=/dev/zero of="$0/zeros" bs=1M count={size / report.MIB:.0f}'
    return Command(["sh", "-c", script, bench.out], bench.out)


def run(bench: Bench, data: Dataset) -> None:
    export = data.days()
    for ours, theirs in (("csv-raw", "csv"), ("ndjson", "ndjson")):
        ga4 = bench.ga4(export.files, "flatten", "--format", ours)
        peers = bench.rivals(export, "flatten", form=theirs, among=["duckdb", "clickhouse"])
        commands = {"writing the bytes": writing(bench, run_once(ga4).output_bytes), "ga4": ga4, **peers}
        report.against_peers(f"Flat tables to {ours}, threads: {bench.threads}", bench.race(commands, export), speed=3)
