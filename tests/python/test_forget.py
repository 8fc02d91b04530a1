"""`ga4 forget`: the folder must become what it would be had the users never come, but for the sums."""

import resource

import ga4 as library
import pytest
from command import day, everything_in, ga4, hit, lines, put
from update_support import FORMATS, SOCK, Project, read_file, shop

SECRETS = (b"phone.7731", b"laptop.9914", b"member-4410", b"-guest.2207", b"secret-page")
OF_USERS = {"user_pseudo_id", "user_id", "session_key", "user_key", "event_id", "unique_item_id", "text"}


def to_forget(number):
    """The phone signs in on the first day only, and the laptop on the last."""
    item = {**SOCK, "item_params": [{"key": "note", "value": {"string_value": "secret-page"}}]}
    page = {"page_location": "https://shop.example/secret-page"}
    return [
        hit("purchase", "phone.7731", number, 10, number, [item], transaction_id=f"P{number}", value=5.0)
        | {"user_id": "member-4410" if number == 0 else None},
        hit("select_item", "laptop.9914", number, 11, -number, [SOCK], note="secret-page")
        | {"user_id": "member-4410" if number == 13 else None},
        hit("scroll", "-guest.2207", number, 12, None, **page),
    ]


def with_them(number):
    return lines(*shop(number), *to_forget(number)) + b'{"user_pseudo_id": "phone.7731", "event_name": [}\n'


def rows_of_users(folder, pattern):
    found = {}
    for path in folder.glob(pattern):
        for row in read_file(path)[1]:
            if OF_USERS & set(row):
                table = path.relative_to(folder).parts[0].split(".")[0]
                found.setdefault(table, []).append(repr(row))
    return {table: sorted(rows) for table, rows in found.items()}


def assert_forgotten(project, days):
    for number in days:
        put(project.root / f"archive/north/events_{day(number):%Y%m%d}.json", lines(*shop(number)))
    assert rows_of_users(project.out, "*/north/*") == rows_of_users(project.run_whole(), "*")
    for name, contents in everything_in(project.out).items():
        assert not contents or not any(secret in contents for secret in SECRETS), name


def played(root, format="ndjson"):
    project = Project(root, format=format)
    for number in range(12):
        project.export(number, with_them(number))
    project.today = 12
    project.update("--keep-going")
    project.play([12, 13], with_them, "--keep-going")
    return project


@pytest.mark.parametrize("format", FORMATS)
def test_a_user_and_their_devices_leave_every_partition_and_checkpoint(tmp_path, format):
    project = played(tmp_path, format)
    (tmp_path / "exports").rename(tmp_path / "elsewhere")
    before, run = everything_in(project.out), project.manifest()["run"]
    assert "Erased" in project.forget("--user", "member-4410", "--user=-guest.2207").stdout
    assert_forgotten(project, range(14))
    after, manifest = everything_in(project.out), project.manifest()
    changed = {name for name in before if name.count("/") == 2 and before[name] != after.get(name)}
    assert set(manifest["removed"]) | set(manifest["replaced"]) & set(before) == changed and manifest["run"] == run + 1
    assert not any(name.startswith(("traffic/", "ecommerce/", "checks/")) for name in changed)

    (tmp_path / "elsewhere").rename(tmp_path / "exports")
    project.play([14], with_them, "--keep-going")
    assert_forgotten(project, range(15))
    project.update("--keep-going", "--backfill", day(0))
    assert_forgotten(project, range(15))


def test_ids_can_come_from_a_file_or_from_python(tmp_path):
    project = played(tmp_path)
    names = put(tmp_path / "ids.csv", '"phone.7731"\r\n\r\n laptop.9914\r\n'.encode("utf-16"))
    project.forget("--users", names)
    summary = library.forget(tmp_path / "exports.json", project.out, "-guest.2207")
    assert summary.rows_erased > 14 and summary.partitions_replaced > 14
    assert_forgotten(project, range(14))


def test_a_partition_that_is_put_back_is_erased_too(tmp_path):
    project = played(tmp_path)
    path = project.out / f"sessions/north/{day(0):%Y%m%d}.ndjson"
    saved = path.read_bytes()
    path.unlink()
    project.forget("--user", "member-4410", "--user=-guest.2207")
    put(path, saved)
    project.update("--keep-going")
    assert_forgotten(project, range(14))


def test_what_cannot_be_done_whole_changes_nothing(tmp_path):
    project = Project(tmp_path, columns=[{"name": "note"}])
    project.play(range(3), with_them, "--keep-going")
    before = everything_in(project.out)

    def refused(*options, **keywords):
        complaint = project.forget(*options, **keywords).stderr
        assert everything_in(project.out) == before
        return complaint

    assert "no id" in refused(status=2)
    assert "ids.csv:2" in refused("--users", put(tmp_path / "ids.csv", b"a\nb,c\n"), status=2)
    small_disk = {"preexec_fn": lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (500, 500))}
    assert "File too large" in refused("--user", "ann", status=1, **small_disk)
    assert "a column note" in refused("--user", "ann", "--set", "columns=[]", status=2)
    assert "not a folder" in ga4("forget", "--out", tmp_path / "typo", "--user", "ann", status=2).stderr
    assert not (tmp_path / "typo").exists()

    project.forget("--user", "ann")
    (project.out / ".ga4-state/forgotten").unlink()
    assert "would come back" in project.refused("--keep-going")
