"""Times commands side by side."""

import shlex
import shutil
import statistics
import subprocess
import tempfile
import time
from collections.abc import Mapping, Sequence
from dataclasses import astuple, dataclass
from pathlib import Path


class BenchError(Exception):
    """Ends the benchmark with a message."""


@dataclass(frozen=True)
class Command:
    arguments: Sequence[str | Path]
    out: Path | None = None  # a folder that it writes: measured, then removed
    feeder: Sequence[str | Path] = ()  # a program piped into it, whose memory and CPU are not counted
    times_itself: bool = False  # it prints its seconds
    most_runs: int = 0  # if not 0, it sits out the later rounds


@dataclass(frozen=True)
class Result:
    seconds: float
    cpu_seconds: float
    peak_bytes: float
    output_bytes: float


def size_of(folder: Path) -> int:
    return sum(path.stat().st_size for path in folder.rglob("*") if path.is_file())


def run_once(command: Command) -> Result:
    # GNU time stands between, because a direct child's peak memory starts from this process's own.
    timer = shutil.which("time")
    if not timer:
        raise BenchError("GNU time is missing; install the package `time`")
    if command.out:
        shutil.rmtree(command.out, ignore_errors=True)
        command.out.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.NamedTemporaryFile("r") as usage:
        started = time.perf_counter()
        feeder = subprocess.Popen(command.feeder, stdout=subprocess.PIPE) if command.feeder else None
        done = subprocess.run(
            [timer, "-f", "%U %S %M", "-o", usage.name, *command.arguments],
            stdin=feeder.stdout if feeder else subprocess.DEVNULL,
            stdout=subprocess.PIPE if command.times_itself else subprocess.DEVNULL,
            stderr=subprocess.PIPE,
            text=True,
        )
        seconds = time.perf_counter() - started
        if feeder and feeder.stdout:
            feeder.stdout.close()
        feeder_status = feeder.wait() if feeder else 0
        for status, arguments in ((done.returncode, command.arguments), (feeder_status, command.feeder)):
            if status:
                raise BenchError(f"status {status} from {shlex.join(map(str, arguments))}\n{done.stderr}")
        user, system, peak_kib = map(float, usage.read().split())
    written = 0
    if command.out:
        written = size_of(command.out)
        shutil.rmtree(command.out, ignore_errors=True)
    return Result(float(done.stdout) if command.times_itself else seconds, user + system, peak_kib * 1024, written)


def medians(results: Sequence[Result]) -> Result:
    return Result(*map(statistics.median, zip(*map(astuple, results), strict=True)))


def race(commands: Mapping[str, Command], runs: int) -> dict[str, Result]:
    """The median of each figure. Commands take turns, so that a busy spell falls on all of them."""
    taken: dict[str, list[Result]] = {name: [] for name in commands}
    for number in range(runs):
        for name, command in commands.items():
            if number < (command.most_runs or runs):
                taken[name].append(run_once(command))
    return {name: medians(results) for name, results in taken.items()}
