"""A PEP 517 and PEP 660 backend that needs only the standard library, CMake and a C compiler."""

import base64
import hashlib
import io
import os
import platform
import re
import shutil
import subprocess
import sys
import sysconfig
import tarfile
import tempfile
import tomllib
import zipfile
from pathlib import Path

HERE = Path(__file__).resolve().parent
# An sdist carries the C sources in this folder; in the repository they are two levels up.
SDIST_SOURCES = "libga4"
ROOT = HERE / SDIST_SOURCES if (HERE / SDIST_SOURCES).is_dir() else HERE.parents[1]
C_SOURCES = ("CMakeLists.txt", "include", "lib", "pkgconfig", "bindings/cli", "bindings/python/CMakeLists.txt")
C_SOURCES_OF_PACKAGE = "bindings/python/native"
LIBRARIES = ("libga4_cli", "libga4_python")
OLDEST_MACOS = "11.0"
PROJECT = tomllib.loads((HERE / "pyproject.toml").read_text())["project"]
VERSION = re.findall(r'#define GA4_VERSION "(.+)"', (ROOT / "include/ga4/base.h").read_text())[0]
STEM = f"{PROJECT['name']}-{VERSION}"


def _files(base: Path, *names: str) -> dict[str, bytes]:
    paths = [path for name in names for path in (base / name, *sorted((base / name).rglob("*")))]
    kept = [path for path in paths if path.is_file() and "__pycache__" not in path.parts and path.stem not in LIBRARIES]
    return {path.relative_to(base).as_posix(): path.read_bytes() for path in kept}


def _metadata() -> bytes:
    lines = ["Metadata-Version: 2.2", f"Name: {PROJECT['name']}", f"Version: {VERSION}"]
    lines += [f"Summary: {PROJECT['description']}", f"Requires-Python: {PROJECT['requires-python']}"]
    for extra, needs in PROJECT["optional-dependencies"].items():
        lines += [f"Provides-Extra: {extra}", *(f'Requires-Dist: {need}; extra == "{extra}"' for need in needs)]
    return "\n".join([*lines, ""]).encode()


def _target() -> tuple[str, str, list[str]]:
    """The platform's name, its libraries' suffix, and the CMake options that build for it."""
    if sys.platform == "darwin":
        # Python's own platform may be universal2, and name an older system than the compiler would build for.
        machine = platform.machine()
        options = [f"-DCMAKE_OSX_ARCHITECTURES={machine}", f"-DCMAKE_OSX_DEPLOYMENT_TARGET={OLDEST_MACOS}"]
        return f"macosx-{OLDEST_MACOS}-{machine}", ".dylib", options
    return sysconfig.get_platform(), ".so", []


def _compile() -> dict[str, bytes]:
    if not shutil.which("cmake"):
        raise SystemExit("Building libga4 needs CMake and a C compiler, and cmake is not on the PATH.")
    _, suffix, options = _target()
    with tempfile.TemporaryDirectory() as build:
        subprocess.run(["cmake", "-S", ROOT, "-B", build, "-DCMAKE_BUILD_TYPE=Release", *options], check=True)
        jobs = os.environ.get("CMAKE_BUILD_PARALLEL_LEVEL") or str(os.cpu_count() or 1)
        subprocess.run(["cmake", "--build", build, "--target", "ga4_python", "--parallel", jobs], check=True)
        return {f"ga4/{name}{suffix}": Path(build, name + suffix).read_bytes() for name in LIBRARIES}


def _record_line(name: str, content: bytes) -> str:
    digest = base64.urlsafe_b64encode(hashlib.sha256(content).digest()).rstrip(b"=").decode()
    return f"{name},sha256={digest},{len(content)}\n"


def _write_wheel(wheel_directory: str, files: dict[str, bytes]) -> str:
    # ctypes ties the wheel to a platform but to no version of Python.
    tag = "py3-none-" + re.sub(r"[-.]", "_", _target()[0])
    info = f"{STEM}.dist-info"
    scripts = "".join(f"{name} = {target}\n" for name, target in PROJECT["scripts"].items())
    files[f"{info}/licenses/cJSON"] = (ROOT / "lib/vendor/cjson/LICENSE").read_bytes()
    files[f"{info}/METADATA"] = _metadata()
    files[f"{info}/WHEEL"] = f"Wheel-Version: 1.0\nGenerator: libga4\nRoot-Is-Purelib: false\nTag: {tag}\n".encode()
    files[f"{info}/entry_points.txt"] = f"[console_scripts]\n{scripts}".encode()
    files[f"{info}/RECORD"] = ("".join(map(_record_line, files, files.values())) + f"{info}/RECORD,,\n").encode()
    wheel = Path(wheel_directory, f"{STEM}-{tag}.whl")
    wheel.parent.mkdir(parents=True, exist_ok=True)
    with zipfile.ZipFile(wheel, "w") as archive:
        for name, content in files.items():
            entry = zipfile.ZipInfo(name)
            entry.external_attr = 0o100644 << 16
            archive.writestr(entry, content, zipfile.ZIP_DEFLATED)
    return wheel.name


def build_wheel(wheel_directory: str, config_settings: object = None, metadata_directory: object = None) -> str:
    return _write_wheel(wheel_directory, _files(HERE, "ga4") | _compile())


def build_editable(wheel_directory: str, config_settings: object = None, metadata_directory: object = None) -> str:
    """The libraries go beside the Python source, which is used where it lies."""
    for name, content in _compile().items():
        # Writing into a library that a process has loaded would crash it.
        (HERE / name).unlink(missing_ok=True)
        (HERE / name).write_bytes(content)
    return _write_wheel(wheel_directory, {f"{PROJECT['name']}.pth": os.fsencode(HERE) + b"\n"})


def build_sdist(sdist_directory: str, config_settings: object = None) -> str:
    files = _files(HERE, "pyproject.toml", "build_backend.py", "ga4") | {"PKG-INFO": _metadata()}
    sources = _files(ROOT, *C_SOURCES, C_SOURCES_OF_PACKAGE)
    files |= {f"{SDIST_SOURCES}/{name}": content for name, content in sources.items()}
    sdist = Path(sdist_directory, f"{STEM}.tar.gz")
    sdist.parent.mkdir(parents=True, exist_ok=True)
    with tarfile.open(sdist, "w:gz") as archive:
        for name, content in files.items():
            entry = tarfile.TarInfo(f"{STEM}/{name}")
            entry.size, entry.mtime = len(content), int((HERE / "pyproject.toml").stat().st_mtime)
            archive.addfile(entry, io.BytesIO(content))
    return sdist.name
