"""Revenue by channel under each attribution model."""

from .._blocks import Cell, Column, Section, grid, text
from .._money import Amount, choose_unit, currency_name, summable
from .._scope import CHANNEL, Group, Scope
from .._text import NOTHING, number

_MODELS = {
    "first_touch": "First touch",
    "last_touch": "Last touch",
    "last_non_direct": "Last non-direct",
    "linear": "Linear",
    "position_based": "Position based",
    "time_decay": "Time decay",
}
_CURRENCIES_SHOWN = 4
_NOTE = (
    "Each model shares the same revenue among the visits that led to a purchase. These are the visits in the export, "
    "each under its own source, so a channel's figure can differ from that under Channels."
)


def attribution(scope: Scope) -> Section:
    # This table keeps amounts as they were sent, also where the tables of sums are converted.
    touches = scope.rows("conversion_touches")
    unit = choose_unit(scope.tables, scope.single_transactions)
    if unit.is_converted:
        touches = f"""(SELECT touch.* REPLACE (sold.revenue_usd AS revenue, 'USD' AS currency)
            FROM {touches} touch JOIN {scope.rows("transactions")} sold USING (brand, event_id))"""
    rows = f"(SELECT *, linear AS share FROM {touches} WHERE {summable('revenue')} <> 0)"
    amounts = {model: Amount(f"revenue * {model}") for model in _MODELS}
    groups = scope.groups(rows, CHANNEL, ["share"], amounts, most=20)
    found = sorted({currency for group in groups for currency in group.money["linear"]})
    blocks = []
    for currency in ([name for name in unit.currencies if name in found] or found)[:_CURRENCIES_SHOWN]:
        credited = [group for group in groups if currency in group.money["linear"]]
        credited.sort(key=lambda group: (group.is_rest, -round(group.money["linear"][currency], 2), group.label))
        largest = max(money.get(currency, 0) for group in credited for money in group.money.values())
        columns = {title: _credit(model, currency, largest) for model, title in _MODELS.items()}
        blocks.append(grid(f"Revenue, {currency_name(currency)}", credited, columns))
    return Section("attribution", "Attribution models", blocks, _NOTE)


def _credit(model: str, currency: str, largest: float) -> Column:
    def cell(group: Group) -> Cell:
        credit = group.money[model].get(currency, 0)
        return Cell([number(credit, 2)], shade=credit / largest if largest > 0 else 0) if credit else text(NOTHING)

    return cell
