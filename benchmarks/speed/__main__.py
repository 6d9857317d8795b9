"""Measures the commands beside their baselines, and prints the table of docs/speed.md."""

import argparse
import compileall
import shutil
import sys
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from statistics import fmean, median

from benchmarks.speed import classes, meter
from benchmarks.speed.commands import check_rows, command_rows
from benchmarks.speed.meter import ROOT, Cost, Row, ratio, run
from benchmarks.speed.peers import COURSE, Peers
from benchmarks.speed.sheets import sheet_rows
from benchmarks.speed.suites import SUITE, suite_rows
from grader.model.scripts import scripts_in
from tests.lab.composer import answers
from tests.support import write

ENDLESS_SECONDS = 5
ROUNDS = 3
NUMERICAL, STATION = (ROOT / "examples" / name for name in ("numerical-methods", "field-station"))


def grade(
    source: Path, *, lab: bool = False, jobs: int = 1, again: bool = False, weigh: bool = False
) -> Cost:
    """A class of the perceptron, as a lab or as a function."""
    if lab:
        return meter.grade(source, "perceptron", jobs=jobs, again=again, weigh=weigh)
    each = 0 if source.name == "wrong" else 20
    return meter.grade(source, "train", COURSE, each=each, jobs=jobs, again=again, weigh=weigh)


def plain_run(folder: Path, replies: Sequence[str]) -> float | None:
    """The CPU time of running a submission with `python`, or None if it does not end."""
    scripts = scripts_in(files := {file.name: file.read_bytes() for file in folder.iterdir()})
    with tempfile.TemporaryDirectory() as scratch:
        write(Path(scratch), files | {f"{script.module}.py": script.source for script in scripts})
        typed, seconds = "".join(f"{line}\n" for line in replies), 0.0
        for name in {script.module for script in scripts} - {"neuron"}:
            command = sys.executable, f"{name}.py"
            cost = run(*command, cwd=Path(scratch), typed=typed, most_cpu=ENDLESS_SECONDS, MPLBACKEND="agg")
            if cost.status is None:
                return None
            seconds += cost.cpu
    return seconds


def regrade_row(title: str, source: Path, first: Cost, *, lab: bool = False) -> Row:
    again = grade(source, lab=lab, again=True).cpu
    return title, f"{again:.1f} s in all", f"first run: {first.cpu:.1f} s", *ratio(again, first.cpu, 0.1)


def workers_row(title: str, source: Path, *, lab: bool = False) -> Row:
    """One worker and two take turns, since the pace of a shared machine drifts."""
    rounds = [[grade(source, lab=lab, jobs=jobs).wall for jobs in (1, 2)] for _ in range(ROUNDS)]
    one, two = map(median, zip(*rounds, strict=True))
    figure, target = ratio(two, one, 0.588)
    each = ", ".join(f"{two / one:.2f}" for one, two in rounds)
    return title, f"{two:.1f} s of wall time", f"one worker: {one:.1f} s", f"{figure} ({each})", target


def scripts_row(
    name: str, first: Cost, typed: Mapping[Path, Sequence[str]], sample: int, target: float | None
) -> Row:
    size = len(typed)
    runs = [plain_run(*each) for each in list(typed.items())[:: max(1, size // sample)]]
    ended = [seconds for seconds in runs if seconds is not None]
    ours, theirs = first.cpu / size, fmean(ended)
    baseline = f"`python`: {theirs:.2f} s ({len(runs)} sampled, less {len(runs) - len(ended)} endless)"
    if len(ended) < len(runs):
        whole = fmean(ENDLESS_SECONDS if seconds is None else seconds for seconds in runs)
        baseline += f"; {whole:.2f} s with those at {ENDLESS_SECONDS} s, a ratio of {ours / whole:.2f}"
    return f"{size} {name} lab scripts", f"{ours:.2f} s each", baseline, *ratio(ours, theirs, target)


def numerical_rows(folder: Path, scripts: Path | None, size: int) -> Iterator[Row]:
    scripts = scripts or classes.numerical_scripts(folder / "scripts")
    for lab in ("regression", "kmeans", "newton"):
        copies = classes.copies(scripts / lab, folder / lab, size)
        first = meter.grade(folder / lab, lab, NUMERICAL)
        yield scripts_row(f"`{lab}`", first, dict.fromkeys(copies, ("0.01",) * 5), 20, 0.25)


def data_lab_row(folder: Path, size: int) -> Row:
    scripts = classes.data_scripts(folder, size)
    first = meter.grade(folder, "birds", STATION)
    for each in scripts:
        shutil.copy(STATION / "exercises" / "birds.csv", each)
    return scripts_row("`birds`", first, dict.fromkeys(scripts, ()), 19, None)


def lab_rows(source: Path, typed: Mapping[Path, Sequence[str]], sample: int, wall: bool) -> Iterator[Row]:
    first = grade(source, lab=True)
    yield scripts_row(source.name, first, typed, sample, 0.2)
    yield regrade_row("The same again, unchanged", source, first, lab=True)
    if wall:
        yield workers_row("The same with two workers", source, lab=True)


def function_rows(folder: Path, size: int, python: Path | None) -> Iterator[Row]:
    right = classes.solutions(folder / "right", size)
    wrong = classes.solutions(folder / "wrong", size, wrong=True)
    grade(classes.solutions(folder / "first", 1))  # makes the examples, which are kept
    first, failing = grade(right), grade(wrong).cpu / size
    ours, title = first.cpu / size, f"{size} right functions"
    mine, few, peers = f"{ours:.3f} s each", max(2, size // 20), python and Peers(python, folder / "peers")
    if peers:
        files = sorted(right.iterdir())
        pedal, pytest, otter = peers.pedal(right), peers.pytest(files[:few]), peers.otter(files[: few // 2])
        yield title, mine, f"Pedal, unconfined: {pedal:.3f} s", *ratio(ours, pedal, 0.2)
        yield "", "", f"pytest with Hypothesis: {pytest:.2f} s ({few} sampled)", *ratio(ours, pytest, 0.2)
        yield "", "", f"otter-grader: {otter:.2f} s ({few // 2} sampled)", *ratio(ours, otter)
    else:
        yield title, mine, "peers not run", "", ""
    yield regrade_row("The same again, unchanged", right, first)
    yield f"{size} wrong functions", f"{failing:.3f} s each", "right ones", *ratio(failing, ours, 3)
    if peers:
        pytest = peers.pytest(sorted(wrong.iterdir())[:few], wrong=True)
        yield "", "", f"pytest with Hypothesis: {pytest:.2f} s ({few} sampled)", *ratio(failing, pytest)


def growth_rows(folder: Path, size: int, *, lab: bool) -> Iterator[Row]:
    """The baseline is the same work as ten classes, half graded before the whole and half after."""
    whole = folder / "whole"
    (classes.lab_scripts if lab else classes.solutions)(whole, 10 * size)
    parts = classes.dealt(whole, 10)
    costs = [grade(each, lab=lab, jobs=2, weigh=True) for each in (*parts[:5], whole, *parts[5:])]
    together = costs.pop(5)
    small, large = fmean(cost.cpu for cost in costs) / size, together.cpu / size / 10
    title = f"{10 * size:,} {'lab scripts' if lab else 'right functions'}, two workers"
    yield title, f"{large:.3f} s each", f"in classes of {size}: {small:.3f} s", *ratio(large, small, 1.1)
    peak = together.megabytes
    yield "Their peak memory, all processes", f"{peak:.0f} MB", "1 GB", *ratio(peak, 1000, 1)
    for source, count in () if lab else ((whole, 10 * size), (parts[0], size)):
        yield workers_row(f"{count:,} right functions with two workers", source)


def main() -> None:
    parts = ("commands", "check", "sheets", "suite", "labs", "data-lab", "lab", "workers", "functions")
    parts += ("growth", "lab-growth")
    parser = argparse.ArgumentParser("python -m benchmarks.speed", description=__doc__)
    parser.add_argument("--size", type=int, default=200, help="of a class; growth takes ten times as many")
    parser.add_argument("--peers", type=Path, metavar="PYTHON", help="of an environment that has the peers")
    parser.add_argument("--scripts", type=Path, help="a folder of lab submissions, for further rows")
    parser.add_argument("--earlier", type=Path, metavar="PYTHON", help="of an environment that has 0.1.0")
    parser.add_argument(
        "--suites", nargs="+", type=Path, default=[SUITE], help="each a suite and its solution"
    )
    parser.add_argument("--labs", type=Path, help="other scripts for the numerical labs, in LAB/ID/")
    parser.add_argument("--only", nargs="+", choices=parts, default=parts)
    options = parser.parse_args()

    def rows(folder: Path) -> Iterator[Row]:
        rounds = 1 + 2 * min(2, options.size // 50)
        if "commands" in options.only:
            yield from command_rows(options.earlier, rounds)
        if "check" in options.only:
            yield from check_rows(folder / "check", options.earlier, rounds)
        if "sheets" in options.only:
            yield from sheet_rows(folder / "sheets", options.earlier, options.size)
        if "suite" in options.only:
            yield from suite_rows(folder / "suites", options.suites, options.size)
        if "labs" in options.only:
            yield from numerical_rows(folder / "labs", options.labs, options.size)
        if "data-lab" in options.only:
            yield data_lab_row(folder / "data-lab", options.size)
        if {"lab", "workers"} & set(options.only):
            recipes = classes.lab_scripts(folder / "composed", options.size)
            typed = {path: answers(recipe) for path, recipe in recipes.items()}
            yield from lab_rows(folder / "composed", typed, 50, "workers" in options.only)
        if options.scripts:
            copies = classes.copies(options.scripts, folder / "corpus", options.size)
            yield from lab_rows(folder / "corpus", dict.fromkeys(copies, ()), 40, "workers" in options.only)
        if "functions" in options.only:
            yield from function_rows(folder, options.size, options.peers)
        for part in sorted({"growth", "lab-growth"} & set(options.only)):
            yield from growth_rows(folder / part, options.size, lab=part == "lab-growth")

    for package in ("grader", "exercises", "reference"):
        compileall.compile_dir(ROOT / package, quiet=1)  # as pip does for an installed package, and the peers
    print("| Work | Gradewell | Baseline | Ratio | Target |\n|---|---|---|---|---|", flush=True)
    with tempfile.TemporaryDirectory() as folder:
        for row in rows(Path(folder)):
            print(f"| {' | '.join(row)} |", flush=True)


if __name__ == "__main__":
    main()
