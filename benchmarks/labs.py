"""Compares the CPU time of grading a class of lab scripts with that of running each once (Linux).

python -m benchmarks.labs FOLDER [--copies 5]      scripts/LAB/ID/, for examples/numerical-methods
"""

import argparse
import sys
import tempfile
from pathlib import Path

from benchmarks.speed import meter
from grader.model.scripts import is_script, scripts_in

COURSE = meter.ROOT / "examples" / "numerical-methods"


def running(submission: Path, scratch: Path) -> float:
    """The dearest of its scripts, a notebook being written out as one."""
    files = {path.name: path.read_bytes() for path in submission.iterdir() if path.is_file()}
    scratch.mkdir()
    paths = []
    for script in scripts_in(files):
        paths.append(scratch / Path(script.file).with_suffix(".py").name)
        paths[-1].write_text(script.source, encoding="utf-8")
    typed = "0.01\n" * 5
    runs = (
        meter.run(sys.executable, path, cwd=scratch, typed=typed, most_cpu=10, MPLBACKEND="Agg")
        for path in paths
    )
    return max(run.cpu for run in runs)


def copy_class(lab: Path, into: Path, copies: int) -> None:
    """Each copy differs by its last blank lines, so that no verdict comes from the cache."""
    for path in (path for path in lab.glob("*/*") if path.is_file()):
        for copy in range(copies):
            target = into / f"{path.parent.name}-{copy}" / path.name
            target.parent.mkdir(parents=True, exist_ok=True)
            target.write_bytes(path.read_bytes() + b"\n" * copy * is_script(path.name))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--copies", type=int, default=5)
    options = parser.parse_args()
    totals = [0.0, 0.0]
    for lab in sorted((options.folder / "scripts").iterdir()):
        with tempfile.TemporaryDirectory() as name:
            scratch, submissions = Path(name), sorted(lab.iterdir())
            alone = sum(running(each, scratch / each.name) for each in submissions) / len(submissions)
            copy_class(lab, scratch / "class", options.copies)
            command = (
                "grade",
                scratch / "class",
                "-a",
                lab.name,
                "--course",
                COURSE,
                "--out",
                scratch / "out",
            )
            cost = meter.run(sys.executable, "-m", "grader", *command, "--jobs", 1)
            if not (scratch / "out" / "results.json").is_file():
                raise SystemExit(cost.output)
        graded = cost.cpu / (len(submissions) * options.copies)
        totals = [totals[0] + graded, totals[1] + alone]
        print(f"{lab.name}: {graded:.3f} CPU s a script, against {alone:.3f} to run it: {graded / alone:.2f}")
    print(f"all: {totals[0] / totals[1]:.2f}")


if __name__ == "__main__":
    main()
