"""A large look-up; and on an update's folder, erasing a user, a changed rule and the report page."""

import json
import shutil
from pathlib import Path

import report
from contenders import ROOT, Bench
from datasets import Dataset
from measure import Command, Result, medians, run_once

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
    package = ["env", f"PYTHONPATH={ROOT / 'bindings/python'}", f"GA4_LIBRARY_DIR={bench.build}"]
    steps: dict[str, list[str | Path]] = {
        "the first update": [ga4, "update", *options],
        "the report": [*package, bench.reference / "bin/python", "-m", "ga4.report", out, "--out", root / "page.html"],
        "a changed rule": [ga4, "update", *options, "--set", "sessions.lookback_days=30"],
        "forget": [ga4, "forget", *options, "--set", "sessions.lookback_days=30", "--user", users_in(files[0])[0]],
    }
    timed: dict[str, list[Result]] = {name: [] for name in steps}
    for _ in range(bench.runs):
        shutil.rmtree(out, ignore_errors=True)
        for name, arguments in steps.items():
            timed[name].append(run_once(Command(arguments)))
    report.table(f"A folder of {len(files)} days, every table", {name: medians(runs) for name, runs in timed.items()})


def run(bench: Bench, data: Dataset) -> None:
    root = bench.scratch / "bench-upkeep"
    shutil.rmtree(root, ignore_errors=True)
    root.mkdir(parents=True)
    files = data.days().files
    time_lookup(bench, root, files)
    time_folder(bench, root, files)
    shutil.rmtree(root)
