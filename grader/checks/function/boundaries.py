"""Adds the examples that lie on a boundary: where the result changes, or where a mutant gives another.

The search is bounded by counts and not by time, so that every machine finds the same examples.
"""

from collections.abc import Sequence
from itertools import chain, cycle, islice, starmap

from grader.checks.function import strategies
from grader.checks.function.examples import size
from grader.checks.function.gathered import Gathered, Values, by_json, result_of
from grader.checks.function.mutants import Mutant, MutantTester
from grader.checks.function.strategies import Generated, Stream
from grader.checks.function.thresholds import thresholds
from grader.checks.function.trial import as_json

_MOST_ROUNDS, _MOST_FRUITLESS = 8, 2  # the latter in a row
# What one round may spend, for each example that the criterion asks for.
_CHOICES = 20  # made by Hypothesis, at about 0.1 ms each
_CALLS = 50  # to mutants, at about as much
_BESIDE = 8  # killed mutants, from whose witnesses that of a survivor is sought


class BoundarySearch:
    def __init__(self, prover: MutantTester, gathered: Gathered) -> None:
        self._prover, self._gathered, self._source = prover, gathered, gathered.source
        self._witnesses: dict[Mutant, list[bytes]] = {}  # none for a survivor

    def run(self, smallest: Stream, related: Values, more: Stream) -> dict[str, bool] | None:
        """Returns whether each mutant that was tried is killed, or None if the reference is too slow.

        The `related` values are tried first. Then each round tries more of the `smallest`, `more` related
        ones, and variations of the examples that came nearest.
        """
        prover, gathered, source = self._prover, self._gathered, self._source
        if prover.known(gathered.examples) is None:
            return None
        found = thresholds(source.strategy(), list(gathered.values.values()), self._results)
        gathered.add_fair(prover, by_json(source, found), "boundary")
        known = prover.rehearse(gathered.examples)
        for mutant, examples in prover.sift(prover.code.mutants(), known).items():
            self._witnesses[mutant] = list(map(as_json, examples))
        self._kill(related)
        effort, seen, fruitless = min(source.count, 300), set(related), 0
        sizes = [len(each.nodes) for each in gathered.values.values()]
        for seed in range(_MOST_ROUNDS):
            if not (sizes and self._survivors) or fruitless == _MOST_FRUITLESS:
                break
            by_calls = _CALLS * effort * len(known) // (prover.weight(known) * (len(self._survivors) + 2))
            tries = min(_CHOICES * effort // (1 + sum(sizes) // len(sizes)), by_calls)
            varied = strategies.neighbours(source.strategy(), self._parents(), prover.code.constants(), seed)
            streams = (smallest, tries // 2), (varied, tries), (more, tries // 6 if related else 0)
            pool = by_json(source, chain.from_iterable(starmap(strategies.take, streams)))
            fruitless = (
                0 if self._kill({text: pool[text] for text in pool if text not in seen}) else fruitless + 1
            )
            seen |= pool.keys()
        for texts in filter(None, self._witnesses.values()):
            gathered.entries[texts[0]].kills = True
        return {mutant.id: bool(texts) for mutant, texts in self._witnesses.items()}

    @property
    def _survivors(self) -> list[Mutant]:
        return [mutant for mutant, texts in self._witnesses.items() if not texts]

    def _results(self, values: Sequence[Generated]) -> list[str | None]:
        examples = [self._source.example(each.value) for each in values]
        results = {as_json(each.example): result_of(each) for each in self._prover.rehearse(examples)}
        return [results.get(as_json(each)) for each in examples]

    def _parents(self) -> list[Generated]:
        """The values to vary. One that kills a mutant reaches its line and shows a change made there, so it
        is the best start for the survivors beside it. Those are half of them, and boundaries a quarter.
        """
        values, near = self._gathered.values, list[Generated]()
        first = {mutant: next(filter(values.get, texts), None) for mutant, texts in self._witnesses.items()}
        killed = {mutant: text for mutant, text in first.items() if text}
        for survivor in self._survivors:
            beside = sorted(killed, key=survivor.distance)[:_BESIDE]
            near += (values[text] for text in dict.fromkeys(map(killed.__getitem__, beside)))
        boundaries = [
            each for text, each in values.items() if self._gathered.entries[text].origin == "boundary"
        ]
        groups = [each for each in (near, near, boundaries, list(values.values())) if each]
        return [value for group in groups for value in islice(cycle(group), max(map(len, groups)))]

    def _kill(self, pool: Values) -> bool:
        """Adds an example for each survivor that a value of the pool kills. False if there is none."""
        prover, gathered = self._prover, self._gathered
        if not self._survivors or not (candidates := prover.rehearse(sorted(gathered.new(pool), key=size))):
            return False
        found = {each: list(map(as_json, prover.witnesses(each, candidates))) for each in self._survivors}
        fair = set(map(as_json, prover.fair(gathered.new(sorted(set().union(*found.values()))))))
        for mutant, texts in found.items():
            if usable := [text for text in texts if text in fair]:
                # Best is one that is an example already, and then one that can be varied.
                best = min(usable, key=lambda text: (text not in gathered.entries, not pool[text].nodes))
                self._witnesses[mutant] = [best]
                gathered.add({best: pool[best]}, "boundary")
        return bool(fair)
