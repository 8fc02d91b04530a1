"""The check of imports fails on each kind of violation, and on nothing else."""

import subprocess
import sys
from pathlib import Path

import pytest

CLEAN = {
    "include/ga4/base.h": "",
    "include/ga4/event.h": "#include <ga4/base.h>",
    "lib/base/text.h": "#include <ga4/base.h>\n#include <string.h>",
    "lib/base/platform.c": "#ifdef __APPLE__\n#endif",
    "lib/rules/touch.h": '#include "base/text.h"\n#include <ga4/event.h>\n/* no\nfsync */ char *name = "memrchr";',
    "lib/engine/ingest/push.h": '#include "rules/touch.h"',
    "bindings/cli/main.c": "#include <ga4/event.h>",
}


def check(root, files):
    for name, text in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text)
    command = [sys.executable, Path(__file__).with_name("imports.py")]
    done = subprocess.run(command, cwd=root, capture_output=True, text=True)
    return done.returncode, done.stderr


def test_a_clean_tree_passes_and_an_empty_one_does_not(tmp_path):
    assert check(tmp_path, {})[0] == 1
    assert check(tmp_path, CLEAN) == (0, "")


@pytest.mark.parametrize(
    ("name", "text", "reason"),
    [
        ("lib/rules/gate.c", '#include "engine/ingest/push.h"', "engine/ comes after rules/"),
        ("lib/rules/gate.c", " # include <engine/ingest/push.h>", "engine/ comes after rules/"),
        ("lib/rules/gate.h", '#include "../engine/ingest/push.h"', "engine/ comes after rules/"),
        ("lib/formats/csv/csv.c", "#include <ga4/event.h>", "knows nothing of GA4"),
        ("lib/job/run.c", '#include "../../bindings/cli/main.c"', "nothing from outside"),
        ("lib/extras/more.c", "", "no place in the order"),
        ("bindings/cli/cli.c", '#include "base/text.h"', "only the public API"),
        ("bindings/cli/cli.c", '#include "../../lib/base/text.h"', "only the public API"),
        ("lib/job/run.c", "/* a\nb */\nint synced = fsync(1);", ":3: fsync belongs in"),
        ("lib/job/run.c", "#ifdef __linux__", "__linux__ belongs in"),
    ],
)
def test_a_violation_fails(tmp_path, name, text, reason):
    status, message = check(tmp_path, CLEAN | {name: text})
    assert status == 1 and message.startswith(name) and reason in message and message.count("\n") == 1
