"""`grader login`: signs in to a Microsoft or Google mailbox, for `grade` and `send`."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from grader.cli.options import with_shell

if TYPE_CHECKING:
    from grader.cli.shell import Shell


@click.command("login")
@click.argument("address")
@click.option("--microsoft", metavar="CLIENT_ID", help="Microsoft 365, through this registered application.")
@click.option(
    "--tenant", metavar="ID", help="Its tenant, or the URL of its authority.  [default: ADDRESS's domain]"
)
@click.option(
    "--device-code", is_flag=True, help="For Microsoft: type a code in a browser on another machine."
)
@click.option(
    "--google",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="Gmail, through the desktop client of this JSON file.",
)
@click.option(
    "--host", "hosts", multiple=True, metavar="HOST", help="A mail server.  [default: the provider's]"
)
@click.option("--forget", is_flag=True, help="Remove the sign-in from this machine.")
@with_shell
def command(shell: Shell, address: str, microsoft: str | None, google: Path | None, **given: Any) -> None:
    """Sign in to a Microsoft or Google mailbox.

    From then on `grade` and `send` ask for no password where ADDRESS is the user of an imaps:// or smtp://
    address.
    """
    from grader.intake.mail import accounts
    from grader.model.errors import UserError
    from grader.model.messages import Translator, say

    if sum(map(bool, (microsoft, google, given["forget"]))) != 1 or "@" not in address:
        raise UserError(say("login.how"))
    file = accounts.login_file(address)
    if given["forget"]:
        shell.tell(say("login.forgotten" if file.exists() else "login.none", user=address))
        file.unlink(missing_ok=True)
        return
    hosts = tuple(map(str.lower, given["hosts"])) or (
        accounts.GOOGLE_HOSTS if google else accounts.MICROSOFT_HOSTS
    )
    if google:
        accounts.log_in_to_google(address, google, hosts, Translator(shell.lang))
    elif microsoft:
        tenant = given["tenant"] or address.rpartition("@")[2]
        authority = tenant if "://" in tenant else f"https://login.microsoftonline.com/{tenant}"
        login = accounts.MicrosoftLogin(hosts, microsoft, authority)
        accounts.log_in_to_microsoft(address, login, given["device_code"], shell.tell)
    shell.tell(say("login.done", user=address, hosts=hosts, file=str(file)))
