"""Times whole processes, each followed by a sync."""

import json
import os
import subprocess
import tempfile
import threading
import time
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from agreement import Facts, check_agreement, gather_facts
from inputs import Inputs
from jobs import BenchError, Job


@dataclass(frozen=True)
class Result:
    job: Job
    n_rows: int
    input_bytes: int
    seconds: float
    resident_bytes: int
    scratch_bytes: int
    workbook_bytes: int
    figures: dict[str, float]  # further times, in seconds, that the program took itself
    plan: dict[str, int]  # how many it moved and left unresolved, if it made one


class ScratchWatch(threading.Thread):
    """Samples the size of a peer's scratch folder. Roomsort's files have no names, so it reports
    its own peak."""

    def __init__(self, folder: Path) -> None:
        super().__init__(daemon=True)
        self.folder, self.peak, self.done = folder, 0, threading.Event()

    def run(self) -> None:
        while not self.done.wait(0.1):
            with suppress(FileNotFoundError):
                self.peak = max(self.peak, sum(f.stat().st_size for f in self.folder.iterdir()))


def run_timed(job: Job, command: list[str], work: Path) -> tuple[float, int, Facts]:
    """Returns the seconds, the peak resident bytes, and the JSON that was printed."""
    # A direct child's peak would include this program's own, from before the exec.
    timed = ["time", "--format=%M", f"--output={work / 'resident'}", *command]
    os.sync()
    start = time.perf_counter()
    run = subprocess.run(timed, stdin=subprocess.DEVNULL, capture_output=True, text=True)
    os.sync()
    seconds = time.perf_counter() - start
    if run.returncode != 0:
        raise BenchError(f"{job.label} failed with status {run.returncode}\n{run.stderr.strip()}")
    _, brace, rest = run.stdout.partition("{")
    printed = json.JSONDecoder().raw_decode(brace + rest)[0] if brace else {}
    return seconds, int((work / "resident").read_text()) * 1024, printed


def measure_once(job: Job, inputs: Inputs, with_facts: bool) -> tuple[Result, Facts]:
    source, n_rows = inputs.get(job.input), inputs.count_rows(job.input)
    with tempfile.TemporaryDirectory(dir=source.parent, prefix="work-") as name:
        work = Path(name)
        places = {"input": source, "work": work, "build": inputs.build}
        cores = len(os.sched_getaffinity(0))
        command = [part.format(cores=cores, **places) for part in job.command]
        watch = ScratchWatch(work / "scratch")
        watch.folder.mkdir()
        watch.start()
        try:
            seconds, resident, printed = run_timed(job, command, work)
        finally:
            watch.done.set()
        facts = gather_facts(job, work, printed, n_rows) if with_facts else {}
        workbook_bytes = sum(path.stat().st_size for path in work.glob("*.xlsx"))
    result = Result(
        job,
        n_rows,
        source.stat().st_size,
        printed.get("own_seconds", seconds),
        printed.get("own_resident_bytes", resident),
        printed.get("scratch_bytes", watch.peak),
        workbook_bytes,
        printed.get("figures", {}),
        {name: printed[name] for name in ("moved", "unresolved") if name in printed},
    )
    return result, facts


def summarise(turns: tuple[Result, ...]) -> Result:
    """The best time, but the worst use of memory and disk."""
    return replace(
        min(turns, key=lambda turn: turn.seconds),
        resident_bytes=max(turn.resident_bytes for turn in turns),
        scratch_bytes=max(turn.scratch_bytes for turn in turns),
        figures={name: min(turn.figures[name] for turn in turns) for name in turns[0].figures},
    )


def measure_in_turn(jobs: list[Job], inputs: Inputs, runs: int) -> list[Result]:
    first = [measure_once(job, inputs, with_facts=True) for job in jobs]
    for n_rows in {result.n_rows for result, _ in first}:
        check_agreement([(result.job, facts) for result, facts in first if result.n_rows == n_rows])
    rounds = [[result for result, _ in first]]
    for _ in range(runs - 1):
        rounds.append([measure_once(job, inputs, with_facts=False)[0] for job in jobs])
    return [summarise(turns) for turns in zip(*rounds, strict=True)]
