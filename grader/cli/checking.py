"""What `grader check` prints, once or at each save."""

import os
import sys
import time
from collections.abc import Callable, Collection, Mapping, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path

from grader.api.checking import CheckOptions, CheckSession
from grader.cli.options import FAILED, FAULT
from grader.cli.shell import Shell
from grader.intake.own import companions, files_beside, files_under, is_answers
from grader.model.errors import UserError
from grader.model.messages import Message, say
from grader.model.results import Results

_PAUSE = 0.3  # seconds


def check(shell: Shell, options: CheckOptions, everything: bool, watch: bool) -> int:
    with CheckSession(options, shell.course, shell.lang) as session:
        once = partial(_once, shell, options, session, everything)
        return _on_each_save(shell, options.paths, options.ours, once) if watch else once()


def _once(shell: Shell, options: CheckOptions, session: CheckSession, everything: bool) -> int:
    with shell.busy(say("check.busy")):
        outcome = session.run()
    from grader.reports import faults, feedback  # only now, so that the sandbox starts first

    results = outcome.results
    if not options.assignment:
        shell.tell(say("check.guessed", name=results.assignment), "dim")
    feedback.print_submission(shell.console, shell.t, results, everything)
    if outcome.closing:
        shell.tell(outcome.closing, "red" if outcome.failed else "")
    if results.unconfined:
        gaps = [say("check.gaps", gaps=outcome.gaps)] if outcome.gaps else []
        shell.complain(say("check.unconfined"), *gaps, style="dim")
    if options.html:
        shell.tell(say("check.report", file=str(options.html)))
    if options.github:
        _tell_github(shell, results, outcome.locations, outcome.closing)
    if results.faults:
        faults.print_faults(shell.stderr, shell.t, outcome.with_faults)
        return FAULT
    return FAILED if outcome.failed else 0


def _tell_github(shell: Shell, results: Results, paths: Mapping[str, str], closing: Message | None) -> None:
    from grader.reports.ci import repository

    (submission,) = results.submissions
    sys.stdout.writelines(f"{line}\n" for line in repository.github_annotations(submission, shell.t, paths))
    texts = {
        "GITHUB_STEP_SUMMARY": repository.github_summary(results, shell.t, shell.t(closing or "")),
        "GITHUB_OUTPUT": repository.github_outputs(submission),
    }
    for variable, text in texts.items():
        if path := os.environ.get(variable):
            with Path(path).open("a", encoding="utf-8", newline="\n") as file:
                file.write(text)


def _on_each_save(shell: Shell, paths: Sequence[Path], ours: Collection[Path], run: Callable[[], int]) -> int:
    """Runs now, then after each change, until Ctrl-C. A wrong call ends it only the first time.

    It polls, which works alike on every system, network drive and editor.
    """
    first = True
    with suppress(KeyboardInterrupt):
        while True:
            watched = [*paths]
            with suppress(OSError):
                watched += [*companions(paths), *filter(is_answers, files_beside(paths))]
            seen = _state(watched, ours)
            shell.console.clear()
            try:
                run()
            except (UserError, OSError) as error:
                if first:
                    raise
                shell.report(error)
            first = False
            shell.tell(say("check.watching", time=time.strftime("%H:%M:%S")), "dim")
            while (now := _state(watched, ours)) == seen:
                time.sleep(_PAUSE)
            while now != seen:  # an editor may save in several steps
                time.sleep(_PAUSE)
                seen, now = now, _state(watched, ours)
    return 0


def _state(paths: Sequence[Path], ours: Collection[Path]) -> dict[Path, tuple[int, int]]:
    state = {}
    for path in files_under(paths):
        with suppress(OSError):
            if path.resolve() not in ours:
                about = path.stat()
                state[path] = about.st_mtime_ns, about.st_size
    return state
