"""From the export to these figures: how a plain query's counts become ours."""

from .._blocks import Grid, Row, Section, bars, grid, text
from .._scope import Scope, total
from .._text import number, percent
from .purchases import EXCLUDED, purchases

_ORIGINS = {
    "tags": "Campaign tags",
    "click_id": "An ad's click id",
    "referrer": "The referring page",
    "first_user": "The new user's first source",
    "none": "Nothing: Direct",
}
_CREDITED_ORIGINS = {
    "ga4": "GA4's own answer",
    "own": "The session itself",
    "earlier_session": "An earlier session",
    "none": "Nothing: Direct",
}


def bridge(scope: Scope) -> Section:
    blocks = [
        purchases(scope),
        _sessions(scope),
        _origins(scope, "A session's own source came from", "source_origin", _ORIGINS),
        _origins(scope, "Its channel in this report came from", "last_non_direct_origin", _CREDITED_ORIGINS),
    ]
    note = "Why a plain query on the export gives other numbers. The table exclusions lists all that was left out."
    return Section("bridge", "From the export to these figures", blocks, note)


def _sessions(scope: Scope) -> Grid:
    excluded = "(FROM exclusions WHERE kind = 'session')"
    [(ours,)] = scope.tables.query(f"SELECT count(*) FROM {scope.rows('sessions')}")
    by_rule = scope.groups(f"(SELECT rule, 1 AS sessions FROM {scope.rows(excluded)})", "rule", ["sessions"])
    steps = {EXCLUDED + group.label: -group["sessions"] for group in by_rule}
    if scope.has("events"):
        [(ids, begun)] = scope.tables.query(f"""SELECT count(*), count(earlier.session_key)
            FROM (SELECT DISTINCT brand, session_key FROM {scope.rows("events")} WHERE session_key IS NOT NULL)
            LEFT JOIN (SELECT DISTINCT brand, session_key FROM (SELECT brand, session_key, day FROM sessions
                           UNION ALL SELECT brand, session_key, day FROM {excluded})
                       WHERE day < DATE '{scope.period.first}') earlier USING (brand, session_key)""")
        steps["Sessions that began before these dates"] = -begun
        rest = ours - ids - sum(steps.values())
        steps["Ids only on events outside any session" if rest < 0 else "Ids that came back as a new session"] = rest
    rows = [
        Row(
            "Session ids in the export",
            [text(number(ours - sum(steps.values())))],
            "total",
            "distinct user_pseudo_id and ga_session_id",
        ),
        *(Row(label, [text(number(change, signed=True))]) for label, change in steps.items() if change),
        Row("Sessions in this report", [text(number(ours))], "total"),
    ]
    return Grid(["Sessions", "Count"], rows if ours else [])


def _origins(scope: Scope, heading: str, column: str, names: dict[str, str]) -> Grid:
    rows = f"(SELECT {column}, 1 AS sessions FROM {scope.rows('sessions')} WHERE {column} IS NOT NULL)"
    groups = scope.groups(rows, column, ["sessions"])
    for group in groups:
        group.label = names.get(group.label, group.label)
    whole = total(groups)["sessions"]
    columns = {"Sessions": bars("sessions", groups), "Share": lambda group: text(percent(group["sessions"], whole))}
    return grid(heading, groups, columns, is_narrow=True)
