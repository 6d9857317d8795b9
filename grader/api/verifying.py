"""Proves that a course accepts right work and catches wrong work."""

import os
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from grader.author.verify import ProofLine, prove, read_anchors
from grader.checks import load_course
from grader.course.load import Course
from grader.course.pack import refuse_pack
from grader.grading.plan import Plan
from grader.model.errors import UserError
from grader.model.messages import Lang, Translator, say


@dataclass(frozen=True)
class Verification:
    lines: Mapping[str, Sequence[ProofLine]]  # by exercise
    gaps: tuple[str, ...]  # in words, each after the exercise and the line that it concerns

    @property
    def ok(self) -> bool:
        return not self.gaps


def verify(
    course: str | os.PathLike[str] | Course | None = None,
    assignment: str | None = None,
    *,
    seeds: int = 1,
    unconfined: bool = False,
    lang: Lang = "en",
    on_exercise: Callable[[str, Sequence[ProofLine]], object] = lambda id, lines: None,
) -> Verification:
    """Does what `grader verify` does, and prints nothing. A course that cannot be read raises `UserError`."""
    if not isinstance(course, Course):
        course = load_course(None if course is None else Path(course))
    refuse_pack(course, "verify")
    ids = course.assignment(assignment).exercises if assignment else tuple(course.exercises)
    course.require_libraries(ids)
    anchors, lines = read_anchors(course), {}
    with Plan(course.root, "", unconfined=unconfined).sandbox(course) as sandbox:
        if course.reads_scripts(ids) and not unconfined and not sandbox.prove().confined:
            raise UserError(say("sandbox.refused", gaps=sandbox.prove().gaps))
        for id in ids:
            lines[id] = prove(course, course.exercises[id], anchors.get(id, ()), sandbox, seeds)
            on_exercise(id, lines[id])
    t = Translator(lang, course.templates)
    faulty = ((id, line) for id in ids for line in lines[id] if line.gaps)
    return Verification(
        lines, tuple(f"{id}, {line.name}: {' '.join(map(t, line.gaps))}" for id, line in faulty)
    )
