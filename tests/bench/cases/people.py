"""Twenty users for each of --events, piped in under --memory-limit 128M, to the tables of people. Runs once."""

import shutil
import subprocess
from dataclasses import replace

import report
from contenders import Bench
from datasets import Dataset, Generated
from measure import BenchError, run_once

LIMIT_MIB = 128
EVENTS_A_USER = 1.2  # a little over what passers-by make


def run(bench: Bench, data: Dataset) -> None:
    if not isinstance(data, Generated):
        return
    wanted = 20 * data.events
    events = round(wanted * EVENTS_A_USER)
    command = bench.ga4(["-"], "all", "--tables", "users,identities,cohorts", "--memory-limit", f"{LIMIT_MIB}M")
    shutil.rmtree(bench.out, ignore_errors=True)
    result = run_once(replace(command, out=None, feeder=[*data.command(events, 30), "--with", "passers-by"]))
    count = "import sys, pyarrow.parquet as parquet; print(parquet.read_metadata(sys.argv[1]).num_rows)"
    users = int(subprocess.check_output([bench.reference / "bin/python", "-c", count, bench.out / "users.parquet"]))
    shutil.rmtree(bench.out)
    report.table(f"{users:,} users from {events:,} events, threads: {bench.threads}", {"ga4": result})
    report.at_most("Peak memory over the limit", result.peak_bytes / report.MIB / LIMIT_MIB, 1)
    if users < wanted:
        raise BenchError(f"there should be at least {wanted:,} users")
