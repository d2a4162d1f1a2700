"""Turns the plain bookings on standard input into the workbook that is named."""

import csv
import io
import sys
from datetime import date, time

import openpyxl

rows = csv.reader(io.TextIOWrapper(sys.stdin.buffer, encoding="utf-8"))
workbook = openpyxl.Workbook(write_only=True)
sheet = workbook.create_sheet("Bookings")
sheet.append(next(rows))
for room, start_day, start, end_day, end, *others in rows:
    starts = [date.fromisoformat(start_day), time.fromisoformat(start)]
    ends = [date.fromisoformat(end_day), time.fromisoformat(end)]
    sheet.append([room, *starts, *ends, *others])
workbook.save(sys.argv[1])
