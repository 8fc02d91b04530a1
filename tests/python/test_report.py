"""The report's figures against sums over the tables, and over the export itself."""

import re
import subprocess
import sys
from collections import Counter

import ga4
import pytest
from command import day
from command import ga4 as command
from report_support import HOSTILE, Page, hostile_events
from support import DAYS, ROOT, event, sample_dicts
from update_support import FORMATS, Project, shop

BRANDS = ROOT / "examples/multi-brand/ga4.json"


def figure(text):
    return float(text.split()[0].split("|")[0].replace(",", "").replace("\N{MINUS SIGN}", "-").rstrip("×%") or 0)


def sums(rows, key, column):
    found = Counter()
    for row in rows:
        found[key(row)] += row[column] or 0
    return found


def page_of(tables, folder, **options):
    ga4.report.write(tables, folder / "report.html", **options)
    return Page(folder / "report.html")


@pytest.fixture(scope="module")
def tables():
    return ga4.run(DAYS)


@pytest.fixture(scope="module")
def page(tables, tmp_path_factory):
    return page_of(tables, tmp_path_factory.mktemp("report"))


def test_the_headline(tables, page):
    sessions, sold = list(tables["sessions"]), list(tables["transactions"])
    engaged = sum(row["is_engaged"] for row in sessions)
    assert {title: figure(page.tiles[title][0]) for title in ("Users", "New users", "Sessions", "Transactions")} == {
        "Users": len({row["user_pseudo_id"] for row in sessions}),
        "New users": sum(row["is_new_user"] for row in sessions),
        "Sessions": len(sessions),
        "Transactions": len(sold),
    }
    assert page.tiles["Engagement rate"][0] == f"{engaged / len(sessions):.1%}"
    by_day = Counter(row["session_date"] for row in sessions)
    assert figure(page.tiles["Sessions"][1]) == round(100 * (by_day[day(2)] / by_day[day(1)] - 1), 1)


@pytest.mark.parametrize(
    ("section", "heading", "shown", "table", "key", "column"),
    [
        ("channels", "Channel", "Sessions", "channel_performance", "channel", "sessions"),
        ("channels", "Channel", "Transactions", "channel_performance", "channel", "transactions"),
        ("audience", "Device", "Sessions", "traffic", "device_category", "sessions"),
        ("audience", "Country", "Sessions", "traffic", "country", "sessions"),
        ("shop", "Item list", "Clicks", "item_lists", "item_list_name", "clicks"),
        ("shop", "Promotion", "Views", "promotions", "promotion_name", "views"),
        ("shop", "Product", "Added to cart", "products", "item_name", "add_to_carts"),
    ],
)
def test_a_grid_holds_its_table_s_sums(tables, page, section, heading, shown, table, key, column):
    def label_of(row):
        """A list or promotion without a name goes by its id."""
        return row[key] if row[key] not in (None, "(not set)") else row.get(key.replace("_name", "_id")) or "(not set)"

    wanted = sums(tables[table], label_of, column)
    got = {label: figure(cells[shown]) for label, cells in page.grids[section][heading].items()}
    assert got.pop("Total") == wanted.total() == sum(got.values()) > 0
    got.pop("All others", None)
    assert got == {label: wanted[label] for label in got}


def test_pages_funnels_and_cohorts(tables, page):
    assert figure(page.grids["pages"]["Page or screen"]["Total"]["Views"]) == sum(
        row["views"] for row in tables["pages"]
    )
    for (funnel, step), sessions in sums(
        tables["funnels"], lambda row: (row["funnel"], row["step"]), "sessions"
    ).items():
        assert figure(page.grids["funnels"][f"Funnel: {funnel}"][step]["Sessions"]) == sessions
    [week] = page.grids["cohorts"]["Week of"].values()
    assert figure(week["People"]) == sum(row["is_new"] for row in tables["users"])


def test_the_bridge_starts_at_the_export_and_adds_up(tables, page):
    export = sample_dicts()
    ids = {
        (row["user_pseudo_id"], re.search(r"\d+", *parameter["value"].values())[0])
        for row in export
        for parameter in row["event_params"]
        if parameter["key"] == "ga_session_id" and row.get("user_pseudo_id")
    }
    purchases = sum(row["event_name"] == "purchase" for row in export)
    for heading, start, end in (("Purchases", purchases, "transactions"), ("Sessions", len(ids), "sessions")):
        steps = page.grids["bridge"][heading]
        first, *moved, last = (
            figure(cells["Count"] or "0") for label, cells in steps.items() if "converted" not in label
        )
        assert (first, first + sum(moved), last) == (start, last, len(tables[end]))
    origins = page.grids["bridge"]["A session's own source came from"]
    assert figure(origins["Campaign tags"]["Sessions"]) == sum(
        row["source_origin"] == "tags" for row in tables["sessions"]
    )


def test_spend_return_and_attribution_of_one_brand(tmp_path):
    """The figures are those in the example's README."""
    page = page_of(ga4.run(config=BRANDS), tmp_path, brand="quarry")
    social = page.grids["channels"]["Channel"]["Paid Social"]
    assert [social[name] for name in ("Revenue", "Spend", "Return")] == ["90.00 EUR", "22.50 EUR", "4.00×"]
    assert set(page.grids["attribution"]["Revenue, EUR"]["Total"].values()) == {"130.00"}
    assert "brands" not in page.grids


def test_dates_narrow_it(tables, tmp_path):
    page = page_of(tables, tmp_path, start=str(day(1)), end=day(1))
    by_day = Counter(row["session_date"] for row in tables["sessions"])
    assert page.tiles["Sessions"][::2] == [f"{by_day[day(1)]:,}", f"from {by_day[day(0)]:,}"]
    with pytest.raises(ga4.ConfigError, match="they go from 2026-03-02"):
        page_of(tables, tmp_path, start="2030-01-01")


def test_sections_without_tables_are_left_out(tmp_path):
    assert list(page_of(ga4.run(DAYS, tables=["pages"]), tmp_path).grids) == ["pages"]
    assert not {"shop", "attribution", "funnels"} & set(page_of(ga4.run([event()]), tmp_path).grids)


@pytest.mark.parametrize("format", FORMATS)
def test_the_command_reads_an_update_s_folder_as_a_run_s(tmp_path, format):
    project = Project(tmp_path, format=format)
    project.play(range(3), shop)
    for folder in (project.out, project.run_whole()):
        subprocess.run([sys.executable, "-m", "ga4.report", folder, "--out", f"{folder}.html"], check=True)
    ours, whole = Page(tmp_path / "out.html"), Page(tmp_path / "whole.html")
    assert ours.tiles["Sessions"][0] == "10" and (ours.tiles, ours.grids) == (whole.tiles, whole.grids)


def test_strangers_text_stays_text(tmp_path):
    page = page_of(ga4.run(list(hostile_events())), tmp_path)
    assert set(HOSTILE[:3]) <= set(page.grids["audience"]["Country"])
    assert "script" not in page.tags and all(address.startswith(("data:", "#")) for address in page.addresses)


def test_a_folder_without_tables_is_refused_by_name(tmp_path):
    done = subprocess.run([sys.executable, "-m", "ga4.report", tmp_path], capture_output=True, text=True)
    assert done.returncode == 1 and "holds no tables" in done.stderr
    command("run", *DAYS, "--out", tmp_path, "--tables", "sessions")
    done = subprocess.run(
        [sys.executable, "-m", "ga4.report", tmp_path, "--brand", "x"], capture_output=True, text=True
    )
    assert done.returncode == 2 and "no brand 'x'" in done.stderr
