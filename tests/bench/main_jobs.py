"""The two main jobs through the command, beside the peers and the baseline."""

from dataclasses import replace

import report
from contenders import Bench
from datasets import FORMATS, Dataset
from measure import BenchError

SPEED = 6
BASELINE_FORMATS = ("json", "gzip", "zstd")  # those that every release reads


def from_each_format(bench: Bench, data: Dataset, job: str, title: str, memory: float) -> None:
    for form in bench.formats:
        export = data.stored_as(form)
        commands = {"ga4": bench.ga4(export.files, job), **bench.rivals(export, job)}
        if bench.baseline and form in BASELINE_FORMATS:
            commands["baseline"] = replace(commands["ga4"], arguments=[bench.baseline, *commands["ga4"].arguments[1:]])
        row = f"{title} from {FORMATS[form]}, threads: {bench.threads}"
        try:
            results = bench.race(commands, export)
        except BenchError as error:
            report.failure(row, error)
            continue
        report.against_peers(row, results, SPEED, memory)
        report.note(f"The input is {export.size / report.MIB:,.0f} MiB")
        ours = results["ga4"]
        if "baseline" in results:
            report.at_most("Seconds over the baseline's", ours.seconds / results["baseline"].seconds, 1.1)
        if job == "flatten" and "duckdb" in results:
            report.at_most("File size over DuckDB's", ours.output_bytes / results["duckdb"].output_bytes, 1.25)
