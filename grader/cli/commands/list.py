"""`grader list`: the course's exercises and assignments."""

from __future__ import annotations

from typing import TYPE_CHECKING

import click

from grader.cli.options import with_shell

if TYPE_CHECKING:
    from grader.cli.shell import Shell


@click.command("list")
@click.option("--assignment", "-a", metavar="NAME", help="List only this assignment's exercises.")
@with_shell
def command(shell: Shell, assignment: str | None) -> None:
    """List the exercises and assignments."""

    def print_it() -> None:
        from grader.reports.catalogue import print_catalogue

        print_catalogue(shell.console, shell.t, shell.course, assignment)

    shell.needs_few_specs = True
    shell.print_remembered(("list", assignment), print_it)
