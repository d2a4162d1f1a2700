"""Plans: how good a reshuffle is beside the proven best, and how their time grows with the rows."""

from dataclasses import replace

from goals import Goal, Verdict, faster, time_within
from inputs import HERE, Input
from jobs import Job, resolve
from measure import Result
from schedules import HALLS

HIGHS = ("{build}/../tools/highspy/bin/python", "-B", str(HERE / "highs.py"), "{input}")


def nearly_fewest_moves(subject: Result, peers: list[Result]) -> Verdict:
    moved, left = subject.plan["moved"], subject.plan["unresolved"]
    fewest = peers[0].plan["moved"]
    figure = f"{moved} moves for {fewest}, {left} unresolved"
    is_met = not left and moved <= 1.02 * fewest
    return Verdict("none unresolved, and within 2% of the fewest moves", figure, is_met)


def against_highs(source: Input, times: float) -> tuple[list[Job], list[Goal]]:
    jobs = [resolve(source, "--reshuffle"), Job("HiGHS", source, HIGHS)]
    return jobs, [nearly_fewest_moves, faster(times)]


def tenfold(shape: str, n_rows: int, halls: tuple[str, ...] = ()) -> tuple[list[Job], list[Goal]]:
    def make_job(count: int) -> Job:
        rules = [f"--shared={hall}={count // 40}" for hall in halls]
        return resolve(Input(shape, rows=count), *rules)

    tenth = replace(make_job(n_rows // 10), label="Roomsort on a tenth")
    return [make_job(n_rows), tenth], [time_within(15)]


REPAIRS = {
    "reshuffle-hotels": against_highs(Input("hotels", rows=4400), 20),
    "reshuffle-term": against_highs(Input("term", rows=800), 2),
    "resolve-tenfold-twice": tenfold("twice", 400_000),
    "resolve-tenfold-overbooked": tenfold("overbooked", 2_000_000),
    "resolve-tenfold-shared": tenfold("halls", 400_000, HALLS),
}
