"""Grades the submission in a Gradescope container. A grade of record is confined, or not given."""

from pathlib import Path

import msgspec
from msgspec.structs import replace

from grader.cli.options import FAULT
from grader.cli.shell import Shell
from grader.grading.job import collect, grade_submission
from grader.grading.plan import Plan
from grader.intake.own import read_paths
from grader.model.errors import UserError
from grader.model.messages import Translator, say
from grader.model.submission import Student
from grader.reports import feedback, terminal
from grader.reports.ci import gradescope
from grader.reports.files import write_atomically
from grader.reports.python_errors import explained
from grader.reports.visible import for_students


class _User(msgspec.Struct):
    name: str | None = None
    email: str | None = None


class _Metadata(msgspec.Struct):
    users: list[_User] = []


def run(shell: Shell, name: str, root: Path) -> int:
    work, target = root / "submission", root / "results" / "results.json"
    about = root / "submission_metadata.json"
    # Whatever stops this run, the student finds a message that is no grade.
    write_atomically(target, gradescope.refusal(Translator(shell.lang)))
    course = shell.course
    assignment = course.assignment(name)
    submission = replace(read_paths([work]), students=_students(about))
    hidden = (work, target.parent, *filter(Path.exists, [about]))
    with Plan(course.root, name, hidden).sandbox(course) as sandbox:
        if not (proof := sandbox.prove()).confined:
            raise UserError(say("gradescope.unconfined", gaps=proof.gaps))
        results = collect(course, name, [grade_submission(course, assignment, submission, sandbox)])
    write_atomically(target, gradescope.results_file(explained(for_students(results)), shell.t))
    # Only the staff read the standard output, so it has the hidden detail.
    shell.tell(say("gradescope.confined", method=proof.method))
    feedback.print_submission(shell.console, shell.t, results, everything=True)
    terminal.print_faults(shell.stderr, shell.t, results)
    return FAULT if results.faults else 0


def _students(metadata: Path) -> tuple[Student, ...]:
    """Who handed it in, which decides their variant."""
    users = msgspec.json.decode(metadata.read_bytes(), type=_Metadata).users if metadata.exists() else []
    return tuple(Student(user.name or "", (user.email or "").lower()) for user in users)
