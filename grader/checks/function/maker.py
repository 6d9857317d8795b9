"""Makes a criterion's examples, with Hypothesis and many runs of the reference."""

from collections.abc import Iterable, Mapping, Sequence
from hashlib import sha256
from itertools import chain, islice, starmap, zip_longest
from typing import Any

import msgspec
from msgspec.structs import replace

from grader.checks.function import strategies
from grader.checks.function.boundaries import Mutant, MutantTester
from grader.checks.function.examples import FEWEST_EXAMPLES, Entry, ExampleSet, entries_of, size
from grader.checks.function.flaws import flaws
from grader.checks.function.plan import ExampleSource, TrialPlan
from grader.checks.function.references import ReferenceRunners
from grader.checks.function.strategies import Generated, Stream
from grader.checks.function.trial import Attempt, Example, Subject, Trial, as_json
from grader.model.errors import UserError
from grader.model.messages import say

_SMALLEST_SHARE = 3  # one of the smallest inputs is added for this many drawn ones
_MOST_ROUNDS = 6  # of drawing related examples
# What the search for boundaries may spend, for each example that the criterion asks for.
_SEARCH_CHOICES = 25  # made by Hypothesis, at about 0.1 ms each
_SEARCH_CALLS = 60  # to mutants, at about as much


class Maker:
    def __init__(self, references: ReferenceRunners, plan: TrialPlan) -> None:
        self._references, self._plan = references, plan
        self._entries = {as_json(case): Entry(dict(case), "case") for case in plan.source.cases}
        self._cases = len(self._entries)
        # A pack may publish these examples with their results, so a hidden criterion must not rely on them.
        self._public = {as_json(each.example) for twin in plan.twins for each in entries_of(references, twin)}
        self._sensitive: list[Entry] = []  # to rounding errors
        self._is_killed: dict[str, bool] | None = None
        self.is_complete = True  # False if the reference failed, perhaps for want of a library

    def make(self) -> ExampleSet:
        drawn = self._draw() if self._plan.source.count else {}
        self._add(drawn, drawn, "drawn")
        if self._plan.reference:
            self._refine(self._references.subject(self._plan.reference), drawn)
        entries = list(self._entries.values())
        entries[self._cases :] = sorted(entries[self._cases :], key=lambda each: size(each.example))
        return ExampleSet(entries + self._sensitive, self._is_killed)

    def _refine(self, reference: Subject, drawn: Mapping[bytes, Generated]) -> None:
        """Drops and adds examples by what the reference makes of them."""
        plan = self._plan
        attempts = Trial(plan.holds, plan.functions, reference, self._examples()).run(reference)
        if any(attempt.score < 1 for attempt in attempts):
            self.is_complete = False
            return
        prover, is_random = MutantTester(self._references, plan, attempts), attempts[0].is_random
        if not is_random and (flaw := next(flaws(plan.spec, prover, attempts), None)):
            raise self._references.course.error(self._references.exercise, ("criteria", plan.key), flaw)
        if not drawn:
            return
        if not is_random:
            self._drop_unfair(prover)
        smallest = self._add_smallest(prover)
        if is_random:
            return
        strategy = (plan.source.related_strategy or plan.source.strategy)()
        stream = strategies.related(strategy, self._seed)
        related = self._with_varied_results(prover, stream)
        if plan.checks_results:
            self._add_boundaries(prover, smallest, list(drawn.values()), related, stream)
        self._add(related, map(as_json, prover.fair(self._new(related))), "related")

    @property
    def _seed(self) -> int:
        seed = self._references.course.settings.seed
        name = f"{seed} {self._references.exercise.id} {self._plan.key}"
        return int.from_bytes(sha256(name.encode()).digest()[:8]) if self._plan.spec.hidden else seed

    def _draw(self) -> dict[bytes, Generated]:
        """Draws examples. A hidden criterion draws different ones. If too few are left to catch a wrong
        program, it takes them all and then public ones, which `verify` reports.
        """
        source = self._plan.source
        values = self._drawn(source.count + min(len(self._public), 2 * source.count))
        texts = [text for text in values if text not in self._public]
        if len(texts) < min(source.count, FEWEST_EXAMPLES):
            texts, self._public = sorted(values, key=self._public.__contains__), set()
        return {text: values[text] for text in texts[: source.count]}

    def _drawn(self, number: int) -> dict[bytes, Generated]:
        course, exercise, source = self._references.course, self._references.exercise, self._plan.source
        at = ("criteria", self._plan.key)
        try:
            values = strategies.draw(source.strategy(), number, self._seed)
        except UserError:
            raise
        except Exception as error:
            problem = say("function.spec.undrawn", problem=f"{type(error).__name__}: {error}"[:300])
            raise course.error(exercise, at, problem) from error
        if not values:
            raise course.error(exercise, at, say("function.spec.unsatisfiable"))
        return _by_json(self._plan.source, values)

    def _drop_unfair(self, prover: MutantTester) -> None:
        """Drops the drawn examples on which right programs may differ, such as half a cent. If that is nearly
        all of them, too few would be left, so they are kept with a slack.
        """
        drawn = {text: each.example for text, each in self._entries.items() if each.origin == "drawn"}
        slacks = prover.slacks(list(drawn.values()))
        unfair = [replace(self._entries.pop(text), slack=slacks[text]) for text in drawn if slacks[text]]
        if len(drawn) - len(unfair) < max(FEWEST_EXAMPLES, len(drawn) / 5):
            self._sensitive = sorted(unfair, key=lambda each: size(each.example))

    def _add_smallest(self, prover: MutantTester) -> Stream:
        """Adds the smallest inputs, and returns the stream of the next ones."""
        source = self._plan.source
        found, stream = _smallest(source)
        tiny = set(found)
        for simplest in list(found.values())[:1]:
            extremes = strategies.take(strategies.extremes(source.strategy(), simplest), source.count // 12)
            found = _by_json(source, extremes) | found
        self._add(found, map(as_json, prover.fair(self._new(found))), "smallest")
        for text in tiny & self._entries.keys():
            self._entries[text].choices = None
        return stream

    def _with_varied_results(self, prover: MutantTester, stream: Stream) -> dict[bytes, Generated]:
        """Some values of the stream. While most give the same result, such as `False`, more are drawn. The
        rarer results come first.
        """
        source, wanted = self._plan.source, self._plan.source.related_count
        values: dict[bytes, Generated] = {}
        by_result: dict[str, list[bytes]] = {}
        for _ in range(_MOST_ROUNDS):
            drawn = _by_json(source, strategies.take(stream, wanted))
            for attempt in prover.rehearse(self._new(text for text in drawn if text not in values)):
                result = repr([record.outcome for record in attempt.calls])
                by_result.setdefault(result, []).append(as_json(attempt.example))
            values |= drawn
            if not by_result or sum(sorted(map(len, by_result.values()))[:-1]) >= wanted / 3:
                break
        in_turn = filter(None, chain.from_iterable(zip_longest(*by_result.values())))
        return {text: values[text] for text in islice(in_turn, wanted)}

    def _add_boundaries(
        self,
        prover: MutantTester,
        smallest: Stream,
        drawn: Sequence[Generated],
        related: Mapping[bytes, Generated],
        more: Stream,
    ) -> None:
        """Adds examples that kill the surviving mutants. The `related` ones are tried first. Then each round
        tries more small inputs, variations of the drawn ones, and `more` related ones.
        """
        if (known := prover.known(self._examples())) is None:
            return
        source, seen = self._plan.source, set[bytes]()
        fates = prover.sift(prover.code.mutants(), known)
        alive = [each for each, witnesses in fates.items() if not witnesses]
        for witnesses in filter(None, fates.values()):
            self._entries[as_json(witnesses[0])].kills = True
        varied = strategies.neighbours(source.strategy(), drawn, prover.code.constants())
        if alive and (candidates := prover.rehearse(sorted(self._new(related), key=size))):
            alive = self._kill(prover, alive, candidates, related)
        effort, choices = min(source.count, 300), 1 + sum(len(each.nodes) for each in drawn) // len(drawn)
        for share in (8, 1):
            if not alive:
                break
            by_calls = _SEARCH_CALLS * effort * len(known) // (prover.weight(known) * (len(alive) + 2))
            tries = min(_SEARCH_CHOICES * effort // choices, by_calls) // share
            streams = (smallest, tries // 3), (varied, tries), (more, tries // 3 if related else 0)
            pool = _by_json(source, chain.from_iterable(starmap(strategies.take, streams)))
            candidates = prover.rehearse(sorted(self._new(pool.keys() - seen), key=size))
            seen |= pool.keys()
            if candidates:
                alive = self._kill(prover, alive, candidates, pool)
        self._is_killed = {each.id: each not in alive for each in fates}

    def _kill(
        self,
        prover: MutantTester,
        mutants: Sequence[Mutant],
        candidates: Sequence[Attempt],
        pool: Mapping[bytes, Generated],
    ) -> list[Mutant]:
        """Adds an example for each mutant that a candidate kills, and returns the others."""
        witnesses = {each: list(map(as_json, prover.witnesses(each, candidates))) for each in mutants}
        fair = set(map(as_json, prover.fair(self._new(sorted(set().union(*witnesses.values()))))))
        for texts in witnesses.values():
            if self._entries.keys().isdisjoint(texts):
                self._add(pool, [text for text in texts if text in fair][:1], "boundary")
        return [each for each in mutants if fair.isdisjoint(witnesses[each])]

    def _new(self, texts: Iterable[bytes]) -> list[Example]:
        return [
            msgspec.json.decode(text)
            for text in texts
            if text not in self._entries and text not in self._public
        ]

    def _add(self, values: Mapping[bytes, Generated], texts: Iterable[bytes], origin: Any) -> None:
        for text in texts:
            entry = Entry(msgspec.json.decode(text), origin, values[text].choices, kills=origin == "boundary")
            self._entries.setdefault(text, entry)

    def _examples(self) -> list[Example]:
        return sorted((each.example for each in self._entries.values()), key=size)


def smallest_examples(plan: TrialPlan) -> list[Example]:
    """The smallest inputs, whether or not the reference passes them."""
    if not plan.source.count:
        return []
    return [msgspec.json.decode(text) for text in _smallest(plan.source)[0]]


def _smallest(source: ExampleSource) -> tuple[dict[bytes, Generated], Stream]:
    """The smallest inputs that a criterion takes, and a stream of the next ones."""
    stream, found = strategies.smallest(source.strategy()), dict[bytes, Generated]()
    for _ in range(4):  # other choices often give the same value, as with a list that is then sorted
        found |= _by_json(source, strategies.take(stream, source.count // _SMALLEST_SHARE - len(found)))
    return found, stream


def _by_json(source: ExampleSource, values: Iterable[Generated]) -> dict[bytes, Generated]:
    """The values, keyed by the example that each gives. If several give the same one, the first is kept."""
    found: dict[bytes, Generated] = {}
    for each in values:
        found.setdefault(as_json(source.example(each.value)), each)
    return found
