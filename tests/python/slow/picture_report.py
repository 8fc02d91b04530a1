"""Makes the README's picture of the report from the bundled sample: .ci/browser --picture"""

import tempfile
from pathlib import Path

import ga4
from browser import chromium, show

ROOT = Path(__file__).resolve().parents[3]

with tempfile.TemporaryDirectory() as folder, chromium() as browser:
    page = Path(folder, "report.html")
    ga4.report.write(ga4.run(sorted(ROOT.glob("examples/data/*.json.gz"))), page)
    show(browser, page, width=1100, height=1150)
    browser.save_screenshot(ROOT / "docs/report.png")
