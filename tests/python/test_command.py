"""`ga4 run`, `classify` and `schema`, as a user meets them."""

import gzip
import os
import pty
import re
import resource
import signal
import subprocess
import time

import pytest
from command import GA4, assert_same_rows, everything_in, ga4, hit, lines, put, rows
from support import DAYS, SAMPLE

EVENTS = gzip.decompress(DAYS[0].read_bytes())
HALF = len(EVENTS) // 2


def zstd(contents):
    return subprocess.run(["zstd", "-c"], input=contents, capture_output=True, check=True).stdout


def run(out, *arguments, **options):
    return ga4("run", "--out", out, "--format", "ndjson", *arguments, **options)


@pytest.fixture(scope="module")
def clean(tmp_path_factory):
    root = tmp_path_factory.mktemp("clean")
    run(root / "out", put(root / "events.json", EVENTS))
    assert len(rows(root / "out", "events")) == EVENTS.count(b"\n")
    return root / "out"


@pytest.mark.parametrize("piped", [False, True])
@pytest.mark.parametrize("pack", [bytes, gzip.compress, zstd])
def test_compression_is_known_by_its_bytes(tmp_path, clean, pack, piped):
    members = pack(EVENTS[:HALF]) + pack(EVENTS[HALF:])
    if piped:
        run(tmp_path / "out", "-", input=members, env={"PATH": ""})
    else:
        put(tmp_path / "-données $(x) 1", members)
        run("out", "--", "-données $(x) 1", cwd=tmp_path, env={"PATH": ""})
    assert_same_rows(tmp_path / "out", clean)


def test_empty_shards_change_nothing(tmp_path, clean):
    for number, contents in enumerate([b"", gzip.compress(b""), EVENTS, gzip.compress(b"")]):
        put(tmp_path / f"in/events_20260302_{number:012}", contents)
    run(tmp_path / "out", tmp_path / "in")
    assert_same_rows(tmp_path / "out", clean)


def test_an_empty_file_does_not_hide_its_compressed_form(tmp_path, clean):
    put(tmp_path / "in/events_20260302.json", b"")
    put(tmp_path / "in/events_20260302.json.gz", gzip.compress(EVENTS))
    run(tmp_path / "out", tmp_path / "in")
    assert_same_rows(tmp_path / "out", clean)


def test_reading_side_by_side_repeats_its_order(tmp_path):
    for out, threads in (("a", 3), ("b", 3), ("c", 1)):
        run(tmp_path / out, *DAYS, "--threads", threads)
    assert everything_in(tmp_path / "a") == everything_in(tmp_path / "b")
    assert_same_rows(tmp_path / "a", tmp_path / "c")


@pytest.mark.parametrize("piped", [False, True])
@pytest.mark.parametrize("pack", [gzip.compress, zstd])
def test_a_cut_stream_fails_even_when_keeping_going(tmp_path, pack, piped):
    cut = pack(EVENTS)[:-6]
    path = "-" if piped else put(tmp_path / "cut", cut)
    assert "truncated" in run(tmp_path / "new/out", path, "--keep-going", input=cut, status=1).stderr
    assert not (tmp_path / "new").exists()


def test_a_bad_record_stops_the_run_or_goes_to_rejects(tmp_path):
    out, path = tmp_path / "out", put(tmp_path / "in.json", lines(hit()) + b'{"event_name": oops}\n' + lines(hit("x")))
    run(out, DAYS[0], "--tables", "events")
    before = everything_in(out)
    assert re.search(r"in\.json.*\b2\b", run(out, path, status=1).stderr)
    assert everything_in(out) == before
    assert "Rejected 1 record:" in run(out, path, "--keep-going", "--tables", "events").stdout
    assert len(rows(out, "events")) == 2
    assert [row["line"] for row in rows(out, "rejects")] == [2]


@pytest.mark.parametrize("contents", [b"", b"[]", b'{"hello": 1}\n', b"event_date,event_name\n20260302,x\n"])
def test_no_empty_success(tmp_path, contents):
    assert "event" in run(tmp_path / "out", put(tmp_path / "x", contents), "--keep-going", status=1).stderr
    assert not (tmp_path / "out").exists()


def test_unknown_fields_are_told_once(tmp_path):
    paths = [put(tmp_path / f"{user}.json", lines({**hit(user=user), "brand_new": 1}) * 3) for user in "ab"]
    assert run(tmp_path / "out", *paths).stderr.count("brand_new") == 1


def test_a_failed_write_is_reported_and_leaves_the_folder(tmp_path):
    run(tmp_path, "-", input=lines(hit()))
    before = everything_in(tmp_path)
    done = run(tmp_path, SAMPLE, status=1, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (9999, 9999)))
    assert re.search(r"cannot write .*\.ndjson: File too large", done.stderr)
    assert everything_in(tmp_path) == before


def waiting_run(out, **options):
    process = subprocess.Popen([GA4, "run", "-", "--out", out, "--format", "ndjson"], stdin=subprocess.PIPE, **options)
    process.stdin.write(EVENTS)  # more than a pipe holds, so it has begun to read
    process.stdin.flush()
    return process


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP, signal.SIGKILL])
def test_a_signal_leaves_the_folder(tmp_path, number):
    run(tmp_path, "-", input=lines(hit()))
    before = everything_in(tmp_path)
    with waiting_run(tmp_path) as process:
        process.send_signal(number)
        assert process.wait(30) == -number
    if number == signal.SIGKILL:
        assert before.items() < everything_in(tmp_path).items()
        run(tmp_path, "-", input=lines(hit()))
    assert everything_in(tmp_path) == before


def test_progress_shows_on_a_terminal(tmp_path):
    screen, terminal = pty.openpty()
    with waiting_run(tmp_path, stderr=terminal, stdout=subprocess.DEVNULL):
        os.close(terminal)
        time.sleep(0.5)
    assert b"a second" in os.read(screen, 4096)
    os.close(screen)


def purchase(user, currency, value, **params):
    item = {"item_id": "sock", "item_list_name": "Sale\x1b[2J\u202e\u009b", "quantity": 1, "item_revenue": value}
    tags = {"source": "google", "medium": "cpc", "transaction_id": user}
    return hit("purchase", user, items=[item], currency=currency, value=value, **tags, **params)


@pytest.mark.parametrize("tables", [None, "sessions,ecommerce", "sessions,transactions,item_lists"])
def test_the_summary_keeps_currencies_apart_and_the_terminal_safe(tmp_path, tables):
    events = lines(purchase("a", "EUR", 1000.5), purchase("b", "USD", 20.0), purchase("c", "USD", 5.0), hit())
    summary = run(tmp_path, "-", *(["--tables", tables] if tables else []), input=events).stdout
    assert re.search(r"^Paid Search +3 +3 +3 +1,000\.50 EUR and 25\.00 USD$", summary, re.M)
    assert re.search(r"^Total +4 +3 +3 +1,000\.50 EUR and 25\.00 USD$", summary, re.M)
    assert re.search(r"^Sale\?\[2J\?\? +0 +0 +0 +3 +1,000\.50 EUR and 25\.00 USD$", summary, re.M)
    assert re.search(r"\bsessions +4\b", summary)
    assert summary.replace("\n", "").isprintable()


def test_the_summary_is_the_same_whichever_tables_are_chosen(tmp_path):
    socks = [{"item_id": "sock", "item_list_name": "Sale", "quantity": 7}]
    events = lines(
        hit("select_item", "a", hours=11.9, items=socks),
        purchase("a", "USD", 123456789012345.0),
        purchase("b", None, 5.0),
        purchase("c", "USD", 1.0, session=None),
    )
    chosen = ["channel_performance,item_lists", "sessions,ecommerce", "transactions,attributed_items"]
    (summary,) = {run(tmp_path / t, "-", "--tables", t, input=events).stdout.split("\n\n", 2)[2] for t in chosen}
    assert re.search(r"^Paid Search +2 +2 +2  123,456,789,012,345\.00 USD and 5\.00 \(no currency\)$", summary, re.M)
    assert re.search(r"^Total +2 +2 +3  123,456,789,012,346\.00 USD and 5\.00 \(no currency\)$", summary, re.M)
    assert re.search(r"^Sale +0 +1 +0 +1  123,456,789,012,345\.00 USD$", summary, re.M)


def test_the_summary_uses_custom_channels(tmp_path):
    rules = 'channels.rules=[{"channel": "Google Ads", "when": {"source": "google"}}]'
    summary = run(tmp_path, "-", "--set", rules, input=lines(purchase("a", "EUR", 7.0))).stdout
    assert re.search(r"^Custom channel +Sessions.*\nGoogle Ads +1 +1 +1 +7\.00 EUR$", summary, re.M)


def test_the_summary_tells_what_was_excluded(tmp_path):
    events = lines(purchase("a", "EUR", 7.0, traffic_type="internal"), hit())
    summary = run(tmp_path, "-", "--set", "exclude.traffic_types=internal", input=events).stdout
    assert re.search(r"^traffic_type +1 +1 +1 +7\.00 EUR$", summary, re.M)


def test_strict_fails_on_a_failed_check_but_writes_the_tables(tmp_path):
    no_starts = lines(*(hit(user=str(user)) for user in range(500)))
    assert re.search(r"^  fail ", run(tmp_path / "a", "-", input=no_starts).stdout, re.M)
    done = run(tmp_path / "b", "-", "--strict", "--quiet", "--tables", "sessions", input=no_starts, status=3)
    assert done.stdout == "" and len(rows(tmp_path / "b", "sessions")) == 500
    run(tmp_path / "c", "-", "--strict", input=lines(hit("session_start"), hit()))


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        ("fly", "no command"),
        ("run x", "--out DIR"),
        ("run --out o", "no input"),
        ("run x --out", "needs a value"),
        ("run x --out o --fast\x1b", "no option --fast?"),
        ("run x --out o --tables sesions", "sessions"),
        ("run x --out o --format xlsx", "csv-raw"),
        ("run x --out o --threads many", "threads"),
        ("run x --out o --set threads", "KEY=VALUE"),
        ("run x --out o --backfill 2026-03-02", "no option --backfill"),
        ("update --out o --backfill yesterday", "YYYY-MM-DD"),
        ("update x --out o", "no INPUT"),
        ("classify google", "SOURCE MEDIUM"),
        ("schema nothing", "no table"),
        ("schema --sql oracle", "postgresql"),
        ("run - --out report.csv", "add --format csv"),
    ],
)
def test_wrong_usage(tmp_path, arguments, complaint):
    assert complaint in ga4(*arguments.split(), status=2, cwd=tmp_path).stderr
    assert not everything_in(tmp_path)


def test_help_and_version():
    assert re.fullmatch(r"ga4 \d+\.\d+\.\d+\n", ga4("--version").stdout)
    assert "--backfill" in ga4("--help").stdout
    assert "--backfill" not in ga4("run", "--help").stdout


def test_classify(tmp_path):
    assert ga4("classify", "google", "cpc").stdout == "Paid Search\n"
    config = put(tmp_path / "c.json", {"channels": {"rules": [{"channel": "CRM", "when": {"source": ["adobe"]}}]}})
    channel, rule, default = ga4("classify", "adobe", "email", "--config", config).stdout.splitlines()
    assert (channel, default) == ("CRM", "default channel: Email")
    assert rule.startswith("decided by: ") and "no rule" not in rule
    assert "no rule matched" in ga4("classify", "bing", "organic", "--config", config).stdout


def test_schema_lists_what_run_writes(clean):
    tables = [line.split()[0] for line in ga4("schema").stdout.splitlines()]
    assert sorted(tables) == sorted(path.stem for path in clean.iterdir())
    columns = [line.split()[0] for line in ga4("schema", "sessions").stdout.splitlines()]
    assert columns == list(rows(clean, "sessions")[0])
    assert ga4("schema", "--sql", "duckdb").stdout.count("CREATE TABLE") == len(tables)
