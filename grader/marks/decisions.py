"""The instructor's decisions as data, and whether they fit the class.

`marks.yaml` has two levels: a section, then a name. A section is a submission's id, or one of the class-wide
sections below, which start with a dot because no id does. Each (section, name) holds one decision, which is
made, undone and merged on its own.
"""

import getpass
import re
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from datetime import datetime
from difflib import get_close_matches
from functools import cached_property
from typing import NamedTuple, TypeVar

from grader.model.messages import Message, say
from grader.model.submission import Student
from grader.model.text import fold

MISTAKES = ".mistakes"  # by EXERCISE.MISTAKE: a `Credit`
GROUPS = ".groups"  # by a name from `marks.groups`: a `Mark`
DROPPED = ".dropped"  # by criterion: a `Drop`
RELEASE = ".release"  # by field of `Release`: True
MAIL = ".mail"  # by the source of a message that is for this assignment, whatever it seems: True
CLASS_WIDE = (MISTAKES, GROUPS, DROPPED, RELEASE, MAIL)
NOT_FOR, PENALTY = "not_for", "penalty"  # in a submission's section, beside its marks
CHOOSE = "choose/"  # there too, before an exercise's id: a `WorkChoice`

_NUMBER = re.compile(r"[-+]?([0-9]{1,9}([.,][0-9]*)?|[.,][0-9]+)")
_ROUNDING = 1e-9


@dataclass(frozen=True, kw_only=True)
class Signed:
    """Who decided, and when. Both are empty in a decision typed without them, and neither is compared."""

    by: str = field(default="", compare=False)
    at: str = field(default="", compare=False)


@dataclass(frozen=True)
class Mark(Signed):
    points: float
    comment: str = ""


@dataclass(frozen=True)
class Credit(Signed):
    share: float  # of the points that a named mistake leaves, in place of the spec's


@dataclass(frozen=True)
class Drop(Signed):
    """A criterion no longer counts."""


@dataclass(frozen=True)
class WorkChoice(Signed):
    # the id of the alternative that counts, where there was a doubt about which file or message does
    work: str


Key = tuple[str, str]  # a section and a name
Decision = Mark | Credit | Drop | WorkChoice | float | tuple[str, ...] | bool
Changes = Mapping[Key, Decision | None]  # None undoes a decision
T = TypeVar("T")


@dataclass
class Ruling:
    """All that was decided about one submission."""

    marks: dict[str, Mark] = field(default_factory=dict)  # by criterion
    not_for: tuple[str, ...] = ()  # the students for whom it does not count
    penalty: float | None = None  # in place of the late policy's
    choices: dict[str, str] = field(default_factory=dict)  # by exercise

    def leaves_out(self, student: Student) -> bool:
        return any(is_student(typed, student) for typed in self.not_for)


class Release(NamedTuple):
    """What students may now see."""

    hidden: bool = False
    answers: bool = False
    fixes: bool = False


@dataclass(frozen=True)
class Decisions:
    entries: Mapping[Key, Decision] = field(default_factory=dict)

    def changed(self, changes: Changes) -> "Decisions":
        return Decisions({key: new for key, new in {**self.entries, **changes}.items() if new is not None})

    @cached_property
    def rulings(self) -> dict[str, Ruling]:
        """By submission."""
        rulings: dict[str, Ruling] = {}
        for (section, name), decision in self.entries.items():
            if section not in CLASS_WIDE:
                ruling = rulings.get(section) or rulings.setdefault(section, Ruling())
                if isinstance(decision, Mark):
                    ruling.marks[name] = decision
                elif isinstance(decision, WorkChoice):
                    ruling.choices[name.removeprefix(CHOOSE)] = decision.work
                elif isinstance(decision, tuple):
                    ruling.not_for = decision
                elif isinstance(decision, int | float):
                    ruling.penalty = decision
        return rulings

    @cached_property
    def credits(self) -> dict[str, Credit]:
        return self._section(MISTAKES, Credit)

    @cached_property
    def groups(self) -> dict[str, Mark]:
        return self._section(GROUPS, Mark)

    @cached_property
    def dropped(self) -> dict[str, Drop]:
        return self._section(DROPPED, Drop)

    @cached_property
    def release(self) -> Release:
        return Release(*((RELEASE, name) in self.entries for name in Release._fields))

    @cached_property
    def mail(self) -> Collection[str]:
        return self._section(MAIL, bool).keys()

    def _section(self, section: str, kind: type[T]) -> dict[str, T]:
        return {key[1]: it for key, it in self.entries.items() if key[0] == section and isinstance(it, kind)}


class Roll(NamedTuple):
    """The submissions, criteria and mistakes that decisions may refer to."""

    students: Mapping[str, Collection[Student]]  # by submission
    maxima: Mapping[str, float]  # by criterion
    out_of: float
    mistakes: Collection[str] | None = None  # as EXERCISE.MISTAKE; None where the course is not at hand
    retired: Collection[str] = ()  # ids of submissions that no longer exist; their decisions are kept, unused


def signature(by: str = "") -> dict[str, str]:
    """The `Signed` fields of a decision made now, by default in the name of this computer's account."""
    now = datetime.now().astimezone().isoformat(timespec="seconds")
    try:
        return {"by": " ".join(by.split())[:100] or getpass.getuser(), "at": now}
    except (OSError, KeyError):  # a container whose user has no name
        return {"at": now}


def is_student(typed: str, student: Student) -> bool:
    return fold(typed).strip() == fold(student.key).strip()


def is_full(points: float, out_of: float) -> bool:
    return points >= out_of - _ROUNDING


def read_points(text: str) -> float | None:
    """Reads points, with a decimal point or comma. None for anything else: `1/2` could be one point, or half
    of them.
    """
    return round(float(text.replace(",", ".")), 10) + 0.0 if _NUMBER.fullmatch(text.strip()) else None


def read_share(text: str) -> float | None:
    """Reads a share, such as `0.5`, `0,5` or `50 %`."""
    percent = text.strip().endswith("%")
    number = read_points(text.strip().removesuffix("%").strip())
    return round(number / 100, 10) if number and percent else number


def criterion_of_group(name: str) -> str:
    return name.partition("/")[0]


def misfits(changes: Changes, roll: Roll) -> Iterator[tuple[tuple[str, ...], Message]]:
    """The decisions that match nothing or are out of range, each with the keys that lead to the fault."""
    unknown = set(roll.retired)
    for key, decision in changes.items():
        section, name = key
        if section not in roll.students and section not in CLASS_WIDE:
            if section not in unknown:
                unknown.add(section)
                hint = _hint(section, (*roll.students, *CLASS_WIDE))
                yield (section,), say("marks.no-submission", id=section, hint=hint)
        elif isinstance(decision, Mark | Drop):
            criterion = criterion_of_group(name) if section == GROUPS else name
            if criterion not in roll.maxima:
                hint = _hint(criterion, (*roll.maxima, NOT_FOR, PENALTY))
                yield key, say("marks.no-criterion", id=criterion, hint=hint)
            elif isinstance(decision, Mark) and not _within(decision.points, most := roll.maxima[criterion]):
                yield (*key, "points"), say("marks.range", key=criterion, points=decision.points, most=most)
        elif isinstance(decision, Credit):
            if roll.mistakes is not None and name not in roll.mistakes:
                yield key, say("marks.no-mistake", id=name, hint=_hint(name, roll.mistakes))
            elif not 0 <= decision.share <= 1:
                yield (*key, "credit"), say("marks.not-share", text=decision.share)
        elif isinstance(decision, tuple):
            for typed in decision:
                if not any(is_student(typed, student) for student in roll.students[section]):
                    yield key, say("marks.no-student", student=typed, id=section)
        elif isinstance(decision, float) and not _within(decision, roll.out_of):
            yield key, say("marks.range", key=name, points=decision, most=roll.out_of)


def _within(points: float, most: float) -> bool:
    return 0 <= points <= most + _ROUNDING


def _hint(typed: str, known: Iterable[str]) -> Message:
    folded = {fold(name): name for name in known}
    close = [name for name in folded if name.endswith(f".{fold(typed)}")]
    close += get_close_matches(fold(typed), folded, n=1)
    return say("marks.perhaps", name=folded[close[0]]) if close else say("marks.remove")
