"""The C examples, built against an installation, against figures worked out here from the sample's JSON."""

import gzip
import json
import re
import shutil
import sqlite3
from collections import Counter, defaultdict

from installed import ROOT, run

SAMPLE = ROOT / "examples/data"
DAYS = sorted(SAMPLE.glob("*.json.gz"))
BACKGROUND = re.compile(r"app_(remove|update|clear_data)|os_update|notification_(receive|dismiss)|app_store_.*")


def read(*days):
    return [json.loads(line) for day in days for line in gzip.decompress(day.read_bytes()).splitlines()]


def moment(event):
    return int(event["event_timestamp"])


def number(event, key):
    values = (value for p in event["event_params"] if p["key"] == key for value in p["value"].values())
    return next((int(re.match(r"s?(\d+)", value)[1]) for value in values), None)  # some ids are the whole cookie


def sessions_of(events):
    sessions = defaultdict(list)
    for event in events:
        if BACKGROUND.fullmatch(event["event_name"]):
            continue
        if event.get("user_pseudo_id") and number(event, "ga_session_id"):
            sessions[f"{event['user_pseudo_id']}-{number(event, 'ga_session_id')}"].append(moment(event))
    return sessions


def lines(events):
    return "".join(json.dumps(event) + "\n" for event in events)


EVENTS = read(*DAYS)
SESSIONS = sessions_of(EVENTS)


def test_print_sessions(examples):
    rows = [line.split("\t") for line in run(examples / "print_sessions", input=lines(EVENTS)).splitlines()]
    assert sorted((key, int(events)) for key, events, _ in rows) == sorted((k, len(v)) for k, v in SESSIONS.items())
    assert {"Direct", "Organic Search"} <= {channel for _, _, channel in rows}
    assert "event_timestamp" in run(examples / "print_sessions", input='{"event_timestamp": "soon"}\n', status=1)


def test_classify(examples):
    assert run(examples / "classify", "google", "cpc") == "default: Paid Search\ncustom: Unmapped\n"
    assert run(examples / "classify", "newsletter", "email", "spring") == "default: Email\ncustom: CRM Email\n"


def test_build_event(examples):
    assert run(examples / "build_event") == "select_item: Kitchen\npurchase: Kitchen\n"


def test_arrow_batches(examples):
    milliseconds = sum(number(event, "engagement_time_msec") or 0 for event in EVENTS)
    assert run(examples / "arrow_batches", SAMPLE) == f"{len(EVENTS)} events, {milliseconds} ms of engagement\n"


def test_load_sqlite_corrects_a_partial_load(examples, tmp_path):
    def load(export):
        run(examples / "load_sqlite", tmp_path / "shop.db", export)
        rows = sqlite3.connect(tmp_path / "shop.db").execute("SELECT session_key, started_at, events FROM sessions")
        return sorted(rows)

    (tmp_path / "part.json").write_text(lines(EVENTS[::2]))
    for export, sessions in ((tmp_path / "part.json", sessions_of(EVENTS[::2])), (SAMPLE, SESSIONS)):
        assert load(export) == sorted((key, min(moments), len(moments)) for key, moments in sessions.items())


def test_live_consumer_writes_each_session_once_across_a_crash(examples, tmp_path):
    text = lines(sorted(EVENTS, key=moment))

    def consume(name, share):
        (tmp_path / "log").write_text(text[: int(len(text) * share)])
        run(examples / "live_consumer", tmp_path / "log", tmp_path / name, tmp_path / f"{name}.checkpoint")
        return (tmp_path / name).read_text().splitlines()

    unbroken = consume("unbroken", 1)
    first = consume("broken", 0.3)
    shutil.copy(tmp_path / "broken.checkpoint", tmp_path / "older")
    assert 0 < len(first) < len(consume("broken", 0.6)) < len(unbroken)
    shutil.copy(tmp_path / "older", tmp_path / "broken.checkpoint")  # as if it had died before saving
    assert Counter(consume("broken", 1)) == Counter(unbroken)

    written = Counter(json.loads(line)["session_key"] for line in unbroken)
    long_over = {key for key, moments in SESSIONS.items() if max(moments) < max(map(moment, EVENTS)) - 6 * 3600e6}
    assert set(written.values()) == {1}
    assert long_over <= set(written) <= set(SESSIONS)
