"""`grader grade`: a class, from its sources to reports and a gradebook."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from grader.cli.options import FAULT, assignment_option, with_shell

if TYPE_CHECKING:
    from grader.cli.shell import Shell

_TABLE = click.Path(exists=True, dir_okay=False, path_type=Path)


@click.command("grade")
@click.argument("sources", metavar="SOURCE...", nargs=-1, required=True)
@assignment_option
@click.option(
    "--out", "-o", required=True, type=click.Path(file_okay=False, path_type=Path), help="Where to write."
)
@click.option("--roster", type=_TABLE, help="The list of students, as CSV or xlsx.")
@click.option("--worksheet", type=_TABLE, help="A Moodle worksheet or Canvas gradebook to fill in.")
@click.option("--column", default="", metavar="TITLE", help="The assignment's column in a Canvas gradebook.")
@click.option("--deadline", metavar="TIME", help='Such as "2026-11-20 23:59". Later work is flagged.')
@click.option("--timezone", metavar="ZONE", help="Such as Europe/Paris.  [default: this machine's]")
@click.option(
    "--extension", "extensions", multiple=True, metavar="ADDRESS=TIME", help="A student's own deadline."
)
@click.option(
    "--instructor", "instructors", multiple=True, metavar="ADDRESS", help="An address of the staff."
)
@click.option("--subject", multiple=True, metavar="TEXT", help="Only mail whose subject holds this text.")
@click.option("--since", metavar="TIME", help="Only mail that came from then on.")
@click.option("--until", metavar="TIME", help="Only mail that came until then.")
@click.option("--forget", multiple=True, metavar="ID", help="Drop work that has left the sources.")
@click.option("--jobs", "-j", type=click.IntRange(min=1), help="Workers.  [default: one per core]")
@click.option("--cluster", metavar="ADDRESS", help="Grade on a Dask scheduler, such as tls://HOST:8786.")
@click.option("--regrade", is_flag=True, help="Grade again even what has not changed.")
@click.option("--unconfined", is_flag=True, help="Run students' code with your own rights. Unsafe.")
@with_shell
def command(shell: Shell, extensions: tuple[str, ...], **options: Any) -> int:
    """Grade a class into reports and a gradebook.

    A SOURCE is a folder in which each child is one submission, a mailbox (mbox, Maildir or
    imaps://USER@HOST/FOLDER), a message (.eml, .msg), or a download from Moodle or Canvas.

    The output folder remembers its options and the work that it has graded.
    """
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeRemainingColumn

    from grader.api.grading import grade
    from grader.model.messages import Translator
    from grader.reports import faults
    from grader.reports.class_summary import print_class

    t = Translator(shell.lang)
    columns = (t.say("cli.grading"), BarColumn(), MofNCompleteColumn(), TimeRemainingColumn())
    bar = Progress(*columns, console=shell.stderr, transient=True, disable=not shell.stderr.is_terminal)
    task = bar.add_task("")

    def show(done: int, total: int) -> None:
        bar.update(task, completed=done, total=total)
        # Only while grading: a password may be asked for before, and notices come after.
        (bar.start if done < total else bar.stop)()

    try:
        results = grade(
            **options,
            course=shell.course_path,
            extensions=dict(extension.partition("=")[::2] for extension in extensions),
            lang=shell.lang,
            ask_password=shell.ask_password,
            on_progress=show,
            on_notice=shell.tell,
        )
    finally:
        bar.stop()
    t = Translator(shell.lang, results.templates)
    print_class(shell.console, t, results, options["out"])
    faults.print_faults(shell.stderr, t, results)
    return FAULT if results.faults else 0
