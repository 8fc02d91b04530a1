"""A daily update after 120 days of history, against a plain run over the days that it reads; and a no-op."""

import shutil
import subprocess
from datetime import datetime, timedelta
from pathlib import Path

import report
from contenders import TABLES, Bench
from datasets import EVENTS_A_DAY, Dataset, Generated
from measure import Command, Result, medians, run_once

HISTORY, DAYS_READ = 120, 4


def morning_after(export: Path) -> str:
    return f"{datetime.strptime(export.stem, 'events_%Y%m%d') + timedelta(days=1):%Y-%m-%d}"


def play(bench: Bench, files: list[Path], job: str) -> dict[str, Result]:
    """Each timed update is a real next day, so no folder has to be copied back."""
    root = bench.scratch / "bench-update"
    shutil.rmtree(root, ignore_errors=True)
    (root / "exports").mkdir(parents=True)
    (root / "ga4.json").write_text('{"brands": [{"name": "shop", "exports": "exports"}]}')
    options = [*([] if job == "all" else ["--tables", TABLES[job]]), "--threads", str(bench.threads), "--quiet"]
    update: list[str | Path] = [bench.build / "ga4", "update", "--config", root / "ga4.json", "--out", root / "out"]
    timed: dict[str, list[Result]] = {"ga4 run": [], "ga4 update": [], "ga4 update, nothing new": []}
    for number, export in enumerate(files, 1):
        (root / "exports" / export.name).symlink_to(export.resolve())
        command = Command([*update, *options, "--as-of", morning_after(export)])
        if number == HISTORY:
            subprocess.run(command.arguments, check=True)
        if number > HISTORY:
            recent = files[number - DAYS_READ : number]
            run_once(Command(["cat", *recent]))
            timed["ga4 update"].append(run_once(command))
            timed["ga4 update, nothing new"].append(run_once(command))
            timed["ga4 run"].append(run_once(bench.ga4(recent, job)))
    shutil.rmtree(root)
    return {name: medians(results) for name, results in timed.items()}


def run(bench: Bench, data: Dataset) -> None:
    if not isinstance(data, Generated):
        return
    days = HISTORY + bench.runs
    a_day = min(EVENTS_A_DAY, data.events // 20)

    def fill(folder: Path) -> None:
        subprocess.run([*data.command(a_day * days, days), "--out", folder], check=True)

    files = data.cached(f"{days}-days-of-{a_day}", fill).files
    for job, tables in (("all", "every table"), ("marts", "sessions + ecommerce")):
        results = play(bench, files, job)
        report.table(f"A day of {a_day:,} events after {HISTORY} days, to {tables}, threads: {bench.threads}", results)
        plain, daily, idle = results.values()
        report.at_most(f"Update over a run of the {DAYS_READ} days that it reads", daily.seconds / plain.seconds, 1.5)
        report.at_most("Milliseconds with nothing new", idle.seconds * 1000, 100)
