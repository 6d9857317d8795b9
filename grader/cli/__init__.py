"""The command line: a thin shell around the stages.

Each module of `commands` exposes a `command`. They import the engine inside their functions, so that `--help`
is instant.
"""

import pkgutil
from importlib import import_module
from typing import Any, cast

import click

from grader import __version__
from grader.cli import commands


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted(module.name for module in pkgutil.iter_modules(commands.__path__))

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self.list_commands(ctx):
            return None
        return cast(click.Command, import_module(f"{commands.__name__}.{cmd_name}").command)

    def invoke(self, ctx: click.Context) -> Any:
        arguments = list(ctx.args)
        try:
            return super().invoke(ctx)
        except click.UsageError as error:
            from grader.cli.usage import refuse_in_french, wants_french

            if wants_french(arguments):
                refuse_in_french(error)
            raise


@click.group(
    cls=_Commands, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100}
)
@click.version_option(__version__, prog_name="Gradewell")
def main() -> None:
    """Grade scripts and answers as students really write them.

    Exit status: 0 done; 1 a check failed; 2 a wrong call, spec or source; 3 a fault of the grader.
    """
