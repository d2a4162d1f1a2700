"""Runs the real program as a screen reader sees it: test-end-to-end.py PROGRAM, through headless."""

import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pyatspi
from gi.repository import GLib

BOOKINGS = """Room,StartDate,StartTime,EndDate,EndTime,GuestName
Oak,2024-01-15,09:00,2024-01-15,11:00,Ann
Elm,2024-01-15,09:00,2024-01-15,11:00,Bob
Oak,2024-01-15,10:00,2024-01-15,12:00,Cem
Elm,2024-01-15,11:00,2024-01-15,12:00,Dee
"""
CLASHES = """Room,Start,End,Guest
Ash,2024-01-15 09:00,2024-01-15 11:00,Ann
Ash,2024-01-15 10:00,2024-01-15 12:00,Bob
Elm,2024-01-16 09:00,2024-01-16 11:00,Cem
Elm,2024-01-16 09:00,2024-01-16 11:00,Cem
"""
BUTTON = pyatspi.ROLE_PUSH_BUTTON


def wait_for(find, what):
    deadline = time.monotonic() + 120
    while time.monotonic() < deadline:
        while GLib.MainContext.default().iteration(False):
            pass
        try:
            if found := find():
                return found
        except GLib.Error:
            pass  # The widget went away while it was being looked at.
        time.sleep(0.05)
    sys.exit(f"Waited in vain for {what}")


def find(role, matches, what):
    def is_it(widget):
        return widget and widget.getRole() == role and matches(widget.name)

    return wait_for(lambda: pyatspi.findDescendant(pyatspi.Registry.getDesktop(0), is_it), what)


def control(role, name):
    return find(role, lambda found: found == name, name)


def wait_for_text(text):
    find(pyatspi.ROLE_LABEL, lambda found: text in found, text)


def use_window():
    control(pyatspi.ROLE_SPIN_BUTTON, "Chunk size").queryValue().currentValue = 1
    control(pyatspi.ROLE_SPIN_BUTTON, "Merge fan-in").queryValue().currentValue = 2
    wait_for_text("4 runs and 2 merge rounds")
    control(BUTTON, "Find Conflicts").queryAction().doAction(0)
    wait_for_text("1 conflict found")
    control(BUTTON, "Export…")
    control(BUTTON, "Close").queryAction().doAction(0)


def press(name):
    button = control(BUTTON, name)
    wait_for(lambda: button.getState().contains(pyatspi.STATE_SENSITIVE), name)
    button.queryAction().doAction(0)


def decide():
    press("Move to Elm")
    wait_for_text("1 conflict left")
    press("Next Open Conflict")
    press("Remove the Duplicate")
    wait_for_text("All conflicts solved")


def find_decisions():
    wait_for_text("All conflicts solved")
    wait_for_text("1 booking moved. 1 duplicate removed.")
    press("Undo")
    wait_for_text("1 conflict left")


def survive_killing():
    bookings = Path.home() / "clashes.csv"
    bookings.write_text(CLASHES)
    for use in (decide, find_decisions, lambda: wait_for_text("1 conflict left")):
        with subprocess.Popen([sys.argv[1], bookings]) as program:
            try:
                press("Find Conflicts")
                use()
            finally:
                program.kill()
        assert program.returncode == -signal.SIGKILL
    assert bookings.read_text() == CLASHES


def main():
    bookings = Path.home() / "bookings.csv"
    bookings.write_text(BOOKINGS)
    pyatspi.Registry.getDesktop(0)  # The program must find the accessibility bus running.
    with subprocess.Popen([sys.argv[1], bookings]) as program:
        try:
            use_window()
            assert program.wait(60) == 0
        finally:
            program.kill()
    settings = Path(os.environ["XDG_CONFIG_HOME"], "roomsort", "settings.ini").read_text()
    assert "fan-in=2" in settings and "bookings.csv" in settings, settings
    assert bookings.read_text() == BOOKINGS
    survive_killing()


if __name__ == "__main__":
    main()
