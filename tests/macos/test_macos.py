"""What .ci/macos has compiled and linked, read with LLVM's tools. Nothing here runs it."""

import importlib
import re
import subprocess
import zipfile
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
BUILD = ROOT / "build-macos"
DECLARED = {
    name
    for path in ROOT.glob("include/ga4/*.h")
    for name in re.findall(r"^GA4_API .*?(ga4_\w+)\(", path.read_text(), re.M)
}


def output(*command):
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout


@pytest.mark.parametrize("name", ["libga4.dylib", "libga4.a"])
def test_a_library_shows_the_public_names_alone(name):
    names = set(re.findall(r" [A-Z] _(\w+)$", output("llvm-nm", "--defined-only", "--extern-only", BUILD / name), re.M))
    assert "ga4_push_json" in names
    assert names - {"__dso_handle", "_mh_dylib_header"} == DECLARED  # zig's linker adds those two


@pytest.mark.parametrize("name", ["ga4", "libga4.dylib", "libga4_cli.dylib", "libga4_python.dylib"])
def test_it_needs_the_system_alone(name):
    headers = output("llvm-objdump", "--macho", "--private-headers", BUILD / name)
    assert "ARM64" in headers and "NOUNDEFS" in headers
    needed = set(re.findall(r"LC_LOAD_DYLIB\n.*\n +name (\S+)", headers))
    assert needed - {"/usr/lib/libiconv.2.dylib"} == {"/usr/lib/libSystem.B.dylib"}


def test_a_program_links_to_the_static_library(tmp_path):
    inputs = [ROOT / "examples/print_sessions.c", BUILD / "libga4.a", "-liconv"]
    output(ROOT / "tests/macos/zig-cc", f"-I{ROOT}/include", *inputs, "-o", tmp_path / "program")
    assert " T _ga4_finish\n" in output("llvm-nm", tmp_path / "program")


def test_the_wheel_holds_libraries_for_its_tag(tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "bindings/python")
    backend = importlib.import_module("build_backend")
    with monkeypatch.context() as mac:
        mac.setenv("CMAKE_TOOLCHAIN_FILE", str(ROOT / "tests/macos/toolchain.cmake"))
        mac.setattr("sys.platform", "darwin")
        mac.setattr("platform.machine", lambda: "arm64")
        name = backend.build_wheel(str(tmp_path))
    assert name.endswith("-py3-none-macosx_11_0_arm64.whl")
    with zipfile.ZipFile(tmp_path / name) as wheel:
        for library in ("ga4/libga4_cli.dylib", "ga4/libga4_python.dylib"):
            headers = output("llvm-objdump", "--macho", "--private-headers", wheel.extract(library, tmp_path))
            assert "ARM64" in headers and "minos 11.0" in headers
