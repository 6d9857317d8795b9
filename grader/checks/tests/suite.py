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
from grader.runtime.suite.protocol import COMPARED, SuiteModule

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
    for node in ast.walk(tree):
        match node:
            case ast.Assert(ast.Compare(left, [ast.Eq() | ast.Is()], [right]) as test):
                test.left, test.comparators = _noted(left, node), [_noted(right, node)]
                ast.copy_location(test, node)  # the traceback then gives the line that was noted
    code = compile(ast.fix_missing_locations(tree), file, "exec", dont_inherit=True)
    name = ".".join(PurePosixPath(file).with_suffix("").parts).removesuffix(".__init__")
    return SuiteModule(name, file, marshal.dumps(code))


def _noted(operand: ast.expr, statement: ast.Assert) -> ast.expr:
    call = ast.Call(ast.Name(COMPARED, ast.Load()), [ast.Constant(statement.lineno), operand], [])
    return ast.copy_location(call, operand)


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
