"""The commands that cases time: ga4, its peers, and merely reading the input."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from datasets import Export
from measure import Command, Result, race, run_once

ROOT = Path(__file__).resolve().parents[2]
PEERS = ("duckdb", "clickhouse", "polars")
# The suffixes of the files that each peer reads here. DuckDB would download an extension for Avro.
READS = {
    "duckdb": (".json", ".gz", ".zst", ".parquet"),
    "clickhouse": (".json", ".gz", ".zst", ".parquet", ".avro"),
    "polars": (".json",),
}
TABLES = {"marts": "sessions,ecommerce", "flatten": "events,event_params,user_properties,items,item_params"}
READING = "reading the bytes"


@dataclass(frozen=True)
class Bench:
    build: Path
    reference: Path
    scratch: Path
    runs: int
    threads: int
    peers: tuple[str, ...]
    peer_runs: int
    formats: tuple[str, ...]
    baseline: Path | None
    peer_results: dict[tuple[str | Path, ...], Result] = field(default_factory=dict)

    @property
    def out(self) -> Path:
        return self.scratch / "bench-output"

    def ga4(self, inputs: Sequence[str | Path], job: str, *options: str, threads: int = 0) -> Command:
        """`job` is a key of TABLES, or "all"."""
        tables = [] if job == "all" else ["--tables", TABLES[job]]
        settings = [*tables, "--threads", str(threads or self.threads), *options, "--quiet"]
        return Command([self.build / "ga4", "run", *inputs, "--out", self.out, *settings], self.out)

    def rivals(
        self, export: Export, job: str, *, threads: int = 0, form: str = "parquet", among: Sequence[str] = PEERS
    ) -> dict[str, Command]:
        node_path = f"NODE_PATH={self.reference / 'chdb/node_modules'}"
        script: list[str | Path] = ["env", node_path, self.reference / "bin/python", ROOT / "tests/reference/peers.py"]
        task: list[str | Path] = [job, str(threads or self.threads), export.pattern, self.out, form]
        return {
            peer: Command([*script, peer, *task], self.out, times_itself=True, most_runs=self.peer_runs)
            for peer in among
            if peer in self.peers and export.pattern.suffix in READS[peer]
        }

    @property
    def interpreter(self) -> list[str | Path]:
        """Python, on the package in the checkout."""
        paths = [f"PYTHONPATH={ROOT / 'bindings/python'}:{ROOT / 'tests/reference'}", f"GA4_LIBRARY_DIR={self.build}"]
        return ["env", *paths, self.reference / "bin/python"]

    def python(self, job: str, export: Export) -> Command:
        """A job of python_jobs.py."""
        task: list[str | Path] = [job, str(self.threads), export.pattern, self.out]
        return Command([*self.interpreter, ROOT / "tests/bench/python_jobs.py", *task], self.out, times_itself=True)

    def warm(self, export: Export) -> None:
        """Brings the files into the page cache."""
        run_once(Command(["cat", *export.files]))

    def race(self, commands: Mapping[str, Command], export: Export | None = None) -> dict[str, Result]:
        """Given the input, first times reading it, which also brings it into the page cache.

        A peer's job that an earlier case has timed is not run again.
        """
        entered = {**({READING: Command(["cat", *export.files])} if export else {}), **commands}
        jobs = {name: tuple(command.arguments) for name, command in commands.items() if name in PEERS}
        known = {name: self.peer_results[job] for name, job in jobs.items() if job in self.peer_results}
        results = race({name: command for name, command in entered.items() if name not in known}, self.runs) | known
        self.peer_results.update({job: results[name] for name, job in jobs.items()})
        return results
