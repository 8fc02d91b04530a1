"""The checks that failed or warned, with their advice."""

import re

from .._blocks import Block, Finding, Section
from .._scope import Scope
from .._text import counted, day

_MESSAGES_SHOWN = 3
# Messages quote visitors' text, of which nothing may be offered for pasting into a shell.
_SETTING = re.compile(r"(?<=: )--set [\w.]+=[\w.,-]+\Z", re.ASCII)


def checks(scope: Scope) -> Section:
    # Records that could not be read have no date.
    rows = f"(FROM {scope.rows('checks')} UNION ALL FROM checks WHERE day IS NULL)"
    findings: list[Block] = []
    for brand, check, status, days, latest, messages in scope.tables.query(f"""
            SELECT brand, "check", status, any_value(days), day, list(message ORDER BY found DESC, message)
            FROM (SELECT *, count(DISTINCT day) OVER same AS days FROM {rows} WHERE status <> 'pass'
                  WINDOW same AS (PARTITION BY brand, "check", status)
                  QUALIFY day IS NOT DISTINCT FROM max(day) OVER same)
            GROUP BY ALL ORDER BY status, "check", brand"""):
        when = [brand] if len(scope.brands) > 1 else []
        if latest:
            when.append(f"on {counted(days, 'day')}, last on {day(latest)}" if days > 1 else f"on {day(latest)}")
        findings.append(Finding(status, check, ", ".join(when), list(map(_split, messages[:_MESSAGES_SHOWN]))))
    passed = scope.tables.query(
        f"""SELECT "check" FROM {rows} GROUP BY 1 HAVING bool_and(status = 'pass') ORDER BY 1"""
    )
    if passed:
        names = ", ".join(name for (name,) in passed)
        findings.append(Finding("pass", counted(len(passed), "check"), "on every day", [(names, "")]))
    return Section("checks", "Checks and advice", findings)


def _split(message: str) -> tuple[str, str]:
    setting = _SETTING.search(message)
    return (message[: setting.start()], setting[0]) if setting else (message, "")
