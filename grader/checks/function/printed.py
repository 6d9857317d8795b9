"""Compares what a script or a function printed with what the reference did."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from itertools import chain, zip_longest

from grader.checks.compare import IN_FULL, is_rounded, loosened, same_text
from grader.checks.display import around_difference, brief
from grader.checks.function.spec import ExampleCriterion
from grader.checks.function.trial import Doubt, PropertyFailed
from grader.model.messages import Message, say
from grader.model.text import other_readings

_NUMBER = re.compile(r"(?<![\w.])-?\d{1,300}(?:\.\d+)?(?:[eE][-+]?\d+)?")
_BEFORE_WORD = re.compile(r" ?(?:[:)]|[^\W\d])")
_OUT_OF = re.compile(r"(?:/|out of|sur) ?$")
_PUNCTUATION = re.compile(r"([][(){}]|, )")
_NUMPY_SCALAR = re.compile(r"\bnp\.(?:(?:u?int|float|str_)\d*\(([^()]{1,100})\)|(True|False)_)")
_LONGEST_LITERAL = 10_000  # characters of a line in which sets and dictionaries are looked for
_LONGEST_SEARCHED = 2000  # and of an output in which our numbers are looked for among others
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
    ours, given, doubt = numbers_in(expected), numbers_in(typed), None
    for text in chain(readings, other_readings(readings)):
        for theirs in _without_echo(numbers_in(text), given):
            if not spec.first_difference(theirs, ours) or _are_rounded(spec, theirs, ours, surely=True):
                return None
            if _are_rounded(spec, theirs, ours, surely=False):
                doubt = Doubt(say("function.doubt.decimals"))
    if (
        not doubt
        and len(readings[0]) < _LONGEST_SEARCHED
        and any(_are_among_words(spec, text, ours) for text in readings)
    ):
        doubt = Doubt(say("function.doubt.more-numbers"))
    return doubt or PropertyFailed(
        say("function.numbers", actual=brief(numbers_in(readings[0])), expected=brief(ours))
    )


def numbers_in(text: str) -> list[float]:
    return [int(each) if each.lstrip("-").isdigit() else float(each) for each in _NUMBER.findall(text)]


def _are_rounded(spec: ExampleCriterion, theirs: list[float], ours: list[float], *, surely: bool) -> bool:
    """Whether they only have fewer decimals. Where the reference prints a float in full, two are surely
    enough if two digits remain.
    """

    def is_alike(actual: float, expected: float) -> bool:
        if not spec.first_difference(actual, expected):
            return True
        if type(expected) is not float or abs(actual) > 1e15 or (surely and len(repr(expected)) < IN_FULL):
            return False
        kept = (n for n in range(1, 10) if not surely or (n >= 2 and abs(expected) * 10**n >= 10))
        return any(is_rounded(actual, expected, decimals) for decimals in kept)

    is_free = spec.model_fields_set.isdisjoint({"tolerance", "scale"})
    return is_free and len(theirs) == len(ours) and all(map(is_alike, theirs, ours))


def _are_among_words(spec: ExampleCriterion, text: str, ours: list[float]) -> bool:
    """Whether the text has our numbers, and others only as words: `Mean of 3 marks: 12 / 20`."""
    counts = {0}  # how many of ours may have been met, since such a word can equal one by chance
    for line in filter(_NUMBER.search, text.splitlines()):
        met = {(count, False) for count in counts}  # each with whether one was on this line
        for found in _NUMBER.finditer(line):
            is_word = _BEFORE_WORD.match(line, found.end()) or _OUT_OF.search(line[: found.start()][-10:])
            taken = (n for n, _ in met if not spec.first_difference(numbers_in(found[0]), ours[n : n + 1]))
            met = {(n + 1, True) for n in taken} | (met if is_word else set())
        # A line without a result is a title if it comes first, and otherwise one line too many.
        if not (counts := {count for count, is_here in met if is_here or not count}):
            break
    return len(ours) in counts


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
