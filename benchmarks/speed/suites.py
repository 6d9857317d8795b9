"""A class graded with an existing suite, beside one run of pytest for each submission."""

import shutil
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from statistics import fmean

from benchmarks.speed import classes
from benchmarks.speed.meter import Row, grade, ratio, run
from grader.checks import checks_of, load_course
from tests.support import write

SUITE = Path(__file__).with_name("suite")


def suite_rows(folder: Path, suites: Sequence[Path], size: int) -> Iterator[Row]:
    """Each of `suites` is a folder with one test file and its solution, as `grader new --from` takes."""
    for number, suite in enumerate(suites):
        home = folder / str(number)
        made = run(sys.executable, "-m", "grader", "new", home / "course", "--from", suite.absolute())
        if made.status != 0:
            raise SystemExit(made.output)
        course = load_course(home / "course")
        (exercise,) = course.exercises.values()
        ((check, keys),) = checks_of(course, exercise)
        (sample,) = check.samples(course, exercise, keys)
        write(home / "solution" / "only", sample.files)
        submissions = classes.copies(home / "solution", home / "right", size)
        ours = grade(home / "right", exercise.id, course.root, each=20).cpu / size
        tests = course.beside(exercise, check.spec(exercise, keys[0]).suite)
        costs = []
        for submission in submissions[: max(2, size // 20)]:
            shutil.copy(tests, write(submission, course.support_files(exercise)))
            command = sys.executable, "-m", "pytest", "-q", tests.name
            costs.append(cost := run(*command, cwd=submission, PYTEST_DISABLE_PLUGIN_AUTOLOAD="1"))
            if cost.status != 0:
                raise SystemExit(cost.output)
        theirs = fmean(cost.cpu for cost in costs)
        baseline = f"`pytest`: {theirs:.2f} s ({len(costs)} sampled)"
        title = f"{size} programs under `{tests.name}`"
        yield title, f"{ours:.3f} s each", baseline, *ratio(ours, theirs, 0.25)
