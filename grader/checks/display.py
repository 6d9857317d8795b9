"""Values, and the differences between them, as a student reads them."""

import pprint
from collections.abc import Iterable
from itertools import islice
from typing import Any

from grader.checks.compare import Difference, FieldName, plain, table_kind
from grader.model.exhibits import Table
from grader.model.messages import Message, Scalar, say

SHORT = 70  # characters, for a sentence
LONG = 6000  # for an exhibit
_MOST_ROWS = 10  # of a table of differences


def literal(value: Any) -> str:
    """A value as Python source where possible, on one line, and the same in every process."""
    if type(value) is list:
        return f"[{_listed(value)}]"
    if type(value) is tuple:
        return f"({_listed(value)}{',' * (len(value) == 1)})"
    if type(value) is dict:
        return "{" + ", ".join(f"{literal(key)}: {literal(item)}" for key, item in value.items()) + "}"
    if type(value) is set and value:
        is_numeric = all(isinstance(item, int | float) for item in value)
        return "{" + _listed(sorted(value, key=None if is_numeric else literal)) + "}"
    if table_kind(value) == "Series":
        return f"pd.Series({literal(value.tolist())}, index={literal(value.index.tolist())})"
    if table_kind(value):
        columns = ", ".join(f"{literal(name)}: {literal(column.tolist())}" for name, column in value.items())
        return f"pd.DataFrame({{{columns}}}, index={literal(value.index.tolist())})"
    if type(value).__name__ == "ndarray" and hasattr(type(value), "tolist"):
        return f"np.array({literal(value.tolist())})"
    try:
        return repr(value)
    except ValueError:  # an integer with thousands of digits
        return "…"


def _listed(items: Iterable[Any]) -> str:
    return ", ".join(map(literal, items))


def tidy(value: Any) -> Any:
    """The value for display: arrays become lists, and floats lose their last digits, which are rounding
    errors.
    """
    value = value if table_kind(value) else plain(value)
    if isinstance(value, list | tuple):
        return (list if isinstance(value, list) else tuple)(map(tidy, value))
    if isinstance(value, dict):
        return {key: tidy(item) for key, item in value.items()}
    return float(f"{value:.12g}") if isinstance(value, float) else value


def brief(value: Any) -> str:
    return cut(literal(value), SHORT)


def whole(value: Any) -> str:
    if table_kind(value):
        return cut(value.to_string(max_rows=40), LONG)
    text = literal(value := tidy(value))
    if 90 < len(text) < LONG:
        text = pprint.pformat(value, width=90, compact=True, sort_dicts=False)
    return cut(text, LONG)


def type_name(value: Any) -> str:
    return "None" if value is None else "array" if type(value).__name__ == "ndarray" else type(value).__name__


def located(found: Difference) -> Message:
    """One difference as a sentence, however far into a long value it lies."""
    if where := _where(found):
        return say("compare.difference-at", where=where, detail=detail(found))
    return say("compare.difference", detail=detail(found))


def detail(found: Difference) -> Message:
    """What was given in place of what was expected, as the end of a sentence."""
    if found.kind in ("lacking", "extra"):
        holder = say("compare.a-dict") if found.part == "key" else _a_type(found.actual)
        return say(f"compare.{found.kind}", holder=holder, item=_item(found))
    if found.kind == "type":
        return say("compare.type", actual=_a_type(found.actual), expected=_a_type(found.expected))
    if found.kind == "length":
        return say("compare.length", actual=len(found.actual), expected=len(found.expected))
    actual, expected = _both(found)
    return say(f"compare.{found.kind}", actual=actual, expected=expected)


def table_of(differences: Iterable[Difference]) -> Table:
    """A table of the first few differences, each with its place and both values."""
    rows = [_row(found) for found in islice(differences, _MOST_ROWS + 1)]
    title = say("compare.table.first" if len(rows) > _MOST_ROWS else "compare.table")
    header = say("compare.table.where"), say("compare.expected"), say("compare.actual")
    return Table(title, header, tuple(rows[:_MOST_ROWS]))


def _row(found: Difference) -> tuple[Scalar, Scalar, Scalar]:
    where = _where(found) or say("compare.table.whole")
    if found.kind in ("lacking", "extra"):
        item, nothing = _item(found), say("compare.table.absent")
        return (where, item, nothing) if found.kind == "lacking" else (where, nothing, item)
    if found.kind == "type":
        return where, type_name(found.expected), type_name(found.actual)
    if found.kind == "length":
        return (
            where,
            say("compare.items", count=len(found.expected)),
            say("compare.items", count=len(found.actual)),
        )
    actual, expected = _both(found)
    return where, expected, actual


def _where(found: Difference) -> str:
    return "".join(f".{key}" if isinstance(key, FieldName) else f"[{brief(key)}]" for key in found.path)


def _item(found: Difference) -> Message:
    return say(f"compare.part.{found.part}", key=brief(found.key))


def _a_type(value: Any) -> Message:
    return say("compare.a-type", name=type_name(value))


def _both(found: Difference) -> tuple[str, str]:
    if isinstance(found.actual, str) and isinstance(found.expected, str):
        return around_difference(found.actual, found.expected)
    shown = brief(tidy(found.actual)), brief(tidy(found.expected))
    return (brief(found.actual), brief(found.expected)) if shown[0] == shown[1] else shown


def first_difference(actual: str, expected: str) -> int:
    """The index at which two texts first differ, or at which the shorter ends."""
    unlike = (i for i, (a, b) in enumerate(zip(actual, expected, strict=False)) if a != b)
    return next(unlike, min(len(actual), len(expected)))


def around_difference(actual: str, expected: str) -> tuple[str, str]:
    """The parts of two texts around their first difference, in quotes so that white space shows."""
    start = max(0, first_difference(actual, expected) - 30)

    def window(text: str) -> str:
        return "…" * (start > 0) + repr(text[start : start + 50]) + "…" * (len(text) > start + 50)

    return window(actual), window(expected)


def cut(text: str, most: int) -> str:
    return text if len(text) <= most else text[: most - 1] + "…"
