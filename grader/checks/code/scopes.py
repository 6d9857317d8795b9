"""Where each name of a student's scripts is bound, by Python's rules of scope. Nothing is run."""

from __future__ import annotations

import ast
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from grader.model.imports import Import, imports_in
from grader.model.scripts import Script

FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda)
COMPREHENSIONS = (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)
_JUMPS = (ast.Return, ast.Raise, ast.Break, ast.Continue)


@dataclass(eq=False)
class NameScope:
    node: ast.AST
    outer: NameScope | None
    script: Script
    bindings: dict[str, list[NameBinding]] = field(default_factory=lambda: defaultdict(list))
    declared: dict[str, NameScope] = field(default_factory=dict)  # where `global` and `nonlocal` send a name
    stars: list[str] = field(default_factory=list)  # the modules of `from ... import *`

    @property
    def module(self) -> NameScope:
        return self.outer.module if self.outer else self


@dataclass(eq=False)
class NameBinding:
    """One place that gives a name a value."""

    node: ast.AST  # the name, parameter, definition or import that binds
    source: ast.AST | None = None  # the code that computes the value
    exact: bool = False  # the value is `source` itself, and not an item of it or a result made from it
    imported: Import | None = None


def live_children(node: ast.AST) -> Iterator[ast.AST]:
    """A node's children, without annotations or code that clearly never runs: under `if False`, or after a
    `return`.
    """
    dead = ""
    if isinstance(node, ast.If | ast.IfExp | ast.While) and isinstance(node.test, ast.Constant):
        dead = "orelse" if node.test.value else "body"
    for name, value in ast.iter_fields(node):
        for child in value if isinstance(value, list) else [value]:
            if isinstance(child, ast.AST) and name not in (dead, "annotation", "returns", "ctx"):
                yield child
                if isinstance(child, _JUMPS):
                    break


class Scopes:
    """The scopes of scripts that all parse, with the scope and the parent of each node."""

    def __init__(self, scripts: Sequence[Script]) -> None:
        self.of: dict[ast.AST, NameScope] = {}  # where a node is evaluated
        self.opened: dict[ast.AST, NameScope] = {}  # what a module, function, class or comprehension opens
        self.parent: dict[ast.AST, ast.AST] = {}
        self.attributes: dict[str, list[NameBinding]] = defaultdict(
            list
        )  # `x.name = ...`, and in class bodies
        self.modules = [NameScope(s.tree, None, s) for s in scripts if isinstance(s.tree, ast.Module)]
        for module in self.modules:
            self.opened[module.node] = module
            self._index(module)

    def ancestors(self, node: ast.AST) -> Iterator[ast.AST]:
        while node in self.parent:
            yield (node := self.parent[node])

    def bindings(self, name: ast.Name) -> list[NameBinding]:
        """The bindings that this use of a name may read. Empty for a built-in, or a name that only `import *`
        gives.
        """
        first = self.of[name]
        scope: NameScope | None = first.declared.get(name.id, first)
        while scope:
            found = scope.bindings.get(name.id, [])
            if scope is not first and isinstance(scope.node, ast.ClassDef):
                found = []  # methods do not see their class's names
            elif isinstance(scope.node, ast.Module | ast.ClassDef) and self.function_around(name) is None:
                # Such code runs from the top down, so in `sum = sum(xs)` the second is the built-in.
                found = [each for each in found if self._precedes(each, name)]
            if found:
                return self.lasting(found)
            scope = scope.outer
        return []

    def lasting(self, bindings: list[NameBinding]) -> list[NameBinding]:
        """The bindings without those that a later top-level `def` replaces, as often happens in
        a notebook.
        """
        is_final = [isinstance(self.parent[each.node], ast.Module) and each.exact for each in bindings]
        last = max((n for n, final in enumerate(is_final) if final), default=0)
        return [each for n, each in enumerate(bindings) if n >= last or not is_final[n]]

    def function_around(self, node: ast.AST) -> ast.AST | None:
        scope: NameScope | None = self.of[node]
        while scope and not isinstance(scope.node, FUNCTIONS):
            scope = scope.outer
        return scope.node if scope else None

    def _precedes(self, binding: NameBinding, name: ast.Name) -> bool:
        if self.function_around(binding.node):
            return True  # through `global`, at a time that cannot be told
        around = list(self.ancestors(name))
        if name is binding.source or binding.source in around:
            return False
        loops = {node for node in around if isinstance(node, ast.For | ast.While)}
        return _position(binding.node) <= _position(name) or not loops.isdisjoint(
            self.ancestors(binding.node)
        )

    def _index(self, module: NameScope) -> None:
        pending: list[tuple[ast.AST, NameScope]] = [(module.node, module)]
        while pending:
            node, scope = pending.pop()
            self.of[node] = scope
            if isinstance(node, (*FUNCTIONS, ast.ClassDef, *COMPREHENSIONS)):
                self.opened[node] = NameScope(node, scope, scope.script)
            self._bind_in(node, scope)
            for child in reversed(list(live_children(node))):
                self.parent[child] = node
                pending.append((child, self._scope_for(child, node, scope)))

    def _scope_for(self, child: ast.AST, node: ast.AST, scope: NameScope) -> NameScope:
        """The scope in which `child` is evaluated. Decorators, defaults, bases and a comprehension's first
        iterable use the outer one.
        """
        if isinstance(node, ast.Lambda):
            return self.opened[node] if child is node.body else scope
        if isinstance(node, (*FUNCTIONS, ast.ClassDef)):
            return self.opened[node] if isinstance(child, ast.stmt) else scope
        if isinstance(node, ast.comprehension) and isinstance(scope.node, COMPREHENSIONS):
            return (child is scope.node.generators[0].iter and scope.outer) or scope
        return self.opened[node] if isinstance(node, COMPREHENSIONS) else scope

    def _bind_in(self, node: ast.AST, scope: NameScope) -> None:
        """Records the names that this one node binds or declares."""
        match node:
            case ast.Global(names):
                scope.declared |= dict.fromkeys(names, scope.module)
            case ast.Nonlocal(names):
                scope.declared |= dict.fromkeys(names, scope.outer or scope)
            case ast.FunctionDef(name) | ast.AsyncFunctionDef(name) | ast.ClassDef(name):
                self._bind(scope, name, NameBinding(node, node, exact=True))
            case ast.arg(name):
                self._bind(self.opened[self.parent[self.parent[node]]], name, self._parameter(node))
            case ast.Import() | ast.ImportFrom():
                for each in imports_in(node):
                    if each.member == "*":
                        scope.stars.append(each.module)
                    else:
                        bound = each.alias.asname or each.alias.name.partition(".")[0]
                        self._bind(scope, bound, NameBinding(node, imported=each))
            case ast.Name(name, ast.Store()) if binding := self._assignment(node):
                # `:=` in a comprehension binds in the enclosing scope.
                while isinstance(self.parent[node], ast.NamedExpr) and isinstance(scope.node, COMPREHENSIONS):
                    scope = scope.outer or scope
                self._bind(scope, name, binding)
            case ast.Attribute(_, name, ast.Store()):
                self.attributes[name].append(self._assignment(node) or NameBinding(node))
            case ast.ExceptHandler(_, str(name)) | ast.MatchAs(_, str(name)) | ast.MatchStar(str(name)):
                self._bind(scope, name, NameBinding(node))

    def _bind(self, scope: NameScope, name: str, binding: NameBinding) -> None:
        scope.declared.get(name, scope).bindings[name].append(binding)
        if isinstance(scope.node, ast.ClassDef):
            self.attributes[name].append(binding)

    def _parameter(self, node: ast.arg) -> NameBinding:
        arguments = self.parent[node]
        assert isinstance(arguments, ast.arguments)
        positional = [*arguments.posonlyargs, *arguments.args]
        defaults: dict[ast.arg, ast.expr | None] = dict(
            zip(reversed(positional), reversed(arguments.defaults), strict=False)
        )
        defaults |= zip(arguments.kwonlyargs, arguments.kw_defaults, strict=True)
        return NameBinding(node, defaults.get(node), exact=True)

    def _assignment(self, target: ast.AST) -> NameBinding | None:
        """The binding that this target makes. None for a bare annotation at the top level, which binds
        nothing.
        """
        match parent := self.parent[target]:
            case ast.AnnAssign(value=None) if self.of[parent].outer is None:
                return None
            case ast.Assign(value=value) | ast.AnnAssign(value=value) | ast.NamedExpr(value=value):
                return NameBinding(target, value, exact=True)
            case ast.AugAssign(value=source) | ast.For(iter=source) | ast.comprehension(iter=source):
                return NameBinding(target, source)
            case ast.withitem(context_expr=source):
                return NameBinding(target, source)
            case ast.Tuple(targets) | ast.List(targets):
                whole = self._assignment(parent) or NameBinding(parent)
                if whole.exact and isinstance(whole.source, ast.Tuple | ast.List):
                    for each, item in zip(targets, whole.source.elts, strict=False):
                        if each is target and len(targets) == len(whole.source.elts):
                            return NameBinding(target, item, exact=True)
                return NameBinding(target, whole.source)
        return NameBinding(target)


def _position(node: ast.AST) -> tuple[int, int]:
    return vars(node)["lineno"], vars(node)["col_offset"]
