"""The outputs and the exit status of one check."""

import os
import sys
from collections.abc import Mapping
from pathlib import Path

from grader.cli.checking.options import CheckOptions
from grader.cli.options import FAILED, FAULT
from grader.cli.shell import Shell
from grader.grading.self_check import Checked, prospects
from grader.intake.own import locations, repository_of
from grader.model.messages import Message, say
from grader.model.results import Results, SubmissionResult
from grader.model.submission import Submission
from grader.model.verdicts import Status
from grader.reports import feedback, terminal
from grader.reports.python_errors import explained
from grader.reports.visible import for_students


def answer(
    shell: Shell, options: CheckOptions, work: Submission, checked: Checked, mark: float | None
) -> int:
    visible = for_students(checked.results)
    results = explained(visible)
    failed, closing = _outcome(checked.results.submissions[0], mark)
    if not options.assignment:
        shell.tell(say("check.guessed", name=results.assignment), "dim")
    feedback.print_submission(shell.console, shell.t, results, options.everything)
    if closing:
        shell.tell(closing, "red" if failed else "")
    if checked.results.unconfined:
        gaps = [say("check.gaps", gaps=checked.gaps)] if checked.gaps else []
        shell.complain(say("check.unconfined"), *gaps, style="dim")
    if options.outputs or options.github:
        in_ci = options.junit or options.gitlab or options.github
        paths = _in_repository(locations(options.paths, work)) if in_ci else {}
        _write(shell, options, visible, results, paths)
        if options.github:
            _tell_github(shell, results, paths, closing)
    if results.faults:
        terminal.print_faults(shell.stderr, shell.t, _without_secrets(checked.results, visible))
        return FAULT
    return FAILED if failed else 0


def _outcome(submission: SubmissionResult, mark: float | None) -> tuple[bool, Message | None]:
    """As without a pass mark, what awaits a person fails nobody."""
    if mark is None:
        return bool(submission.count(Status.FAIL, Status.MISSING)), None
    low, high, _ = prospects(submission)
    id = "check.below" if high < mark else "check.undecided" if low < mark else "check.reached"
    return high < mark, say(id, mark=mark)


def _without_secrets(whole: Results, visible: Results) -> Results:
    """A traceback helps to report a fault, but may quote what a hidden criterion expects."""
    (submission,) = whole.submissions
    return visible if any(criterion.hidden for criterion in submission.criteria) else whole


def _in_repository(files: Mapping[str, Path]) -> dict[str, str]:
    """CI systems name a file from the root of its repository, wherever that was checked out."""
    named = {}
    for name, path in files.items():
        whole = path.absolute()
        here = Path.cwd() if whole.is_relative_to(Path.cwd()) else whole.parent
        root = repository_of(whole) or here
        named[name] = Path(os.path.relpath(whole, root)).as_posix()
    return named


def _write(
    shell: Shell, options: CheckOptions, visible: Results, results: Results, paths: Mapping[str, str]
) -> None:
    from grader.reports.files import write_atomically

    (submission,), t = results.submissions, shell.t
    if options.json:
        from grader.reports.summary import results_json

        write_atomically(options.json, results_json(visible, t, {submission.id: str(options.html or "")}))
    if options.junit:
        from grader.reports.ci.junit import junit_xml

        write_atomically(options.junit, junit_xml(results, t, paths))
    if options.gitlab:
        from grader.reports.ci.gitlab import code_quality

        write_atomically(options.gitlab, code_quality(submission, t, paths))
    if options.html:
        from grader.reports.student import student_page

        write_atomically(options.html, student_page(results, submission, t).encode())
        shell.tell(say("check.report", file=str(options.html)))


def _tell_github(shell: Shell, results: Results, paths: Mapping[str, str], closing: Message | None) -> None:
    from grader.reports.ci import github

    (submission,) = results.submissions
    sys.stdout.writelines(f"{line}\n" for line in github.annotations(submission, shell.t, paths))
    texts = {
        "GITHUB_STEP_SUMMARY": github.summary(results, shell.t, shell.t(closing or "")),
        "GITHUB_OUTPUT": github.outputs(submission),
    }
    for variable, text in texts.items():
        if path := os.environ.get(variable):
            with Path(path).open("a", encoding="utf-8", newline="\n") as file:
                file.write(text)
