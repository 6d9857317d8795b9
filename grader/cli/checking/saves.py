"""`check --watch`. It polls, which works alike on every system, network drive and editor."""

import time
from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from pathlib import Path

from grader.cli.shell import Shell
from grader.intake.own import companions, files_under
from grader.model.errors import UserError
from grader.model.messages import say

_PAUSE = 0.3  # seconds


def on_each_save(shell: Shell, paths: Sequence[Path], ours: Collection[Path], run: Callable[[], int]) -> int:
    """Runs now, then after each change, until Ctrl-C. A wrong call ends it only the first time."""
    first = True
    with suppress(KeyboardInterrupt):
        while True:
            watched = [*paths]
            with suppress(OSError):
                watched += companions(paths)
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
