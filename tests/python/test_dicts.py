"""A dict gives what its JSON text gives, rejects and their texts included."""

import json
from collections import OrderedDict

import ga4
import pytest
from support import NOON, bag, event, sample_dicts

TABLES = ["events", "event_params", "user_properties", "items", "item_params", "sessions", "rejects"]
ODD = [
    {"user_id": "a\0b\ud800", "platform": "é😀"},
    {"user_id": "a\0b", "stream_id": 7.0, "is_active_user": False, "platform": True},
    {"user_id": 2**70},
    {"user_pseudo_id": 1.5},
    {"event_timestamp": "soon"},
    {"event_timestamp": NOON // 1000},
    {"event_timestamp": float(NOON), "event_date": 20260302},
    {"event_date": "20260230"},
    {"event_date": None, "device": None, "items": [None, {"price": float("inf"), "quantity": "2"}]},
    {"device": {"category": {"a": 1}}},
    {"device": [{"category": "x"}]},
    {"device": '{"category": "x"}', "GEO": {"City": "Lima"}},
    {"device.category": "x"},
    {"event_params": {"ga_session_id": {"int_value": 5}}},
    {"items": [{"item_id": "A"}] * 10_001},
    {"geo": OrderedDict(city="Lima"), "items": ({"item_id": "A"},)},
    {"geo": {"planet": "Earth", "city": "Lima"}, "ga_session_id": 1},
    {"event_params": [], "ga_session_id": 1},
    {"key": "a", "value": 1},
    {"platform": "x" * (9 << 20)},
]


def tables_of(events):
    found = {name: [] for name in TABLES}
    with ga4.Pipeline(keep_going=True) as pipeline:
        for name, batches in found.items():
            pipeline.on_batch(name, batches.append)
        pipeline.push(events)
    return {name: bag(row for batch in batches for row in batch) for name, batches in found.items()}


def as_json(events):
    return [json.dumps(each, separators=(",", ":")) for each in events]


def test_the_sample():
    events = sample_dicts()[:1200]
    assert tables_of(events) == tables_of(as_json(events))


def test_odd_values():
    events = [event(user=f"u{i}") | odd for i, odd in enumerate(ODD)] * 2
    tables = tables_of(events)
    assert tables == tables_of(as_json(events))
    assert tables["rejects"].total() == 2 * 9


def test_plain_dicts_never_become_json(monkeypatch):
    with ga4.Pipeline() as pipeline:
        pipeline.on_batch("events", len)
        pipeline.push(event() | {"new": 1})
        monkeypatch.delattr(ga4._feed, "_json_of")
        pipeline.push(sample_dicts()[:500])
        pipeline.push(event() | {"new": 2, "event_value_in_usd": float("nan")})
        assert pipeline.counter("events") == 502


def test_a_generator_is_read_no_further_than_its_rows():
    rows = []

    def events():
        for count in range(3):
            assert len(rows) == count
            yield event(seconds=count)
        raise KeyError("mine")

    with ga4.Pipeline() as pipeline:
        pipeline.on("events", rows.append)
        with pytest.raises(KeyError, match="mine"):
            pipeline.push(events())
    assert len(rows) == 3
