"""The Python processes that the cases `python` and `arrow` time. Each prints its seconds, start-up left out.

usage: python_jobs.py JOB THREADS 'PATTERN' OUT
"""

import json
import sys
import time
from collections import deque
from collections.abc import Callable
from glob import glob
from itertools import islice
from pathlib import Path

import ga4
import peers
import pyarrow.dataset
from contenders import TABLES

DICTS = 50_000
MARTS, FLAT = (TABLES[job].split(",") for job in ("marts", "flatten"))
job, threads, pattern, out = sys.argv[1], int(sys.argv[2]), sys.argv[3], sys.argv[4]
Path(out).mkdir(parents=True, exist_ok=True)
pyarrow.set_cpu_count(threads)


def timed(work: Callable[[], object]) -> float:
    started = time.perf_counter()
    work()
    return time.perf_counter() - started


def run(tables: list[str], source: object) -> float:
    return timed(lambda: ga4.run(source, tables=tables, config={"threads": threads}, out=out))


def in_memory() -> object:
    return pyarrow.dataset.dataset(sorted(glob(pattern))).to_table()


def with_dicts(work: Callable[[list[object]], object]) -> float:
    """Seconds for a million."""
    lines = (line for path in sorted(glob(pattern)) for line in Path(path).read_bytes().splitlines())
    dicts = list(map(json.loads, islice(lines, DICTS)))
    return timed(lambda: work(dicts)) * 1e6 / len(dicts)


def push(dicts: list[object]) -> None:
    with ga4.Pipeline() as pipeline:
        pipeline.on_batch("sessions", len)
        pipeline.on_batch("ecommerce", len)
        pipeline.push(dicts)


JOBS: dict[str, Callable[[], float]] = {
    "files": lambda: run(MARTS, pattern),
    "table-marts": lambda: run(MARTS, in_memory()),
    "table-flatten": lambda: run(FLAT, in_memory()),
    "duckdb-table-marts": lambda: peers.run_duckdb("marts", threads, in_memory(), out),
    "duckdb-table-flatten": lambda: peers.run_duckdb("flatten", threads, in_memory(), out),
    "push": lambda: with_dicts(push),
    "dumps": lambda: with_dicts(lambda dicts: deque(map(json.dumps, dicts), 0)),
}
print(f"{JOBS[job]():.4f}")
