"""The Python package: ga4.run against the command on NDJSON, and Pipeline.push of dicts against json.dumps."""

import report
from contenders import Bench
from datasets import Dataset


def run(bench: Bench, data: Dataset) -> None:
    export = data.days()
    results = bench.race({"ga4": bench.ga4(export.files, "marts"), "ga4.run": bench.python("files", export)}, export)
    report.table(f"sessions + ecommerce from Python, threads: {bench.threads}", results)
    report.at_most("Seconds of ga4.run over the command's", results["ga4.run"].seconds / results["ga4"].seconds, 1.1)

    pushing, dumping = bench.race({job: bench.python(job, export) for job in ("push", "dumps")}).values()
    report.at_least("Thousands of dicts a second through Pipeline.push", 1000 / pushing.seconds, 200)
    report.note(f"Thousands of dicts a second through json.dumps alone: {1000 / dumping.seconds:.3g}")
