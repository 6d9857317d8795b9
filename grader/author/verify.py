"""Verifies an exercise: right work earns its points, each known mistake is named, and the anchors hold."""

from collections.abc import Iterator, Mapping, Sequence
from copy import deepcopy
from dataclasses import dataclass, field, replace
from typing import Any

from pydantic import ConfigDict, Field, RootModel, validate_call

from grader.checks import check_named, checks_of, model_answer
from grader.checks import starter_files as starters
from grader.checks.base import SampleSubmission
from grader.checks.display import brief
from grader.course.document import Document
from grader.course.load import Course
from grader.course.spec import Dotted, Exercise, Model
from grader.course.statement import statement
from grader.grading.job import grade_exercise
from grader.model.errors import UserError
from grader.model.messages import Message, Translator, say
from grader.model.results import CriterionResult
from grader.model.scripts import is_script
from grader.model.submission import Submission
from grader.model.values import pack, unpack
from grader.model.verdicts import Status
from grader.sandbox import Sandbox


class Anchor(Model):
    """A known result from an outside `source` that a reference function must reproduce.

    It has its own inputs, so it still holds when an exercise's data are edited.
    """

    source: str
    call: Dotted
    arguments: tuple[Any, ...] = ()
    gives: Any
    within: float = Field(default=1e-9, ge=0)  # for each number


class Anchors(RootModel[dict[str, list[Anchor]]]):
    """The content of `anchors.yaml`, by exercise."""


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


@dataclass
class ProofLine:
    """One line of the report: something that was verified, and whether it held."""

    kind: str  # spec, criterion, mistake, anchor or starter
    name: str
    notes: list[Message] = field(default_factory=list)
    gaps: list[Message] = field(default_factory=list)


class _Verifier:
    def __init__(self, course: Course, exercise: Exercise, sandbox: Sandbox) -> None:
        self._course, self._exercise, self._sandbox = course, exercise, sandbox

    def lines(self) -> Iterator[ProofLine]:
        course, exercise = self._course, self._exercise
        statement(course, exercise, "en"), statement(course, exercise, "fr")
        samples = list(self._samples())
        graded = [(sample, self._grade(sample)) for sample in samples]
        for key in exercise.criteria:
            model_answer(course, exercise, key)
            yield self._criterion(
                key, [got[key] for each, got in graded if key in each.keys and not each.mistake]
            )
        for id in exercise.mistakes:
            yield _mistake(
                id, [{key: got[key] for key in each.keys} for each, got in graded if each.mistake == id]
            )
        yield from self._starter()

    def _samples(self) -> Iterator[SampleSubmission]:
        """The sample submissions. A right script must also pass the criteria that only read code."""
        checks = checks_of(self._course, self._exercise)
        static = [key for check, keys in checks if check.static for key in keys]
        for check, keys in checks:
            for sample in check.samples(self._course, self._exercise, keys):
                is_right_script = not sample.mistake and any(map(is_script, sample.files))
                yield SampleSubmission(sample.files, (*sample.keys, *static)) if is_right_script else sample

    def _grade(self, sample: SampleSubmission) -> dict[str, CriterionResult]:
        submission = Submission("sample", dict(sample.files))
        result = grade_exercise(self._course, self._exercise, submission, self._sandbox, fixes=False)
        return dict(zip(self._exercise.criteria, result.criteria, strict=True))

    def _criterion(self, key: str, results: Sequence[CriterionResult]) -> ProofLine:
        line = ProofLine("criterion", key)
        check = check_named(self._course, self._exercise.criteria[key].check)
        if self._exercise.criteria[key].by_hand:
            line.notes.append(say("verify.by-hand"))
        elif not results and check.needs_sample:
            line.gaps.append(say("verify.no-sample"))
        elif wrong := [each for each in results if each.status not in (Status.PASS, Status.SKIPPED)]:
            refusal = say("verify.refused", status=str(wrong[0].status), reason=_reason(wrong[0]))
            line.gaps += (wrong[0].fault and self._own_words(key)) or [refusal]
        elif results and all(each.status is Status.SKIPPED for each in results):
            line.notes.append(results[0].verdict.message)  # type: ignore[arg-type]
        else:
            line.notes += [say("verify.full-marks")] * bool(results)
            audit = check.audit(self._course, self._exercise, key, self._sandbox)
            line.notes += audit.notes
            line.gaps += audit.gaps
        return line

    def _own_words(self, key: str) -> Sequence[Message]:
        """The user-facing messages for a fault. A result keeps only the traceback, so the audit is run to
        raise it again.
        """
        check = check_named(self._course, self._exercise.criteria[key].check)
        try:
            check.audit(self._course, self._exercise, key, self._sandbox)
        except Exception as error:
            return error.messages if isinstance(error, UserError) else ()
        return ()

    def _starter(self) -> Iterator[ProofLine]:
        assignment = self._course.assignment(self._exercise.id).model_copy(
            update={"exercises": (self._exercise.id,)}
        )
        if files := starters(self._course, assignment, Translator("en", self._course.templates)):
            results = self._grade(SampleSubmission({name: text.encode() for name, text in files.items()}, ()))
            earning = tuple(key for key, result in results.items() if result.points or result.pending)
            gaps = [say("verify.starter-earns", keys=earning)] if earning else []
            yield ProofLine("starter", ", ".join(files), [say("verify.starter")], gaps)


def prove(
    course: Course, exercise: Exercise, anchors: Sequence[Anchor], sandbox: Sandbox, seeds: int
) -> list[ProofLine]:
    """Verifies one exercise. With several `seeds`, programs are verified again on other examples."""
    lines = _lines(course, exercise, sandbox)
    for extra in range(1, seeds if exercise.program else 1):
        seed = course.settings.seed + extra
        other = replace(course, settings=course.settings.model_copy(update={"seed": seed}))
        for line in _lines(other, exercise, sandbox):
            first = next((each for each in lines if (each.kind, each.name) == (line.kind, line.name)), None)
            if first is None:
                lines.append(first := replace(line, gaps=[]))
            first.gaps += [say("verify.on-seed", seed=seed, gap=gap) for gap in line.gaps if not first.gaps]
    return [*lines, *(_anchor(course, anchor) for anchor in anchors)]


def _lines(course: Course, exercise: Exercise, sandbox: Sandbox) -> list[ProofLine]:
    try:
        return list(_Verifier(course, exercise, sandbox).lines())
    except UserError as error:
        return [ProofLine("spec", exercise.id, gaps=list(error.messages))]
    except Exception as error:
        return [
            ProofLine(
                "spec", exercise.id, gaps=[say("verify.crash", problem=f"{type(error).__name__}: {error}")]
            )
        ]


def _reason(result: CriterionResult) -> Any:
    if not result.fault:
        return result.verdict.message
    return result.fault.strip().splitlines()[-1].removeprefix(f"{UserError.__module__}.UserError: ")[:600]


def _mistake(id: str, graded: Sequence[dict[str, CriterionResult]]) -> ProofLine:
    results = [pair for each in graded for pair in each.items()]
    failed = {key: result for key, result in results if result.status is Status.FAIL}
    judged = (Status.FAIL, Status.PASS)  # a mistake whose credit is 1 passes, and is still named
    naming = [key for key, result in results if result.status in judged and id in result.verdict.mistakes]
    if faults := [result for _, result in results if result.fault]:
        gap = say("verify.refused-wrong", reason=_reason(faults[0]))
    elif naming:
        return ProofLine("mistake", id, [say("verify.named", keys=tuple(dict.fromkeys(naming)))])
    elif failed:
        gap = say("verify.unnamed", keys=tuple(failed), reason=_reason(next(iter(failed.values()))))
    else:
        gap = say("verify.uncaught" if graded else "verify.no-variant")
    return ProofLine("mistake", id, gaps=[gap])


def _anchor(course: Course, anchor: Anchor) -> ProofLine:
    line = ProofLine("anchor", anchor.call.rpartition(".")[2], [say("verify.anchor", source=anchor.source)])
    try:
        call = validate_call(config=ConfigDict(arbitrary_types_allowed=True))(course.resolve(anchor.call))
        value = unpack(pack(call(*deepcopy(anchor.arguments))), lists=True)
    except Exception as error:
        line.gaps.append(say("verify.crash", problem=f"{type(error).__name__}: {error}"))
    else:
        if not _near(value, anchor.gives, anchor.within):
            shown = {"actual": brief(value), "expected": brief(anchor.gives)}
            line.gaps.append(say("verify.adrift", source=anchor.source, **shown))
    return line


def _near(value: Any, known: Any, within: float) -> bool:
    if isinstance(known, dict) and isinstance(value, dict):
        return known.keys() == value.keys() and all(_near(value[key], known[key], within) for key in known)
    if isinstance(known, list) and isinstance(value, list):
        return len(known) == len(value) and all(map(_near, value, known, [within] * len(known)))
    if isinstance(known, int | float) and isinstance(value, int | float):
        return abs(value - known) <= within
    return bool(value == known)
