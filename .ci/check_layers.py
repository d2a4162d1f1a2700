"""Checks which folder may include which, and that only the platform layer knows the system."""

import re
import sys
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path, PurePosixPath

# Where each part's quoted includes are looked for, after the file's own folder.
ROOTS = {"core": ["core"], "lib": ["core"], "ui": ["ui", "core"], "app": ["ui", "core"]}
PLATFORM = PurePosixPath("core/base/platform")

INCLUDE = re.compile(r'^\s*#\s*include\s*([<"])(.+?)[>"]', re.MULTILINE)
COMMENT_OR_TEXT = re.compile(
    r"""/\*.*?\*/|//[^\n]*|"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'""", re.DOTALL
)
WINDOW_HEADER = re.compile(r"adwaita\.h|g[dst]k/.*")
SYSTEM_HEADER = re.compile(
    r"(sys|linux|asm|net|netinet|arpa)/.*|glib/gstdio\.h|glib-unix\.h|gio/g(unix|win32).*"
    r"|(alloca|byteswap|dirent|dlfcn|endian|errno|fcntl|getopt|glob|grp|io|langinfo|malloc|poll"
    r"|pthread|pwd|sched|semaphore|signal|spawn|strings|termios|unistd|windows)\.h"
)
# What the headers of standard C and GLib also declare, but Windows lacks, has in 32 bits, or
# does otherwise.
SYSTEM_NAME = re.compile(
    r"\b(errno|off_t|ssize_t|locale_t|pthread_\w+|g_bit_(storage|nth_[lm]sf)|G_M(AXU?|IN)LONG"
    r"|long|time_t|U?LONG_M(AX|IN)|(0x[0-9a-fA-F]+|[0-9]+)([uU]?[lL]|[lL][uU])"
    r"|(memmem|memrchr|mempcpy|rawmemchr|strchrnul|stpcpy|strcasestr|strn?casecmp|strsep|strndup"
    r"|strverscmp|qsort_r|v?asprintf|getline|getdelim|fileno|fdopen|fseeko?|ftello?|fopen|fopencookie"
    r"|fmemopen|open_memstream|realpath|mkstemp|secure_getenv|newlocale|uselocale|strto[du]?_?l"
    r"|aligned_alloc|posix_memalign|(local|gm)time_r|timegm|strptime|labs|lround|lrint|atol|qsort"
    r"|__builtin_(clz|ctz|clrsb|ffs|parity|popcount|[su](add|sub|mul))l(_overflow)?)(?=\s*\())\b"
)

Folder = PurePosixPath
# For each folder, the folders beside it that it includes, each with one place where it does.
Graph = dict[Folder, dict[Folder, str]]


def find_header(project: Path, source: PurePosixPath, name: str) -> PurePosixPath | None:
    """None for one that is generated."""
    for folder in [source.parent, *ROOTS[source.parts[0]], *ROOTS]:
        if (project / folder / name).is_file():
            return PurePosixPath((project / folder / name).resolve().relative_to(project))
    return None


def part_ways(source: PurePosixPath, header: PurePosixPath) -> tuple[Folder, Folder] | None:
    """The two folders, side by side, that hold them. A folder and its subfolder are one whole."""
    for depth, (own, other) in enumerate(
        zip(source.parent.parts, header.parent.parts, strict=False)
    ):
        if own != other:
            return Folder(*source.parts[:depth], own), Folder(*header.parts[:depth], other)
    return None


def goes_up(own: Folder, other: Folder, core_order: list[str]) -> bool:
    if len(own.parts) == 1:
        return other.name not in ROOTS[own.name]
    return own.parent.name == "core" and core_order.index(other.name) > core_order.index(own.name)


def find_route(graph: Graph, start: Folder, goal: Folder) -> list[str] | None:
    routes: dict[Folder, list[str]] = {start: []}
    waiting = [start]
    for folder in waiting:
        for other, place in graph.get(folder, {}).items():
            if other not in routes:
                routes[other] = [*routes[folder], place]
                waiting.append(other)
    return routes.get(goal)


def find_circles(graph: Graph) -> Iterator[str]:
    told = set()
    for own, others in graph.items():
        for other, place in others.items():
            back = find_route(graph, other, own)
            if back and (circle := frozenset([place, *back])) not in told:
                told.add(circle)
                yield f"{own} and {other} include each other: {'; '.join([place, *back])}"


def check_portable(source: PurePosixPath, text: str) -> Iterator[str]:
    for bracket, name in INCLUDE.findall(text):
        if bracket == "<" and SYSTEM_HEADER.fullmatch(name):
            yield f"{source}: only {PLATFORM} may include <{name}>"
        if source.parts[0] in ("core", "lib") and WINDOW_HEADER.fullmatch(name):
            yield f"{source}: only the window may include <{name}>"
    code = INCLUDE.sub("", COMMENT_OR_TEXT.sub('""', text))
    for name in sorted({match[0] for match in SYSTEM_NAME.finditer(code)}):
        yield f"{source}: {name} is not portable; see base/bytes.h and {PLATFORM}"


def check(project: Path) -> Iterator[str]:
    core_order = re.findall(r"^subdir\('(.+)'\)", (project / "core/meson.build").read_text(), re.M)
    graph: Graph = defaultdict(dict)
    for path in sorted(path for part in ROOTS for path in (project / part).rglob("*.[ch]")):
        source = PurePosixPath(path.relative_to(project))
        text = path.read_text(encoding="utf-8")
        if source.parent != PLATFORM or (source.suffix == ".h" and "-private" not in source.name):
            yield from check_portable(source, text)
        for bracket, name in INCLUDE.findall(text):
            header = find_header(project, source, name) if bracket == '"' else None
            folders = header and part_ways(source, header)
            if folders and goes_up(*folders, core_order):
                yield f"{source}: {folders[0]} may not include {header}"
            elif folders:
                graph[folders[0]].setdefault(folders[1], f"{source} includes {name}")
    yield from find_circles(graph)


def main() -> int:
    findings = list(check(Path(sys.argv[1]).resolve()))
    for finding in findings:
        print(finding)
    return 1 if findings else 0


if __name__ == "__main__":
    sys.exit(main())
