"""Targets. Each judges Roomsort's result, given those of its peers."""

from collections.abc import Callable
from dataclasses import dataclass

from measure import Result

MIB = 1 << 20


@dataclass(frozen=True)
class Verdict:
    target: str
    figure: str
    is_met: bool


Goal = Callable[[Result, list[Result]], Verdict]


def find_fastest(peers: list[Result], labels: tuple[str, ...]) -> Result:
    named = [peer for peer in peers if not labels or peer.job.label in labels]
    return min(named, key=lambda peer: peer.seconds)


def faster(times: float, *labels: str) -> Goal:
    """Than the fastest of the named peers, or of all."""

    def judge(subject: Result, peers: list[Result]) -> Verdict:
        peer = find_fastest(peers, labels)
        ratio = peer.seconds / subject.seconds
        return Verdict(f"{times:g}x as fast as {peer.job.label}", f"{ratio:.2f}x", ratio >= times)

    return judge


def time_within(times: float, *labels: str) -> Goal:
    def judge(subject: Result, peers: list[Result]) -> Verdict:
        peer = find_fastest(peers, labels)
        ratio = subject.seconds / peer.seconds
        target = f"at most {times:g}x the time of {peer.job.label}"
        return Verdict(target, f"{ratio:.2f}x", ratio <= times)

    return judge


def seconds_within(limit: float) -> Goal:
    def judge(subject: Result, peers: list[Result]) -> Verdict:
        return Verdict(f"within {limit:g} s", f"{subject.seconds:.2f} s", subject.seconds <= limit)

    return judge


def memory_within(mebibytes: int) -> Goal:
    def judge(subject: Result, peers: list[Result]) -> Verdict:
        used = subject.resident_bytes / MIB
        return Verdict(f"at most {mebibytes} MiB", f"{used:.0f} MiB", used <= mebibytes)

    return judge


def memory_beyond_peer(mebibytes: int) -> Goal:
    def judge(subject: Result, peers: list[Result]) -> Verdict:
        used = (subject.resident_bytes - peers[0].resident_bytes) / MIB
        target = f"at most {mebibytes} MiB more than the {peers[0].job.label}"
        return Verdict(target, f"{used:.0f} MiB", used <= mebibytes)

    return judge


def figure_within(name: str, what: str, milliseconds: int | None = None) -> Goal:
    """With no limit given, the job's own time is the limit."""

    def judge(subject: Result, peers: list[Result]) -> Verdict:
        taken = subject.figures[name] * 1000
        target = f"{what} within {f'{milliseconds} ms' if milliseconds else 'the time of the job'}"
        return Verdict(target, f"{taken:.0f} ms", taken <= (milliseconds or subject.seconds * 1000))

    return judge


def scratch_within(share: float) -> Goal:
    def judge(subject: Result, peers: list[Result]) -> Verdict:
        used = subject.scratch_bytes / subject.input_bytes
        return Verdict(f"scratch at most {share:.0%} of the input", f"{used:.0%}", used <= share)

    return judge


def workbook_within(times: float) -> Goal:
    def judge(subject: Result, peers: list[Result]) -> Verdict:
        ratio = subject.workbook_bytes / peers[0].workbook_bytes
        return Verdict(f"a file at most {times:g}x as large", f"{ratio:.2f}x", ratio <= times)

    return judge


def either(*goals: Goal) -> Goal:
    def judge(subject: Result, peers: list[Result]) -> Verdict:
        verdicts = [goal(subject, peers) for goal in goals]
        return Verdict(
            ", or ".join(verdict.target for verdict in verdicts),
            ", ".join(verdict.figure for verdict in verdicts),
            any(verdict.is_met for verdict in verdicts),
        )

    return judge
