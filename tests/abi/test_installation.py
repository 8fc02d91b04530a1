"""The installed headers and libraries, as a host's compiler and linker see them."""

import re

import pytest
from installed import BUILD, CC, ROOT, run

HEADERS = sorted(path.name for path in ROOT.glob("include/ga4/*.h"))
VERSION = re.findall(r'#define GA4_VERSION "(.+)"', (ROOT / "include/ga4/base.h").read_text())[0]


def declared(prefix):
    """Every function in the headers, whether or not it is marked GA4_API."""
    code = run(CC, "-E", "-P", f"-I{prefix}/include", prefix / "include/ga4/ga4.h")
    names = set(re.findall(r"\b(ga4_\w+)\(", code))
    assert "ga4_push_json" in names
    return names


def defined(*arguments):
    """Names with their versions; the version nodes themselves are left out."""
    lines = [line.split() for line in run("nm", "--defined-only", "--extern-only", *arguments).splitlines()]
    return {line[2] for line in lines if len(line) == 3 and line[1] != "A"}


def test_the_shared_library_exports_the_headers_with_versions(prefix, libdir):
    exports = dict(name.split("@@") for name in defined("--dynamic", libdir / "libga4.so"))
    assert set(exports) == declared(prefix)
    released = dict(
        re.findall(r"<elf-symbol name='(\w+)' version='(.+?)'", (ROOT / "tests/abi/libga4.abi").read_text())
    )
    assert released.items() <= exports.items()
    added = {version for name, version in exports.items() if name not in released}
    assert added.isdisjoint(released.values()) and all(version.startswith("GA4_") for version in added)


def test_the_static_library_exports_the_headers(prefix, libdir):
    assert defined(libdir / "libga4.a") == declared(prefix)


def test_the_static_library_is_machine_code(libdir):
    sections = run("readelf", "--sections", "--wide", libdir / "libga4.a")
    assert ".text" in sections
    assert ".gnu.lto" not in sections


def test_the_shared_library_has_a_soname_and_needs_only_libc(libdir):
    dynamic = run("readelf", "--dynamic", libdir / "libga4.so")
    assert re.findall(r"soname: \[(.+)\]", dynamic) == ["libga4.so.0"]
    assert {"libc"} <= set(re.findall(r"Shared library: \[(\w+)", dynamic)) <= {"libc", "libm", "libpthread"}


@pytest.mark.parametrize("header", HEADERS)
@pytest.mark.parametrize("language, standard", [("c", "c99"), ("c++", "c++11")])
def test_each_header_compiles_alone(prefix, header, language, standard):
    strict = ["-pedantic", "-Wall", "-Wextra", "-Wundef", "-Werror", "-fsyntax-only"]
    run(CC, f"-std={standard}", *strict, f"-I{prefix}/include", "-x", language, "-", input=f"#include <ga4/{header}>\n")


def test_cplusplus_links_to_every_function(prefix, libdir, tmp_path):
    functions = ", ".join(f"(void (*)()){name}" for name in declared(prefix))
    source = f"#include <ga4/ga4.h>\nvoid (*functions[])() = {{{functions}}};\nint main() {{}}\n"
    flags = [f"-I{prefix}/include", f"-L{libdir}", "-lga4"]
    run("c++", "-x", "c++", "-", "-o", tmp_path / "program", *flags, input=source)


def test_a_host_keeps_its_own_cjson(prefix, libdir, tmp_path):
    cjson = ROOT / "lib/vendor/cjson"
    inputs = [ROOT / "tests/abi/own_cjson.c", cjson / "cJSON.c", libdir / "libga4.a"]
    run(CC, f"-I{prefix}/include", f"-I{cjson}", *inputs, "-lm", "-pthread", "-o", tmp_path / "host")
    assert run(tmp_path / "host") == "good 0\nbad 2\ncalls into the host 0\nown 7, hooks kept 1\n"


def test_the_static_library_fits_into_a_plugin(libdir, tmp_path):
    archive = ["-Wl,--whole-archive", libdir / "libga4.a", "-Wl,--no-whole-archive"]
    run(CC, "-shared", "-Wl,-z,defs,-z,text", *archive, "-lm", "-pthread", "-o", tmp_path / "plugin.so")


def test_everything_has_one_version(prefix, libdir):
    assert run("pkg-config", "--modversion", libdir / "pkgconfig/ga4.pc").strip() == VERSION
    assert VERSION in run(prefix / "bin/ga4", "--version").split()
    assert (libdir / "libga4.so").resolve().name == f"libga4.so.{VERSION}"


def test_no_package_file_names_a_folder_of_the_build(prefix, libdir):
    files = [libdir / "pkgconfig/ga4.pc", *libdir.glob("cmake/ga4/*")]
    for folder in (ROOT, BUILD, prefix.parent, "/usr/local"):
        assert [file.name for file in files if str(folder) in file.read_text()] == []
