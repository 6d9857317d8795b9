"""Says which grades a run has changed, and why."""

from collections.abc import Collection, Iterator, Mapping
from contextlib import suppress
from pathlib import Path

import msgspec

from grader.intake.memory import Holder
from grader.model.messages import Message, say
from grader.model.results import Results, SubmissionResult


class ShownGrade(msgspec.Struct):
    """A submission in `results.json`, which has the grades that the instructor saw last, marks included."""

    id: str
    grade: float
    grade_max: float
    late: bool
    penalty: float


class _ShownClass(msgspec.Struct):
    submissions: list[ShownGrade]


def shown_grades(folder: Path) -> dict[str, ShownGrade]:
    with suppress(FileNotFoundError, msgspec.DecodeError):
        shown = msgspec.json.decode((folder / "results.json").read_bytes(), type=_ShownClass)
        return {each.id: each for each in shown.submissions}
    return {}


def changes(
    before: Mapping[str, ShownGrade],
    holders: Mapping[str, Holder],
    results: Results,
    regraded: Collection[str],
) -> Iterator[Message]:
    """`holders` are as they were before the run. `regraded` are the ids whose checks were run again."""
    now = {submission.id: submission for submission in results.submissions}
    for id, old in before.items():
        if (holder := holders.get(id)) is None:
            continue
        name = ", ".join(student.name or student.email for student in holder.students) or id
        was = _grade(old.grade, old.grade_max)
        if (new := now.get(id)) is None:
            yield say("changes.removed", name=name, id=id, old=was, why=_why_removed(holder, results))
            continue
        reasons = tuple(_reasons(old, holder, new))
        if (old.grade, old.grade_max) != new.grade[:2]:
            reasons = reasons or (say("changes.course" if id in regraded else "changes.marks"),)
            yield say("changes.grade", name=name, id=id, old=was, new=_grade(*new.grade[:2]), why=reasons)
        elif old.late != new.late or _has_other_members(holder, new):
            yield say("changes.same-grade", name=name, id=id, old=was, why=reasons)
    if before and (ids := [f"`{id}`" for id in now if id not in before]):
        yield say("changes.arrived", count=len(ids), ids=", ".join(ids))


def _reasons(old: ShownGrade, holder: Holder, new: SubmissionResult) -> Iterator[Message]:
    if holder.digest != new.digest:
        is_resent = new.origin.sender and new.origin.source != holder.origins[0].source
        yield say("changes.message", subject=new.origin.subject) if is_resent else say("changes.files")
    if new.doubts and (old.grade == old.grade_max) and new.provisional:
        yield say("changes.doubt")
    if old.penalty != new.penalty:
        yield say("changes.penalty", old=old.penalty, new=new.penalty)
    elif old.late != new.late:
        yield say("changes.late" if new.late else "changes.on-time")
    if _has_other_members(holder, new):
        yield say("changes.members", names=new.name)


def _has_other_members(holder: Holder, new: SubmissionResult) -> bool:
    return {student.key for student in holder.students} != {s.key for s in (*new.students, *new.left_out)}


def _why_removed(holder: Holder, results: Results) -> Message:
    source = holder.origins[0].source
    heirs = tuple(
        each.id
        for each in results.submissions
        if any(f"{attempt.origin.source}/".startswith(f"{source}/") for attempt in each.attempts)
    )
    if heirs:
        return say("changes.regrouped", ids=heirs)
    item = next((item for item in results.set_aside if item.origin.source == source), None)
    return say("changes.set-aside", reason=say(f"aside.{item.reason}")) if item else say("changes.forgotten")


def _grade(low: float, high: float) -> float | Message:
    return low if low == high else say("gradebook.range", low=low, high=high)
