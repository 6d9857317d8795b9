"""Writes a parsed formula in LaTeX, to show how it was read."""

import math
import re
from collections.abc import Mapping

from grader.checks.answer.arithmetic import TRIGONOMETRY, Operations
from grader.checks.answer.variables import variable_latex

# For each operator: its LaTeX, how tightly its result binds, and how tightly each operand must.
_SUM, _PRODUCT, _POWER, _ATOM = range(4)
_LATEX: Mapping[str, tuple[str, int, tuple[int, ...]]] = {
    "+": ("{} + {}", _SUM, (_SUM, _SUM)),
    "-": ("{} - {}", _SUM, (_SUM, _PRODUCT)),
    "*": (r"{} \, {}", _PRODUCT, (_PRODUCT, _PRODUCT)),
    "/": (r"\frac{{{}}}{{{}}}", _POWER, (_SUM, _SUM)),
    "^": ("{{{}}}^{{{}}}", _POWER, (_ATOM, _SUM)),
    "binomial": (r"\binom{{{}}}{{{}}}", _ATOM, (_SUM, _SUM)),
    "unary-": ("-{}", _SUM, (_PRODUCT,)),
    "unary+": ("+{}", _SUM, (_PRODUCT,)),
    "unary%": (r"{} \%", _POWER, (_ATOM,)),
    "unary!": ("{}!", _POWER, (_ATOM,)),
    "unaryfactorial": ("{}!", _POWER, (_ATOM,)),
    "unarysqrt": (r"\sqrt{{{}}}", _POWER, (_SUM,)),
    "unarylog2": (r"\log_2({})", _ATOM, (_SUM,)),
    "unarylog10": (r"\log_{{10}}({})", _ATOM, (_SUM,)),
    "unaryabs": ("|{}|", _ATOM, (_SUM,)),
    "unarycbrt": ("{{{}}}^{{1/3}}", _POWER, (_ATOM,)),
    **{name: (rf"\{name}({{}}, {{}})", _ATOM, (_SUM, _SUM)) for name in ("min", "max")},
    **{
        f"unary{name}": (rf"\{re.sub('^a', 'arc', name)}({{}})", _ATOM, (_SUM,))
        for name in ("exp", "ln", "log", *TRIGONOMETRY)
    },
}
_SYMBOLS = {math.pi: "π", math.e: "e", math.inf: "∞"}


def as_latex(program: Operations) -> str:
    stack: list[tuple[str, int]] = []
    for step in program:
        if not isinstance(step, str):
            stack.append((_SYMBOLS.get(float(step), f"{float(step):.12g}"), _ATOM))
        elif step in _LATEX:
            template, binds, needs = _LATEX[step]
            taken = [stack.pop() for _ in needs][::-1]
            operands = [
                text if has >= need else f"({text})" for (text, has), need in zip(taken, needs, strict=True)
            ]
            if step == "*" and re.match(r"\{*\d|\\frac", operands[1]):
                template = "{} × {}"
            stack.append((template.format(*operands), binds))
        else:
            stack.append((variable_latex(step), _ATOM))
    return stack.pop()[0]
