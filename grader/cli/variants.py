"""The option `--variant` of `show`, `start` and `solution`, and the record of what is handed out."""

from collections.abc import Iterable
from contextlib import suppress

from grader.cli.shell import Shell
from grader.model.messages import say


def chosen_variant(shell: Shell, name: str, typed: str | None) -> str:
    """The variant asked for. Without one, it warns if an assignment grades each group on its own data."""
    if not typed and not any(each.variants for each in shell.course.settings.assignments.values()):
        return ""
    from grader.checks.answer.spec import varies
    from grader.checks.answer.variants import asked_variant

    course = shell.course
    assignment = course.assignment(name)
    varied = {id for id in assignment.exercises if varies(course, course.exercises[id])}
    variant = asked_variant(course, assignment, typed)
    for other in (
        () if variant or name in course.settings.assignments else course.settings.assignments.values()
    ):
        if other.variants and varied.intersection(other.exercises):
            shell.complain(say("handout.own-data", title=other.title), style="yellow")
    with suppress(OSError):  # a student's copy of the course may be read-only
        record(shell, assignment.exercises, filter(None, [variant]))
    return variant


def record(shell: Shell, ids: Iterable[str], variants: Iterable[str]) -> None:
    """Keeps the data of the graded variants that are being handed out."""
    from grader.checks.answer import handed_out
    from grader.checks.answer.variants import unrecorded
    from grader.reports.files import write_atomically

    if data := unrecorded(shell.course, ids, variants):
        write_atomically(path := handed_out.path_in(shell.course), handed_out.with_more(shell.course, data))
        shell.complain(say("variant.recorded", file=str(path)), style="dim")
