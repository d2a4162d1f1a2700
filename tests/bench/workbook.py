"""`write PATH` turns the plain bookings on standard input into a workbook; `read PATH` reads one
with openpyxl, as a peer. `export CLI INPUT PATH` writes the conflict list of INPUT with openpyxl,
as a peer, and times only the writing."""

import csv
import io
import json
import subprocess
import sys
from datetime import date, datetime, time
from time import perf_counter

import openpyxl


def write(path: str) -> None:
    rows = csv.reader(io.TextIOWrapper(sys.stdin.buffer, encoding="utf-8"))
    workbook = openpyxl.Workbook(write_only=True)
    sheet = workbook.create_sheet("Bookings")
    sheet.append(next(rows))
    for room, start_day, start, end_day, end, *others in rows:
        starts = [date.fromisoformat(start_day), time.fromisoformat(start)]
        ends = [date.fromisoformat(end_day), time.fromisoformat(end)]
        sheet.append([room, *starts, *ends, *others])
    workbook.save(path)


def read(path: str) -> None:
    sheet = openpyxl.load_workbook(path, read_only=True).active
    rooms = [row[0] for row in sheet.iter_rows(min_row=2, values_only=True)]
    print(json.dumps({"checked": len(rooms), "rooms": len(set(rooms))}))


def export(cli: str, source: str, path: str) -> None:
    listing = subprocess.check_output([cli, "check", source, "--conflicts", "-"])
    header, *lines = csv.reader(io.StringIO(listing.decode("utf-8-sig")))
    moment = datetime.fromisoformat
    rows = [
        [int(group), room, moment(start), moment(end), int(overlaps), file, int(row), *others]
        for group, room, start, end, overlaps, file, row, *others in lines
    ]
    began = perf_counter()
    workbook = openpyxl.Workbook(write_only=True)
    sheet = workbook.create_sheet("Conflicts")
    for cells in (header, *rows):
        sheet.append(cells)
    workbook.save(path)
    print(json.dumps({"own_seconds": perf_counter() - began}))


if __name__ == "__main__":
    {"write": write, "read": read, "export": export}[sys.argv[1]](*sys.argv[2:])
