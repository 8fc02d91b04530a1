"""All tables but the five flat ones, and every table, beside the peers making sessions and ecommerce alone."""

import subprocess

import report
from contenders import TABLES, Bench
from datasets import Dataset


def run(bench: Bench, data: Dataset) -> None:
    listing = subprocess.run([bench.build / "ga4", "schema"], stdout=subprocess.PIPE, text=True, check=True).stdout
    names = [line.split()[0] for line in listing.splitlines() if line]
    derived = ",".join(name for name in names if name not in TABLES["flatten"].split(","))
    export = data.days()
    for title, options, speed in (("All but the flat tables", ["--tables", derived], 1), ("Every table", [], 2)):
        results = bench.race({"ga4": bench.ga4(export.files, "all", *options), **bench.rivals(export, "marts")}, export)
        report.against_peers(f"{title}; peers: sessions + ecommerce only; threads: {bench.threads}", results, speed)
