"""Exercises as documents: statements and worked solutions, on a web page or in a terminal."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from msgspec.structs import replace
from rich.console import Console, Group, RenderableType
from rich.padding import Padding
from rich.table import Column, Table
from rich.text import Text
from rich.tree import Tree

from grader.checks import answer_form, model_answer
from grader.checks.answer.variants import variant_of
from grader.checks.base import Worked
from grader.course.load import Course
from grader.course.spec import Criterion, Exercise
from grader.course.statement import statement
from grader.model import exhibits
from grader.model.maths import as_line, split_maths
from grader.model.messages import Lang, Translator, Words
from grader.reports.terminal import styled


@dataclass(frozen=True)
class HandoutQuestion:
    key: str
    criterion: Criterion
    form: Words | None = None
    worked: Worked | None = None


@dataclass(frozen=True)
class Handout:
    exercise: Exercise
    statement: str  # Markdown
    questions: tuple[HandoutQuestion, ...]
    variant: str = ""  # empty if the data are the spec's own


def for_students(course: Course, exercise: Exercise, lang: Lang, variant: str = "") -> Handout:
    """The students' handout. It leaves out the criteria whose presence alone would reveal an answer."""
    shown = variant_of(course, exercise, variant)
    questions = (
        HandoutQuestion(key, criterion, answer_form(course, shown, key))
        for key, criterion in exercise.criteria.items()
        if key not in exercise.telltales
    )
    return Handout(
        shown, statement(course, shown, lang), tuple(questions), "" if shown is exercise else variant
    )


def with_solution(course: Course, exercise: Exercise, lang: Lang, variant: str = "") -> Handout:
    shown = variant_of(course, exercise, variant)
    drawn: list[object] = []
    questions = []
    for key, criterion in exercise.criteria.items():
        if worked := model_answer(course, shown, key):
            # A table that serves several questions is printed under the first.
            steps = tuple(step for step in worked.steps if step not in drawn)
            drawn += [step for step in steps if isinstance(step, exhibits.Exhibit)]
            worked = replace(worked, steps=steps)
        questions.append(HandoutQuestion(key, criterion, worked=worked))
    return Handout(
        shown, statement(course, shown, lang), tuple(questions), "" if shown is exercise else variant
    )


def handout_page(title: Words, handouts: Sequence[Handout], t: Translator) -> str:
    from grader.reports.html import render

    return render("handout.html", t, title=title, handouts=handouts)


def print_handout(console: Console, t: Translator, handout: Handout) -> None:
    from rich.markdown import Markdown

    title = t(handout.exercise.title)
    if handout.variant:
        title = t.say("handout.with-variant", title=title, variant=handout.variant)
    console.print(Text(f"{handout.exercise.id} · {title}\n", "bold"))
    console.print(Markdown(_with_plain_maths(handout.statement, t.lang)), width=min(console.width, 100))
    console.print()
    for question in handout.questions:
        points = t.say("handout.worth", points=question.criterion.points)
        console.print(
            Text.assemble((question.key, "bold cyan"), f"  {t(question.criterion.title)}  ", (points, "dim"))
        )
        console.print(Padding(Group(*_details(question, t)), (0, 0, 0, 4), expand=False))
    console.print()


def _with_plain_maths(markdown: str, lang: Lang) -> str:
    return "".join(
        piece if isinstance(piece, str) else re.sub(r"[][*_<|\\]", r"\\\g<0>", as_line(piece, lang))
        for piece in split_maths(markdown)
    )


def _details(question: HandoutQuestion, t: Translator) -> Iterator[RenderableType]:
    if question.form:
        yield styled(t(question.form))
    if worked := question.worked:
        typed: tuple[str | Words, ...] = (worked.answer, *worked.also)
        answer, *also = worked.shown or typed
        yield Text(answer, "green") if isinstance(answer, str) else styled(t(answer), "green")
        if also:
            yield Text(t.say("handout.also", answers=tuple(also)), "dim")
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
