"""Installs, uses, upgrades and removes Roomsort under Wine, and prints TAP.

Usage: with-wine test-installed.py PACKAGES LINUX-CLI. Pictures go to PACKAGES/screenshots.
"""

import os
import shutil
import subprocess
import sys
import traceback
from contextlib import contextmanager
from pathlib import Path

import openpyxl
import screen

PROJECT = Path(__file__).resolve().parents[2]
PACKAGES, LINUX_CLI = (Path(argument).resolve() for argument in sys.argv[1:3])
PICTURES = PACKAGES / "screenshots"
(INSTALLER,) = PACKAGES.glob("*-setup.exe")
VERSION = INSTALLER.name.split("-")[1]

DRIVE = Path(os.environ["WINEPREFIX"], "drive_c")
(USER,) = (folder for folder in (DRIVE / "users").iterdir() if folder.name != "Public")
INSTALLED = USER / "AppData/Local/Programs/Roomsort"
STORED = USER / "AppData/Local/roomsort"
SHORTCUT = USER / "AppData/Roaming/Microsoft/Windows/Start Menu/Programs/Roomsort.lnk"
WORK = DRIVE / "Büro Москва"
OPENED = DRIVE / "opened.txt"
CLASSES = r"HKCU\Software\Classes"
ENTRY = r"HKCU\Software\Microsoft\Windows\CurrentVersion\Uninstall\Roomsort"

CLASHES = """Room,Start,End,Guest
Ash,2024-01-15 09:00,2024-01-15 11:00,Zoë
Ash,2024-01-15 10:00,2024-01-15 12:00,Борис
Elm,2024-01-16 09:00,2024-01-16 11:00,Cem
"""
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


def run(*command, check=True, **options):
    options = {"cwd": WORK, "stdout": subprocess.PIPE, "timeout": 300} | options
    return subprocess.run(command, check=check, **options)


def to_windows(path):
    return "C:\\" + str(path.relative_to(DRIVE)).replace("/", "\\")


def query(*key):
    return run("wine", "reg", "query", *key, check=False).stdout.decode(errors="replace")


def set_default(key, value):
    run("wine", "reg", "add", key, "/ve", "/d", value, "/f")


def list_files(folder):
    return {path.relative_to(folder) for path in folder.rglob("*") if path.is_file()}


def snap(name):
    screen.grab().save(PICTURES / f"{name}.png")


@contextmanager
def window(*files, folder=INSTALLED, **variables):
    command = ["wine", folder / "bin/roomsort.exe", *files]
    with subprocess.Popen(command, cwd=WORK, env=os.environ | variables) as program:
        try:
            yield
            screen.press("ctrl+q")
            assert program.wait(screen.PATIENCE_SECONDS) == 0
        except BaseException:
            snap(f"failure-{len(list(PICTURES.glob('failure-*'))) + 1}")
            program.kill()
            raise


def wait_until_opened(name):
    screen.wait_for(lambda: OPENED.exists() and name in OPENED.read_text("latin-1"), name)


def prepare():
    shutil.rmtree(PICTURES, ignore_errors=True)
    PICTURES.mkdir()
    WORK.mkdir()
    (WORK / "clashes.csv").write_text(CLASHES)
    # Stands in for Excel and the browser.
    set_default(rf"{CLASSES}\Viewer\shell\open\command", rf'cmd /c echo "%1">>{to_windows(OPENED)}')
    for suffix in ("csv", "xlsx", "html"):
        set_default(rf"{CLASSES}\.{suffix}", "Viewer")
        set_default(rf"HKCR\.{suffix}", "Viewer")
    set_default(r"HKCR\Viewer\shell\open\command", rf'cmd /c echo "%1">>{to_windows(OPENED)}')


def install():
    run("wine", INSTALLER, "/S")
    assert list_files(INSTALLED) == list_files(PACKAGES / "Roomsort") | {Path("uninstall.exe")}
    assert SHORTCUT.exists()
    assert VERSION in query(ENTRY, "/v", "DisplayVersion")
    assert "Roomsort.Bookings" in query(rf"{CLASSES}\.csv\OpenWithProgids")
    assert "Viewer" in query(rf"{CLASSES}\.csv", "/ve")
    assert to_windows(INSTALLED) in query(rf"{CLASSES}\Roomsort.Bookings\shell\open\command")


def program_details():
    for name, kind in (("roomsort", b"Windows GUI"), ("roomsort-cli", b"Windows CUI")):
        program = INSTALLED / f"bin/{name}.exe"
        assert kind in run("x86_64-w64-mingw32-objdump", "-p", program).stdout
        assert b"group_icon" in run("wrestool", "--list", program).stdout
        details = run("wrestool", "--extract", "--raw", "--type=version", program).stdout
        assert VERSION.encode("utf-16-le") in details


def licences():
    for line in (PROJECT / "packaging/windows/libraries.txt").read_text().splitlines():
        if not line.startswith("#"):
            assert list_files(INSTALLED / "share/doc/licences" / line.split()[0]), line


def same_bytes_as_linux():
    (WORK / "zones.ics").write_text(ZONES)
    shutil.copy(PROJECT / "data/sample.csv", WORK / "пример.csv")
    shutil.copy(PROJECT / "docs/examples/school-timetable.csv", WORK / "school.csv")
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


def save_as(name):
    screen.wait_for_text("File name")
    snap(f"save-{name}")
    screen.enter(name)
    screen.wait_for_text("Show in Folder")


def open_and_check():
    screen.wait_for_text("Try the Sample")
    snap("start")
    screen.press("ctrl+o")
    screen.wait_for_window("Open Bookings")
    screen.wait_for_text("File name")
    snap("open")
    screen.enter("clashes.csv")
    screen.wait_for_text("Understood as")
    snap("preview")
    screen.press("ctrl+Return")
    screen.wait_for_text("1 conflict found")
    snap("results")


def export():
    screen.press("ctrl+e")
    screen.wait_for_window("Export")
    screen.wait_for_text("Print")
    snap("export")
    screen.press("alt+e")
    save_as("conflicts.xlsx")
    cells = {cell for sheet in openpyxl.load_workbook(WORK / "conflicts.xlsx") for row in sheet.values for cell in row}
    assert {"Zoë", "Борис"} <= cells
    screen.press("alt+o")
    wait_until_opened("conflicts.xlsx")


def correct():
    screen.press("ctrl+shift+r")
    screen.wait_for_text("Elm")
    snap("plan")
    screen.press("alt+a")
    screen.wait_for_text("All conflicts solved")
    screen.press("ctrl+shift+s")
    screen.click("Save...")
    save_as("corrected.csv")
    assert (WORK / "corrected.csv").read_text() == CLASHES.replace("Ash,2024-01-15 10", "Elm,2024-01-15 10")
    screen.press("alt+f")
    screen.wait_for_window("Büro")
    snap("folder")
    screen.press("alt+F4")


def whole_job():
    with window():
        open_and_check()
        export()
        correct()
    assert (WORK / "clashes.csv").read_text() == CLASHES
    assert "clashes.csv" in (STORED / "settings.ini").read_text()


def manual():
    with window():
        screen.wait_for_text("Try the Sample")
        screen.press("F1")
        screen.wait_for_text("Open Your Bookings")
        snap("help")
        screen.press("alt+m")
        wait_until_opened("index.html")
        screen.press("Escape")
        screen.wait_for_text("Try the Sample")


def zip_in_german():
    run("unzip", "-q", *PACKAGES.glob("*.zip"))
    folder = WORK / "Roomsort"
    usage = run("wine", folder / "bin/roomsort-cli.exe", "--help", env=os.environ | {"LC_ALL": "de_DE.UTF-8"})
    assert usage.stdout.startswith(b"Aufruf"), usage.stdout
    with window(PROJECT / "data/sample.csv", folder=folder, LANGUAGE="de"):
        screen.wait_for_text("Verstanden als")
        screen.press("ctrl+Return")
        screen.wait_for_text("Konflikte gefunden")
        snap("german")


def no_upgrade_while_open():
    before = list_files(INSTALLED)
    with window():
        screen.wait_for_text("Try the Sample")
        assert run("wine", INSTALLER, "/S", check=False).returncode == 2
    assert list_files(INSTALLED) == before


def upgrade():
    earlier = WORK / "earlier"
    shutil.copytree(INSTALLED / "bin", earlier / "bin", ignore=shutil.ignore_patterns("*.dll"))
    (earlier / "bin/dropped.dll").touch()
    run(PROJECT / "packaging/windows/installer.sh", earlier, "0.0.1", "earlier.exe")
    run("wine", "earlier.exe", "/S")
    assert (INSTALLED / "bin/dropped.dll").exists()
    install()
    with window("clashes.csv"):
        screen.wait_for_text("Understood as")
        screen.press("ctrl+Return")
        screen.wait_for_text("All conflicts solved")


def uninstall():
    stored = list_files(STORED)
    run("wine", INSTALLED / "uninstall.exe", "/S")
    # It goes on in a copy of itself, and removes its entry last.
    screen.wait_for(lambda: "DisplayName" not in query(ENTRY), "the uninstaller")
    assert not INSTALLED.exists() and not SHORTCUT.exists()
    classes = query(CLASSES, "/s")
    assert "Viewer" in classes and "Roomsort" not in classes and ".ods" not in classes
    assert stored and list_files(STORED) == stored


CASES = (
    install,
    program_details,
    licences,
    same_bytes_as_linux,
    whole_job,
    manual,
    zip_in_german,
    no_upgrade_while_open,
    upgrade,
    uninstall,
)


def main():
    prepare()
    status = 0
    print(f"1..{len(CASES)}")
    for number, case in enumerate(CASES, 1):
        verdict = "ok"
        try:
            case()
        except Exception:
            verdict, status = "not ok", 1
            print(*(f"# {line}" for line in traceback.format_exc().splitlines()), sep="\n")
        print(f"{verdict} {number} /windows/{case.__name__.replace('_', '-')}", flush=True)
    return status


if __name__ == "__main__":
    # With no window manager, no window would get the keys.
    with subprocess.Popen(["openbox", "--sm-disable"], stderr=subprocess.DEVNULL) as manager:
        try:
            sys.exit(main())
        finally:
            manager.terminate()
