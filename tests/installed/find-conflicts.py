"""Presses "Find Conflicts" in a window, and fails unless it then counts so many bookings.

find-conflicts.py COUNT PROGRAM FILE
"""

import subprocess
import sys

import pyatspi
from window import read_bookings_in_conflict, wait_for, wait_for_button


def main() -> None:
    count, *command = sys.argv[1:]
    pyatspi.Registry.getDesktop(0)
    with subprocess.Popen(command) as program:
        try:
            wait_for_button("Find Conflicts", program).queryAction().doAction(0)
            wait_for(lambda: read_bookings_in_conflict() == int(count), program, 0.2)
        finally:
            program.terminate()


if __name__ == "__main__":
    main()
