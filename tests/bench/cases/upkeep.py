"""A large look-up; and on an update's folder, erasing a user, a changed rule and the report page."""

import json
import shutil
from pathlib import Path

import report
from contenders import Bench
from datasets import Dataset
from measure import Command, race

LOOKUP_ROWS = 1_000_000


def users_in(export: Path) -> list[str]:
    with export.open() as lines:
        return list(dict.fromkeys(filter(None, (json.loads(line).get("user_pseudo_id") for line in lines))))


def time_lookup(bench: Bench, root: Path, files: list[Path]) -> None:
    users = [user for export in files for user in users_in(export)]
    keys = list(dict.fromkeys([*users, *(f"{number}.1600000000" for number in range(LOOKUP_ROWS))]))[:LOOKUP_ROWS]
    rows = (f'"{key}",segment {number % 50}\n' for number, key in enumerate(keys))
    (root / "crm.csv").write_text("user_pseudo_id,segment\n" + "".join(rows))
    lookup = {"file": "crm.csv", "table": "sessions", "key": "user_pseudo_id"}
    (root / "lookup.json").write_text(json.dumps({"lookups": [lookup]}))
    joined = bench.ga4(files, "marts", "--config", str(root / "lookup.json"))
    results = bench.race({"without": bench.ga4(files, "marts"), "with": joined})
    report.table(f"Sessions + ecommerce and a look-up of {LOOKUP_ROWS:,} users", results)


def time_folder(bench: Bench, root: Path, files: list[Path]) -> None:
    (root / "ga4.json").write_text(json.dumps({"brands": [{"name": "shop", "exports": str(files[0].parent)}]}))
    out, ga4 = root / "out", bench.build / "ga4"
    options: list[str | Path] = ["--config", root / "ga4.json", "--out", out, "--threads", str(bench.threads)]
    changed: list[str | Path] = [*options, "--set", "sessions.lookback_days=30"]
    steps = {
        "clearing": Command(["rm", "-rf", out]),
        "the first update": Command([ga4, "update", *options]),
        "the report": Command([*bench.interpreter, "-m", "ga4.report", out, "--out", root / "page.html"]),
        "a changed rule": Command([ga4, "update", *changed]),
        "forget": Command([ga4, "forget", *changed, "--user", users_in(files[0])[0]]),
    }
    results = race(steps, bench.runs)
    del results["clearing"]
    report.table(f"A folder of {len(files)} days, every table", results)


def run(bench: Bench, data: Dataset) -> None:
    root = bench.scratch / "bench-upkeep"
    shutil.rmtree(root, ignore_errors=True)
    root.mkdir(parents=True)
    files = data.days().files
    time_lookup(bench, root, files)
    time_folder(bench, root, files)
    shutil.rmtree(root)
