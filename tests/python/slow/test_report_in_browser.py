"""The report in headless Chromium: it fetches nothing, runs nothing, and fits a phone and a sheet of paper."""

import base64
import json

import ga4
import pytest
from browser import chromium, show
from report_support import HOSTILE, hostile_events
from support import DAYS, ROOT

SOURCES = {
    "sample": lambda: ga4.run(DAYS),
    "brands": lambda: ga4.run(config=ROOT / "examples/multi-brand/ga4.json"),
    "hostile": lambda: ga4.run(list(hostile_events())),
}


@pytest.fixture(scope="module")
def browser():
    with chromium() as opened:
        yield opened


@pytest.fixture(scope="module", params=SOURCES)
def page(request, tmp_path_factory):
    path = tmp_path_factory.mktemp("report") / f"{request.param}.html"
    ga4.report.write(SOURCES[request.param](), path)
    return path


def test_it_needs_nothing_else_and_runs_nothing(browser, page):
    browser.get_log("performance")
    show(browser, page, 1200)
    events = [json.loads(entry["message"])["message"] for entry in browser.get_log("performance")]
    urls = {event["params"]["request"]["url"] for event in events if event["method"] == "Network.requestWillBeSent"}
    assert {url for url in urls if not url.startswith("data:")} == {page.as_uri()}
    assert not browser.get_log("browser") and browser.title != "owned"
    widths = browser.execute_script("return [...document.images].map(image => image.naturalWidth)")
    assert widths and min(widths) > 0
    if page.stem == "hostile":
        assert HOSTILE[0] in browser.execute_script("return document.body.innerText")


def test_a_phone_does_not_scroll_sideways(browser, page):
    show(browser, page, 360, 740)
    assert browser.execute_script("return document.documentElement.scrollWidth") <= 360


def test_print_cuts_no_table(browser, page):
    show(browser, page, 720, media="print")
    widest = "return Math.max(...[...document.querySelectorAll('table')].map(t => t.getBoundingClientRect().right))"
    assert browser.execute_script(widest) <= 720
    assert base64.b64decode(browser.print_page()).startswith(b"%PDF")
