"""What `marks.yaml` says, and whether it fits the class."""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from difflib import get_close_matches
from typing import NamedTuple

from grader.marks.tree import LineError
from grader.model.messages import Message, say
from grader.model.submission import Student
from grader.model.text import fold
from grader.model.yaml_tree import Node

RELEASE = ".release"  # no submission's id starts with a dot
NOT_FOR, PENALTY = "not_for", "penalty"

_NUMBER = re.compile(r"[-+]?([0-9]{1,9}([.,][0-9]*)?|[.,][0-9]+)")
_TRUTHS = {"true": True, "yes": True, "oui": True, "false": False, "no": False, "non": False}
_ROUNDING = 1e-9


@dataclass(frozen=True)
class Mark:
    points: float
    comment: str = ""
    line: int = field(default=0, compare=False)


@dataclass
class Ruling:
    """All that was decided about one submission."""

    marks: dict[str, Mark] = field(default_factory=dict)  # by criterion
    not_for: tuple[str, ...] = ()  # the students for whom it does not count
    penalty: float | None = None  # in place of the late policy's
    lines: dict[str, int] = field(default_factory=dict, compare=False)  # by key; "" is the id's own

    def leaves_out(self, student: Student) -> bool:
        return any(names(typed, student) for typed in self.not_for)


class Release(NamedTuple):
    """What students may now see."""

    hidden: bool = False
    answers: bool = False
    fixes: bool = False


@dataclass
class Decisions:
    rulings: dict[str, Ruling] = field(default_factory=dict)  # by submission
    release: Release = field(default_factory=Release)


class Roll(NamedTuple):
    """What decisions can be about."""

    students: Mapping[str, Collection[Student]]  # by submission
    maxima: Mapping[str, float]  # by criterion
    out_of: float


def names(typed: str, student: Student) -> bool:
    return fold(typed).strip() == fold(student.key).strip()


def is_full(points: float, out_of: float) -> bool:
    return points >= out_of - _ROUNDING


def read_points(text: str) -> float | None:
    """With a decimal point or comma. None for anything else: `1/2` could be one point, or half of them."""
    return float(text.replace(",", ".")) + 0.0 if _NUMBER.fullmatch(text.strip()) else None


def read_decisions(root: Node | None) -> Decisions:
    decisions = Decisions()
    for id, (name, node) in _pairs(root).items():
        if id == RELEASE:
            choices = _fields(node, Release._fields)
            decisions.release = Release(**{key: _truth(value) for key, value in choices.items()})
        else:
            decisions.rulings[id] = _ruling(name, node)
    return decisions


def _ruling(name: Node, node: Node) -> Ruling:
    ruling = Ruling(lines={"": name.line})
    for key, (at, value) in _pairs(node).items():
        ruling.lines[key] = at.line
        if key == NOT_FOR:
            people = value.value if isinstance(value.value, list) else [value]
            ruling.not_for = tuple(_text(person) for person in people if not person.blank)
        elif key == PENALTY:
            ruling.penalty = _points(value)
        else:
            fields = (
                _fields(value, ("points", "comment")) if isinstance(value.value, dict) else {"points": value}
            )
            if "points" not in fields:
                raise LineError(at.line, say("marks.no-points", key=key))
            comment = _text(fields["comment"]).strip() if "comment" in fields else ""
            ruling.marks[key] = Mark(_points(fields["points"]), comment, fields["points"].line)
    return ruling


def _pairs(node: Node | None) -> dict[str, tuple[Node, Node]]:
    if node is None or node.blank:
        return {}
    if not isinstance(node.value, dict):
        raise LineError(node.line, say("spec.not-mapping"))
    return node.value


def _fields(node: Node, known: tuple[str, ...]) -> dict[str, Node]:
    fields = {}
    for key, (name, value) in _pairs(node).items():
        if key not in known:
            raise LineError(
                name.line, say("marks.unknown-key", key=key, known=tuple(f"`{k}`" for k in known))
            )
        fields[key] = value
    return fields


def _text(node: Node) -> str:
    if not isinstance(node.value, str):
        raise LineError(node.line, say("marks.not-text"))
    return node.value


def _points(node: Node) -> float:
    points = read_points(node.value) if isinstance(node.value, str) else None
    if points is None:
        raise LineError(
            node.line, say("marks.not-number", text=node.value if isinstance(node.value, str) else "…")
        )
    return points


def _truth(node: Node) -> bool:
    if _text(node).lower() not in _TRUTHS:
        raise LineError(node.line, say("marks.not-truth", text=_text(node)))
    return _TRUTHS[_text(node).lower()]


def misfits(decisions: Decisions, roll: Roll) -> Iterator[tuple[int, Message]]:
    """The decisions that match nothing or are out of range, each with its line."""
    for id, ruling in decisions.rulings.items():
        if id not in roll.students:
            yield (
                ruling.lines[""],
                say("marks.no-submission", id=id, hint=_hint(id, (*roll.students, RELEASE))),
            )
            continue
        for key, mark in ruling.marks.items():
            if key not in roll.maxima:
                hint = _hint(key, (*roll.maxima, NOT_FOR, PENALTY))
                yield ruling.lines[key], say("marks.no-criterion", id=key, hint=hint)
            elif problem := out_of_range(key, mark.points, roll.maxima[key]):
                yield mark.line, problem
        if problem := out_of_range(PENALTY, ruling.penalty or 0, roll.out_of):
            yield ruling.lines[PENALTY], problem
        for typed in ruling.not_for:
            if not any(names(typed, student) for student in roll.students[id]):
                yield ruling.lines[NOT_FOR], say("marks.no-student", student=typed, id=id)


def out_of_range(key: str, points: float, most: float) -> Message | None:
    return None if 0 <= points <= most + _ROUNDING else say("marks.range", key=key, points=points, most=most)


def _hint(typed: str, known: Iterable[str]) -> Message:
    folded = {fold(name): name for name in known}
    close = [name for name in folded if name.endswith(f".{fold(typed)}")]
    close += get_close_matches(fold(typed), folded, n=1)
    return say("marks.perhaps", name=folded[close[0]]) if close else say("marks.remove")
