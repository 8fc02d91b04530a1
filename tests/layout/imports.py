"""Checks that the folders of lib/ import one way, and that what differs between systems stays in the platform layer."""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

# A folder may include its own headers and those of the folders before it.
ORDER = "base formats event input output config hits rows users rules tables store engine job".split()  # noqa: SIM905
# These know nothing of GA4, and so of no public header but the one with the status and the string view.
GENERAL = ("base", "formats")
PLATFORM_LAYER = "lib/base/platform.c"

INCLUDE = re.compile(r'^\s*#\s*include\s*["<](.+?)[">]')
COMMENT_OR_STRING = re.compile(r"""/\*.*?\*/|//[^\n]*|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'""", re.S)
# The build for macOS finds whatever else it lacks.
SYSTEM_SPECIFIC = re.compile(
    r"\b(__linux__|__APPLE__|__MACH__|__GLIBC__|st_[acm]tim(?:spec|espec)?|SOCK_CLOEXEC|O_TMPFILE|fsync|fdatasync"
    r"|sync_file_range|posix_fallocate|posix_fadvise|strerror_r|qsort_r|memrchr|mempcpy|pipe2|sched_getaffinity"
    r"|getrandom|syscall)\b"
)


def included_file(root: Path, source: Path, name: str) -> Path | None:
    """Relative to the root; None for a header of the system."""
    found = [folder / name for folder in (source.parent, root / "lib", root / "include") if (folder / name).is_file()]
    return found[0].resolve().relative_to(root) if found else None


def refusal(source: Path, header: Path) -> str | None:
    if source.parts[0] != "lib":
        return "only the public API is for use outside lib/" if header.parts[0] == "lib" else None
    folder = source.parts[1]
    if header.parts[0] not in ("lib", "include"):
        return "lib/ includes nothing from outside"
    if header.parts[0] == "include":
        return f"{folder}/ knows nothing of GA4" if folder in GENERAL and header.name != "base.h" else None
    if header.parts[1] in ORDER[ORDER.index(folder) + 1 :]:
        return f"{header.parts[1]}/ comes after {folder}/"
    return None


def violations_in(root: Path, source: Path) -> Iterator[str]:
    if source.parts[0] == "lib" and source.parts[1] not in ORDER:
        yield f"{source}: its folder has no place in the order"
        return
    text = (root / source).read_text()
    for number, line in enumerate(text.splitlines(), 1):
        include = INCLUDE.match(line)
        header = include and included_file(root, root / source, include[1])
        if header and (reason := refusal(source, header)):
            yield f"{source}:{number}: includes {header}, but {reason}"
    if source.as_posix() != PLATFORM_LAYER and source.parts[0] != "examples":
        code = COMMENT_OR_STRING.sub(lambda match: "\n" * match[0].count("\n") or " ", text)
        for number, line in enumerate(code.splitlines(), 1):
            for name in SYSTEM_SPECIFIC.findall(line):
                yield f"{source}:{number}: {name} belongs in {PLATFORM_LAYER}"


def violations(root: Path) -> list[str]:
    folders = ("lib", "include", "bindings", "examples")
    sources = sorted(path.relative_to(root) for folder in folders for path in (root / folder).rglob("*.[ch]"))
    if not sources:
        return [f"{root} holds no C files"]
    return [line for source in sources if source.parts[1] != "vendor" for line in violations_in(root, source)]


if __name__ == "__main__":
    sys.exit("\n".join(violations(Path.cwd().resolve())) or None)
