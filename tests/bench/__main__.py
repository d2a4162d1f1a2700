"""Times Roomsort against its peers and prints a Markdown table.

Each workload's programs take turns, and the best time of each counts. The exit status is 1 if a
program failed or outputs disagreed; a missed target is only reported.
"""

import argparse
import fnmatch
import sys
from pathlib import Path

from goals import Verdict
from inputs import Inputs
from jobs import BenchError
from measure import measure_in_turn
from report import Row, draw_chart, format_table
from workloads import WORKLOADS, Workload


def count(text: str) -> int:
    if int(text) < 1:
        raise argparse.ArgumentTypeError("must be at least 1")
    return int(text)


def parse_options() -> argparse.Namespace:
    names = ", ".join(workload.name for workload in WORKLOADS)
    parser = argparse.ArgumentParser("./dev bench", description=__doc__, epilog=f"Names: {names}.")
    add = parser.add_argument
    add("names", nargs="*", default=["*"], metavar="NAME", help="workloads or patterns (all)")
    add("--skip", action="append", default=[], metavar="NAME", help="leave these workloads out")
    add("--rows", type=count, default=10_000_000, help="rows in the usual input (ten million)")
    add("--runs", type=count, default=3, help="turns for each program (3)")
    add("--folder", type=Path, help="for inputs, outputs and scratch (in the build folder)")
    add("--delete-inputs", action="store_true", help="delete each input after its last use")
    add("--chart", type=Path, metavar="SVG", help="also draw the times")
    add("--build", type=Path, required=True, help=argparse.SUPPRESS)
    options = parser.parse_args()
    for pattern in options.names + options.skip:
        if not any(matches(workload, [pattern]) for workload in WORKLOADS):
            parser.error(f"no workload is called {pattern}; there are {names}")
    return options


def matches(workload: Workload, patterns: list[str]) -> bool:
    return any(fnmatch.fnmatch(workload.name, pattern) for pattern in patterns)


def run_workload(workload: Workload, inputs: Inputs, runs: int) -> Row:
    print(f"{workload.name}…", file=sys.stderr)
    try:
        subject, *peers = measure_in_turn(workload.jobs, inputs, runs)
    except BenchError as error:
        print(f"  {error}", file=sys.stderr)
        return Row(workload.name, None, [], [Verdict(str(error).splitlines()[0], "", False)])
    verdicts = [goal(subject, peers) for goal in workload.goals]
    for result in (subject, *peers):
        print(f"  {result.job.label}: {result.seconds:.3f} s", file=sys.stderr)
    return Row(workload.name, subject, peers, verdicts)


def main() -> int:
    options = parse_options()
    inputs = Inputs(options.build, options.folder or options.build / "bench", options.rows)
    waiting = [w for w in WORKLOADS if matches(w, options.names) and not matches(w, options.skip)]
    rows = []
    while waiting:
        workload = waiting.pop(0)
        rows.append(run_workload(workload, inputs, options.runs))
        if options.delete_inputs:
            needed = {job.input for later in waiting for job in later.jobs}
            inputs.delete({job.input for job in workload.jobs}, keeping=needed)
    print(format_table(rows))
    if options.chart:
        options.chart.write_text(draw_chart(rows), encoding="utf-8")
    return 0 if all(row.subject for row in rows) else 1


if __name__ == "__main__":
    sys.exit(main())
