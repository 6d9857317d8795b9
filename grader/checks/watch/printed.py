"""Reads the numbers that a script prints.

A *channel* is the sequence of numbers at one position in a set of lines: those that one `print` writes, or
those with the same wording.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from grader.model.exhibits import Verbatim
from grader.model.messages import say
from grader.runtime.loops.protocol import Printed

# The location or the wording of a line, and the position from its left or right; None for all its numbers.
Channel = tuple[int | str, int | None]

MOST_LINES, MOST_NUMBERS = 100, 1000  # that `readings` takes of one wording, and of one channel
_NOT_NUMBERS = re.compile(r"\x1b\[[0-9;]*m|np\.[a-z]+\d*")
_NOT_WORDING = re.compile(r"[\W\d]|s\b")
_NUMBER = re.compile(r"(?:(?<![\w-])-)?(?<![\d.])\d+(?:\.\d*)?(?:[eE][-+]?\d+)?")
_FRACTION = re.compile(r"(?<![\d.])(-?\d{1,300})/([1-9]\d{0,299})(?![\d.])")
_DECIMAL_COMMA = re.compile(r"(?<![\d,])(\d+),(\d\d+)(?![\d,])")


def _words(printed: Iterable[Printed], most_lines: int | None = None) -> dict[Channel, list[str]]:
    """The numbers as they were written, from the first `most_lines` that are worded alike."""
    found: dict[Channel, list[str]] = defaultdict(list)
    lines: Counter[tuple[int, str]] = Counter()
    for text in printed:
        for line in text.text.splitlines():
            wording = _NOT_WORDING.sub("", line)
            lines[text.location, wording] += 1
            if most_lines and lines[text.location, wording] > most_lines:
                continue
            plain = _NOT_NUMBERS.sub("", line).replace("−", "-")
            words = _NUMBER.findall(plain if "." in plain else _DECIMAL_COMMA.sub(r"\1.\2", plain))
            found[text.location, None] += words
            for source in (text.location, wording) if len(words) <= 20 else ():
                for position, word in enumerate(words):
                    found[source, position].append(word)
                    found[source, position - len(words)].append(word)
    return found


def channels(printed: Iterable[Printed]) -> dict[Channel, list[float]]:
    """The printed numbers, by channel. A channel that does not exist reads as empty."""
    found = _words(printed)
    return defaultdict(list, {channel: list(map(float, words)) for channel, words in found.items()})


class Reading(NamedTuple):
    location: int
    numbers: NDArray[np.float64]
    units: NDArray[np.float64]  # of each number's last digit


def readings(printed: Sequence[Printed]) -> list[Reading]:
    """Each different channel of the first lines, with the precision of its numbers."""
    found: dict[tuple[str, ...], Reading] = {}
    location = 0
    for (source, _), words in _words(printed, MOST_LINES).items():
        location = source if isinstance(source, int) else location
        if words and (key := tuple(words[:MOST_NUMBERS])) not in found:
            numbers = np.array(key, float)
            found[key] = Reading(location, numbers, _precisions(key, numbers))
    fractions = [
        (text.location, each) for text in printed[:MOST_LINES] for each in _FRACTION.findall(text.text)
    ]
    if ratios := [int(top) / int(bottom) for _, (top, bottom) in fractions]:
        found[()] = Reading(fractions[0][0], np.array(ratios), np.zeros(len(ratios)))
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


def output_shown(printed: Iterable[Printed]) -> tuple[Verbatim, ...]:
    """The first lines, as an exhibit. Nothing if nothing was printed."""
    text = "".join(each.text for each in printed)
    first = "\n".join(text[:5000].splitlines()[:12])[:1200]
    return (Verbatim(say("watch.output"), first),) if text.strip() else ()
