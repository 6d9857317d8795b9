"""`grader start`: the files that a student fills in."""

from __future__ import annotations

from functools import partial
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
    from grader.author.starters import texts_to_fill, write_starters
    from grader.cli.variants import chosen_variant
    from grader.model.messages import say

    shell.needs_few_specs = True
    variant = chosen_variant(shell, assignment, variant)
    asked = shell.course, shell.course.assignment(assignment), variant, shell.t
    make = partial(texts_to_fill, *asked)
    texts = make() if variant else shell.remembered(("start", assignment), dict[str, str], make)
    done = list(write_starters(*asked, texts, out))
    for path, what in done:
        shell.tell(
            say("start.extended" if what == "extended" else f"handout.{what}", file=str(path)),
            "yellow" if what == "kept" else "",
        )
    if not done:
        shell.tell(say("handout.no-starter", name=assignment))
