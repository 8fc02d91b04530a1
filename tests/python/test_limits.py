"""Input past a limit is refused quickly and in little memory; input below it streams."""

import gzip
import json
import resource

import pytest
from command import ga4, put, rows

MIB = 1 << 20
EVENT = b'{"event_name":"a"}'


def confine():
    resource.setrlimit(resource.RLIMIT_AS, (128 * MIB, 128 * MIB))
    resource.setrlimit(resource.RLIMIT_CPU, (20, 20))


def run(*arguments, **options):
    return ga4("run", "--threads", 1, "--memory-limit", "16M", *arguments, preexec_fn=confine, **options)


def entries(count):
    return b",".join([b"{}"] * count)


PAST_A_LIMIT = {
    "limit of 8 MiB": lambda: b'{"event_name":"' + b"x" * (150 * MIB) + b'"}',
    "limit of 64 levels": lambda: b'{"new":' + b"[" * MIB + b"]" * MIB + b"}",
    "event_params has more than the limit": lambda: b'{"event_params":[%s]}' % entries(2 * MIB),
    "user_properties has more than the limit": lambda: b'{"user_properties":[%s]}' % entries(2 * MIB),
    "items has more than the limit": lambda: b'{"items":[%s]}' % entries(2 * MIB),
    "item_params has more than the limit": lambda: b'{"items":[{"item_params":[%s]}]}' % entries(2 * MIB),
}


@pytest.mark.parametrize("cause", PAST_A_LIMIT)
def test_a_record_past_a_limit(tmp_path, cause):
    data = b"\n".join([EVENT, PAST_A_LIMIT[cause](), EVENT])
    options = ["-", "--out", tmp_path, "--tables", "events,rejects", "--format", "ndjson"]
    assert cause in run(*options, input=data, status=1).stderr
    run(*options, "--keep-going", input=data)
    assert len(rows(tmp_path, "events")) == 2
    assert [row["line"] for row in rows(tmp_path, "rejects")] == [2]


ZSTD = b"\x28\xb5\x2f\xfd"
AVRO = b'Obj\1\2\x16avro.schema\x98\1{"type":"record","name":"R","fields":[{"name":"event_name","type":"bytes"}]}\0'
STATED_SIZES = {
    "Zstandard data is cut short": ZSTD + b"\0\x88" + b"\x08\0\0{",  # a window of 128 MiB
    "window of more than 128 MiB": ZSTD + b"\xe0" + (1 << 60).to_bytes(8, "little"),
    "length that it states": gzip.compress(EVENT)[:-4] + b"\xff" * 4,
    "Avro data is cut short": AVRO + bytes(16) + b"\2\xfe\xff\xff\x3f",  # a block of 64 MiB
    "limit of 64 MiB": AVRO + bytes(16) + b"\2" + b"\xfe" * 8 + b"\1",
    "limit of 100 entries": b"Obj\1" + b"\xfe" * 8 + b"\1",
    "limit of 8 MiB": gzip.compress(b'{"event_name":"') + gzip.compress(b"x" * MIB) * 300,
}


@pytest.mark.parametrize("cause", STATED_SIZES)
def test_a_stated_or_packed_size_takes_no_memory(tmp_path, cause):
    for path in ("-", put(tmp_path / "in", STATED_SIZES[cause])):
        assert cause in run(path, "--out", tmp_path / "out", input=STATED_SIZES[cause], status=1).stderr


@pytest.mark.parametrize("byte", [b"\0", b"[", b" "])
def test_one_byte_over_and_over(tmp_path, byte):
    assert "standard input" in run("-", "--out", tmp_path, "--keep-going", input=byte * (140 * MIB), status=1).stderr


def test_an_array_on_one_line_is_not_held_whole(tmp_path):
    event = b'{"event_name":"a","new":"%s"}' % (b"x" * 50_000)
    data = b"[" + b",".join([event] * 3000) + b"]"
    run("-", "--out", tmp_path, "--tables", "events", "--format", "ndjson", input=data)
    assert len(rows(tmp_path, "events")) == 3000


def rule_matching(regex):
    return json.dumps({"channels": {"rules": [{"channel": "A", "when": {"source": {"regex": regex}}}]}}).encode()


CONFIGURATIONS = {
    "size": (lambda: b" " * (5 * MIB) + b"{}", "4 MiB"),
    "nesting": (lambda: b"[" * MIB, "not valid JSON"),
    "regex size": (lambda: rule_matching("a" * 5000), "4096"),
    "regex repeats": (lambda: rule_matching("((a{200}){200}){200}"), "1023"),
}


@pytest.mark.parametrize("limit", CONFIGURATIONS)
def test_a_configuration_past_a_limit(tmp_path, limit):
    contents, cause = CONFIGURATIONS[limit]
    config = put(tmp_path / "ga4.json", contents())
    assert cause in run("-", "--config", config, "--out", tmp_path / "out", input=EVENT, status=2).stderr
