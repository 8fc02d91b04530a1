"""What a section is made of. Everything here is plain text, which the template escapes."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import ClassVar, TypeAlias

from ._money import lines
from ._scope import Group, total
from ._text import number, percent


@dataclass
class Cell:
    lines: list[str]
    bar: float = 0  # its length, from 0 to 1
    shade: float = 0  # likewise


@dataclass
class Row:
    label: str
    cells: list[Cell]
    style: str = ""  # total or rest
    detail: str = ""


@dataclass
class Grid:
    kind: ClassVar = "grid"
    headings: list[str]
    rows: list[Row]
    note: str = ""
    is_narrow: bool = False  # two fit side by side

    def __bool__(self) -> bool:
        return bool(self.rows)


@dataclass
class Tile:
    kind: ClassVar = "tile"
    title: str
    value: str
    unit: str = ""
    change: str = ""
    direction: str = ""  # up or down
    detail: str = ""


@dataclass
class Chart:
    kind: ClassVar = "chart"
    title: str
    image: str  # a data URL
    legend: dict[str, str] = field(default_factory=dict)  # colours by label


@dataclass
class Finding:
    kind: ClassVar = "finding"
    status: str
    check: str
    when: str
    messages: list[tuple[str, str]]  # each with the setting that it ends with, if any


Block: TypeAlias = Grid | Tile | Chart | Finding
Column: TypeAlias = Callable[[Group], Cell]


@dataclass
class Section:
    name: str
    title: str
    blocks: Sequence[Block]
    note: str = ""


def text(value: str) -> Cell:
    return Cell([value])


def count(name: str) -> Column:
    return lambda group: text(number(group[name]))


def bars(name: str, groups: Sequence[Group]) -> Column:
    longest = max((group[name] for group in groups if not group.is_rest), default=0)
    return lambda group: Cell([number(group[name])], bar=group[name] / longest if longest > 0 else 0)


def rate(part: str, whole: str) -> Column:
    return lambda group: text(percent(group[part], group[whole]))


def amount(name: str) -> Column:
    return lambda group: Cell(lines(group.money[name]))


def sales(groups: Sequence[Group], heading: str = "Transactions", name: str = "transactions") -> dict[str, Column]:
    """The columns of what was sold; none for a site that sells nothing."""
    return {heading: count(name), "Revenue": amount("revenue")} if any(group[name] for group in groups) else {}


def grid(
    heading: str, groups: Sequence[Group], columns: Mapping[str, Column], note: str = "", *, is_narrow: bool = False
) -> Grid:
    """A row for each group, and one for their total."""

    def row(group: Group, style: str) -> Row:
        return Row(group.label, [column(group) for column in columns.values()], style)

    rows = [row(group, "rest" if group.is_rest else "") for group in groups]
    if len(groups) > 1:
        rows.append(row(total(groups), "total"))
    return Grid([heading, *columns], rows, note, is_narrow)
