"""Presses "Find Conflicts" in a window, and fails unless it then counts so many bookings.

find-conflicts.py COUNT PROGRAM FILE
"""

import subprocess
import sys

from window import read_bookings_in_conflict, start_listening, wait_for, wait_for_button


def main() -> None:
    count, *command = sys.argv[1:]
    start_listening()
    with subprocess.Popen(command) as program:
        try:
            wait_for_button("Find Conflicts", program).queryAction().doAction(0)
            wait_for(lambda: read_bookings_in_conflict() == int(count), program, 0.2)
        finally:
            program.terminate()


if __name__ == "__main__":
    main()
