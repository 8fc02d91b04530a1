"""Amounts by currency, and the choice between revenue as it was sent and the export's dollars."""

from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

from ._tables import Tables
from ._text import NOTHING, number, shortened

Money: TypeAlias = dict[str, float]  # by currency

DOLLARS, NO_CURRENCY, CONVERTED = "USD", "(no currency)", "USD (converted)"

_LEAST_SHARE_WITH_DOLLARS = 0.9
_CURRENCIES_SHOWN = 6


class Amount(NamedTuple):
    """SQL for a row's amount and its currency."""

    value: str
    currency: str = "currency"


def summable(amount: str) -> str:
    """For rows of single events: null for what the library leaves out of its sums."""
    return f"if(abs({amount}) < 1e18, {amount}, NULL)"


@dataclass(frozen=True)
class Unit:
    """How the page shows revenue."""

    currencies: list[str]  # the commonest first
    is_converted: bool

    @property
    def revenue(self) -> Amount:
        if self.is_converted:
            return Amount("revenue_usd", f"'{DOLLARS}'")
        # A row that mixes currencies has only its dollars.
        return Amount("coalesce(revenue, revenue_usd)", f"if(revenue IS NULL, '{CONVERTED}', currency)")


def choose_unit(tables: Tables, rows: str) -> Unit:
    """Dollars if there are several currencies and nearly all of each brand's transactions have dollars too."""
    sold = f"(FROM {rows} WHERE revenue <> 0 OR revenue_usd <> 0)"
    currencies = [
        currency
        for (currency,) in tables.query(f"""SELECT coalesce({Unit([], False).revenue.currency}, '{NO_CURRENCY}')
            FROM {sold} GROUP BY 1 ORDER BY sum(transactions) DESC, 1""")
    ]
    if len(set(currencies) - {NO_CURRENCY}) > 1 and not tables.has(f"""(SELECT brand FROM {sold} GROUP BY brand
            HAVING sum(if(revenue_usd IS NULL, 0, transactions)) < {_LEAST_SHARE_WITH_DOLLARS} * sum(transactions))"""):
        return Unit([DOLLARS], True)
    return Unit(currencies, False)


def add(money: Money, currency: str | None, amount: float | None) -> None:
    if amount:
        key = NO_CURRENCY if currency is None else currency
        money[key] = money.get(key, 0) + amount


def currency_name(currency: str) -> str:
    return shortened(currency, len(CONVERTED))


def lines(money: Money, *, signed: bool = False) -> list[str]:
    """A line for each currency."""
    kept = sorted((name for name in money if round(money[name], 2)), key=lambda name: -abs(money[name]))
    shown = sorted(kept[:_CURRENCIES_SHOWN], key=lambda name: (name == NO_CURRENCY, name))
    rest = [f"and {len(kept) - len(shown):,} more"] if len(kept) > len(shown) else []
    return [f"{number(money[name], 2, signed=signed)} {currency_name(name)}" for name in shown] + rest or [NOTHING]
