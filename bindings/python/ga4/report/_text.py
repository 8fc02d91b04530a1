"""Figures, dates and visitors' text, as they are shown."""

import re
from datetime import date

NOTHING = "–"

# Control characters, and those that reverse the text around them.
_UNSEEN = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
_MONTHS = ("Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec")  # in any locale


def visible(text: str) -> str:
    return _UNSEEN.sub("\ufffd", text)


def shortened(text: str, most: int) -> str:
    return text if len(text) <= most else text[: most - 1] + "…"


def number(value: float, places: int = 0, *, signed: bool = False) -> str:
    return f"{value:{'+' if signed else ''}z,.{places}f}".replace("-", "−")


def counted(count: float, noun: str) -> str:
    return f"{number(count)} {noun}{'' if count == 1 else 's'}"


def percent(part: float, whole: float) -> str:
    return f"{number(100 * part / whole, 1)}%" if whole else NOTHING


def day(value: date, *, year: bool = True) -> str:
    return f"{value.day} {_MONTHS[value.month - 1]}" + (f" {value.year}" if year else "")
