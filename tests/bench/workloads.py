"""What is timed, and what it must achieve. To add a workload, add a line to WORKLOADS."""

from dataclasses import dataclass, replace

from goals import (
    Goal,
    either,
    faster,
    figure_within,
    memory_beyond_peer,
    memory_within,
    scratch_within,
    seconds_within,
    time_within,
    workbook_within,
)
from inputs import HERE, Input
from jobs import (
    BOOK,
    CONFLICTS,
    SORTED,
    WHOLE_JOB,
    Job,
    calamine,
    copy,
    duckdb_conflicts,
    duckdb_sort,
    empty_window,
    free_rooms,
    gnu_sort,
    libical,
    libxlsxwriter,
    recurring_ical_events,
    resolve,
    roomsort,
    roomsort_views,
    roomsort_window,
    suggest,
)
from library import LIBRARY
from repairs import REPAIRS
from tables import SORTS


@dataclass(frozen=True)
class Workload:
    name: str
    jobs: list[Job]  # the first is judged; the others are its peers
    goals: list[Goal]


PLAIN = Input()
TENFOLD = Input(scale=10)
QUOTED = Input("quoted")
SMALL = Input(rows=5000)
LONG = Input(rows=10_000_000)  # there is time to cancel it, whatever --rows says
WORKBOOK = Input("workbook", scale=0.05)
CALENDAR = Input("calendar", rows=100_000)
DENSE = Input("dense")
FOR_A_WORKBOOK = Input(scale=0.05)
LIST_ONLY = ("--conflicts", CONFLICTS)
NOWHERE = ("--sorted", "/dev/null")  # it sorts whole rows, as the window does, and saves none
CAP = memory_within(256)
ON_PLAIN = roomsort(PLAIN, label="Roomsort on plain")


def shape(name: str, scale: float = 1, outputs: tuple[str, ...] = WHOLE_JOB) -> Workload:
    source = Input(name, scale)
    jobs = [roomsort(source, outputs=outputs), gnu_sort(source), duckdb_sort(source), copy(source)]
    speed = either(faster(2, "GNU sort", "DuckDB"), time_within(1.5, "copy"))
    return Workload(name, jobs, [speed, CAP])


def spelling(name: str, times: float = 1.25) -> Workload:
    """The plain bookings, written in another way."""
    return Workload(name, [roomsort(Input(name)), ON_PLAIN], [time_within(times), CAP])


def conflicts(name: str, source: Input, times: float) -> Workload:
    jobs = [roomsort(source, outputs=LIST_ONLY), duckdb_conflicts(source)]
    return Workload(name, jobs, [faster(times), CAP])


def also(name: str, outputs: tuple[str, ...]) -> Workload:
    source = Input("taught")
    rooms_alone = roomsort(source, outputs=outputs, label="Roomsort without --also")
    jobs = [roomsort(source, "--also", "Teacher", outputs=outputs), rooms_alone]
    return Workload(name, jobs, [time_within(2), CAP])


def with_rooms(name: str, source: Input, times: float, *options: str) -> Workload:
    """Beside a job that knows nothing of the rooms but their names."""
    names_alone = roomsort(source, "--size", "none", label="Roomsort on names alone")
    return Workload(name, [roomsort(source, *options), names_alone], [time_within(times), CAP])


def tuned(name: str, options: str, goal: Goal) -> Workload:
    jobs = [roomsort(PLAIN, *options.split()), roomsort(PLAIN, label="Roomsort untuned")]
    return Workload(name, jobs, [goal])


def on_threads(count: int) -> Job:
    """With an output, the disk would set the time."""
    return roomsort(PLAIN, f"--threads={count}", outputs=NOWHERE, label=f"--threads {count}")


def views(name: str) -> Workload:
    goals = [
        figure_within("choose", "choosing a conflict", 100),
        figure_within("jump", "jumping", 100),
        figure_within("zoom", "zooming", 100),
        figure_within("first_matches", "a search's first matches", 300),
        figure_within("search", "a whole search"),
        figure_within("stall", "every turn of the main loop", 50),
        memory_beyond_peer(256),
    ]
    return Workload(f"views-{name}", [roomsort_views(Input(name)), empty_window(SMALL)], goals)


def resolving(name: str, source: Input, *goals: Goal) -> Workload:
    check = roomsort(source, outputs=("--sorted", SORTED), label="check --sorted")
    return Workload(name, [resolve(source), check], [*goals, CAP])


WORKLOADS = [
    Workload(
        "plain",
        [roomsort(PLAIN), gnu_sort(PLAIN), duckdb_sort(PLAIN), copy(PLAIN)],
        [either(faster(7, "GNU sort", "DuckDB"), time_within(2, "copy")), scratch_within(0.6), CAP],
    ),
    conflicts("conflicts", PLAIN, 9),
    conflicts("conflicts-dense", DENSE, 2),
    conflicts("small", SMALL, 2),
    Workload("quoted", [roomsort(QUOTED), duckdb_sort(QUOTED)], [faster(4), CAP]),
    Workload(
        "workbook", [roomsort(WORKBOOK, outputs=LIST_ONLY), calamine(WORKBOOK)], [faster(4), CAP]
    ),
    Workload(
        "workbook-corrected",
        [resolve(WORKBOOK), roomsort(WORKBOOK, outputs=LIST_ONLY, label="its check")],
        [time_within(3), CAP],  # the check itself, and twice that for the copy
    ),
    with_rooms("room-list", PLAIN, 1.25, "--rooms", str(HERE / "rooms.csv")),
    with_rooms("too-small", Input("seated"), 2),
    also("also", WHOLE_JOB),
    also("also-conflicts", LIST_ONLY),
    Workload(
        "calendar",
        [roomsort(CALENDAR, outputs=()), recurring_ical_events(CALENDAR), libical(CALENDAR)],
        [faster(20, "recurring-ical-events"), faster(1, "libical"), CAP],
    ),
    Workload(
        "series",
        [
            roomsort(Input("weekly", scale=0.1), outputs=LIST_ONLY),
            roomsort(Input(scale=1.2), outputs=LIST_ONLY, label="Roomsort on a row a meeting"),
        ],
        [time_within(1.5), CAP],
    ),
    spelling("semicolons"),
    spelling("dotted"),
    spelling("legacy"),
    spelling("timestamps"),
    spelling("words", 1.5),
    Workload(
        "many-nonlatin",
        [roomsort(Input("many-nonlatin")), replace(ON_PLAIN, is_yardstick=True)],
        [time_within(1.5), CAP],
    ),
    shape("oneroom"),
    shape("manyrooms"),
    shape("skewed"),
    shape("sorted"),
    shape("reversed"),
    shape("problems"),
    shape("longnames"),
    shape("nonlatin"),
    shape("dense", outputs=("--sorted", SORTED)),  # its list would be as large as the input
    shape("wide", scale=0.125),  # as many bytes as plain, not as many rows
    shape("columns", scale=0.125),
    resolving("resolve", PLAIN, time_within(4)),
    resolving("resolve-dense", Input("dense")),
    resolving("resolve-oneroom", Input("oneroom")),
    resolving("resolve-manyrooms", Input("manyrooms")),
    *(Workload(name, jobs, [*goals, CAP]) for name, (jobs, goals) in REPAIRS.items()),
    Workload("suggestions", [suggest(PLAIN)], [seconds_within(0.2), CAP]),
    Workload(
        "free-rooms",
        [free_rooms(PLAIN)],
        [
            figure_within("free", "a free room", 100),
            figure_within("other", "the nearest times for a whole week"),
            figure_within("usage", "usage"),
            CAP,
        ],
    ),
    tuned("little-memory", "--memory 32M", memory_within(32)),
    tuned("many-rounds", "--chunk-rows 50000 --fan-in 2", CAP),
    Workload("threads", [on_threads(2), on_threads(1)], [faster(1.7)]),
    Workload("tenfold", [roomsort(TENFOLD), copy(TENFOLD)], [time_within(1.5), CAP]),
    *(Workload(name, jobs, [faster(3), CAP]) for name, jobs in (SORTS | LIBRARY).items()),
    Workload(
        "export-csv",
        [roomsort(DENSE), roomsort(DENSE, outputs=("--sorted", SORTED), label="the job alone")],
        [time_within(2), CAP],
    ),
    Workload(
        "many-files",
        [
            replace(
                roomsort(Input("files", scale), outputs=("--conflicts", BOOK), label=label),
                is_yardstick=True,
            )
            for scale, label in ((0.002, "Roomsort"), (0.0002, "a tenth of the files"))
        ],
        [time_within(15), CAP],
    ),
    Workload(
        "export-workbook",
        [roomsort(FOR_A_WORKBOOK, outputs=("--sorted", BOOK)), libxlsxwriter(FOR_A_WORKBOOK)],
        [faster(5), workbook_within(1.2), CAP],
    ),
    Workload(
        "window-job",
        [
            roomsort_window(PLAIN, "job"),
            roomsort(PLAIN, outputs=NOWHERE, label="the command line"),
        ],
        [time_within(1.1)],
    ),
    Workload(
        "window-first",
        [
            roomsort_views(PLAIN, "first"),
            roomsort(PLAIN, outputs=LIST_ONLY, label="conflicts only"),
        ],
        [time_within(1.2)],
    ),
    Workload(
        "window-start", [roomsort_window(SMALL, "ready"), empty_window(SMALL)], [time_within(1.75)]
    ),
    Workload("window-preview", [roomsort_window(PLAIN, "preview")], [seconds_within(0.3)]),
    Workload("window-cancel", [roomsort_window(LONG, "cancel")], [seconds_within(0.5)]),
    Workload(
        "window-resolve",
        [roomsort_views(PLAIN, "resolve"), empty_window(SMALL)],
        [
            figure_within("suggest", "suggestions", 200),
            figure_within("ready", "the first suggestions after the check"),
            figure_within("jump", "jumping in the plan", 100),
            memory_beyond_peer(256),
        ],
    ),
    Workload(
        "window-apply",
        [roomsort_views(Input("twice", rows=3_000_000), "apply"), empty_window(SMALL)],
        [figure_within("stall", "the longest stall", 100), memory_beyond_peer(256)],
    ),
    views("plain"),
    views("dense"),
    views("oneroom"),
    views("manyrooms"),
]
