"""Reads the numbers that a script prints.

A *channel* is the sequence of numbers at one position in a set of lines: those that one `print` writes, or
those with the same wording.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from grader.model.exhibits import Verbatim
from grader.model.messages import say
from grader.model.text import other_readings
from grader.runtime.loops.protocol import Printed

# The location or the wording of a line, and the position from its left or right; None for all its numbers.
Channel = tuple[int | str, int | None]
_Line = tuple[int, str, str]  # its location, its wording and its text

MOST_LINES, MOST_NUMBERS = 100, 1000  # that `readings` takes of one wording, and of one channel
_NOT_NUMBERS = re.compile(r"\x1b\[[0-9;]*m|np\.[a-z]+\d*")
_NOT_WORDING = re.compile(r"[\W\d]|s\b")
_NUMBER = re.compile(r"(?:(?<![\w-])-)?(?<![\d.])\d+(?:\.\d*)?(?:[eE][-+]?\d+)?")
_FRACTION = re.compile(r"(?<![\d.])(-?\d{1,300})/([1-9]\d{0,299})(?![\d.])")
_DASHED = re.compile(r"-[0-9]+")
_PERCENT = re.compile(r"(?<=\d)[^\S\n]?%")
_DECIMAL_COMMA = re.compile(r"(?<![\d,])(\d+),(\d\d+)(?![\d,])")


def _lines(printed: Iterable[Printed], most: int | None = None) -> Iterator[_Line]:
    """The first `most` lines of each wording."""
    counts: Counter[tuple[int, str]] = Counter()
    for text in printed:
        for line in text.text.splitlines():
            wording = _NOT_WORDING.sub("", line)
            counts[text.location, wording] += 1
            if not most or counts[text.location, wording] <= most:
                yield text.location, wording, _NOT_NUMBERS.sub("", line).replace("−", "-")


def _words(lines: Iterable[_Line]) -> dict[Channel, list[str]]:
    """The numbers as they were written."""
    found: dict[Channel, list[str]] = defaultdict(list)
    for location, wording, line in lines:
        words = _NUMBER.findall(line if "." in line else _DECIMAL_COMMA.sub(r"\1.\2", line))
        found[location, None] += words
        for source in (location, wording) if len(words) <= 20 else ():
            for position, word in enumerate(words):
                found[source, position].append(word)
                found[source, position - len(words)].append(word)
    return found


def channels(printed: Iterable[Printed]) -> dict[Channel, list[float]]:
    """The printed numbers, by channel. A channel that does not exist reads as empty."""
    found = _words(_lines(printed))
    return defaultdict(list, {channel: list(map(float, words)) for channel, words in found.items()})


class Reading(NamedTuple):
    location: int
    numbers: NDArray[np.float64]
    units: NDArray[np.float64]  # of each number's last digit


def readings(printed: Sequence[Printed], *, in_any_notation: bool = False) -> list[Reading]:
    """Each different channel of the first lines, with the precision of its numbers.

    `in_any_notation` adds those in which `1,250` and `12,5` are one number, and `25 %` is 0.25.
    """
    found: dict[tuple[str, ...], Reading] = {}
    lines, location = list(_lines(printed, MOST_LINES)), 0
    texts = ["\n".join(text for *_, text in lines)]
    if in_any_notation:
        texts += other_readings(texts)
        texts += [_PERCENT.sub("e-2", text) for text in texts if "%" in text]
    for text in texts:
        rewritten = (
            (at, wording, new) for (at, wording, _), new in zip(lines, text.split("\n"), strict=False)
        )
        for (source, _), words in _words(rewritten).items():
            location = source if isinstance(source, int) else location
            if words and (key := tuple(words[:MOST_NUMBERS])) not in found:
                numbers = np.array(key, float)
                found[key] = Reading(location, numbers, _precisions(key, numbers))
    fractions = [
        (text.location, each) for text in printed[:MOST_LINES] for each in _FRACTION.findall(text.text)
    ]
    if ratios := [int(top) / int(bottom) for _, (top, bottom) in fractions]:
        found[()] = Reading(fractions[0][0], np.array(ratios), np.zeros(len(ratios)))
    # With nothing else between the numbers, a dash is no minus sign.
    if dashed := [text for text in printed[:MOST_NUMBERS] if _DASHED.fullmatch(text.text)]:
        numbers = np.array([text.text[1:] for text in dashed], float)
        found["-",] = Reading(dashed[0].location, numbers, np.ones(len(numbers)))
    return list(found.values())


def _precisions(words: Sequence[str], numbers: NDArray[np.float64]) -> NDArray[np.float64]:
    """The unit of each number's last digit.

    Python drops trailing zeros, so each number is assumed to be as precise as its neighbours, in decimals or
    in significant digits.
    """
    units, significant = [], 1
    for word in words:
        mantissa, _, exponent = word.lower().partition("e")
        whole, _, decimals = mantissa.partition(".")
        units.append(10.0 ** max(-300, min(300, int(exponent[:5] or 0) - len(decimals))))
        significant = max(significant, len((whole + decimals).lstrip("-0")))
    finest, relative = min(units, default=1.0), 10.0 ** (1 - min(significant, 20))
    return np.minimum(units, np.maximum(finest, abs(numbers) * relative))


def as_text(values: NDArray[np.float64] | Sequence[float], digits: int = 6) -> str:
    """The values as Python source, since students will paste them."""
    array = np.asarray(values)
    if array.ndim:
        return f"[{', '.join(as_text(each, digits) for each in array)}]"
    return f"{round(float(array), digits + 6) + 0.0:.{digits}g}"


def output_shown(printed: Iterable[Printed]) -> tuple[Verbatim, ...]:
    """The first lines, as an exhibit. Nothing if nothing was printed."""
    text = "".join(each.text for each in printed)
    first = "\n".join(text[:5000].splitlines()[:12])[:1200]
    return (Verbatim(say("watch.output"), first),) if text.strip() else ()
