"""Spend, rates and look-ups as people download them: in folders, in zips, and overlapping."""

import json
import os
import re
import zipfile

import pytest
from command import ga4, hit, lines, put, rows
from support import ROOT

HISTORY = "Date,USD,JPY,CYP,\n2026-03-02,1.25,160,N/A,\n2026-02-27,1.5,150,N/A,\n"


def run(folder, config, table="channel_performance", events=None, status=0):
    config = put(folder / "ga4.json", config)
    arguments = ["--config", config, "--out", folder / "out", "--format=ndjson", "--tables", table]
    done = ga4("run", "-", *arguments, input=lines(*events or [hit()]), status=status)
    return done.stderr if status else rows(folder / "out", table)


def download(path, modified, *days):
    text = "".join(f"2026-03-0{day},{source},{campaign},{cost}\n" for day, source, campaign, cost in days)
    os.utime(put(path, f"date,source,campaign,cost\n{text}".encode()), (modified, modified))


def costs(folder, *files, **more):
    found = run(folder, {"spend": [{"file": file, "medium": "cpc", "currency": "EUR"} for file in files], **more})
    return sorted((int(row["date"][-1]), row["source"], row["cost"]) for row in found if row["cost"] is not None)


def test_the_newest_download_wins_each_day(tmp_path):
    ads = tmp_path / "a [1]" / "ads"
    download(
        ads / "z.csv", 100, (1, "g", "A", 1), (2, "g", "A", 2), (2, "g", "Gone", 4), (2, "b", "A", 8), (4, "g", "A", 3)
    )
    download(ads / "a.CSV", 200, (2, "g", "A", 16), (2, "g", "A", 16), (3, "g", "A", 64))
    for junk in (".hidden.csv", "~$a.csv", "notes.txt", "old.csv/x"):
        put(ads / junk, b"junk")
    assert costs(ads.parent, "ads") == [(1, "g", 1), (2, "b", 8), (2, "g", 32), (3, "g", 64), (4, "g", 3)]
    assert costs(ads.parent, "ads/*.CSV") == [(2, "g", 32), (3, "g", 64)]
    os.utime(ads / "a.CSV", (100.5, 100.5))  # as after a copy: the file that reaches further is the newer
    assert costs(ads.parent, "ads/")[1:4] == [(2, "b", 8), (2, "g", 2), (2, "g", 4)]


def test_no_file_counts_twice_or_is_missed_in_silence(tmp_path):
    download(tmp_path / "ads/a.csv", 100, (1, "g", "A", 1))
    twice = [{"file": file, "medium": "cpc"} for file in ("ads", "./ads/a.*")]
    assert "the file of spend[0], whose cost would count twice" in run(tmp_path, {"spend": twice}, status=2)
    assert "has no file b*.csv" in run(tmp_path, {"spend": [{"file": "ads/b*.csv"}]}, status=2)


@pytest.mark.parametrize("method", [zipfile.ZIP_DEFLATED, zipfile.ZIP_STORED])
def test_the_ecbs_zip_is_read_as_downloaded(tmp_path, method):
    with zipfile.ZipFile(tmp_path / "rates.zip", "w", method) as archive:
        archive.writestr("eurofxref-hist.csv", HISTORY)
    download(tmp_path / "a.csv", 100, (1, "g", "A", 10), (2, "g", "A", "¥320"))
    currency = {"report": "USD", "rates": "rates.zip"}
    assert costs(tmp_path, "a.csv", currency=currency) == [(1, "g", 15), (2, "g", 2.5)]
    whole = (tmp_path / "rates.zip").read_bytes()
    put(tmp_path / "rates.zip", whole[:60] + bytes([whole[60] ^ 1]) + whole[61:])
    assert re.search(r"rates.zip: .*(damaged|cut short)", run(tmp_path, {"currency": currency}, status=2))


def test_the_manuals_recipe_for_search_console(tmp_path):
    recipe = (ROOT / "docs/lookups.md").read_text().split("### Search Console")[1].split("```")[1].removeprefix("json")
    put(
        tmp_path / "search.csv", b'Date,Landing Page,Url Clicks,Impressions\n"Mar 2, 2026",https://a.example/x,7,1200\n'
    )
    put(tmp_path / "Pages.csv", b"Top pages,Clicks,Impressions,CTR,Position\nhttps://a.example/x,99,1507,6.57%,5.61\n")
    (row,) = run(tmp_path, json.loads(recipe), "landing_pages", [hit(page_location="https://a.example/x?y=1")])
    assert (row["search_clicks"], row["search_impressions"], row["search_position"]) == (7, 1200, 5.61)
