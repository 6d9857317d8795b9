"""Makes a criterion's examples, with Hypothesis and many runs of the reference."""

from hashlib import sha256
from itertools import islice

import msgspec
from msgspec.structs import replace

from grader.checks.function import strategies
from grader.checks.function.boundaries import BoundarySearch
from grader.checks.function.examples import FEWEST_EXAMPLES, Entry, ExampleSet, entries_of, size
from grader.checks.function.flaws import constant_result, flaws
from grader.checks.function.gathered import Gathered, Values, by_json, result_of
from grader.checks.function.mutants import MutantTester
from grader.checks.function.plan import ExampleSource, TrialPlan
from grader.checks.function.references import ReferenceRunners
from grader.checks.function.strategies import Generated, Stream
from grader.checks.function.thresholds import in_turn
from grader.checks.function.trial import Example, Subject, Trial, as_json
from grader.checks.function.wording import leaves_ties
from grader.model.errors import UserError
from grader.model.messages import Message, say

_SMALLEST_SHARE = 3  # one of the smallest inputs is added for this many drawn ones
_MOST_ROUNDS = 6  # of drawing related examples


class Maker:
    def __init__(self, references: ReferenceRunners, plan: TrialPlan) -> None:
        self._references, self._plan = references, plan
        # A pack may publish these examples with their results, so a hidden criterion must not rely on them.
        public = {as_json(each.example) for twin in plan.twins for each in entries_of(references, twin)}
        self._gathered = Gathered(plan.source, public)
        self._sensitive: list[Entry] = []  # to rounding errors
        self._is_killed: dict[str, bool] | None = None
        self.is_complete = True  # False if the reference failed, perhaps for want of a library

    def make(self) -> ExampleSet:
        cases = len(self._gathered.entries)
        if self._plan.source.count:
            self._gathered.add(self._draw(), "drawn")
        if self._plan.reference:
            self._refine(self._references.subject(self._plan.reference))
        entries = list(self._gathered.entries.values())
        entries[cases:] = sorted(entries[cases:], key=lambda each: size(each.example))
        return ExampleSet(entries + self._sensitive, self._is_killed)

    def _refine(self, reference: Subject) -> None:
        """Drops and adds examples by what the reference makes of them."""
        plan, exercise = self._plan, self._references.exercise
        trial = Trial(plan.holds, plan.functions, reference, self._gathered.examples)
        attempts = trial.run(reference)
        if any(attempt.score < 1 for attempt in attempts):
            self.is_complete = False
            return
        prover, is_random = MutantTester(self._references, plan, attempts), attempts[0].is_random
        if not is_random:
            self._refuse(next(flaws(plan.spec, prover, attempts), None))
        if not plan.source.count:
            return
        if is_random:
            self._add_smallest(prover)
            return
        self._drop_unfair(prover)
        smallest = self._add_smallest(prover)
        stream = strategies.related((plan.source.related_strategy or plan.source.strategy)(), self._seed)
        related = self._with_varied_results(prover, stream)
        if plan.checks_results:
            self._is_killed = BoundarySearch(prover, self._gathered).run(smallest, related, stream)
        self._gathered.add_fair(prover, related, "related")
        if constant_result(exercise, plan, attempts):  # and the examples added since may not have helped
            self._refuse(constant_result(exercise, plan, trial.on(reference, self._gathered.examples)))
        if leaves_ties(exercise, plan.spec):
            made = {text: each for text, each in self._gathered.entries.items() if each.origin != "case"}
            for text in prover.ties([each.example for each in made.values()]):
                made[text].slack = 1.0

    def _refuse(self, flaw: Message | None) -> None:
        if flaw:
            raise self._references.course.error(self._references.exercise, ("criteria", self._plan.key), flaw)

    @property
    def _seed(self) -> int:
        seed = self._references.course.settings.seed
        name = f"{seed} {self._references.exercise.id} {self._plan.key}"
        return int.from_bytes(sha256(name.encode()).digest()[:8]) if self._plan.spec.hidden else seed

    def _draw(self) -> Values:
        """Draws examples. A hidden criterion draws different ones. If too few are left to catch a wrong
        program, it takes them all and then public ones, which `verify` reports.
        """
        count, public = self._plan.source.count, self._gathered.public
        values = self._drawn(count + min(len(public), 2 * count))
        texts = [text for text in values if text not in public]
        if len(texts) < min(count, FEWEST_EXAMPLES):
            texts = sorted(values, key=public.__contains__)
            public.clear()
        return {text: values[text] for text in texts[:count]}

    def _drawn(self, number: int) -> Values:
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
        return by_json(source, values)

    def _drop_unfair(self, prover: MutantTester) -> None:
        """Drops the drawn examples on which right programs may differ, such as half a cent. If that is nearly
        all of them, too few would be left, so they are kept with a slack.
        """
        entries = self._gathered.entries
        drawn = {text: each.example for text, each in entries.items() if each.origin == "drawn"}
        slacks = prover.slacks(list(drawn.values()))
        unfair = [replace(entries.pop(text), slack=slacks[text]) for text in drawn if slacks[text]]
        if len(drawn) - len(unfair) < max(FEWEST_EXAMPLES, len(drawn) / 5):
            self._sensitive = sorted(unfair, key=lambda each: size(each.example))

    def _add_smallest(self, prover: MutantTester) -> Stream:
        """Adds the smallest inputs, and returns the stream of the next ones."""
        source, entries = self._plan.source, self._gathered.entries
        found, stream = _smallest(source)
        tiny = set(found)
        for simplest in list(found.values())[:1]:
            extremes = strategies.take(strategies.extremes(source.strategy(), simplest), source.count // 8)
            found = by_json(source, extremes) | found
        self._gathered.add_fair(prover, found, "smallest")
        for text in tiny & entries.keys():
            entries[text].choices = None
        return stream

    def _with_varied_results(self, prover: MutantTester, stream: Stream) -> Values:
        """Some values of the stream. While most give the same result, such as `False`, more are drawn. The
        rarer results come first.
        """
        source = self._plan.source
        wanted = source.related_count // (1 if prover.is_quick else 4)  # every student's program runs them
        values: dict[bytes, Generated] = {}
        by_result: dict[str, list[bytes]] = {}
        for _ in range(_MOST_ROUNDS):
            drawn = by_json(source, strategies.take(stream, wanted))
            for attempt in prover.rehearse(self._gathered.new(text for text in drawn if text not in values)):
                by_result.setdefault(result_of(attempt), []).append(as_json(attempt.example))
            values |= drawn
            if not by_result or sum(sorted(map(len, by_result.values()))[:-1]) >= wanted / 3:
                break
        return {text: values[text] for text in islice(in_turn(by_result.values()), wanted)}


def smallest_examples(plan: TrialPlan) -> list[Example]:
    """The smallest inputs, whether or not the reference passes them."""
    if not plan.source.count:
        return []
    return [msgspec.json.decode(text) for text in _smallest(plan.source)[0]]


def _smallest(source: ExampleSource) -> tuple[dict[bytes, Generated], Stream]:
    """The smallest inputs that a criterion takes, and a stream of the next ones."""
    stream, found = strategies.smallest(source.strategy()), dict[bytes, Generated]()
    for _ in range(4):  # other choices often give the same value, as with a list that is then sorted
        found |= by_json(source, strategies.take(stream, source.count // _SMALLEST_SHARE - len(found)))
    return found, stream
