"""What the tests of the ga4 command share."""

import json
import re
import subprocess
from collections import Counter
from datetime import UTC, date, datetime, timedelta

from support import BUILD

GA4 = BUILD / "ga4"
FIRST_DAY = date(2026, 3, 2)


def ga4(*arguments, status=0, **options):
    options.setdefault("input", b"")
    done = subprocess.run([GA4, *map(str, arguments)], capture_output=True, timeout=120, **options)
    done.stdout, done.stderr = done.stdout.decode(), done.stderr.decode()
    assert done.returncode == status, done.stderr
    return done


def day(number):
    return FIRST_DAY + timedelta(days=number)


def stamp(number):
    return f"{day(number):%Y%m%d}"


def hit(name="page_view", user="u", on=0, hours=12.0, session=1, items=(), **params):
    """An export row, `hours` after midnight UTC of day `on`."""
    slots = {str: "string_value", int: "int_value", float: "double_value"}
    moment = datetime.combine(day(on), datetime.min.time(), UTC) + timedelta(hours=hours)
    params = {"ga_session_id": session, **params}
    return {
        "event_date": f"{moment:%Y%m%d}",
        "event_timestamp": int(moment.timestamp()) * 1_000_000,
        "event_name": name,
        "user_pseudo_id": user,
        "event_params": [{"key": k, "value": {slots[type(v)]: v}} for k, v in params.items() if v is not None],
        "items": list(items),
    }


def lines(*events):
    return "".join(json.dumps(event) + "\n" for event in events).encode()


def put(path, contents):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(contents if isinstance(contents, bytes) else json.dumps(contents).encode())
    return path


def rows(out, table):
    """Of a folder of NDJSON that `run` or `update` wrote."""
    files = [*out.glob(f"{table}.ndjson"), *sorted(out.glob(f"{table}/*/*.ndjson"))]
    return [json.loads(line) for file in files for line in file.read_bytes().splitlines()]


def comparable(table, line, other_checks):
    """Only `update` knows of days without an export, and a copy of an export has another folder."""
    if table == "checks" and json.loads(line)["check"] in ("export", *other_checks):
        return None
    return re.sub(rb'"input":"[^"]*/', b'"input":"', line) if table == "rejects" else line


def row_bags(out, other_checks=()):
    bags = {}
    for file in [*out.glob("*.ndjson"), *out.glob("*/*/*.ndjson")]:
        table = file.relative_to(out).parts[0].removesuffix(".ndjson")
        if kept := [row for line in file.read_bytes().splitlines() if (row := comparable(table, line, other_checks))]:
            bags.setdefault(table, Counter()).update(kept)
    return bags


def assert_same_rows(got, wanted, other_checks=()):
    got, wanted = row_bags(got, other_checks), row_bags(wanted, other_checks)
    assert sorted(got) == sorted(wanted)
    for table in wanted:
        extra, missing = list(got[table] - wanted[table])[:3], list(wanted[table] - got[table])[:3]
        assert not extra and not missing, f"{table}\nextra: {extra}\nmissing: {missing}"


def everything_in(folder):
    return {str(path.relative_to(folder)): path.is_file() and path.read_bytes() for path in folder.rglob("*")}
