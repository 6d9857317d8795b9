"""Counts the wrong programs that pass the examples which Gradewell makes from plain shapes.

python -m benchmarks.slips [--seeds 5] [FILE]
"""

import argparse
import tempfile
from collections import Counter
from pathlib import Path

import yaml

from grader.checks import load_course
from grader.grading.job import grade_exercise
from grader.model.submission import Submission
from grader.sandbox import Sandbox
from tests.support import write


def passing(name, exercise, seed, sandbox):
    """The slips with which the reference still passes."""
    definition = {"reference": f"reference.right.{name}", **exercise["definition"]}
    section = "classes" if "methods" in definition else "functions"
    spec = {
        "title": name,
        "statement": name,
        section: {name: definition},
        "criteria": {"all": {"title": name}},
    }
    files = {
        "exercises/course.yaml": f"title: Slips\nseed: {seed}",
        "exercises/work.yaml": yaml.safe_dump(spec, sort_keys=False),
        "reference/right.py": (right := exercise["reference"]),
    }
    with tempfile.TemporaryDirectory() as folder:
        course = load_course(write(Path(folder), files))

        def passes(source):
            work = Submission("s", {"work.py": source.encode()})
            result = grade_exercise(course, course.exercises["work"], work, sandbox, fixes=False)
            return result.criteria[0].status == "pass"

        if not passes(right) or not all(old in right for old, _ in exercise["slips"]):
            raise SystemExit(f"{name}: the reference fails, or lacks the text of a slip")
        return [(name, *slip) for slip in exercise["slips"] if passes(right.replace(*slip))]


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("file", nargs="?", type=Path, default=Path(__file__).with_suffix(".yaml"))
    parser.add_argument("--seeds", type=int, default=5)
    options = parser.parse_args()
    exercises, missed = yaml.safe_load(options.file.read_text("utf-8")), Counter()
    with Sandbox() as sandbox:
        for seed in range(options.seeds):
            for name, exercise in exercises.items():
                missed.update(passing(name, exercise, seed, sandbox))
    for (name, old, new), count in missed.most_common():
        print(f"{name}: {old!r} as {new!r} passes with {count} of the seeds")
    slips = sum(len(each["slips"]) for each in exercises.values())
    gradings = slips * options.seeds
    print(f"{len(exercises)} exercises, {slips} slips: {missed.total()} of {gradings} gradings pass")


if __name__ == "__main__":
    main()
