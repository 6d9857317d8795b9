"""Finds rival files in a submission, and sends to review whatever depends on a doubtful choice of work."""

import re
from collections.abc import Collection, Mapping, Sequence
from pathlib import PurePosixPath
from typing import Any, TypeVar, cast

from msgspec import Struct
from msgspec.structs import asdict, replace

from grader.checks.answer.sheet import sheet_in
from grader.checks.scope import all_scripts, claims, defined_in, is_free_form, is_named, scripts_of
from grader.course.load import Course
from grader.course.spec import Exercise
from grader.intake.handin import Version
from grader.model.messages import Message, say
from grader.model.results import Alternative, CriterionResult, Doubt, ExerciseResult
from grader.model.scripts import Script, is_script
from grader.model.submission import is_sheet
from grader.model.text import fold
from grader.model.verdicts import Finding, Status, Verdict

T = TypeVar("T")

_MOST_RIVALS = 4
_COPY_MARK = re.compile(
    r"\(\d+\)|(?<![a-z])(version )?(finale?|definitif|definitive|old|new|ancien|nouveau|cop(y|ie)( of| de)?"
    r"|bis|bak|backup|corrigee?|corrected|fixed|brouillon|draft)(?![a-z])"
)


def with_rival_files(course: Course, exercise: Exercise, version: Version) -> list[Version]:
    """The version itself or, if several of its files each claim to be the work, one version for each."""
    for find, kind in ((_rival_scripts, is_script), (_rival_sheets, is_sheet)):
        if sum(map(kind, version.files)) > 1 and len(rivals := find(course, exercise, version.files)) > 1:
            return [
                version._replace(
                    id=name,
                    label=say("intake.label", file=name),
                    files=_without(version.files, set(rivals) - {name}),
                    used=(*version.used, name),
                )
                for name in rivals[:_MOST_RIVALS]
            ]
    return [version]


def unreadable_script(exercise: Exercise, version: Version) -> Message | None:
    """A doubt, if the work may be in a script that is there but cannot be read."""
    if not any(criterion.reads_scripts for criterion in exercise.criteria.values()):
        return None
    script = next((each for each in all_scripts(version.files) if each.problem), None)
    return say("intake.doubt.unread", cause=say(script.problem, file=script.file)) if script else None


def open_doubt(
    alternatives: Sequence[Alternative], why: Message | None
) -> tuple[ExerciseResult, Doubt | None]:
    """The first alternative's result, with the criteria in doubt sent to review.

    `why` is a reason to distrust any loss of points. Alternatives that earn the same points raise no doubt.
    """
    first = alternatives[0].result
    is_pending = any(criterion.pending for criterion in first.criteria)
    rivals = [each for each in alternatives[1:] if is_pending or each.result.score != first.score]
    reason = (
        say("grading.rivals", labels=tuple(each.label for each in (alternatives[0], *rivals)))
        if rivals
        else why
    )
    if reason is None:
        return first, None

    def doubted(index: int, criterion: CriterionResult) -> CriterionResult:
        outcomes = {
            (c.status, c.points) for c in (criterion, *(each.result.criteria[index] for each in rivals))
        }
        if len(outcomes) > 1 and criterion.status != Status.ERROR:
            return _in_review(criterion, Verdict(Status.REVIEW, reason))
        if why and criterion.status in (Status.FAIL, Status.MISSING):
            old = criterion.verdict
            is_said = any(finding.message == old.message for finding in old.findings)
            findings = old.findings if is_said else (Finding(old.message), *old.findings)
            return _in_review(
                criterion, Verdict(Status.REVIEW, why, findings, old.exhibits, answer=old.answer)
            )
        return criterion

    result = replace(first, criteria=tuple(doubted(index, each) for index, each in enumerate(first.criteria)))
    if result == first and not rivals:
        return first, None
    return result, Doubt(first.id, reason, (alternatives[0], *rivals))


def with_names(value: T, names: Mapping[str, str]) -> T:
    """A copy of part of a result, with the files that it refers to renamed."""
    if isinstance(value, tuple):
        return cast(T, tuple(with_names(part, names) for part in value))
    if not isinstance(value, Struct) or isinstance(value, Message):
        return value
    fields: dict[str, Any] = {name: with_names(part, names) for name, part in asdict(value).items()}
    if fields.get("file") in names:
        fields["file"] = names[fields["file"]]
    return cast(T, replace(value, **fields))


def _in_review(criterion: CriterionResult, verdict: Verdict) -> CriterionResult:
    return CriterionResult(
        criterion.id, criterion.title, Status.REVIEW, 0.0, criterion.out_of, verdict, hidden=criterion.hidden
    )


def _rival_scripts(course: Course, exercise: Exercise, files: Mapping[str, bytes]) -> list[str]:
    """The scripts that could each be the exercise's work. The one that a check would take comes first."""
    scripts = all_scripts(files)
    if is_free_form(exercise):
        return _copies(scripts)
    if not exercise.program:
        return []
    (mine,) = (claim for claim in claims(course) if claim.id == exercise.id)
    if len(claimants := [s for s in scripts if is_named(s, mine) or defined_in(s) & set(mine.functions)]) < 2:
        return []
    if not (found := scripts_of(course, exercise, files)):
        return []

    def is_rival(script: Script) -> bool:
        """Whether it is a rival version, rather than a part of the work, its tests, or another exercise's
        copy of a function.
        """
        is_elsewhere = not is_named(script, mine) and any(is_named(script, claim) for claim in claims(course))
        is_test = re.search(r"(?<![a-z])tests?(?![a-z])", fold(script.file)) or script.imports & set(
            found[0].import_names
        )
        has_functions = not mine.functions or defined_in(script) & set(mine.functions)
        if script in found or is_elsewhere or is_test or not has_functions:
            return False
        alone = _without(files, {each.file for each in claimants if each is not script})
        return [each.file for each in scripts_of(course, exercise, alone)[:1]] == [script.file]

    return _distinct([found[0], *filter(is_rival, claimants)])


def _copies(scripts: Sequence[Script]) -> list[str]:
    """For a free-form lab, whose scripts are all run: the scripts whose names differ only by a mark such as
    `final`.
    """
    found: dict[tuple[str, bool], list[Script]] = {}
    for script in sorted(scripts, key=lambda script: len(script.file)):
        name = _COPY_MARK.sub("", fold(f"{PurePosixPath(script.file).parent}/{script.module}"))
        found.setdefault((re.sub(r"[\W_]", "", name), script.is_notebook), []).append(script)
    for copies in (each for each in found.values() if len(each) > 1):
        imported = {name for script in scripts for name in script.imports}
        if len(names := _distinct([each for each in copies if each.module not in imported])) > 1:
            return names
    return []


def _distinct(scripts: Sequence[Script]) -> list[str]:
    first: dict[str, str] = {}
    for script in scripts:
        first.setdefault(script.source.strip(), script.file)
    return list(first.values())


def _rival_sheets(course: Course, exercise: Exercise, files: Mapping[str, bytes]) -> list[str]:
    """The sheets whose answers differ from those of `answers.yaml`, which a check would silently prefer."""
    if not any(criterion.reads_sheet for criterion in exercise.criteria.values()):
        return []

    def typed(names: Collection[str]) -> dict[str, list[tuple[str, str]]]:
        answers = sheet_in(course, {name: files[name] for name in names}).answers
        return {
            key: [(e.place.file, e.text) for e in answers.get((exercise.id, key), ())]
            for key in exercise.criteria
        }

    sheets = sorted(filter(is_sheet, files))[: 2 * _MOST_RIVALS]
    taken = typed(sheets)
    rivals: dict[str, None] = {}
    for name in sheets:
        for key, entries in typed([name]).items():
            if entries and taken[key] and entries[0][1] not in (text for _, text in taken[key]):
                rivals |= {taken[key][0][0]: None, name: None}
    return list(rivals)


def _without(files: Mapping[str, bytes], names: Collection[str]) -> dict[str, bytes]:
    return {name: data for name, data in files.items() if name not in names}
