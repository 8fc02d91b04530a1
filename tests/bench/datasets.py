"""The benchmark's inputs, made once and kept in the scratch folder."""

import hashlib
import shutil
import subprocess
from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from measure import size_of

DIALECTS = ("bq", "console", "nulls", "sorted", "spaces")
FORMATS = {"json": "NDJSON", "gzip": "gzip", "zstd": "Zstandard", "parquet": "Parquet", "avro": "Avro"}
EVENTS_A_DAY = 25_000
HERE = Path(__file__).resolve().parent


@dataclass(frozen=True)
class Export:
    folder: Path

    @property
    def files(self) -> list[Path]:
        return sorted(self.folder.iterdir())

    @property
    def pattern(self) -> Path:
        return self.folder / f"*{''.join(self.files[0].suffixes)}"

    @property
    def size(self) -> int:
        return size_of(self.folder)


class Dataset(ABC):
    name: str

    def __init__(self, scratch: Path, reference: Path, events: int) -> None:
        self.scratch, self.reference, self.events = scratch, reference, events

    @abstractmethod
    def write(self, folder: Path, events: int, dialect: str) -> None:
        """Fills `folder` with a file a day."""

    @abstractmethod
    def fingerprint(self) -> bytes:
        """Changes when what write() gives would."""

    def cached(self, label: str, fill: Callable[[Path], object]) -> Export:
        folder = self.scratch / f"{self.name}-{hashlib.sha256(self.fingerprint()).hexdigest()[:6]}" / label
        if not folder.exists():
            partial = folder.with_suffix(".partial")
            shutil.rmtree(partial, ignore_errors=True)
            partial.mkdir(parents=True)
            fill(partial)
            partial.rename(folder)
        return Export(folder)

    def days(self, events: int = 0, dialect: str = "bq") -> Export:
        events = events or self.events
        return self.cached(f"{events}-{dialect}", lambda folder: self.write(folder, events, dialect))

    def stored_as(self, form: str) -> Export:
        """The same days in one of FORMATS."""

        def compress(folder: Path) -> None:
            program, suffix = {"gzip": (["gzip", "-nc"], "gz"), "zstd": (["zstd", "-qc"], "zst")}[form]
            for path in self.days().files:
                with (folder / f"{path.name}.{suffix}").open("wb") as packed:
                    subprocess.run([*program, path], stdout=packed, check=True)

        def convert(folder: Path) -> None:
            python: list[str | Path] = ["env", f"PYTHONPATH={HERE.parent / 'reference'}", self.reference / "bin/python"]
            subprocess.run([*python, HERE / "convert.py", form, folder, *self.days().files], check=True)

        if form == "json":
            return self.days()
        return self.cached(f"{self.events}-{form}", compress if form in ("gzip", "zstd") else convert)

    def one_file(self) -> Export:
        def fill(folder: Path) -> None:
            with (folder / "events.json").open("wb") as joined:
                subprocess.run(["cat", *self.days().files], stdout=joined, check=True)

        return self.cached(f"{self.events}-joined", fill)


class Generated(Dataset):
    name = "generated"

    def __init__(self, scratch: Path, reference: Path, events: int, generator: Path) -> None:
        super().__init__(scratch, reference, events)
        self.generator = generator

    def command(self, events: int, days: int) -> list[str | Path]:
        """Writes the events to standard output."""
        return [self.generator, "--events", str(events), "--days", str(days)]

    def write(self, folder: Path, events: int, dialect: str) -> None:
        days = -(-events // EVENTS_A_DAY)
        subprocess.run([*self.command(events, days), "--dialect", dialect, "--out", folder], check=True)

    def fingerprint(self) -> bytes:
        return subprocess.run(self.command(5000, 3), stdout=subprocess.PIPE, check=True).stdout
