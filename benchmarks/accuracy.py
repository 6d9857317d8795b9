"""Measures the labs' verdicts and cited lines against labels, and what they cost.

python -m benchmarks.accuracy FOLDER...            folders with scripts/ and labels.yaml
python -m benchmarks.accuracy --composed 2000      scripts whose verdicts are known by construction
python -m benchmarks.accuracy --course C FOLDER... that course's labs, in scripts/LAB/ and labels.yaml
"""

import argparse
import os
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from hypothesis import HealthCheck, Phase, given, seed, settings

from grader.checks import load_course
from grader.course.load import Course
from grader.sandbox import Sandbox
from tests.lab.composer import Recipe, compose, expected, expected_mistake, recipes
from tests.lab.scoring import Score, grade, is_slip, labelled


def drawn(count: int, first_seed: int) -> list[Recipe]:
    found: list[Recipe] = []

    @seed(first_seed)
    @settings(
        max_examples=6 * count,
        database=None,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )
    @given(recipes())
    def collect(recipe: Recipe) -> None:
        found.append(recipe)

    collect()
    return found[::6]  # Hypothesis follows each example with several that are nearly the same


def submissions_in(folder: Path, course: Course) -> Iterator[tuple[str, str, Any, Any, list[str]]]:
    """The lab, name, files, labels and labelled mistakes of each."""
    labs = [id for id in course.exercises if (folder / "scripts" / id).is_dir()]
    for lab in labs or [""]:
        for name, files, labels in labelled(folder, lab):
            yield lab or "perceptron", f"{lab} {name}".strip(), files, labels, labels.get("mistakes", [])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folders", nargs="*", type=Path)
    parser.add_argument("--composed", type=int, default=0)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--course", type=Path)
    options = parser.parse_args()
    course = load_course(options.course)
    classes = {str(folder): list(submissions_in(folder, course)) for folder in options.folders}
    if options.composed:
        classes["composed"] = [
            ("perceptron", repr(r), compose(r), expected(r), [expected_mistake(r)])
            for r in drawn(options.composed, options.seed)
        ]
    for title, submissions in classes.items():
        score, began = Score(course), sum(os.times()[:4])
        with Sandbox(preload=course.settings.libraries) as sandbox:
            for lab, name, files, labels, mistakes in submissions:
                results = grade(course, sandbox, files, lab, fixes=is_slip(labels))
                score.add(name, results, labels, mistakes)
                if is_slip(labels):
                    score.add_slip(name, results, files, labels)
        cost = (sum(os.times()[:4]) - began) / len(submissions)
        print(*score.misses, sep="\n")
        share = score.counts["agree"] / score.counts["verdicts"]
        print(f"{title}: {share:.1%} agree, {dict(score.counts)}, {cost:.2f} CPU s a script")
        if slips := score.slips:
            print(
                f"  {slips['slips']} slips: a cited line is faulty in {slips['cited']}, the first is in "
                f"{slips['first']}, a fix was found for {slips['fixed']}; "
                f"{slips['lines'] / slips['slips']:.1f} lines cited on average"
            )


if __name__ == "__main__":
    main()
