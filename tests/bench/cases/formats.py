"""Zstandard against gzip, and Avro against plain JSON. `--formats zstd,avro` gives the peers' figures for them."""

import report
from contenders import TABLES, Bench
from datasets import FORMATS, Dataset


def run(bench: Bench, data: Dataset) -> None:
    for form, rival in (("zstd", "gzip"), ("avro", "json")):
        exports = {FORMATS[each]: data.stored_as(each) for each in (form, rival)}
        for job in TABLES:
            commands = {name: bench.ga4(export.files, job) for name, export in exports.items()}
            for export in exports.values():
                bench.warm(export)
            results = bench.race(commands)
            report.table(f"{' and '.join(exports)} to {TABLES[job]}, threads: {bench.threads}", results)
            first, second = results.values()
            report.at_most(f"Seconds, {' over '.join(exports)}", first.seconds / second.seconds, 1)
