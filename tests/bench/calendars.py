"""`write COUNT PATH` makes a calendar of so many events, as a company's rooms have: one in ten is a
series, with a few meetings left out or changed. `expand PATH` lists its meetings with
recurring-ical-events, as a peer."""

import json
import random
import sys
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from pathlib import Path

ZONE = "Europe/Berlin"
RULES = ["WEEKLY"] * 6 + ["WEEKLY;INTERVAL=2", "DAILY", "DAILY;INTERVAL=3", "MONTHLY"]
WORDS = [
    "budget",
    "review",
    "planning",
    "team",
    "weekly",
    "project",
    "client",
    "design",
    "hiring",
    "training",
]


def make_event(dice: random.Random, uid: str, start: datetime, room: int, *more: str) -> str:
    end = start + timedelta(minutes=dice.choice([30, 60, 60, 90]))
    people = [f"person{dice.randrange(5000)}" for _ in range(dice.randint(1, 3))]
    lines = [
        "BEGIN:VEVENT",
        f"DTSTART;TZID={ZONE}:{start:%Y%m%dT%H%M%S}",
        f"DTEND;TZID={ZONE}:{end:%Y%m%dT%H%M%S}",
        *more,
        "DTSTAMP:20240101T000000Z",
        f"UID:{uid}@example.org",
        f"ORGANIZER;CN={people[0]}:mailto:{people[0]}@example.org",
        *(f"ATTENDEE;PARTSTAT=ACCEPTED;CN={name}:mailto:{name}@example.org" for name in people),
        "DESCRIPTION:" + "\r\n ".join(" ".join(dice.choices(WORDS, k=7)) for _ in range(2)),
        f"LOCATION:Room {room}",
        "SEQUENCE:0",
        "STATUS:CONFIRMED",
        "SUMMARY:" + " ".join(dice.choices(WORDS, k=3)),
        "END:VEVENT",
    ]
    return "".join(line + "\r\n" for line in lines)


def make_events(n_rooms: int) -> Iterator[str]:
    dice = random.Random(1)
    while True:
        uid, room = f"{dice.getrandbits(128):032x}", dice.randrange(n_rooms)
        start = datetime(2024, 1 + dice.randrange(12), 1 + dice.randrange(28), dice.randint(8, 17))
        if dice.random() < 0.9:
            yield make_event(dice, uid, start, room)
            continue
        rule, luck = dice.choice(RULES), dice.random()
        second = f";TZID={ZONE}:{start + timedelta(7):%Y%m%dT%H%M%S}"
        skipped = [f"EXDATE{second}"] if rule == "WEEKLY" and luck < 0.3 else []
        repeat = f"RRULE:FREQ={rule};COUNT={dice.randint(4, 16)}"
        yield make_event(dice, uid, start, room, repeat, *skipped)
        if rule == "WEEKLY" and luck > 0.7:
            yield make_event(dice, uid, start + timedelta(7, 3600), room, f"RECURRENCE-ID{second}")


def write(count: str, path: str) -> None:
    events = make_events(int(count) // 100 + 1)
    with Path(path).open("w", newline="") as file:
        file.write("BEGIN:VCALENDAR\r\nVERSION:2.0\r\nPRODID:-//Roomsort//Benchmark//EN\r\n")
        file.writelines(next(events) for _ in range(int(count)))
        file.write("END:VCALENDAR\r\n")


def expand(path: str) -> None:
    import icalendar
    import recurring_ical_events

    calendar = icalendar.Calendar.from_ical(Path(path).read_bytes())
    span = datetime(2023, 1, 1, tzinfo=UTC), datetime(2027, 1, 1, tzinfo=UTC)
    rooms = [str(event["LOCATION"]) for event in recurring_ical_events.of(calendar).between(*span)]
    print(json.dumps({"bookings": len(rooms), "rooms": len(set(rooms))}))


if __name__ == "__main__":
    {"write": write, "expand": expand}[sys.argv[1]](*sys.argv[2:])
