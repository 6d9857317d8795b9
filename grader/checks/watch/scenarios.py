"""Ways to reach code that a plain run does not: other answers to prompts, other flags, and calls that the
script never makes.
"""

import ast
import itertools
import re
import textwrap
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache

from msgspec.structs import replace

from grader.model.imports import imports_in
from grader.model.scripts import Script
from grader.model.syntax import walk
from grader.model.text import fold
from grader.runtime.loops.instrument import identifier, identifiers, is_recursive
from grader.runtime.loops.protocol import Record, Scenario
from grader.runtime.stack import LINES

# Python expressions worth trying, by a pattern on "name: annotation". The first pattern that matches serves.
Guesses = Mapping[str, Sequence[str]]
MOST_CALLS = 24  # for each function
_STATEMENT = re.compile(r"\s*(?:\w[\w, ]{0,80}=|[\w.]{1,80} ?\(|for .*:|from \w|import \w)")


def trees(scripts: Sequence[Script]) -> Iterator[tuple[int, ast.Module]]:
    return ((index, s.tree) for index, s in enumerate(scripts) if isinstance(s.tree, ast.Module))


@lru_cache(maxsize=16)
def nodes_of(tree: ast.Module) -> Sequence[ast.AST]:
    return walk(tree)


def nodes(scripts: Sequence[Script]) -> list[ast.AST]:
    return [node for _, tree in trees(scripts) for node in nodes_of(tree)]


def location(index: int, node: ast.AST) -> int:
    return index * LINES + int(getattr(node, "lineno", 0))


def as_sent(scripts: Sequence[Script]) -> list[Scenario]:
    """A scenario for each file run as a program, unless another file already runs all of it by
    importing it.
    """
    imported = {
        name
        for index, tree in trees(scripts)
        for each in imports_in(tree)
        for name in (each.module, each.member)
        if name not in scripts[index].import_names
    }
    runnable = [index for index, _ in trees(scripts)]
    libraries = [index for index in runnable if imported.intersection(scripts[index].import_names)]
    mains = [index for index in runnable if index not in libraries]
    return [
        Scenario(i) for i in mains + [i for i in libraries if not mains or "__main__" in scripts[i].source]
    ]


def other_answers(scenario: Scenario, record: Record, tried: set[tuple[str, int]]) -> list[Scenario]:
    """The scenarios that give one question an answer that it has not had yet. Updates `tried`."""
    tried.update((question.key, index) for question in record.questions for index in question.given)
    fresh = sorted(
        (i, q.key) for q in record.questions for i in range(len(q.answers)) if (q.key, i) not in tried
    )
    return [replace(scenario, answers=(*scenario.answers, (key, index))) for index, key in fresh]


@dataclass(frozen=True)
class Switch:
    name: str
    value: str
    top_level: bool  # a setting that the reader is meant to edit, rather than a parameter


def settings(scripts: Sequence[Script]) -> dict[str, object]:
    """The constants that the scripts name at their top level."""
    return {
        identifier(node.targets[0]): node.value.value
        for _, tree in trees(scripts)
        for statement in tree.body
        for node in (statement.body if isinstance(statement, ast.If) else [statement])
        if isinstance(node, ast.Assign) and isinstance(node.value, ast.Constant)
    }


def switches(scripts: Sequence[Script], guesses: Guesses) -> list[Switch]:
    """Flags that the scripts test, each with the constants that would take another branch."""
    every = nodes(scripts)
    loops = [node for node in every if isinstance(node, ast.For | ast.While)]
    changing = {name for loop in loops for name in identifiers(loop, ast.Store)}
    top = settings(scripts)
    containers = {identifier(node.value) for node in every if isinstance(node, ast.Subscript | ast.Attribute)}
    computed = {
        identifier(n) for node in every if isinstance(node, ast.BinOp) for n in (node.left, node.right)
    }
    parameters = {node.arg for node in every if isinstance(node, ast.arg)} - containers - computed
    values: dict[tuple[str, str], None] = {}
    for node in every:
        if isinstance(node, ast.Compare) and isinstance(node.ops[0], ast.Eq | ast.NotEq | ast.Is | ast.IsNot):
            if isinstance(other := node.comparators[0], ast.Constant):
                name = identifier(node.left)
                guessed = _guessed(name, guesses) if other.value is None else []
                otherwise = repr(not other.value) if other.value in (0, 1) else "1"
                values |= {(name, value): None for value in guessed or (repr(other.value), otherwise)}
        elif isinstance(node, ast.Dict):  # a setting may pick one of its entries
            keys = [
                key.value for key in node.keys if isinstance(key, ast.Constant) and type(key.value) is str
            ]
            values |= {(name, repr(key)): None for name in top if top[name] in keys for key in keys}
        elif isinstance(node, ast.If | ast.IfExp | ast.While | ast.BoolOp | ast.UnaryOp):
            tests = getattr(node, "values", None) or [getattr(node, "test", None) or vars(node)["operand"]]
            if not isinstance(getattr(node, "op", None), ast.USub):
                values |= {(identifier(test), value): None for test in tests for value in ("True", "False")}
    return [
        Switch(name, value, name in top)
        for name, value in values
        if name not in changing and _is_constant(value)
        if (name in top and repr(top[name]) != value) or name.removeprefix("self.") in parameters
    ]


@dataclass(frozen=True)
class LoopingFunction:
    entry: int
    node: ast.FunctionDef
    owner: ast.ClassDef | None

    @property
    def location(self) -> int:
        return location(self.entry, self.node)

    @cached_property
    def _names(self) -> set[str]:
        return {name.rpartition(".")[2] for name in identifiers(self.node)}

    def calls(self, other: "LoopingFunction") -> bool:
        return other.node.name in self._names


def looping_functions(
    scripts: Sequence[Script], updates: Callable[[ast.Module], Iterable[ast.AST]]
) -> list[LoopingFunction]:
    """The functions that update something in a loop, directly or through other functions. Callers
    come first.
    """
    functions = [
        LoopingFunction(index, node, statement if isinstance(statement, ast.ClassDef) else None)
        for index, tree in trees(scripts)
        for statement in tree.body
        for node in (statement.body if isinstance(statement, ast.ClassDef) else [statement])
        if isinstance(node, ast.FunctionDef)
    ]

    def reach(function: LoopingFunction) -> list[LoopingFunction]:
        reached = [function]
        for caller in reached:
            reached += [f for f in functions if f not in reached and caller.calls(f)]
        return reached

    reached = {function: walk(*(f.node for f in reach(function))) for function in functions[:60]}
    updating = {id(node) for _, tree in trees(scripts) for node in updates(tree)}
    looping = [
        function
        for function, inner in reached.items()
        if not updating.isdisjoint(map(id, inner))
        if any(isinstance(node, ast.For | ast.While) or is_recursive(node) for node in inner)
    ]
    return sorted(looping, key=lambda function: -len(reached[function]))


def repeated_computations(tree: ast.Module) -> Iterator[ast.AST]:
    """The statements that compute a value in a loop or a recursion, other than a counter."""
    for loop in nodes_of(tree):
        for node in walk(loop) if isinstance(loop, ast.For | ast.While) or is_recursive(loop) else ():
            is_kept = isinstance(node, ast.Assign | ast.AugAssign | ast.AnnAssign | ast.Return)
            is_kept |= getattr(getattr(node, "func", None), "attr", "") == "append"
            if is_kept and any(isinstance(part, ast.BinOp | ast.Call) for part in walk(node)[1:]):
                yield node


def display_loops(scripts: Sequence[Script]) -> set[int]:
    """The loops that only draw, an item at a time."""
    loops = ((i, node) for i, tree in trees(scripts) for node in nodes_of(tree) if isinstance(node, ast.For))
    return {location(index, loop) for index, loop in loops if _draws(loop.body)}


def _draws(body: list[ast.stmt]) -> bool:
    for statement in body:
        match statement:
            case ast.Expr(ast.Call(ast.Attribute(attr="scatter" | "plot" | "text" | "annotate"))):
                pass
            case ast.If(body=first, orelse=second) if _draws(first) and _draws(second):
                pass
            case _:
                return False
    return True


def statement_at(scripts: Sequence[Script], at: int) -> ast.AST | None:
    index, line = divmod(at, LINES)
    every = (node for _, tree in trees(scripts[index : index + 1]) for node in nodes_of(tree))
    return next((node for node in every if isinstance(node, ast.stmt) and node.lineno == line), None)


@lru_cache(maxsize=16)
def commented_statements(script: Script) -> list[ast.stmt]:
    """The statements that the student commented out, with `#` or triple quotes, and that are certain to end.

    They run without the recorder's hooks, so a long loop in one could not be cut.
    """
    lines = [
        re.sub(r"^\s*#+", "", line) if line.lstrip()[:1] == "#" else "" for line in script.source.split("\n")
    ]
    for node in script.tree.body if isinstance(script.tree, ast.Module) else ():
        if isinstance(node, ast.Expr) and isinstance(text := getattr(node.value, "value", None), str):
            lines[node.lineno - 1 : node.end_lineno] = text.split("\n")[
                : (node.end_lineno or 0) - node.lineno + 1
            ]
    found: list[ast.stmt] = []
    end = 0
    for start in [index for index, line in enumerate(lines) if _STATEMENT.match(line)][:200]:
        if start >= end:
            # A statement goes on over the lines that are indented more, or that close its brackets.
            indent = len(lines[start]) - len(lines[start].lstrip())
            more = re.compile(rf"\s{{{indent + 1},}}\S|\s*(?:[\])}}]|else\b|elif\b)")
            block = [lines[start], *itertools.takewhile(more.match, lines[start + 1 : start + 40])]
            if whole := _parsed(textwrap.dedent("\n".join(block))):
                end = start + len(block)
            found += getattr(whole or _parsed(lines[start].strip()), "body", ())
    return [statement for statement in found if not any(map(_may_be_long, ast.walk(statement)))]


def _may_be_long(node: ast.AST) -> bool:
    match node:
        case ast.Call(func=ast.Name(id="range"), args=bounds):
            return any(
                isinstance(b, ast.Constant) and isinstance(b.value, int) and b.value > 200 for b in bounds
            )
        case ast.For(body=body):
            return any(
                isinstance(inner, ast.AugAssign) for statement in body for inner in ast.walk(statement)
            )
    return isinstance(node, ast.While)


def commented_calls(function: LoopingFunction, scripts: Sequence[Script]) -> list[Scenario]:
    """Statements that call `function` and that the student left in comments."""
    found = [
        Scenario(index, call=code, home=index)
        for index, _ in trees(scripts)
        for code in map(ast.unparse, commented_statements(scripts[index]))
        if re.search(rf"\b{function.node.name}\(", code)
    ]
    return list(dict.fromkeys(found))[:6]


def guessed_calls(
    after: Scenario, function: LoopingFunction, used: Sequence[LoopingFunction], guesses: Guesses
) -> list[Scenario]:
    """Calls with the arguments that the script gives to the functions `used`, then with made-up ones."""
    calls = [call for other in used[:3] for call in _borrowed(function, other, guesses)]
    maker = [n for n in function.owner.body if getattr(n, "name", "") == "__init__"] if function.owner else []
    first = _required(maker[0])[1:] if maker and isinstance(maker[0], ast.FunctionDef) else []
    options = [_options(p, guesses) for p in (first + _required(function.node))[:9] if p.arg != "self"]
    ranks = itertools.islice(itertools.product(*(range(len(values)) for values in options)), 20_000)
    for rank in sorted(ranks, key=sum):
        arguments = [values[index] for values, index in zip(options, rank, strict=True)]
        lists = [argument for argument in arguments if "[" in argument]
        if len(set(lists)) == len(lists):
            owner = f"{function.owner.name}({', '.join(arguments[: len(first)])})." if function.owner else ""
            calls.append(f"{owner}{function.node.name}({', '.join(arguments[len(first) :])})")
    return [
        replace(after, call=call, home=function.entry) for call in list(dict.fromkeys(calls))[:MOST_CALLS]
    ]


def _borrowed(function: LoopingFunction, other: LoopingFunction, guesses: Guesses) -> Iterator[str]:
    """Calls of `function` with the arguments that `other` received, matched by name and then by position."""
    theirs = [parameter.arg for parameter in other.node.args.args]
    if other is function or (function.owner and other.owner is not function.owner):
        return
    for by_position in (False, True):
        arguments = []
        for position, parameter in enumerate(_required(function.node)):
            name = theirs[position] if by_position and position < len(theirs) else parameter.arg
            borrowed = f"_argument_({other.location}, {name!r})"
            arguments.append(borrowed if name in theirs else _options(parameter, guesses)[0])
        owner = f"{function.owner.name}." if function.owner else ""
        yield f"{owner}{function.node.name}({', '.join(arguments)})"


def _options(parameter: ast.arg, guesses: Guesses) -> Sequence[str]:
    annotation = ast.unparse(parameter.annotation) if parameter.annotation else ""
    return _guessed(f"{parameter.arg}: {annotation}", guesses) or ["None"]


def _required(function: ast.FunctionDef) -> list[ast.arg]:
    parameters = function.args.posonlyargs + function.args.args
    return parameters[: len(parameters) - len(function.args.defaults)]


def _guessed(name: str, guesses: Guesses) -> Sequence[str]:
    subject = fold(name.removeprefix("self.")) + ("" if ":" in name else ":")
    return next((values for pattern, values in guesses.items() if re.search(pattern, subject)), [])


def _parsed(code: str) -> ast.Module | None:
    try:
        return ast.parse(code)
    except (SyntaxError, ValueError, RecursionError):
        return None


def _is_constant(code: str) -> bool:
    statements: Iterable[ast.stmt] = getattr(_parsed(code), "body", ())
    return any(isinstance(getattr(statement, "value", None), ast.Constant) for statement in statements)
