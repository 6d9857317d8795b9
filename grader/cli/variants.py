"""The option `--variant` of `show`, `start` and `solution`."""

from grader.checks.answer.spec import varies
from grader.cli.shell import Shell
from grader.model.messages import say


def chosen_variant(shell: Shell, name: str, typed: str | None) -> str:
    """The variant asked for. Without one, it warns if an assignment grades each group on its own data."""
    course = shell.course
    assignment = course.assignment(name)
    varied = {id for id in assignment.exercises if varies(course, course.exercises[id])}
    if not (typed or varied):
        return ""
    from grader.checks.answer.variants import asked_variant

    variant = asked_variant(course, assignment, typed)
    for other in (
        () if variant or name in course.settings.assignments else course.settings.assignments.values()
    ):
        if other.variants and varied.intersection(other.exercises):
            shell.complain(say("handout.own-data", title=other.title), style="yellow")
    return variant
