"""Finds pairs of submissions that share much of their own code. This informs the instructor, and affects no
grade.

Fingerprints that many submissions hold come from the statement, and do not count. Identical scripts are
paired regardless, since in a large class every fingerprint of a short program is common.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from grader.grading.cache import Prints
from grader.grading.fingerprints import RUN, Marks
from grader.model.results import Passage, SimilarPair, SubmissionResult

_LEAST_SHARED = 60  # fingerprints; about ten lines
_LEAST_SHARE = 0.5
_LEAST_LINES = 12  # of code; shorter scripts may be identical by chance
_MOST_PAIRS_EACH = 5
_MOST_DRAWN = 40


def similar_pairs(graded: Sequence[tuple[SubmissionResult, Prints]]) -> tuple[SimilarPair, ...]:
    """The similar pairs, the closest first."""
    # The eight zero bytes are the mark of a node that starts no run.
    handed_out = _distinct([bytes(8), *(prints.handed_out for _, prints in graded)])
    # Exact copies count as one, so that a script shared by much of the class is not mistaken for the
    # statement's code.
    copies: dict[bytes, list[int]] = defaultdict(list)
    for index, (_, prints) in enumerate(graded):
        marks = _distinct(file.marks for file in prints.files)
        copies[marks[~_among(marks, handed_out)].tobytes()].append(index)
    own = _uncommon({indices[0]: np.frombuffer(marks, np.uint64) for marks, indices in copies.items()})
    candidates = [
        (1.0, first, other)
        for first, *others in copies.values()
        for other in others
        if len(own[first]) >= _LEAST_SHARED
    ]
    shares = {(first, second): share for share, first, second in (*candidates, *_overlaps(own))}
    identical = dict.fromkeys(_identical(graded), 1.0)
    pairs: list[SimilarPair] = []
    shown = Counter[int]()
    for (first, second), share in sorted((shares | identical).items(), key=lambda c: (-c[1], c[0])):
        (a, left), (b, right) = graded[first], graded[second]
        rivals = {s.key for s in a.students} & {s.key for s in b.students}
        if not rivals and min(shown[first], shown[second]) < _MOST_PAIRS_EACH:
            shown.update((first, second))
            passages: tuple[tuple[Passage, ...], tuple[Passage, ...]] = (), ()
            if len(pairs) < _MOST_DRAWN and (first, second) in identical:
                passages = _code_lines(left), _code_lines(right)
            elif len(pairs) < _MOST_DRAWN:
                shared = own[first][_among(own[first], own.get(second, own[first]))]
                passages = tuple(_passages(left, shared)), tuple(_passages(right, shared))
            pairs.append(SimilarPair((a.id, b.id), share, passages))
    return tuple(pairs)


def _identical(graded: Sequence[tuple[SubmissionResult, Prints]]) -> Iterator[tuple[int, int]]:
    """Each submission with the first one that has the same scripts, whatever their names."""
    firsts: dict[tuple[str, ...], int] = {}
    for index, (submission, prints) in enumerate(graded):
        code = {passage.file: len(passage.lines) for passage in _code_lines(prints)}
        if sum(code.values()) >= _LEAST_LINES:
            texts = tuple(sorted(each.text for each in submission.listings if each.file in code))
            if (first := firsts.setdefault(texts, index)) != index:
                yield first, index


def _code_lines(prints: Prints) -> tuple[Passage, ...]:
    files = ((file.file, _unique(np.frombuffer(file.lines, np.uint32))) for file in prints.files)
    return tuple(Passage(name, tuple(lines.tolist())) for name, lines in files if len(lines))


def _distinct(packed: Iterable[bytes]) -> Marks:
    return _unique(np.frombuffer(b"".join(packed), np.uint64))


def _unique(values: NDArray[Any]) -> NDArray[Any]:
    return np.unique(values, return_counts=True)[0]  # without the counts, NumPy imports its masked arrays


def _among(marks: Marks, ordered: Marks) -> NDArray[np.bool_]:
    """As `np.isin`, which would sort the whole class's marks again for each submission."""
    return ordered.searchsorted(marks, "right") > ordered.searchsorted(marks)


def _uncommon(prints: dict[int, Marks]) -> dict[int, Marks]:
    marks, holders = np.unique(
        np.frombuffer(b"".join(map(bytes, prints.values())), np.uint64), return_counts=True
    )
    common = marks[holders > min(max(4, len(prints) // 8), 20)]
    return {index: each[~_among(each, common)] for index, each in prints.items()}


def _overlaps(own: dict[int, Marks]) -> Iterator[tuple[float, int, int]]:
    """The pairs that share fingerprints. One index serves all lookups, so the time is not quadratic in the
    class's size.
    """
    marks = np.frombuffer(b"".join(map(bytes, own.values())), np.uint64)
    order = marks.argsort()
    marks, holders = marks[order], np.repeat(list(own), [len(each) for each in own.values()])[order]
    for first, each in own.items():
        starts = marks.searchsorted(each)
        sizes = marks.searchsorted(each, "right") - starts
        found = holders[np.arange(sizes.sum()) + np.repeat(starts - (sizes.cumsum() - sizes), sizes)]
        others, counts = np.unique(found[found > first], return_counts=True)
        enough = counts >= _LEAST_SHARED
        for second, count in zip(others[enough].tolist(), counts[enough].tolist(), strict=True):
            if (share := count / min(len(each), len(own[second]))) >= _LEAST_SHARE:
                yield share, first, second


def _passages(prints: Prints, shared: Marks) -> Iterator[Passage]:
    for file in prints.files:
        (starts,) = _among(np.frombuffer(file.marks, np.uint64), shared).nonzero()
        if len(starts):
            lines = np.frombuffer(file.lines, np.uint32)[starts[:, None] + np.arange(RUN)]
            yield Passage(file.file, tuple(_unique(lines).tolist()))
