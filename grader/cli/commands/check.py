"""`grader check`: one submission, for its author or in CI."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from grader.cli.options import variant_option, with_shell

if TYPE_CHECKING:
    from grader.cli.shell import Shell

_OUTPUT = click.Path(dir_okay=False, path_type=Path)


@click.command("check")
@click.argument("paths", metavar="PATH...", nargs=-1, type=click.Path(path_type=Path))
@click.option(
    "--assignment",
    "-a",
    metavar="NAME",
    help="An assignment's name, or exercise ids joined by commas.  [default: worked out from the files]",
)
@click.option(
    "--all", "everything", is_flag=True, help="Explain everything to fix, not just the first thing."
)
@variant_option
@click.option("--watch", is_flag=True, help="Check again each time that you save, until Ctrl-C.")
@click.option("--html", type=_OUTPUT, help="Also write the report as a web page.")
@click.option("--json", type=_OUTPUT, help="Also write the results as JSON.")
@click.option("--junit", type=_OUTPUT, help="Also write the results as JUnit XML.")
@click.option("--gitlab", type=_OUTPUT, help="Also write a GitLab Code Quality report.")
@click.option(
    "--github", is_flag=True, help="In GitHub Actions, annotate lines and write the step's summary."
)
@click.option("--pass-mark", metavar="GRADE", help="Fail only below this grade, such as 12 or 60%.")
@with_shell
def command(shell: Shell, everything: bool, watch: bool, **options: Any) -> int:
    """Check your own work: files, a folder or an archive.

    For example: grader check tp.py
    """
    from grader.api.checking import CheckOptions
    from grader.cli.checking import check

    shell.needs_few_specs = True
    return check(shell, CheckOptions(course=shell.course_path, **options), everything, watch)
