"""`grader send`: returns the reports by mail."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from grader.cli.options import with_shell

if TYPE_CHECKING:
    from grader.cli.shell import Shell


@click.command("send")
@click.argument("folder", metavar="DIR", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--smtp", metavar="URL", help="Send through smtp://USER@HOST[:PORT] (STARTTLS) or smtps://….")
@click.option("--drafts", metavar="URL", help="File drafts in imaps://USER@HOST[/FOLDER], and send nothing.")
@click.option("--from", "sender", metavar="ADDRESS", help='Such as "Ada Roy <ada.roy@example.org>".')
@click.option("--no-tls", is_flag=True, help="For a server on this machine that takes no password.")
@click.option(
    "--per-minute",
    type=click.IntRange(min=1),
    help="The most to send a minute.  [default: 30 on Microsoft 365]",
)
@click.option("--only", multiple=True, metavar="ID", help="This submission, and no other.")
@click.option("--again", multiple=True, metavar="ID", help="This submission too, though it has gone.")
@click.option("--provisional", is_flag=True, help="Also send provisional grades, as ranges.")
@click.option("--dry-run", is_flag=True, help="Only show what would go to whom.")
@click.option("--yes", "-y", is_flag=True, help="Do not ask.")
@with_shell
def command(shell: Shell, folder: Path, smtp: str | None, drafts: str | None, **given: Any) -> int:
    """Show what would go to whom, ask, then mail each group its report.

    DIR is the folder that `grade` wrote. It remembers the server and what has gone, so that a rerun sends
    only what is new or changed. The password is asked for, or read from GRADER_SMTP_PASSWORD or
    GRADER_IMAP_PASSWORD. For Microsoft 365 or Gmail, sign in first with `grader login`.
    """
    from grader.cli.sending import send
    from grader.model.errors import UserError
    from grader.model.messages import say
    from grader.send.mailing import Route
    from grader.send.outbox import Selection

    if smtp and drafts:
        raise UserError(say("send.both"))
    server, sender = smtp or drafts or "", given["sender"] or ""
    route = Route(server, bool(drafts), not given["no_tls"], sender, given["per_minute"] or 0)
    selection = Selection(given["only"], given["again"], given["provisional"])
    return send(shell, folder, route, selection, yes=given["yes"], dry_run=given["dry_run"])
