"""`grader pack`: an assignment without its solutions, for students."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from grader.cli.options import assignment_option, pack_options, with_shell

if TYPE_CHECKING:
    from grader.cli.shell import Shell


@click.command("pack")
@assignment_option
@click.option(
    "--out",
    "-o",
    required=True,
    type=click.Path(dir_okay=False, path_type=Path),
    help="The zip file to write.",
)
@pack_options
@with_shell
def command(shell: Shell, **options: Any) -> None:
    """Write an assignment without its solutions, as one file for students.

    They give it to `--course`, to read the statements, get the starter files and check their work.
    """
    from grader.cli.packing import pack

    pack(shell, **options)
