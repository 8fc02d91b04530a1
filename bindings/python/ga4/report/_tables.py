"""The tables as views in DuckDB, which scans only the columns that a query needs and spills what does not fit."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from itertools import chain
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import duckdb

from .._abi import BOOL, DATE, DOUBLE, INT64, TEXT
from .._config import Config, PathLike
from .._errors import ConfigError, InputError
from .._values import column_types
from ._files import find_tables, literal, readers
from ._period import Period

# The first of these groups that has rows settles the brands and dates. Spend can reach beyond the events.
_DATED = (
    ("traffic", "event_counts", "pages"),
    ("sessions", "transactions", "conversion_touches"),
    ("channel_performance", "landing_pages", "funnels", "item_lists", "promotions", "products"),
    ("events", "exclusions", "checks"),
)

_SQL_TYPES = {TEXT: "VARCHAR", INT64: "BIGINT", DOUBLE: "DOUBLE", BOOL: "BOOLEAN", DATE: "DATE"}
_MEMORY_LIMIT = "1GB"


class Tables:
    """Every view has the library's columns, and its date again as `day`. What is absent is empty, or null."""

    def __init__(self, database: duckdb.DuckDBPyConnection) -> None:
        self._database = database

    def query(self, sql: str) -> list[Any]:
        return self._database.execute(sql).fetchall()

    def has(self, rows: str) -> bool:
        return bool(self.query(f"SELECT 1 FROM {rows} LIMIT 1"))

    def _add(self, name: str, types: Mapping[str, str], sources: list[str]) -> None:
        selects = [f"SELECT {_columns(types, [])} WHERE false"]
        for source in sources:
            present = self._database.sql(f"FROM {source}").columns
            selects.append(f"SELECT {_columns(types, present)} FROM {source}")
        self.query(f"""CREATE VIEW {name} AS SELECT *, "{list(types)[1]}" AS day FROM ({" UNION ALL ".join(selects)})
            WHERE getvariable('brand') IS NULL OR brand = getvariable('brand')""")

    def extent(self) -> tuple[list[str], Period]:
        """The brands and the dates that have rows."""
        for names in _DATED:
            days = " UNION ALL ".join(f"SELECT brand, day FROM {name}" for name in names)
            if found := self.query(f"""SELECT brand, min(day), max(day) FROM ({days})
                    WHERE day BETWEEN '0001-01-01' AND '9999-12-31' GROUP BY brand ORDER BY brand"""):
                brands, firsts, lasts = zip(*found, strict=True)
                return list(brands), Period(min(firsts), max(lasts))
        raise InputError(f"there is nothing to show: none of these tables has a row: {', '.join(chain(*_DATED))}")

    def keep_brand(self, brand: str) -> None:
        brands, _ = self.extent()
        if brand not in brands:
            raise ConfigError(f"there is no brand {brand!r}; the tables hold {', '.join(brands)}")
        self.query(f"SET VARIABLE brand = {literal(brand)}")


def _columns(types: Mapping[str, str], present: list[str]) -> str:
    values = {name: f'"{name}"' for name in present}
    return ", ".join(f'{values.get(name, "NULL")}::{kind} AS "{name}"' for name, kind in types.items())


def _schemas() -> dict[str, dict[str, str]]:
    config = Config()
    kinds = {name: column_types(config._table(name)) for name in (*chain(*_DATED), "cohorts", "event_params")}
    return {
        name: {column: _SQL_TYPES[kind] for column, kind in columns.items() if kind in _SQL_TYPES}
        for name, columns in kinds.items()
    }


@contextmanager
def open_tables(source: Mapping[str, object] | PathLike) -> Iterator[Tables]:
    schemas = _schemas()
    with (
        TemporaryDirectory() as spill,
        duckdb.connect(
            config={
                "memory_limit": _MEMORY_LIMIT,
                "temp_directory": spill,
                "autoinstall_known_extensions": False,
                "preserve_insertion_order": False,
            }
        ) as database,
    ):
        tables = Tables(database)
        try:
            tables.query("SET enable_progress_bar = false")
            files = {} if isinstance(source, Mapping) else find_tables(Path(source).expanduser(), schemas)
            for name, types in schemas.items():
                sources = readers(files.get(name, []), types)
                if isinstance(source, Mapping) and name in source:
                    database.register(f"given_{name}", source[name])
                    sources = [f"given_{name}"]
                tables._add(name, types, sources)
            yield tables
        except (duckdb.Error, OSError) as error:
            cause = str(error).partition("\n\nLINE ")[0].partition("\nPossible")[0]
            raise InputError(f"the tables cannot be read: {' '.join(cause.split())}") from error
