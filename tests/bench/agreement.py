"""Checks that programs gave the same answer, before their times are trusted."""

import hashlib
import re
from itertools import combinations
from pathlib import Path
from zipfile import ZipFile

from jobs import BenchError, Job

Facts = dict[str, object]

COUNTS = ("checked", "bookings", "rooms", "bookings_in_conflict")


def digest_rows(path: Path) -> tuple[str, str, int]:
    """Returns digests of the rows' bytes and of their order, and how many there are.

    Peers quote and spell times in their own ways, so order is told by the reference that ends each
    row. The header is left out, since GNU sort moves it.
    """
    whole, order, n_rows = hashlib.sha1(), hashlib.sha1(), 0
    with path.open("rb") as file:
        while lines := file.readlines(1 << 20):
            rows = [line for line in lines if b"Reference" not in line[-14:]]
            tails = [row.rstrip(b'"\r\n')[-8:] for row in rows]
            # A line may also end inside a cell.
            references = [tail for tail in tails if not tail.strip(b"0123456789abcdef")]
            whole.update(b"".join(rows))
            order.update(b"".join(references))
            n_rows += len(references)
    return whole.hexdigest(), order.hexdigest(), n_rows


def list_references(path: Path) -> list[bytes]:
    """Of a workbook's rows, whichever sheets they are on."""
    last_cell = re.compile(rb">([0-9a-f]{8})</t></is></c>(?:<c [^>]*/>)*</row>")
    with ZipFile(path) as book:
        return [found for part in book.namelist() for found in last_cell.findall(book.read(part))]


def gather_facts(job: Job, work: Path, printed: Facts, n_rows: int) -> Facts:
    facts = {name: printed[name] for name in COUNTS if name in printed}
    if (work / "sorted.csv").exists():
        whole, facts["order of sorted rows"], n_sorted = digest_rows(work / "sorted.csv")
        if n_sorted != n_rows and not job.drops_rows:
            raise BenchError(f"{job.label} wrote {n_sorted:,} rows of {n_rows:,}")
        if job.keeps_bytes:
            facts[f"bytes of sorted {job.input.shape} rows"] = whole
    if (work / "conflicts.csv").exists():
        _, order, n_listed = digest_rows(work / "conflicts.csv")
        if isinstance(people := printed.get("also"), dict):
            n_listed -= sum(kind["bookings_in_conflict"] for kind in people.values())
        else:
            facts["list of conflicts"] = order
        if facts.setdefault("bookings_in_conflict", n_listed) != n_listed:
            raise BenchError(f"{job.label} counted other conflicts than it listed")
    if (work / "book.xlsx").exists():
        references = sorted(list_references(work / "book.xlsx"))
        if len(references) != n_rows:
            raise BenchError(f"{job.label} wrote {len(references):,} rows of {n_rows:,}")
        facts["rows of the workbook"] = hashlib.sha1(b"".join(references)).hexdigest()
    return facts


def check_agreement(answers: list[tuple[Job, Facts]]) -> None:
    """The answers are for the same bookings."""
    for (one, ones), (other, others) in combinations(answers, 2):
        if one.is_yardstick or other.is_yardstick:
            continue
        shared = ones.keys() & others.keys()
        if not shared:
            raise BenchError(f"{one.label} and {other.label} left nothing to compare")
        if differing := sorted(name for name in shared if ones[name] != others[name]):
            raise BenchError(f"{one.label} and {other.label} disagree: {', '.join(differing)}")
