"""Prints a man page: make-page.py VERSION TEMPLATE PROGRAM.

The template's @HELP@ becomes the program's own --help, and that of each command that it lists.
"""

import os
import re
import subprocess
import sys
from pathlib import Path

ENTRY = re.compile(r"^  ((?:-., )?\S+) +(\S.*)$", re.MULTILINE)
ROFF = {"\\": r"\e", "-": r"\-", "…": "...", "“": r"\(lq", "”": r"\(rq", "\u2019": r"\(cq"}

Entry = tuple[str, str]


def escape(text: str) -> str:
    return r"\&" + text.translate(str.maketrans(ROFF))


def read_help(*command: str) -> str:
    english = os.environ | {"LC_ALL": "C.UTF-8", "LANGUAGE": "C"}
    return subprocess.check_output([*command, "--help"], encoding="utf-8", env=english)


def list_options(text: str) -> list[Entry]:
    return [entry for entry in ENTRY.findall(text) if entry[0].startswith("-")]


def format_options(options: list[Entry]) -> str:
    return "".join(f".TP\n.B {escape(name)}\n{escape(meaning)}\n" for name, meaning in options)


def describe(program: str) -> str:
    text = read_help(program)
    if options := list_options(text):
        return ".SH OPTIONS\n" + format_options(options)
    summaries = dict(ENTRY.findall(text))
    commands = {name: list_options(read_help(program, name)) for name in summaries}
    first = next(iter(commands.values()))
    common = [option for option in first if all(option in own for own in commands.values())]
    page = ".SH COMMANDS\n"
    for name, options in commands.items():
        page += f".SS {name}\n{escape(summaries[name])}.\n"
        page += format_options([option for option in options if option not in common])
    return page + ".SH OPTIONS OF EVERY COMMAND\n" + format_options(common)


def main() -> None:
    version, template, program = sys.argv[1:]
    page = Path(template).read_text(encoding="utf-8").replace("@VERSION@", version)
    sys.stdout.buffer.write(
        page.replace("@HELP@\n", describe(str(Path(program).resolve()))).encode()
    )


if __name__ == "__main__":
    main()
