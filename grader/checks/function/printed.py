"""Compares what a script or a function printed with what the reference did."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from itertools import chain, zip_longest

from grader.checks.compare import loosened, same_text
from grader.checks.display import around_difference, brief
from grader.checks.function.spec import ExampleCriterion
from grader.checks.function.trial import Doubt, PropertyFailed
from grader.model.messages import Message, say
from grader.model.text import other_readings

_NUMBER = re.compile(r"(?<![\w.])-?\d{1,300}(?:\.\d+)?(?:[eE][-+]?\d+)?")
_PUNCTUATION = re.compile(r"([][(){}]|, )")
_NUMPY_SCALAR = re.compile(r"\bnp\.(?:(?:u?int|float|str_)\d*\(([^()]{1,100})\)|(True|False)_)")
_LONGEST_LITERAL = 10_000  # characters of a line in which sets and dictionaries are looked for
_TYPOGRAPHY = str.maketrans("’\xa0\u202f", "'  ")


def output_failure(
    spec: ExampleCriterion, readings: Sequence[str], expected: str, typed: str = ""
) -> PropertyFailed | None:
    """None if one of the `readings` of an output is right, and otherwise what is wrong with the first."""
    if spec.compare != "numbers":
        problem = _text(spec, readings[0], expected)
        if not problem or not all(_text(spec, each, expected) for each in readings[1:]):
            return None
        if "{" not in expected or all(_text(spec, each, expected, dicts=True) for each in readings):
            return PropertyFailed(problem)
        return None if "order" in spec.ignore else Doubt(say("function.doubt.dict-order"))
    if expected.strip() and not any(map(str.strip, readings)):
        return PropertyFailed(say("function.silent"))
    ours, given = numbers_in(expected), numbers_in(typed)
    for text in chain(readings, other_readings(readings)):
        for theirs in _without_echo(numbers_in(text), given):
            if not spec.first_difference(theirs, ours):
                return None
    return PropertyFailed(
        say("function.numbers", actual=brief(numbers_in(readings[0])), expected=brief(ours))
    )


def numbers_in(text: str) -> list[float]:
    return [int(each) if each.lstrip("-").isdigit() else float(each) for each in _NUMBER.findall(text)]


def _without_echo(numbers: list[float], given: list[float]) -> Iterator[list[float]]:
    """The numbers, then the same without all those that were typed, as in `20 °C = 68 °F`."""
    yield numbers
    if given and numbers[: len(given)] == given:
        yield numbers[len(given) :]
    if given and numbers[-len(given) :] == given:
        yield numbers[: -len(given)]


def _text(spec: ExampleCriterion, actual: str, expected: str, *, dicts: bool = False) -> Message | None:
    """With `dicts`, the order of a dictionary does not count."""
    ours, theirs = _lines(spec, expected), _lines(spec, actual)
    if not theirs and ours:
        return say("function.silent")
    for wanted, given in zip_longest(ours, theirs):
        if given is None:
            return say("function.line-lacking", expected=brief(wanted[1]))
        if wanted is None:
            return say("function.line-extra", line=given[0], actual=brief(given[1]))
        if not same_text(_as_read(given[1], dicts), _as_read(wanted[1], dicts), spec.tolerance, spec.ignore):
            shown = around_difference(given[1], wanted[1])
            return say("function.line", line=given[0], actual=shown[0], expected=shown[1])
    return None


def _as_read(line: str, dicts: bool) -> str:
    """Without what a reader would not notice: the kind of an apostrophe or a space, the order of a set, or
    what NumPy 2 writes around a number.
    """
    line = _NUMPY_SCALAR.sub(r"\1\2", line)
    line = unicodedata.normalize("NFC", line).translate(_TYPOGRAPHY)
    if "{" not in line or len(line) > _LONGEST_LITERAL:
        return line
    stack = [("", [""])]  # each open bracket, with its items so far
    for token in _PUNCTUATION.split(line):
        if token in ("(", "[", "{"):
            stack.append((token, [""]))
        elif token in (")", "]", "}") and stack[1:]:
            opening, items = stack.pop()
            is_unordered = opening == "{" and (dicts or not any(": " in item for item in items))
            stack[-1][1][-1] += opening + ", ".join(sorted(items) if is_unordered else items) + token
        elif token == ", ":
            stack[-1][1].append("")
        else:
            stack[-1][1][-1] += token
    return "".join(opening + ", ".join(items) for opening, items in stack)


def _lines(spec: ExampleCriterion, text: str) -> list[tuple[int, str]]:
    """The lines of an output with their numbers, without trailing spaces or blank lines around the text."""
    lines = [(number, line.rstrip()) for number, line in enumerate(text.rstrip().splitlines(), 1)]
    first = next((number for number, line in lines if line), 1)
    lines = [each for each in lines[first - 1 :] if each[1] or "spaces" not in spec.ignore]
    if "order" in spec.ignore:
        lines.sort(key=lambda each: loosened(each[1], spec.ignore))
    return lines[-1:] if spec.compare == "last-line" else lines
