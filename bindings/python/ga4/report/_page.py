"""Puts the sections together."""

from collections.abc import Mapping
from dataclasses import replace
from datetime import date

import jinja2

from .. import __version__
from .._config import PathLike
from ._scope import Scope
from ._tables import open_tables
from ._text import shortened, visible
from .sections import SECTIONS


def render(source: Mapping[str, object] | PathLike, start: date | None, end: date | None, brand: str | None) -> str:
    with open_tables(source) as tables:
        if brand is not None:
            tables.keep_brand(brand)
        scope = Scope(tables, start, end)
        made = [make(scope) for make in SECTIONS]
        [(provisional,)] = tables.query(f"SELECT min(day) FROM {scope.rows(scope.visits)} WHERE NOT data_is_final")
    shown = [replace(section, blocks=[block for block in section.blocks if block]) for section in made]
    sections = [section for section in shown if section.blocks]
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader("ga4.report", "template"),
        autoescape=True,
        finalize=lambda value: visible(value) if type(value) is str else value,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters["shortened"] = shortened
    return environment.get_template("page.html").render(
        brands=[] if scope.brands == ["default"] else scope.brands,
        period=scope.period,
        provisional=provisional and replace(scope.period, first=provisional),
        sections=sections,
        version=__version__,
    )
