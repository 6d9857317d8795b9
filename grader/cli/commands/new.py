"""`grader new`: a small course that works, to edit into one's own."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

import click

from grader.cli.options import with_shell

if TYPE_CHECKING:
    from grader.cli.shell import Shell

_TEMPLATE = Path(__file__).resolve().parents[2] / "course" / "template"


@click.command("new")
@click.argument("folder", metavar="DIR", type=click.Path(file_okay=False, path_type=Path))
@with_shell
def command(shell: Shell, folder: Path) -> None:
    """Write a small working course in DIR."""
    import shlex

    from grader.author.schema import KINDS, schema_text
    from grader.model.errors import UserError
    from grader.model.messages import say

    files = {
        folder / path.relative_to(_TEMPLATE).with_suffix(""): path.read_text(encoding="utf-8")
        for path in sorted(_TEMPLATE.rglob("*.in"))
    }
    files |= {folder / "schema" / f"{kind}.json": schema_text(kind) for kind in KINDS}
    if taken := [path for path in (folder / "exercises", *files) if path.exists()]:
        raise UserError(say("course.exists", path=str(taken[0])))
    for path, text in files.items():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8")
    quoted = [shlex.quote(path.as_posix()) for path in (folder, folder / "submissions" / "sample")]
    shell.tell(say("course.created", path=str(folder), course=quoted[0], sample=quoted[1]))
