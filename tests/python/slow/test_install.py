"""pip installs the package, with no index, into a fresh environment; it then works away from the checkout."""

import os
import shutil
import subprocess
import sys
import tarfile
import venv

import ga4
import pytest
from support import ROOT, SAMPLE

PACKAGE = ROOT / "bindings/python"
CLEAN = {name: value for name, value in os.environ.items() if name not in ("PYTHONPATH", "GA4_LIBRARY_DIR")}


def built(hook, folder, package=PACKAGE):
    script = f"import build_backend; build_backend.{hook}({str(folder)!r})"
    subprocess.run([sys.executable, "-c", script], cwd=package, env=CLEAN, check=True)
    [file] = folder.iterdir()
    return file


SOURCES = {
    "folder": lambda _: PACKAGE,
    "git": lambda _: f"git+{ROOT.as_uri()}@{head()}#subdirectory=bindings/python",
    "sdist": lambda folder: built("build_sdist", folder),
    "wheel": lambda folder: built("build_wheel", folder),
}


def head():
    return subprocess.check_output(["git", "-C", ROOT, "rev-parse", "HEAD"], text=True).strip()


@pytest.fixture
def run(tmp_path):
    """Runs a program of a fresh environment."""

    def run(program, *arguments):
        command = [tmp_path / "venv/bin" / program, *arguments]
        return subprocess.run(command, cwd=tmp_path, env=CLEAN, capture_output=True, text=True)

    venv.create(tmp_path / "venv", with_pip=True)
    return run


def test_an_editable_install_follows_the_source(run, tmp_path):
    for name in ("bindings", "include", "lib", "pkgconfig"):
        shutil.copytree(ROOT / name, tmp_path / "checkout" / name)
    shutil.copy(ROOT / "CMakeLists.txt", tmp_path / "checkout")
    package = tmp_path / "checkout/bindings/python"
    installed = run("pip", "install", "--no-index", "-e", package)
    assert installed.returncode == 0, installed.stderr
    assert run("ga4", "classify", "google", "cpc").stdout == "Paid Search\n"
    with (package / "ga4/__init__.py").open("a") as source:
        source.write("edited = 7\n")
    assert run("python", "-c", "import ga4; print(ga4.edited)").stdout == "7\n"

    with tarfile.open(built("build_sdist", tmp_path / "dist", package)) as sdist:
        assert [name for name in sdist.getnames() if name.endswith((".so", ".dylib"))] == []


@pytest.mark.parametrize("source", SOURCES)
def test_pip_installs_it(source, run, tmp_path):
    installed = run("pip", "install", "--no-index", SOURCES[source](tmp_path / "dist"))
    assert installed.returncode == 0, installed.stderr
    assert f"Version: {ga4.__version__}\n" in run("pip", "show", "libga4").stdout

    script = f"import ga4; print(sum(row['events'] for row in ga4.run({str(SAMPLE)!r})['sessions']))"
    assert int(run("python", "-c", script).stdout) == sum(row["events"] for row in ga4.run(SAMPLE)["sessions"])
    assert run("ga4", "run", SAMPLE, "--out", "out").returncode == 0
