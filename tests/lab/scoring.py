"""Compares the lab's verdicts with labels. The tests and benchmarks/accuracy.py share it."""

from collections import Counter
from dataclasses import dataclass, field

import yaml

from exercises.perceptron.experiments import EXPERIMENTS
from grader.grading.job import grade_exercise
from grader.model.messages import Translator
from grader.model.scripts import scripts_in
from grader.model.submission import Submission


def grade(course, sandbox, files, lab="perceptron", fixes=False):
    """The lab's results by criterion, for files given as text or bytes."""
    files = {name: text.encode() if isinstance(text, str) else text for name, text in files.items()}
    result = grade_exercise(course, course.exercises[lab], Submission("s", files), sandbox, fixes=fixes)
    return {criterion.id.partition(".")[2]: criterion for criterion in result.criteria}


def named(results):
    return {mistake.id for result in results.values() for mistake in result.mistakes}


def experiments(result):
    """Those that the checklist ticks."""
    missing = result.verdict.exhibits[0].marked if result.verdict.exhibits else range(10)
    return {name for index, name in enumerate(EXPERIMENTS) if index not in missing}


def labelled(folder, lab=""):
    """The name, files and labels of each submission in a folder with `scripts/` and `labels.yaml`.

    A folder for several labs has one more level in each, for the `lab`.
    """
    details = folder / "details.yaml"
    details = yaml.safe_load(details.read_text(encoding="utf-8")) if details.exists() else {}
    every = yaml.safe_load((folder / "labels.yaml").read_text(encoding="utf-8"))
    for name, labels in (every[lab] if lab else every).items():
        root = folder / "scripts" / lab / name
        yield (
            name,
            {f.relative_to(root).as_posix(): f.read_bytes() for f in root.rglob("*") if f.is_file()},
            labels | details.get(name, {}),
        )


def is_slip(labels):
    """Whether the step is labelled as wrong at given lines, other than by a syntax error."""
    is_wrong = labels.get("learning", labels.get("update")) == "fail"
    return is_wrong and bool(labels.get("lines")) and "syntax-error" not in labels.get("mistakes", ())


def faulty_places(files, lines):
    """Labels give lines by file, or for the only one. In a notebook, they count only code cells."""
    for script in scripts_in(files):
        numbers = [n for cell in script.cells for n in range(cell.first, cell.last + 1)]
        for line in lines.get(script.file, ()) if isinstance(lines, dict) else lines:
            yield script.file, numbers[line - 1] if numbers else line


@dataclass
class Score:
    """A `review` counts as a miss. A null label is not counted."""

    course: object
    counts: Counter = field(default_factory=Counter)
    slips: Counter = field(default_factory=Counter)
    misses: list = field(default_factory=list)

    def add(self, name, results, labels, mistakes):
        words = Translator("en", self.course.templates)
        for key, result in results.items():
            if key == "experiments" and labels.get(key) is not None:
                self._add_experiments(name, result, set(labels[key]))
            elif labels.get(key) is not None:
                status = result.status.value
                wrong = {"fail": "right work failed", "pass": "wrong work passed"}.get(status, status)
                self.counts["verdicts"] += 1
                self.counts["agree" if status == labels[key] else wrong] += 1
                if status != labels[key]:
                    self.misses.append(
                        f"{name} {key}: {wrong}: {words(result.verdict.message)} {result.fault or ''}"
                    )
        for mistake in set(mistakes) - {"other", None}:
            self.counts["mistakes"] += 1
            self.counts["named"] += mistake in named(results)
            if mistake not in named(results):
                self.misses.append(f"{name}: {mistake} is not named")

    def add_slip(self, name, results, files, labels):
        """Counts whether the faulty line is among the first two that the report cites."""
        result = results.get("learning") or results["update"]
        cited = list(dict.fromkeys((f.place.file, f.place.line) for f in result.verdict.findings if f.place))
        hits = [place in faulty_places(files, labels["lines"]) for place in cited[:2]]
        counts = {"slips": 1, "cited": any(hits), "first": any(hits[:1]), "fixed": result.fix is not None}
        self.slips.update(counts, lines=len(cited))
        if not any(hits):
            self.misses.append(f"{name}: the faulty line is not among {cited}")

    def _add_experiments(self, name, result, labelled):
        found, status = experiments(result), result.status.value
        self.counts["checklists"] += 1
        self.counts["exact"] += found == labelled and status != "review"
        self.counts["within one"] += len(found ^ labelled) <= 1 and status != "review"
        self.counts["right work failed"] += len(labelled) == len(EXPERIMENTS) and status == "fail"
        if found != labelled or status == "review":
            self.misses.append(
                f"{name} experiments: {status}: lacks {labelled - found}, adds {found - labelled}"
            )
