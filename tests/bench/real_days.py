"""Real days of an export, repeated under fresh user and order ids and later dates up to the size wanted."""

import gzip
import itertools
import json
from datetime import date, timedelta
from pathlib import Path
from typing import Any

from datasets import Dataset
from measure import BenchError

DAY_MICROS = 86_400_000_000
# An event's text with a hole for each of these, and its timestamp.
HOLES = (b"copy", b"date", b"timestamp")
Template = tuple[bytes, int]


def widen(shape: Any, value: Any) -> Any:
    """The fields of `shape` and of `value`, with None for every scalar and one element in every list."""
    if isinstance(value, dict):
        shape = shape or {}
        for key, child in value.items():
            shape[key] = widen(shape.get(key), child)
    elif isinstance(value, list):
        shape = shape or [None]
        for element in value:
            shape[0] = widen(shape[0], element)
    return shape


def with_nulls(value: Any, shape: Any, quoted: bool) -> Any:
    if isinstance(value, dict):
        return {key: with_nulls(value.get(key), child, quoted) for key, child in shape.items()}
    if isinstance(value, list):
        return [with_nulls(element, shape[0], quoted) for element in value]
    return json.dumps(value) if quoted and isinstance(value, int | float) else value


def template_of(event: dict[str, Any], dialect: str) -> Template:
    marked = event | {"event_date": "@@date@@", "event_timestamp": "@@timestamp@@"}
    if event.get("user_pseudo_id"):
        marked["user_pseudo_id"] = f"@@copy@@.{event['user_pseudo_id']}"
    order = (event.get("ecommerce") or {}).get("transaction_id")
    if order and order != "(not set)":
        marked["ecommerce"] = event["ecommerce"] | {"transaction_id": f"@@copy@@.{order}"}
    separators = (", ", ": ") if dialect == "spaces" else (",", ":")
    text = json.dumps(marked, ensure_ascii=False, separators=separators, sort_keys=dialect == "sorted").encode()
    for character in "<>&":
        text = text.replace(character.encode(), b"\\u%04x" % ord(character))
    text = text.replace(b"%", b"%%")
    for hole in HOLES:
        text = text.replace(b"@@%s@@" % hole, b"%%(%s)d" % hole)
    return text, int(event["event_timestamp"])


def read_day(path: Path, dialect: str) -> tuple[date, list[Template]]:
    with gzip.open(path) as lines:
        events = [json.loads(line) for line in lines]
    if not events:
        raise BenchError(f"{path} has no events")
    if dialect in ("nulls", "console"):
        events = with_nulls(events, widen(None, events), quoted=dialect == "console")
    return date.fromisoformat(events[0]["event_date"]), [template_of(event, dialect) for event in events]


class RealDays(Dataset):
    name = "real"

    def __init__(self, scratch: Path, reference: Path, events: int, source: Path) -> None:
        super().__init__(scratch, reference, events)
        self.paths = sorted(source.glob(f"events_{'[0-9]' * 8}.json.gz"))
        if not self.paths:
            raise BenchError(f"{source} has no events_YYYYMMDD.json.gz")

    def fingerprint(self) -> bytes:
        return repr([(path.name, path.stat().st_size) for path in self.paths]).encode()

    def write(self, folder: Path, events: int, dialect: str) -> None:
        days = [read_day(path, dialect) for path in self.paths]
        span = (days[-1][0] - days[0][0]).days + 1
        opening, separator, closing = (b"[", b",\n", b"]\n") if dialect == "console" else (b"", b"\n", b"\n")
        for copy in itertools.count():
            for day, templates in days:
                number = int(f"{day + timedelta(copy * span):%Y%m%d}")
                rows = [
                    text % {b"copy": copy, b"date": number, b"timestamp": timestamp + copy * span * DAY_MICROS}
                    for text, timestamp in templates[:events]
                ]
                (folder / f"events_{number}.json").write_bytes(opening + separator.join(rows) + closing)
                events -= len(rows)
                if not events:
                    return
