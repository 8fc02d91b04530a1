"""One self-contained HTML page from the tables of `run` or `update`. Needs the extra libga4[report]."""

from collections.abc import Mapping
from datetime import date
from importlib.util import find_spec
from pathlib import Path

from .._config import PathLike
from .._errors import ConfigError, FileError

__all__ = ["write"]

_NEEDED = ("duckdb", "jinja2", "matplotlib")


def write(
    tables_or_dir: Mapping[str, object] | PathLike,
    path: PathLike,
    *,
    start: date | str | None = None,
    end: date | str | None = None,
    brand: str | None = None,
) -> None:
    """Writes the report to `path`.

    tables_or_dir: what `ga4.run` returned, or a folder that `run` or `update` wrote, in any format.
    start, end: the first and last date to show, as dates or YYYY-MM-DD. Default: those of the tables.
    brand: the one to show. Default: all.
    """
    if missing := [name for name in _NEEDED if not find_spec(name)]:
        raise ModuleNotFoundError(f"the report needs the extra libga4[report]: pip install {' '.join(missing)}")
    from ._page import render

    page = render(tables_or_dir, _as_date(start), _as_date(end), brand)
    file = Path(path).expanduser()
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(page, encoding="utf-8")
    except OSError as error:
        raise FileError(f"{file}: {error.strerror}") from error


def _as_date(value: date | str | None) -> date | None:
    if not isinstance(value, str):
        return value and date(value.year, value.month, value.day)
    try:
        return date.fromisoformat(value)
    except ValueError:
        raise ConfigError(f"{value!r} is not a date; write YYYY-MM-DD") from None
