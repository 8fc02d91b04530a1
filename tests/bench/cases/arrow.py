"""ga4.run against DuckDB, from the same Arrow table in memory. ClickHouse runs under Node and cannot take one."""

import report
from contenders import TABLES, Bench
from datasets import Dataset


def run(bench: Bench, data: Dataset) -> None:
    export = data.stored_as("parquet")
    for job in TABLES:
        commands = {"ga4": bench.python(f"table-{job}", export)}
        if "duckdb" in bench.peers:
            commands["duckdb"] = bench.python(f"duckdb-table-{job}", export)
        report.against_peers(f"An Arrow table to {TABLES[job]}, threads: {bench.threads}", bench.race(commands), 5)
    report.note("CPU seconds and memory are the whole process's, which includes loading the Arrow table.")
