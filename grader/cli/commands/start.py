"""`grader start`: the files that a student fills in."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

import click

from grader.cli.options import variant_option, with_shell

if TYPE_CHECKING:
    from grader.cli.shell import Shell


@click.command("start")
@click.argument("assignment")
@click.option(
    "--out",
    "-o",
    type=click.Path(file_okay=False, path_type=Path),
    default=".",
    help="The folder to write in.  [default: this one]",
)
@variant_option
@with_shell
def command(shell: Shell, assignment: str, out: Path, variant: str | None) -> None:
    """Write an assignment's starter files. Existing files are kept."""
    from grader.author.starters import starters
    from grader.cli.handouts import chosen_variant
    from grader.model.messages import say

    variant = chosen_variant(shell, assignment, variant)
    files = starters(shell.course, shell.course.assignment(assignment), variant, shell.t)
    out.mkdir(parents=True, exist_ok=True)
    if not files:
        shell.tell(say("handout.no-starter", name=assignment))
    for name, content in sorted(files.items()):
        (out / name).parent.mkdir(parents=True, exist_ok=True)
        try:
            with (out / name).open("xb") as file:
                file.write(content)
        except FileExistsError:
            shell.tell(say("handout.kept", file=str(out / name)), "yellow")
        else:
            shell.tell(say("handout.written", file=str(out / name)))
