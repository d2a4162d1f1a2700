"""Writes the manual as web pages: make-pages.py PROJECT FOLDER.

The index is the README's table of pages.
"""

import html
import re
import shutil
import sys
from pathlib import Path
from string import Template

from markdown import markdown

TEMPLATE = Template(Path(__file__).with_name("page.html").read_text(encoding="utf-8"))
LINK = re.compile(r"\]\((?:docs/)?([\w-]+)\.md")


def write_page(text: str, path: Path) -> None:
    title = html.escape(text.partition("\n")[0].lstrip("# "))
    body = markdown(LINK.sub(r"](\1.html", text), extensions=["fenced_code", "tables", "toc"])
    # In a table's code, Markdown needs a backslash before a bar.
    path.write_text(TEMPLATE.substitute(title=title, body=body.replace("\\|", "|")), "utf-8")


def main(project: Path, folder: Path) -> None:
    shutil.rmtree(folder, ignore_errors=True)
    shutil.copytree(project / "docs", folder, ignore=shutil.ignore_patterns("*.md"))
    for page in (project / "docs").glob("*.md"):
        write_page(page.read_text(encoding="utf-8"), folder / f"{page.stem}.html")
    readme = (project / "README.md").read_text(encoding="utf-8")
    table = re.findall(r"^\|.*\n", readme.partition("## Manual")[2], re.MULTILINE)
    write_page("# The Roomsort manual\n\n" + "".join(table), folder / "index.html")


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
