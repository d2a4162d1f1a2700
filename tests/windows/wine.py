"""The Windows that with-wine provides: its places, its registry and its programs."""

import os
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import screen

PROJECT = Path(__file__).resolve().parents[2]
PACKAGES, LINUX_CLI = (Path(argument).resolve() for argument in sys.argv[1:3])
PICTURES = PACKAGES / "screenshots"

DRIVE = Path(os.environ["WINEPREFIX"], "drive_c")
(USER,) = (folder for folder in (DRIVE / "users").iterdir() if folder.name != "Public")
INSTALLED = USER / "AppData/Local/Programs/Roomsort"
PROGRAM = INSTALLED / "bin/roomsort.exe"
STORED = USER / "AppData/Local/roomsort"
SHORTCUT = USER / "AppData/Roaming/Microsoft/Windows/Start Menu/Programs/Roomsort.lnk"
WORK = DRIVE / "Büro Москва"
CLASSES = r"HKCU\Software\Classes"


def run(*command: str | Path, check: bool = True, **options: object) -> subprocess.CompletedProcess:
    options = {"cwd": WORK, "stdout": subprocess.PIPE, "timeout": 300} | options
    return subprocess.run(command, check=check, **options)


def to_windows(path: Path) -> str:
    return "C:\\" + str(path.relative_to(DRIVE)).replace("/", "\\")


def query(*key: str) -> str:
    return run("wine", "reg", "query", *key, check=False).stdout.decode(errors="replace")


def set_default(key: str, value: str) -> None:
    run("wine", "reg", "add", key, "/ve", "/d", value, "/f")


def is_roomsort_running() -> bool:
    return b"roomsort" in run("wine", "wmic", "process", "get", "name").stdout.replace(b"\0", b"")


def snap(name: str) -> None:
    screen.grab().save(PICTURES / f"{name}.png")


@contextmanager
def window(*command: str | Path, **variables: str) -> Iterator[None]:
    """Runs a command that opens Roomsort's window, and quits that afterwards."""
    with subprocess.Popen(["wine", *command], cwd=WORK, env=os.environ | variables) as program:
        try:
            yield
            assert is_roomsort_running()
            screen.press("ctrl+q")
            assert program.wait(screen.PATIENCE_SECONDS) == 0
            screen.wait_for(lambda: not is_roomsort_running(), "Roomsort to end")
        except BaseException:
            snap(f"failure-{len(list(PICTURES.glob('failure-*'))) + 1}")
            run("wine", "taskkill", "/f", "/im", "roomsort.exe", check=False)
            program.kill()
            raise
