"""What the page lists, as JSON: the questions, the answers to one question, and the students."""

from collections import Counter

from grader.marks.decisions import Mark, Signed
from grader.marks.groups import FIX, common_title, groups_of
from grader.model.exhibits import Verbatim
from grader.model.messages import Words
from grader.model.results import SubmissionResult
from grader.model.scripts import is_script
from grader.model.submission import Conflict, Student, by_last_name
from grader.model.verdicts import Status
from grader.reports.class_page import handle, search_terms
from grader.reports.gradebook import standings
from grader.reports.output_cache import digest
from grader.reports.wording import fraction, moment
from grader.review.actions import marks_on
from grader.review.audience import Audience
from grader.review.merge import time_of
from grader.review.session import MarkingCase, View

Json = dict[str, object]


def in_section(view: View, section: str) -> set[str]:
    """The submissions with a member in that group of the roster, or all of them for no group."""
    submissions = view.graded.results.submissions
    return {s.id for s in submissions if not section or any(each.section == section for each in s.students)}


def progress(view: View, to: Audience, section: str) -> Json:
    graded, ids = view.graded, in_section(view, section) - view.disowned
    rechecks = Counter(key for id, key in view.rechecks if id in ids)
    marked: dict[str, set[str]] = {}
    for id in view.decisions.rulings.keys() & ids:
        for key in view.decisions.rulings[id].marks:
            marked.setdefault(key, set()).add(id)
    questions = []
    for key, question in graded.questions.items():
        dropped, done = key in view.decisions.dropped, marked.get(key, set())
        pending = set() if dropped else graded.pending[key] & ids
        pending.update(id for id in graded.unsure[key] & ids if view.case(key, id).outcome.result.pending)
        questions.append(
            {
                "id": key,
                "exercise": question.exercise.id,
                "title": to.plain(question.criterion.title),
                "left": len(pending - done) + rechecks[key],
                "total": len(pending | done),
                "dropped": dropped,
            }
        )
    conflicts = sum(len(counting(view, conflict)) > 1 for conflict in graded.results.conflicts)
    doubtful = (s.id for s in graded.results.submissions if s.doubts and s.id not in view.disowned)
    doubts = sum(len(view.submission(id).doubts) for id in doubtful)
    return {"questions": questions, "undecided": conflicts + doubts, "stamp": view.stamp}


def counting(view: View, conflict: Conflict) -> list[str]:
    """The submissions that still count for the student."""
    return [id for id in conflict.submissions if not view.ruling(id).leaves_out(conflict.student)]


def answers(view: View, to: Audience, key: str, section: str) -> Json:
    """The answers to one question, starting with those left to a person. Groups span the whole class,
    whatever the section.
    """
    graded, shown, rows = view.graded, in_section(view, section), []
    members: dict[str, list[tuple[Words, SubmissionResult]]] = {}
    mistakes: dict[str, Json] = {}
    for case in sorted(view.cases(key), key=lambda case: _order(case, to)):
        submission, checked = case.submission, case.outcome.checked
        groups = [] if checked.blocked else groups_of(checked, submission.listings)
        for group in groups:
            members.setdefault(group.name, []).append((group.title, submission))
        named = {f"{case.exercise.id}.{each.id}": each for each in checked.mistakes}
        for name in named.keys() - mistakes.keys():
            rule, spec = view.decisions.credits.get(name), named[name].credit
            credit = rule.share if rule else checked.verdict.credit if spec is None else spec
            mistakes[name] = {"title": to.plain(named[name].title), "credit": credit, "ruled": bool(rule)}
        if submission.id in shown:
            about = {
                "id": submission.id,
                "name": to.name(submission.id),
                "alias": graded.aliases[submission.id],
                "alike": _likeness(case),
                "mistakes": list(named),
                **{"fix" if group.kind == FIX else "cause": group.name for group in groups},
            }
            rows.append(about | state(view, to, case))
    criterion = graded.questions[key].criterion
    return {
        "outOf": criterion.out_of,
        "hidden": criterion.hidden and not view.decisions.release.hidden,
        "cases": rows,
        "groups": {name: _group(view, to, name, theirs) for name, theirs in members.items()},
        "mistakes": mistakes,
        "comments": comments(view, key),
        "stamp": view.stamp,
    }


def state(view: View, to: Audience, case: MarkingCase) -> Json:
    """The part of an answer's row that a decision changes."""
    _, key, result = case.outcome
    decision = view.decisions.entries[key] if key else None
    return {
        "version": view.version(case),
        "status": result.status,
        "points": result.points,
        "comment": result.mark.comment if result.mark else "",
        # `own`, the name of a class-wide section, or nothing if the grader's verdict stands.
        "source": key and ("own" if key[0] == case.submission.id else key[0].lstrip(".")),
        "signed": signed(view, to, decision),
        "recheck": key in view.rechecks,
        "awaits": (result.pending or key in view.rechecks) and case.submission.id not in view.disowned,
    }


def signed(view: View, to: Audience, decision: object) -> str:
    """Who decided, and when."""
    if not isinstance(decision, Signed):
        return ""
    time = view.graded.results.local(time_of(decision)) if decision.at else None
    return ", ".join(filter(None, (decision.by, moment(time, to.t) if time else decision.at)))


def comments(view: View, key: str) -> list[Json]:
    """The comments in use on a question, in an order that does not change as they are used."""
    counts = Counter((-mark.points, mark.comment) for _, mark in marks_on(view, key) if mark.comment)
    return [{"points": -p, "comment": text, "count": n} for (p, text), n in sorted(counts.items())]


def people(view: View, to: Audience) -> list[Json]:
    """What the search box can find. With names hidden, a code leads to its submission and no name does."""
    if to.blind:
        aliases = view.graded.aliases.values()
        return [{"name": f"#{code}", "handle": code, "terms": [code], "detail": ""} for code in aliases]
    return [
        {
            "name": to.student(student),
            "handle": handle(student),
            "terms": search_terms([student], theirs),
            "detail": " · ".join(fraction(each.grade, to.t) for each in theirs)
            or to.t.say(f"gradebook.{without_work}"),
        }
        for student, theirs, without_work in standings(view.results)
    ]


def _group(view: View, to: Audience, name: str, members: list[tuple[Words, SubmissionResult]]) -> Json:
    mark: Mark | None = view.decisions.groups.get(name)
    return {
        "title": to.text(to.plain(common_title([title for title, _ in members])), members[0][1]),
        "size": len(members),
        "mark": mark and {"points": mark.points, "comment": mark.comment},
    }


def _order(case: MarkingCase, to: Audience) -> tuple[object, ...]:
    id, settled = case.submission.id, not case.outcome.checked.pending
    return settled, to.name(id) if to.blind else by_last_name((*case.submission.students, Student(id))[0])


def _likeness(case: MarkingCase) -> str:
    """A key that is equal for the same answer to the same question with the same verdict. Blank answers are
    never equal.
    """
    criterion = case.outcome.checked
    answer, listings = criterion.verdict.answer, case.submission.listings
    if answer and answer.strip():
        work: object = [line.rstrip() for line in answer.strip().splitlines()]
    elif answer is None and criterion.status != Status.MISSING and any(is_script(e.file) for e in listings):
        work = sorted(each.text for each in listings)
    else:
        return f"only {case.submission.id}"
    # A discussion of one's own results is not the same answer beside another plot.
    shown = [each for each in criterion.verdict.exhibits if not (answer and isinstance(each, Verbatim))]
    return digest(case.submission.variant, criterion.status, criterion.points, work, shown)[:16]
