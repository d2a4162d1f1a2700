"""Prints what other programs' readers find in an exported file.

    read-back.py csv FILE SEPARATOR   its rows
    read-back.py sheet FILE NAME      a sheet's rows; numbers and dates are marked # and @
    read-back.py formats FILE NAME    the number formats of its cells, below the header
    read-back.py layout FILE NAME     a sheet's panes, filter, widths, fills and date formats
    read-back.py sheets FILE          the sheets' names
    read-back.py parts FILE           how many parts a workbook has, all of which must be XML
    read-back.py part FILE NAME       one of them
    read-back.py changes OLD NEW      the parts that differ, then each cell that does

A row is a line, with a bar between cells. Bars, per cent signs and control characters are written
as %7C and so on.
"""

import csv
import re
import sys
from collections.abc import Iterable
from datetime import datetime, time, timedelta
from pathlib import Path
from xml.etree import ElementTree
from zipfile import ZipFile

from openpyxl import load_workbook
from openpyxl.cell import Cell


def show(cells: Iterable[str]) -> None:
    cells = list(cells)
    while cells and not cells[-1]:
        cells.pop()
    escaped = (re.sub(r"[\x00-\x1f|%]", lambda m: f"%{ord(m[0]):02X}", cell) for cell in cells)
    sys.stdout.buffer.write(("|".join(escaped) + "\n").encode())


def read_csv(path: str, separator: str) -> None:
    csv.field_size_limit(1 << 22)
    with Path(path).open(encoding="utf-8-sig", newline="") as file:
        for row in csv.reader(file, delimiter=separator, strict=True):
            show(row)


def describe(cell: Cell) -> str:
    if cell.value is None:
        return ""
    if isinstance(cell.value, datetime):
        return "@" + (cell.value + timedelta(milliseconds=500)).isoformat(" ", "seconds")
    if isinstance(cell.value, time):
        return f"@{cell.value}"
    if cell.data_type == "n":
        return f"#{cell.value}"
    assert cell.data_type == "s", f"{cell.coordinate} is not text"
    # openpyxl leaves Excel's own escapes in place.
    return re.sub(r"_x([0-9A-Fa-f]{4})_", lambda m: chr(int(m[1], 16)), cell.value)


def read_sheet(path: str, name: str) -> None:
    for row in load_workbook(path)[name].iter_rows():
        show(map(describe, row))


def read_formats(path: str, name: str) -> None:
    for row in load_workbook(path)[name].iter_rows(min_row=2):
        show(cell.number_format for cell in row)


def read_layout(path: str, name: str) -> None:
    sheet = load_workbook(path)[name]
    rows = list(sheet.iter_rows(min_row=2))
    show(["frozen", sheet.freeze_panes])
    show(["filter", sheet.auto_filter.ref])
    show(["shaded", *(str(sum(cell.fill.fill_type == "solid" for cell in row)) for row in rows)])
    show(["dates", *(cell.number_format for row in rows for cell in row if cell.is_date)])
    narrow = (
        cell.coordinate
        for row in sheet.iter_rows()
        for cell in row
        if sheet.column_dimensions[cell.column_letter].width < len(describe(cell).lstrip("#@")) - 3
    )
    show(["too narrow", *narrow])


def read_names(path: str) -> None:
    show(load_workbook(path).sheetnames)


def count_parts(path: str) -> None:
    with ZipFile(path) as archive:
        print(len([ElementTree.fromstring(archive.read(name)) for name in archive.namelist()]))


def read_part(path: str, name: str) -> None:
    with ZipFile(path) as archive:
        ElementTree.fromstring(archive.read(name))
        sys.stdout.buffer.write(archive.read(name))


def list_cells(path: str) -> dict[str, tuple[str, object]]:
    return {
        f"{sheet.title}!{cell.coordinate}": (
            cell.value if cell.data_type == "f" else describe(cell),
            [repr(look) for look in (cell.number_format, cell.font, cell.fill, cell.border)],
        )
        for sheet in load_workbook(path)
        for row in sheet.iter_rows()
        for cell in row
    }


def read_changes(old_path: str, new_path: str) -> None:
    with ZipFile(old_path) as old, ZipFile(new_path) as new:
        parts = [{name: side.read(name) for name in side.namelist()} for side in (old, new)]
    show(sorted(name for name in parts[0] | parts[1] if parts[0].get(name) != parts[1].get(name)))
    before = list_cells(old_path)
    for place, (value, looks) in list_cells(new_path).items():
        old_value, old_looks = before.get(place, ("", looks))
        if (value, looks) != (old_value, old_looks):
            show([place, value, "" if looks == old_looks else "restyled"])


if __name__ == "__main__":
    readers = {
        "csv": read_csv,
        "sheet": read_sheet,
        "formats": read_formats,
        "layout": read_layout,
        "sheets": read_names,
        "parts": count_parts,
        "part": read_part,
        "changes": read_changes,
    }
    readers[sys.argv[1]](*sys.argv[2:])
