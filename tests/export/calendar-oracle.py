"""`make SEED PATH [NAME]` writes a random calendar. `list PATH` prints the bookings in one as
dateutil expands them: subject, room, start and end, in seconds since 1970."""

import io
import random
import re
import sys
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from itertools import takewhile
from pathlib import Path
from zoneinfo import ZoneInfo

from dateutil.rrule import rrulestr
from dateutil.tz import tzical

HOME = "Europe/Berlin"
LAST = datetime(2027, 1, 1)  # the test's --until is the day before
ROOMS = ["Oak", "Elm", "Ash, east", "Café", "Yew"]
DAYS = ["MO", "TU", "WE", "TH", "FR", "SA", "SU"]
OWN_ZONE = """BEGIN:VTIMEZONE
TZID:Customized Time Zone
BEGIN:STANDARD
DTSTART:20001001T030000
TZOFFSETFROM:-0230
TZOFFSETTO:-0330
RRULE:FREQ=YEARLY;BYDAY=1SU;BYMONTH=10
END:STANDARD
BEGIN:DAYLIGHT
DTSTART:20000521T020000
TZOFFSETFROM:-0330
TZOFFSETTO:-0230
RRULE:FREQ=YEARLY;BYDAY=3SU;BYMONTH=5
END:DAYLIGHT
END:VTIMEZONE"""
ZONES = {
    **{name: ZoneInfo(name) for name in (HOME, "America/New_York", "Australia/Lord_Howe")},
    "Pacific Standard Time": ZoneInfo("America/Los_Angeles"),
    "Customized Time Zone": tzical(io.StringIO(OWN_ZONE)).get(),
    "Z": UTC,
    "floating": ZoneInfo(HOME),
    "date": ZoneInfo(HOME),
}


def spell(name, time, zone):
    """`time` has a zone of its own."""
    clock = time.astimezone(ZONES[zone])
    if zone == "date":
        return f"{name};VALUE=DATE:{clock:%Y%m%d}"
    parameter = "" if zone in ("Z", "floating") else f";TZID={zone}"
    return f"{name}{parameter}:{clock:%Y%m%dT%H%M%S}" + "Z" * (zone == "Z")


def make_rule(dice):
    days = ",".join(dice.sample(DAYS, dice.randint(1, 3)))
    day, nth = dice.choice(DAYS), dice.choice([1, 2, 4, -1])
    rule = dice.choice(
        [
            "DAILY",
            f"DAILY;BYDAY={days}",
            "WEEKLY",
            f"WEEKLY;BYDAY={days}",
            f"WEEKLY;BYDAY={days};WKST={day}",
            "MONTHLY",
            f"MONTHLY;BYDAY={nth}{day}",
            f"MONTHLY;BYMONTHDAY={dice.choice([1, 15, 31, -1])}",
            f"MONTHLY;BYDAY={days};BYSETPOS={nth}",
            "YEARLY",
            f"YEARLY;BYMONTH=3,10;BYDAY={nth}{day}",
        ]
    )
    return f"FREQ={rule};INTERVAL={dice.choice([1, 1, 2, 3])}"


def make_place(dice):
    rooms = dice.sample(ROOMS, dice.choice([1, 1, 1, 2]))
    if dice.random() < 0.7:
        return ["LOCATION:" + "\\; ".join(room.replace(",", "\\,") for room in rooms)]
    line = 'ATTENDEE;CUTYPE=ROOM;CN="{}";PARTSTAT={}:mailto:r{}@example.org'
    declined = [room for room in ROOMS if room not in rooms][:1]
    answers = [(room, "ACCEPTED") for room in rooms] + [(room, "DECLINED") for room in declined]
    return [line.format(room, answer, ROOMS.index(room)) for room, answer in answers]


def make_times(dice, start, zone):
    if zone == "date":
        return [spell("DTSTART", start, zone), spell("DTEND", start + timedelta(1), zone)]
    minutes = dice.choice([30, 45, 120])
    end = spell("DTEND", start + timedelta(minutes=minutes), zone)
    return [spell("DTSTART", start, zone), dice.choice([end, f"DURATION:PT{minutes}M"])]


def make_series(dice, uid):
    """Returns its events."""
    zone = dice.choice(list(ZONES))
    hours = 0 if zone == "date" else dice.randint(24, 68) / 4
    start = datetime(2024, 1, 1) + timedelta(dice.randrange(500), hours=hours)

    def event(time, *lines):
        own = make_times(dice, time.replace(tzinfo=ZONES[zone]), zone)
        return [f"UID:{uid}", f"SUMMARY:{uid}", *own, *make_place(dice), *lines]

    def name(line, time):
        written = zone if zone == "date" else dice.choice([zone, zone, "Z", HOME])
        return spell(line, time.replace(tzinfo=ZONES[zone]), written)

    if dice.random() < 0.25:
        return [event(start, "SEQUENCE:3"), *[event(start, "SEQUENCE:2")] * dice.randint(0, 1)]
    rule = make_rule(dice)
    starts = rrulestr(rule, dtstart=start)[: dice.randint(3, 12)]
    until = "UNTIL=" + spell("", starts[-1].replace(tzinfo=ZONES[zone]), "Z")[1:]
    is_split = dice.random() < 0.3
    ends = [f";COUNT={len(starts)}", f";{until[:14] if zone == 'Z' else until}"]
    rule += dice.choice(ends + [""] * ("DAILY" not in rule and not is_split and starts[0] < LAST))
    lines, events = [f"RRULE:{rule}"], []
    if dice.random() < 0.3:
        lines.append(name("RDATE", starts[0] - timedelta(dice.randint(1, 9))))
    for time in starts[1:]:
        shift = timedelta(dice.randint(0, 2), hours=0 if zone == "date" else dice.randint(-1, 2))
        luck = dice.random()
        if luck < 0.1:
            lines.append(name("EXDATE", time))
        elif luck < 0.2:
            cancelled = ["STATUS:CANCELLED"] * (luck < 0.13)
            events.append(event(time + shift, name("RECURRENCE-ID", time), *cancelled))
        elif luck < 0.4 and is_split:
            events.append(event(time + shift, name("RECURRENCE-ID;RANGE=THISANDFUTURE", time)))
    return [event(starts[0], *lines), *events]


def make(seed, path, name=""):
    dice = random.Random(int(seed))
    events = [event for number in range(60) for event in make_series(dice, f"e{number}")]
    dice.shuffle(events)
    lines = ["BEGIN:VCALENDAR", "VERSION:2.0", f"X-WR-TIMEZONE:{HOME}", f"X-WR-CALNAME:{name}"]
    for event in events:
        lines += ["BEGIN:VEVENT", *dice.sample(event, len(event)), "END:VEVENT"]
    lines += [*OWN_ZONE.splitlines(), "END:VCALENDAR", ""]
    end = dice.choice(["\r\n", "\n"])
    folded = [line[:40] + f"{end} " + line[40:] if len(line) > 50 else line for line in lines]
    Path(path).write_bytes(end.join(folded).encode())


@dataclass
class Event:
    lines: list = field(default_factory=list)  # of (name, parameters, value)

    def all(self, name):
        return [(parameters, value) for own, parameters, value in self.lines if own == name]

    def get(self, name):
        return next((value for _, value in self.all(name)), "")

    def times(self, name):
        return [
            read_time(item, parameters.get("TZID", "Z" if "Z" in item else HOME))
            for parameters, value in self.all(name)
            for item in value.split(",")
        ]

    def length(self):
        if minutes := self.get("DURATION")[2:-1]:
            return timedelta(minutes=int(minutes))
        start, end = self.times("DTSTART")[0], self.times("DTEND")[0]
        return end.astimezone(start.tzinfo) - start

    def rooms(self):
        places = self.get("LOCATION").replace("\\,", ",").split("\\;")
        attendees = [own["CN"] for own, _ in self.all("ATTENDEE") if own["PARTSTAT"] != "DECLINED"]
        return {place.strip() for place in places + attendees if place}


def read_time(text, zone):
    clock = datetime.strptime((text.rstrip("Z") + "T000000")[:15], "%Y%m%dT%H%M%S")
    return clock.replace(tzinfo=ZONES[zone])


def read_events(path):
    text = re.sub(r"\n ", "", Path(path).read_bytes().replace(b"\r", b"").decode())
    for body in re.findall(r"^BEGIN:VEVENT\n(.*?)^END:VEVENT\n", text, re.S | re.M):
        event = Event()
        for name, parameters, value in re.findall(r'^([\w-]+)((?:"[^"]*"|[^:])*):(.*)', body, re.M):
            pairs = re.findall(r';([\w-]+)=("[^"]*"|[^;]*)', parameters)
            event.lines.append((name, {key: own.strip('"') for key, own in pairs}, value))
        yield event


def list_starts(master):
    start = master.times("DTSTART")[0]
    starts = {start, *(time.astimezone(start.tzinfo) for time in master.times("RDATE"))}
    if rule := master.get("RRULE"):
        until = re.search(r";UNTIL=(\w+)", rule)
        last = (LAST + timedelta(20000)).replace(tzinfo=start.tzinfo)
        if until:
            last = read_time((until[1] + "T235959")[:15], "Z")
            last = last if "Z" in until[1] else last.replace(tzinfo=start.tzinfo)
        elif "COUNT" not in rule:
            last = (LAST - timedelta(seconds=1)).replace(tzinfo=start.tzinfo)
        times = rrulestr(rule.replace(until[0], "") if until else rule, dtstart=start)
        starts.update(takewhile(lambda time: time <= last, times))
    skipped = {time.timestamp() for time in master.times("EXDATE")}
    return [time for time in starts if time.timestamp() not in skipped]


def list_meetings(versions):
    """`versions` are the events of one UID, by their RECURRENCE-ID in seconds."""
    master = versions.pop(None, None)
    ranges = {at: own for at, own in versions.items() if "RANGE" in own.all("RECURRENCE-ID")[0][0]}
    singles = {at: own for at, own in versions.items() if at not in ranges}
    yield from ((event, event.times("DTSTART")[0]) for event in singles.values())
    for start in list_starts(master) if master else []:
        earlier = [at for at in ranges if at <= start.timestamp()]
        if start.timestamp() in singles:
            continue
        if not earlier:
            yield master, start
            continue
        event = ranges[max(earlier)]
        old, new = (event.times(name)[0] for name in ("RECURRENCE-ID", "DTSTART"))
        yield event, start + (new.astimezone(start.tzinfo) - old.astimezone(start.tzinfo))


def list_bookings(path):
    series = {}
    for event in sorted(read_events(path), key=lambda event: int(event.get("SEQUENCE") or 0)):
        meeting = next((time.timestamp() for time in event.times("RECURRENCE-ID")), None)
        series.setdefault(event.get("UID"), {})[meeting] = event
    bookings = [
        f"{event.get('SUMMARY')} {room} {start.timestamp():.0f} "
        f"{(start + event.length()).timestamp():.0f}"
        for versions in series.values()
        for event, start in list_meetings(versions)
        for room in event.rooms()
        if event.get("STATUS") != "CANCELLED"
    ]
    sys.stdout.buffer.write("".join(line + "\n" for line in sorted(bookings)).encode())


if __name__ == "__main__":
    {"make": make, "list": list_bookings}[sys.argv[1]](*sys.argv[2:])
