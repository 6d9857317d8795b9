"""Skips the criteria that the browser could not check, so that its limits are never the student's failure."""

from msgspec.structs import replace

from grader.checks import check_named
from grader.course.load import Course
from grader.course.spec import Exercise
from grader.model.messages import Message, say
from grader.model.results import CriterionResult, ExerciseResult
from grader.model.verdicts import Status, Verdict
from grader.site.browser import installer
from grader.site.browser.host import BrowserHost


def with_obstacles(
    course: Course, exercise: Exercise, result: ExerciseResult, host: BrowserHost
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
            obstacle = library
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


def not_loaded(libraries: set[str]) -> Message | None:
    return say("site.not-here.library", names=tuple(sorted(libraries))) if libraries else None


def is_obstructed(verdict: Verdict) -> bool:
    return isinstance(verdict.message, Message) and verdict.message.id == "site.not-here"
