"""A project that `ga4 update` keeps, beside an archive of every export for `ga4 run` to be held against."""

import json
import shutil

from command import assert_same_rows, day, everything_in, ga4, lines, put, stamp


class Project:
    def __init__(self, root, brands=("north",), **settings):
        self.root, self.out, self.today = root, root / "out", 0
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
        for path in (self.root / "exports" / brand).glob(f"*{stamp(number)}.json"):
            path.unlink()

    def arguments(self):
        config = self.root / "exports.json"
        return ["update", "--config", config, "--out", self.out, "--format", "ndjson", "--as-of", day(self.today)]

    def update(self, *options, **keywords):
        return ga4(*self.arguments(), *options, **keywords)

    def refused(self, *options, status=1):
        before = everything_in(self.out)
        complaint = self.update(*options, status=status).stderr
        assert everything_in(self.out) == before
        return complaint

    def manifest(self):
        return json.loads((self.out / "manifest.json").read_text())

    def check(self, *options, other_checks=()):
        whole = self.root / "whole"
        shutil.rmtree(whole, ignore_errors=True)
        config = self.root / "archive.json"
        ga4("run", "--config", config, "--out", whole, "--format", "ndjson", "--as-of", day(self.today), *options)
        assert_same_rows(self.out, whole, other_checks)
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
