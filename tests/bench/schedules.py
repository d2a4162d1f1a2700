"""Schedules to repair, as lines of CSV. Each maker takes a number of rows and a seed."""

import datetime
import random
from collections.abc import Callable, Iterator

FIRST_DAY = datetime.date(2030, 1, 7)
NIGHTS = (1, 1, 2, 2, 3, 3, 4, 5, 7, 7, 10)
WEEKDAYS = ("Mon", "Tue", "Wed", "Thu", "Fri")
HALLS = ("North", "East", "South", "West")
WEEKS = {
    "1-12": range(1, 13),
    "1-6": range(1, 7),
    "7-12": range(7, 13),
    "1,3,5,7,9,11": range(1, 13, 2),
    "2,4,6,8,10,12": range(2, 13, 2),
}


def day(number: int) -> datetime.date:
    return FIRST_DAY + datetime.timedelta(number)


def sell(n_rooms: int, n_nights: int, most: float, n_rows: int, seed: int) -> Iterator[str]:
    """Stays, up to `most` in a night. One for which no single room is free gets any."""
    rng = random.Random(seed)
    sold, taken = [0] * (n_nights + max(NIGHTS)), [0] * (n_nights + max(NIGHTS))
    for number in range(n_rows):
        while True:
            arrival = rng.randrange(n_nights)
            nights = range(arrival, arrival + rng.choice(NIGHTS))
            if all(sold[night] < most for night in nights):
                break
        busy, room = 0, rng.randrange(n_rooms)
        for night in nights:
            busy |= taken[night]
        if free := ~busy & ((1 << n_rooms) - 1):
            later = free >> room << room or free
            room = (later & -later).bit_length() - 1
        for night in nights:
            sold[night] += 1
            taken[night] |= 1 << room
        yield f"{room + 1},{day(nights.start)},{day(nights.stop)},Guest {number}"


def hotels(n_rows: int, seed: int) -> Iterator[str]:
    """Three of 40 rooms: about 70%, 80% and 90% full. No night has more stays than rooms."""
    yield "Hotel,Room,Arrival,Departure,Guest"
    sizes = [n_rows * 7 // 24, n_rows * 8 // 24]
    for name, size in zip(("Ash", "Elm", "Oak"), [*sizes, n_rows - sum(sizes)], strict=True):
        for stay in sell(40, max(1, n_rows // 24), 40, size, seed + size):
            yield f"{name},{stay}"


def overbooked(n_rows: int, seed: int) -> Iterator[str]:
    """400 rooms, of which a night may be sold up to a tenth more."""
    yield "Room,Arrival,Departure,Guest"
    yield from sell(400, n_rows // 98 + 1, 440, n_rows, seed)


def term(n_rows: int, seed: int) -> Iterator[str]:
    """Courses that all have a room that is large enough, of which a third then get another."""
    rng = random.Random(seed)
    seats = [rng.choice((20, 20, 30, 30, 40, 60, 90, 150)) for _ in range(max(2, n_rows // 26))]
    taken: set[tuple[int, str, int, int]] = set()
    yield "Room,Seats,Day,Start,End,Weeks,Course,Students"
    for number in range(n_rows):
        while True:
            room, weekday = rng.randrange(len(seats)), rng.choice(WEEKDAYS)
            start, weeks = rng.randrange(8, 17), rng.choice(["1-12", "1-12", *WEEKS])
            hours = range(start, min(18, start + rng.choice((1, 2, 2, 2, 3))))
            places = {(room, weekday, week, hour) for week in WEEKS[weeks] for hour in hours}
            if taken.isdisjoint(places):
                break
        taken |= places
        students = rng.randint(seats[room] // 2, seats[room])
        if rng.randrange(3) == 0:
            room = rng.choice([other for other, count in enumerate(seats) if count >= students])
        when = f'{weekday},{hours.start}:00,{hours.stop}:00,"{weeks}"'
        yield f"R{room + 1},{seats[room]},{when},Course {number},{students}"


def entered_twice(n_rows: int, seed: int) -> Iterator[str]:
    """All in one room and hour."""
    yield "Room,Start,End,Guest"
    for number in range(n_rows):
        yield f"Hall,{FIRST_DAY} 09:00,{FIRST_DAY} 10:00,Guest {number % max(1, n_rows // 2)}"


def shared_halls(n_rows: int, seed: int) -> Iterator[str]:
    """Visits to halls in one day. On average, a fortieth of the rows run at once in each."""
    rng = random.Random(seed)
    midnight = datetime.datetime.combine(FIRST_DAY, datetime.time())
    yield "Room,Start,End,Guest"
    for number in range(n_rows):
        start = midnight + datetime.timedelta(seconds=rng.randrange(20 * 3600))
        end = start + datetime.timedelta(seconds=rng.randrange(60, 4 * 3600))
        yield f"{rng.choice(HALLS + HALLS[:3] + HALLS[:1])},{start},{end},Guest {number}"


MAKERS: dict[str, Callable[[int, int], Iterator[str]]] = {
    "hotels": hotels,
    "overbooked": overbooked,
    "term": term,
    "twice": entered_twice,
    "halls": shared_halls,
}
