"""`exercises/anchors.yaml`: figures known from elsewhere, which the reference must reproduce."""

from collections.abc import Mapping
from typing import Any

from pydantic import Field, RootModel

from grader.course.document import Document
from grader.course.load import Course
from grader.course.spec import Dotted, Model
from grader.model.messages import say


class Anchor(Model):
    """It has its own inputs, so editing an exercise's data leaves it standing."""

    source: str
    call: Dotted
    arguments: tuple[Any, ...] = ()
    gives: Any
    within: float = Field(default=1e-9, ge=0)  # for each number


class Anchors(RootModel[dict[str, list[Anchor]]]):
    """By exercise."""


def read_anchors(course: Course) -> Mapping[str, list[Anchor]]:
    path = course.root / "exercises" / "anchors.yaml"
    if not path.is_file():
        return {}
    document = Document(path)
    anchors = document.validate(Anchors, document.content).root
    for id in anchors:
        if id not in course.exercises:
            raise document.error([id], say("spec.no-exercise", id=id))
    return anchors
