"""Brands side by side, devices and countries."""

from .._blocks import Grid, Section, bars, count, grid, rate, sales
from .._scope import Scope


def brands(scope: Scope) -> Section:
    if len(scope.brands) < 2:
        return Section("brands", "Brands", [])
    counts = ["sessions", "transactions", "engaged_sessions"]
    groups = scope.groups(scope.rows(scope.sales), "brand", counts, {"revenue": scope.unit.revenue})
    devices = f"(SELECT DISTINCT brand, user_pseudo_id, 1 AS users FROM {scope.rows('sessions')})"
    users = {group.label: group["users"] for group in scope.groups(devices, "brand", ["users"])}
    for group in groups:
        group.counts["users"] = users.get(group.label, 0)
    columns = {"Sessions": bars("sessions", groups), **({"Users": count("users")} if users else {})}
    columns |= {"Engaged": rate("engaged_sessions", "sessions"), **sales(groups)}
    return Section("brands", "Brands", [grid("Brand", groups, columns)])


def devices_and_countries(scope: Scope) -> Section:
    def by(heading: str, column: str) -> Grid:
        counts, amounts = ["sessions", "transactions"], {"revenue": scope.unit.revenue}
        groups = scope.groups(scope.rows("traffic"), column, counts, amounts, most=8)
        return grid(heading, groups, {"Sessions": bars("sessions", groups), **sales(groups)}, is_narrow=True)

    return Section("audience", "Devices and countries", [by("Device", "device_category"), by("Country", "country")])
