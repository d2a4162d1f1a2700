"""The installed command line."""

import shutil

from wine import INSTALLED, LINUX_CLI, PROJECT, WORK, run

# In New York the first ends at 10:00 in winter, which only the zone rules can tell.
ZONES = """BEGIN:VCALENDAR
BEGIN:VEVENT
UID:1
LOCATION:Ash
DTSTART;TZID=America/New_York:20240115T090000
DTEND;TZID=America/New_York:20240115T100000
END:VEVENT
BEGIN:VEVENT
UID:2
LOCATION:Ash
DTSTART;TZID=Europe/Berlin:20240115T153000
DTEND;TZID=Europe/Berlin:20240115T163000
END:VEVENT
END:VCALENDAR
"""


def same_bytes_as_linux() -> None:
    (WORK / "zones.ics").write_text(ZONES)
    shutil.copy(PROJECT / "data/sample.csv", WORK / "пример.csv")
    shutil.copy(PROJECT / "data/samples/school/timetable.csv", WORK / "school.csv")
    with (WORK / "large.csv").open("w") as large:
        large.write("Room,Start,End\n")
        for row in range(200_000):
            day = f"20{row % 23 + 10}-{row % 12 + 1:02}-{row % 28 + 1:02}"
            large.write(f"Raum {row % 397},{day} {row % 9 + 8:02}:00,{day} 18:00\n")
    for job in (
        "check пример.csv --sorted 1.csv --conflicts 2.csv --problems 3.csv",
        "resolve пример.csv --corrected 1.csv --changes 2.csv",
        "check school.csv --conflicts 1.csv",
        "check zones.ics --conflicts 1.csv",
        "check large.csv --chunk-rows 9000 --fan-in 3 --sorted 1.csv --conflicts 2.csv",
        "sort пример.csv --key 2 --key 1:desc -o 1.csv",
    ):
        outputs = []
        for program in ([LINUX_CLI], ["wine", INSTALLED / "bin/roomsort-cli.exe"]):
            run(*program, *job.split())
            outputs.append({path.name: path.read_bytes() for path in WORK.glob("?.csv")})
            for name in outputs[-1]:
                (WORK / name).unlink()
        assert outputs[0]["1.csv"].count(b"\n") > 1 and outputs[0] == outputs[1], job
