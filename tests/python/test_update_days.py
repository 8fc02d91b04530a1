"""Twenty days in the life of two brands. After every step the folder must equal a run from scratch."""

import random
import subprocess
import time
from collections import defaultdict

import pytest
from command import GA4, day, hit
from update_support import Project

DAYS = 20
BRANDS = ("north", "south")
TOUCHES = [("google", "cpc"), ("google", "organic"), ("letter", "email"), (None, None), (None, None), (None, None)]


def visit(chance, user, start, number):
    """Hours and events of one session. Most last minutes, some go over midnight, and a few go on for days."""
    source, medium = chance.choice(TOUCHES)
    gap = 60 if chance.random() < 0.04 else 0.4
    hours = start
    for step in range(chance.randint(1, 3 if gap > 1 else 8)):
        names = ["page_view", "page_view", "view_item_list", "select_item", "view_item", "purchase", "refund"]
        name = chance.choice(names) if step else "session_start"
        item = {"item_id": f"sku{chance.randrange(3)}", "quantity": 1, "item_revenue": 9.5}
        if name in ("view_item_list", "select_item"):
            item["item_list_name"] = chance.choice(["Home", "Sale", "Search"])
        params = {"source": source, "medium": medium, "page_location": f"https://shop.example/{chance.randrange(4)}"}
        if name in ("purchase", "refund"):
            params |= {"transaction_id": f"T{chance.randrange(4)}", "value": 9.5, "currency": "EUR"}
        if chance.random() < 0.01:
            params["traffic_type"] = "internal"
        items = [] if name in ("page_view", "session_start") else [item]
        yield hours, hit(name, user, 0, hours, number if user else None, items, **params)
        hours += chance.random() * gap


def history(chance):
    days = defaultdict(list)
    for number in range(DAYS * 25):
        user = f"u{chance.randrange(40)}" if chance.random() < 0.95 else None
        start = 24 * chance.randrange(DAYS) + chance.choice([23.7, chance.random() * 24])
        for hours, event in visit(chance, user, start, number):
            days[int(hours // 24)] += [event] * chance.choice([1] * 30 + [2])
    for events in days.values():
        chance.shuffle(events)
    return days


def kill_somewhere(project, chance, seconds, *options):
    with subprocess.Popen([GA4, *map(str, project.arguments()), *options, "--quiet"]) as process:
        time.sleep(chance.random() * seconds)
        process.kill()
    assert process.returncode in (0, -9)
    for path in project.out.glob("*/*/*.ndjson"):
        assert path.read_bytes()[-2:] in (b"}\n", b""), path
    return process.returncode == -9


@pytest.mark.parametrize(
    ("seed", "settings"),
    [
        (1, {}),
        (2, {"exclude": {"traffic_types": ["internal"]}, "sessions": {"lookback_days": 4}, "threads": 1}),
    ],
)
def test_twenty_days(tmp_path, seed, settings):
    chance = random.Random(seed)
    project = Project(tmp_path, BRANDS, **settings)
    events = {brand: history(chance) for brand in BRANDS}
    seconds, kills = 0.02, 0

    def step(*options):
        nonlocal seconds, kills
        for _ in range(chance.randrange(3)):
            kills += kill_somewhere(project, chance, seconds, *options)
        started = time.monotonic()
        project.update(*options)
        seconds = max(time.monotonic() - started, seconds * 0.8)
        project.check()

    def share(brand, number, tenths):
        return events[brand][number][: len(events[brand][number]) * tenths // 10]

    for today in range(DAYS):
        project.today = today
        for brand in BRANDS:
            project.export(today, share(brand, today, 5), brand, "intraday_")
        step()
        for brand in BRANDS:
            if today >= 1:
                project.export(today - 1, share(brand, today - 1, 8), brand, chance.choice(["", "", "fresh_"]))
            if today >= 2:
                project.export(today - 2, share(brand, today - 2, 9), brand)
            if today >= 3 and chance.random() < 0.7:
                project.export(today - 3, share(brand, today - 3, 10), brand)
        if today == 13:
            project.export(7, share("south", 7, 6), "south")
        step()
        if today == 16:
            project.export(9, share("north", 9, 4))
            step("--backfill", str(day(8)))
    assert kills > 5
