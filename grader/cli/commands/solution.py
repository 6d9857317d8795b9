"""`grader solution`: the worked solution."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

import click

from grader.cli.options import variant_option, with_shell

if TYPE_CHECKING:
    from grader.cli.shell import Shell


@click.command("solution")
@click.argument("name", metavar="ID")
@click.option(
    "--html", "page", type=click.Path(dir_okay=False, path_type=Path), help="Write a web page, with drawings."
)
@variant_option
@with_shell
def command(shell: Shell, name: str, page: Path | None, variant: str | None) -> None:
    """Show the worked solution of an exercise, or of a whole assignment."""
    from grader.cli.handouts import hand_out
    from grader.course.pack import refuse_pack
    from grader.model.messages import say
    from grader.reports.handouts import with_solution

    shell.needs_few_specs = True
    refuse_pack(shell.course, "solution")
    title = say("handout.solution", title=shell.course.assignment(name).title)
    hand_out(shell, name, variant, with_solution, title, page)
