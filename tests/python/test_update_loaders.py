"""What a loader can rely on, through a new release too."""

import shutil
import stat
import tarfile

import pytest
from command import day, everything_in, ga4, hit, rows, stamp
from support import ROOT
from update_support import FORMATS, UNDATED, Project, read_file, shop


@pytest.fixture
def project(tmp_path):
    return Project(tmp_path)


@pytest.mark.parametrize("format", ["parquet", "csv"])
def test_a_table_without_rows_has_a_file_with_its_columns(tmp_path, format):
    project = Project(tmp_path, format=format)
    project.play([0], lambda number: [hit(on=number)])
    for path in project.run_whole().iterdir():
        assert {read_file(file)[0] for file in project.out.glob(f"{path.stem}/north/*")} == {read_file(path)[0]}
    project.play([1], shop)
    assert [path.stem for path in project.out.glob("transactions/north/*")] == [stamp(1)]
    assert f"transactions/north/{UNDATED}.{format}" in project.manifest()["removed"]


def test_strict_fails_by_name_until_the_data_is_mended(project):
    def visit(number):
        return [hit("session_start", f"v{number}", number, source="google", medium="cpc")]

    project.play([0], visit, "--strict")
    project.export(1, visit(1) * 3)
    for project.today in (2, 2, 3):
        assert f"identical_rows (north, {day(1)})" in project.update("--strict", "--quiet", status=3).stderr
    project.export(1, visit(1))
    project.update("--strict")


def test_a_failure_that_can_no_longer_be_mended_stops_counting(project):
    def visit(number):
        return [hit("session_start", f"v{number}", number)] * (3 if number == 0 else 1)

    project.play([0], visit, "--tables", "checks")
    for number in range(1, 40):
        project.export(number, visit(number))
    project.today = 35
    project.update("--tables", "checks", "--strict", status=3)
    for project.today in range(36, 41):
        project.update("--tables", "checks")
    project.update("--tables", "checks", "--strict")


def test_a_property_with_only_intraday_tables_gets_final_dates(project):
    for number in range(8):
        project.export(number, shop(number), kind="intraday_")
        project.today = number + 1
        project.update()
    project.check()
    final = {row["session_date"] for row in rows(project.out, "sessions") if row["data_is_final"]}
    assert final == {str(day(number)) for number in range(5)}


def test_state_is_for_its_owner_and_replaced_files_keep_their_permissions(project):
    project.play([0], shop, "--tables", "sessions")
    kept = [project.out / "manifest.json", project.out / f"sessions/north/{stamp(0)}.ndjson"]
    for path in kept:
        path.chmod(0o640)
    project.play([1], shop, "--tables", "sessions")
    assert f"sessions/north/{stamp(0)}.ndjson" in project.manifest()["replaced"]
    assert {stat.S_IMODE(path.stat().st_mode) for path in kept} == {0o640}
    state = project.out / ".ga4-state"
    assert {stat.S_IMODE(path.stat().st_mode) for path in state.iterdir()} == {0o600}
    assert stat.S_IMODE(state.stat().st_mode) == 0o700
    table = project.run_whole("--tables", "sessions") / "sessions.ndjson"
    table.chmod(0o400)
    ga4("run", project.root / "exports", "--out", table.parent, "--format", "ndjson", "--tables", "sessions")
    assert stat.S_IMODE(table.stat().st_mode) == 0o400


def go_on_from_day_16(project, *options):
    for number in range(16):
        project.export(number, shop(number))
        project.delete(number - 3)
    project.today = 16
    assert f"hold from {day(13)} on" in project.update(*options).stderr
    project.play(range(16, 19), shop, *options, keeps=3)


def test_a_version_1_folder_goes_on(project):
    """The fixture is what `project.play(range(16), shop, "--tables", tables)` wrote; it must never be made anew."""
    tables = "sessions,transactions,ecommerce"
    shutil.copytree(ROOT / "tests/fixtures/update-v1", project.out)
    go_on_from_day_16(project, "--tables", tables)
    whole = project.run_whole("--tables", tables)
    for table in tables.split(","):
        old = rows(ROOT / "tests/fixtures/update-v1", table)
        date = list(old[0])[1]
        wanted = [row for row in rows(whole, table) if row[date] >= str(day(13))]
        wanted += [dict.fromkeys(wanted[0]) | row for row in old if row[date] < str(day(13))]
        assert sorted(map(repr, rows(project.out, table))) == sorted(map(repr, wanted))


def test_a_folder_of_release_0_2_0_goes_on(project):
    """The fixture is what that release wrote for `project.play(range(16), shop)` and `forget --user gone`; it must
    never be made anew."""
    with tarfile.open(ROOT / "tests/fixtures/update-v2.tar.xz") as archive:
        archive.extractall(project.root, filter="data")
    for number in range(16):
        project.export(number, shop(number))
        project.delete(number - 3)
    project.play([16], shop)
    project.check()
    project.play([17], lambda number: [*shop(number), hit(user="gone", on=number)])
    assert {row["user_pseudo_id"] for row in project.rows("events")} == {"ann", "owl"}


@pytest.mark.parametrize("format", FORMATS)
def test_a_folder_of_release_0_1_0_has_one_schema_for_each_table(tmp_path, format):
    """The fixture is what that release wrote for `project.play(range(16), shop)`; it must never be made anew."""
    project = Project(tmp_path, format=format)
    with tarfile.open(ROOT / "tests/fixtures/update-v1-formats.tar.xz") as archive:
        archive.extractall(tmp_path / "old", filter="data")
    shutil.copytree(tmp_path / "old" / format, project.out)
    go_on_from_day_16(project)
    for path in project.run_whole().iterdir():
        columns = {read_file(file)[0] for file in project.out.glob(f"{path.stem}/north/*")}
        assert columns == {read_file(path)[0]}, path.stem
    for old in (tmp_path / "old" / format).glob(f"*/north/{stamp(5)}.*"):
        before, after = read_file(old)[1], read_file(project.out / old.relative_to(tmp_path / "old" / format))[1]
        assert [{name: row[name] for name in before[0]} for row in after] == before
    ann = [row for row in project.rows("sessions") if row["user_pseudo_id"] == "ann"]
    assert len(ann) == 38 and {row["last_non_direct_source"] for row in ann} == {"letter"}
    assert len(project.rows("transactions")) == 17
    persons = {row["user_key"]: (int(row["sessions"]), int(row["transactions"])) for row in project.rows("users")}
    assert persons == {"device:ann": (38, 17), "device:owl": (20, 0)}
    assert {str(row["date"]) for row in project.rows("traffic")} == {str(day(number)) for number in range(13, 19)}
    before = everything_in(project.out)
    project.update()
    assert everything_in(project.out) == before


def test_state_holds_nothing_past_its_lookback(tmp_path):
    def visits(number):
        tags = {"source": "source-of-day-0", "medium": "email", "page_location": "https://shop.example/page-of-day-0"}
        item = {"item_id": "item-of-day-0", "item_list_name": "list-of-day-0"}
        first = [hit("select_item", "regular", 0, hours, 0, [item], **tags) for hours in (1, 2, 3)]
        return [hit(user="regular", on=number, session=number, source="google", medium="cpc")] if number else first

    project = Project(tmp_path, sessions={"lookback_days": 2}, item_attribution={"lookback_hours": 24})
    for days, is_kept in ((range(6), True), (range(6, 48), False)):
        project.play(days, visits, "--tables", "sessions,attributed_items")
        state = b"".join(path.read_bytes() for path in (project.out / ".ga4-state").iterdir())
        assert [name + b"-of-day-0" in state for name in (b"source", b"page", b"item", b"list")] == [is_kept] * 4


def test_the_people_of_a_table_that_is_added_late_are_those_of_a_full_run(project):
    def with_a_member(number):
        order = hit("purchase", f"device{number % 3}", number, 12, number, transaction_id=f"M{number}", value=2.0)
        return [*shop(number), hit("first_visit", f"v{number}", number), order | {"user_id": f"m{number % 2}"}]

    project.play(range(30), with_a_member, "--tables", "sessions,transactions", keeps=3)
    project.play(range(30, 42), with_a_member, "--tables", "users,identities,cohorts", keeps=3)
    project.check("--tables", "sessions,transactions,users,identities,cohorts")


def test_a_bot_is_kept_in_pieces(project):
    def bot(number):
        page = f"https://shop.example/{'x' * 200}"
        return [
            hit(user="bot", on=number, hours=i / 900, session=number * 9 + i // 5000, page_location=f"{page}{i}")
            for i in range(20_000)
        ]

    options = ("--tables", "sessions,pages", "--memory-limit", "16M", "--threads", 2, "--set", "final_after_days=0")
    project.play([0, 1, 9, 10], bot, *options)
    project.check(*options, other_checks=["export"])
