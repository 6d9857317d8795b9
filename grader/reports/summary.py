"""`results.json`: the results in one language, for users' own scripts. Fields are added, never changed."""

from collections.abc import Mapping

import msgspec

from grader.model.messages import Translator
from grader.model.results import CriterionResult, Fix, Results, SubmissionResult
from grader.model.submission import Student
from grader.reports.wording import why_set_aside

FORMAT = 1


def results_json(results: Results, t: Translator, reports: Mapping[str, str]) -> bytes:
    """`reports` gives the path of each submission's report, by id. Each criterion takes one line."""
    lines: dict[int, msgspec.Raw] = {}  # by identity, since submissions share their equal results

    def line(criterion: CriterionResult) -> msgspec.Raw:
        if id(criterion) not in lines:
            lines[id(criterion)] = _on_a_line(_criterion(criterion, t))
        return lines[id(criterion)]

    content = {
        "format": FORMAT,
        "assignment": results.assignment,
        "deadline": results.local(results.deadline),
        # Encoded one by one, since as dictionaries a large class would not fit in memory.
        "submissions": [
            _on_a_line(_submission(results, s, t, reports[s.id]) | {"criteria": list(map(line, s.criteria))})
            for s in results.submissions
        ],
        "set_aside": [
            {
                "source": item.origin.source,
                "reason": item.reason,
                "message": " ".join(map(t, why_set_aside(item))),
                "sender": item.origin.sender,
                "subject": item.origin.subject,
                "submission": item.submission or None,
            }
            for item in results.set_aside
        ],
        "no_submission": [_student(student) for student in results.absent],
        "conflicts": [
            {"student": _student(c.student), "submissions": c.submissions} for c in results.conflicts
        ],
        "similar": [{"submissions": pair.ids, "share": round(pair.share, 2)} for pair in results.similar],
    }
    return msgspec.json.encode(content) + b"\n"


def _on_a_line(value: object) -> msgspec.Raw:
    return msgspec.Raw(b"\n" + msgspec.json.encode(value))


def _student(student: Student) -> dict[str, str]:
    return {"name": student.name, "email": student.email}


def _submission(
    results: Results, submission: SubmissionResult, t: Translator, report: str
) -> dict[str, object]:
    grade = submission.grade
    return {
        "id": submission.id,
        "students": [_student(student) for student in submission.students],
        "source": submission.origin.source,
        "earlier": [origin.source for origin in submission.earlier],
        "attempts": [
            {
                "source": attempt.origin.source,
                "received": results.local(attempt.origin.received),
                "files": attempt.files,
                "exercises": attempt.exercises,
                "late": attempt.late,
            }
            for attempt in submission.attempts
        ],
        "doubts": [
            {"exercise": d.exercise, "message": t(d.reason), "choices": [each.id for each in d.alternatives]}
            for d in submission.doubts
        ],
        "received": results.local(submission.origin.received),
        "files": submission.files,
        "variant": submission.variant,
        "late": submission.late,
        "penalty": submission.penalty,
        "grade": grade.low,
        "grade_max": grade.high,
        "out_of": grade.out_of,
        "provisional": submission.provisional,
        "recheck": bool(submission.rechecks),
        "report": report,
        "notes": [t(note) for note in (*submission.notes, *submission.remarks)],
    }


def _criterion(criterion: CriterionResult, t: Translator) -> dict[str, object]:
    return {
        "id": criterion.id,
        "status": criterion.status,
        "points": criterion.points,
        "out_of": criterion.out_of,
        "mark": criterion.mark,
        "mistakes": [mistake.id for mistake in criterion.mistakes],
        "fix": criterion.fix and _fix(criterion.fix),
        "message": t(criterion.verdict.message),
        "findings": [
            {"message": t(f.message), "file": f.place and f.place.file, "line": f.place and f.place.line}
            for f in criterion.verdict.findings
        ],
    }


def _fix(fix: Fix) -> dict[str, object]:
    return {"file": fix.file, "lines": fix.lines} | ({} if fix.source is None else {"source": fix.source})
