"""Users, sessions and revenue by day."""

from collections import defaultdict
from datetime import date

from .._blocks import Chart, Section
from .._charts import COLOURS, Series, by_day
from .._money import currency_name
from .._period import Period
from .._scope import CHANNEL, NOT_SET, OTHERS, Scope

_CURRENCIES_SHOWN = 4
_TITLES = {"users": "Users", "sessions": "Sessions", "transactions": "Transactions", "new_users": "New users"}


def daily(scope: Scope) -> Section:
    now = _series(scope, scope.period)
    before = _series(scope, scope.period.before()) if scope.compared == scope.period else {}
    charts = [by_day(title, scope.period, {title: values}, before.get(title)) for title, values in now.items()]
    if "Sessions" in now:
        charts.append(stacked(scope, "Sessions by channel", CHANNEL))
        if len(scope.brands) > 1:
            charts.append(stacked(scope, "Sessions by brand", "brand"))
    return Section("daily", "By day", charts)


def _series(scope: Scope, period: Period) -> dict[str, Series]:
    """By title; without those that are 0 throughout."""
    counts = list(_TITLES) if scope.visits == "traffic" else ["sessions", "transactions"]
    visits = scope.groups(period.of(scope.visits), "day::VARCHAR", counts)
    sales = scope.groups(period.of(scope.sales), "day::VARCHAR", [], {"revenue": scope.unit.revenue})
    counted = [(_TITLES[name], {group.label: group[name] for group in visits}) for name in counts]
    revenues = [
        (f"Revenue, {currency_name(name)}", {group.label: group.money["revenue"].get(name, 0) for group in sales})
        for name in scope.unit.currencies[:_CURRENCIES_SHOWN]
    ]
    by_title = counted[:2] + revenues + counted[2:]
    return {
        title: {date.fromisoformat(day).toordinal(): value for day, value in values.items()}
        for title, values in by_title
        if any(values.values())
    }


def stacked(scope: Scope, title: str, label: str) -> Chart:
    rows = f"(FROM {scope.rows(scope.visits)} WHERE sessions > 0)"
    groups = scope.groups(rows, label, ["sessions"], most=len(COLOURS) - 1)
    series: dict[str, dict[int, float]] = {group.label: defaultdict(float) for group in groups}
    for name, day, sessions in scope.tables.query(
        f"SELECT coalesce(nullif({label}, ''), '{NOT_SET}'), day, sum(sessions) FROM {rows} GROUP BY ALL"
    ):
        series[name if name in series else OTHERS][day.toordinal()] += sessions
    return by_day(title, scope.period, series)
