"""One event at a time on one thread, as JSON and through the builder, to three row callbacks.

The time covers the pushes and ga4_finish, but not making the events. The builder's includes its calls for every field.
"""

import report
from api_programs import LIVE_TABLES, SHORT_HOLD, WATERMARK, require_same_rows, time_pushes
from contenders import Bench
from datasets import Dataset, Generated


def run(bench: Bench, data: Dataset) -> None:
    if not isinstance(data, Generated):
        return
    modes = {"no watermark": [], "watermark": [WATERMARK], "watermark, 30-minute hold": [WATERMARK, SHORT_HOLD]}
    ways = {
        f"{push}, {mode}": [push, "rows", LIVE_TABLES, *settings]
        for push in ("json", "builder")
        for mode, settings in modes.items()
    }
    results = time_pushes(bench, "Single pushes to sessions, channels and attributed_items", data.events, ways)
    for mode in modes:
        require_same_rows(results[f"json, {mode}"], results[f"builder, {mode}"])
        parsed, built = (results[f"{push}, {mode}"]["events_a_second"] for push in ("json", "builder"))
        report.at_least(f"Million JSON events a second, {mode}", parsed / 1e6, 0.75)
        report.at_least(f"The builder's speed over JSON's, {mode}", built / parsed, 1)
