"""Drives the window of an unpacked archive, and leaves screenshots in the current folder.

    use-archive.py job|german FOLDER ENTER…

ENTER is the command that runs another one in the bare system.
"""

import os
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import unquote

import pyatspi
from gi.repository import Gio, GLib
from PIL import ImageGrab
from window import APP_ID, find_button, is_usable, list_widgets, start_listening, wait_for

HANDLED = ("text/html", "inode/directory", "x-scheme-handler/mailto")
# Whichever shell comes last sets these.
OF_THE_SHELL = ("_", "PWD", "SHLVL")
OF_THE_LAUNCH = (
    "GIO_LAUNCHED_DESKTOP_FILE",
    "GIO_LAUNCHED_DESKTOP_FILE_PID",
    "DESKTOP_STARTUP_ID",
    "PARENT_WINDOW_ID",
)


class Window:
    def __init__(self, program: subprocess.Popen) -> None:
        self.program = program

    def wait(self, what: str, find: Callable[[], object]) -> None:
        print("Waiting for", what, flush=True)
        deadline = time.monotonic() + 60
        wait_for(lambda: find() or time.monotonic() > deadline, self.program, 0.2)
        if time.monotonic() > deadline:
            take_picture("failure")
            sys.exit(f"It never came: {what}")

    def press(self, name: str) -> None:
        def try_to() -> bool:
            button = find_button(name)
            return bool(button) and button.queryAction().doAction(0)

        self.wait(name, try_to)
        time.sleep(0.5)  # GTK first shows it pressed for a while

    def read(self, text: str) -> None:
        def is_shown() -> bool:
            labels = list_widgets(pyatspi.ROLE_LABEL)
            return any(text in name and is_usable(label) for name, label in labels)

        self.wait(text, is_shown)

    def type_keys(self, keys: str, title: str) -> None:
        """No window manager gives the focus."""
        search = ["xdotool", "search", "--sync", "--onlyvisible", "--name", title]
        subprocess.run([*search, "windowfocus", "--sync"], check=True, timeout=60)
        subprocess.run(["xdotool", "key", keys], check=True)


def take_picture(name: str) -> None:
    time.sleep(1)
    ImageGrab.grab(xdisplay=os.environ["DISPLAY"]).save(f"{name}.png")


def is_running() -> bool:
    name = GLib.Variant("(s)", (APP_ID,))
    return Gio.bus_get_sync(Gio.BusType.SESSION).call_sync(
        "org.freedesktop.DBus", "/", "org.freedesktop.DBus", "NameHasOwner", name, None, 0, -1
    )[0]


@contextmanager
def open_window(command: list[str]) -> Iterator[Window]:
    log = Path("window.log")
    with log.open("w") as errors, subprocess.Popen(command, stderr=errors) as program:
        try:
            yield Window(program)
        finally:
            program.terminate()
            print(log.read_text())
    # Or else the next would hand its files to the one that is ending.
    while is_running():
        time.sleep(0.1)
    for word in ("WARNING", "CRITICAL", "Fontconfig", "Failed to load"):
        assert word not in log.read_text(), word


def add_handler() -> None:
    """It stands for the browser, the file manager and the mail program."""
    script = Path("handler").resolve()
    script.write_text('#!/bin/sh\nenv -0 >environment\nprintf %s "$1" >draft\nmv draft opened\n')
    script.chmod(0o755)
    folder = Path(os.environ["XDG_DATA_HOME"], "applications")
    folder.mkdir(parents=True)
    (folder / "handler.desktop").write_text(
        f"[Desktop Entry]\nType=Application\nName=Handler\nExec={script} %u\n"
    )
    (folder / "mimeapps.list").write_text(
        "[Default Applications]\n" + "".join(f"{kind}=handler.desktop\n" for kind in HANDLED)
    )
    # Or else the bus might start a real one.
    Gio.bus_own_name(Gio.BusType.SESSION, "org.freedesktop.FileManager1", 0, None, None, None)


def read_environment() -> dict[str, str]:
    lines = Path("environment").read_text().split("\0")[:-1]
    pairs = (line.split("=", 1) for line in lines)
    return {name: value for name, value in pairs if name not in OF_THE_SHELL + OF_THE_LAUNCH}


def do_job(top: Path, enter: list[str]) -> None:
    add_handler()
    # Of those that the archive changes, one is awkward, one is empty, and others are not set.
    os.environ.update(GTK_PATH='/the user\'s "own"\n$HOME', GIO_EXTRA_MODULES="")
    os.environ["CUPS_SERVER"] = str(Path("no-printers").resolve())
    del os.environ["GSK_RENDERER"]
    os.environ.pop("GDK_DEBUG", None)
    subprocess.run([*enter, "./handler"], check=True)
    own = read_environment()

    def start_other(button: str) -> str:
        opened = Path("opened")
        opened.unlink()
        window.press(button)
        window.wait("the handler", opened.exists)
        differences = read_environment().items() ^ own.items()
        assert not differences, differences
        return unquote(opened.read_text()).removeprefix("file://")

    with open_window([*enter, str(top / "roomsort"), "sample.csv"]) as window:
        window.press("Find Conflicts")
        window.read("bookings overlap")
        take_picture("results")

        window.press("Export…")
        window.wait("the dialog", lambda: find_button("Print…"))
        window.press("Export…")
        window.wait("the file chooser", lambda: find_button("Save"))
        take_picture("chooser")
        window.press("Save")
        assert start_other("Show in Folder") == str(Path.cwd())
        window.type_keys("Escape", "^Export$")

        window.press("Export…")
        window.press("Print…")
        window.wait("the printers", lambda: find_button("Preview"))
        take_picture("print")
        window.type_keys("Escape", "^Print$")
        window.wait("the dialog", lambda: find_button("Print…"))
        window.type_keys("Escape", "^Export$")

        window.press("Resolve All…")
        window.press("Apply the Plan")
        window.press("Save Changes…")
        window.press("Save a corrected copy of sample.csv")
        window.press("Save")
        window.press("Tell People…")
        assert start_other("Open in Mail").startswith("mailto:")
        take_picture("messages")

    with open_window([*enter, str(top / "roomsort")]) as window:
        window.wait("the start page", lambda: find_button("Try the Sample"))
        window.type_keys("F1", "^Roomsort$")
        manual = Path(start_other("Open the Manual"))
        assert manual.is_relative_to(top) and "guide.html" in manual.read_text(), manual
        take_picture("help")


def read_old_file(top: Path, enter: list[str]) -> None:
    with open_window([*enter, "env", "LANG=de_DE.UTF-8", str(top / "roomsort")]) as window:
        window.type_keys("ctrl+o", "^Roomsort$")
        window.read("Andere Orte")  # GTK's own words
        window.type_keys("ctrl+l", "^Buchungen ")
        subprocess.run(["xdotool", "type", str(Path("alt.csv").resolve())], check=True)
        take_picture("german-chooser")
        window.type_keys("Return", "^Buchungen ")
        window.press("Konflikte finden")
        window.read("Großer Saal")
        take_picture("german")


def main() -> None:
    scene, top, *enter = sys.argv[1:]
    start_listening()
    {"job": do_job, "german": read_old_file}[scene](Path(top), enter)


if __name__ == "__main__":
    main()
