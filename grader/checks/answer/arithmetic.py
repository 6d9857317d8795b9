"""Arithmetic that a student typed. It is parsed into a flat list of steps of bounded cost, and never
executed.
"""

import math
import operator
import re
from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from functools import cache
from typing import Any

from lark import Lark, LarkError, Token, Transformer, v_args

from grader.checks.answer.typed import UnreadableError, excerpt
from grader.checks.answer.variables import with_marks

Real = Fraction | int | float
Operations = list[Real | str]  # postfix: numbers, names and operators

TRIGONOMETRY = "sinh cosh tanh asin acos atan sin cos tan sec cot".split()  # noqa: SIM905
# The functions that may take `2x` without brackets.
_APPLIED = "|".join(("exp", "ln", "log2", "log10", "log", *TRIGONOMETRY))
_WORDS = f"sqrt|cbrt|factorial|abs|{_APPLIED}"
_RESERVED = (*_WORDS.split("|"), "binomial", "binom", "comb", "frac", "min", "max", "inf", "pi")
_GRAMMAR = rf"""
    ?start: sum
    ?sum: product | sum SIGN product -> infix
    ?product: signed | product TIMES signed -> infix | product power -> juxtaposed
    ?signed: power | SIGN signed -> prefix
    ?power: postfix | postfix POWER signed -> infix
    ?postfix: atom | postfix SUFFIX -> suffix
    ?atom: NUMBER -> number | NAME -> name | "(" sum ")" | FUNCTION atom -> prefix
         | PAIR "(" sum ("," | ";") sum ")" -> pair | MACRO atom atom -> macro
    SIGN: "+" | "-"
    TIMES: "*" | "/"
    POWER: "^"
    SUFFIX: "!" | "%"
    FUNCTION.2: /{_WORDS}/
    PAIR.3: /(binomial|binom|comb|c|min|max)(?=\s*\()/
    MACRO: /\\[dt]?(frac|binom)/
    NAME: /pi|inf|[a-z]|§[a-z]/
    NUMBER: /([0-9]+([.,][0-9]+|\.)?|\.[0-9]+)(e[-+]?[0-9]{{1,3}})?/
    %ignore /\s+/
"""
_SPELLINGS = str.maketrans(
    {"×": "*", "·": "*", "⋅": "*", "÷": "/", "⁄": "/", "√": "sqrt", "π": "pi", "∞": "inf"}
    | {"[": "(", "]": ")", "{": "(", "}": ")", "½": "(1/2)", "¼": "(1/4)", "¾": "(3/4)"}
    | {"⅓": "(1/3)", "⅔": "(2/3)", "∛": "cbrt"}
)
_NOTATIONS: Mapping[str, str | Callable[[re.Match[str]], str]] = {
    r"^\*\*(.*)\*\*$": r"\1",
    r"\$([^$]*)\$": r"\1",
    r"\\(left|right)\b|\\[,;! ]|\b(math|np|numpy)\.(?=[a-z]{3}|pi\b)": "",
    r"\\(times|cdot)(?![a-z])": "×",
    r"\\(approx|simeq)(?![a-z])|≅|≃|~=": "≈",
    r"\\pm(?![a-z])": "±",
    r"\\(?![dt]?(frac|binom))": "",
    r"\{,\}": ",",
    r"[−–—‑]": "-",
    r"(?i)\bracine( carrée)?( de)?": "sqrt",
    r"log\(([^(),]+), ([^(),]+)\)": r"(log(\1)/log(\2))",
    r"log(_2|_\{2\}|₂)": "log2",
    r"(\d+) ?([½¼¾⅓⅔])": r"(\1+\2)",
    r"sqrt\[3\]": "cbrt",
    r"(?i)\barc(sin|cos|tan)|\b(sin|cos|tan)(\^-1|\^\{-1\}|⁻¹)": r"a\1\2",
    r"\b(ch|sh|th)(?=[(²])": lambda name: {"ch": "cosh", "sh": "sinh", "th": "tanh"}[name[0]],
    r"\|([^|\s](?:[^|]*[^|\s])?)\|(?!\d)": r" abs(\1)",
    r"(?<=\d) ([eE][-+]?\d+)$": r"\1",  # 6.67 e-11
    r"(?<=\d)(?: \.)? (?=10(\^|⁻|[⁰¹²³⁴⁵⁶⁷⁸⁹]))": "×",  # 6.67 10^-11
    r"\b(\d+)(?:C| choose )(\d+)\b": r"binom(\1;\2)",
    r"\b(\d+) parmi (\d+)\b": r"binom(\2;\1)",
    r"(?<=[^\s.])(\.\.\.|…|\.)$": "",
}
_RAISED = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁻ⁿˣ", "0123456789-nx")
# A function, its power as in `sin²x`, and its argument: in brackets, or else like `2x²`.
_APPLICATION = re.compile(
    rf"({_APPLIED})(\^\(?\d\)?)? ?"
    rf"(\((?:[^()]|\([^()]*\))*\)|\d*(?:(?!{_WORDS}|pi|e\^)§?[a-z])+(?:\^(?:\d+|\(\d+\)))?)"
)
_CONSTANTS = {"pi": math.pi, "inf": math.inf}


def _natural(value: Real) -> int:
    if value != int(value) or not 0 <= value <= 170:
        raise ValueError
    return int(value)


def _power(base: Real, exponent: Real) -> Real:
    if type(base) is Fraction and exponent == int(exponent) and -64 <= exponent <= 64:
        return base ** int(exponent)
    return math.pow(base, exponent)


_UNARY: Mapping[str, Callable[[Any], Real]] = {
    "unary-": operator.neg,
    "unary+": operator.pos,
    "unary%": lambda x: x / 100,
    "unary!": lambda x: math.factorial(_natural(x)),
    "unaryfactorial": lambda x: math.factorial(_natural(x)),
    "unarysqrt": math.sqrt,
    "unaryexp": math.exp,
    "unaryln": math.log,
    "unarylog": math.log,
    "unarylog2": math.log2,
    "unarylog10": math.log10,
    "unaryabs": abs,
    "unarycbrt": math.cbrt,
    "unarysec": lambda x: 1 / math.cos(x),
    "unarycot": lambda x: 1 / math.tan(x),
    **{f"unary{name}": getattr(math, name) for name in TRIGONOMETRY if hasattr(math, name)},
}
_BINARY: Mapping[str, Callable[[Any, Any], Real]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
    "^": _power,
    "binomial": lambda n, r: math.comb(_natural(n), _natural(r)),
    "min": min,
    "max": max,
}


@v_args(inline=True)
class _Postfix(Transformer[Token, Operations]):
    def number(self, token: Token) -> Operations:
        return [_tame(Fraction(token.replace(",", ".")))]

    def name(self, token: Token) -> Operations:
        return [_CONSTANTS.get(token, str(token))]

    def infix(self, left: Operations, sign: Token, right: Operations) -> Operations:
        return [*left, *right, str(sign)]

    def juxtaposed(self, left: Operations, right: Operations) -> Operations:
        return [*left, *right, "*"]

    def prefix(self, sign: Token, operand: Operations) -> Operations:
        return [*operand, f"unary{sign}"]

    def suffix(self, operand: Operations, sign: Token) -> Operations:
        return self.prefix(sign, operand)

    def pair(self, name: Token, first: Operations, second: Operations) -> Operations:
        return [*first, *second, str(name) if name in ("min", "max") else "binomial"]

    def macro(self, name: Token, top: Operations, bottom: Operations) -> Operations:
        return [*top, *bottom, "/" if name.endswith("frac") else "binomial"]


@cache
def _parser() -> Lark:
    return Lark(_GRAMMAR, parser="lalr", transformer=_Postfix())


def _tame(value: Real) -> Real:
    """Keeps a number exact while it is small, and makes it a float beyond 128 bits."""
    if not isinstance(value, float) and max(abs(value.numerator), value.denominator).bit_length() > 128:
        return float(value)
    return value


def plain_notation(text: str) -> str:
    """Without what LaTeX, Markdown, Python or a word processor adds."""
    for pattern, meaning in _NOTATIONS.items():
        text = re.sub(pattern, meaning, text)
    return text


def parse(text: str, variables: Sequence[str] = ()) -> Operations:
    """Parses an expression in plain notation. Variables may touch, so `np` is a product."""
    source, marks = with_marks(text, variables, _RESERVED)
    source = re.sub("[⁰¹²³⁴⁵⁶⁷⁸⁹⁻ⁿˣ]+", lambda m: f"^({m[0].translate(_RAISED)})", source.lower())
    source = source.translate(_SPELLINGS).replace("**", "^")
    source = re.sub(r"(?<=[a-z)])\.(?=[a-z(§])", "*", source)
    source = re.sub(r"(binomial|binom|comb|\bc|min|max)\((\d+),(\d+)\)", r"\1(\2;\3)", source)
    if "x" not in variables:
        source = re.sub(r"(?<![e§])(?<!ma)x", "*", source)
    source = _APPLICATION.sub(r"(\1(\3)\2)", source) if variables or "^" in source else source
    try:
        # `1 2` and `0.1.2` are typing errors, not implicit products.
        if re.search(r"[\d%]\s+[\d.]|\d[.,]\d*\.|%\d", source):
            raise LarkError
        program: Operations = _parser().parse(source)  # type: ignore[assignment]
    except (LarkError, ValueError, OverflowError):
        raise UnreadableError("unreadable.syntax", text=excerpt(text)) from None
    program = [marks.get(step, step) if isinstance(step, str) else step for step in program]
    if "e" not in variables:
        program = [math.e if step == "e" else step for step in program]
    for step in program:
        if isinstance(step, str) and step not in _UNARY and step not in _BINARY and step not in variables:
            if variables:
                raise UnreadableError("unreadable.variable", name=step, variables=tuple(variables))
            raise UnreadableError("unreadable.syntax", text=excerpt(text))
    return program


def evaluate(program: Operations, values: Mapping[str, float] | None = None) -> Real:
    """The result, or NaN where there is none: a division by zero, an overflow."""
    stack: list[Real] = []
    try:
        for step in program:
            if not isinstance(step, str):
                stack.append(step)
            elif step in _BINARY:
                right = stack.pop()
                stack.append(_tame(_BINARY[step](stack.pop(), right)))
            elif step in _UNARY:
                stack.append(_tame(_UNARY[step](stack.pop())))
            else:
                stack.append((values or {})[step])
    except (ArithmeticError, ValueError):
        return math.nan
    return stack.pop()
