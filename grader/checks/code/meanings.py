"""Works out what an expression may refer to: something from a library, or the student's own code.

Aliases are followed whatever the order of the assignments, so an expression has a set of possible meanings.
"""

from __future__ import annotations

import ast
import builtins
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from grader.checks.code.scopes import COMPREHENSIONS, FUNCTIONS, NameBinding, NameScope, Scopes


@dataclass(frozen=True)
class External:
    """A module, or something in one. The built-ins are in `builtins`."""

    dotted: str


@dataclass(frozen=True)
class Own:
    """The student's function, class or module. An instance goes by its class."""

    node: ast.AST


@dataclass(frozen=True)
class Namespace:
    """The dictionary that `vars(x)`, `x.__dict__` or `globals()` gives."""

    of: Meaning


@dataclass(frozen=True)
class Other:
    foreign: bool  # certainly not of a student's class: a list, a number, a library's result


Meaning = External | Own | Namespace | Other | str  # a string stands for itself
UNKNOWN, FOREIGN = Other(foreign=False), Other(foreign=True)
BUILTINS = External("builtins")

_LITERALS = (ast.List, ast.Tuple, ast.Set, ast.Dict, ast.JoinedStr, *COMPREHENSIONS)
_MAKERS = ("list", "tuple", "set", "dict", "str", "sorted", "collections.deque", "numpy.array")
_IMPORTERS = ("builtins.__import__", "importlib.__import__", "importlib.import_module")
_LONGEST_NAME = 200
_MOST_MEANINGS = 50


class AttributeAccess(NamedTuple):
    """`x.name`, however it is spelt. `names` holds None if the name is computed as the program runs."""

    owners: frozenset[Meaning]
    names: frozenset[str | None]


class Meanings:
    def __init__(self, scopes: Scopes) -> None:
        self._scopes = scopes
        self._known: dict[object, frozenset[Meaning]] = {}
        self._modules = {name: module for module in scopes.modules for name in module.script.import_names}

    def of(self, node: ast.AST) -> frozenset[Meaning]:
        if node not in self._known:
            self._known[node] = frozenset()  # for `a = b; b = a`
            found = frozenset(self._meanings(node))
            self._known[node] = found if len(found) <= _MOST_MEANINGS else frozenset([UNKNOWN])
        return self._known[node]

    def names(self, node: ast.AST) -> set[str]:
        """The dotted names of the library objects that the expression may be."""
        return {each.dotted for each in self.of(node) if isinstance(each, External)}

    def texts(self, node: ast.AST) -> frozenset[str | None]:
        """The strings that it may be, with None if it may be something else."""
        return frozenset(each if isinstance(each, str) else None for each in self.of(node) or [UNKNOWN])

    def access(self, node: ast.AST) -> AttributeAccess | None:
        match node:
            case ast.Attribute(owner, name):
                return AttributeAccess(self.of(owner), frozenset([name]))
            case ast.Subscript(table, key) | ast.Call(ast.Attribute(table, "get"), [key, *_]) if owners := {
                each.of for each in self.of(table) if isinstance(each, Namespace)
            }:
                return AttributeAccess(frozenset(owners), self.texts(key))
            case ast.Call(ast.Attribute(owner, "__getattribute__"), [name]):
                return AttributeAccess(self.of(owner), self.texts(name))
            case ast.Call(function, [owner, name, *_]) if "builtins.getattr" in self.names(function):
                return AttributeAccess(self.of(owner), self.texts(name))
            case ast.Call(function, [name, *_]) if self.names(function) & {
                "operator.methodcaller",
                "operator.attrgetter",
            }:
                return AttributeAccess(frozenset([UNKNOWN]), self.texts(name))
        return None

    def imported(self, node: ast.AST) -> frozenset[str | None]:
        """The modules that `__import__(...)`, `import_module(...)` or `sys.modules[...]` names."""
        match node:
            case ast.Call(function, [name, *_]) if self.names(function).intersection(_IMPORTERS):
                return self.texts(name)
            case ast.Subscript(table, name) if "sys.modules" in self.names(table):
                return self.texts(name)
        return frozenset()

    def members(self, owner: Meaning, name: str) -> list[NameBinding]:
        """What the student's code binds as `owner.name`."""
        if isinstance(owner, Own) and isinstance(owner.node, ast.Module):
            module = self._scopes.opened[owner.node]
            return self._scopes.lasting(module.bindings.get(name, [])) or self._through_stars(module, name)
        every = self._scopes.attributes.get(name, [])
        if not isinstance(owner, Own):
            return every if owner == UNKNOWN else []
        stored = [each for each in every if isinstance(each.node, ast.Attribute)]
        classes = [owner.node]
        for each in classes:
            if isinstance(each, ast.ClassDef):
                if found := self._scopes.opened[each].bindings.get(name):
                    return [*found, *stored]
                bases = (m.node for base in each.bases for m in self.of(base) if isinstance(m, Own))
                classes += [base for base in bases if base not in classes]
        return stored

    def bindings(self, name: ast.Name) -> list[NameBinding]:
        return self._scopes.bindings(name) or self._through_stars(self._scopes.of[name].module, name.id)

    def imported_bindings(self, binding: NameBinding) -> list[NameBinding]:
        """For `from helpers import f`, where the student's `helpers` binds `f`."""
        if not (source := binding.imported) or not source.member:
            return []
        return self.members(self.module(source.module), source.member)

    def module(self, dotted: str) -> Meaning:
        return Own(self._modules[dotted].node) if dotted in self._modules else External(dotted)

    def _through_stars(self, module: NameScope, name: str) -> list[NameBinding]:
        own = (self._modules[star] for star in module.stars if star in self._modules)
        return [each for other in own for each in self._scopes.lasting(other.bindings.get(name, []))]

    def _meanings(self, node: ast.AST) -> Iterable[Meaning]:
        """What one expression may be, from its form and the meanings of its parts. `of` caches the result."""
        if access := self.access(node):
            return [m for owner in access.owners for name in access.names for m in self._member(owner, name)]
        if modules := self.imported(node):
            return [self.module(name) if name else UNKNOWN for name in modules]
        match node:
            case ast.FunctionDef() | ast.AsyncFunctionDef() | ast.Lambda() | ast.ClassDef():
                return [Own(node)]
            case ast.Constant(value):
                return [] if value is None else [value if isinstance(value, str) else FOREIGN]
            case ast.Name():
                return self._bound(found) if (found := self.bindings(node)) else self._unbound(node)
            case ast.BinOp(left, ast.Add(), right) if None not in self.texts(left) | self.texts(right):
                joined = (f"{a}{b}" for a in self.texts(left) for b in self.texts(right))
                return [text if len(text) <= _LONGEST_NAME else FOREIGN for text in joined]
            case ast.IfExp(_, first, second):
                return self.of(first) | self.of(second)
            case ast.BoolOp(_, parts):
                return [meaning for part in parts for meaning in self.of(part)]
            case ast.NamedExpr(_, value):
                return self.of(value)
            case ast.Call(function):
                return [result for callee in self.of(function) for result in self._result(callee, node)]
        return [FOREIGN if isinstance(node, _LITERALS) else UNKNOWN]

    def _member(self, owner: Meaning, name: str | None) -> Iterable[Meaning]:
        if name == "__dict__":
            return [Namespace(owner)]
        if name == "__builtins__":
            return [BUILTINS, Namespace(BUILTINS)]
        if name and isinstance(owner, External):
            return [self.module(f"{owner.dotted}.{name}")]
        found = self.members(owner, name) if name else []
        if owner == UNKNOWN:  # its methods may be anyone's, but a field is likely to be the student's
            found = [each for each in found if not isinstance(each.node, FUNCTIONS)]
        return self._bound(found) or [UNKNOWN]

    def _unbound(self, name: ast.Name) -> list[Meaning]:
        if name.id == "__builtins__":  # a module or its dictionary, according to how the script was started
            return [BUILTINS, Namespace(BUILTINS)]
        if name.id in vars(builtins):
            return [External(f"builtins.{name.id}")]
        return [External(f"{star}.{name.id}") for star in self._scopes.of[name].module.stars] or [UNKNOWN]

    def _bound(self, bindings: Iterable[NameBinding]) -> list[Meaning]:
        found: list[Meaning] = []
        for binding in bindings:
            if binding not in self._known:
                self._known[binding] = frozenset()  # for modules that import a name from each other
                self._known[binding] = frozenset(self._value(binding))
            found += self._known[binding]
        return found

    def _value(self, binding: NameBinding) -> Iterable[Meaning]:
        if source := binding.imported:
            if not source.member and not source.alias.asname:
                return [self.module(source.module.partition(".")[0])]
            return self._bound(self.imported_bindings(binding)) or [self.module(source.dotted)]
        given = self.of(binding.source) if binding.exact and binding.source else frozenset([UNKNOWN])
        if isinstance(binding.node, ast.arg):
            return [Own(owner)] if (owner := self._class_of_self(binding.node)) else given | {UNKNOWN}
        return given

    def _class_of_self(self, parameter: ast.arg) -> ast.ClassDef | None:
        arguments = self._scopes.parent[parameter]
        function = self._scopes.parent[arguments]
        owner = self._scopes.of[function].node
        is_first = parameter is next(ast.iter_child_nodes(arguments))
        if not (is_first and isinstance(owner, ast.ClassDef) and isinstance(function, ast.FunctionDef)):
            return None
        is_static = any(ast.unparse(each) == "staticmethod" for each in function.decorator_list)
        return None if is_static else owner

    def _result(self, callee: Meaning, call: ast.Call) -> Iterable[Meaning]:
        if isinstance(callee, Own) and isinstance(callee.node, ast.ClassDef):
            return [callee]
        name = callee.dotted.removeprefix("builtins.") if isinstance(callee, External) else ""
        if name == "vars" and call.args:
            return map(Namespace, self.of(call.args[0]))
        if name in ("globals", "locals", "vars"):
            return [Namespace(Own(self._scopes.of[call].module.node))]
        if name == "super":
            classes = (node for node in self._scopes.ancestors(call) if isinstance(node, ast.ClassDef))
            bases = next((each.bases for each in classes), [])
            return [meaning for base in bases for meaning in self.of(base)] or [FOREIGN]
        return [FOREIGN if name in _MAKERS else UNKNOWN]
