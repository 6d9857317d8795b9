"""A criterion's examples: its cases, drawn ones, the smallest inputs, related ones and boundaries.

They are the same for every student. Making them takes Hypothesis and many runs of the reference, so they
are made once and kept in the user's cache folder until the course changes. A pack holds them frozen.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Any, Literal

import msgspec

from grader.checks.function.cache import path_of
from grader.checks.function.plan import TrialPlan
from grader.checks.function.references import ReferenceRunners
from grader.checks.function.trial import Example, KeptExample, Trial, as_json
from grader.checks.programs import once
from grader.course.spec import Exercise
from grader.model import cache
from grader.runtime.protocol import Call, Outcome

FEWEST_EXAMPLES = 5
Origin = Literal["case", "drawn", "smallest", "related", "boundary"]


class Entry(msgspec.Struct):
    example: dict[str, Any]
    origin: Origin
    # Hypothesis's choices, for shrinking. None for a case or a tiny example, and empty for a related one.
    choices: bytes | None = None
    slack: float = 0  # as for a `KeptExample`
    kills: bool = False  # the search relies on it to expose a mutant


class ExampleSet(msgspec.Struct):
    entries: list[Entry]  # the cases, the others from the smallest, and last those that rounding errors sway
    is_killed: dict[str, bool] | None = None  # by each mutant that the search tried, if there was a search


class FrozenExamples(msgspec.Struct, frozen=True):
    examples: list[dict[str, Any]]
    expected: list[tuple[Call, Outcome]] = []  # the reference's calls
    slacks: dict[int, float] = {}  # by the position of an example that has one

    @classmethod
    def of(
        cls, entries: Iterable[Entry], shown: Sequence[Example], expected: Iterable[tuple[Call, Outcome]] = ()
    ) -> FrozenExamples:
        slacks = {as_json(each.example): each.slack for each in entries}
        by_position = {at: slack for at, example in enumerate(shown) if (slack := slacks[as_json(example)])}
        return cls(list(map(dict, shown)), list(expected), by_position)


def frozen_path(exercise: Exercise, key: str) -> str:
    return f"exercises/frozen/{exercise.id}.{key}.json"


def trial_of(references: ReferenceRunners, plan: TrialPlan) -> Trial | None:
    """The criterion, ready to `run` on any program. None in a pack that lacks the reference's results."""
    stored = _frozen(references, plan)
    if plan.reference:
        reference = references.subject(plan.reference)
    elif plan.needs_reference and not (stored and stored.expected):
        return None
    else:
        reference = references.recorded_subject(stored.expected if stored else ())
    examples = once(
        references.course,
        (KeptExample, references.exercise.id, plan.key),
        lambda: list(map(_kept, entries_of(references, plan))),
    )
    return Trial(plan.holds, plan.functions, reference, examples)


def _kept(entry: Entry) -> KeptExample:
    kept = KeptExample(entry.example)
    kept.slack = entry.slack
    return kept


def entries_of(references: ReferenceRunners, plan: TrialPlan) -> Sequence[Entry]:
    return example_set(references, plan).entries


def example_set(references: ReferenceRunners, plan: TrialPlan) -> ExampleSet:
    def load() -> ExampleSet:
        if stored := _frozen(references, plan):
            examples = enumerate(stored.examples)
            return ExampleSet([Entry(e, "case", slack=stored.slacks.get(at, 0)) for at, e in examples])
        path = path_of(references.course, references.exercise, plan)
        if cached := cache.read(path, ExampleSet):
            return cached
        with cache.locked(path):
            if cached := cache.read(path, ExampleSet):  # another worker made them meanwhile
                return cached
            from grader.checks.function.maker import Maker

            mishaps, maker = references.sandbox.mishaps, Maker(references, plan)
            made = maker.make()
            if maker.is_complete and references.sandbox.mishaps == mishaps:
                cache.store(path, made)
            return made

    return once(references.course, ("examples", references.exercise.id, plan.key), load)


def _frozen(references: ReferenceRunners, plan: TrialPlan) -> FrozenExamples | None:
    path = references.course.root / frozen_path(references.exercise, plan.key)

    def read() -> FrozenExamples | None:
        return msgspec.json.decode(path.read_bytes(), type=FrozenExamples) if path.is_file() else None

    return once(references.course, path, read)


def size(example: Example) -> tuple[int, bytes]:
    text = as_json(example)
    return len(text), text
