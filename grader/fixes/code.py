"""A student's script, with what the rules need to know of it: blocks, scopes, and the names in them."""

import ast
import builtins
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field

from grader.checks.edits import Edit, SourceText
from grader.model import syntax

BUILT_IN_NAMES = frozenset(dir(builtins))
FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)
LOOPS = (ast.For, ast.While)
_MOST_VARIABLES = 8  # that are tried in one place: those that are used nearest to it


@dataclass(eq=False)
class Scope:
    """A function, or the top level. Dictionaries keep the order of the text, so that results repeat."""

    node: ast.AST
    parameters: list[str] = field(default_factory=list)
    lines: dict[str, list[int]] = field(default_factory=dict)  # where each name stands
    stored: dict[str, int] = field(default_factory=dict)  # the line at which each is first set
    read: Counter[str] = field(default_factory=Counter)
    collections: dict[str, None] = field(default_factory=dict)  # indexed, measured or iterated over
    attributes: dict[str, None] = field(default_factory=dict)  # such as `self.size`
    unset: list[str] = field(default_factory=list)  # read, but defined nowhere


class Code(SourceText):
    def __init__(self, source: str, file: str = "script.py") -> None:
        super().__init__(source)
        self.source, self.lines, self.tree = source, source.split("\n"), syntax.parse(source, file)
        self.top = Scope(self.tree)
        self.parent: dict[ast.AST, ast.AST] = {}
        self.scope: dict[ast.AST, Scope] = {}
        self.definitions: dict[str, ast.AST] = {}  # functions, classes and imports
        self.statements: list[ast.stmt] = []
        self.ever_read: set[str] = set()
        self.compared: set[str] = set()  # the names in a test with `<` or `>`, other than against zero
        self._variables: dict[tuple[object, ...], list[str]] = {}
        self._read(self.tree, self.top)
        for scope in dict.fromkeys(self.scope.values()):
            scope.unset = [name for name in scope.read if not self.is_known(name, scope)]

    def _read(self, node: ast.AST, scope: Scope) -> None:
        self.scope[node] = scope
        if isinstance(node, ast.stmt):
            self.statements.append(node)
        match node:
            case ast.Name(name, context):
                scope.lines.setdefault(name, []).append(node.lineno)
                if isinstance(context, ast.Load):
                    scope.read[name] += 1
                    self.ever_read.add(name)
                else:
                    scope.stored.setdefault(name, node.lineno)
                return
            case ast.arg(name):
                scope.stored.setdefault(name, 0)
            case ast.FunctionDef(name, arguments) | ast.AsyncFunctionDef(name, arguments):
                self.definitions[name] = node
                scope = Scope(node, [each.arg for each in arguments.args if each.arg != "self"])
            case ast.Compare(_, [ast.Lt() | ast.LtE() | ast.Gt() | ast.GtE()], [right]):
                is_sign = getattr(right, "value", None) == 0
                self.compared.update(each.id for each in names_in(node) if not is_sign)
            case ast.ClassDef(name):
                self.definitions[name] = node
            case ast.alias(name, alias):
                self.definitions[(alias or name).partition(".")[0]] = node
            case ast.Attribute(ast.Name("self"), name, ast.Store()):
                self.top.attributes[f"self.{name}"] = None
            case (
                ast.Subscript(ast.Name(name))
                | ast.For(iter=ast.Name(name))
                | ast.comprehension(iter=ast.Name(name))
                | ast.Call(ast.Name("len" | "enumerate" | "max" | "min" | "list" | "sum"), [ast.Name(name)])
                | ast.Call(ast.Attribute(ast.Name(name), "append" | "remove" | "pop" | "count" | "sort"))
            ):
                scope.collections[name] = None
        for child in ast.iter_child_nodes(node):
            self.parent[child] = node
            self._read(child, scope)

    def is_known(self, name: str, scope: Scope) -> bool:
        stored = name in scope.stored or name in self.top.stored
        return stored or name in self.definitions or name in BUILT_IN_NAMES

    def variables(self, at: ast.expr | ast.stmt) -> list[str]:
        """The variables that may have a value at this node, the nearest first."""
        scope = self.scope[at]
        last = max([at.end_lineno or 0, *(loop.end_lineno or 0 for loop in self.loops_around(at))])
        if (key := (scope.node, at.lineno, last)) not in self._variables:
            names = [name for name, line in scope.stored.items() if line <= last and name != "self"]
            names += [name for name in scope.read if name in self.top.stored and name not in scope.stored]
            names.sort(key=lambda name: min(abs(line - at.lineno) for line in scope.lines.get(name, [0])))
            # A parameter that is never read is far from every line, and yet belongs on one.
            unread = [name for name in names[_MOST_VARIABLES:] if name not in scope.lines]
            attributes = self.top.attributes if "self" in scope.stored else ()
            self._variables[key] = [*names[:_MOST_VARIABLES], *unread, *attributes]
        return self._variables[key]

    def loops_around(self, node: ast.AST) -> list[ast.For | ast.While]:
        """The innermost first."""
        loops = []
        while node in self.parent and not isinstance(node := self.parent[node], FUNCTIONS):
            if isinstance(node, LOOPS):
                loops.append(node)
        return loops

    def counters(self, at: ast.AST) -> list[str]:
        """The variables of the loops around a node."""
        heads = (loop.target if isinstance(loop, ast.For) else loop.test for loop in self.loops_around(at))
        return list(dict.fromkeys(name.id for head in heads for name in names_in(head)))

    def block(self, statement: ast.stmt) -> list[ast.stmt]:
        """The list of statements that this one belongs to."""
        return next(each for each in blocks(self.parent[statement]) if statement in each)

    def indent(self, statement: ast.stmt) -> str:
        line = self.lines[statement.lineno - 1]
        return line[: len(line) - len(line.lstrip())]

    def has_own_lines(self, statement: ast.stmt) -> bool:
        """False for `b` in `if a: b` or in `a; b`, and for an `elif`."""
        line = self.lines[statement.lineno - 1]
        return len(self.indent(statement)) == statement.col_offset and not line.lstrip().startswith("elif")

    def text(self, statement: ast.stmt, indent: str) -> list[str]:
        """Its lines, with another indentation."""
        own = self.indent(statement)
        lines = self.lines[statement.lineno - 1 : last_line(statement)]
        return [indent + line.removeprefix(own) if line.strip() else line for line in lines]

    def insert(self, kind: str, after: int, lines: Sequence[str], cost: float) -> Edit:
        return self.replace_lines(kind, after + 1, after, lines, cost)

    def move(self, kind: str, statement: ast.stmt, after: int, indent: str, cost: float) -> Edit:
        first, last, moved = statement.lineno, last_line(statement), self.text(statement, indent)
        if after < first:
            edit = self.replace_lines(kind, after + 1, last, moved + self.lines[after : first - 1], cost)
        else:
            edit = self.replace_lines(kind, first, after, self.lines[last:after] + moved, cost)
        return Edit(kind, first, edit.start, edit.end, edit.old, edit.new, cost)


CodeRule = Callable[[ast.AST, Code], Iterator[Edit]]


def last_line(node: ast.stmt) -> int:
    return node.end_lineno or node.lineno


def blocks(node: ast.AST) -> list[list[ast.stmt]]:
    found = (getattr(node, name, None) for name in ("body", "orelse", "finalbody"))
    return [each for each in found if isinstance(each, list) and each]


def names_in(node: ast.AST) -> list[ast.Name]:
    return [each for each in syntax.walk(node) if type(each) is ast.Name]


def is_docstring(statement: ast.AST) -> bool:
    return isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Constant)
