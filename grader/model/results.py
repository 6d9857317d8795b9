"""The outcome of grading. It is plain data, it is stored whole, and every output is a function of it."""

from collections.abc import Iterable, Sequence
from datetime import datetime
from functools import cached_property
from math import fsum
from typing import NamedTuple
from zoneinfo import ZoneInfo

from msgspec import Struct
from msgspec.structs import astuple, replace

from grader.model.exhibits import Exhibit
from grader.model.messages import Message, Text, Words, say
from grader.model.submission import Conflict, Origin, Sending, SetAside, Student, Worksheet
from grader.model.verdicts import Finding, Place, Status, Verdict

PENDING = (Status.REVIEW, Status.ERROR)


class Score(NamedTuple):
    """Points earned, and the most that they can become once pending criteria are settled."""

    low: float
    high: float
    out_of: float


class NamedMistake(Struct, frozen=True):
    id: str
    title: Text
    hint: Text | None = None
    credit: float | None = None  # the share of the points that it leaves, if the spec gives one


class Fix(Struct, frozen=True):
    """A small change to the student's code that was run, and that makes a failed criterion pass."""

    file: str
    lines: tuple[int, ...]  # to change, numbered as in the student's file
    source: str | None  # that whole file once mended; None in what a student gets before its release
    released: bool = False  # by the instructor
    borrowed: bool = False  # it adapts a statement of the reference, so it waits for the model answers too


class Marked(Struct, frozen=True):
    """The instructor's mark on a criterion, apart from its points."""

    comment: str = ""
    recheck: bool = False  # the work has changed since it was marked


class ModelAnswer(Struct, frozen=True):
    answer: str | Words  # a string is what a student would type
    steps: tuple[Words | Exhibit, ...] = ()


class CriterionResult(Struct, frozen=True):
    id: str  # EXERCISE.KEY
    title: Text
    status: Status
    points: float
    out_of: float
    verdict: Verdict
    mistakes: tuple[NamedMistake, ...] = ()
    fault: str = ""  # on `error`, the traceback, which may quote the course and so is not for students
    hidden: bool = False  # as in the spec, until the instructor releases it
    fix: Fix | None = None
    needs: tuple[str, ...] = ()  # ids of the criteria that must pass for this one to earn its points
    blocked: "Blocked | None" = None
    group: str = ""  # the marked group of failures that it was in before its message or its fix changed
    # These two are the instructor's decisions: they are applied to the stored results, never stored in them.
    mark: Marked | None = None
    model: ModelAnswer | None = None

    @property
    def pending(self) -> bool:
        return self.status in PENDING

    @property
    def lost(self) -> float:
        return self.out_of - self.points if self.status in (Status.FAIL, Status.MISSING) else 0.0


class Blocked(Struct, frozen=True):
    """Kept on a criterion whose `needs` did not pass, so that its own result can be restored if they later
    do.
    """

    needs: tuple[str, ...]  # ids of criteria
    own: CriterionResult  # its result on its own merits


def after_needs(own: CriterionResult, needs: Sequence[CriterionResult]) -> CriterionResult:
    """What a criterion earns, given the results of those that it needs."""
    if not needs:
        return own
    result = own = replace(own, needs=tuple(each.id for each in needs))
    for needed in needs:
        result = _after(result, needed)
    return own if result is own else replace(result, blocked=Blocked(own.needs, own))


def _after(own: CriterionResult, needed: CriterionResult) -> CriterionResult:
    """The result `own` once one prerequisite is taken into account.

    A failed prerequisite gives `fail`, not `skipped`, which would take the criterion out of the grade.
    """
    if needed.status is Status.PASS or own.status in (Status.MISSING, Status.SKIPPED, Status.ERROR):
        return own
    if needed.pending and own.status is Status.FAIL and not own.points:
        return own
    status = Status.REVIEW if needed.pending else needed.status
    status = Status.FAIL if status is Status.MISSING else status
    if status is Status.FAIL and own.status is Status.FAIL:  # its own failure is the more useful message
        return replace(own, points=0.0, verdict=replace(own.verdict, credit=0.0))
    verdict = Verdict(status, say(f"grading.needs.{status}", title=needed.title))
    return replace(own, status=status, points=0.0, verdict=verdict, mistakes=(), fix=None)


_ACCEPTED = Finding(Message("result.accepted"))


def credited(criterion: CriterionResult, share: float) -> CriterionResult:
    """The criterion when its named mistakes leave `share` of its points. At 1 it passes, but still names
    them.
    """
    status = Status.PASS if share == 1 else Status.FAIL
    findings = tuple(each for each in criterion.verdict.findings if each != _ACCEPTED)
    findings += (_ACCEPTED,) if share == 1 else ()
    verdict = replace(criterion.verdict, status=status, credit=share, findings=findings)
    return replace(criterion, status=status, points=round(share * criterion.out_of, 6), verdict=verdict)


def total(criteria: Iterable[CriterionResult]) -> Score:
    counted = [c for c in criteria if c.status != Status.SKIPPED]
    return Score(
        fsum(c.points for c in counted),
        fsum(c.out_of if c.pending else c.points for c in counted),
        fsum(c.out_of for c in counted),
    )


class ExerciseResult(Struct, frozen=True, dict=True):
    id: str
    title: Text
    criteria: tuple[CriterionResult, ...]

    @cached_property
    def score(self) -> Score:
        return total(self.criteria)

    @cached_property
    def status(self) -> Status:
        """The status that sums up the criteria."""
        seen = {c.status for c in self.criteria} - {Status.SKIPPED}
        if Status.MISSING in seen and len(seen) > 1:
            return Status.FAIL
        order = (Status.FAIL, Status.ERROR, Status.REVIEW, Status.MISSING, Status.PASS)
        return next((status for status in order if status in seen), Status.SKIPPED)


class Listing(Struct, frozen=True):
    """A submitted file as the checks read it: findings refer to these lines."""

    file: str
    text: str


class Alternative(Struct, frozen=True):
    """What an exercise earns if the instructor chooses this file or this message."""

    id: str  # the file's name or the message's source, which stay the same from run to run
    label: Message
    result: ExerciseResult
    attempt: int  # its index in the submission's `attempts`


class Doubt(Struct, frozen=True):
    """It is unclear which file or message counts for an exercise. The criteria affected stay in review until
    `chosen`.

    With a single alternative, the question is whether to accept the work as it was read.
    """

    exercise: str
    reason: Message
    alternatives: tuple[Alternative, ...]


class SubmissionResult(Struct, frozen=True, dict=True):
    id: str
    out_of: float
    exercises: tuple[ExerciseResult, ...]
    students: tuple[Student, ...] = ()
    files: tuple[str, ...] = ()
    listings: tuple[Listing, ...] = ()
    late: bool = False
    penalty: float = 0.0
    notes: tuple[Message, ...] = ()
    remarks: tuple[Message, ...] = ()  # for the instructor alone
    origin: Origin = Origin()
    earlier: tuple[Origin, ...] = ()
    digest: str = ""  # of the files; a different digest means a resubmission
    variant: str = ""  # the variant that its answers were judged on; empty for the spec's own data
    left_out: tuple[Student, ...] = ()  # named in it, but the instructor decided that it is not theirs
    attempts: tuple[Sending, ...] = ()  # oldest first; empty in a self-check and in results of format 1
    doubts: tuple[Doubt, ...] = ()  # for the instructor alone
    digests: dict[str, str] = {}  # of each exercise's own work, where there are several

    @property
    def name(self) -> str:
        return ", ".join(student.name or student.email for student in self.students) or self.id

    @cached_property
    def criteria(self) -> tuple[CriterionResult, ...]:
        return tuple(c for exercise in self.exercises for c in exercise.criteria)

    @cached_property
    def grade(self) -> Score:
        """The grade on the assignment's scale, less any penalty. With no criterion to count, any grade is
        possible.
        """
        low, high, out_of = total(self.criteria)
        shares = (low / out_of, high / out_of) if out_of else (0.0, 1.0)
        low, high = (round(max(0.0, share * self.out_of - self.penalty), 2) for share in shares)
        return Score(low, high, self.out_of)

    @cached_property
    def provisional(self) -> bool:
        return any(c.pending for c in self.criteria) or not total(self.criteria).out_of

    @property
    def disowned(self) -> bool:
        """Whether the instructor has removed every student who was named in it."""
        return bool(self.left_out) and not self.students

    @cached_property
    def rechecks(self) -> int:
        """How many marks were given to an earlier version of this work."""
        return sum(c.mark.recheck for c in self.criteria if c.mark)

    def count(self, *statuses: Status) -> int:
        return sum(c.status in statuses for c in self.criteria)


def chosen(submission: SubmissionResult, exercise: str, id: str) -> SubmissionResult:
    """The submission with the alternative `id` chosen for `exercise`. Unchanged if there is no such
    alternative.
    """
    offered = (a for doubt in submission.doubts if doubt.exercise == exercise for a in doubt.alternatives)
    if (choice := next((each for each in offered if each.id == id), None)) is None:
        return submission
    attempts = [
        replace(a, exercises=tuple(e for e in a.exercises if e != exercise)) for a in submission.attempts
    ]
    taken = attempts[choice.attempt]
    attempts[choice.attempt] = replace(taken, exercises=(*taken.exercises, exercise))
    counted = [attempt for attempt in attempts if attempt.exercises]
    return replace(
        submission,
        exercises=tuple(choice.result if each.id == exercise else each for each in submission.exercises),
        attempts=tuple(attempts),
        late=any(attempt.late for attempt in counted),
        penalty=max(attempt.penalty for attempt in counted),
    )


class Passage(Struct, frozen=True):
    """The lines of one file that resemble another submission."""

    file: str
    lines: tuple[int, ...]


class SimilarPair(Struct, frozen=True):
    ids: tuple[str, str]
    share: float  # the similar fraction of the smaller submission's own code, from 0 to 1
    passages: tuple[tuple[Passage, ...], tuple[Passage, ...]]  # only for the closest pairs


class Results(Struct, frozen=True):
    """A class, or the one submission of a self-check."""

    assignment: str
    title: Text
    course_title: Text
    out_of: float
    submissions: tuple[SubmissionResult, ...]
    set_aside: tuple[SetAside, ...] = ()
    absent: tuple[Student, ...] = ()  # on the roster, in no submission
    conflicts: tuple[Conflict, ...] = ()
    retired: tuple[str, ...] = ()  # ids that earlier runs gave, and that no submission has now
    similar: tuple[SimilarPair, ...] = ()
    worksheet: Worksheet | None = None
    warnings: tuple[Message, ...] = ()  # about the sources as a whole
    deadline: datetime | None = None
    timezone: str = "UTC"
    unconfined: bool = False  # student code ran with the rights of whoever graded it
    course: str = ""  # where the course was, for its model answers; empty for the bundled one
    instructors: tuple[str, ...] = ()  # their addresses, as far as they are known
    # students with no known submission, who may be behind an anonymous one
    unplaced: tuple[Student, ...] = ()
    # of every message above, so that the results still render once the course or the release has changed
    templates: dict[str, Text] = {}

    def local(self, time: datetime | None) -> datetime | None:
        """Converts a time to the class's time zone. Stored times keep their instant but not their zone."""
        return time and time.astimezone(ZoneInfo(self.timezone))

    @property
    def faults(self) -> int:
        return sum(submission.count(Status.ERROR) for submission in self.submissions)


_WORDLESS = frozenset((str, int, float, bool, type(None), Status, Text, Place))


def messages_in(value: object) -> list[Message]:
    """Every message in a piece of the model, at any depth."""
    found: list[Message] = []
    _add_messages((value,), found)
    return found


def _add_messages(values: Iterable[object], found: list[Message]) -> None:
    for value in values:
        if type(value) in _WORDLESS:
            continue
        if isinstance(value, (tuple, list)):
            if value:
                _add_messages(value, found)
        elif isinstance(value, Message):
            found.append(value)
            _add_messages(value.fields.values(), found)
        elif isinstance(value, Struct):
            _add_messages(astuple(value), found)
        elif isinstance(value, dict):
            _add_messages(value.values(), found)
