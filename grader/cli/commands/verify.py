"""`grader verify`: proves a course before it is used."""

from __future__ import annotations

from collections.abc import Sequence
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
    from grader.author.verify import prove, read_anchors
    from grader.course.pack import refuse_pack
    from grader.model.errors import UserError
    from grader.model.messages import say
    from grader.sandbox import Sandbox

    course = shell.course
    refuse_pack(course, "verify")
    ids = course.assignment(assignment).exercises if assignment else tuple(course.exercises)
    anchors, gaps = read_anchors(course), {}
    hidden = [course.root / "exercises", course.root / "reference"]
    with Sandbox(preload=course.settings.libraries, hidden=hidden, unconfined=unconfined) as sandbox:
        if not unconfined and not sandbox.prove().confined:
            raise UserError(say("sandbox.refused", gaps=sandbox.prove().gaps))
        for id in ids:
            lines = prove(course, course.exercises[id], anchors.get(id, ()), sandbox, seeds)
            shell.tell(f"{id}  {shell.t(course.exercises[id].title)}", "bold")
            _table(shell, lines)
            if count := sum(bool(line.gaps) for line in lines):
                gaps[id] = count
    if gaps:
        shell.tell(say("verify.gaps", count=sum(gaps.values()), exercises=tuple(gaps)), "bold red")
        return FAILED
    shell.tell(say("verify.proved", count=len(ids)), "bold green")
    return 0


def _table(shell: Shell, lines: Sequence[ProofLine]) -> None:
    from rich.table import Column, Table

    from grader.reports.terminal import styled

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
