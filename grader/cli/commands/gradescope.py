"""`grader gradescope`: an assignment as a Gradescope autograder."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

import click

from grader.cli.options import FAULT, assignment_option, with_shell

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
    from grader.author.gradescope import autograder_zip, grade_in_container
    from grader.model.errors import UserError
    from grader.model.messages import say
    from grader.reports import faults, feedback
    from grader.reports.files import write_atomically

    if root:
        results, method = grade_in_container(shell.course_path, assignment, root.resolve(), shell.lang)
        # Only the staff read the standard output, so it has the hidden detail.
        shell.tell(say("gradescope.confined", method=method))
        feedback.print_submission(shell.console, shell.t, results, everything=True)
        faults.print_faults(shell.stderr, shell.t, results)
        return FAULT if results.faults else 0
    settings = shell.course.assignment(assignment)
    if out.suffix.lower() != ".zip":
        raise UserError(
            say("cli.bad-option", option="--out", text=str(out), expected=say("gradescope.a-zip"))
        )
    write_atomically(out, autograder_zip(shell.course, assignment, shell.lang, libraries))
    shell.tell(say("gradescope.written", file=str(out), out_of=float(settings.out_of)))
    return 0
