"""The dates that the page shows, and those that it compares them with."""

from dataclasses import dataclass
from datetime import date, timedelta

from .._errors import ConfigError
from ._text import day

_RECENT_DAYS = (28, 7, 1)  # whole weeks where they fit, so that weekdays meet weekdays


@dataclass(frozen=True)
class Period:
    first: date
    last: date

    @property
    def days(self) -> int:
        return (self.last - self.first).days + 1

    def __str__(self) -> str:
        if self.days == 1:
            return day(self.last)
        return f"{day(self.first, year=self.first.year != self.last.year)} to {day(self.last)}"

    def of(self, table: str) -> str:
        """SQL for the table's rows of these dates."""
        return f"(FROM {table} WHERE day BETWEEN DATE '{self.first}' AND DATE '{self.last}')"

    def before(self) -> "Period":
        return Period(self.first - timedelta(self.days), self.first - timedelta(1))

    def narrowed(self, start: date | None, end: date | None) -> "Period":
        if start and end and start > end:
            raise ConfigError(f"the first date, {start}, is after the last, {end}")
        period = Period(max(self.first, start or self.first), min(self.last, end or self.last))
        if period.days < 1:
            raise ConfigError(f"the tables have none of those dates; they go from {self.first} to {self.last}")
        return period

    def comparable(self, extent: "Period") -> "Period | None":
        """Itself if `extent` holds as many days before it; else its last days, for which that is so."""
        for days in (self.days, *_RECENT_DAYS):
            if days <= self.days and 2 * days <= Period(extent.first, self.last).days:
                return Period(self.last - timedelta(days - 1), self.last)
        return None
