"""What the page lists: the questions with what remains of each, and the answers to one question."""

from collections import Counter

from grader.model.exhibits import Verbatim
from grader.model.scripts import is_script
from grader.model.submission import Conflict, Student, by_last_name
from grader.reports.output_cache import digest
from grader.reports.wording import names
from grader.review.session import Case, View

Json = dict[str, object]


def overview(view: View) -> Json:
    graded = view.graded
    rechecks = Counter(key for _, key in view.rechecks)
    marked: dict[str, set[str]] = {}
    for id, ruling in view.decisions.rulings.items():
        for key in ruling.marks:
            marked.setdefault(key, set()).add(id)
    questions = []
    for key, cases in graded.cases.items():
        first, done = next(iter(cases.values())), marked.get(key, set())
        pending = graded.pending[key] - view.disowned
        questions.append(
            {
                "id": key,
                "exercise": first.exercise.id if first.submission.exercises[1:] else "",
                "title": graded.t(first.criterion.title).replace("`", ""),
                "left": len(pending - done) + rechecks[key],
                "total": len(pending | done),
            }
        )
    unsettled = (conflict for conflict in graded.results.conflicts if len(counting(view, conflict)) > 1)
    return {"questions": questions, "conflicts": sum(1 for _ in unsettled)}


def counting(view: View, conflict: Conflict) -> list[str]:
    """The submissions that still count for the student."""
    return [id for id in conflict.submissions if not view.ruling(id).leaves_out(conflict.student)]


def answers(view: View, key: str) -> Json:
    """First those that the checks left to a person."""
    cases = sorted(view.graded.cases[key].values(), key=_order)
    criterion = cases[0].criterion
    return {
        "outOf": criterion.out_of,
        "hidden": criterion.hidden and not view.decisions.release.hidden,
        "cases": [_about(case) | state(view, key, case.submission.id) for case in cases],
    }


def state(view: View, key: str, id: str) -> Json:
    """What a mark changes."""
    criterion, mark = view.graded.cases[key][id].criterion, view.mark(key, id)
    return {
        "version": view.version(key, id),
        "mark": mark and {"points": mark.points, "comment": mark.comment},
        "recheck": (id, key) in view.rechecks,
        "pending": criterion.pending,
        "moot": id in view.disowned,
    }


def _order(case: Case) -> tuple[object, ...]:
    first = (*case.submission.students, Student(case.submission.id))[0]
    return not case.criterion.pending, by_last_name(first)


def _about(case: Case) -> Json:
    submission, criterion = case.submission, case.criterion
    personal = (
        text for each in submission.students for text in (each.name, each.email.split("@")[0], each.number)
    )
    return {
        "id": submission.id,
        "name": ", ".join(names(submission.students)) or submission.id,
        "personal": " ".join((submission.id, *personal)),
        "alias": digest(submission.id)[:4].upper(),
        "status": criterion.status,
        "points": criterion.points,
        "alike": _likeness(case),
    }


def _likeness(case: Case) -> str:
    """Equal for the same answer to the same question, with the same verdict."""
    criterion = case.criterion
    answer = criterion.verdict.answer
    if answer:
        work: object = [line.rstrip() for line in answer.strip().splitlines()]
    elif answer is not None and not criterion.verdict.findings:
        work = ""
    elif any(is_script(each.file) for each in case.submission.listings):
        work = sorted(each.text for each in case.submission.listings)
    else:
        work = case.submission.id  # nothing shows that it is the same
    # A discussion of one's own results is not the same answer beside another plot.
    shown = [each for each in criterion.verdict.exhibits if not (answer and isinstance(each, Verbatim))]
    return digest(case.submission.variant, criterion.status, criterion.points, work, shown)[:16]
