"""Reads a script as logical lines of code and of comment, and finds the functions that they make up.

`ast` drops comments, and both it and `tokenize` fail on a broken script. This reader never fails, so a syntax
error elsewhere in a file does not change the verdict on its form.
"""

import builtins
import keyword
import re
from collections.abc import Iterable, Iterator, Sequence
from difflib import SequenceMatcher
from enum import Enum, auto
from functools import lru_cache

from msgspec import Struct

from grader.checks.form.vocabulary import identifiers, name_parts
from grader.model.scripts import Script
from grader.model.verdicts import Place

_TOKEN = r"""
    (?P<comment> \#[^\n]*+ )
  | [rRuUfFbB]{0,2} (?P<long> \"{3}|'{3} ) (?P<block> (?: \\.? | (?!(?P=long) STOP ) [^\\] )*+ )
    (?P<closed> (?P=long) )?
  | [rRuUfFbB]{0,2} (?P<short> ["'] ) (?P<string> (?: \\.? | (?!(?P=short)) [^\\\n] )*+ ) (?P=short)?
  | (?P<statement> \n (?=[ \t]*+ (?:def|class|return|import|while)\b) )
  | \\\n | \w++ | [ \t]++ | .
"""
_TOKENS = re.compile(_TOKEN.replace("STOP", ""), re.VERBOSE | re.DOTALL)
# Where a triple quote is left open, a `def` ends the string: the functions after it are still seen.
_TOKENS_UNCLOSED = re.compile(_TOKEN.replace("STOP", r"| \n[ \t]*+def[ ]"), re.VERBOSE | re.DOTALL)
_ONLY_STRINGS = re.compile(r'[( ]*+(?:"" *+)++[); ]*+')
_INLINE_DOCSTRING = re.compile(r'def [^"]*: ?""(?:;|$)')
_MODULE_FIELD = re.compile(r'__(authors?|date|created|title)__(?: ?:[^=]++)? ?= ?[][(), "]++')
_ESCAPED_SPACE = re.compile(r"\\[nt\n]")


class LineKind(Enum):
    BLANK = auto()
    COMMENT = auto()
    STRING = auto()  # a string on its own, such as a docstring
    FIELD = auto()  # such as `__author__ = "..."`
    CODE = auto()


class SourceLine(Struct, frozen=True):
    kind: LineKind
    number: int
    indent: int
    code: str  # on one line, with each string emptied to `""`
    prose: str  # the text of a comment or lone string; for code, of the comments beside it

    @property
    def is_prose(self) -> bool:
        return self.kind in (LineKind.COMMENT, LineKind.STRING, LineKind.FIELD)


@lru_cache(maxsize=8)  # each of the three checks reads the same scripts
def read_lines(source: str) -> Sequence[SourceLine]:
    source = source.lstrip("\ufeff") + "\n"
    tokens = list(_TOKENS.finditer(source))
    if tokens[-1]["long"] and not tokens[-1]["closed"]:
        tokens = list(_TOKENS_UNCLOSED.finditer(source))
    lines = []
    number = 1
    for group in _logical_lines(tokens):
        lines.append(_line(number, group))
        number += 1 + sum(token[0].count("\n") for token in group)
    return lines


def prose_of(lines: Sequence[SourceLine]) -> str:
    return "\n".join(line.prose for line in lines)


def _logical_lines(tokens: list[re.Match[str]]) -> Iterator[list[re.Match[str]]]:
    group: list[re.Match[str]] = []
    depth = 0
    for token in tokens:
        # A keyword that cannot stand between brackets closes those left open.
        if token["statement"] or (token[0] == "\n" and depth <= 0):
            yield group
            group, depth = [], 0
        else:
            group.append(token)
            depth += (token[0] in ("(", "[", "{")) - (token[0] in (")", "]", "}"))
    if group:
        yield group


def _line(number: int, tokens: list[re.Match[str]]) -> SourceLine:
    pieces, comments, strings = [], [], []
    about = ""  # in a signature over several lines, a comment is about the parameter that opens its line
    for token in tokens:
        if token[0] == "\n" or (about == "\n" and token[0].isidentifier()):
            about = token[0]
        if token["comment"]:
            remark = token[0].lstrip("#").removeprefix(" ")
            comments.append(
                f"{about}: {remark}" if about.strip() and not remark.startswith("type:") else remark
            )
        elif token["long"] or token["short"]:
            strings.append(_ESCAPED_SPACE.sub("\n", token["block"] or token["string"] or ""))
            pieces.append('""')
        else:
            pieces.append(" " if token[0] == "\\\n" else token[0])
    text = "".join(pieces).expandtabs()
    code = " ".join(text.split())
    indent = len(text) - len(text.lstrip())
    if not code:
        return SourceLine(
            LineKind.COMMENT if comments else LineKind.BLANK, number, indent, "", "\n".join(comments)
        )
    if _ONLY_STRINGS.fullmatch(code):
        return SourceLine(LineKind.STRING, number, indent, "", "\n".join(strings + comments))
    if _INLINE_DOCSTRING.match(code):
        comments.append(strings[0])
    if field := _MODULE_FIELD.fullmatch(code):
        return SourceLine(LineKind.FIELD, number, indent, "", f"{field[1]}: {', '.join(strings)}")
    return SourceLine(LineKind.CODE, number, indent, code, "\n".join(comments))


_DEF = re.compile(r"(?:async )?def (\w++) ?(?:\[.{1,200}?\] ?)?\(")
_GIVES_VALUE = re.compile(r"\b(?:return\b ?+(?!None$|\( ?\)$|;|$)|yield\b)")
_SIGNATURE_TOKEN = re.compile(r"\w+|.")
_PARAMETER = re.compile(r"[* ]*+(\w++) ?(: ?[^= ])?")
_RESULT_TYPE = re.compile(r" ?-> ?[^: ]")
_INLINE_BODY = re.compile(r"\) ?(?:->[^:)]*+)?: ?.")
_CODE_TOKEN = re.compile(r"\. ?\w+|\w+|\S")  # an attribute goes with its dot
_CALLED = re.compile(r"(\w++) ?\(")
_CALLING = " calling "
_RESERVED = {*keyword.kwlist, *vars(builtins)}
_SAME_NAME = 0.9  # a letter more or less in a dozen
_BLANKS_ABOVE = 2


class Parameter(Struct, frozen=True):
    name: str
    annotated: bool


class OwnFunction(Struct):
    name: str
    place: Place
    parameters: tuple[Parameter, ...]  # without `self` or `cls`
    result_annotated: bool
    comment: str
    returns_value: bool = False
    code: list[str] = []  # its lines, the `def` included


class _OpenDefinition(Struct):
    indent: int
    function: OwnFunction | None = None  # None for a class
    comment: str = ""
    provided: bool = False


def own_functions(
    script: Script, provided: Sequence[str], handed_out: Iterable[Script] = ()
) -> list[OwnFunction]:
    """Functions, methods and nested functions, apart from the `provided` ones and what lies in them. One that
    has a provided function's code is that function renamed, if the `handed_out` texts show that code.
    """
    given = (each for text in handed_out for each in split_script(text, ())[0] if each.name in provided)
    shapes = set(map(_shape, given))
    return [each for each in split_script(script, provided)[0] if not (shapes and _shape(each) in shapes)]


def _shape(function: OwnFunction) -> tuple[object, ...]:
    """Its code, with each name that the student is free to choose replaced by a number."""
    numbers: dict[str, int] = {}
    return tuple(
        numbers.setdefault(token, len(numbers)) if token.isidentifier() and token not in _RESERVED else token
        for line in function.code
        for token in _CODE_TOKEN.findall(line)
    )


def split_script(script: Script, provided: Sequence[str]) -> tuple[list[OwnFunction], list[SourceLine]]:
    """The student's own functions, and the code outside any function."""
    lines = read_lines(script.source)
    functions, outside = [], []
    scopes: list[_OpenDefinition] = []
    for index, line in enumerate(lines):
        if line.kind is not LineKind.CODE:
            continue
        while scopes and scopes[-1].indent >= line.indent:
            scopes.pop()
        parent = scopes[-1] if scopes else None
        if match := _DEF.match(line.code):
            owner = parent if parent and not parent.function else None
            function = _function(script.file, match, lines, index, owner)
            given = (
                bool(parent and parent.provided)
                or is_provided(function.name, provided)
                or _signature(function) in provided
            )
            scopes.append(_OpenDefinition(line.indent, function, provided=given))
            if not given:
                functions.append(function)
        elif line.code.startswith("class "):
            scopes.append(_OpenDefinition(line.indent, comment=_comment(lines, index)))
        elif not parent:
            outside.append(line)
        if scopes and (current := scopes[-1].function):
            current.code.append(line.code)
            current.returns_value |= bool(_GIVES_VALUE.search(line.code))
    outlines = {_outline(*each.partition(_CALLING)[::2]) for each in provided if _CALLING in each}
    return [each for each in functions if not (outlines and _outline_of(each) in outlines)], outside


def _signature(function: OwnFunction) -> str:
    """The parameters, as in `(low, high)`, by which a provided function is recognised if it was renamed."""
    return f"({', '.join(parameter.name for parameter in function.parameters)})"


def _outline(parameters: str, calls: str) -> tuple[int, frozenset[str]]:
    """How many parameters a function has, and what it calls, from `(_, _) calling plot, show`."""
    return len(identifiers(parameters)), frozenset(identifiers(calls))


def _outline_of(function: OwnFunction) -> tuple[int, frozenset[str]]:
    called = frozenset(_CALLED.findall("\n".join(function.code[1:])))
    return len(function.parameters), called - set(keyword.kwlist)


def is_provided(name: str, provided: Iterable[str]) -> bool:
    """Whether `name` is one of `provided`, give or take accents, case, a typing slip or a suffix."""
    return any(_is_named_after(name, given) for given in provided if not given.startswith("("))


@lru_cache(maxsize=1000)
def _is_named_after(name: str, given: str) -> bool:
    parts, original = name_parts(name), name_parts(given)
    target = "".join(original)
    for count in range(1, len(original) + 2):
        start = "".join(parts[:count])
        # After a one-word name, another word makes another function: `sort` and `sort_rows`.
        suffix = len(original) > 1 or all(len(part) < 2 or part.isdigit() for part in parts[count:])
        close = abs(len(start) - len(target)) <= 2
        if suffix and close and SequenceMatcher(None, start, target).ratio() >= _SAME_NAME:
            return True
    return False


def _function(
    file: str, start: re.Match[str], lines: Sequence[SourceLine], index: int, owner: _OpenDefinition | None
) -> OwnFunction:
    """The function whose `def` is at `index`. `owner` is the class of a method."""
    line, comment = lines[index], _comment(lines, index)
    texts, rest = _split_signature(line.code[start.end() :])
    parameters = [Parameter(m[1], bool(m[2])) for m in map(_PARAMETER.match, texts) if m]
    bound = owner and lines[index - 1].code != "@staticmethod"
    if parameters and (bound or parameters[0].name == "self"):
        del parameters[0]
    if owner and start[1] == "__init__":
        comment, owner.comment = f"{comment}\n\n{owner.comment}", ""
    return OwnFunction(
        start[1], Place(file, line.number), tuple(parameters), bool(_RESULT_TYPE.match(rest)), comment
    )


def _split_signature(text: str) -> tuple[list[str], str]:
    """From what follows the opening bracket: each parameter's text, and what follows the closing one."""
    texts: list[str] = []
    start = depth = 0
    in_lambda = False
    for token in _SIGNATURE_TOKEN.finditer(text):
        depth += (token[0] in ("(", "[", "{")) - (token[0] in (")", "]", "}"))
        if depth < 0:
            return [*texts, text[start : token.start()]], text[token.end() :]
        if depth == 0 and token[0] in ("lambda", ":"):
            in_lambda = token[0] == "lambda"
        elif depth == 0 and token[0] == "," and not in_lambda:
            texts.append(text[start : token.start()])
            start = token.end()
    last, arrow, result = text[start:].partition("->")
    return [*texts, last.rstrip(": ")], arrow + result


def _comment(lines: Sequence[SourceLine], index: int) -> str:
    """The prose above, beside and under the `def` or `class` at `index`."""
    return "\n\n".join(filter(None, [_above(lines, index), lines[index].prose, _under(lines, index)]))


def _above(lines: Sequence[SourceLine], index: int) -> str:
    indent = lines[index].indent
    while index and lines[index - 1].code.startswith("@"):
        index -= 1
    end = index
    while end and index - end < _BLANKS_ABOVE and lines[end - 1].kind is LineKind.BLANK:
        end -= 1
    start = end
    while start and lines[start - 1].is_prose and lines[start - 1].indent <= indent + 1:
        start -= 1
    # Across a gap, the comment that opens the file is its header.
    return "" if start == 0 and end < index else prose_of(lines[start:end])


def _under(lines: Sequence[SourceLine], index: int) -> str:
    if _INLINE_BODY.search(lines[index].code) and not lines[index].code.endswith(":"):
        return ""  # the body is on the same line: what follows belongs to something else
    end = index + 1
    while end < len(lines) and (
        lines[end].kind is not LineKind.CODE or lines[end].code.startswith(("global ", "nonlocal "))
    ):
        end += 1
    return prose_of(lines[index + 1 : end])
