"""Old exports are deleted, and then something changes. New days must go on, and nothing published may be lost."""

import gzip
import json

import pytest
from command import day, everything_in, ga4, hit, lines, put, row_bags, rows, stamp
from update_support import FORMATS, UNDATED, Project, notices, read_file, shop

LETTERS = {"rules": [{"channel": "Letters", "when": {"medium": "email"}}]}


def aged(root, days=20, events_of=shop, options=(), **settings):
    """A folder whose exports up to the watermark are gone."""
    project = Project(root, **settings)
    for number in range(days - 2):
        project.export(number, events_of(number))
    project.today = days - 2
    project.update(*options)
    project.play([days - 2, days - 1], events_of, *options)
    for number in range(days - 3):
        project.delete(number)
    return project


def replaced_tables(project):
    return {name.split("/")[0] for name in project.manifest()["replaced"]}


def brand_in(project, name="north"):
    return project.manifest()["brands"][name]


def restore_exports(project):
    for path in (project.root / "archive/north").iterdir():
        put(project.root / "exports/north" / path.name, path.read_bytes())


def test_a_changed_rule_holds_from_the_first_date_that_can_be_redone(tmp_path):
    project = aged(tmp_path)
    project.configure(key_events=["select_item"])
    project.export(20, shop(20))
    project.today = 21
    assert f"hold from {day(17)} on" in project.update().stderr
    project.play(range(21, 24), shop, keeps=3)
    found = {row["session_date"] for row in rows(project.out, "sessions") if row["key_events"] > row["transactions"]}
    assert found == {str(day(number)) for number in range(17, 24)}
    history = brand_in(project)["tables"]
    assert {date: entry["run"] for date, entry in history["sessions"]["rules"].items()} == {UNDATED: 1, stamp(17): 4}
    assert list(history["events"]["rules"]) == [UNDATED]
    restore_exports(project)
    project.update("--backfill", day(0))
    project.check()
    assert list(brand_in(project)["tables"]["sessions"]["rules"]) == [UNDATED]


def test_only_the_tables_that_depend_on_a_change_are_redone(tmp_path):
    project = Project(tmp_path, channels=LETTERS)
    project.play(range(6), shop)
    project.configure(channels={"rules": [{**LETTERS["rules"][0], "channel": "Mail"}]})
    assert "hold for every date" in project.update().stderr
    project.check()
    with_label = {table for table, bag in row_bags(project.out).items() if any(b'"Mail"' in line for line in bag)}
    assert replaced_tables(project) == with_label


@pytest.mark.parametrize("format", FORMATS)
def test_a_look_up_reaches_old_partitions_without_exports(tmp_path, format):
    def awkward(number):
        return [*shop(number), hit("=cmd", "-1.5", number, page_title='a "b",\nc\\ é', page_referrer="")]

    put(tmp_path / "orders.csv", b"transaction_id,margin\nT1,2.5\n")
    put(tmp_path / "names.csv", b"event_name,kind\nnone,none\n")
    lookups = [
        {"file": "orders.csv", "table": "transactions", "key": "transaction_id"},
        {"file": "names.csv", "table": "events", "key": "event_name"},
    ]
    project = aged(tmp_path, 12, awkward, format=format, lookups=lookups)
    put(tmp_path / "orders.csv", b"transaction_id,margin\nT1,2.5\nT2,-3\n")
    assert "from 0 files" in project.update().stdout
    assert project.manifest()["replaced"] == [f"transactions/north/{stamp(2)}.{format.removesuffix('-raw')}"]
    put(tmp_path / "names.csv", b"event_name,kind\n=cmd,odd\n")
    project.update()
    whole = project.run_whole()
    for table in ("transactions", "events"):
        wanted = read_file(next(whole.glob(f"{table}.*")))[1]
        assert sorted(map(repr, project.rows(table))) == sorted(map(repr, wanted))


def test_columns_come_and_go_in_old_partitions_too(tmp_path):
    def with_plan(number):
        return [*shop(number), hit(user="pat", on=number, session=number, plan="gold", size=3)]

    plan, size = ({"name": name, "tables": ["events", "sessions"]} for name in ("plan", "size"))
    project = aged(tmp_path, 12, with_plan, format="parquet", columns=[plan])
    project.configure(columns=[{**size, "type": "int64"}, plan])
    project.play([12], with_plan)
    for table in ("events", "sessions"):
        assert len({read_file(path)[0] for path in project.out.glob(f"{table}/*/*")}) == 1
        own = [(row["plan"], row["size"]) for row in project.rows(table) if row["user_pseudo_id"] == "pat"]
        assert own == [("gold", None)] * 9 + [("gold", 3)] * 4
    project.configure()
    assert "lose the values of plan" in project.update().stderr


def write_spend(root, *costs):
    found = "".join(f"{day(number)},{source},email,Spring,{cost}\n" for number, source, cost in costs)
    put(root / "spend.csv", f"date,source,medium,campaign,cost\n{found}".encode())


def costs_in(project):
    found = rows(project.out, "channel_performance")
    return {(row["date"], row["source"]): row["cost"] for row in found if row["cost"] is not None}


def test_restated_spend_reaches_old_partitions_without_exports(tmp_path):
    def visits(number):
        return [*shop(number), hit(user=f"v{number}", on=number, source="letter", medium="email", campaign="Spring")]

    write_spend(tmp_path, (1, "letter", 10), (8, "letter", 20), (18, "letter", 30))
    project = aged(tmp_path, 20, visits, spend=[{"file": "spend.csv"}])
    write_spend(tmp_path, (1, "letter", 10), (3, "flyer", 1), (8, "letter", 25), (18, "letter", 35), (40, "letter", 1))
    assert "from 0 files" in project.update().stdout
    project.check()
    assert replaced_tables(project) <= {"channel_performance", "checks"}
    write_spend(tmp_path, (1, "letter", 10), (3, "leaflet", 1), (8, "letter", 25), (18, "letter", 35))
    project.play([20], visits)
    project.check()


def test_a_spend_file_of_the_last_days_keeps_earlier_cost(tmp_path):
    write_spend(tmp_path)
    project = Project(tmp_path, spend=[{"file": "spend.csv"}])
    for number in range(12):
        recent = [(each, "letter", 10) for each in range(max(number - 1, 0), number + 1)]
        write_spend(tmp_path, *recent, *[(each, "flyer", 1 + number) for each in range(number + 1)])
        project.play([number], shop)
    project.update("--backfill", day(0))
    assert costs_in(project) == {
        (str(day(number)), source): cost for number in range(12) for source, cost in (("letter", 10), ("flyer", 12))
    }


def test_an_event_of_a_much_earlier_date_holds_nothing_up(tmp_path):
    project = aged(tmp_path)
    project.export(20, [*shop(20), hit(user="old", on=5)])
    project.today = 21
    assert f"{day(5)}: a later export holds an event" in project.update().stderr
    project.play(range(21, 26), shop, keeps=3)
    assert brand_in(project)["needs_backfill"] == [str(day(5))]
    assert "old" in {row["user_pseudo_id"] for row in rows(project.out, "events")}
    restore_exports(project)
    project.update("--backfill", day(5))
    project.check(other_checks=["late_events"])


def test_compressing_an_old_export_changes_nothing(tmp_path):
    project = Project(tmp_path)
    project.play(range(8), lambda number: shop(number) * 100)
    project.delete(0)
    path = tmp_path / f"exports/north/events_{stamp(2)}.json"
    put(path.with_suffix(".json.gz"), gzip.compress(path.read_bytes()))
    path.unlink()
    done = project.update()
    assert "Nothing to do" in done.stdout and not notices(done)


def test_a_damaged_old_export_fails_the_job_but_not_the_new_day(tmp_path):
    project = aged(tmp_path)
    put(tmp_path / f"exports/north/events_{stamp(2)}.json.gz", gzip.compress(lines(*shop(2)))[:-20])
    project.export(20, shop(20))
    project.today = 21
    assert f"{stamp(2)}.json.gz" in project.update(status=1).stderr
    project.check()


@pytest.mark.parametrize("missed", [range(20, 23), range(20, 34)])
def test_missed_days_are_fetched_after_later_ones(tmp_path, missed):
    def visits(number):
        return [hit("purchase", f"v{number}", number, transaction_id=f"V{number}", value=1.0)]

    project = aged(tmp_path, 20, visits)
    project.play(range(missed.stop, missed.stop + 6), visits, keeps=3)
    for number in missed:
        project.export(number, visits(number))
    project.play(range(missed.stop + 6, missed.stop + 8), visits, keeps=3)
    project.check(other_checks=["late_events"] if len(missed) > 3 else [])
    assert not any(row["check"] == "export" for row in rows(project.out, "checks"))
    assert brand_in(project)["needs_backfill"] == [str(day(number)) for number in missed if number < missed.stop - 5]


def test_an_export_that_is_deleted_too_early_keeps_its_partitions(tmp_path):
    def visits(number):
        return [hit(user=f"v{number}", on=number)]

    project = aged(tmp_path, 20, visits)
    project.delete(18)
    project.today = 21
    assert "restore it" in project.update().stderr
    project.play(range(20, 24), visits)
    assert {row["user_pseudo_id"] for row in rows(project.out, "sessions")} == {f"v{number}" for number in range(24)}
    project.export(18, visits(18))
    project.update()
    project.check()


def test_one_brand_never_holds_up_another(tmp_path):
    project = Project(tmp_path, ["north", "south", "west"])
    for number in range(3):
        project.export(number, shop(number), "south")
        project.export(number, shop(number), "west")
        project.play([number], shop)
    before = {name: contents for name, contents in everything_in(project.out).items() if "north" in name}
    project.export(3, lines(*shop(3)) + b"oops\n")
    project.export(3, shop(3), "south")
    (tmp_path / f"exports/west/events_{stamp(3)}.json").symlink_to("nowhere")
    project.today = 4
    complaint = project.update(status=1).stderr
    assert f"north/events_{stamp(3)}" in complaint and f"west/events_{stamp(3)}" in complaint
    assert {name.split("/")[1] for name in project.manifest()["replaced"]} == {"south"}
    assert before == {name: contents for name, contents in everything_in(project.out).items() if "north" in name}
    (tmp_path / f"exports/west/events_{stamp(3)}.json").unlink()
    project.play([3], shop)
    project.check()


@pytest.mark.parametrize("shard", [0, 1])
def test_deleting_one_shard_of_a_final_day_removes_no_rows(tmp_path, shard):
    project = Project(tmp_path)
    for folder in ("exports", "archive"):
        for number, part in enumerate((shop(0)[:1], shop(0)[1:])):
            put(tmp_path / folder / f"north/events_{stamp(0)}_{number:012}.json", lines(*part))
    project.play(range(1, 6), shop)
    (tmp_path / f"exports/north/events_{stamp(0)}_{shard:012}.json").unlink()
    project.play([6], shop)
    project.check()


def test_undated_rows_and_the_warning_of_a_reject_stay(tmp_path):
    def with_undated(number):
        undated = {"event_name": "page_view", "user_pseudo_id": f"n{number}"}
        return lines(*shop(number)) + (json.dumps(undated).encode() + b"\noops\n") * (number in (1, 4))

    project = Project(tmp_path)
    for number in range(10):
        project.play([number], with_undated, "--keep-going")
        project.check("--keep-going")
    assert sum(row["event_date"] is None for row in rows(project.out, "page_views")) == 2
    for first in (4, 0):
        project.update("--keep-going", "--backfill", day(first))
        project.check("--keep-going")


def test_deleted_partitions_are_made_again_or_reported(tmp_path):
    project = aged(tmp_path)
    names = [f"{table}/north/{stamp(number)}.ndjson" for table in ("sessions", "events") for number in (2, 18)]
    saved = {name: (project.out / name).read_bytes() for name in names}
    for name in names:
        (project.out / name).unlink()
    for _ in range(2):
        assert "2 partitions are deleted" in project.update().stderr
        assert [(project.out / name).exists() for name in names] == [False, True, False, True]
    assert brand_in(project)["partitions"]["sessions"][stamp(2)]["missing"] and not project.manifest()["removed"]
    for name in names[::2]:
        put(project.out / name, saved[name])
    assert not notices(project.update())
    project.check()


def test_a_damaged_partition_holds_up_no_look_up(tmp_path):
    put(tmp_path / "orders.csv", b"transaction_id,margin\nT1,2.5\n")
    project = aged(tmp_path, lookups=[{"file": "orders.csv", "table": "transactions", "key": "transaction_id"}])
    path = project.out / f"transactions/north/{stamp(2)}.ndjson"
    path.write_bytes(path.read_bytes()[:-9])
    put(tmp_path / "orders.csv", b"transaction_id,margin\nT3,1\n")
    assert f"{path}: it has a line that is damaged" in project.update().stderr
    assert project.manifest()["replaced"] == [f"transactions/north/{stamp(number)}.ndjson" for number in (1, 3)]


def test_run_names_the_tables_that_an_earlier_run_left(tmp_path):
    export = put(tmp_path / "events.json", lines(hit()))
    assert not ga4("run", export, "--out", tmp_path / "out", "--tables", "events,sessions").stderr
    done = ga4("run", export, "--out", tmp_path / "out", "--tables", "sessions", "--format", "csv")
    assert "earlier run, which may not match: events.parquet, sessions.parquet" in done.stderr
