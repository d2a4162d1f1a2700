"""Times a window from outside, through its accessible names, and prints the result as JSON.

    window.py ready|job PROGRAM [FILE]

`ready` is from the program's start until "Find Conflicts" can be pressed. `job` is from pressing it
until "Cancel" has gone.
"""

import json
import resource
import subprocess
import sys
import time
from collections.abc import Callable
from typing import TypeVar

import pyatspi
from gi.repository import GLib

Found = TypeVar("Found")
Widget = pyatspi.Accessible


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


def find_button(widget: Widget, name: str) -> Widget | None:
    try:
        role = widget.getRole()
        if role == pyatspi.ROLE_PUSH_BUTTON:
            return widget if widget.name == name and is_usable(widget) else None
        # Asking for every cell of the preview would itself slow the window down.
        children = [] if role in (pyatspi.ROLE_TABLE, pyatspi.ROLE_TREE_TABLE) else widget
        return next(filter(None, (find_button(child, name) for child in children if child)), None)
    except GLib.Error:
        return None


def time_window(what: str, program: subprocess.Popen) -> float:
    start = time.perf_counter()
    desktop = pyatspi.Registry.getDesktop(0)
    button = wait_for(lambda: find_button(desktop, "Find Conflicts"), program, 0.005)
    if what == "job":
        button.queryAction().doAction(0)
        cancel = wait_for(lambda: find_button(desktop, "Cancel"), program, 0.005)
        start = time.perf_counter()
        wait_for(lambda: not is_usable(cancel), program, 0.02)
    return time.perf_counter() - start


def main() -> None:
    pyatspi.Registry.getDesktop(0)  # starts the accessibility bus before the clock does
    with subprocess.Popen(sys.argv[2:], stdout=sys.stderr) as program:
        try:
            seconds = time_window(sys.argv[1], program)
        finally:
            program.terminate()
    resident = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss * 1024
    print(json.dumps({"own_seconds": seconds, "own_resident_bytes": resident}))


if __name__ == "__main__":
    main()
