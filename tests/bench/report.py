"""The results as a Markdown table and as a chart."""

from dataclasses import dataclass
from html import escape

from goals import MIB, Verdict
from measure import Result

NAME_WIDTH, LABEL_WIDTH, BAR_WIDTH, TIME_WIDTH = 110, 170, 380, 70
LINE_HEIGHT, MARGIN = 18, 12


@dataclass(frozen=True)
class Row:
    name: str
    subject: Result | None  # None if the workload failed
    peers: list[Result]
    verdicts: list[Verdict]


def format_time(seconds: float) -> str:
    return f"{seconds:.2f} s" if seconds >= 1 else f"{seconds * 1000:.0f} ms"


def format_result(result: Result) -> str:
    memory, scratch = result.resident_bytes / MIB, result.scratch_bytes / MIB
    return f"{format_time(result.seconds)}, {memory:,.0f} MiB, {scratch:,.0f} MiB"


def format_verdict(verdict: Verdict) -> str:
    return verdict.figure if verdict.is_met else f"{verdict.figure}, **missed**"


def make_cells(row: Row) -> list[str]:
    if not row.subject:
        return [f"`{row.name}`", "", "", "", row.verdicts[0].target, "**failed**"]
    return [
        f"`{row.name}`",
        f"{row.subject.n_rows:,}",
        format_result(row.subject),
        "<br>".join(f"{peer.job.label}: {format_result(peer)}" for peer in row.peers),
        "<br>".join(verdict.target for verdict in row.verdicts),
        "<br>".join(map(format_verdict, row.verdicts)),
    ]


def format_table(rows: list[Row]) -> str:
    head = ["Workload", "Rows", "Time, memory, scratch", "Peers", "Target", "Measured"]
    lines = [head, ["---"] * len(head), *map(make_cells, rows)]
    return "\n".join(f"| {' | '.join(cells)} |" for cells in lines)


def draw_text(x: float, y: int, text: str, weight: str = "normal") -> str:
    return f'<text x="{x:.0f}" y="{y + 12}" font-weight="{weight}">{escape(text)}</text>'


def draw_row(name: str, results: list[Result], top: int) -> list[str]:
    """The longest bar of each workload is as long as the others'."""
    longest, left = max(result.seconds for result in results), MARGIN + NAME_WIDTH + LABEL_WIDTH
    shapes = [draw_text(MARGIN, top, name, "bold")]
    for index, result in enumerate(results):
        y, width = top + index * LINE_HEIGHT, max(1, BAR_WIDTH * result.seconds / longest)
        colour = "#1c71d8" if index == 0 else "#b0afac"
        shapes += [
            draw_text(MARGIN + NAME_WIDTH, y, result.job.label),
            f'<rect x="{left}" y="{y + 1}" width="{width:.0f}" height="14" fill="{colour}"/>',
            draw_text(left + width + 6, y, format_time(result.seconds)),
        ]
    return shapes


def draw_chart(rows: list[Row]) -> str:
    shapes = [draw_text(MARGIN, MARGIN, "Time taken; shorter is better", "bold")]
    top = MARGIN + 2 * LINE_HEIGHT
    for row in rows:
        if row.subject:
            shapes += draw_row(row.name, [row.subject, *row.peers], top)
            top += (1 + len(row.peers)) * LINE_HEIGHT + MARGIN
    width = 2 * MARGIN + NAME_WIDTH + LABEL_WIDTH + BAR_WIDTH + TIME_WIDTH
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{top}"'
            ' font-family="sans-serif" font-size="12" fill="#241f31">',
            '<rect width="100%" height="100%" fill="white"/>',
            *shapes,
            "</svg>\n",
        ]
    )
