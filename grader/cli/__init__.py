"""The command line: a thin shell around the stages.

Each module of `commands` exposes a `command`. They import the engine inside their functions, so that `--help`
is instant.
"""

import atexit
import os
import pkgutil
import sys
from collections.abc import Sequence
from contextlib import suppress
from importlib import import_module
from typing import Any, cast

import click

from grader import __version__
from grader.cli import commands


def _leave(status: list[int]) -> None:
    with suppress(OSError, ValueError):  # Python then reports it
        sys.stdout.flush()
        sys.stderr.flush()
        if status:
            os._exit(*status)


class _Commands(click.Group):
    def __call__(self, args: Sequence[str] | None = None, **options: Any) -> Any:
        """As the program itself, it ends without freeing every module and result one by one."""
        if args is not None:
            return super().__call__(args, **options)
        status: list[int] = []
        atexit.register(_leave, status)  # the first to be registered runs last
        try:
            return super().__call__(**options)
        except SystemExit as ending:
            status += [ending.code] if isinstance(ending.code, int) else []
            raise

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
