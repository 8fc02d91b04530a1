#!/usr/bin/env python3
"""Runs the ga4 command beside DuckDB, ClickHouse and Polars and prints Markdown tables.

    tests/reference/setup .tools/reference
    tests/bench/run.py [CASE...] [--real DIR]

A case is a module in cases/: a docstring and run(bench, data). Needs GNU time, zstd and a build with GA4_TESTS.
"""

import argparse
import importlib
import os
import pkgutil
import platform
import subprocess
import sys
from pathlib import Path

import cases
import report
from contenders import PEERS, ROOT, Bench
from datasets import FORMATS, Dataset, Generated
from measure import BenchError
from real_days import RealDays

CASES = {
    module.name: importlib.import_module(f"cases.{module.name}") for module in pkgutil.iter_modules(cases.__path__)
}


def positive(text: str) -> int:
    if int(text) < 1:
        raise ValueError(text)
    return int(text)


def absolute(text: str) -> Path:
    return Path(text).absolute()


def parse_arguments() -> argparse.Namespace:
    listing = "\n".join(f"  {name:12}{(case.__doc__ or '').splitlines()[0]}" for name, case in CASES.items())
    parser = argparse.ArgumentParser(
        description=__doc__, epilog=f"cases:\n{listing}", formatter_class=argparse.RawDescriptionHelpFormatter
    )
    add = parser.add_argument
    add("cases", nargs="*", metavar="CASE", help="default: all")
    add("--events", type=positive, default=500_000, help="the size that every case scales from (%(default)s)")
    add("--runs", type=positive, default=5, help="figures are the median of this many (%(default)s)")
    add("--threads", type=positive, default=2, help="(%(default)s)")
    add("--peers", default="duckdb,clickhouse", help="also polars; empty to time ga4 alone (%(default)s)")
    add("--peer-runs", type=positive, metavar="N", help="run the peers in the first N rounds only")
    add("--formats", default="json,gzip,parquet", help="for marts and flat; also zstd, avro (%(default)s)")
    add("--baseline", type=absolute, metavar="GA4", help="another build of the command, timed in marts and flat")
    add("--prepare", action="store_true", help="make the inputs in each of --formats, and time nothing")
    add("--real", type=absolute, metavar="DIR", help="also run on the events_YYYYMMDD.json.gz of this folder")
    add("--no-generated", action="store_true", help="run on the real days alone")
    add("--build", type=absolute, default=ROOT / "build", metavar="DIR", help="(build)")
    add("--reference", type=absolute, default=ROOT / ".tools/reference", metavar="DIR", help="(.tools/reference)")
    add("--scratch", type=absolute, default=ROOT / "build/bench", metavar="DIR", help="keeps inputs (build/bench)")
    options = parser.parse_args()
    options.peers = tuple(filter(None, options.peers.split(",")))
    options.formats = tuple(options.formats.split(","))
    for chosen, known in ((options.cases, CASES), (options.peers, PEERS), (options.formats, FORMATS)):
        if unknown := set(chosen) - set(known):
            parser.error(f"unknown: {', '.join(sorted(unknown))}; choose from {', '.join(known)}")
    if options.no_generated and not options.real:
        parser.error("--no-generated needs --real")
    if options.peers and not (options.reference / "bin/python").exists():
        parser.error(f"the peers are not installed; run: tests/reference/setup {options.reference}")
    for program in ("ga4", "ga4_generate"):
        if not (options.build / program).exists():
            parser.error(
                f"{options.build / program} is missing; run: cmake -B build -DGA4_TESTS=ON && cmake --build build"
            )
    return options


def processor() -> str:
    facts = Path("/proc/cpuinfo").read_text(encoding="utf-8").splitlines()
    return next((line.partition(": ")[2] for line in facts if line.startswith("model name")), platform.machine())


def main() -> None:
    options = parse_arguments()
    bench = Bench(
        build=options.build,
        reference=options.reference,
        scratch=options.scratch,
        runs=options.runs,
        threads=options.threads,
        peers=options.peers,
        peer_runs=min(options.peer_runs or options.runs, options.runs),
        formats=options.formats,
        baseline=options.baseline,
    )
    datasets: list[Dataset] = []
    if not options.no_generated:
        datasets.append(Generated(options.scratch, options.reference, options.events, options.build / "ga4_generate"))
    if options.real:
        datasets.append(RealDays(options.scratch, options.reference, options.events, options.real))
    if options.prepare:
        for form in options.formats:
            for data in datasets:
                print(data.stored_as(form).folder, flush=True)
        return
    print(f"# Benchmark\n\n{processor()}, {os.cpu_count()} cores. Median of {bench.runs}, contenders taking turns.")
    if bench.peer_runs < bench.runs:
        print(f"The peers' figures are the median of {bench.peer_runs}.")
    print("The peers' seconds leave out their start-up; ga4's are the whole command.")
    for data in datasets:
        print(f"\n## {data.events:,} {data.name} events", flush=True)
        for name in options.cases or CASES:
            try:
                CASES[name].run(bench, data)
            except (BenchError, OSError, subprocess.CalledProcessError) as error:
                report.failure(name, error)
        report.overview()
    if report.failures:
        raise BenchError(f"failed: {'; '.join(report.failures)}")


if __name__ == "__main__":
    try:
        main()
    except BenchError as error:
        sys.exit(f"run.py: {error}")
