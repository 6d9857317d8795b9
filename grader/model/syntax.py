"""Parses Python, including the syntax of releases newer than the one that runs the grader.

A script that this Python rejects is written again in older syntax, line for line, and parsed once more.
"""

import ast
import re
import sys
import warnings
from contextlib import suppress
from functools import cache

_STRING_OR_COMMENT = re.compile(r"""#[^\n]*|(?:(?<!\w)([a-zA-Z]{1,2}))?('''|\"\"\"|'|")""")
_FIELD = "_field_of_f_string_{}_"
_TYPE_PARAMETERS = r"\[(?:[^][\n]|\[[^][\n]*\])+\]"
_OLDER_FORMS = (
    # 3.12: `def first[T](items)`, `class Stack[T]:` and `type Pair = ...`, whose value is never evaluated.
    (rf"^([ \t]*(?:async +def|def|class) +\w+) *{_TYPE_PARAMETERS}", r"\1"),
    (rf"^([ \t]*)type +(\w+) *(?:{_TYPE_PARAMETERS})? *=(?!=)", r"\1\2 = object; lambda:"),
    # 3.14: `except ValueError, TypeError:`
    (r"^([ \t]*except\*? +)([\w.]+(?: *, *[A-Z][\w.]*)+) *:", r"\1(\2):"),
)


def parse(text: str, file: str) -> ast.Module:
    """Raises the `SyntaxError` of the text as it was written, if no form of it parses."""
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        try:
            return ast.parse(text, file)
        except SyntaxError as error:
            with suppress(ValueError, IndexError, RecursionError):
                try:
                    return _parse_newer(text, file)
                except SyntaxError as later:
                    # The first error was only new syntax, and must not be blamed for a real one below it.
                    if later.filename == file and (later.lineno or 0) > (error.lineno or 0):
                        raise later from None
            raise error


def walk(*roots: ast.AST) -> list[ast.AST]:
    """The nodes that `ast.walk` gives, in its order, several times faster."""
    nodes = list(roots)
    for node in nodes:
        for field in _branches(node._fields):
            if type(value := getattr(node, field, None)) is list:
                nodes += [item for item in value if isinstance(item, ast.AST)]
            elif isinstance(value, ast.AST):
                nodes.append(value)
    return nodes


def names_in(*roots: ast.AST) -> set[str]:
    return {node.id for node in walk(*roots) if isinstance(node, ast.Name)}


@cache
def _branches(fields: tuple[str, ...]) -> tuple[str, ...]:
    """A node's fields, less the commonest that hold no node."""
    plain = fields if fields == ast.Constant._fields else ("id", "attr", "type_comment")
    return tuple(field for field in fields if field not in plain)


def may_need_newer_python(code: str | None) -> bool:
    """Whether the code seems to have a template string (Python 3.14), for which there is no older form."""
    return sys.version_info < (3, 14) and bool(re.search(r"""[=(,]\s*r?t["']""", code or ""))


def _parse_newer(text: str, file: str) -> ast.Module:
    scanner = _FStringScanner(text)
    older = scanner.without_fields() if sys.version_info < (3, 12) else text
    for pattern, replacement in _OLDER_FORMS:
        older = re.sub(pattern, replacement, older, flags=re.MULTILINE)
    tree = ast.parse(older, file)
    for node in list(ast.walk(tree)):
        if isinstance(node, ast.FormattedValue) and (
            field := scanner.fields.get(getattr(node.value, "id", ""))
        ):
            statement = _parse_newer(field[1], "<f-string>").body[0]
            assert isinstance(statement, ast.Expr)
            node.value = ast.increment_lineno(statement.value, field[0])
    return tree


class _FStringScanner:
    """Replaces each `{expression}` of an f-string by a name, and keeps it in `fields` to be parsed apart.

    From Python 3.12, such an expression can hold the string's own quotes, backslashes and line ends.
    """

    def __init__(self, text: str) -> None:
        self.fields: dict[str, tuple[int, str]] = {}  # by name: the lines before it, and the expression
        self._text, self._at = text, 0

    def without_fields(self) -> str:
        parts = []
        while found := _STRING_OR_COMMENT.search(self._text, self._at):
            parts += [self._text[self._at : found.start()], self._token(found)]
        return "".join(parts) + self._text[self._at :]

    def _token(self, opening: re.Match[str]) -> str:
        """Reads the comment or the string that `opening` begins."""
        self._at = opening.end()
        if not opening[2]:
            return opening[0]
        prefix, quote = (opening[1] or "").lower(), opening[2]
        string = opening[0] + self._literal(quote, prefix) + quote
        self._at += len(quote)
        # A field that spanned several lines is now one name. Empty strings on continued lines keep the line
        # count.
        lost = self._text.count("\n", opening.start(), self._at) - string.count("\n")
        return string + ' \\\n""' * lost

    def _literal(self, end: str, prefix: str) -> str:
        """Reads the inside of a string, or of a format specification, up to `end`."""
        text, parts, formatted = self._text, [], prefix in ("f", "rf", "fr")
        while not text.startswith(end, self._at):
            start, char = self._at, text[self._at]
            if formatted and char == "{" and (end == "}" or text[start + 1] != "{"):
                parts.append(self._field())
                continue
            if prefix == "f" and text.startswith("\\N{", start):
                self._at = text.index("}", start) + 1
            else:
                is_pair = text[start + 1] not in "{}" if char == "\\" else formatted and char == "{"
                self._at += 2 if is_pair else 1
            parts.append(text[start : self._at])
        return "".join(parts)

    def _field(self) -> str:
        text, start, depth = self._text, self._at + 1, 0
        self._at = start
        while depth or text[self._at] not in "}:!" or text.startswith("!=", self._at):
            if found := _STRING_OR_COMMENT.match(text, self._at):
                self._token(found)
            else:
                depth += (text[self._at] in "([{") - (text[self._at] in ")]}")
                self._at += 1
        written = text[start : self._at]
        rest = self._literal("}", "f")  # the conversion and the format
        self._at += 1
        if not written.strip():
            raise ValueError("an empty field")
        if written.rstrip().endswith("="):  # `{x=}` shows its own text, then the value
            shown = self._named(start, repr(written), "")
            return shown + self._named(start, written.rstrip()[:-1], rest or "!r")
        return self._named(start, written, rest)

    def _named(self, start: int, expression: str, rest: str) -> str:
        name = _FIELD.format(len(self.fields))
        self.fields[name] = self._text.count("\n", 0, start), f"({expression}\n)"
        return "{" + name + rest + "}"


def last_name(node: ast.AST) -> str:
    """`w` for `w`, `self.w` and `w[0]`."""
    if isinstance(node, ast.Subscript):
        return last_name(node.value)
    return str(getattr(node, "id", None) or getattr(node, "attr", ""))
