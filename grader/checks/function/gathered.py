"""The examples that a criterion has so far. Each is known by its JSON text."""

from collections.abc import Iterable, Mapping

import msgspec

from grader.checks.function.examples import Entry, Origin, size
from grader.checks.function.mutants import MutantTester
from grader.checks.function.plan import ExampleSource
from grader.checks.function.strategies import Generated
from grader.checks.function.trial import Attempt, Example, as_json

Values = Mapping[bytes, Generated]


class Gathered:
    def __init__(self, source: ExampleSource, public: set[bytes]) -> None:
        self.source = source
        self.public = public  # those of another criterion, which this one must not take
        self.entries = {as_json(case): Entry(dict(case), "case") for case in source.cases}
        self._values: dict[bytes, Generated] = {}

    @property
    def examples(self) -> list[Example]:
        return sorted((each.example for each in self.entries.values()), key=size)

    @property
    def values(self) -> Values:
        """Those that have choices, and so can be varied."""
        return {text: each for text, each in self._values.items() if each.nodes and text in self.entries}

    def new(self, texts: Iterable[bytes]) -> list[Example]:
        fresh = (text for text in texts if text not in self.entries and text not in self.public)
        return list(map(msgspec.json.decode, fresh))

    def add(self, values: Values, origin: Origin) -> None:
        for text, value in values.items():
            if text not in self.entries:
                self.entries[text] = Entry(msgspec.json.decode(text), origin, value.choices)
                self._values[text] = value

    def add_fair(self, prover: MutantTester, values: Values, origin: Origin) -> None:
        """Adds those that are new, and on which all right programs agree."""
        self.add({text: values[text] for text in map(as_json, prover.fair(self.new(values)))}, origin)


def by_json(source: ExampleSource, values: Iterable[Generated]) -> dict[bytes, Generated]:
    """The values, keyed by the example that each gives. If several give the same one, the first is kept."""
    found: dict[bytes, Generated] = {}
    for each in values:
        found.setdefault(as_json(source.example(each.value)), each)
    return found


def result_of(attempt: Attempt) -> str:
    return repr([record.outcome for record in attempt.calls])
