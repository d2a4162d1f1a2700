"""Runs the real program as a screen reader and the desktop see it: test-end-to-end.py PROGRAM."""

import os
import re
import signal
import subprocess
import sys
import threading
import time
from contextlib import contextmanager
from pathlib import Path

import pyatspi
from gi.repository import Atspi, Gio, GLib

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
CONTROLS = {
    BUTTON,
    pyatspi.ROLE_CHECK_BOX,
    pyatspi.ROLE_COMBO_BOX,
    pyatspi.ROLE_RADIO_BUTTON,
    pyatspi.ROLE_SPIN_BUTTON,
    pyatspi.ROLE_TEXT,
    pyatspi.ROLE_TOGGLE_BUTTON,
}
DIALOGS = [  # the button that opens it, its title, and the button that leaves it
    ("House Rules…", "House Rules", "Cancel"),
    ("Term…", "Term Dates and Bells", "Cancel"),
    ("Find a Free Room…", "Find a Free Room", "Close"),
    ("Export…", "Export", "Cancel"),
    ("Resolve All…", "Resolve All", "Apply the Plan"),
    ("Decisions", "Decisions", "Close"),
    ("Save Changes…", "Save Changes", "Close"),
]
INHIBIT_SUSPEND = 4
PATIENCE_SECONDS = 120
DESKTOP = """<node>
  <interface name="org.gnome.SessionManager">
    <method name="RegisterClient">
      <arg type="s"/><arg type="s"/><arg type="o" direction="out"/>
    </method>
    <method name="Inhibit">
      <arg type="s"/><arg type="u"/><arg type="s"/><arg type="u"/><arg type="u" direction="out"/>
    </method>
    <method name="Uninhibit"><arg type="u"/></method>
  </interface>
  <interface name="org.gtk.Notifications">
    <method name="AddNotification"><arg type="s"/><arg type="s"/><arg type="a{sv}"/></method>
  </interface>
</node>"""
ANSWERS = {
    "RegisterClient": GLib.Variant("(o)", ("/client",)),
    "Inhibit": GLib.Variant("(u)", (7,)),
}
desktop_calls = {}


def on_desktop_call(bus, sender, path, interface, method, arguments, call):
    desktop_calls[method] = arguments.unpack()
    if method == "Inhibit":
        time.sleep(3.1)  # The window waits for the answer, which makes this a long check.
    call.return_value(ANSWERS.get(method))


def tell_bus(bus, method, arguments):
    bus.call_sync(
        "org.freedesktop.DBus", "/", "org.freedesktop.DBus", method, arguments, None, 0, -1
    )


@contextmanager
def playing_the_desktop():
    """On a thread, since a window that waits for the desktop answers no screen reader."""
    bus = Gio.bus_get_sync(Gio.BusType.SESSION)
    interfaces = Gio.DBusNodeInfo.new_for_xml(DESKTOP).interfaces
    context = GLib.MainContext()
    context.push_thread_default()
    for interface in interfaces:
        bus.register_object("/" + interface.name.replace(".", "/"), interface, on_desktop_call)
        tell_bus(bus, "RequestName", GLib.Variant("(su)", (interface.name, 0)))
    context.pop_thread_default()

    def serve():
        while True:
            context.iteration(True)

    threading.Thread(target=serve, daemon=True).start()
    yield
    for interface in interfaces:
        tell_bus(bus, "ReleaseName", GLib.Variant("(s)", (interface.name,)))


def wait_for(find, what):
    deadline = time.monotonic() + PATIENCE_SECONDS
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
        return widget and widget.getRole() == role and matches(widget.name or "")

    return wait_for(lambda: pyatspi.findDescendant(pyatspi.Registry.getDesktop(0), is_it), what)


def control(role, name):
    return find(role, lambda found: found == name, name)


def wait_for_text(text):
    find(pyatspi.ROLE_LABEL, lambda found: text in found, text)


def wait_for_status(text):
    """GTK 4.8 gives a status a name, and newer GTK only its text."""

    def is_it(widget):
        is_status = widget and widget.getRole() == pyatspi.ROLE_STATUS_BAR
        return is_status and (widget.name or widget.queryText().getText(0, -1)) == text

    wait_for(lambda: pyatspi.findDescendant(pyatspi.Registry.getDesktop(0), is_it), text)


def turn_to_the_desktop():
    subprocess.run(["xdotool", "mousemove", "9999", "9999"], check=True)
    subprocess.run(["xdotool", "search", "--maxdepth", "0", "", "windowfocus"], check=True)


def use_window():
    control(pyatspi.ROLE_SPIN_BUTTON, "Chunk size").queryValue().currentValue = 1
    control(pyatspi.ROLE_SPIN_BUTTON, "Merge fan-in").queryValue().currentValue = 2
    wait_for_text("4 runs and 2 merge rounds")
    turn_to_the_desktop()
    press("Find Conflicts")
    wait_for(
        lambda: {"AddNotification", "Uninhibit"} <= set(desktop_calls),
        "a notification, and leave to suspend",
    )
    assert desktop_calls["Inhibit"][3] == INHIBIT_SUSPEND
    assert desktop_calls["Uninhibit"] == (7,)
    assert desktop_calls["AddNotification"][2]["title"] == "1 conflict found"
    wait_for_text("1 conflict found")
    control(BUTTON, "Export…")
    press("Close")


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
    wait_for_status("1 booking moved. 1 duplicate removed.")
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


def read_dialog(title, way_out):
    """A screen reader must have a name to say for each control of it."""
    dialog = wait_for(lambda: next((w for w in list_windows() if w.name == title), None), title)

    def list_controls():
        return pyatspi.findAllDescendants(dialog, lambda w: w and w.getRole() in CONTROLS)

    leave = wait_for(lambda: [w for w in list_controls() if w.name == way_out], way_out)[0]
    unnamed = [f"{w.getRoleName()} in {w.parent.name}" for w in list_controls() if not w.name]
    assert not unnamed, f"{title}: {unnamed}"
    doubled = [w.name for w in list_controls() if re.fullmatch(r"([^_]+) \1", w.name)]
    assert not doubled, f"{title}: {doubled}"
    wait_for(lambda: leave.getState().contains(pyatspi.STATE_SENSITIVE), way_out)
    leave.queryAction().doAction(0)


def list_windows():
    return [window for program in pyatspi.Registry.getDesktop(0) if program for window in program]


def read_dialogs():
    with subprocess.Popen([sys.argv[1]]) as program:
        try:
            press("School Timetable")
            press("Find Conflicts")
            wait_for_text("4 conflicts found")
            for button, title, way_out in DIALOGS:
                press(button)
                read_dialog(title, way_out)
        finally:
            program.kill()


def main():
    bookings = Path.home() / "bookings.csv"
    bookings.write_text(BOOKINGS)
    Atspi.set_timeout(PATIENCE_SECONDS * 1000, 0)  # A busy window needs more than the usual 0.8 s.
    pyatspi.Registry.getDesktop(0)  # The program must find the accessibility bus running.
    with playing_the_desktop(), subprocess.Popen([sys.argv[1], bookings]) as program:
        try:
            use_window()
            assert program.wait(PATIENCE_SECONDS) == 0
        finally:
            program.kill()
    settings = Path(os.environ["XDG_CONFIG_HOME"], "roomsort", "settings.ini").read_text()
    assert "fan-in=2" in settings and "bookings.csv" in settings, settings
    assert bookings.read_text() == BOOKINGS
    survive_killing()
    read_dialogs()


if __name__ == "__main__":
    main()
