"""Values, and the differences between them, as a student reads them."""

import pprint
from typing import Any

from grader.checks.compare import Difference, is_labelled, plain
from grader.model.messages import Message, say

SHORT = 70  # characters, for a sentence
LONG = 6000  # for an exhibit


def literal(value: Any) -> str:
    try:
        return repr(value)
    except ValueError:  # an integer with thousands of digits
        return "…"


def tidy(value: Any) -> Any:
    """Without the last digits of its floats, which are rounding errors."""
    value = value if is_labelled(value) else plain(value)
    if isinstance(value, list | tuple):
        return (list if isinstance(value, list) else tuple)(map(tidy, value))
    if isinstance(value, dict):
        return {key: tidy(item) for key, item in value.items()}
    return float(f"{value:.12g}") if isinstance(value, float) else value


def brief(value: Any) -> str:
    return cut(literal(value), SHORT)


def whole(value: Any) -> str:
    text = literal(value := tidy(value))
    return cut(
        text
        if not 90 < len(text) < LONG
        else pprint.pformat(value, width=90, compact=True, sort_dicts=False),
        LONG,
    )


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


def cut(text: str, most: int) -> str:
    return text if len(text) <= most else text[: most - 1] + "…"
