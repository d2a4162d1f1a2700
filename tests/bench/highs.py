"""highs.py FILE: the fewest moves that clear the hotels or term of schedules.py, by HiGHS."""

import csv
import datetime
import json
import sys
from collections import defaultdict
from pathlib import Path

import highspy
from schedules import WEEKS


def list_moments(row: dict[str, str]) -> list[object]:
    if "Arrival" in row:
        first, end = (datetime.date.fromisoformat(row[name]) for name in ("Arrival", "Departure"))
        return list(range(first.toordinal(), end.toordinal()))
    hours = range(*(int(row[name].split(":")[0]) for name in ("Start", "End")))
    return [(row["Day"], week, hour) for week in WEEKS[row["Weeks"]] for hour in hours]


def count_fewest_moves(rows: list[dict[str, str]]) -> int:
    """A variable for each row and each room that fits it."""
    seats = {row["Room"]: int(row.get("Seats", 0)) for row in rows}
    costs: list[int] = []
    choices: list[list[int]] = []
    rivals: dict[tuple[str, object], list[int]] = defaultdict(list)
    for row in rows:
        choices.append([])
        moments = list_moments(row)
        for room in (room for room in seats if seats[room] >= int(row.get("Students", 0))):
            choices[-1].append(len(costs))
            for moment in moments:
                rivals[room, moment].append(len(costs))
            costs.append(room != row["Room"])

    solver, count = highspy.Highs(), len(costs)
    solver.setOptionValue("output_flag", False)
    solver.addVars(count, [0] * count, [1] * count)
    solver.changeColsCost(count, range(count), costs)
    solver.changeColsIntegrality(count, range(count), [highspy.HighsVarType.kInteger] * count)
    for least, groups in (1, choices), (0, sorted(set(map(tuple, rivals.values())))):
        for group in groups:
            solver.addRow(least, 1, len(group), group, [1] * len(group))
    solver.run()
    if solver.getModelStatus() != highspy.HighsModelStatus.kOptimal:
        sys.exit(solver.modelStatusToString(solver.getModelStatus()))
    return round(solver.getObjectiveValue())


if __name__ == "__main__":
    with Path(sys.argv[1]).open(newline="", encoding="utf-8") as file:
        table = list(csv.DictReader(file))
    sites = sorted({row.get("Hotel", "") for row in table})
    moved = sum(count_fewest_moves([r for r in table if r.get("Hotel", "") == s]) for s in sites)
    print(json.dumps({"checked": len(table), "moved": moved, "unresolved": 0}))
