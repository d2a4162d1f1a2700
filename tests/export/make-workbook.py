"""Makes workbooks for the tests of corrected copies.

make-workbook.py office FILE [1904]   one with all that an office puts into a workbook
make-workbook.py rows FILE CSV...     a sheet for each file; numbers and ISO dates become such
make-workbook.py xml FILE SHEET       one around the worksheet in the file SHEET. Its styles 1
                                      to 4 are a date and time, "A"000, 0.00 and [h]:mm.
"""

import csv
import sys
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from openpyxl import Workbook
from openpyxl.chart import BarChart, Reference
from openpyxl.comments import Comment
from openpyxl.styles import PatternFill
from openpyxl.utils.datetime import CALENDAR_MAC_1904

SCHEMAS = "http://schemas.openxmlformats.org"
MAIN = f'xmlns="{SCHEMAS}/spreadsheetml/2006/main"'
KINDS = f"{SCHEMAS}/officeDocument/2006/relationships"
TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml"


def at(hour):
    return datetime.fromisoformat(f"2024-01-15 {hour:02}:00")


def make_office(path, system="1900"):
    book = Workbook()
    if system == "1904":
        book.epoch = CALENDAR_MAC_1904
    sheet = book.active
    sheet.title = "Stays"
    sheet.append(["Room", "Start", "End", "Guest", "Price"])
    sheet.append([101, at(9), at(11), "Ada", 80])
    sheet.append([101, at(10), at(12), "Bob", 92.5])
    sheet.append([102, at(14), at(15), "Cy", 70])
    sheet.append([102, at(14), at(15), "Cy", 70])
    for row in sheet.iter_rows(min_row=2):
        row[0].fill = PatternFill("solid", fgColor="FFEE00")
        row[1].number_format = row[2].number_format = "dd/mm/yyyy hh:mm"
        row[4].number_format = "0.00"
    sheet["D3"].comment = Comment("Late", "Desk")
    sheet.column_dimensions["D"].width = 33
    sheet.auto_filter.ref = "A1:E5"
    totals = book.create_sheet("Totals")
    totals.append(["Sum", "=SUM(Stays!E2:E5)"])
    chart = BarChart()
    chart.add_data(Reference(sheet, 5, 2, 5, 5))
    totals.add_chart(chart)
    book.save(path)
    if path.endswith(".xlsm"):
        with ZipFile(path, "a") as archive:
            archive.writestr("xl/vbaProject.bin", bytes(range(256)))


def to_value(text):
    for read in (int, float, datetime.fromisoformat):
        with suppress(ValueError):
            return read(text)
    return text or None


def make_rows(path, *sources):
    book = Workbook()
    book.remove(book.active)
    for source in map(Path, sources):
        sheet = book.create_sheet(source.stem)
        for row in csv.reader(source.read_text(encoding="utf-8").splitlines()):
            sheet.append(list(map(to_value, row)))
    book.save(path)


def list_links(*links):
    each = (
        f'<Relationship Id="{kind}" Type="{KINDS}/{kind}" Target="{target}"/>'
        for kind, target in links
    )
    start = f'<Relationships xmlns="{SCHEMAS}/package/2006/relationships">'
    return f"{start}{''.join(each)}</Relationships>"


def make_xml(path, source):
    inner = [("worksheet", "sheet.xml"), ("styles", "styles.xml"), ("calcChain", "calcChain.xml")]
    types = "".join(
        f'<Override PartName="/xl/{name}" ContentType="{TYPE}.{kind}+xml"/>'
        for kind, name in [("sheet.main", "workbook.xml"), *inner]
    )
    styles = "".join(f'<xf numFmtId="{number}"/>' for number in (0, 22, 164, 2, 46))
    parts = {
        "[Content_Types].xml": f'<Types xmlns="{SCHEMAS}/package/2006/content-types">'
        '<Default Extension="rels" '
        'ContentType="application/vnd.openxmlformats-package.relationships+xml"/>'
        f"{types}</Types>",
        "_rels/.rels": list_links(("officeDocument", "xl/workbook.xml")),
        "xl/_rels/workbook.xml.rels": list_links(*inner),
        "xl/workbook.xml": f'<workbook {MAIN} xmlns:r="{KINDS}"><sheets>'
        '<sheet name="S" sheetId="1" r:id="worksheet"/></sheets>'
        "<definedNames/><extLst/></workbook>",
        "xl/styles.xml": f'<styleSheet {MAIN}><numFmts><numFmt numFmtId="164" '
        'formatCode="&quot;A&quot;000"/></numFmts><fonts><font/></fonts><fills><fill>'
        "<patternFill/></fill></fills><borders><border/></borders>"
        f"<cellStyleXfs><xf/></cellStyleXfs><cellXfs>{styles}</cellXfs><cellStyles>"
        '<cellStyle name="Normal" xfId="0"/></cellStyles></styleSheet>',
        "xl/calcChain.xml": f'<calcChain {MAIN}><c r="A3" i="1"/></calcChain>',
        "xl/sheet.xml": Path(source).read_bytes(),
    }
    with ZipFile(path, "w", ZIP_DEFLATED) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)


if __name__ == "__main__":
    {"office": make_office, "rows": make_rows, "xml": make_xml}[sys.argv[1]](*sys.argv[2:])
