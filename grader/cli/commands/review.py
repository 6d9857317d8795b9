"""`grader review`: the marking page."""

from __future__ import annotations

import os
import sys
from pathlib import Path
from typing import TYPE_CHECKING

import click

from grader.cli.options import with_shell

if TYPE_CHECKING:
    from grader.cli.shell import Shell


@click.command("review")
@click.argument("folder", metavar="DIR", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--port", type=click.IntRange(0, 65535), default=0, help="[default: any free port]")
@click.option("--no-browser", is_flag=True, help="Only print the page's address.")
@with_shell
def command(shell: Shell, folder: Path, port: int, no_browser: bool) -> None:
    """Mark what is left, and overrule any verdict, in your browser.

    DIR is the folder that `grade` wrote. Each mark is saved at once to its marks.yaml. The page is in the
    language of the reports, unless --lang says otherwise.
    """
    from grader.review.server import serve
    from grader.review.session import MarkingSession

    session = MarkingSession(folder, shell.course_path)
    graded = session.view().graded  # a wrong marks.yaml stops us here
    lang = shell.lang if click.get_current_context().params["lang"] else graded.lang
    t = graded.translator(lang)

    def announce(url: str) -> None:
        click.echo(f"{t.say('review.serving')}\n{url}\n{t.say('review.stop')}")

    # Without a display, Python would start a text browser in this terminal.
    display = sys.platform != "linux" or any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER")))
    serve(session, lang, port, display and not no_browser, announce)
    click.echo(t.say("review.stopped", folder=str(folder)))
