"""Item lists, promotions and products."""

from .._blocks import Grid, Section, bars, count, grid, sales
from .._scope import NOT_SET, Scope

_CLICKED = {"views": "Views", "clicks": "Clicks", "add_to_carts": "Added to cart"}
_VIEWED = {"views": "Views", "add_to_carts": "Added to cart", "checkouts": "Checkouts"}


def shop(scope: Scope) -> Section:
    blocks = [
        _grid(scope, "Item list", "item_lists", "item_list", _CLICKED, "purchases"),
        _grid(scope, "Promotion", "promotions", "promotion", _CLICKED, "purchases"),
        _grid(scope, "Product", "products", "item", _VIEWED, "units"),
    ]
    note = f"An item counts for the list and the promotion that it was clicked in; {NOT_SET} holds those with none."
    return Section("shop", "Lists, promotions and products", blocks, note)


def _grid(scope: Scope, heading: str, table: str, prefix: str, steps: dict[str, str], bought: str) -> Grid:
    label = f"coalesce(nullif({prefix}_name, '{NOT_SET}'), {prefix}_id)"
    amounts = {"revenue": scope.unit.revenue}
    groups = scope.groups(scope.rows(table), label, [bought, *steps], amounts, most=10, by_amount="revenue")
    if table != "products" and [group.label for group in groups] == [NOT_SET]:
        groups = []  # the site has none
    columns = {title: bars(name, groups) if name == "views" else count(name) for name, title in steps.items()}
    return grid(heading, groups, columns | sales(groups, bought.capitalize(), bought))
