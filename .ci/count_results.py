"""Adds up the stages of `./dev test`, and fails if any did.

A test case counts once, however many builds ran it, and passes only if it passed in them all.
A program or stage that fails without naming a case (a crash, a leak, lint, the build) is one case.
"""

import argparse
import json
import re
import sys
from collections.abc import Iterator
from pathlib import Path

TAP_CASE = re.compile(r"^(ok|not ok) \d+ (?:- )?(/\S*|[^#\n]*)(.*)$", re.MULTILINE)

Outcome = tuple[str, bool]


def read_program(entry: dict[str, str]) -> list[Outcome]:
    name = entry["name"].split(" / ")[-1]
    cases = TAP_CASE.findall(entry.get("stdout", ""))
    outcomes = [
        (f"{name} {case}", verdict == "ok") for verdict, case, rest in cases if "# SKIP" not in rest
    ]
    if entry["result"] not in ("OK", "SKIP") and all(passed for _, passed in outcomes):
        outcomes.append((name, False))
    elif entry["result"] == "OK" and not cases:
        outcomes.append((name, True))
    return outcomes


def read_log(log: Path) -> list[dict[str, str]]:
    """Meson's log of many programs, or one program's own TAP."""
    if not log.exists():
        return []
    text = log.read_text(encoding="utf-8", errors="replace")
    if log.suffix == ".tap":
        return [{"name": "installed", "stdout": text, "result": "OK"}] if text else []
    return [json.loads(line) for line in text.splitlines()]


def read_stage(stage: str, status: str, log: str) -> Iterator[Outcome]:
    outcomes = [outcome for entry in read_log(Path(log)) for outcome in read_program(entry)]
    yield from outcomes
    if status != "0" and all(passed for _, passed in outcomes):
        yield f"the {stage} stage", False


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--stage", nargs=3, action="append", metavar=("NAME", "STATUS", "LOG"))
    passed, failed = set(), set()
    for stage, status, log in parser.parse_args().stage:
        for name, has_passed in read_stage(stage, status, log):
            (passed if has_passed else failed).add(name)
            if not has_passed:
                print(f"FAILED in {stage}: {name}")
    print(f"{len(passed - failed)} passed, {len(failed)} failed")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
