"""What `show` and `solution` share."""

from collections.abc import Callable
from pathlib import Path

from grader.cli.shell import Shell
from grader.cli.variants import chosen_variant
from grader.course.load import Course
from grader.course.spec import Exercise
from grader.model.errors import UserError
from grader.model.messages import Lang, Words, say
from grader.reports.files import write_atomically
from grader.reports.handouts import Handout, handout_page, print_handout


def hand_out(
    shell: Shell,
    name: str,
    typed_variant: str | None,
    make: Callable[[Course, Exercise, Lang, str], Handout],
    title: Words,
    page: Path | None,
) -> None:
    """Prints the exercises of the assignment `name`, or writes them to `page`."""
    course, variant = shell.course, chosen_variant(shell, name, typed_variant)
    exercises = (course.exercises[id] for id in course.assignment(name).exercises)
    handouts = [make(course, exercise, shell.lang, variant) for exercise in exercises]
    if variant:
        title = say("handout.with-variant", title=title, variant=variant)
    if page is None:
        for handout in handouts:
            print_handout(shell.console, shell.t, handout)
    elif page.suffix.lower() not in (".html", ".htm"):
        raise UserError(say("handout.not-html", file=str(page)))
    else:
        write_atomically(page, handout_page(title, handouts, shell.t).encode())
        shell.tell(say("handout.written", file=str(page)))
