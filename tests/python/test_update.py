"""The promises of `ga4 update`, one at a time."""

import fcntl
import json
import os
import resource
import shutil

import pytest
from command import day, everything_in, ga4, hit, lines, put, rows, stamp
from update_support import SOCK, Project, shop


@pytest.fixture
def project(tmp_path):
    return Project(tmp_path)


def test_a_daily_run_needs_only_the_days_that_are_not_final(project):
    project.play(range(24), shop, keeps=3)
    assert len(list((project.root / "exports/north").iterdir())) == 3
    project.check()
    sessions = [row for row in rows(project.out, "sessions") if row["user_pseudo_id"] == "ann"]
    assert {row["last_non_direct_source"] for row in sessions} == {"letter"}
    assert len(rows(project.out, "transactions")) == 17
    assert project.manifest()["brands"]["north"]["watermark"] == str(day(20))


def test_a_week_long_session_is_rewritten_without_its_exports(project):
    project.play(range(24), lambda n: shop(n) + [hit(user="bot", on=n, session=7)] * (15 <= n <= 21), keeps=3)
    project.check()


def test_only_partitions_whose_rows_differ_are_replaced(project):
    project.play(range(6), shop)
    before = everything_in(project.out)
    project.play([6], shop)
    after = everything_in(project.out)
    changed = {name for name in after if name.endswith(".ndjson") and after[name] != before.get(name)}
    assert set(project.manifest()["replaced"]) == changed
    sessions = sorted(name for name in changed if name.startswith("sessions/"))
    assert sessions == [f"sessions/north/{stamp(number)}.ndjson" for number in (3, 5, 6)]


def test_nothing_new_does_nothing(project):
    project.play(range(6), shop)
    before = everything_in(project.out)
    assert "Nothing to do" in project.update().stdout
    assert everything_in(project.out) == before
    project.export(0, shop(0))
    assert "Nothing to do" in project.update().stdout
    assert project.manifest()["run"] == 6


def test_a_partition_without_rows_is_removed_and_nothing_else(project):
    project.play(range(2), shop)
    note = put(project.out / f"transactions/north/{stamp(5)}.csv", b"mine")
    project.export(1, [hit(on=1)])
    project.update()
    project.check()
    assert f"transactions/north/{stamp(1)}.ndjson" in project.manifest()["removed"]
    assert note.exists()


def test_a_backfill_that_needs_a_missing_export_is_refused(project):
    project.play(range(20), shop, keeps=3)
    assert "missing" in project.refused("--backfill", day(4))
    project.export(2, shop(2)[1:])
    assert "only the flat tables" in project.update().stderr
    assert project.manifest()["brands"]["north"]["needs_backfill"] == [str(day(2))]
    for number in range(20):
        project.export(number, shop(number)[number == 2 :])
    project.update("--backfill", day(2))
    project.check()
    assert project.manifest()["brands"]["north"]["needs_backfill"] == []


def test_a_late_change_to_a_recent_day_needs_no_older_export(project):
    project.play(range(20), shop, keeps=5)
    project.export(15, shop(15)[1:])
    project.update()
    project.check()


def test_a_backfill_needs_only_its_lookback(tmp_path):
    project = Project(tmp_path, sessions={"lookback_days": 2}, conversions={"lookback_days": 2})
    project.today = 100
    for number in range(100):
        project.export(number, shop(number))
    project.update()
    for number in range(10):
        project.delete(number)
    project.export(55, shop(55)[1:])
    (project.out / f"sessions/north/{stamp(54)}.ndjson").write_bytes(b"damaged")
    project.update("--backfill", day(53))
    project.check()
    project.play(range(100, 103), shop)
    project.check()


def test_an_intraday_file_never_replaces_a_deleted_daily_one(project):
    project.export(0, shop(0)[:1], kind="intraday_")
    project.play(range(8), shop)
    (project.root / f"exports/north/events_{stamp(0)}.json").unlink()
    project.play([8], shop)
    project.check()


def test_an_old_intraday_day_is_not_final_and_holds_nothing_back(project):
    project.export(0, shop(0), kind="intraday_")
    project.play(range(1, 18), shop)
    project.check()
    flags = {row["session_date"]: row["data_is_final"] for row in rows(project.out, "sessions")}
    assert (flags[str(day(0))], flags[str(day(1))]) == (False, True)
    project.export(0, shop(0))
    project.update()
    project.check()


def test_events_in_another_days_export_are_not_lost(project):
    def strays(number):
        wrong_clock = {**hit("purchase", f"c{number}", number - 400, items=[SOCK]), "event_date": stamp(number)}
        backdated = hit(user="owl", on=number - 3, hours=23.95, session=number - 2)
        wrong_date = {**hit(user=f"d{number}", on=number), "event_date": stamp(number - 5)}
        future = hit(user=f"f{number}", on=number + 4000)
        return shop(number) + ([wrong_clock, backdated, wrong_date, future] if number % 7 == 4 else [])

    for number in range(28):
        project.play([number], strays, keeps=3)
        project.check(other_checks=["late_events"])


def test_an_event_of_a_much_earlier_date_goes_back_to_it(project):
    project.play(range(20), shop)
    project.play(range(20, 26), lambda number: shop(number) + [hit(user="old", on=2)] * (number == 20))
    project.check(other_checks=["late_events"])


def test_a_session_without_end_never_stops_the_job(project):
    project.play(range(30), lambda number: [*shop(number), hit(user="bot", on=number, session=7)], keeps=3)
    assert [row["user_pseudo_id"] for row in rows(project.out, "sessions")].count("bot") == 1


def test_a_new_brand_leaves_the_others_alone(project):
    project.play(range(8), shop, keeps=3)
    project.configure(["east", "north"])
    project.export(7, shop(7), "east")
    project.update()
    project.check()
    assert {name.split("/")[1] for name in project.manifest()["replaced"]} == {"east"}
    project.configure(["east"])
    project.update("--backfill", day(7))
    project.configure(["east", "north"])
    project.check()


def test_tables_can_be_added_and_none_goes_stale(project):
    project.play(range(3), shop, "--tables", "sessions")
    project.check("--tables", "sessions")
    project.play([3], shop, "--tables", "events")
    project.play([4], shop, "--tables", "sessions")
    project.check("--tables", "sessions,events")
    assert "ndjson" in project.refused("--format", "csv", status=2)


def test_a_stopped_brand_and_a_missing_day_are_reported(tmp_path):
    project = Project(tmp_path, ["north", "south"])
    project.export(0, shop(0), "south")
    project.play([0, 1, 3, 4, 5, 6, 7], shop)
    project.check()
    found = {
        (row["brand"], row["date"], row["status"]) for row in rows(project.out, "checks") if row["check"] == "export"
    }
    assert ("north", str(day(2)), "fail") in found and ("south", str(day(1)), "fail") in found
    assert not any(brand == "north" and date != str(day(2)) for brand, date, _ in found)
    project.export(2, shop(2))
    project.update("--strict", status=3)
    project.check()
    assert not any(row["check"] == "export" and row["brand"] == "north" for row in rows(project.out, "checks"))


def test_a_stopped_export_fails_on_every_later_day(project):
    project.play([0], shop)
    for project.today in (6, 7, 8):
        project.update("--strict", status=3)


def test_bad_records_and_undated_files(project):
    project.play([0], shop)
    project.export(1, lines(*shop(1)) + b"oops\n")
    assert f"events_{stamp(1)}.json" in project.refused()
    assert "Rejected 1 record:" in project.update("--keep-going").stdout
    project.play(range(2, 8), shop, "--keep-going")
    project.check("--keep-going")
    assert len(rows(project.out, "rejects")) == 1
    project.export(7, b"a,b\n1,2\n")
    assert "no record" in project.refused("--keep-going")
    put(project.root / "exports/north/march.json", lines(hit()))
    assert "cannot date" in project.refused()


def test_a_full_disk_changes_nothing(project):
    project.play(range(3), shop)
    project.export(3, shop(3) * 20)
    before = everything_in(project.out)
    for limit in (0, 500, 20_000):
        done = project.update(status=1, preexec_fn=lambda n=limit: resource.setrlimit(resource.RLIMIT_FSIZE, (n, n)))
        assert "File too large" in done.stderr
        assert everything_in(project.out) == before
    project.update()
    project.check()


def test_the_next_run_completes_one_that_stopped_half_published(project):
    project.play(range(3), shop)
    obstacle = project.out / f"sessions/north/{stamp(3)}.ndjson"
    put(obstacle / "file", b"")
    project.export(3, shop(3))
    assert str(obstacle) in project.update(status=1).stderr
    shutil.rmtree(obstacle)
    project.export(4, shop(4))
    project.update()
    project.check()
    assert f"events/north/{stamp(3)}.ndjson" in project.manifest()["replaced"]


def test_two_runs_cannot_interleave(project):
    project.play([0], shop)
    project.export(1, shop(1))
    folder = os.open(project.out, os.O_RDONLY)
    fcntl.flock(folder, fcntl.LOCK_EX)
    assert "another ga4 job" in project.refused()
    os.close(folder)
    assert "ga4 update" in ga4("run", project.root / "exports", "--out", project.out, status=2).stderr


def test_a_damaged_manifest_or_state_is_refused(project):
    project.play(range(20), shop)
    project.export(20, shop(20))
    good = project.manifest()
    for manifest, complaint in (
        ({**good, "version": 99}, "version 99"),
        ({**good, "brands": {"../..": good["brands"]["north"]}}, "damaged"),
        ({"name": "someone else's"}, "not"),
    ):
        put(project.out / "manifest.json", manifest)
        assert complaint in project.refused()
    put(project.out / "manifest.json", b"\xef\xbb\xbf" + json.dumps(good, indent=2).replace("\n", "\r\n").encode())
    for path in (project.out / ".ga4-state").iterdir():
        path.write_bytes(path.read_bytes()[:-1] + b"?")
    project.delete(0)
    assert "missing or damaged" in project.refused()
    project.export(0, shop(0))
    assert "checksum" in project.update().stderr
    project.check()
