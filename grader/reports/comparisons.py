"""Sets two texts side by side for the instructor: similar submissions, and a script with its fix."""

import keyword
import re
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from itertools import product, zip_longest
from typing import NamedTuple

from markupsafe import Markup

from grader.model.results import Listing, Passage, SimilarPair, SubmissionResult
from grader.reports.highlighting import highlight

_MOST_LINES = 1500
_WIDEST_GAP = 4  # lines that differ within one passage
_CONTEXT = 2
_STRING_OR_COMMENT = re.compile(r"""'[^'\n]*'|"[^"\n]*"|#.*""")
_DOCSTRING = re.compile(r'"""[\s\S]*?"""' + r"|'''[\s\S]*?'''")


class DiffLine(NamedTuple):
    number: int
    html: Markup
    tone: str = ""  # a colour class, if the line stands out


class AlignedPassage(NamedTuple):
    files: tuple[str, str]
    rows: list[tuple[DiffLine | None, DiffLine | None]]


def diff(file: str, old: str, new: str) -> list[list[DiffLine]]:
    """Each changed place with its context. Removed lines are `fail`, and added ones `pass`."""
    before, after = highlight(Listing(file, old)), highlight(Listing(file, new))
    texts = (text.removesuffix("\n").split("\n") for text in (old, new))
    hunks = []
    for steps in SequenceMatcher(None, next(texts), next(texts)).get_grouped_opcodes(_CONTEXT):
        lines = []
        for tag, a, b, c, d in steps:
            lines += [DiffLine(n + 1, before[n], "" if tag == "equal" else "fail") for n in range(a, b)]
            lines += [DiffLine(n + 1, after[n], "pass") for n in range(c, d) if tag != "equal"]
        hunks.append(lines)
    return hunks


def aligned(pair: SimilarPair, first: SubmissionResult, second: SubmissionResult) -> list[AlignedPassage]:
    """The similar passages, in the first one's order, with each line opposite its match."""
    lefts, rights = _sides(first, pair.passages[0]), _sides(second, pair.passages[1])
    return [
        AlignedPassage((left.file, right.file), list(_rows(left, right, matches)))
        for left, right in product(lefts, rights)
        for matches in _passages(left.shapes, right.shapes)
    ]


class _Side(NamedTuple):
    file: str
    lines: list[Markup]
    shapes: dict[int, str]  # by index, for the similar lines that have no match yet


def _sides(submission: SubmissionResult, passages: Sequence[Passage]) -> list[_Side]:
    sides, listings = [], {each.file: each for each in submission.listings}
    for passage in passages:
        listing = listings[passage.file]
        code = _DOCSTRING.sub(lambda found: "\n" * found[0].count("\n"), listing.text).split("\n")
        shapes = {n - 1: _shape(code[n - 1]) for n in passage.lines[:_MOST_LINES] if n <= len(code)}
        sides.append(_Side(listing.file, highlight(listing), {n: it for n, it in shapes.items() if it}))
    return sides


def _shape(line: str) -> str:
    """A line without its names, numbers, strings and comments, which a copier may have changed."""
    code = _STRING_OR_COMMENT.sub(lambda found: "" if found[0][0] == "#" else "_", line[:500])
    if re.match(r"\s*def\b", code):
        return "def"  # type annotations come and go
    return "".join(re.sub(r"[\w.]+", lambda w: w[0] if keyword.iskeyword(w[0]) else "_", code).split())


def _passages(left: dict[int, str], right: dict[int, str]) -> list[list[tuple[int, int]]]:
    """Repeatedly matches the longest common run of lines, so that moved functions are still paired.

    Matched lines are removed from `left` and `right`. Runs that follow each other on both sides make one
    passage.
    """
    matches: list[tuple[int, int]] = []
    while True:
        matcher = SequenceMatcher(None, [*left.values()], [*right.values()], autojunk=False)
        a, b, size = matcher.find_longest_match()
        if size < 2:
            break
        run = list(zip([*left][a : a + size], [*right][b : b + size], strict=True))
        for i, j in run:
            del left[i], right[j]
        matches += run
    passages: list[list[tuple[int, int]]] = []
    for i, j in sorted(matches):
        gaps = (i - passages[-1][-1][0], j - passages[-1][-1][1]) if passages else (0, 0)
        if min(gaps) > 0 and (min(gaps) <= _WIDEST_GAP + 1 and max(gaps) <= 5 * _WIDEST_GAP):
            passages[-1].append((i, j))
        else:
            passages.append([(i, j)])
    return passages


def _rows(
    left: _Side, right: _Side, matches: list[tuple[int, int]]
) -> Iterator[tuple[DiffLine | None, DiffLine | None]]:
    a, b = matches[0]
    for i, j in matches:
        yield from zip_longest(
            (DiffLine(n + 1, left.lines[n]) for n in range(a, i)),
            (DiffLine(n + 1, right.lines[n]) for n in range(b, j)),
        )
        yield DiffLine(i + 1, left.lines[i], "error"), DiffLine(j + 1, right.lines[j], "error")
        a, b = i + 1, j + 1
