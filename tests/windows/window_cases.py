"""The installed window, and all that it asks of Windows' desktop."""

import os
import re
import subprocess

import openpyxl
import screen
from wine import (
    CLASSES,
    DRIVE,
    PACKAGES,
    PICTURES,
    PROGRAM,
    PROJECT,
    SHORTCUT,
    STORED,
    WORK,
    query,
    run,
    set_default,
    snap,
    to_windows,
    window,
)

OPENED = DRIVE / "opened.txt"
PRINTED = DRIVE / "printed.ps"
CLASHES = """Room,Start,End,Guest
Ash,2099-01-15 09:00,2099-01-15 11:00,Zoë
Ash,2099-01-15 10:00,2099-01-15 12:00,Борис
Elm,2099-01-16 09:00,2099-01-16 11:00,Cem
"""


def prepare() -> None:
    (WORK / "clashes.csv").write_text(CLASHES)
    for helper in ("dropper", "printer"):
        source = PROJECT / f"tests/windows/{helper}.c"
        libraries = ("-lole32", "-luuid", "-lwinspool")
        run("x86_64-w64-mingw32-gcc-posix", "-o", DRIVE / f"{helper}.exe", source, *libraries)
    run("wine", DRIVE / "printer.exe")
    # Stands in for Excel and the browser. Wine reads the machine's classes, and not the user's.
    for classes in (CLASSES, "HKCR"):
        command = rf'cmd /c echo "%1">>{to_windows(OPENED)}'
        set_default(rf"{classes}\Viewer\shell\open\command", command)
        for suffix in ("csv", "xlsx", "html"):
            set_default(rf"{classes}\.{suffix}", "Viewer")


def wait_until_opened(name: str) -> None:
    screen.wait_for(lambda: OPENED.exists() and name in OPENED.read_text("latin-1"), name)


def save_as(name: str) -> None:
    screen.wait_for_text("File name")
    snap(f"save-{name}")
    screen.press("Home", "shift+End")
    screen.enter(name)
    screen.wait_for_text("Show in Folder")


def close_dialog(words: str, words_behind: str) -> None:
    """Another program has had the keys, so the dialog is clicked first."""
    screen.click(words)
    screen.press("Escape")
    screen.wait_for_text(words_behind)


def open_and_check() -> None:
    screen.wait_for_text("Try the Sample")
    snap("start")
    screen.press("ctrl+o")
    screen.wait_for_window("Open Bookings")
    screen.wait_for_text("File name")
    snap("open")
    # By the folder's short name, since the keyboard has only Latin letters.
    short = run("wine", "winepath", "--short", to_windows(WORK)).stdout.decode().strip()
    screen.enter(short + r"\clashes.csv")
    screen.wait_for_text("Understood as")
    snap("preview")
    screen.press("ctrl+Return")
    screen.wait_for_text("2 bookings overlap")
    snap("results")


def export() -> None:
    screen.press("ctrl+e")
    screen.wait_for_text("What to Export")
    snap("export")
    screen.press("alt+e")
    save_as("conflicts.xlsx")
    sheets = openpyxl.load_workbook(WORK / "conflicts.xlsx")
    assert {"Zoë", "Борис"} <= {cell for sheet in sheets for row in sheet.values for cell in row}
    screen.press("alt+o")
    wait_until_opened("conflicts.xlsx")
    close_dialog("Saved", "2 bookings overlap")


def correct() -> None:
    screen.press("ctrl+shift+r")
    screen.wait_for_text("Apply")
    snap("plan")
    screen.press("alt+a")
    screen.wait_for_text("All conflicts solved")
    screen.press("ctrl+shift+s")
    screen.wait_for_text("Corrected Copy")
    screen.press("Return")
    save_as("corrected.csv")
    moved = CLASHES.replace("Ash,2099-01-15 10", "Elm,2099-01-15 10")
    assert (WORK / "corrected.csv").read_text() == moved
    screen.press("alt+f")
    screen.wait_for_window("Büro")
    snap("folder")
    screen.press("alt+F4")
    close_dialog("Saved", "All conflicts solved")


def whole_job() -> None:
    with window(PROGRAM):
        open_and_check()
        export()
        correct()
    assert (WORK / "clashes.csv").read_text() == CLASHES
    assert "clashes.csv" in (STORED / "settings.ini").read_text()


def drop_and_print() -> None:
    (WORK / "брошен.csv").write_text(CLASHES.replace("Ash", "Oak"))
    with window(PROGRAM):
        screen.point_at("Find Double Bookings")
        run("wine", DRIVE / "dropper.exe", to_windows(WORK / "брошен.csv"), timeout=60)
        screen.wait_for_text("Understood as")
        screen.press("ctrl+Return")
        screen.wait_for_text("2 bookings overlap")
        screen.press("ctrl+p")
        screen.wait_for_text("What to Export")
        screen.click("Print")
        screen.wait_for_text("Office Printer")
        snap("print")
        screen.press("Return")
        screen.wait_for(lambda: PRINTED.exists() and b"%%EOF" in PRINTED.read_bytes(), "the pages")
        screen.wait_for_text("2 bookings overlap")
    page = PICTURES / "printed.png"
    run("gs", "-q", "-sDEVICE=pnggray", "-r200", "-dLastPage=1", "-o", page, PRINTED)
    assert b"Oak" in run("tesseract", page, "-", stderr=subprocess.DEVNULL).stdout


def open_with_from_network() -> None:
    """Wine's Explorer has no such menu, so this runs the command that Windows' would."""
    share = DRIVE.parent / "dosdevices/unc/server/share"
    share.mkdir(parents=True)
    (share / "room list.csv").write_text(CLASHES.replace("2099", "2098"))
    entry = query(rf"{CLASSES}\Roomsort.Bookings\shell\open\command")
    words = re.findall('"(.+?)"', entry.replace("%1", r"\\server\share\room list.csv"))
    with window(*words):
        screen.wait_for_text("Understood as")
        screen.press("ctrl+Return")
        screen.wait_for_text("2 bookings overlap")
    # Nor do its dialogs know the network.
    names = (r"\\server\share\room list.csv", "--conflicts", r"\\server\share\list.csv")
    run("wine", PROGRAM.with_name("roomsort-cli.exe"), "check", *names)
    assert "Борис" in (share / "list.csv").read_text()


def manual() -> None:
    with window("start", "/wait", to_windows(SHORTCUT)):
        screen.wait_for_text("Try the Sample")
        screen.press("F1")
        screen.wait_for_text("Open Your Bookings")
        snap("help")
        screen.press("alt+m")
        wait_until_opened("index.html")
        close_dialog("Open Your Bookings", "Try the Sample")


def zip_in_german() -> None:
    """Wine takes Windows' language from a variable, which the programs themselves must not see."""
    run("unzip", "-q", *PACKAGES.glob("*.zip"))
    run("localedef", "-i", "de_DE", "-f", "UTF-8", DRIVE / "de_DE.UTF-8")
    german = {"LC_ALL": "de_DE.UTF-8", "LOCPATH": str(DRIVE)}
    start = ("cmd", "/c", r"set LC_ALL=&set LANG=&Roomsort\bin\roomsort")
    usage = run("wine", *start[:2], start[2] + "-cli", "--help", env=os.environ | german)
    assert usage.stdout.startswith(b"Aufruf"), usage.stdout
    with window(*start, "пример.csv", **german):
        screen.wait_for_text("Verstanden als")
        screen.press("ctrl+Return")
        screen.wait_for_text("Konflikte gefunden")
        snap("german")
