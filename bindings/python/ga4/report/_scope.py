"""What a section is given: the tables of the chosen brands and dates, and sums over them."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date

from ._files import literal
from ._money import Amount, Money, add, choose_unit
from ._tables import Tables

CHANNEL = "coalesce(custom_channel, channel)"
NOT_SET, OTHERS = "(not set)", "All others"


@dataclass
class Group:
    label: str
    is_rest: bool = False
    counts: Counter[str] = field(default_factory=Counter)
    money: defaultdict[str, Money] = field(default_factory=lambda: defaultdict(dict))

    def __getitem__(self, name: str) -> int:
        return self.counts[name]


def total(groups: Sequence[Group]) -> Group:
    whole = Group("Total")
    for group in groups:
        whole.counts.update(group.counts)
        for name, money in group.money.items():
            for currency, amount in money.items():
                add(whole.money[name], currency, amount)
    return whole


class Scope:
    def __init__(self, tables: Tables, start: date | None, end: date | None) -> None:
        self.tables = tables
        self.brands, self.extent = tables.extent()
        self.period = self.extent.narrowed(start, end)
        self.compared = self.period.comparable(self.extent)
        # Both have the same totals, but only the first keeps every currency in a row of its own.
        self.sales = "channel_performance" if self.has("channel_performance") else "traffic"
        self.visits = "traffic" if self.has("traffic") else "channel_performance"
        sums = self.rows(self.sales) if self.has(self.sales) else self.single_transactions
        self.unit = choose_unit(tables, sums)

    def rows(self, table: str) -> str:
        return self.period.of(table)

    def has(self, table: str) -> bool:
        return self.tables.has(self.rows(table))

    @property
    def single_transactions(self) -> str:
        """In the form of a table of sums."""
        return f"(SELECT *, 1 AS transactions FROM {self.rows('transactions')})"

    def groups(
        self,
        rows: str,
        label: str,
        counts: Sequence[str],
        amounts: Mapping[str, Amount] = {},
        *,
        most: int | None = None,
        by_amount: str = "",
    ) -> list[Group]:
        """The sums of `rows` for each `label`. Past `most` labels, one group holds the rest.

        They are in falling order of the amount `by_amount` in the commonest currency, then of `counts`.
        """
        fine = [f"coalesce(nullif({label}, ''), '{NOT_SET}') AS label", *(f"sum({name}) AS {name}" for name in counts)]
        coarse = ["place", "top.label", *(f"sum({name})" for name in counts)]
        for name, amount in amounts.items():
            fine += [f"{amount.currency} AS {name}_currency", f"fsum({amount.value}) AS {name}_amount"]
            coarse += [f"{name}_currency", f"fsum({name}_amount)"]
        order = [f"sum({name}) DESC" for name in counts]
        if by_amount and self.unit.currencies:
            in_commonest = f"{by_amount}_currency = {literal(self.unit.currencies[0])}"
            order.insert(0, f"round(sum(if({in_commonest}, coalesce({by_amount}_amount, 0), 0)), 2) DESC")
        ranking = ", ".join([*order, "label"])
        found: dict[int | None, Group] = {}
        for place, name, *values in self.tables.query(f"""
                WITH fine AS MATERIALIZED (SELECT {", ".join(fine)} FROM {rows} GROUP BY ALL),
                top AS (SELECT label, row_number() OVER (ORDER BY {ranking}) AS place FROM fine GROUP BY label
                        {f"QUALIFY place <= {most}" if most else ""})
                SELECT {", ".join(coarse)} FROM fine LEFT JOIN top ON fine.label = top.label
                GROUP BY ALL ORDER BY place NULLS LAST"""):
            group = found.setdefault(place, Group(name) if place else Group(OTHERS, is_rest=True))
            cells = iter(values)
            group.counts.update({count: next(cells) or 0 for count in counts})
            for amount_name in amounts:
                add(group.money[amount_name], next(cells), next(cells))
        return list(found.values())
