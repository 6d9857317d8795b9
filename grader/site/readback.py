"""Shows a typed answer as the grader understands it. It says nothing of whether the answer is right."""

import math
from fractions import Fraction
from typing import Any

from lark import Token
from markupsafe import Markup, escape

from grader.checks.answer.arithmetic import Operations
from grader.checks.answer.formulas import Formula, Logic, NormalForm
from grader.checks.answer.numeric import Quantity
from grader.checks.answer.sheet import FILE, sheet_in
from grader.checks.answer.spec import solved
from grader.checks.answer.typed import UnreadableError
from grader.checks.answer.values import refuse_repeats
from grader.course.load import Course
from grader.course.spec import Exercise
from grader.model.maths import Maths, as_mathml
from grader.model.messages import Translator, say
from grader.reports.html import environment
from grader.reports.typesetting import typeset
from grader.site.forms import sheet_text

# The precedence of a piece of a formula, which decides where it needs brackets.
_SUM, _PRODUCT, _POWER, _ATOM = range(4)
_Piece = tuple[str, int]


def read_back(course: Course, exercise: Exercise, key: str, text: str, t: Translator) -> tuple[bool, str]:
    """Whether the answer can be read, and HTML that shows its meaning or says why it has none."""
    sheet = sheet_in(course, {FILE: sheet_text(course, {exercise.id: {key: text}}, "", t).encode()})
    if not (entries := sheet.answers.get((exercise.id, key))):
        problem = next(iter(sheet.problems.values()), None)
        return not problem, typeset(problem.message, t) if problem else ""
    kind, entry = solved(course, exercise, key).kind, entries[0]
    try:
        if entry.problem:
            return False, typeset(entry.problem, t)
        refuse_repeats(entry.value)
        given = kind.read(entry.value)
    except UnreadableError as error:
        return False, typeset(error.reason, t)
    if drawings := kind.draw(given, say("site.read-as")):
        macros: Any = environment(t).get_template("exhibits.html").module
        return True, macros.exhibits(drawings)
    if isinstance(kind, Formula | NormalForm):
        latex = _formula(given) if isinstance(kind, Formula) else _logic(given)[0]
        shown = Markup(as_mathml(Maths(rf"\displaystyle {latex}"), t.lang))
    else:
        shown = escape(_in_words(given, t) or entry.text)
    return True, Markup("<span>{}</span> <b>{}</b>").format(t.say("site.read-as"), shown)


def _in_words(value: object, t: Translator) -> str:
    """A value in words. Empty for a course's own type of value."""
    match value:
        case bool():
            return t.say("handout.true" if value else "handout.false")
        case Quantity():
            return _in_words(value.value, t)
        case str() | int():
            return t(value)
        case float() | Fraction():
            return t(float(value)).replace("inf", "∞")
        case dict():
            return " ; ".join(f"{name} → {_in_words(item, t)}" for name, item in value.items())
        case list() | tuple():
            return f"({(' ; ' if t.lang == 'fr' else ', ').join(_in_words(item, t) for item in value)})"
    return ""


def _formula(steps: Operations) -> str:
    stack: list[_Piece] = []
    for step in steps:
        if not isinstance(step, str):
            stack.append(({math.pi: r"\pi", math.inf: r"\infty"}.get(float(step), f"{step:.10g}"), _ATOM))
        elif step.startswith("unary"):
            stack.append(_unary(step.removeprefix("unary"), stack.pop()))
        elif step in ("+", "-", "*", "/", "^", "binomial"):
            right = stack.pop()
            stack.append(_binary(step, stack.pop(), right))
        else:
            stack.append((step, _ATOM))
    return stack.pop()[0]


def _held(piece: _Piece, least: int) -> str:
    return piece[0] if piece[1] >= least else rf"\left({piece[0]}\right)"


def _unary(sign: str, operand: _Piece) -> _Piece:
    match sign:
        case "+" | "-":
            return sign + _held(operand, _PRODUCT), _SUM
        case "!" | "factorial" | "%":
            return _held(operand, _ATOM) + (r"\%" if sign == "%" else "!"), _POWER
        case "sqrt":
            return rf"\sqrt{{{operand[0]}}}", _POWER
    return rf"\{sign.replace('2', '_2')}\left({operand[0]}\right)", _POWER


def _binary(sign: str, left: _Piece, right: _Piece) -> _Piece:
    match sign:
        case "+" | "-":
            return f"{left[0]} {sign} {_held(right, _PRODUCT)}", _SUM
        case "*":
            return rf"{_held(left, _PRODUCT)} \times {_held(right, _PRODUCT)}", _PRODUCT
        case "/":
            return rf"\frac{{{left[0]}}}{{{right[0]}}}", _POWER
        case "^":
            return f"{{{_held(left, _ATOM)}}}^{{{right[0]}}}", _POWER
    return rf"\binom{{{left[0]}}}{{{right[0]}}}", _ATOM


def _logic(formula: Logic) -> _Piece:
    if isinstance(formula, Token):
        return f"{formula[0]}_{{{formula[1:]}}}" if formula[1:] else str(formula), _ATOM
    parts = [_held(_logic(child), _POWER) for child in formula.children]
    if formula.data == "negated":
        return rf"\neg {parts[0]}", _POWER
    return (r" \wedge " if formula.data == "all" else r" \vee ").join(parts), _SUM
