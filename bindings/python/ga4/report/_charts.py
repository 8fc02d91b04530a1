"""Figures by day, drawn by matplotlib.

A drawing holds only numbers and dates. Titles and legends are HTML, where the browser has fonts for every script and
nothing is taken for a formula.
"""

import base64
import io
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from datetime import date
from typing import TypeAlias

import matplotlib.style
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import EngFormatter, MaxNLocator

from ._blocks import Chart
from ._period import Period
from ._text import day

Series: TypeAlias = Mapping[int, float]  # by the date's ordinal

COLOURS = ("#2563a8", "#e08a2e", "#2f9c8b", "#b0508f", "#7cb1e3", "#b8c0ca")
_BEFORE = "#8793a1"
_MOST_BARS = 35
_TICKS = 4
_STYLE = {
    "svg.fonttype": "none",
    "svg.hashsalt": "libga4",  # the same tables give the same bytes
    "font.size": 8.5,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.spines.left": False,
    "axes.edgecolor": "#b8c0ca",
    "axes.axisbelow": True,
    "axes.grid": True,
    "axes.grid.axis": "y",
    "grid.color": "#e6eaef",
    "xtick.color": "#b8c0ca",
    "xtick.labelcolor": "#566373",
    "ytick.labelcolor": "#566373",
    "ytick.left": False,
}


def by_day(title: str, period: Period, series: Mapping[str, Series], before: Series | None = None) -> Chart:
    """Several series are stacked. `before` is of the period before."""
    days = _days(period, [*series.values(), _moved(before or {}, period)])
    legend = dict(zip(series, COLOURS, strict=False)) if len(series) > 1 else {}
    image = io.BytesIO()
    with _axes(period, image) as axes:
        floor = [0.0] * len(days)
        for values, colour in zip(series.values(), COLOURS, strict=False):
            heights = [values.get(ordinal, 0) for ordinal in days]
            top = [low + height for low, height in zip(floor, heights, strict=True)]
            if period.days <= _MOST_BARS:
                axes.bar(days, heights, 0.7, floor, color=colour)
            elif legend:
                axes.fill_between(days, floor, top, color=colour, linewidth=0)
            else:
                axes.fill_between(days, top, color=colour, alpha=0.12, linewidth=0)
                axes.plot(days, top, color=colour, linewidth=1.1)
            floor = top
        if before:
            earlier = [before.get(ordinal - period.days, 0) for ordinal in days]
            axes.plot(days, earlier, color=_BEFORE, linewidth=1, marker="o" if period.days <= _MOST_BARS else "", ms=3)
            legend["The period before"] = _BEFORE
        if min(floor) >= 0:
            axes.set_ylim(0, max(axes.get_ylim()[1], 1))
    return Chart(title, "data:image/svg+xml;base64," + base64.b64encode(image.getvalue()).decode(), legend)


def _moved(before: Series, period: Period) -> Series:
    return {ordinal + period.days: value for ordinal, value in before.items()}


def _days(period: Period, series: list[Series]) -> list[int]:
    """Those with a value and their neighbours, so that gaps fall to 0 and one stray date costs nothing."""
    near = {ordinal + step for values in series for ordinal in values for step in (-1, 0, 1)}
    first, last = period.first.toordinal(), period.last.toordinal()
    return sorted(ordinal for ordinal in near | {first, last} if first <= ordinal <= last)


@contextmanager
def _axes(period: Period, image: io.BytesIO) -> Iterator[Axes]:
    with matplotlib.style.context(["default", _STYLE]):
        figure = Figure(figsize=(3.5, 1.9))
        axes = figure.add_axes((0.11, 0.13, 0.86, 0.83))
        yield axes
        first, last = period.first.toordinal(), period.last.toordinal()
        ticks = range(first, last + 1, -(-period.days // _TICKS))
        axes.set_xticks(ticks, [day(date.fromordinal(tick), year=period.days > 366) for tick in ticks])
        axes.set_xlim(first - 0.7, last + 0.7)
        axes.yaxis.set_major_locator(MaxNLocator(4, integer=True, steps=[1, 2, 5, 10]))
        axes.yaxis.set_major_formatter(EngFormatter(sep=""))
        figure.savefig(image, format="svg", transparent=True, metadata={"Date": None, "Creator": None})
