"""The jobs that go through the shared library."""

from inputs import Input
from jobs import CONFLICTS, SCRATCH, SORTED, Job, gnu_sort
from tables import FEW_RECORDS, RECORDS, SHORT, gnu


def sort(source: Input, keys: str) -> list[Job]:
    command = ("{build}/tests/bench/sort-records", source.shape, "{input}", SORTED, SCRATCH)
    return [
        Job("Roomsort's library", source, command, keeps_bytes=True),
        gnu(source, *keys.split()),
    ]


def check(source: Input) -> list[Job]:
    command = ("{build}/tests/bench/check-bookings", "{input}", SORTED, CONFLICTS, SCRATCH)
    return [Job("Roomsort's library", source, command, keeps_bytes=True), gnu_sort(source)]


LIBRARY = {
    "library-records": sort(RECORDS, "-k1,1"),
    "library-few-records": sort(FEW_RECORDS, "-k1,1"),
    "library-short": sort(SHORT, "-k2,2n -k1,1"),
    "library-bookings": check(Input()),
}
