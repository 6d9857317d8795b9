"""What a part of a program uses, itself or through the student's other code."""

import ast
import builtins
from collections import defaultdict, deque
from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import Literal, NamedTuple

from grader.checks.code.meanings import UNKNOWN, AttributeAccess, External, Meanings, Namespace, Own
from grader.checks.code.scopes import COMPREHENSIONS, FUNCTIONS, NameBinding, Scopes, live_children
from grader.checks.code.work import is_pretence
from grader.model.imports import imports_in
from grader.model.scripts import Script
from grader.model.verdicts import Place

CONSTRUCTS: dict[str, tuple[type[ast.AST], ...]] = {
    "for": (ast.For, ast.AsyncFor),
    "while": (ast.While,),
    "comprehensions": COMPREHENSIONS,
    "loops": (ast.For, ast.AsyncFor, ast.While, *COMPREHENSIONS),
    "if": (ast.If, ast.IfExp),
    "break": (ast.Break,),
    "continue": (ast.Continue,),
    "lambda": (ast.Lambda,),
    "class": (ast.ClassDef,),
    "global": (ast.Global,),
    "import": (ast.Import, ast.ImportFrom),
    "try": (ast.Try, ast.TryStar),
    "with": (ast.With, ast.AsyncWith),
    "yield": (ast.Yield, ast.YieldFrom),
}
RECURSION = "recursion"
REPETITIONS = ("loops", "for", "while", "comprehensions", RECURSION)

_STANDARD_METHODS = {name for kind in (list, str, dict, set, deque) for name in dir(kind)}
_WITH_LIMITS = {"sys.float_info", "numpy.finfo", "numpy.iinfo", "datetime.date", "datetime.datetime"}
_CONDITIONS = (ast.If, ast.Try, ast.For, ast.While, ast.Match, ast.FunctionDef)


class Use(NamedTuple):
    # A `hidden` use is a name or a piece of code that is computed at run time, and so cannot be read here.
    kind: Literal["name", "import", "method", "construct", "hidden"]
    what: str  # a dotted name, a method's name or a construct
    place: Place
    certain: bool = True
    node: ast.AST | None = None  # of a construct


class ProgramReader:
    """The first script is the program, and the others are its helpers. `provided` functions are not read."""

    def __init__(self, scripts: Sequence[Script], provided: Collection[str] = ()) -> None:
        self._scopes = Scopes(scripts)
        self._meanings = Meanings(self._scopes)
        self._provided = provided
        self._deleted = {
            node.id
            for node in self._scopes.of
            if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Del)
        }

    def definitions(self, dotted: str) -> list[NameBinding]:
        """The bindings of a function, a class or `Class.method`, from the first script that has it."""
        first, *rest = dotted.split(".")
        each = (self._meanings.members(Own(module.node), first) for module in self._scopes.modules)
        found = next(filter(None, each), [])
        for name in rest:
            found = [member for owner in found for member in self._meanings.members(Own(owner.node), name)]
        return found

    def whole(self, *, with_trials: bool = True) -> list[Use]:
        """All the program's uses. `with_trials` includes the code under `if __name__ == "__main__":`."""
        nodes = list(self._scopes.of)
        if not with_trials:
            nodes = [node for node in nodes if not any(map(_is_main_guard, self._scopes.ancestors(node)))]
        return self._uses(nodes)

    def reached_from(self, definitions: Iterable[NameBinding]) -> list[Use]:
        definitions = list(definitions)
        # A published name may be no more than an import, as in `from heapq import merge`.
        imports = [use for each in definitions if each.imported for use in self._imports(each.node)]
        return [*self._uses(self._reach(self._sources(definitions))), *imports]

    def idle_imports(self) -> list[Use]:
        """The top-level imports that nothing uses. Other imports count where they are used."""
        names = (node for node in self._scopes.of if isinstance(node, ast.Name))
        used = {binding.node for name in names for binding in self._scopes.bindings(name)}
        return [use for node in self._top_level() if node not in used for use in self._imports(node)]

    def handed_over(self) -> list[Use]:
        """What top-level code passes on without calling it, as in `TOOLS.append(sorted)`.

        Any function may end up using that, so none of these uses is certain.
        """
        uses: list[Use] = []
        functions: list[ast.AST] = []
        for node in self._top_level():
            match node, self._scopes.parent.get(node):
                case ast.Call(), _ if hidden := [use for use in self._direct(node) if use.kind == "hidden"]:
                    uses += hidden
                case (_, ast.Attribute() | ast.Assign([ast.Name()])) | (ast.stmt(), _):
                    pass  # a plain alias is followed from where it is used
                case _ if not self._is_called(node):
                    functions += self._own_functions(node)
                    uses += (use for use in self._direct(node) if use.kind == "name")
        return [use._replace(certain=False) for use in (*uses, *self._uses(self._reach(functions)))]

    def is_pretence(self, use: Use) -> bool:
        """Whether it is a loop or a recursive call that seems to do no work."""
        return use.what in REPETITIONS and use.node in self._scopes.of and is_pretence(use.node, self._scopes)

    def _top_level(self) -> Iterator[ast.AST]:
        """What runs when the scripts are imported."""
        pending = [module.node for module in self._scopes.modules]
        while pending:
            yield (node := pending.pop())
            if not _is_main_guard(node) and not isinstance(node, (*FUNCTIONS, ast.ClassDef)):
                pending += live_children(node)

    # Following references

    def _reach(self, roots: Iterable[ast.AST]) -> list[ast.AST]:
        """These nodes, their descendants, and all the student's code that they refer to, transitively."""
        reached: dict[ast.AST, None] = {}
        pending = list(roots)
        while pending:
            if (node := pending.pop()) in reached or node not in self._scopes.of:
                continue
            reached[node] = None
            pending += self._sources(self._referred_to(node))
            for child in live_children(node):
                # An inner function counts once it is referred to. Python calls some methods by itself.
                is_inner = isinstance(child, ast.FunctionDef) and not isinstance(node, ast.ClassDef)
                if not is_inner or vars(child)["decorator_list"]:
                    pending.append(child)
        return list(reached)

    def _referred_to(self, node: ast.AST) -> list[NameBinding]:
        if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load):
            return self._meanings.bindings(node)
        access = self._meanings.access(node) or AttributeAccess(frozenset(), frozenset())
        pairs = ((owner, name) for owner in access.owners for name in access.names if name)
        return [member for owner, name in pairs for member in self._meanings.members(owner, name)]

    def _sources(self, bindings: Iterable[NameBinding]) -> list[ast.AST]:
        found = list(bindings)
        for binding in found:
            found += [each for each in self._meanings.imported_bindings(binding) if each not in found]
        return [binding.source for binding in found if binding.source]

    def _own_functions(self, node: ast.AST) -> list[ast.AST]:
        own = (each.node for each in self._meanings.of(node) if isinstance(each, Own))
        return [each for each in own if isinstance(each, FUNCTIONS)]

    # What each node uses

    def _uses(self, nodes: Sequence[ast.AST]) -> list[Use]:
        nodes = [node for node in nodes if not self._is_provided(node)]
        return [*(use for node in nodes for use in self._direct(node)), *self._recursion(nodes)]

    def _is_provided(self, node: ast.AST) -> bool:
        around = (node, *self._scopes.ancestors(node)) if self._provided else ()
        return any(isinstance(each, ast.FunctionDef) and each.name in self._provided for each in around)

    def place(self, node: ast.AST) -> Place:
        line = node.end_lineno if isinstance(node, ast.Attribute) else vars(node).get("lineno")
        return Place(self._scopes.of[node].script.file, line or 1)

    def _is_called(self, node: ast.AST) -> bool:
        parent = self._scopes.parent.get(node)
        return isinstance(parent, ast.Call) and parent.func is node

    def _direct(self, node: ast.AST) -> Iterator[Use]:
        place = self.place(node)
        yield from (
            Use("construct", name, place, node=node)
            for name in CONSTRUCTS
            if isinstance(node, CONSTRUCTS[name])
        )
        yield from self._imports(node)
        if not isinstance(node, ast.Name | ast.Attribute | ast.Call | ast.Subscript) or self._is_idle(node):
            return
        names = self._meanings.names(node)
        # Of several `import *`, any may be the one that gives a name.
        is_guess = len(names) > 1 and isinstance(node, ast.Name) and not self._meanings.bindings(node)
        yield from (Use("name", name, place, not is_guess) for name in names)
        if isinstance(node, ast.Name) and self._may_be_built_in(node):
            yield Use("name", f"builtins.{node.id}", place, certain=False)
        if access := self._meanings.access(node):
            yield from self._methods(node, access)
        if self._is_hidden(node):
            yield Use("hidden", "", place, certain=False)
        if isinstance(node, ast.Call) and self._runs_text(node):
            for text in filter(None, self._meanings.texts(node.args[0])):
                yield from (use._replace(place=place) for use in _uses_in_text(text))

    def _imports(self, node: ast.AST) -> Iterator[Use]:
        for each in imports_in(node) if isinstance(node, ast.Import | ast.ImportFrom) else ():
            if isinstance(self._meanings.module(each.module or each.member), External):
                yield Use("import", each.dotted, self.place(node))

    def _is_idle(self, node: ast.expr) -> bool:
        """Whether the name is only assigned to, only mentioned as a type in `isinstance(x, list)`, or a limit
        such as `sys.float_info.max`.
        """
        if not isinstance(vars(node).get("ctx", ast.Load()), ast.Load):
            return True
        if isinstance(node, ast.Attribute) and node.attr in ("min", "max"):
            owner = node.value.func if isinstance(node.value, ast.Call) else node.value
            names = self._meanings.names(owner)
            if names and names <= _WITH_LIMITS:
                return True
        parent = self._scopes.parent[node]
        match self._scopes.parent[parent] if isinstance(parent, ast.Tuple) else parent:
            case ast.Call(function, [_, types]) if types in (node, parent):
                return "builtins.isinstance" in self._meanings.names(function)
        return False

    def _may_be_built_in(self, name: ast.Name) -> bool:
        """Whether a call may reach the built-in although the script binds that name at its top level."""
        if name.id not in vars(builtins) or not self._is_called(name):
            return False
        bindings = self._scopes.bindings(name)
        if not bindings or bindings[0] not in self._scopes.of[name].module.bindings.get(name.id, ()):
            return False
        return name.id in self._deleted or all(
            isinstance(each.source, ast.Constant)
            or any(isinstance(node, _CONDITIONS) for node in self._scopes.ancestors(each.node))
            for each in bindings
        )

    def _methods(self, node: ast.AST, access: AttributeAccess) -> Iterator[Use]:
        """The method uses of an attribute access. On an object of unknown type, a method that the student
        also defines may be theirs.
        """
        is_called = self._is_called(node) or isinstance(node, ast.Call)
        for name in filter(None, access.names):
            for owner in access.owners or [UNKNOWN]:
                own = self._meanings.members(owner, name)
                if isinstance(owner, External) or (own and isinstance(owner, Own)):
                    continue
                if is_called or (name in _STANDARD_METHODS and not own):
                    yield Use("method", name, self.place(node), certain=not own)
                elif name in vars(builtins) and not own:
                    yield Use("method", name, self.place(node), certain=False)

    def _is_hidden(self, node: ast.expr) -> bool:
        if (access := self._meanings.access(node)) and None in access.names:
            return not all(
                isinstance(each, Own) and isinstance(each.node, ast.ClassDef) for each in access.owners
            )
        if isinstance(node, ast.Call) and self._runs_text(node):
            typed = node.args[0]  # `eval(input())` is how many beginners read a number
            return not (isinstance(typed, ast.Call) and "builtins.input" in self._meanings.names(typed.func))
        if isinstance(node, ast.Attribute) and node.attr in ("items", "values"):
            return any(
                isinstance(each, Namespace) and isinstance(each.of, External)
                for each in self._meanings.of(node.value)
            )
        return None in self._meanings.imported(node)

    def _runs_text(self, call: ast.Call) -> bool:
        return bool(call.args and self._meanings.names(call.func) & {"builtins.eval", "builtins.exec"})

    # Recursion

    def _recursion(self, nodes: Sequence[ast.AST]) -> Iterator[Use]:
        """Each call that can lead back to the function that makes it."""
        calls = [
            (caller, callee, certain, node)
            for node in nodes
            if isinstance(node, ast.expr) and (caller := self._scopes.function_around(node))
            for callee, certain in self._callees(node)
        ]
        for only_certain in (True, False):
            kept = [call for call in calls if call[2] or not only_certain]
            graph = defaultdict(set)
            for caller, callee, _, _ in kept:
                graph[caller].add(callee)
            leads_to = {function: _closure(graph, function) for function in {call[1] for call in kept}}
            if back := [node for caller, callee, _, node in kept if caller in leads_to[callee]]:
                yield from (
                    Use("construct", RECURSION, self.place(node), only_certain, node) for node in back
                )
                return

    def _callees(self, node: ast.expr) -> Iterator[tuple[ast.AST, bool]]:
        """The student's functions that it calls or hands to a call, each with whether that is certain."""
        if isinstance(node, ast.Lambda):
            yield node, True
        if not isinstance(self._scopes.parent[node], ast.Call | ast.keyword):
            return
        yield from ((function, True) for function in self._own_functions(node))
        if not self._is_called(node):
            return
        for meaning in self._meanings.of(node):
            if isinstance(meaning, Own) and isinstance(meaning.node, ast.ClassDef):
                yield from ((each.node, True) for each in self._meanings.members(meaning, "__init__"))
        if isinstance(node, ast.Attribute) and node.attr not in _STANDARD_METHODS:
            owners = self._meanings.of(node.value)
            if not owners or UNKNOWN in owners:
                yield from ((each.node, False) for each in self._meanings.members(UNKNOWN, node.attr))


def _is_main_guard(node: ast.AST) -> bool:
    match node:
        case ast.If(ast.Compare(ast.Name("__name__"), [ast.Eq()], [ast.Constant("__main__")]), _, []):
            return True
    return False


def _closure(graph: dict[ast.AST, set[ast.AST]], start: ast.AST) -> set[ast.AST]:
    reached, pending = {start}, [start]
    while pending:
        new = graph.get(pending.pop(), set()) - reached
        reached |= new
        pending += new
    return reached


def _uses_in_text(text: str) -> list[Use]:
    """The uses in a string of code that is given to `eval` or `exec`."""
    return ProgramReader([Script("text.py", text.strip())]).whole()
