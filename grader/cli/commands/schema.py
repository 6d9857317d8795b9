"""`grader schema`: what a course's YAML files may say, for an editor."""

from __future__ import annotations

from typing import TYPE_CHECKING

import click

from grader.cli.options import with_shell

if TYPE_CHECKING:
    from grader.cli.shell import Shell


@click.command("schema")
@click.argument("kind", type=click.Choice(["exercise", "course", "anchors"]), default="exercise")
@with_shell
def command(shell: Shell, kind: str) -> None:
    """Print the JSON Schema of a course's YAML files."""
    from grader.author.schema import schema_text
    from grader.course.load import read_settings
    from grader.course.pack import opened

    # Only the settings are read, since the specs may be what the author is trying to get right.
    course = read_settings(opened(shell.course_path, with_specs=False)) if shell.course_path else None
    click.echo(schema_text(kind, course), nl=False)
