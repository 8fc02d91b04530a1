"""400 days of two brands with every mishap at random, while old exports are deleted. No day may be refused, and each
date must equal a full run under the rules that the manifest gives for it."""

import gzip
import json
import random
from collections import Counter, defaultdict

from command import comparable, day, hit, lines, put, stamp
from update_support import SOCK, UNDATED, Project

DAYS = 400
BRANDS = ("north", "south")
TABLES = "events,sessions,transactions,refunds,item_lists,channel_performance,traffic,users,rejects,checks"
OPTIONS = ("--tables", TABLES, "--keep-going")
TOUCHES = [("google", "cpc"), ("letter", "email"), (None, None), (None, None)]
# A lookback keeps what it remembered under the old rules, so these are rules that leave no trace in one.
RULES = [
    {},
    {"key_events": ["select_item"]},
    {"columns": [{"name": "plan", "tables": ["events", "sessions"]}]},
    {"checks": {"off": ["session_counts"]}, "key_events": ["page_view"]},
]


def events_of(chance, number):
    """A visit, perhaps over midnight, whose order the server may send again or refund."""
    user, (source, medium) = f"u{chance.randrange(12)}", chance.choice(TOUCHES)
    order = {"transaction_id": f"T{number}", "value": 5.0, "currency": "EUR"}
    tags = {"source": source, "medium": medium, "campaign": "Spring" if source else None, "plan": "gold"}
    events = [
        hit("select_item", user, number, 9, 1000 + number, [{**SOCK, "item_list_name": "Sale"}], **tags),
        hit("purchase", user, number, 10, 1000 + number, [SOCK], **order),
        hit("page_view", "owl", number, 0.1, number),
        hit("page_view", "owl", number, 23.9, number + 1),
    ]
    earlier = {**order, "transaction_id": f"T{number - chance.randrange(12)}"}
    if chance.random() < 0.4:
        events.append(
            hit(chance.choice(["purchase", "refund"]), chance.choice([user, "server"]), number, 15, None, **earlier)
        )
    return events


class Life:
    def __init__(self, root, seed):
        self.chance = random.Random(seed)
        self.costs, self.margins, self.rules_of_run, self.held_back = {}, {}, {}, []
        self.strays, self.deleted, self.mishaps = set(), {}, Counter()
        self.rules = 0
        self.project = Project(root, BRANDS)

    def happens(self, name, odds=0.03):
        happens = self.chance.random() < odds
        self.mishaps[name] += happens
        return happens

    def configure(self, rules, first_spend):
        root = self.project.root
        spend = "".join(f"{day(n)},north,google,cpc,Spring,{c}\n" for n, c in self.costs.items() if n >= first_spend)
        put(root / "spend.csv", f"date,brand,source,medium,campaign,cost\n{spend}".encode())
        put(root / "orders.csv", ("id,margin\n" + "".join(f"T{n},{m}\n" for n, m in self.margins.items())).encode())
        orders = {"file": "orders.csv", "table": "transactions", "key": {"name": "transaction_id", "from": "id"}}
        self.project.configure(BRANDS, threads=1, spend=[{"file": "spend.csv"}], lookups=[orders], **RULES[rules])

    def deliver(self, brand, number):
        events = events_of(self.chance, number)
        if number > 20 and self.happens("stray event", 0.01):
            events.append(hit(user=f"stray{number}", on=number - 15))
            self.strays.add((brand, stamp(number - 15)))
        undated = lines({"event_name": "purchase", "user_pseudo_id": f"undated{number}"})
        junk = b"oops\n" + undated if self.happens("reject and undated event", 0.01) else b""
        shards = [lines(*events[:1]), lines(*events[1:]) + junk]
        if self.happens("missed day"):
            self.held_back.append((number + self.chance.randint(1, 9), brand, number, shards))
        else:
            self.store(brand, number, shards)

    def store(self, brand, number, shards):
        for folder in ("exports", "archive"):
            for shard, contents in enumerate(shards):
                put(self.project.root / folder / brand / f"events_{stamp(number)}_{shard:012}.json", contents)

    def prune(self, brand, entry):
        final = {date for date in entry["exports"] if date <= entry["watermark"].replace("-", "")}
        files = sorted(path for path in (self.project.root / "exports" / brand).iterdir() if path.name[7:15] in final)
        if files and self.happens("old export compressed") and files[-1].suffix == ".json":
            put(files[-1].with_suffix(".json.gz"), gzip.compress(files[-1].read_bytes()))
            files[-1].unlink()
        elif files and self.happens("one shard deleted"):
            self.chance.choice(files).unlink()
        elif self.chance.random() < 0.5:
            for path in files:
                path.unlink()

    def live(self, number):
        project, chance = self.project, self.chance
        project.today, self.costs[number] = number + 1, chance.randrange(1, 99)
        for brand in BRANDS:
            self.deliver(brand, number)
        for late in [late for late in self.held_back if late[0] <= number or number == DAYS - 1]:
            self.held_back.remove(late)
            self.store(*late[1:])
        if 0 < number < DAYS - 1 and self.happens("job did not run", 0.4):
            return
        if self.happens("rule changed"):
            self.rules = chance.randrange(len(RULES))
        if self.happens("look-up row added", 0.05):
            self.margins[chance.randrange(number + 1)] = chance.randrange(9)
        if number > 12 and self.happens("spend restated", 0.05):
            self.costs[number - 12] += 1
        self.configure(self.rules, number - 20)
        if number > 30 and self.happens("partition deleted"):
            path = chance.choice(sorted(project.out.glob("sessions/*/*"))[-9:])
            path.unlink()
            self.deleted[path] = None
        project.update(*OPTIONS)
        manifest = project.manifest()
        self.rules_of_run.setdefault(manifest["run"], self.rules)
        for brand, entry in manifest["brands"].items():
            self.prune(brand, entry)


def rows_by_date(files, table):
    found = defaultdict(Counter)
    for path in files:
        for line in path.read_bytes().splitlines():
            if row := comparable(table, line, ()):
                row = json.loads(row)
                # A column that comes and goes is held to its rules in test_update_changes.py.
                row.pop("plan", None)
                if table == "users":
                    del row["engaged_sessions"]  # each session is judged by the rules of its own date
                brand, date = list(row.values())[:2]
                found[brand, date.replace("-", "") if date else UNDATED][json.dumps(row)] += 1
    return found


def test_four_hundred_days(tmp_path):
    life = Life(tmp_path, seed=1)
    for number in range(DAYS):
        life.live(number)
    assert len(life.mishaps) == 10 and min(life.mishaps.values()) >= 2, life.mishaps

    project, wanted = life.project, {}
    for rules in range(len(RULES)):
        life.configure(rules, 0)
        whole = project.run_whole(*OPTIONS)
        wanted[rules] = {table: rows_by_date([whole / f"{table}.ndjson"], table) for table in TABLES.split(",")}
    brands = project.manifest()["brands"]
    unreached = {(brand, date.replace("-", "")) for brand in BRANDS for date in brands[brand]["needs_backfill"]}
    # Besides those of stray events: where a missed day reached back over a change of rules.
    assert len(unreached - life.strays) <= 8
    for table in TABLES.split(","):
        got = rows_by_date(project.out.glob(f"{table}/*/*"), table)
        for brand, date in {*got, *wanted[0][table]}:
            entry = brands[brand]
            if entry["partitions"][table].get(date, {}).get("missing"):
                assert project.out / f"{table}/{brand}/{date}.ndjson" in life.deleted
                continue
            if table != "events" and (brand, date) in (life.strays | unreached if table == "checks" else unreached):
                continue
            history = entry["tables"][table]["rules"]
            run = history[max(since for since in history if since <= date or date == UNDATED)]["run"]
            assert got[brand, date] == wanted[life.rules_of_run[run]][table][brand, date], (table, brand, date)
