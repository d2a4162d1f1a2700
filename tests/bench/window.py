"""Times a window from outside, through its accessible names, and prints the result as JSON.

    window.py ready|preview|job|cancel PROGRAM [FILE]

ready    from the program's start until "Find Conflicts" is on screen
preview  the same, from the moment when the running program is told to open the file
job      from pressing "Find Conflicts" until "Cancel" has gone
cancel   from pressing "Cancel" until the program has stopped working
"""

import json
import re
import resource
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

import pyatspi
from gi.repository import Atspi, Gio, GLib

Found = TypeVar("Found")
Widget = pyatspi.Accessible

APP_ID = "org.roomsort.Roomsort"
NOT_SEARCHED = (
    pyatspi.ROLE_PUSH_BUTTON,
    pyatspi.ROLE_LABEL,
    pyatspi.ROLE_SCROLL_BAR,
    pyatspi.ROLE_TABLE,
)


def wait_for(find: Callable[[], Found | None], program: subprocess.Popen, pause: float) -> Found:
    deadline = time.monotonic() + 600
    while program.poll() is None and time.monotonic() < deadline:
        while GLib.MainContext.default().iteration(False):
            pass
        if found := find():
            return found
        time.sleep(pause)
    sys.exit("The window ended, or did not get as far as it should.")


def is_usable(widget: Widget) -> bool:
    try:
        state = widget.getState()
    except GLib.Error:
        return False
    return state.contains(pyatspi.STATE_SENSITIVE) and state.contains(pyatspi.STATE_VISIBLE)


def list_widgets(wanted: pyatspi.Role) -> Iterator[tuple[str, Widget]]:
    """From the end, where the main button is: being asked for its widgets slows a window down."""
    waiting = [pyatspi.Registry.getDesktop(0)]
    while waiting:
        widget = waiting.pop()
        with suppress(GLib.Error):  # it has gone since its parent named it
            role = widget.getRole()
            if role == wanted:
                yield widget.name or "", widget
            if role not in NOT_SEARCHED:
                waiting.extend(filter(None, widget))


def find_button(wanted: str) -> Widget | None:
    with suppress(GLib.Error, NotImplementedError):  # a widget that has gone has no size
        for name, button in list_widgets(pyatspi.ROLE_PUSH_BUTTON):
            if name == wanted and is_usable(button) and button.queryComponent().getSize()[0]:
                return button
    return None


def read_bookings_in_conflict() -> int | None:
    for name, _ in list_widgets(pyatspi.ROLE_LABEL):
        if count := re.search(r"([\d,]+) bookings overlap", name):
            return int(count[1].replace(",", ""))
    return None


def wait_for_button(name: str, program: subprocess.Popen) -> Widget:
    return wait_for(lambda: find_button(name), program, 0.005)


def press(name: str, program: subprocess.Popen) -> float:
    """Returns the time at which it acted: GTK first shows a button pressed for a while."""
    button = wait_for_button(name, program)
    button.queryAction().doAction(0)
    wait_for(lambda: not is_usable(button), program, 0.002)
    return time.perf_counter()


def count_processor_ticks(program: subprocess.Popen) -> int:
    fields = Path(f"/proc/{program.pid}/stat").read_text().rpartition(")")[2].split()
    return int(fields[11]) + int(fields[12])


def is_idle(program: subprocess.Popen) -> bool:
    before = count_processor_ticks(program)
    time.sleep(0.05)
    return count_processor_ticks(program) == before


def look_a_while(name: str, program: subprocess.Popen) -> None:
    """As a person does before pressing a button."""
    wait_for_button(name, program)
    time.sleep(1)


def time_ready(program: subprocess.Popen) -> float:
    start = time.perf_counter()
    wait_for_button("Find Conflicts", program)
    return time.perf_counter() - start


def time_preview(program: subprocess.Popen) -> float:
    look_a_while("Open Files…", program)
    bus = Gio.bus_get_sync(Gio.BusType.SESSION)
    files = GLib.Variant("(asa{sv})", ([Path(sys.argv[-1]).resolve().as_uri()], {}))
    path = "/" + APP_ID.replace(".", "/")
    start = time.perf_counter()
    bus.call_sync(APP_ID, path, "org.freedesktop.Application", "Open", files, None, 0, -1)
    wait_for_button("Find Conflicts", program)
    return time.perf_counter() - start


def time_job(program: subprocess.Popen) -> float:
    look_a_while("Find Conflicts", program)
    start = press("Find Conflicts", program)
    button = wait_for(lambda: find_button("Cancel") or find_button("Export…"), program, 0.005)
    if button.name == "Cancel":  # or else the job is over already
        wait_for(lambda: not is_usable(button), program, 0.02)
    return time.perf_counter() - start


def time_cancel(program: subprocess.Popen) -> float:
    look_a_while("Find Conflicts", program)
    press("Find Conflicts", program)
    start = press("Cancel", program)
    wait_for(lambda: is_idle(program), program, 0)
    seconds = time.perf_counter() - start
    if not find_button("Find Conflicts"):
        sys.exit("The check ended before it could be cancelled.")
    return seconds


TIMERS = {"ready": time_ready, "preview": time_preview, "job": time_job, "cancel": time_cancel}


def start_listening() -> None:
    """Before the program starts, which must find the accessibility bus running."""
    Atspi.set_timeout(120_000, 0)  # a busy window needs more than the usual 0.8 s
    pyatspi.Registry.getDesktop(0)


def main() -> None:
    what, *command = sys.argv[1:]
    start_listening()
    with subprocess.Popen(
        command[:-1] if what == "preview" else command, stdout=sys.stderr
    ) as program:
        try:
            report = {"own_seconds": TIMERS[what](program)}
            if what == "job":
                report["bookings_in_conflict"] = read_bookings_in_conflict()
        finally:
            program.terminate()
    report["own_resident_bytes"] = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss * 1024
    print(json.dumps(report))


if __name__ == "__main__":
    main()
