"""The page, and the pieces of it that the browser asks for."""

import re
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from grader.checks import model_answer
from grader.course.statement import statement
from grader.marks.decisions import criterion_of_group, signature
from grader.marks.groups import common_title, fix_texts, groups_of
from grader.model.errors import UserError
from grader.model.exhibits import Verbatim
from grader.model.messages import Message, engine_templates
from grader.model.results import SubmissionResult
from grader.model.scripts import is_script
from grader.model.submission import Origin, Sending, SetAside, Student
from grader.model.verdicts import Status
from grader.reports.class_page import handle
from grader.reports.comparisons import diff
from grader.reports.gradebook import Standing, standings
from grader.reports.html import environment_of
from grader.reports.model_answers import exercise_of
from grader.reports.publish import with_marks
from grader.reports.student import AnnotatedFile, annotated_files, as_returned, student_page
from grader.reports.typesetting import typeset_markdown
from grader.review import merge, queue
from grader.review.actions import Action, BringBack, EditComment, Preview
from grader.review.audience import Audience
from grader.review.session import MarkingCase, View


def _render(template: str, to: Audience, /, **context: object) -> str:
    return environment_of("grader.review", to.t).get_template(template).render(context, to=to, handle=handle)


def shell(to: Audience) -> str:
    results, lang = to.graded.results, to.t.lang
    words = {id: text[lang] for id, text in engine_templates().items() if id.startswith("page.")}
    sections = {student.section for each in results.submissions for student in each.students} - {""}
    account = signature().get("by", "")
    return _render(
        "review.html", to, results=results, words=words, sections=sorted(sections), account=account
    )


def case_panes(view: View, to: Audience, case: MarkingCase) -> str:
    """The student's work beside the evidence, the model answer and the rubric."""
    submission, criterion = case.submission, case.outcome.checked
    course, key = view.graded.course, criterion.id.removeprefix(f"{case.exercise.id}.")
    worked, wording = None, ""
    problems: tuple[Message, ...] = ()
    try:
        exercise = exercise_of(course, case.exercise.id, submission.variant)
        if exercise and key in exercise.criteria:
            wording = statement(course, exercise, to.t.lang)
            worked = model_answer(course, exercise, key)
    except UserError as error:
        problems = error.messages
    verdict, fix, texts = criterion.verdict, criterion.fix, fix_texts(criterion, submission.listings)
    return _render(
        "case.html",
        to,
        submission=submission,
        criterion=criterion,
        doubts=[doubt for doubt in submission.doubts if doubt.exercise == case.exercise.id],
        evidence=[e for e in verdict.exhibits if not (isinstance(e, Verbatim) and e.text == verdict.answer)],
        files=_files(case),
        hunks=diff(fix.file, *texts) if fix and texts else [],
        worked=worked,
        statement=typeset_markdown(wording, to.t.lang),
        problems=problems,
    )


def _files(case: MarkingCase) -> list[tuple[AnnotatedFile, bool]]:
    """The files that may hold the answer, with this criterion's findings, and whether each starts open."""
    criterion, exercise = case.outcome.checked, case.exercise
    alone = replace(case.submission, exercises=(replace(exercise, criteria=(criterion,)),))
    typed = criterion.verdict.answer
    citing = exercise.criteria if typed is None else (criterion,)
    theirs = {f.place.file for c in citing for f in c.verdict.findings if f.place}
    scripts = {each.file for each in alone.listings if typed is None and is_script(each.file)}
    theirs |= {file for file in scripts if exercise.id in file.lower()}
    # Other scripts may hold what this exercise imports, unless nothing of it was found at all.
    others = set() if criterion.status == Status.MISSING and not theirs else scripts
    files = annotated_files(
        replace(alone, listings=tuple(f for f in alone.listings if f.file in theirs | others))
    )
    shown = [(file, not typed and (file.name in theirs or not theirs)) for file in files]
    return sorted(shown, key=lambda pair: not pair[1])


class Event(NamedTuple):
    """A line of a student's history: an attempt, or something that was set aside."""

    origin: Origin
    attempt: Sending | None
    aside: SetAside | None
    submission: SubmissionResult | None


def student_pane(view: View, to: Audience, wanted: str) -> str:
    """`wanted` is a student's handle, or else the id or the code of a submission."""
    results, aliases = view.results, view.graded.aliases
    theirs = [each for each in results.submissions if wanted in (each.id, aliases[each.id])]
    students = [student for each in theirs for student in each.students]
    if len(students) == 1 and not to.blind:  # who may have other work too
        wanted = handle(students[0])
    standing = next((each for each in standings(results) if handle(each.student) == wanted), None)
    if standing:
        students = [standing.student]
        theirs = [
            s for s in results.submissions if s in standing.submissions or standing.student in s.left_out
        ]
    elif theirs:
        standing = Standing(Student(""), theirs)
    ids = {each.id for each in theirs}
    return _render(
        "person.html",
        to,
        results=results,
        standing=standing,
        students=students,
        submissions=theirs,
        disputed=any(ids.intersection(conflict.submissions) for conflict in results.conflicts),
        history=sorted(_history(view, students, theirs), key=_when),
        similar=[(p.share, other) for p in results.similar if ids & {*p.ids} for other in {*p.ids} - ids],
        state=lambda key, id: queue.state(view, to, view.case(key, id)),
        annotated_files=annotated_files,
    )


def _history(view: View, students: list[Student], theirs: list[SubmissionResult]) -> Iterator[Event]:
    sources, keys, ids = set(), {each.key for each in students}, {each.id for each in theirs}
    for submission in theirs:
        exercises = tuple(each.id for each in submission.exercises)
        last = Sending(submission.origin, submission.files, exercises, submission.late)
        # Results of format 1 hold only where each attempt came from.
        for attempt in submission.attempts or (*map(Sending, submission.earlier), last):
            sources.add(attempt.origin.source)
            yield Event(attempt.origin, attempt, None, submission)
    for item in view.results.set_aside:
        if item.origin.source not in sources and (
            item.submission in ids or keys & {s.key for s in item.students}
        ):
            yield Event(item.origin, None, item, None)


def _when(event: Event) -> float:
    return event.origin.received.timestamp() if event.origin.received else 0


def decisions_pane(view: View, to: Audience) -> str:
    graded = view.graded
    made: dict[str, set[str]] = {name: set() for name in view.decisions.credits}
    specs: dict[str, set[float]] = {}
    for submission in graded.results.submissions:
        for exercise in submission.exercises:
            for criterion in exercise.criteria:
                for mistake in criterion.mistakes:
                    made.setdefault(name := f"{exercise.id}.{mistake.id}", set()).add(submission.id)
                    own = criterion.verdict.credit if mistake.credit is None else mistake.credit
                    specs.setdefault(name, set()).add(round(100 * own, 2))
    return _render(
        "decisions.html",
        to,
        results=graded.results,
        view=view,
        marked={each.id: each for each in view.results.submissions},
        conflicts=[(conflict, queue.counting(view, conflict)) for conflict in graded.results.conflicts],
        mistakes=sorted(
            made.items(), key=lambda pair: (pair[0] not in view.decisions.credits, -len(pair[1]))
        ),
        specs=specs,
        other_mail=[] if to.blind else _other_mail(view),
        groups=[(name, mark, *_group(view, to, name)) for name, mark in view.decisions.groups.items()],
        signed=partial(queue.signed, view, to),
        has_hidden=any(question.criterion.hidden for question in graded.questions.values()),
        has_fixes=any(c.fix for each in graded.results.submissions for c in each.criteria),
    )


def _other_mail(view: View) -> list[tuple[Origin, bool]]:
    """The mail that was set aside as another assignment's, or brought back, and whether it is still aside.

    What was brought back comes first, then any student's only message.
    """
    results, wanted = view.graded.results, view.decisions.mail
    aside = [item for item in results.set_aside if item.reason == "other-assignment"]
    aside.sort(key=lambda item: (item.origin.source not in wanted, not item.students, item.origin.sender))
    read = (attempt.origin for each in results.submissions for attempt in each.attempts)
    return [(origin, False) for origin in read if origin.source in wanted] + [(i.origin, True) for i in aside]


def _group(view: View, to: Audience, name: str) -> tuple[str, str, int]:
    """A group's criterion, title and size."""
    key = criterion_of_group(name)
    members = [
        (group.title, case.submission)
        for case in view.cases(key)
        for group in groups_of(case.outcome.checked, case.submission.listings)
        if group.name == name
    ]
    if not members:
        return key, to.t.say("page.empty-group"), 0
    return key, to.text(to.plain(common_title([title for title, _ in members])), members[0][1]), len(members)


def preview_pane(view: View, to: Audience, action: Action, preview: Preview) -> str:
    comparison = merge.compare(view, action.copy(view)) if isinstance(action, merge.MergeFile) else None
    return _render(
        "preview.html",
        to,
        preview=preview,
        holders=len(preview.changes) if isinstance(action, EditComment) else 0,
        is_for_next_run=isinstance(action, BringBack),
        comparison=comparison,
        action=action,
        subject=lambda key: merge.subject_of(view, key, to.name(key[0])),
        wording=merge.wording_of,
        signed=partial(queue.signed, view, to),
    )


def report(folder: Path, to: Audience, id: str) -> str:
    """A student's report as it is sent, under a bar of links that is for the instructor alone."""
    graded = to.graded
    results = with_marks(graded.results, folder, lambda: graded.course)
    submission = next(each for each in results.submissions if each.id == id)
    page = student_page(*as_returned(results, submission), graded.translator(graded.lang))
    bar = _render("report_bar.html", to, id=id)
    return re.sub(r"<body[^>]*>", lambda tag: tag[0] + bar, page, count=1)
