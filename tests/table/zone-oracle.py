"""Prints a line for each zone named, with what the C library knows of it.

A line is made of "INSTANT BEFORE AFTER": the offsets around each change, at the next multiple of
STEP, and at the ends of the years that are looked at.
"""

import os
import sys
import time
from collections.abc import Iterator

DAY = 86400
STEP = 20 * DAY
YEARS = [(1970, 2102), (2390, 2399)]


def offset(instant: int) -> int:
    return time.localtime(instant).tm_gmtoff


def find_change(low: int, high: int) -> int:
    before = offset(low)
    while high - low > 1:
        middle = (low + high) // 2
        low, high = (middle, high) if offset(middle) == before else (low, middle)
    return high


def list_instants() -> Iterator[int]:
    for first, last in YEARS:
        steps = range((first - 1970) * 365 * DAY // STEP * STEP, (last - 1970) * 365 * DAY, STEP)
        offsets = [offset(step) for step in steps]
        yield steps[0]
        for i in range(1, len(steps)):
            if offsets[i - 1] != offsets[i]:
                yield find_change(steps[i - 1], steps[i])
                yield steps[i]
        yield steps[-1]


for name in sys.argv[1:]:
    os.environ["TZ"] = name
    time.tzset()
    print(*(f"{at} {offset(at - 1)} {offset(at)}" for at in list_instants()))
