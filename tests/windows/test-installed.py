"""Installs, uses, upgrades and removes Roomsort under Wine, and prints TAP.

Usage: with-wine test-installed.py PACKAGES LINUX-CLI. Pictures go to PACKAGES/screenshots.
"""

import shutil
import subprocess
import sys
import traceback

import cli_cases
import installer_cases
import window_cases
from wine import PICTURES, WORK

# Each finds the computer as the one before left it.
CASES = (
    installer_cases.install_silently,
    installer_cases.program_details,
    installer_cases.licences,
    cli_cases.same_bytes_as_linux,
    window_cases.whole_job,
    window_cases.drop_and_print,
    window_cases.open_with_from_network,
    window_cases.manual,
    window_cases.zip_in_german,
    installer_cases.no_upgrade_while_open,
    installer_cases.upgrade,
    installer_cases.uninstall,
)


def main():
    shutil.rmtree(PICTURES, ignore_errors=True)
    PICTURES.mkdir()
    WORK.mkdir()
    window_cases.prepare()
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
