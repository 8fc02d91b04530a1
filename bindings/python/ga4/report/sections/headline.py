"""The headline figures, against the period before."""

from collections.abc import Callable
from functools import cache, partial
from typing import NamedTuple

from .._blocks import Section, Tile
from .._money import Amount, Money, currency_name, lines, summable
from .._period import Period
from .._scope import Scope, total
from .._text import counted, number

_CURRENCIES_SHOWN = 4


class Figure(NamedTuple):
    value: float
    show: Callable[[float], str] = number


def headline(scope: Scope) -> Section:
    figures = cache(partial(_figures, scope))
    tiles = []
    for key, figure in figures(scope.period).items():
        tile = Tile(key[0], figure.show(figure.value), currency_name(key[1]))
        if scope.compared:
            now, before = (figures(period).get(key) for period in (scope.compared, scope.compared.before()))
            if now and before:
                _compare(tile, now, before, scope)
        tiles.append(tile)
    return Section("headline", "At a glance", tiles, " ".join(filter(None, [_comparison(scope), _conversion(scope)])))


def _figures(scope: Scope, period: Period) -> dict[tuple[str, str], Figure]:
    """By title and currency."""
    counts = ["sessions", "engaged_sessions", "transactions"]
    counts += ["new_users", "converted_sessions"] if scope.visits == "traffic" else []
    sums = total(scope.groups(period.of(scope.visits), "''", counts))
    figures = {}
    [(users,)] = scope.tables.query(
        f"SELECT count(*) FROM (SELECT DISTINCT brand, user_pseudo_id FROM {period.of('sessions')})"
    )
    if users:
        figures["Users", ""] = Figure(users)
    if sessions := sums["sessions"]:
        if "new_users" in counts:
            figures["New users", ""] = Figure(sums["new_users"])
        figures["Sessions", ""] = Figure(sessions)
        figures["Engagement rate", ""] = Figure(sums["engaged_sessions"] / sessions, "{:.1%}".format)
    if scope.tables.has(f"{scope.rows(scope.visits)} WHERE transactions > 0"):
        figures["Transactions", ""] = Figure(sums["transactions"])
        if sessions and "converted_sessions" in counts:
            figures["Sessions that buy", ""] = Figure(sums["converted_sessions"] / sessions, "{:.2%}".format)
        money = revenue(scope, period)
        for currency in scope.unit.currencies[:_CURRENCIES_SHOWN]:
            figures["Revenue", currency] = Figure(money.get(currency, 0), _amount)
    [(from_ads,)] = scope.tables.query(f"SELECT sum(ad_revenue_usd) FROM {period.of('traffic')}")
    if from_ads:
        figures["Ad revenue", "USD"] = Figure(from_ads, _amount)
    return figures


def revenue(scope: Scope, period: Period) -> Money:
    return total(scope.groups(period.of(scope.sales), "''", [], {"revenue": scope.unit.revenue})).money["revenue"]


def _amount(value: float) -> str:
    return number(value, 2 if abs(value) < 1000 else 0)


def _compare(tile: Tile, now: Figure, before: Figure, scope: Scope) -> None:
    if before.value > 0:
        change = round(100 * (now.value / before.value - 1), 1)
        tile.change = f"{number(change, 1, signed=bool(change))}%"
        tile.direction = "up" if change > 0 else "down" if change < 0 else ""
    tile.detail = f"from {before.show(before.value)}"
    if scope.compared and scope.compared != scope.period:
        recent = "day" if scope.compared.days == 1 else f"{scope.compared.days} days"
        tile.detail = f"last {recent}: {now.show(now.value)}, {tile.detail}"


def _comparison(scope: Scope) -> str:
    if not scope.compared:
        return ""
    if scope.compared == scope.period:
        return f"Changes are against {scope.period.before()}."
    compared = f"{scope.compared} with {scope.compared.before()}"
    return f"The tables do not hold a whole period before this one, so changes compare {compared}."


def _conversion(scope: Scope) -> str:
    if not scope.unit.is_converted:
        unseen = len(scope.unit.currencies) - _CURRENCIES_SHOWN
        return f"Revenue in {unseen:,} rarer currencies has no figure here." if unseen > 0 else ""
    note = "Sales were in several currencies, so revenue is in the dollars that GA4 converted them to."
    rows = f"(FROM {scope.single_transactions} WHERE revenue_usd IS NULL AND revenue <> 0)"
    left = total(scope.groups(rows, "''", ["transactions"], {"revenue": Amount(summable("revenue"))}))
    if left["transactions"]:
        amounts = "; ".join(lines(left.money["revenue"]))
        note += f" That leaves out {counted(left['transactions'], 'transaction')} it did not convert: {amounts}."
    return note
