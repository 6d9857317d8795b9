"""Click's usage errors, in French. Click has no translation of its own."""

import re
from typing import NoReturn

import click

from grader.cli.options import WRONG_CALL
from grader.cli.shell import Shell, system_language
from grader.model.messages import Message, say


def wants_french(arguments: list[str]) -> bool:
    """The command line could not be parsed, so `--lang` is looked for as it stands."""
    chosen = re.findall(r"--lang[ =](fr|en)\b", " ".join(arguments))
    return bool((chosen or [system_language()])[-1] == "fr")


def refuse_in_french(error: click.UsageError) -> NoReturn:
    command = error.ctx.command_path if error.ctx else "grader"
    Shell(None, "fr").complain(_problem(error), say("usage.help", command=command))
    raise click.exceptions.Exit(WRONG_CALL)


def _problem(error: click.UsageError) -> Message:
    if isinstance(error, click.NoSuchOption):
        close = tuple(f"`{each}`" for each in error.possibilities or ())
        return say(
            "usage.no-option-but" if close else "usage.no-option", option=error.option_name, close=close[:1]
        )
    if isinstance(error, click.BadOptionUsage):
        return say("usage.value-count", option=error.option_name)
    if isinstance(error, click.BadParameter) and (parameter := error.param):
        name = parameter.opts[0] if isinstance(parameter, click.Option) else parameter.human_readable_name
        if isinstance(error, click.MissingParameter):
            return say("usage.missing", name=name)
        return say("usage.bad-value", name=name, expected=_expected(parameter.type))
    quoted = re.search(r"\((.*)\)|'(.*?)'", error.message)
    return say("usage.unexpected", text=(quoted[1] or quoted[2]) if quoted else error.message)


def _expected(kind: object) -> Message:
    if isinstance(kind, click.Choice):
        return say("usage.one-of", choices=", ".join(map(str, kind.choices)))
    if isinstance(kind, click.Path):
        what = "folder" if not kind.file_okay else "file" if not kind.dir_okay else "path"
        return say(f"usage.a-{what}")
    if isinstance(kind, click.IntRange | click.FloatRange):
        return say(
            "usage.at-least" if kind.max is None else "usage.between", low=kind.min or 0, high=kind.max or 0
        )
    return say("usage.a-number")
