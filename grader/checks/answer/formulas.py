"""Formulas, which are right when they take the right value everywhere on their domain."""

import math
import re
import unicodedata
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import product
from typing import NamedTuple

from lark import Lark, LarkError, Token, Tree

from grader.checks.answer.arithmetic import Operations, evaluate, parse, plain_notation
from grader.checks.answer.kind import Fault, Kind
from grader.checks.answer.latex import as_latex
from grader.checks.answer.numeric import without_unit
from grader.checks.answer.typed import MAX_DEPTH, Typed, UnreadableError, as_text, excerpt
from grader.model.messages import Message, Text, say
from grader.model.text import fold

_DEFINITION = re.compile(r"(.*?),? (?:with|where|avec|où) ([a-z]) ?= ?(.{1,40})")  # `npq with q = 1 - p`


class Tabulated(NamedTuple):
    """An expected formula: one way to write it, and its value at each point of the domain."""

    text: str
    values: Sequence[float]


def _right_side(typed: Typed, limit: int) -> str:
    return as_text(typed, limit).rpartition("=")[2]


@dataclass(frozen=True)
class Formula(Kind[Operations, Tabulated]):
    variables: tuple[str, ...]
    domain: Sequence[tuple[float, ...]]

    def tabulate(self, text: str, function: Callable[..., float]) -> Tabulated:
        return Tabulated(text, [function(*point) for point in self.domain])

    def form(self) -> Message:
        return say("form.formula", variables=self.variables, first=self.variables[0])

    def read(self, typed: Typed) -> Operations:
        text, name, meaning = plain_notation(as_text(typed, limit=1000)), "", []
        if defined := _DEFINITION.fullmatch(text):
            text, name, meaning = defined[1], defined[2], parse(defined[3], self.variables)
        text, variables = _right_side(text, limit=1000), (*self.variables, *name)
        try:
            steps = parse(text, variables)
        except UnreadableError:
            steps = parse(without_unit(text), variables)
        program = [part for step in steps for part in (meaning if step == name else [step])]
        return [step if isinstance(step, str) else float(step) for step in program]

    def fault(self, given: Operations, expected: Tabulated) -> Fault | None:
        for point, wanted in zip(self.domain, expected.values, strict=True):
            values = dict(zip(self.variables, point, strict=True))
            found = float(evaluate(given, values))
            if not math.isclose(found, wanted, rel_tol=1e-6, abs_tol=0 if wanted else 1e-12):
                at = tuple(say("answer.equals", name=name, value=value) for name, value in values.items())
                if not math.isfinite(found):
                    return Fault(say("wrong.undefined", at=at))
                return Fault(say("wrong.formula", at=at, found=found))
        return None

    def write(self, expected: Tabulated) -> str:
        return expected.text

    def typeset(self, given: Operations) -> Text:
        latex = f"${as_latex(given)}$"
        return Text(latex, latex)


_LOGIC = r"""
    ?start: any
    ?any: all ("|" all)*
    ?all: literal ("&"? literal)*
    ?literal: NAME | "(" any ")" | "~" literal -> negated
    NAME: /[a-z][0-9]*/
    %ignore /\s+/
"""
_CONNECTIVES = {
    r"\|\||[∨+]|\\/|\\(vee|lor)|\b(or|ou|v)\b": "|",
    r"&&|[∧^*×.·]|/\\|\\(wedge|land)|\b(and|et)\b": "&",
    r"[-¬!]|\\(neg|lnot|bar|overline)|\b(not|non)\b": "~",
    r"[\[{]": "(",
    r"[\]}]": ")",
}
_MARKED = re.compile(r"([a-zA-Z])(_?[0-9]*)['’\u0304\u0305]")  # negated by a prime or a bar
Logic = Tree[Token] | Token


@cache
def _logic_parser() -> Lark:
    return Lark(_LOGIC, parser="lalr")


def _holds(formula: Logic, values: Mapping[str, int]) -> bool:
    if isinstance(formula, Token):
        return bool(values[formula])
    parts = (_holds(child, values) for child in formula.children)
    return all(parts) if formula.data == "all" else any(parts) != (formula.data == "negated")


def _logic_latex(formula: Logic, is_inside: bool = False) -> str:
    if isinstance(formula, Token):
        return re.sub(r"\d+", r"_{\g<0>}", formula)
    parts = [_logic_latex(child, is_inside=True) for child in formula.children]
    if formula.data == "negated":
        return f"¬{parts[0]}"
    if is_inside:
        return f"({(' ∨ ' if formula.data == 'any' else ' ∧ ').join(parts)})"
    return ("$ ∨ $" if formula.data == "any" else " ∧ ").join(parts)  # several formulas, so that it wraps


def _is_normal(formula: Logic, allowed: Sequence[str] = ("any", "all", "negated")) -> bool:
    """Whether the connectives, from the root down, come in the order of `allowed`."""
    if isinstance(formula, Token):
        return True
    if formula.data not in allowed:
        return False
    below = () if formula.data == "negated" else allowed[allowed.index(formula.data) :]
    return all(_is_normal(child, below) for child in formula.children)


@dataclass(frozen=True)
class NormalForm(Kind[Logic, Tabulated]):
    """A Boolean formula that is an OR of ANDs of literals. Expected values run from 0…0 to 1…1."""

    variables: tuple[str, ...]

    def form(self) -> Message:
        return say("form.logic", variables=self.variables, first=self.variables[0], last=self.variables[-1])

    def read(self, typed: Typed) -> Logic:
        text = _right_side(typed, limit=4000)
        if isinstance(typed, str) and typed.endswith("'") and not typed.startswith("'"):
            text += "'"  # a last prime, which was taken for a quote
        source = fold(_MARKED.sub(r" ~\1\2", unicodedata.normalize("NFKD", text.strip("$ "))))
        source = re.sub(r"_\{([0-9]+)\}|_", r"\1", source)
        for spellings, sign in _CONNECTIVES.items():
            source = re.sub(spellings, sign, source)
        if re.search(rf"(~\s*){{{MAX_DEPTH // 10}}}", source):
            raise UnreadableError("unreadable.too-big")
        try:
            formula = _logic_parser().parse(source)
        except LarkError:
            raise UnreadableError("unreadable.syntax", text=excerpt(text)) from None
        for name in re.findall(r"[a-z][0-9]*", source):
            if name not in self.variables:
                raise UnreadableError("unreadable.variable", name=excerpt(name), variables=self.variables)
        return formula

    def fault(self, given: Logic, expected: Tabulated) -> Fault | None:
        for bits, wanted in zip(product((0, 1), repeat=len(self.variables)), expected.values, strict=True):
            values = dict(zip(self.variables, bits, strict=True))
            if _holds(given, values) != wanted:
                at = tuple(say("answer.equals", name=name, value=value) for name, value in values.items())
                return Fault(say("wrong.formula", at=at, found=int(not wanted)))
        return None if _is_normal(given) else Fault(say("wrong.not-normal"))

    def write(self, expected: Tabulated) -> str:
        return expected.text

    def typeset(self, given: Logic) -> Text:
        latex = f"${_logic_latex(given)}$"
        return Text(latex, latex)
