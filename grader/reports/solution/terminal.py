"""Exercises in a terminal."""

from collections.abc import Iterator

from rich.console import Console, Group, RenderableType
from rich.markdown import Markdown
from rich.padding import Padding
from rich.table import Column, Table
from rich.text import Text
from rich.tree import Tree

from grader.checks.answer.variants import varies
from grader.course.load import Course
from grader.model import exhibits
from grader.model.messages import Translator, Words
from grader.reports.solution.handout import Handout, Question
from grader.reports.terminal import styled


def print_catalogue(console: Console, t: Translator, course: Course, assignment: str | None) -> None:
    ids = course.assignment(assignment).exercises if assignment else course.exercises
    table = Table(
        t.say("handout.exercise"), "", Column(t.say("handout.points"), justify="right"), "", box=None
    )
    for exercise in (course.exercises[id] for id in ids):
        points = sum(criterion.points for criterion in exercise.criteria.values())
        variants = t.say("handout.variants") if varies(course, exercise) else ""
        table.add_row(exercise.id, t(exercise.title), t(points), Text(variants, "dim"))
    console.print(table)
    if not assignment and course.settings.assignments:
        table = Table(
            t.say("handout.assignment"), "", Column(t.say("handout.exercises"), justify="right"), box=None
        )
        for name, each in course.settings.assignments.items():
            table.add_row(name, t(each.title), str(len(each.exercises)))
        console.print(Padding(table, (1, 0, 0, 0), expand=False))


def print_handout(console: Console, t: Translator, handout: Handout) -> None:
    title = t(handout.exercise.title)
    if handout.variant:
        title = t.say("handout.with-variant", title=title, variant=handout.variant)
    console.print(Text(f"{handout.exercise.id} · {title}\n", "bold"))
    console.print(Markdown(handout.statement), width=min(console.width, 100))
    console.print()
    for question in handout.questions:
        points = t.say("handout.worth", points=question.criterion.points)
        console.print(
            Text.assemble((question.key, "bold cyan"), f"  {t(question.criterion.title)}  ", (points, "dim"))
        )
        console.print(Padding(Group(*_details(question, t)), (0, 0, 0, 4), expand=False))
    console.print()


def _details(question: Question, t: Translator) -> Iterator[RenderableType]:
    if question.form:
        yield styled(t(question.form))
    if worked := question.worked:
        yield (
            Text(worked.answer, "green")
            if isinstance(worked.answer, str)
            else styled(t(worked.answer), "green")
        )
        if worked.also:
            yield Text(t.say("handout.also", answers=worked.also), "dim")
        for step in worked.steps:
            yield from _step(step, t)
        if worked.rubric:
            yield styled(t.say("handout.rubric", rubric=worked.rubric), "dim")


def _step(step: Words | exhibits.Exhibit, t: Translator) -> Iterator[RenderableType]:
    """Plots and networks are left to the web page."""
    match step:
        case exhibits.Table():
            table = Table(*(Column(Text(t(cell))) for cell in step.header), box=None, header_style="dim")
            for cells in step.rows:
                table.add_row(*(Text(t(cell)) for cell in cells))
            yield from (styled(t(step.title), "italic"), table)
        case exhibits.Verbatim():
            yield from (styled(t(step.title), "italic"), Text(step.text))
        case exhibits.Diagram(direction="down") if len(step.edges) == len(step.nodes) - 1:
            trees = {0: Tree(Text(t(step.nodes[0].label)))}
            for edge in sorted(step.edges, key=lambda edge: step.nodes[edge.start].layer):
                trees[edge.end] = trees[edge.start].add(
                    Text(f"{t(edge.label)} → {t(step.nodes[edge.end].label)}")
                )
            yield trees[0]
        case exhibits.Diagram() | exhibits.Plot():
            pass
        case _:
            yield styled(t(step))
