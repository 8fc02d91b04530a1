"""Ten times the events."""

import report
from contenders import TABLES, Bench
from datasets import Dataset


def run(bench: Bench, data: Dataset) -> None:
    exports = {f"{events:,} events": data.days(events) for events in (data.events, 10 * data.events)}
    for job, tables in {**TABLES, "all": "every table"}.items():
        results = bench.race({label: bench.ga4(export.files, job) for label, export in exports.items()})
        report.table(f"Ten times the events to {tables}, threads: {bench.threads}", results)
        small, large = results.values()
        report.at_most("Times as long", large.seconds / small.seconds, 11)
