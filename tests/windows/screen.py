"""Sees the screen and works the keyboard. On Windows, GTK tells no screen reader what it shows."""

import io
import os
import subprocess
import time
from collections.abc import Callable
from typing import TypeVar

from PIL import Image, ImageGrab, ImageOps

PATIENCE_SECONDS = 90

Found = TypeVar("Found")


def wait_for(find: Callable[[], Found | None], what: str) -> Found:
    deadline = time.monotonic() + PATIENCE_SECONDS
    while time.monotonic() < deadline:
        if found := find():
            return found
        time.sleep(0.2)
    raise TimeoutError(f"Waited in vain for {what}")


def xdotool(*arguments: str | int) -> str:
    command = ["xdotool", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, check=False).stdout.strip()


def grab() -> Image.Image:
    return ImageGrab.grab(xdisplay=os.environ["DISPLAY"])


def find_front_window() -> tuple[int, int, int, int] | None:
    lines = xdotool("getactivewindow", "getwindowgeometry", "--shell").split()
    if not lines:
        return None
    at = {name: int(value) for name, value in (line.split("=") for line in lines)}
    return at["X"], at["Y"], at["X"] + at["WIDTH"], at["Y"] + at["HEIGHT"]


def locate(text: str, zoom: int) -> tuple[int, int] | None:
    """Where the front window has these words."""
    box = find_front_window()
    # A window that is just opening is too small for Tesseract.
    if not box or min(box[2] - box[0], box[3] - box[1]) < 50:
        return None
    picture, encoded = grab().crop(box).convert("L"), io.BytesIO()
    ImageOps.scale(picture, zoom).save(encoded, "PPM")
    table = subprocess.check_output(
        ["tesseract", "-", "-", "--psm", "11", "-c", "thresholding_method=2", "tsv"],
        input=encoded.getvalue(),
        stderr=subprocess.DEVNULL,
        env=os.environ | {"OMP_THREAD_LIMIT": "1"},
    )
    rows = [row for line in table.decode().splitlines()[1:] if (row := line.split("\t"))[-1]]
    for first, row in enumerate(rows):
        if " ".join(later[-1] for later in rows[first:]).startswith(text):
            left, top, width, height = (int(number) // zoom for number in row[6:10])
            return box[0] + left + width // 2, box[1] + top + height // 2
    return None


def wait_for_text(text: str) -> tuple[int, int]:
    """Tesseract needs text enlarged, and the small font of Windows' own dialogs more so."""
    return wait_for(lambda: locate(text, 2) or locate(text, 3), f"the words “{text}”")


def wait_for_window(title: str) -> None:
    wait_for(lambda: title in xdotool("getactivewindow", "getwindowname"), f"the window “{title}”")


def point_at(text: str) -> None:
    xdotool("mousemove", *wait_for_text(text), "sleep", "0.3")


def click(text: str) -> None:
    point_at(text)
    xdotool("click", 1)


def press(*keys: str) -> None:
    xdotool("key", "--delay", 100, *keys)


def enter(text: str) -> None:
    xdotool("type", "--delay", 40, text)
    press("Return")
