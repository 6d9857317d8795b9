"""Grades the example and the empty stub of each of Exercism's practice exercises, with their own suites.

python benchmarks/exercism.py PATH/exercises/practice

PATH is a checkout of the public repository exercism/python, which is no part of this project.
"""

import ast
import sys
import tempfile
from collections import Counter
from pathlib import Path

from grader.author.new import write_course
from grader.checks import load_course
from grader.grading.job import grade_exercise
from grader.model.messages import Translator
from grader.model.submission import Submission
from grader.sandbox import Sandbox


def main(practice: Path) -> None:
    tally: Counter[tuple[str, str]] = Counter()
    with tempfile.TemporaryDirectory() as folder, Sandbox() as sandbox:
        write_course(Path(folder), practice)
        course = load_course(Path(folder))
        for id, exercise in course.exercises.items():
            name = str(exercise.program)
            # Written out again, or the stub would be known for the starter file and never be run.
            stub = ast.unparse(ast.parse((practice / id / name).read_bytes())) + "\nSTUB = True\n"
            works = {"example": (practice / id / ".meta/example.py").read_bytes(), "stub": stub.encode()}
            for kind, source in works.items():
                (result,) = grade_exercise(
                    course, exercise, Submission(id, {name: source}), sandbox, fixes=False
                ).criteria
                tally[kind, result.status] += 1
                if result.status not in (("pass",) if kind == "example" else ("fail", "missing")):
                    print(id, kind, result.status, result.fault or Translator("en")(result.verdict.message))
    for (kind, status), count in sorted(tally.items()):
        print(f"{kind:8}{status:8}{count:4}")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
