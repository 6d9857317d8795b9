"""`grader term`: several output folders, into one gradebook."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from grader.cli.options import with_shell

if TYPE_CHECKING:
    from grader.cli.shell import Shell

_TABLE = click.Path(exists=True, dir_okay=False, path_type=Path)


@click.command("term")
@click.argument("folders", metavar="DIR[:WEIGHT]...", nargs=-1, required=True)
@click.option(
    "--out", "-o", required=True, type=click.Path(file_okay=False, path_type=Path), help="Where to write."
)
@click.option("--out-of", metavar="N", help="The term's scale.  [default: the folders' own, or else 20]")
@click.option("--drop-lowest", type=int, default=0, metavar="N", help="Drop each student's N lowest grades.")
@click.option("--never-drop", multiple=True, metavar="DIR", help="A folder that always counts.")
@click.option(
    "--absent",
    type=click.Choice(["zero", "skip"]),
    default="zero",
    show_default=True,
    help="Whether work that was not handed in counts as zero, or is left out of the mean.",
)
@click.option("--excuse", multiple=True, metavar="STUDENT=DIR", help="Leave it out of that student's mean.")
@click.option("--zero", multiple=True, metavar="STUDENT=DIR", help="Give that student zero for it.")
@click.option("--round", "round_to", default="0.01", metavar="STEP", help="Such as 0.5.  [default: 0.01]")
@click.option("--round-up", is_flag=True, help="To the step above, rather than the nearest.")
@click.option("--roster", type=_TABLE, help="The list of students.  [default: the folders' own]")
@click.option("--worksheet", type=_TABLE, help="A Moodle worksheet or Canvas gradebook to fill in.")
@click.option("--column", default="", metavar="TITLE", help="The term's column in a Canvas gradebook.")
@click.option("--title", default="", metavar="TEXT", help="Of the page.  [default: the course's]")
@with_shell
def command(shell: Shell, out: Path, **options: Any) -> None:
    """Combine output folders into the term's gradebook.

    Each DIR is a folder that `grade` wrote, and its WEIGHT is 1 by default. A STUDENT is an address, a number
    or a full name.
    """
    from grader.api.terms import term
    from grader.model.errors import UserError
    from grader.model.messages import say
    from grader.term.outputs import next_steps, stated_rules

    for name in ("excuse", "zero"):
        if lone := [typed for typed in options[name] if "=" not in typed]:
            raise UserError(say("term.not-a-pair", given=f"--{name} {lone[0]}"))
        options[name] = [typed.partition("=")[::2] for typed in options[name]]
    book = term(**options, out=out, lang=shell.lang)
    final = len(book.final_shares)
    shell.tell(say("term.written", count=len(book.rows), folders=len(book.folders), final=final), "bold")
    for rule in stated_rules(book):
        shell.tell(rule)
    for notice in book.notices:
        shell.tell(notice, "yellow")
    for step in next_steps(book):
        shell.tell(step, "yellow")
    shell.tell(say("terminal.open", file=str(out / "index.html")))
