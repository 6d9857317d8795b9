"""Mathematics that an author wrote as LaTeX between dollar signs: as MathML for pages, or on one line."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Callable
from functools import cache, lru_cache
from html import escape, unescape
from itertools import pairwise
from typing import TYPE_CHECKING, NamedTuple

from grader.model.lazy import deferred_imports

if TYPE_CHECKING:
    from xml.etree.ElementTree import Element

# Pandoc's rule, under which prices stay text: no space just inside the signs, and no digit just outside.
FORMULA = re.compile(r"\$\$([^$`]+)\$\$|(?<![\\\w$])\$(?![\s$])([^$`]*[^\s\\$`])\$(?!\w)")
_CODE_OR_FORMULA = re.compile(rf"(?s:```.*?```)|`[^`\n]+`|{FORMULA.pattern}")
_ATTRIBUTES = frozenset(
    {"accent", "columnalign", "displaystyle", "fence", "form", "linethickness", "lspace", "mathvariant"}
    | {"maxsize", "minsize", "movablelimits", "rspace", "stretchy", "width"}
)
_SPACED = frozenset("=<>≤≥≠≈+−±×∩∪∈⊆∧∨→↦")
_RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")


class Maths(NamedTuple):
    latex: str
    display: bool = False  # on a line of its own

    @classmethod
    def of(cls, match: re.Match[str]) -> Maths:
        return cls(match[1] or match[2], bool(match[1]))


@lru_cache(maxsize=4096)
def split_maths(text: str) -> tuple[str | Maths, ...]:
    """The text and its formulas, in order. Dollar signs in code are left alone."""
    pieces: list[str | Maths] = []
    end = 0
    for match in _CODE_OR_FORMULA.finditer(text) if "$" in text else ():
        if match.lastindex:
            pieces += [text[end : match.start()], Maths.of(match)]
            end = match.end()
    return (*pieces, text[end:])


@lru_cache(maxsize=2048)
def as_mathml(maths: Maths, lang: str) -> str:
    """Safe to put in a page, whatever the formula holds. One that cannot be read is shown as written."""
    root = _tree(maths.latex, lang)
    if root is None:
        return escape(f"${maths.latex}$")
    opening = '<math display="block">' if maths.display else "<math>"
    return f"{opening}{''.join(map(_markup, root))}</math>"


@lru_cache(maxsize=2048)
def as_line(maths: Maths, lang: str) -> str:
    """For terminals, mail and starter files: `w0 + Σ wi xi`, `2^(n − 1)`."""
    root = _tree(maths.latex, lang)
    return f"${maths.latex}$" if root is None else " ".join(_line(root).split())


@cache
def _converter() -> Callable[[str], Element]:
    # One comes with an XML module, and brings HTTP and TLS. With the other it looks up its own version.
    with deferred_imports("urllib.request"), deferred_imports("importlib.metadata", version=str):
        from latex2mathml.converter import convert_to_element
    return convert_to_element


def _tree(latex: str, lang: str) -> Element | None:
    convert = _converter()
    # A French number that was filled in has its comma already, which LaTeX would take for punctuation.
    source = re.sub(r"(?<=\d),(?=\d)", ".", latex) if lang == "fr" else latex
    try:
        root: Element = convert(source)
    except Exception:  # the converter's errors share no base class
        return None
    for element in root.iter():
        element.text = unescape(element.text or "")
        if element.tag == "mi" and len(element.text) == 1 and _is_operator(element.text):
            element.tag = "mo"  # typed as `≤` rather than as `\le`
        if element.tag == "mn" and lang == "fr":
            element.text = element.text.replace(".", ",")
        if element.tag == "mo" and element.text.isalpha():  # such as Pr, which takes no operator's spacing
            element.tag, element.attrib = "mi", {}
    for parent in root.iter():
        for before, sign in pairwise(parent):
            if before.tag == "mo" and before.text not in (")", "]", "|", "!") and sign.text in ("−", "+"):
                sign.set("form", "prefix")
    return root[0]


def _is_operator(sign: str) -> bool:
    return unicodedata.category(sign) == "Sm" and sign not in "∞∂∅"


def _markup(element: Element) -> str:
    """The converter's own serialiser does not escape text, and keeps links and styles."""
    kept = {name: value for name, value in element.attrib.items() if name in _ATTRIBUTES}
    if element.text in ("/", "|"):
        kept |= {"lspace": "0", "rspace": "0"}
    attributes = "".join(f' {name}="{escape(value)}"' for name, value in kept.items())
    inside = escape(element.text or "") + "".join(map(_markup, element))
    return f"<{element.tag}{attributes}>{inside}</{element.tag}>"


def _line(element: Element) -> str:
    parts = [_line(child) for child in element]
    match element.tag, parts:
        case "mfrac", [top, bottom] if element.get("linethickness") == "0":
            return f"{top}; {bottom}"
        case "mfrac", [top, bottom]:
            return "½ " if (top, bottom) == ("1", "2") else f"{_grouped(top)}/{_grouped(bottom)} "
        case "msqrt", _:
            return "√" + _grouped("".join(parts))
        case "msub" | "munder", [base, index]:
            return f"{base.strip()}{index if index.isalnum() else '_' + _grouped(index)} "
        case "msup" | "mover", [base, power]:
            return base.strip() + _power(power)
        case "msubsup" | "munderover", [base, index, power]:
            return f"{base.strip()}_{_grouped(index)}{_power(power)} "
        case "mtable" | "mtr", _:
            return ("; " if element.tag == "mtable" else ", ").join(parts)
        case "mspace", _:
            return " "
        case _, []:
            text = element.text or ""
            return (
                f" {text} "
                if text in _SPACED and element.get("form") != "prefix"
                else {",": ", ", "∑": " Σ ", "∏": " Π "}.get(text, text)
            )
    for at, child in enumerate(element[1:-1], 1):
        if child.get("linethickness") == "0":  # a binomial coefficient, as students type it
            parts[at - 1], parts[at + 1] = " C(", ") "
    line = re.sub(r"^ ([−+±]) ", r"\1", "".join(parts))  # a sign, not an operation
    return re.sub(r"(?<=[(\[]) +| +(?=[)\],/])", "", line)


def _grouped(text: str) -> str:
    text = text.strip()
    return text if re.fullmatch(r"\w|[\d.,]+|\w*\([^()]*\)", text) else f"({text})"


def _power(text: str) -> str:
    if re.fullmatch("[0-9]+", text):
        return text.translate(_RAISED)
    return text if text == "′" else f"^{_grouped(text)} "
