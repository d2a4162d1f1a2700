"""`write PATH` turns the plain bookings on standard input into a workbook; `read PATH` reads one
with openpyxl, as a peer."""

import csv
import io
import json
import sys
from datetime import date, time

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


if __name__ == "__main__":
    {"write": write, "read": read}[sys.argv[1]](sys.argv[2])
