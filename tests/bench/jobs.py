"""The programs that are timed. In a command, {input}, {work} and {build} stand for paths.

A program writes its rows to SORTED or CONFLICTS, and may print one JSON object of counts.
"""

import sys
from dataclasses import dataclass

from inputs import HERE, Input

SORTED = "{work}/sorted.csv"
CONFLICTS = "{work}/conflicts.csv"
BOOK = "{work}/book.xlsx"
SCRATCH = "{work}/scratch"
SCREEN = (str(HERE.parent / "ui/headless"), "env", f"XDG_CACHE_HOME={SCRATCH}")

WHOLE_JOB = ("--sorted", SORTED, "--conflicts", CONFLICTS)

DUCKDB_CONFLICTS = """
    with b as (select *, StartDate + StartTime s, EndDate + EndTime e from '{input}')
    select * exclude (s, e) from b window w as (partition by Room order by s)
    qualify max(e) over (w rows between unbounded preceding and 1 preceding) > s
        or lead(s) over w < e
    order by Room, s"""


class BenchError(Exception):
    """A program failed, or its output cannot be trusted."""


@dataclass(frozen=True)
class Job:
    label: str
    input: Input
    command: tuple[str, ...]
    keeps_bytes: bool = False  # its sorted rows are the input's, byte for byte
    is_yardstick: bool = False  # it has no result that another's could be compared with
    drops_rows: bool = False  # it keeps one row of each key


def roomsort(
    source: Input, *options: str, outputs: tuple[str, ...] = WHOLE_JOB, label: str = "Roomsort"
) -> Job:
    check = ("{build}/app/roomsort-cli", "check", "{input}", "--json", "--temp-dir", SCRATCH)
    return Job(label, source, (*check, *outputs, *options), keeps_bytes=True)


def resolve(source: Input, *options: str) -> Job:
    command = ("{build}/app/roomsort-cli", "resolve", "{input}", "--json", "--temp-dir", SCRATCH)
    corrected = "{work}/corrected." + ("xlsx" if source.shape == "workbook" else "csv")
    outputs = ("--corrected", corrected, "--changes", "{work}/changes.csv")
    return Job("Roomsort resolving", source, (*command, *outputs, *options))


def suggest(source: Input) -> Job:
    command = ("{build}/tests/bench/suggest", "{input}", SCRATCH)
    return Job("Roomsort's slowest suggestion", source, command, is_yardstick=True)


def free_rooms(source: Input) -> Job:
    command = ("{build}/tests/bench/free-rooms", "{input}", SCRATCH)
    return Job("Roomsort's check, as in the window", source, command, is_yardstick=True)


def gnu_sort(source: Input) -> Job:
    sort = ("env", "LC_ALL=C", "sort", "-s", "-t,", "-k1,3", "-S", "256M", "--parallel={cores}")
    return Job("GNU sort", source, (*sort, "-T", SCRATCH, "{input}", "-o", SORTED), True)


def duckdb(source: Input, query: str, output: str) -> Job:
    script = f"set temp_directory = '{SCRATCH}'; copy ({query}) to '{output}'"
    return Job("DuckDB", source, ("duckdb", "-no-init", "-c", script))


def duckdb_sort(source: Input) -> Job:
    if source.shape == "quoted":
        start = "strptime(StartDate || ' ' || StartTime, '%m/%d/%Y %I:%M %p')"
        query = f"from read_csv('{{input}}', all_varchar = true) order by Room, {start}"
    else:
        query = "from '{input}' order by Room, StartDate, StartTime"
    return duckdb(source, query, SORTED)


def duckdb_conflicts(source: Input) -> Job:
    return duckdb(source, DUCKDB_CONFLICTS, CONFLICTS)


def copy(source: Input) -> Job:
    command = ("cp", "--reflink=never", "{input}", "{work}/copy")
    return Job("copy", source, command, is_yardstick=True)


def calamine(source: Input) -> Job:
    python = "{build}/../tools/calamine/bin/python"
    return Job("calamine", source, (python, "-I", str(HERE / "calamine.py"), "{input}"))


def libxlsxwriter(source: Input) -> Job:
    return Job("libxlsxwriter", source, ("{build}/tests/bench/write-workbook", "{input}", BOOK))


def recurring_ical_events(source: Input) -> Job:
    command = (sys.executable, str(HERE / "calendars.py"), "expand", "{input}")
    return Job("recurring-ical-events", source, command)


def libical(source: Input) -> Job:
    command = ("{build}/tests/bench/parse-calendar", "{input}")
    return Job("libical", source, command, is_yardstick=True)


def window(label: str, source: Input, what: str, *program: str) -> Job:
    driver = (sys.executable, str(HERE / "window.py"), what)
    return Job(label, source, (*SCREEN, *driver, *program), is_yardstick=what != "job")


def roomsort_window(source: Input, what: str) -> Job:
    return window("Roomsort's window", source, what, "{build}/app/roomsort", "{input}")


def roomsort_views(source: Input, *mode: str) -> Job:
    command = (*SCREEN, "{build}/tests/bench/views", "{input}", *mode)
    return Job("Roomsort's window", source, command)


def empty_window(source: Input) -> Job:
    return window("empty window", source, "ready", "{build}/tests/bench/empty-window")
