"""Answers made of labels."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from grader.checks.answer.kind import Fault, Kind
from grader.checks.answer.readings import mentions
from grader.checks.answer.typed import Typed, UnreadableError, as_text, excerpt, label, pairs, plain, truth
from grader.model.messages import Message, Text, say

_INITIALS = {**dict.fromkeys("1yovt", True), **dict.fromkeys("0nf", False)}
_OTHERWISE = re.compile(r"\b(sinon|autres?|autrement|reste|else|others?|otherwise|rest)\b", re.IGNORECASE)


@dataclass(frozen=True)
class Boolean(Kind[bool, bool]):
    guessable = True

    def form(self) -> Message:
        return say("form.boolean")

    def read(self, typed: Typed) -> bool:
        text = as_text(typed)
        given = _INITIALS.get(plain(text), truth(text))
        if given is None:
            raise UnreadableError("unreadable.boolean", text=excerpt(text))
        return given

    def fault(self, given: bool, expected: bool) -> Fault | None:
        return None if given == expected else Fault(say("wrong.label"))

    def write(self, expected: bool) -> str:
        return str(expected).lower()


@dataclass(frozen=True)
class Choice(Kind[str, Sequence[str]]):
    """One of the labels. The expected value lists all the right ones: several in a tie."""

    guessable = True
    labels: tuple[str, ...]
    aliases: Mapping[str, str] = field(default_factory=dict)  # other names, with the label that each means

    def form(self) -> Message:
        return say("form.choice", labels=", ".join(self.labels))

    def read(self, typed: Typed) -> str:
        return label(typed, self.labels, self.aliases)

    def fault(self, given: str, expected: Sequence[str]) -> Fault | None:
        return None if given in expected else Fault(say("wrong.label"))

    def write(self, expected: Sequence[str]) -> str:
        return expected[0]

    def is_like(self, drawn: Sequence[str], model: Sequence[str]) -> bool:
        return len(drawn) == 1


@dataclass(frozen=True)
class Rule(Kind[Mapping[str, str], Mapping[str, Sequence[str]]]):
    """A label for each case. Each right one earns its share, and a single label stands for every case."""

    guessable = True
    cases: tuple[str, ...]
    labels: tuple[str, ...]

    def form(self) -> Message:
        return say("form.rule", cases=self.cases, labels=self.labels)

    def blanks(self) -> Sequence[str]:
        return self.cases

    def read(self, typed: Typed) -> Mapping[str, str]:
        if isinstance(typed, str) and not any(sign in typed for sign in ":=>→,;"):
            return dict.fromkeys(self.cases, label(typed, self.labels))
        given: dict[str, str] = {}
        for name, value in pairs(typed):
            if value != "":
                case, chosen = label(name, self.cases), label(value, self.labels)
                if given.setdefault(case, chosen) != chosen:
                    raise UnreadableError("unreadable.twice", name=case)
        return given

    def guesses(self, text: str) -> Iterator[str]:
        """For labels alone, in the order of the cases, and for a sentence: `if a then x, else y`, or
        `x if a, y otherwise`.
        """
        named = mentions(text, (*self.cases, *self.labels))
        if len(named) == len(self.cases):
            yield self.write({case: [each] for case, each in zip(self.cases, named, strict=True)})
        default = named.pop() if named and _OTHERWISE.search(text) else ""
        for order in (named, named[::-1]):
            chosen, waiting = dict.fromkeys(self.cases, (default,)), list[str]()
            for name in order:
                if waiting and name in self.labels:
                    chosen, waiting = chosen | dict.fromkeys(waiting, (name,)), []
                elif name in self.cases:
                    waiting.append(name)
            yield self.write(chosen)

    def fault(self, given: Mapping[str, str], expected: Mapping[str, Sequence[str]]) -> Fault | None:
        right = sum(given.get(case) in expected[case] for case in self.cases)
        if right == len(self.cases):
            return None
        credit = right / len(self.cases)
        if absent := tuple(case for case in self.cases if case not in given):
            return Fault(say("wrong.incomplete", cases=absent), credit)
        # With two labels, naming the wrong cases would give the answer away.
        return Fault(say("wrong.rule", count=len(self.cases) - right, size=len(self.cases)), credit)

    def write(self, expected: Mapping[str, Sequence[str]]) -> str:
        return "{" + ", ".join(f"{case}: {expected[case][0]}" for case in self.cases) + "}"

    def typeset(self, given: Mapping[str, str]) -> Text:
        arrows = [f"{case} → {value}" for case, value in given.items()]
        return Text("; ".join(arrows), " ; ".join(arrows))

    def is_like(self, drawn: Mapping[str, Sequence[str]], model: Mapping[str, Sequence[str]]) -> bool:
        return all(len(labels) == 1 for labels in drawn.values())
