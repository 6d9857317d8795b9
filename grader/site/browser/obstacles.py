"""Skips the criteria that the browser could not check, so that its limits are never the student's failure."""

import re
from collections.abc import Sequence

from msgspec.structs import replace

from grader.checks import check_named
from grader.course.load import Course
from grader.course.spec import Exercise
from grader.model.exhibits import Plot
from grader.model.messages import Message, say
from grader.model.results import CriterionResult, ExerciseResult
from grader.model.scripts import Script
from grader.model.verdicts import Status, Verdict
from grader.site.browser import installer
from grader.site.browser.host import BrowserHost

# These have 32 bits here. An integer that has wrapped around nearly always has nine or ten digits.
_NARROW_INTEGERS = re.compile(r"\b(?:numpy|pylab|maxsize|array)\b")
_LARGE_WHOLE_NUMBER = re.compile(r"(?<![\w.])[1-9]\d{8,}(?!\d|\.\d*[1-9])")


def with_obstacles(
    course: Course, exercise: Exercise, scripts: Sequence[Script], result: ExerciseResult, host: BrowserHost
) -> ExerciseResult:
    """The result without what an obstacle may have caused, nor the criteria that need it."""
    library = not_loaded(host.lacking | installer.lacking)
    obstacles: dict[str, Message] = {}
    criteria = []
    for spec, each in zip(exercise.criteria.values(), result.criteria, strict=True):
        runs = spec.reads_scripts and not check_named(course, spec.check).static
        obstacle = None
        if each.status == Status.ERROR:
            obstacle = host.obstacle or library
        elif runs and each.status in (Status.FAIL, Status.MISSING, Status.REVIEW):
            obstacle = library or _overflow(each.verdict, scripts)
        if each.fault and not each.hidden and not (obstacle or host.obstacle):
            print(each.fault)  # to the browser's console
        if obstacle := next((obstacles[id] for id in each.needs if id in obstacles), obstacle):
            obstacles[each.id] = obstacle
            verdict = Verdict(Status.SKIPPED, say("site.not-here", reason=obstacle))
            each = CriterionResult(
                each.id, each.title, Status.SKIPPED, 0.0, each.out_of, verdict, hidden=each.hidden
            )
        criteria.append(each)
    return replace(result, criteria=tuple(criteria))


def _overflow(verdict: Verdict, scripts: Sequence[Script]) -> Message | None:
    is_narrow = any(_NARROW_INTEGERS.search(script.source) for script in scripts)
    shown = verdict.message, verdict.findings, [each for each in verdict.exhibits if type(each) is not Plot]
    return say("site.not-here.overflow") if is_narrow and _LARGE_WHOLE_NUMBER.search(repr(shown)) else None


def not_loaded(libraries: set[str]) -> Message | None:
    return say("site.not-here.library", names=tuple(sorted(libraries))) if libraries else None


def is_obstructed(verdict: Verdict) -> bool:
    return isinstance(verdict.message, Message) and verdict.message.id == "site.not-here"
