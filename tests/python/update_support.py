"""A project that `ga4 update` keeps, beside an archive of every export for `ga4 run` to be held against."""

import csv
import json
import shutil

import pyarrow.parquet
from command import assert_same_rows, day, everything_in, ga4, hit, lines, put, stamp

UNDATED = "00010101"
FORMATS = ("parquet", "ndjson", "csv", "csv-raw")
SOCK = {"item_id": "sock", "quantity": 1, "item_revenue": 5.0}


def shop(number):
    """Each day needs the days before: a click bought from next morning, a visit over midnight, a first touch."""
    tags = {"source": "letter", "medium": "email"} if number == 0 else {}
    return [
        hit("purchase", "ann", number, 9, 10 * number + 1, [SOCK], transaction_id=f"T{number % 17}", value=5.0, **tags),
        hit("select_item", "ann", number, 20, 10 * number + 2, [{**SOCK, "item_list_name": f"List {number}"}]),
        hit("page_view", "owl", number, 0.1, number),
        hit("page_view", "owl", number, 23.9, number + 1),
    ]


def read_file(path):
    """Its columns, which NDJSON without rows has none of, and its rows; by readers that are not ours."""
    if path.suffix == ".parquet":
        table = pyarrow.parquet.read_table(path)
        return tuple(f"{field.name} {field.type}" for field in table.schema), table.to_pylist()
    if path.suffix == ".ndjson":
        found = [json.loads(line) for line in path.read_bytes().splitlines()]
        return tuple(found[0]) if found else None, found
    with path.open(newline="") as file:
        reader = csv.DictReader(file)
        return tuple(reader.fieldnames), list(reader)


class Project:
    def __init__(self, root, brands=("north",), format="ndjson", **settings):
        self.root, self.out, self.today, self.format = root, root / "out", 0, format
        self.configure(brands, **settings)

    def configure(self, brands=("north",), **settings):
        for folder in ("exports", "archive"):
            entries = [{"name": brand, "exports": f"{folder}/{brand}"} for brand in brands]
            put(self.root / f"{folder}.json", {"brands": entries, **settings})

    def export(self, number, events, brand="north", kind=""):
        contents = events if isinstance(events, bytes) else lines(*events)
        for folder in ("exports", "archive"):
            put(self.root / folder / brand / f"events_{kind}{stamp(number)}.json", contents)

    def delete(self, number, brand="north"):
        for path in (self.root / "exports" / brand).glob(f"*{stamp(number)}*"):
            path.unlink()

    def arguments(self):
        config = self.root / "exports.json"
        return ["update", "--config", config, "--out", self.out, "--format", self.format, "--as-of", day(self.today)]

    def update(self, *options, **keywords):
        return ga4(*self.arguments(), *options, **keywords)

    def refused(self, *options, status=1):
        before = everything_in(self.out)
        complaint = self.update(*options, status=status).stderr
        assert everything_in(self.out) == before
        return complaint

    def manifest(self):
        return json.loads((self.out / "manifest.json").read_text())

    def rows(self, table):
        return [row for path in sorted(self.out.glob(f"{table}/*/*")) for row in read_file(path)[1]]

    def forget(self, *options, **keywords):
        return ga4("forget", "--config", self.root / "exports.json", "--out", self.out, *options, **keywords)

    def run_whole(self, *options):
        whole = self.root / "whole"
        shutil.rmtree(whole, ignore_errors=True)
        config = self.root / "archive.json"
        ga4("run", "--config", config, "--out", whole, "--format", self.format, "--as-of", day(self.today), *options)
        return whole

    def check(self, *options, other_checks=()):
        assert_same_rows(self.out, self.run_whole(*options), other_checks)
        listed = {
            f"{table}/{brand}/{date}.ndjson": partition["rows"]
            for brand, entry in self.manifest()["brands"].items()
            for table, partitions in entry["partitions"].items()
            for date, partition in partitions.items()
        }
        found = {
            str(path.relative_to(self.out)): path.read_bytes().count(b"\n") for path in self.out.glob("*/*/*.ndjson")
        }
        assert listed == found
        assert not (self.out / ".ga4-drafts").exists()

    def play(self, days, events_of, *options, keeps=None):
        """Each morning brings the export of the day before; `keeps` is how many exports stay."""
        for number in days:
            self.today = number + 1
            self.export(number, events_of(number))
            self.update(*options)
            if keeps:
                self.delete(number - keeps)


def notices(done):
    """What a job said, but for the checks that these small days fail."""
    return [line for line in done.stderr.splitlines() if "See the table checks" not in line]
