"""What `grader check` does: read the work, grade it as the instructor would, and answer."""

import os
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from grader.cli.checking.options import CheckOptions
from grader.cli.shell import Shell
from grader.grading.self_check import SelfChecker
from grader.intake.archives import is_archive
from grader.intake.own import read_own, repository_of
from grader.model.errors import UserError
from grader.model.messages import say
from grader.model.scripts import is_script
from grader.model.submission import Submission, is_sheet

__all__ = ["CheckOptions", "check"]


def check(shell: Shell, options: CheckOptions) -> int:
    _protect_work(options)
    if shell.course_path and (options.github or options.gitlab):
        _distrust_repository(shell.course_path, options.paths)
    ours = {path.resolve() for path in (*options.outputs, shell.course_path) if path}
    submission = read_own(options.paths, ours)
    with SelfChecker(shell.course) as bench:
        if not options.watch:
            return _once(shell, options, bench, submission)
        from grader.cli.checking.saves import on_each_save

        once = partial(_once, shell, options, bench)
        return on_each_save(shell, options.paths, ours, lambda: once(read_own(options.paths, ours)))


def _once(shell: Shell, options: CheckOptions, bench: SelfChecker, submission: Submission) -> int:
    bench.warm_up(submission)
    # Imported only now, while the sandbox starts.
    from grader.checks.answer.variants import with_chosen_variant
    from grader.cli.checking.answer import answer
    from grader.grading.guess import guess_assignment

    name = options.assignment or guess_assignment(shell.course, submission)
    mark = options.mark(shell.course.assignment(name).out_of)
    submission = with_chosen_variant(shell.course, name, submission, options.variant)
    with shell.busy(say("check.busy")):
        checked = bench.check(name, submission)
    return answer(shell, options, submission, checked, mark)


def _protect_work(options: CheckOptions) -> None:
    """`--html tp.py other.py` is an easy slip."""
    taken = [path.resolve() for path in options.paths]
    for output in options.outputs:
        is_work = is_script(output.name) or is_sheet(output.name) or is_archive(output.name)
        if is_work or output.resolve() in taken or _is_data(output):
            raise UserError(say("cli.output-is-work", file=str(output)))
        taken.append(output.resolve())


def _is_data(output: Path) -> bool:
    return output.is_file() and output.suffix.lower() not in (".html", ".htm", ".json", ".xml")


def _distrust_repository(course: Path, paths: Sequence[Path]) -> None:
    for path in paths:
        theirs = repository_of(path.resolve()) or path.resolve()
        named = Path(os.path.abspath(course))  # noqa: PTH100, since a link there is theirs too
        if course.resolve().is_relative_to(theirs) or named.is_relative_to(theirs):
            raise UserError(say("check.course-in-repository", course=str(course)))
