"""A course's exercises and assignments, in a terminal."""

from collections.abc import Iterator, Sequence

from rich.cells import cell_len, set_cell_size
from rich.console import Console
from rich.text import Text

from grader.checks.answer.spec import varies
from grader.course.load import Course
from grader.model.messages import Translator


def print_catalogue(console: Console, t: Translator, course: Course, assignment: str | None) -> None:
    ids = course.assignment(assignment).exercises if assignment else course.exercises
    rows = [(t.say("handout.exercise"), "", t.say("handout.points"), "")]
    for exercise in (course.exercises[id] for id in ids):
        points = sum(criterion.points for criterion in exercise.criteria.values())
        variants = t.say("handout.variants") if varies(course, exercise) else ""
        rows.append((exercise.id, t(exercise.title), t(points), variants))
    lines = list(_aligned(rows))
    if not assignment and (assignments := course.settings.assignments):
        rows = [(t.say("handout.assignment"), "", t.say("handout.exercises"), "")]
        rows += [(name, t(each.title), str(len(each.exercises)), "") for name, each in assignments.items()]
        lines += [Text(), *_aligned(rows)]
    console.print(Text("\n").join(lines), soft_wrap=True)


def _aligned(rows: Sequence[tuple[str, str, str, str]]) -> Iterator[Text]:
    """The first row is the heading. Rich's `Table` would take half a millisecond for each row."""
    names, titles, counts, _ = (max(map(cell_len, column)) for column in zip(*rows, strict=True))
    for index, (name, title, count, note) in enumerate(rows):
        line = f" {set_cell_size(name, names)}  {set_cell_size(title.strip(), titles)}  {count:>{counts}}"
        yield Text.assemble((line, "" if index else "bold"), (note and f"  {note}", "dim"))
