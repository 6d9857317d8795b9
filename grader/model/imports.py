"""What a piece of Python imports, read from its syntax tree or estimated from its text."""

import ast
import re
from collections.abc import Iterator
from typing import NamedTuple

_PACKAGE = re.compile(r"(?:^|,) *(\w+)")
_COMMENT_OR_IMPORT = re.compile(
    r"^[ \t]*#.*|\b(?:from +(\w+)[\w.]* +import\b|import +([\w., ]+))", re.MULTILINE
)


class Import(NamedTuple):
    """One name of an `import` statement."""

    module: str  # `a.b`, in `import a.b` and in `from a.b import c`
    member: str  # `c` or `*` in the latter, which may itself be a module; empty in the former
    alias: ast.alias

    @property
    def dotted(self) -> str:
        return ".".join(filter(None, (self.module, self.member)))


def imports_in(tree: ast.AST, package: str = "") -> Iterator[Import]:
    """Every import in the tree, at any depth, in source order. A relative import starts from `package`."""
    pending = [tree]
    while pending:
        match node := pending.pop():
            case ast.Import(names):
                yield from (Import(alias.name, "", alias) for alias in names)
            case ast.ImportFrom(module, names, level):
                parents = package.split(".")
                start = parents[: max(len(parents) - level + 1, 0)] if level else []
                source = ".".join(filter(None, (*start, module)))
                yield from (Import(source, alias.name, alias) for alias in names)
            case _:  # expressions, which are most of a tree, hold no statement
                pending += reversed([n for n in ast.iter_child_nodes(node) if not isinstance(n, ast.expr)])


def imported_names(tree: ast.AST, package: str = "") -> set[str]:
    """Every dotted name that may be an imported module: `from a import b` gives `a` and `a.b`."""
    return {name for each in imports_in(tree, package) for name in (each.module, each.dotted) if name}


def packages_in_text(text: str) -> set[str]:
    """The top-level packages that `text` seems to import. There may be too many.

    It parses nothing, so it is quick, and also finds imports inside strings, such as the body of a `%%time`.
    """
    found = _COMMENT_OR_IMPORT.findall(text)
    return {name for first, listed in found for name in _PACKAGE.findall(first or listed)}
