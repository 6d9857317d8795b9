"""`grader verify`: proves a course before it is used."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

import click

from grader.cli.options import FAILED, with_shell

if TYPE_CHECKING:
    from grader.author.verify import ProofLine
    from grader.cli.shell import Shell


@click.command("verify")
@click.option("--assignment", "-a", metavar="NAME", help="Only these exercises.  [default: all]")
@click.option(
    "--seeds",
    type=click.IntRange(1, 1000),
    default=1,
    help="Prove the programs on this many sets of examples.  [default: 1]",
)
@click.option("--unconfined", is_flag=True, help="Run the course's own programs without confining them.")
@with_shell
def command(shell: Shell, assignment: str | None, seeds: int, unconfined: bool) -> int:
    """Prove that a course accepts right work and catches wrong work."""
    from grader.api.verifying import verify
    from grader.model.messages import say

    found = verify(
        shell.course, assignment, seeds=seeds, unconfined=unconfined, on_exercise=partial(_table, shell)
    )
    if not found.ok:
        faulty = tuple(id for id, lines in found.lines.items() if any(line.gaps for line in lines))
        shell.tell(say("verify.gaps", count=len(found.gaps), exercises=faulty), "bold red")
        return FAILED
    shell.tell(say("verify.proved", count=len(found.lines)), "bold green")
    return 0


def _table(shell: Shell, id: str, lines: Sequence[ProofLine]) -> None:
    from rich.table import Column, Table

    from grader.reports.terminal import styled

    shell.tell(f"{id}  {shell.t(shell.course.exercises[id].title)}", "bold")
    columns = (Column(no_wrap=True), Column(no_wrap=True), Column(no_wrap=True), Column(overflow="fold"))
    table = Table(*columns, box=None, show_header=False, padding=(0, 0, 0, 2))
    for line in lines:
        mark = (
            styled(shell.t.say("verify.gap"), "bold red")
            if line.gaps
            else styled(shell.t.say("verify.ok"), "green")
        )
        detail = " ".join(map(shell.t, line.gaps or line.notes))
        table.add_row(mark, shell.t.say(f"verify.kind.{line.kind}"), line.name, styled(detail, ""))
    shell.console.print(table)
    shell.console.print()
