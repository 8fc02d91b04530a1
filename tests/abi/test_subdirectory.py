"""libga4 as a part of a host's CMake project."""

import re

from installed import ROOT, run

HOST = f"""
cmake_minimum_required(VERSION 3.16)
project(host C)
add_subdirectory("{ROOT}" ga4)
add_executable(host host.c)
target_link_libraries(host PRIVATE ga4::ga4_static)
"""

PROGRAM = """
#if defined(NDEBUG) || defined(__OPTIMIZE__) || defined(_FILE_OFFSET_BITS)
#error the host was given options that it did not ask for
#endif
#include <ga4/ga4.h>
#include <stdio.h>
int main(void) { puts(ga4_status_text(GA4_NO_MEMORY)); }
"""


def build_type(build):
    return re.findall(r"^CMAKE_BUILD_TYPE:STRING=(.*)", (build / "CMakeCache.txt").read_text(), re.M)


def test_a_host_keeps_its_own_options(tmp_path):
    (tmp_path / "CMakeLists.txt").write_text(HOST)
    (tmp_path / "host.c").write_text(PROGRAM)
    run("cmake", "-S", tmp_path, "-B", tmp_path / "build")
    assert build_type(tmp_path / "build") == [""]
    assert not (tmp_path / "build/compile_commands.json").exists()
    run("cmake", "--build", tmp_path / "build", "--target", "host", "--parallel", 2)
    assert run(tmp_path / "build/host") == "out of memory\n"


def test_by_itself_it_is_optimised(tmp_path):
    run("cmake", "-S", ROOT, "-B", tmp_path)
    assert build_type(tmp_path) == ["Release"]
