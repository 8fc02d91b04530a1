"""Finds the tables in a folder that `run` or `update` wrote, and says how DuckDB reads them."""

import csv
import glob
from collections.abc import Iterable, Mapping
from itertools import groupby
from pathlib import Path

from .._errors import FileError, InputError

_EXTENSIONS = (".parquet", ".ndjson", ".csv")
_LONGEST_ROW = 1 << 24


def literal(text: str) -> str:
    return "'" + text.replace("'", "''") + "'"


def find_tables(folder: Path, names: Iterable[str]) -> dict[str, list[Path]]:
    if not folder.is_dir():
        raise FileError(f"{folder} is not a folder")
    found = {name: [*folder.glob(f"{name}.*"), *folder.glob(f"{name}/**/*.*")] for name in names}
    files = [file for files in found.values() for file in files if _is_table(file)]
    if not files:
        raise InputError(f"{folder} holds no tables; make them from an export with: ga4 run EXPORT --out DIR")
    # A run leaves the files of other formats where they are.
    extension = max(files, key=lambda file: file.stat().st_mtime_ns).suffix
    return {
        name: sorted(file for file in files if _is_table(file) and file.suffix == extension)
        for name, files in found.items()
    }


def _is_table(file: Path) -> bool:
    return file.suffix in _EXTENSIONS and not file.name.startswith(".") and file.is_file()


def readers(files: list[Path], types: Mapping[str, str]) -> list[str]:
    """One for each brand's folder: those of brands that are no longer updated can have other columns."""
    return [_reader(list(group), types) for _, group in groupby(files, lambda file: file.parent)]


def _reader(files: list[Path], types: Mapping[str, str]) -> str:
    paths = ", ".join(literal(glob.escape(str(file.absolute()))) for file in files)
    source = f"[{paths}], hive_partitioning = false"
    if files[0].suffix == ".parquet":
        return f"read_parquet({source})"
    if files[0].suffix == ".ndjson":
        return f"read_ndjson({source}, columns = {_struct(types)}, maximum_object_size = {_LONGEST_ROW})"
    with files[0].open(encoding="utf-8", errors="replace", newline="") as file:
        columns = {name: types.get(name, "VARCHAR") for name in next(csv.reader(file), [])}
    if "brand" not in columns:
        raise InputError(f"{files[0]} is not a table of libga4: it has no column brand")
    unguarded = [
        _unguarded(name) if kind == "VARCHAR" else f'"{name}"' for name, kind in types.items() if name in columns
    ]
    return f"""(SELECT {", ".join(unguarded)} FROM read_csv({source}, columns = {_struct(columns)}, auto_detect = false,
        header = true, escape = '"', allow_quoted_nulls = false, max_line_size = {_LONGEST_ROW},
        buffer_size = {_LONGEST_ROW}))"""


def _struct(types: Mapping[str, str]) -> str:
    return "{" + ", ".join(f"{literal(name)}: '{kind}'" for name, kind in types.items()) + "}"


def _unguarded(name: str) -> str:
    """Without the apostrophe that the format `csv` puts before what a spreadsheet would take for a formula."""
    return rf"""if("{name}" ^@ '''', regexp_replace("{name}", '^''([-=+@\t\r])', '\1'), "{name}") AS "{name}" """
