"""What a command costs, with all its descendants (Linux), and how that stands to a target."""

import ctypes
import os
import resource
import shutil
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import psutil

from tests.support import results_in

ROOT = Path(__file__).resolve().parents[2]
_PR_SET_CHILD_SUBREAPER = 36

Row = tuple[str, str, str, str, str]  # the work, our figure, the baseline, their ratio and its target


class Cost(NamedTuple):
    cpu: float
    wall: float
    megabytes: float  # the peak of all its processes together, if asked for
    status: int | None  # None if it was stopped
    output: str


def run(
    *command: object, cwd: Path = ROOT, typed: str = "", most_cpu: float = 0, weigh: bool = False, **env: str
) -> Cost:
    """Orphans come back to this process, so that their time counts too."""
    ctypes.CDLL(None).prctl(_PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
    with tempfile.TemporaryFile() as output, tempfile.TemporaryFile() as keyboard:
        keyboard.write(typed.encode())
        keyboard.seek(0)
        before, began = _children_cpu(), time.monotonic()
        process = psutil.Popen(
            list(map(str, command)),
            cwd=cwd,
            stdin=keyboard,
            stdout=output,
            stderr=output,
            env=os.environ | env,
        )
        peak, status = 0, None
        while status is None:
            with suppress(psutil.TimeoutExpired):
                status = process.wait(0.25 if most_cpu or weigh else None)
            if status is None and weigh:
                peak = max(peak, _memory(process))
            if status is None and most_cpu and sum(process.cpu_times()[:2]) > most_cpu:
                process.kill()
                break
        wall = time.monotonic() - began
        with suppress(ChildProcessError):
            while True:
                os.wait()
        output.seek(0)
        text = output.read(10**7).decode(errors="replace")
    return Cost(_children_cpu() - before, wall, peak / 1e6, status, text)


def grade(
    source: Path,
    assignment: str,
    course: Path | None = ROOT,
    *,
    python: object = sys.executable,
    each: float | None = None,
    jobs: int = 1,
    again: bool = False,
    weigh: bool = False,
) -> Cost:
    """Grades a class. Every submission must get a grade, and the grade `each` if it is given."""
    out = output_of(source)
    if not again:
        shutil.rmtree(out, ignore_errors=True)
    options = "-a", assignment, *(("--course", course) if course else ()), "-o", out, "-j", jobs
    cost = run(python, "-P", "-m", "grader", "grade", source, *options, weigh=weigh)
    if cost.status != 0:
        raise SystemExit(cost.output)
    grades = [submission["grade"] for submission in results_in(out)["submissions"]]
    if len(grades) != len(list(source.iterdir())) or (each is not None and set(grades) != {each}):
        raise SystemExit(f"{source.name}: unexpected grades {grades}")
    return cost


def output_of(source: Path) -> Path:
    return source.with_name(f"{source.name}-out")


def ratio(ours: float, theirs: float, target: float | None = None) -> tuple[str, str]:
    aim = f"≤ {target:g}{'' if ours <= target * theirs else ', **missed**'}" if target else ""
    return f"{ours / theirs:.2f}", aim


def _children_cpu() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def _memory(process: psutil.Process) -> int:
    """Pages that processes share count once."""
    total = 0
    for each in (process, *process.children(recursive=True)):
        with suppress(psutil.Error):
            total += each.memory_full_info().pss
    return total
