"""`grader show`: a statement, with the form of each answer."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

import click

from grader.cli.options import variant_option, with_shell

if TYPE_CHECKING:
    from grader.cli.shell import Shell


@click.command("show")
@click.argument("name", metavar="ID")
@click.option(
    "--html", "page", type=click.Path(dir_okay=False, path_type=Path), help="Write a web page instead."
)
@variant_option
@with_shell
def command(shell: Shell, name: str, page: Path | None, variant: str | None) -> None:
    """Show the statement of an exercise, or of a whole assignment."""

    def show() -> None:
        from grader.cli.handouts import hand_out
        from grader.reports.handouts import for_students

        hand_out(shell, name, variant, for_students, shell.course.assignment(name).title, page)

    shell.needs_few_specs = True
    if page or variant:
        show()
    else:
        shell.print_remembered(("show", name), show)
