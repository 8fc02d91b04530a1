"""Top pages, and the funnels."""

from itertools import groupby

from .._blocks import Cell, Grid, Row, Section, bars, count, grid, rate, sales, text
from .._scope import Group, Scope
from .._text import NOTHING, number, percent


def pages(scope: Scope) -> Section:
    counts = ["views", "entrances", "exits", "engagement_seconds"]
    viewed = scope.groups(scope.rows("pages"), "coalesce(screen, concat(hostname, page_path))", counts, most=10)
    of_views = {"Views": bars("views", viewed), "Entrances": count("entrances"), "Exit rate": rate("exits", "views")}

    counts, amounts = ["sessions", "engaged_sessions", "transactions"], {"revenue": scope.unit.revenue}
    address = "regexp_replace(landing_page, '^https?://', '')"
    landed = scope.groups(scope.rows("landing_pages"), address, counts, amounts, most=10)
    of_sessions = {"Sessions": bars("sessions", landed), "Engaged": rate("engaged_sessions", "sessions")}

    blocks = [
        grid("Page or screen", viewed, of_views | {"Time a view": _time_a_view}),
        grid("Landing page", landed, of_sessions | sales(landed)),
    ]
    return Section("pages", "Top pages", blocks)


def _time_a_view(group: Group) -> Cell:
    return text(f"{number(group['engagement_seconds'] / group['views'])} s" if group["views"] else NOTHING)


def funnels(scope: Scope) -> Section:
    steps = scope.tables.query(f"""SELECT funnel, step_number, step, sum(sessions) FROM {scope.rows("funnels")}
        GROUP BY ALL ORDER BY ALL""")
    blocks = [
        _funnel(name, [(step, sessions) for *_, step, sessions in rows])
        for name, rows in groupby(steps, lambda row: row[0])
    ]
    return Section("funnels", "Funnels", blocks, "Sessions that have a step and all the steps before it.")


def _funnel(name: str, steps: list[tuple[str, int]]) -> Grid:
    rows, entered, before = [], steps[0][1], 0
    for step, sessions in steps if entered else []:
        shares = [text(percent(sessions, before)), text(percent(sessions, entered))]
        rows.append(Row(step, [Cell([number(sessions)], bar=sessions / entered), *shares]))
        before = sessions
    return Grid([f"Funnel: {name}", "Sessions", "Of the last", "Of the first"], rows, is_narrow=True)
