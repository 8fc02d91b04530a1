"""The cohort grid."""

from collections import defaultdict
from datetime import date

from .._blocks import Cell, Grid, Row, Section, text
from .._scope import Scope
from .._text import day, number, percent

_WEEKS = 12
_NOTE = "New people by the week of their first visit, and the share who came back in each later week."


def cohorts(scope: Scope) -> Section:
    first, last = scope.period.first, scope.period.last
    users: defaultdict[date, dict[int, int]] = defaultdict(dict)
    for week, since, count in scope.tables.query(f"""SELECT day, weeks_since, sum(users) FROM cohorts
            WHERE day + 6 >= DATE '{first}' AND day + (7 * weeks_since)::INTEGER <= DATE '{last}' GROUP BY ALL"""):
        users[week][since] = count
    weeks = sorted(week for week in users if users[week].get(0))[-_WEEKS:]
    reached = {week: min((last - week).days // 7, _WEEKS - 1) for week in weeks}
    later = range(1, max(reached.values(), default=0) + 1)
    best = max((users[week].get(since, 0) / users[week][0] for week in weeks for since in later), default=0)

    def cell(week: date, since: int) -> Cell:
        if since > reached[week]:
            return text("")
        back, size = users[week].get(since, 0), users[week][0]
        return Cell([percent(back, size)], shade=back / size / best if best else 0)

    rows = [Row(day(week), [text(number(users[week][0])), *(cell(week, since) for since in later)]) for week in weeks]
    block = Grid(["Week of", "People", *(f"+{since}" for since in later)], rows, is_narrow=len(later) < 4)
    if not later:
        block.note = "No later week has begun within these dates."
    elif scope.extent.last == last and last.isoweekday() < 7:
        block.note = "The last week is not yet whole."
    return Section("cohorts", "Cohorts", [block], _NOTE)
