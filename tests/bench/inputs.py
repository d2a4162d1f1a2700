"""Makes the input files, and keeps them for the next run."""

import shutil
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

from schedules import MAKERS

HERE = Path(__file__).parent
TABLE_SHAPES = ("table", "records", "short")
ROWS_IN_FILE = 20


def write_unlike_files(folder: Path, count: int) -> None:
    """Each has columns of its own, and all its bookings clash with those of one other."""
    folder.mkdir()
    for file in range(count):
        lines = [f"Room,Start,End,Remark {file},Detail {file}"] + [
            f"R{file // 2}-{row},2024-01-15 09:00,2024-01-15 10:00,Note {row},{file:05x}{row:03x}"
            for row in range(ROWS_IN_FILE)
        ]
        (folder / f"{file}.csv").write_text("\n".join(lines) + "\n", encoding="utf-8")


@dataclass(frozen=True)
class Input:
    shape: str = "plain"  # one of make-bookings' or make-table's shapes, or as in Inputs.make()
    scale: float = 1  # of --rows
    rows: int | None = None  # whatever --rows is


@dataclass(frozen=True)
class Inputs:
    build: Path
    folder: Path
    usual_rows: int

    def count_rows(self, wanted: Input) -> int:
        return wanted.rows or max(1, round(self.usual_rows * wanted.scale))

    def locate(self, wanted: Input) -> Path:
        suffix = {"workbook": "xlsx", "calendar": "ics", "files": "d"}.get(wanted.shape, "csv")
        return self.folder.resolve() / f"{wanted.shape}-{self.count_rows(wanted)}.{suffix}"

    def get(self, wanted: Input) -> Path:
        path = self.locate(wanted)
        if not path.exists():
            self.folder.mkdir(parents=True, exist_ok=True)
            partial = path.with_suffix(".partial")
            self.make(wanted, partial)
            partial.rename(path)
        return path

    def make(self, wanted: Input, path: Path) -> None:
        name = "make-table" if wanted.shape in TABLE_SHAPES else "make-bookings"
        maker, rows = self.build / "tests/bench" / name, str(self.count_rows(wanted))
        if wanted.shape == "workbook":
            table = subprocess.check_output([maker, "plain", rows])
            writer = [sys.executable, HERE / "workbook.py", path]
            subprocess.run(writer, input=table, check=True)
        elif wanted.shape == "calendar":
            subprocess.run([sys.executable, HERE / "calendars.py", "write", rows, path], check=True)
        elif wanted.shape == "files":
            write_unlike_files(path, int(rows) // ROWS_IN_FILE)
        elif wanted.shape in MAKERS:
            with path.open("w", encoding="utf-8") as text:
                text.writelines(f"{line}\n" for line in MAKERS[wanted.shape](int(rows), 1))
        else:
            with path.open("wb") as file:
                subprocess.run([maker, wanted.shape, rows], stdout=file, check=True)

    def delete(self, used: set[Input], keeping: set[Input]) -> None:
        for path in set(map(self.locate, used)) - set(map(self.locate, keeping)):
            if path.is_dir():
                shutil.rmtree(path)
            path.unlink(missing_ok=True)
