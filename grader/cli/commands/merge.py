"""`grader merge`: brings in a colleague's marks."""

from __future__ import annotations

import sys
from pathlib import Path
from typing import TYPE_CHECKING

import click

from grader.cli.options import FAILED, with_shell

if TYPE_CHECKING:
    from grader.api.decisions import Dispute
    from grader.cli.shell import Shell


@click.command("merge")
@click.argument("folder", metavar="DIR", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.argument("other", metavar="COPY", type=click.Path(exists=True, path_type=Path))
@click.option("--keep", type=click.Choice(["ours", "theirs"]), help="Settle every disagreement this way.")
@with_shell
def command(shell: Shell, folder: Path, other: Path, keep: str | None) -> int:
    """Bring into DIR the marks given on a copy of it.

    COPY is that folder, or only its marks.yaml, and is not changed. You are asked about each disagreement.
    The exit status is 1 while any is unsettled.
    """
    from grader.api.decisions import merge
    from grader.model.messages import Translator, say

    t = Translator(shell.lang)

    def settle(dispute: Dispute) -> str | None:
        if keep:
            return keep
        shell.tell(dispute.subject, "bold")
        shell.tell(
            f"  1. {t.say('merge.ours')} {dispute.ours}\n  2. {t.say('merge.theirs')} {dispute.theirs}"
        )
        if not sys.stdin.isatty():
            return None
        sides = click.Choice(["1", "2", ""])
        answer = click.prompt(t.say("merge.ask"), "", type=sides, show_choices=False, show_default=False)
        return {"1": "ours", "2": "theirs"}.get(answer)

    merged = merge(folder, other, settle=settle, lang=shell.lang, course=shell.course_path)
    shell.tell(say("merge.taken", count=merged.taken))
    if merged.unsettled:
        shell.complain(say("merge.disagreements", count=len(merged.unsettled)), say("merge.unsettled"))
    return FAILED if merged.unsettled else 0
