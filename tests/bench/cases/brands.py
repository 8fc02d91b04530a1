"""Eight brands under the rules of examples/multi-brand, against the same files under the defaults."""

import csv
import json
import shutil
import subprocess
from collections import Counter
from pathlib import Path
from typing import Any

import report
from contenders import ROOT, Bench
from datasets import EVENTS_A_DAY, Dataset, Generated
from measure import BenchError

BRANDS = ("fernhill", "quarry", "alder", "birch", "cedar", "dune", "elm", "fjord")
GENERATED_HOSTS = ["www.fernhill.example", "account.fernhill.example"]


def write_project(folder: Path, exports: Path) -> tuple[Path, Path]:
    """Gives the example's configuration for these brands, and one that only names them."""
    shutil.copytree(ROOT / "examples/multi-brand", folder, dirs_exist_ok=True)
    brands: list[dict[str, Any]] = [{"name": name, "exports": str(exports / name)} for name in BRANDS]
    defaults, rules = folder / "defaults.json", folder / "ga4.json"
    defaults.write_text(json.dumps({"brands": brands}))
    hosted = [{**brand, "hostnames": GENERATED_HOSTS} for brand in brands]
    rules.write_text(json.dumps({**json.loads(rules.read_text()), "brands": hosted}))
    return rules, defaults


def describe_work(bench: Bench, rules: Path) -> None:
    """Rules that never fire, or a gate that removes much, would make the configuration look cheap."""
    options = ("--config", str(rules), "--tables", "channels,exclusions", "--format", "csv-raw")
    shutil.rmtree(bench.out, ignore_errors=True)
    subprocess.run(bench.ga4([], "all", *options).arguments, check=True)
    with (bench.out / "channels.csv").open() as channels, (bench.out / "exclusions.csv").open() as exclusions:
        decided = Counter(row["matched_rule"] for row in csv.DictReader(channels))
        excluded = sum(row["kind"] == "session" for row in csv.DictReader(exclusions))
    share = excluded / (excluded + decided.total())
    fired = len(set(decided) - {""})
    report.note(f"{fired} rules and look-ups decided {decided.total():,} sessions; {share:.1%} were excluded")
    if fired < 18 or share > 0.1:
        raise BenchError("the example's rules no longer fit the generator's data")


def run(bench: Bench, data: Dataset) -> None:
    if not isinstance(data, Generated):
        return
    events = data.events // len(BRANDS)

    def fill(folder: Path) -> None:
        for seed, name in enumerate(BRANDS, 1):
            (folder / name).mkdir()
            command = data.command(events, -(-events // EVENTS_A_DAY))
            subprocess.run([*command, "--seed", str(seed), "--out", folder / name], check=True)

    exports = data.cached(f"{data.events}-brands", fill).folder.resolve()
    rules, defaults = write_project(bench.scratch / "multi-brand", exports)
    derived = "sessions,channels,transactions,ecommerce,channel_performance,landing_pages,exclusions"
    for title, options in (("every table", ()), ("the reporting tables", ("--tables", derived))):
        results = bench.race(
            {
                "defaults": bench.ga4([], "all", "--config", str(defaults), *options),
                "the example's rules": bench.ga4([], "all", "--config", str(rules), *options),
            }
        )
        report.table(f"Eight brands to {title}, threads: {bench.threads}", results)
        plain, configured = results.values()
        report.at_most("Seconds, configured over default", configured.seconds / plain.seconds, 1.25)
        report.at_most("CPU seconds, configured over default", configured.cpu_seconds / plain.cpu_seconds, 1.25)
    describe_work(bench, rules)
