"""Calls and values as a student reads them."""

import pprint
import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Any

import msgspec

from grader.checks.function.compare import Difference
from grader.checks.function.trial import Made
from grader.model.exhibits import Verbatim
from grader.model.messages import Message, say
from grader.model.values import File, unpack
from grader.runtime.protocol import SCRIPT

SHORT = 70  # characters, for a sentence
_LONG = 6000  # for an exhibit
_MOST_CALLS = 6


def literal(value: Any) -> str:
    try:
        return repr(value)
    except ValueError:  # an integer with thousands of digits
        return "…"


def tidy(value: Any) -> Any:
    """Without the last digits of its floats, which are rounding errors."""
    if isinstance(value, list | tuple):
        return type(value)(map(tidy, value))
    if isinstance(value, dict):
        return {key: tidy(item) for key, item in value.items()}
    return float(f"{value:.12g}") if isinstance(value, float) else value


def brief(value: Any) -> str:
    return _cut(literal(value), SHORT)


def whole(value: Any) -> str:
    text = literal(value := tidy(value))
    return _cut(
        text
        if not 90 < len(text) < _LONG
        else pprint.pformat(value, width=90, compact=True, sort_dicts=False),
        _LONG,
    )


def call_text(made: Made) -> str:
    return f"{made.call.function}({', '.join(map(_short, _arguments(made)))})"


def calls(made: Sequence[Made]) -> Verbatim:
    """Code to paste under the program, each call with what it returned."""
    if made[-1].function == SCRIPT:
        return Verbatim(say("function.input"), _cut(_arguments(made[-1])[0], _LONG))
    shown = made if len(made) <= _MOST_CALLS else [*made[:2], *made[2 - _MOST_CALLS :]]
    written: dict[str, str] = {}
    lines = [line for each in shown for line in _lines(each, written)]
    opening = ["from pathlib import Path"] * any(line.startswith("Path(") for line in lines)
    return Verbatim(say("function.calls", count=len(shown)), "\n".join(opening + lines))


def located(found: Difference) -> Message:
    """The first difference, however far into a long value it lies."""
    actual, expected = found.actual, found.expected
    where = "".join(f"[{brief(key)}]" for key in found.path)
    if isinstance(actual, str) and isinstance(expected, str):
        shown = around_difference(actual, expected)
    else:
        shown = brief(tidy(actual)), brief(tidy(expected))
        shown = (brief(actual), brief(expected)) if shown[0] == shown[1] else shown
    if (
        isinstance(actual, list | tuple)
        and isinstance(expected, list | tuple)
        and len(actual) != len(expected)
    ):
        detail = say("function.length", actual=len(actual), expected=len(expected))
    elif isinstance(actual, dict) and isinstance(expected, dict):
        lacking, extra = [k for k in expected if k not in actual], [k for k in actual if k not in expected]
        detail = say(
            "function.key-lacking" if lacking else "function.key-extra", key=brief((lacking or extra)[0])
        )
    else:
        detail = say("function.value", actual=shown[0], expected=shown[1])
    return (
        say("function.difference-at", where=where, detail=detail)
        if where
        else say("function.difference", detail=detail)
    )


def around_difference(actual: str, expected: str) -> tuple[str, str]:
    """Both in quotes, which shows their white space."""
    unlike = (i for i, (a, b) in enumerate(zip(actual, expected, strict=False)) if a != b)
    start = max(0, next(unlike, min(len(actual), len(expected))) - 30)

    def window(text: str) -> str:
        return "…" * (start > 0) + repr(text[start : start + 50]) + "…" * (len(text) > start + 50)

    return window(actual), window(expected)


def _short(value: Any) -> str:
    """A long argument as an expression, where it repeats itself or counts."""
    if isinstance(value, str) and len(value) > 200 and (match := re.match(r"(?s)(.{1,60}?)\1{19,}", value)):
        rest = value[match.end() :]
        return f"{match[1]!r} * {match.end() // len(match[1])}" + (f" + {rest!r}" if rest else "")
    if isinstance(value, list) and len(value) > 20 and all(type(item) is int for item in value):
        step = value[1] - value[0]
        if step and all(after - before == step for before, after in pairwise(value)):
            return f"list({range(value[0], value[-1] + step, step)})"
    return literal(value)


def _arguments(made: Made) -> list[Any]:
    return list(unpack(msgspec.json.decode(made.call.arguments)))


def _lines(made: Made, written: dict[str, str]) -> Iterator[str]:
    for file in _arguments(made):
        if (
            isinstance(file, File)
            and isinstance(file.content, str)
            and written.get(file.name) != file.content
        ):
            written[file.name] = file.content
            yield f"Path({file.name!r}).write_text({file.content!r}, encoding='utf-8')"
    yield _cut(call_text(made), _LONG)
    if not made.outcome.trouble and not made.outcome.files:
        yield f"# -> {_cut(' '.join(literal(tidy(unpack(made.outcome.value))).splitlines()), 300)}"


def _cut(text: str, most: int) -> str:
    return text if len(text) <= most else text[: most - 1] + "…"
