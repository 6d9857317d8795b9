"""The page, and the pieces of it that the browser asks for."""

from functools import lru_cache

from jinja2 import ChoiceLoader, Environment, PackageLoader
from markdown_it import MarkdownIt
from markupsafe import Markup
from msgspec.structs import replace

from grader.checks import model_answer
from grader.course.statement import statement
from grader.marks.apply import decided
from grader.model.errors import UserError
from grader.model.exhibits import Verbatim
from grader.model.messages import Message, Translator, engine_templates
from grader.model.scripts import is_script
from grader.reports.html import environment
from grader.reports.model_answers import exercise_of
from grader.reports.student import AnnotatedFile, annotated_files
from grader.review.queue import counting
from grader.review.session import Case, Graded, View

_MARKDOWN = MarkdownIt("commonmark", {"html": False}).enable("table")


@lru_cache(maxsize=2)
def _environment(t: Translator) -> Environment:
    loaders = [PackageLoader("grader.review"), PackageLoader("grader.reports")]
    return environment(t).overlay(loader=ChoiceLoader(loaders))


def _render(template: str, t: Translator, /, **context: object) -> str:
    return _environment(t).get_template(template).render(context)


def shell_page(graded: Graded) -> str:
    lang = graded.t.lang
    words = {id: text[lang] for id, text in engine_templates().items() if id.startswith(("page.", "status."))}
    return _render("review.html", graded.t, results=graded.results, words=words)


def case_panes(graded: Graded, case: Case) -> str:
    """The student's work beside the evidence, the model answer and the rubric."""
    course, key = graded.course, case.criterion.id.removeprefix(f"{case.exercise.id}.")
    worked, wording = None, ""
    problems: tuple[Message, ...] = ()
    try:
        exercise = exercise_of(course, case.exercise.id, case.submission.variant)
        if exercise and key in exercise.criteria:
            wording = statement(course, exercise, graded.t.lang)
            worked = model_answer(course, exercise, key)
    except UserError as error:
        problems = error.messages
    verdict = case.criterion.verdict
    return _render(
        "case.html",
        graded.t,
        submission=case.submission,
        criterion=case.criterion,
        evidence=[e for e in verdict.exhibits if not (isinstance(e, Verbatim) and e.text == verdict.answer)],
        files=_files(case),
        worked=worked,
        statement=Markup(_MARKDOWN.render(wording)),
        problems=problems,
    )


def _files(case: Case) -> list[tuple[AnnotatedFile, bool]]:
    """The files that may hold the answer, with this criterion's findings, and whether each starts open."""
    verdict = case.criterion.verdict
    alone = replace(case.submission, exercises=(replace(case.exercise, criteria=(case.criterion,)),))
    cited = {f.place.file for c in case.exercise.criteria for f in c.verdict.findings if f.place}
    if verdict.answer is not None:
        own = {finding.place.file for finding in verdict.findings if finding.place}
        listings = tuple(each for each in alone.listings if each.file in own)
        return [(file, not verdict.answer) for file in annotated_files(replace(alone, listings=listings))]
    scripts = tuple(each for each in alone.listings if is_script(each.file) or each.file in cited)
    files = annotated_files(replace(alone, listings=scripts))
    theirs = cited | {file.name for file in files if case.exercise.id in file.name.lower()}
    shown = [(file, file.name in theirs or not theirs) for file in files]
    return sorted(shown, key=lambda pair: not pair[1])


def decisions_pane(view: View) -> str:
    results = view.graded.results
    return _render(
        "decisions.html",
        view.graded.t,
        results=results,
        view=view,
        by_id={submission.id: submission for submission in results.submissions},
        marked={each.id: each for each in decided(results, view.decisions, (), {}).submissions},
        conflicts=[(conflict, counting(view, conflict)) for conflict in results.conflicts],
        has_hidden=any(c.hidden for each in results.submissions[:1] for c in each.criteria),
    )
