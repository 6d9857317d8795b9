"""Decision trees as answers: `Attribute(subtree,subtree)`, with classes for leaves."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cache, partial
from itertools import product
from typing import Any, NamedTuple, Protocol

from lark import Lark, LarkError

from grader.authoring import (
    Diagram,
    Edge,
    Fault,
    Kind,
    Message,
    Node,
    Typed,
    UnreadableError,
    Words,
    as_text,
    exact,
    excerpt,
    label,
    say,
)

_GRAMMAR = r"""
    start: NAME ("(" start (("," | ";") start)* ")")?
    NAME: /[^(),;\s]([^(),;<]|<\s*\d+,\d+(?=\s*\()|<)*/
    %ignore /\s+/
"""
_THRESHOLD = re.compile(r"(.+?)\s*<\s*(-?[0-9]{1,9}(?:[.,][0-9]{1,9})?)")
_DRAWN = re.compile(r"^[ |+-]*[ +-](?=\w)|-+>|--+", re.MULTILINE)  # bullets and arrows, unlike a class `-`
_WORD = re.compile(r"\w+(?: ?< ?-?[0-9]+)?|[+−-]")
_MOST_WORDS = 200


class TypedTree(NamedTuple):
    label: str
    children: tuple["TypedTree", ...] = ()


class Grown(Protocol):
    """An expected tree. Each node lists what the procedure could as well have put in its place."""

    @property
    def label(self) -> str: ...
    @property
    def children(self) -> Sequence["Grown"]: ...
    @property
    def ties(self) -> Sequence["Grown"]: ...


def _nodes(tree: Grown) -> Iterator[Grown]:
    yield tree
    for child in tree.children:
        yield from _nodes(child)


def _depth(tree: Grown) -> int:
    return max((1 + _depth(child) for child in tree.children), default=0)


def _has_tie(tree: Grown) -> bool:
    return any(node.ties for node in _nodes(tree))


def _first(words: Iterator[str], *readers: Callable[[str], str]) -> str:
    """The meaning of the next word that one of the readers knows."""
    for word in words:
        for read in readers:
            with suppress(UnreadableError):
                return read(word)
    raise UnreadableError("unreadable.syntax", text="")


@cache
def _parser() -> Lark:
    return Lark(_GRAMMAR, parser="lalr")


@dataclass(frozen=True)
class BuiltTree(Kind[TypedTree, Grown]):
    """The very tree that a procedure builds, however its ties are settled."""

    attributes: Mapping[str, Sequence[str]]  # each one's values, in the order of its branches
    classes: Sequence[str]
    aliases: Mapping[str, str] = field(default_factory=dict)

    def form(self) -> Message:
        branches = tuple(f"{name} ({', '.join(values)})" for name, values in self.attributes.items())
        return say("tree.form", branches=branches, classes=tuple(self.classes))

    def read_test(self, name: str) -> str:
        return label(
            name, list(self.attributes), {k: v for k, v in self.aliases.items() if v in self.attributes}
        )

    def branches(self, test: str) -> Sequence[Words | str]:
        return self.attributes[test]

    def read(self, typed: Typed) -> TypedTree:
        text = re.sub(r"^\w+ ?= ?", "", as_text(typed)).replace("[", "(").replace("]", ")")
        try:
            return self._node(_parser().parse(text))
        except LarkError:
            raise UnreadableError("unreadable.syntax", text=excerpt(text)) from None

    def _node(self, parsed: Any) -> TypedTree:
        name, *children = parsed.children
        if not children:
            return TypedTree(label(name.strip(), self.classes))
        test = self.read_test(name.strip())
        if len(children) != len(self.branches(test)):
            raise UnreadableError(
                "tree.branches", test=test, given=len(children), wanted=len(self.branches(test))
            )
        return TypedTree(test, tuple(map(self._node, children)))

    def guesses(self, text: str) -> Iterator[str]:
        """For a tree that is drawn, indented or told in words, with or without its branches' values."""
        words = _WORD.findall(_DRAWN.sub(" ", text))[:_MOST_WORDS]
        for has_values in (True, False):
            with suppress(UnreadableError):
                yield self._outlined(iter(words), has_values)

    def _outlined(self, words: Iterator[str], has_values: bool) -> str:
        """The tree that these words name from the root down, one whole branch after another."""
        name = _first(words, partial(label, labels=self.classes), self.read_test)
        if name in self.classes:
            return name
        below = dict.fromkeys(self.attributes.get(name, ("yes", "no")), "")
        while left := [value for value in below if not below[value]]:
            otherwise = dict.fromkeys(("sinon", "else", "otherwise"), left[0])
            value = _first(words, partial(label, labels=left, aliases=otherwise)) if has_values else left[0]
            below[value] = self._outlined(words, has_values)
        return f"{name}({','.join(below.values())})"

    def fault(self, given: TypedTree, expected: Grown) -> Fault | None:
        return next(self._departures(given, expected, ()), None)

    def _departures(self, given: TypedTree, expected: Grown, path: tuple[str, ...]) -> Iterator[Fault]:
        for option in (expected, *expected.ties):
            if (option.label, len(option.children)) == (given.label, len(given.children)):
                for i, (mine, theirs) in enumerate(zip(given.children, option.children, strict=True)):
                    yield from self._departures(
                        mine, theirs, (*path, f"{given.label} = {self.branches(given.label)[i]}")
                    )
                return
        place = say("tree.below", path=path) if path else say("tree.root")
        yield Fault(
            say("tree.wrong-test" if given.children else "tree.wrong-leaf", place=place, label=given.label)
        )

    def write(self, expected: Grown) -> str:
        below = ",".join(map(self.write, expected.children))
        return f"{expected.label}({below})" if below else expected.label

    def is_like(self, drawn: Grown, model: Grown) -> bool:
        size, wanted = (len(list(_nodes(tree))) for tree in (drawn, model))
        is_as_large = _depth(drawn) == _depth(model) and abs(size - wanted) <= max(2, wanted / 4)
        return is_as_large and not _has_tie(drawn)

    def draw(self, given: TypedTree, title: Words) -> list[Diagram]:
        nodes: list[Node] = []
        edges: list[Edge] = []

        def place(tree: TypedTree, depth: int) -> None:
            index = len(nodes)
            nodes.append(Node(tree.label, depth, "box" if tree.children else "round"))
            for i, child in enumerate(tree.children):
                edges.append(Edge(index, len(nodes), self.branches(tree.label)[i]))
                place(child, depth + 1)

        place(given, 0)
        return [Diagram(title, tuple(nodes), tuple(edges))]


@dataclass(frozen=True)
class EquivalentTree(BuiltTree):
    """Any tree that classes every description as the expected one does."""

    def fault(self, given: TypedTree, expected: Grown) -> Fault | None:
        for values in product(*self.attributes.values()):
            description = dict(zip(self.attributes, values, strict=True))
            (found,) = self._classes(given, description)
            if found not in self._classes(expected, description):
                return Fault(
                    say(
                        "tree.misclassifies",
                        found=found,
                        at=tuple(f"{a} = {v}" for a, v in description.items()),
                    )
                )
        return None

    def is_like(self, drawn: Grown, model: Grown) -> bool:
        return not _has_tie(drawn)

    def _classes(self, tree: TypedTree | Grown, description: Mapping[str, str]) -> set[str]:
        if not tree.children:
            return {tree.label, *(tie.label for tie in getattr(tree, "ties", ()))}
        return self._classes(
            tree.children[self.attributes[tree.label].index(description[tree.label])], description
        )


@dataclass(frozen=True)
class FittingTree(BuiltTree):
    """Any tree of tests `X<m`, with m whole, that makes no error on the points."""

    proves_itself = True
    points: Sequence[tuple[Mapping[str, Fraction], str]] = ()

    def form(self) -> Message:
        return say("tree.threshold-form")

    def read_test(self, name: str) -> str:
        if not (match := _THRESHOLD.fullmatch(name)):
            raise UnreadableError("unreadable.syntax", text=excerpt(name))
        return f"{super().read_test(match[1])}<{exact(match[2])}"

    def branches(self, test: str) -> Sequence[Words]:
        return say("tree.yes"), say("tree.no")

    def fault(self, given: TypedTree, expected: object) -> Fault | None:
        for point, k in self.points:
            tree = given
            while tree.children:
                name, _, threshold = tree.label.partition("<")
                tree = tree.children[point[name] >= Fraction(threshold)]
            if tree.label != k:
                at = tuple(
                    say("answer.equals", name=name, value=float(value)) for name, value in point.items()
                )
                return Fault(say("tree.misclassifies", found=tree.label, at=at))
        return Fault(say("tree.not-whole")) if _has_fraction(given) else None


def _has_fraction(tree: TypedTree) -> bool:
    return "/" in tree.label or any(map(_has_fraction, tree.children))
