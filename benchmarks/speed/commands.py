"""What one command costs from start to end, beside the same command of an earlier release."""

import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from statistics import median
from typing import NamedTuple

from benchmarks.speed import classes
from benchmarks.speed.meter import ROOT, Row, ratio, run
from benchmarks.speed.peers import COURSE

SAMPLES = ROOT / "submissions" / "perceptron"
# One imports no library, one Matplotlib, and one scikit-learn too.
LAB_SCRIPTS = ("garnier-sato.py", "dumas-ferreira.py", "arnaud-diallo.py")
_FROM_PYTHON = (
    "import sys; from grader import api; api.check(sys.argv[1], assignment='train', course=sys.argv[2])"
)


class Command(NamedTuple):
    arguments: tuple[object, ...]
    python: object = sys.executable
    sandbox: str = ""
    cold: bool = False  # with nothing in the user's cache folder
    entry: tuple[str, ...] = ("-m", "grader")

    def cpu(self) -> float:
        """In an empty folder, so that each Python runs the release that is installed in it."""
        with tempfile.TemporaryDirectory() as folder:
            command = self.python, *self.entry, *self.arguments
            cache = {"GRADER_CACHE": f"{folder}/cache"} if self.cold else {}
            cost = run(*command, cwd=Path(folder), GRADER_SANDBOX=self.sandbox, **cache)
        if cost.status not in ((0, 1) if self.arguments[0] == "check" else (0,)):
            raise SystemExit(cost.output)
        return cost.cpu


def compared(title: str, ours: Command, name: str, theirs: Command | None, target: float, rounds: int) -> Row:
    """The two take turns, since the pace of a shared machine drifts."""
    if theirs is None:
        return title, f"{median(ours.cpu() for _ in range(rounds)):.2f} s", f"{name}: not run", "", ""
    mine, other = map(median, zip(*((ours.cpu(), theirs.cpu()) for _ in range(rounds)), strict=True))
    return title, f"{mine:.2f} s", f"{name}: {other:.2f} s", *ratio(mine, other, target)


def against_earlier(title: str, ours: Command, earlier: Path | None, rounds: int) -> Row:
    theirs = ours._replace(python=earlier.absolute()) if earlier else None
    return compared(title, ours, "0.1.0", theirs, 0.5, rounds)


def command_rows(earlier: Path | None, rounds: int) -> Iterator[Row]:
    for words in ("list", "show ex01", "start perceptron", "start sheet"):
        (command := Command(tuple(words.split()))).cpu()
        yield against_earlier(f"`{words}`", command, earlier, rounds)
        yield against_earlier("The same, the first time", command._replace(cold=True), earlier, rounds)
    verify, solution = Command(("verify", "-a", "ex01")), Command(("solution", "ex01"))
    yield compared("`verify -a ex01`", verify, "`solution`", solution, 1.5, rounds)


def check_rows(folder: Path, earlier: Path | None, rounds: int) -> Iterator[Row]:
    (file,) = classes.solutions(folder, 1).iterdir()
    function = Command(("check", file, "-a", "train", "--course", COURSE))
    function.cpu()  # makes the examples, which are kept
    labs = {f"`{name}`": Command(("check", SAMPLES / name, "-a", "perceptron")) for name in LAB_SCRIPTS}
    for name, check in {"a function": function, **labs}.items():
        yield against_earlier(f"`check` of {name}", check, earlier, rounds)
        yield compared(
            "The same without `fork`", check._replace(sandbox="portable"), "with", check, 2, rounds
        )
    options = "--grader", "train", "--grader-course", COURSE, file
    for name, other in {
        "`grader.api`": Command((file, COURSE), entry=("-c", _FROM_PYTHON)),
        "`pytest --grader`": Command(options, entry=("-m", "pytest")),
    }.items():
        yield f"A function through {name}", f"{median(other.cpu() for _ in range(rounds)):.2f} s", "", "", ""
