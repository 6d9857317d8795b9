"""`grader new`: a small course that works, to edit into one's own."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

import click

from grader.cli.options import with_shell

if TYPE_CHECKING:
    from grader.cli.shell import Shell


@click.command("new")
@click.argument("folder", metavar="[DIR]", default="course", type=click.Path(file_okay=False, path_type=Path))
@click.option(
    "--from",
    "tests",
    metavar="FOLDER",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="Make an exercise of each pytest or unittest file in FOLDER, with its solution if there is one.",
)
@with_shell
def command(shell: Shell, folder: Path, tests: Path | None) -> None:
    """Write a working course in DIR (by default, `course`)."""
    import shlex

    from grader.author.new import write_course
    from grader.model.messages import say

    unsolved = write_course(folder, tests)
    course, sample = (shlex.quote(path.as_posix()) for path in (folder, folder / "submissions" / "sample"))
    shell.tell(
        say("new.from-tests" if tests else "course.created", path=str(folder), course=course, sample=sample)
    )
    if unsolved:
        shell.tell(say("new.unsolved", exercises=tuple(unsolved)))
