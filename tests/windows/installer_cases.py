"""What the installer puts on the computer, and takes off it."""

import shutil
from pathlib import Path

import screen
from wine import (
    CLASSES,
    INSTALLED,
    PACKAGES,
    PROGRAM,
    PROJECT,
    SHORTCUT,
    STORED,
    WORK,
    query,
    run,
    snap,
    to_windows,
    window,
)

(INSTALLER,) = PACKAGES.glob("*-setup.exe")
VERSION = INSTALLER.name.split("-")[1]
ENTRY = r"HKCU\Software\Microsoft\Windows\CurrentVersion\Uninstall\Roomsort"


def list_files(folder: Path) -> set[Path]:
    return {path.relative_to(folder) for path in folder.rglob("*") if path.is_file()}


def check_installed() -> None:
    assert list_files(INSTALLED) == list_files(PACKAGES / "Roomsort") | {Path("uninstall.exe")}
    assert SHORTCUT.exists()
    assert VERSION in query(ENTRY, "/v", "DisplayVersion")
    assert "Roomsort.Bookings" in query(rf"{CLASSES}\.csv\OpenWithProgids")
    assert "Viewer" in query(rf"{CLASSES}\.csv", "/ve")
    assert to_windows(INSTALLED) in query(rf"{CLASSES}\Roomsort.Bookings\shell\open\command")


def install_silently() -> None:
    run("wine", INSTALLER, "/S")
    check_installed()


def program_details() -> None:
    for name, kind in (("roomsort", b"Windows GUI"), ("roomsort-cli", b"Windows CUI")):
        program = INSTALLED / f"bin/{name}.exe"
        assert kind in run("x86_64-w64-mingw32-objdump", "-p", program).stdout
        assert b"group_icon" in run("wrestool", "--list", program).stdout
        details = run("wrestool", "--extract", "--raw", "--type=version", program).stdout
        assert VERSION.encode("utf-16-le") in details


def licences() -> None:
    for line in (PROJECT / "packaging/windows/libraries.txt").read_text().splitlines():
        if not line.startswith("#"):
            assert list_files(INSTALLED / "share/doc/licences" / line.split()[0]), line


def no_upgrade_while_open() -> None:
    before = list_files(INSTALLED)
    with window(PROGRAM):
        screen.wait_for_text("Try the Sample")
        assert run("wine", INSTALLER, "/S", check=False).returncode == 2
    assert list_files(INSTALLED) == before


def upgrade() -> None:
    """By hand, over a version that had a file more. The earlier decision must still hold."""
    earlier = WORK / "earlier"
    shutil.copytree(INSTALLED / "bin", earlier / "bin", ignore=shutil.ignore_patterns("*.dll"))
    (earlier / "bin/dropped.dll").touch()
    run(PROJECT / "packaging/windows/installer.sh", earlier, "0.0.1", "earlier.exe")
    run("wine", "earlier.exe", "/S")
    assert (INSTALLED / "bin/dropped.dll").exists()
    with window(INSTALLER):
        screen.wait_for_text("every double booking")
        snap("installer")
        screen.press("Return")
        screen.wait_for_text("Click Finish")
        screen.press("Return")
        screen.click("clashes.csv")
        screen.wait_for_text("Understood as")
        screen.press("ctrl+Return")
        screen.wait_for_text("All conflicts solved")
    check_installed()


def uninstall() -> None:
    stored = list_files(STORED)
    run("wine", INSTALLED / "uninstall.exe", "/S")
    # It goes on in a copy of itself, and removes its entry last.
    screen.wait_for(lambda: "DisplayName" not in query(ENTRY), "the uninstaller")
    assert not INSTALLED.exists() and not SHORTCUT.exists()
    software = query(r"HKCU\Software", "/s")
    assert "Viewer" in software and "Roomsort.Bookings" not in software and ".ods" not in software
    assert stored and list_files(STORED) == stored
