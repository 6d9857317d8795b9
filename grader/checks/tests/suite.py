"""An instructor's test file: read, compiled for its child, and quoted in feedback."""

import ast
import marshal
import textwrap
from dataclasses import dataclass
from functools import lru_cache
from importlib.util import decode_source
from pathlib import PurePosixPath

from grader.checks.programs import once
from grader.course.load import Course
from grader.course.spec import Exercise
from grader.runtime.suite.protocol import COMPARED, REAL_CLASS, SuiteModule

CONFTEST = "conftest.py"
MOST_QUOTED_LINES = 14

_Function = ast.FunctionDef | ast.AsyncFunctionDef


@dataclass(frozen=True)
class Suite:
    file: str
    source: bytes
    conftest: bytes | None

    @property
    def sources(self) -> list[bytes]:
        return [self.source] if self.conftest is None else [self.source, self.conftest]


def suite_at(course: Course, exercise: Exercise, path: str) -> Suite:
    """The suite that a spec names, with the `conftest.py` beside it. It is read once."""

    def read() -> Suite:
        file = course.beside(exercise, path)
        conftest = file.with_name(CONFTEST)
        return Suite(file.name, file.read_bytes(), conftest.read_bytes() if conftest.is_file() else None)

    return once(course, (Suite, exercise.id, path), read)


@lru_cache(maxsize=64)
def compiled(file: str, source: bytes) -> SuiteModule:
    """Compiles the suite so that each `assert a == b` records both sides. Raises `SyntaxError`."""
    tree = ast.parse(source, file)
    for node in list(ast.walk(tree)):
        match node:
            case ast.Compare(left, _, others):
                node.left, *node.comparators = _with_real_classes([left, *others])
            case ast.Call(ast.Attribute(_, name), arguments) if name.startswith("assert"):
                node.args = _with_real_classes(arguments)
    for node in ast.walk(tree):
        match node:
            case ast.Assert(ast.Compare(left, [ast.Eq() | ast.Is()], [right]) as test):
                test.left, test.comparators = _noted(left, node), [_noted(right, node)]
                ast.copy_location(test, node)  # the traceback then gives the line that was noted
    code = compile(ast.fix_missing_locations(tree), file, "exec", dont_inherit=True)
    name = ".".join(PurePosixPath(file).with_suffix("").parts).removesuffix(".__init__")
    return SuiteModule(name, file, marshal.dumps(code))


def _with_real_classes(operands: list[ast.expr]) -> list[ast.expr]:
    """Makes `type(model) is LinearRegression` hold, although `model` is a proxy."""
    if not any(isinstance(each, ast.Call) and getattr(each.func, "id", "") == "type" for each in operands):
        return operands
    return [each if isinstance(each, ast.Starred) else _call(REAL_CLASS, each) for each in operands]


def _noted(operand: ast.expr, statement: ast.Assert) -> ast.expr:
    return _call(COMPARED, ast.Constant(statement.lineno), operand)


def _call(hook: str, *arguments: ast.expr) -> ast.expr:
    return ast.copy_location(ast.Call(ast.Name(hook, ast.Load()), list(arguments), []), arguments[-1])


@lru_cache(maxsize=256)
def quoted(source: bytes, line: int) -> str:
    """The test that holds this line, down to the statement that is on it."""
    around = [
        node
        for node in ast.walk(ast.parse(source))
        if isinstance(node, ast.stmt) and node.lineno <= line <= (node.end_lineno or 0)
    ]
    if not around:
        return ""
    first = next((node for node in around if isinstance(node, _Function)), around[-1]).lineno
    last = around[-1].end_lineno or line
    lines = decode_source(source).split("\n")[first - 1 : last]
    if len(lines) > MOST_QUOTED_LINES:
        start = min(max(1, around[-1].lineno - first - 3), len(lines) - MOST_QUOTED_LINES + 1)
        kept = lines[start : start + MOST_QUOTED_LINES - 1]
        gap = [" " * (around[-1].col_offset) + "…"]
        lines = [lines[0], *gap * (start > 1), *kept, *gap * (start + len(kept) < len(lines))]
    return textwrap.dedent("\n".join(lines))
