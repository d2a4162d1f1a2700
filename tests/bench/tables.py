"""The jobs that sort tables other than bookings."""

from inputs import HERE, Input
from jobs import SCRATCH, SORTED, Job

TABLE = Input("table")
RECORDS = Input("records")
FEW_RECORDS = Input("records", scale=0.1)
SHORT = Input("short", scale=0.1)
SCHEMA = str(HERE / "short.schema")


def roomsort(source: Input, *options: str) -> Job:
    sort = ("{build}/app/roomsort-cli", "sort", "{input}", "--json", "--temp-dir", SCRATCH)
    command = (*sort, *options, "-o", SORTED)
    return Job("Roomsort", source, command, keeps_bytes=True, drops_rows="--unique" in options)


def gnu(source: Input, *keys: str) -> Job:
    """At its quickest: in the C locale, and with no folding of case."""
    separator = "," if source.shape == "table" else "\t"
    sort = ("env", "LC_ALL=C", "sort", "-s", "-t", separator, "-S", "256M", "--parallel={cores}")
    command = (*sort, *keys, "-T", SCRATCH, "{input}", "-o", SORTED)
    return Job("GNU sort", source, command, keeps_bytes=True, drops_rows="-u" in keys)


def pair(source: Input, options: str, keys: str, *more: str) -> list[Job]:
    return [roomsort(source, *options.split(), *more), gnu(source, *keys.split())]


SORTS = {
    "sort-text": pair(TABLE, "--key Customer:text", "-k2,2"),
    "sort-inferred": pair(TABLE, "--key Customer", "-k2,2"),
    "sort-number": pair(TABLE, "--key Amount:number", "-k4,4n"),
    "sort-mixed": pair(
        TABLE, "--key Town:text --key Day:date:desc --key Amount:number", "-k3,3 -k5,5r -k4,4n"
    ),
    "sort-unique": pair(TABLE, "--key Customer:text --unique", "-k2,2 -u"),
    "sort-records": pair(RECORDS, "--no-header --key 1:bytes", "-k1,1"),
    "sort-few-records": pair(FEW_RECORDS, "--no-header --key 1:bytes", "-k1,1"),
    "sort-schema": pair(SHORT, "--key age --key name", "-k2,2n -k1,1", "--schema", SCHEMA),
}
