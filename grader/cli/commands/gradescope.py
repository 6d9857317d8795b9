"""`grader gradescope`: an assignment as a Gradescope autograder."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

import click

from grader.cli.options import assignment_option, with_shell

if TYPE_CHECKING:
    from grader.cli.shell import Shell


@click.command("gradescope")
@assignment_option
@click.option(
    "--out",
    "-o",
    type=click.Path(dir_okay=False, path_type=Path),
    default="autograder.zip",
    show_default=True,
    help="The zip to write.",
)
@click.option(
    "--library", "libraries", multiple=True, metavar="NAME", help="A further library to install, as for pip."
)
@click.option(
    "--run",
    "root",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="Grade DIRECTORY/submission into DIRECTORY/results. The zip calls this.",
)
@with_shell
def command(shell: Shell, assignment: str, out: Path, libraries: tuple[str, ...], root: Path | None) -> int:
    """Write an autograder to upload to Gradescope."""
    if root:
        from grader.cli.autograder.run import run

        return run(shell, assignment, root.resolve())
    from grader.cli.autograder.archive import autograder_zip
    from grader.course.pack import refuse_pack
    from grader.model.errors import UserError
    from grader.model.messages import say
    from grader.reports.files import write_atomically

    settings = shell.course.assignment(assignment)
    refuse_pack(shell.course, "gradescope")
    if settings.variants and settings.variants != "address":
        raise UserError(say("gradescope.variants"))
    if out.suffix.lower() != ".zip":
        raise UserError(
            say("cli.bad-option", option="--out", text=str(out), expected=say("gradescope.a-zip"))
        )
    write_atomically(out, autograder_zip(shell.course, assignment, shell.lang, libraries))
    shell.tell(say("gradescope.written", file=str(out), out_of=float(settings.out_of)))
    return 0
