"""`grader site`: a static web site on which students check their work."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from grader.cli.options import assignment_option, pack_options, with_shell

if TYPE_CHECKING:
    from grader.cli.shell import Shell

PRACTICE_VARIANTS = 10


@click.command("site")
@assignment_option
@click.option(
    "--out",
    "-o",
    required=True,
    type=click.Path(file_okay=False, path_type=Path),
    help="The folder to write.",
)
@pack_options
@click.option(
    "--libraries",
    metavar="DIR|URL",
    help="Host Pyodide and the wheels yourself: a folder to fill and copy into the site, or an address.",
)
@with_shell
def command(
    shell: Shell, assignment: str, out: Path, with_answers: bool, libraries: str | None, **choice: Any
) -> None:
    """Write a site on which students check their work, with nothing to install.

    Any web space can serve it. It holds what a pack holds, and no work leaves the student's browser.
    """
    from grader.author.pack import build_pack
    from grader.checks.answer.spec import varies
    from grader.cli.packing import chosen_variants, describe
    from grader.course.pack import refuse_pack
    from grader.model.messages import say
    from grader.site.build import refuse_foreign, write_site

    course = shell.course
    refuse_pack(course, "site")
    refuse_foreign(out)
    settings = course.assignment(assignment)
    can_vary = any(varies(course, course.exercises[id]) for id in settings.exercises)
    if can_vary and choice["count"] is None and not settings.variants:
        choice["count"] = PRACTICE_VARIANTS
    drawn = chosen_variants(shell, assignment, **choice)
    built = build_pack(course, assignment, drawn, with_answers=with_answers)
    write_site(out, built.zipped, drawn, shell.lang, libraries)
    describe(shell, assignment, built, out, drawn, with_answers)
    shell.tell(say("site.try", folder=str(out)))
