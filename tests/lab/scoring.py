"""Compares the lab's verdicts with labels. The tests and benchmarks/accuracy.py share it."""

from collections import Counter
from dataclasses import dataclass, field

import yaml

from grader.grading.job import grade_exercise
from grader.model.messages import Translator
from grader.model.submission import Submission


def grade(course, sandbox, files):
    """The lab's results by criterion, for files given as text or bytes."""
    files = {name: text.encode() if isinstance(text, str) else text for name, text in files.items()}
    result = grade_exercise(course, course.exercises["perceptron"], Submission("s", files), sandbox)
    return {criterion.id.partition(".")[2]: criterion for criterion in result.criteria}


def named(results):
    return {mistake.id for result in results.values() for mistake in result.mistakes}


def labelled(folder):
    """The name, files and labels of each submission in a folder with `scripts/` and `labels.yaml`."""
    for name, labels in yaml.safe_load((folder / "labels.yaml").read_text(encoding="utf-8")).items():
        root = folder / "scripts" / name
        yield (
            name,
            {f.relative_to(root).as_posix(): f.read_bytes() for f in root.rglob("*") if f.is_file()},
            labels,
        )


@dataclass
class Score:
    """A `review` counts as a miss. A null label is not counted."""

    course: object
    counts: Counter = field(default_factory=Counter)
    misses: list = field(default_factory=list)

    def add(self, name, results, labels, mistakes):
        words = Translator("en", self.course.templates)
        for key, result in results.items():
            if labels[key] is not None:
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
