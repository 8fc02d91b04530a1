"""Channels and campaigns, with spend and return."""

from .._blocks import Cell, Column, Grid, Section, amount, bars, grid, rate, sales, text
from .._money import DOLLARS, Amount
from .._scope import CHANNEL, Group, Scope
from .._text import NOTHING, number

_CAMPAIGN = "concat_ws(' / ', source, medium, campaign)"
_RETURN = "Return is revenue over spend, counting only the sources that have spend, and only within one currency."


def channels(scope: Scope) -> Section:
    blocks = [_grid(scope, "Channel", CHANNEL, 20), _grid(scope, "Source / medium / campaign", _CAMPAIGN, 10)]
    if any("Return" in block.headings for block in blocks):
        blocks[0].note = _RETURN
    note = (
        "A direct visit counts for the last channel that brought the visitor, as in GA4's traffic acquisition report."
    )
    return Section("channels", "Channels", blocks, note)


def _grid(scope: Scope, heading: str, label: str, most: int) -> Grid:
    rows, amounts = scope.rows(scope.sales), {"revenue": scope.unit.revenue}
    has_spend = scope.tables.has(f"{scope.rows('channel_performance')} WHERE cost IS NOT NULL")
    if has_spend:
        # Spend that names no currency has the revenue's in the table, but not on a day without revenue.
        rows = f"""(SELECT *, count(cost) OVER (PARTITION BY brand, lower(source), lower(medium)) > 0 AS is_paid,
                if(min(currency) OVER own = max(currency) OVER own, min(currency) OVER own, NULL) AS only_currency
            FROM {rows} WINDOW own AS (PARTITION BY brand))"""
        amounts["cost"] = Amount("cost", "coalesce(currency, only_currency)")
        amounts["paid"] = Amount("if(is_paid, revenue, NULL)")
        amounts["paid_dollars"] = Amount("if(is_paid, revenue_usd, NULL)", f"'{DOLLARS}'")
    groups = scope.groups(rows, label, ["sessions", "transactions", "engaged_sessions"], amounts, most=most)
    columns = {"Sessions": bars("sessions", groups), "Engaged": rate("engaged_sessions", "sessions"), **sales(groups)}
    if has_spend:
        columns |= {"Spend": amount("cost"), "Return": _return_on_spend(scope)}
    return grid(heading, groups, columns)


def _return_on_spend(scope: Scope) -> Column:
    def cell(group: Group) -> Cell:
        cost, earned = group.money["cost"], group.money["paid"]
        if scope.unit.is_converted and list(cost) == [DOLLARS]:
            earned = group.money["paid_dollars"]
        if len(cost) != 1 or not earned.keys() <= cost.keys():
            return text(NOTHING)
        [(currency, spent)] = cost.items()
        return text(f"{number(earned.get(currency, 0) / spent, 2)}×" if spent > 0 else NOTHING)

    return cell
