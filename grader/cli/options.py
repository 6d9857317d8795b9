"""What all commands share: `--course`, `--lang`, and how errors become exit statuses."""

import gc
import os
import sys
from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import Any, Literal

import click

FAILED, WRONG_CALL, FAULT, INTERRUPTED = 1, 2, 3, 130

assignment_option = click.option(
    "--assignment",
    "-a",
    required=True,
    metavar="NAME",
    help="An assignment's name, or exercise ids joined by commas.",
)
variant_option = click.option(
    "--variant",
    metavar="N",
    help="Work on other data: any number for practice, or the address or name that is your group's.",
)


def pack_options(command: Callable[..., None]) -> Callable[..., None]:
    """What a pack holds, and so a site."""
    options = (
        click.option("--with-answers", is_flag=True, help="Include the expected answers, for practice."),
        click.option(
            "--variant", "variants", multiple=True, metavar="N", help="Include this variant. Repeatable."
        ),
        click.option(
            "--variants", "count", type=click.IntRange(0, 1000), metavar="K", help="Include variants 1 to K."
        ),
        click.option(
            "--roster",
            type=click.Path(exists=True, dir_okay=False, path_type=Path),
            help="Include the variant of each address in this list of students.",
        ),
    )
    for option in reversed(options):
        command = option(command)
    return command


def with_shell(function: Callable[..., int | None]) -> Callable[..., None]:
    """Adds `--course` and `--lang`, and passes a `Shell` first. `function` may return an exit status."""

    @click.option(
        "--course",
        type=click.Path(path_type=Path),
        help="A course's folder, or a pack.  [default: the bundled course]",
    )
    @click.option("--lang", type=click.Choice(["fr", "en"]), help="[default: your system's language]")
    @wraps(function)
    def run(course: Path | None, lang: Literal["en", "fr"] | None, **arguments: Any) -> None:
        _tune_process()
        from grader.cli.shell import Shell, system_language
        from grader.model.errors import UserError
        from grader.model.messages import say

        shell = Shell(course, lang or system_language())
        try:
            status = function(shell, **arguments) or 0
        except (click.ClickException, click.Abort, click.exceptions.Exit, BrokenPipeError):
            raise
        except (UserError, OSError) as error:
            shell.report(error)
            status = WRONG_CALL
        except KeyboardInterrupt:
            shell.complain(say("cli.interrupted"))
            status = INTERRUPTED
        except Exception:
            import traceback

            traceback.print_exc()
            shell.complain(say("cli.fault"))
            status = FAULT
        sys.exit(status)

    return run


def _tune_process() -> None:
    # Modules and results are many small objects that all stay alive. The collector would keep walking them.
    gc.set_threshold(500_000)
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # or idle threads spin while numpy loads
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "1")  # or it reads every installed package's metadata
