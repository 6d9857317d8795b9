"""Counts a program's steps: each loop iteration, and each call of one of its own functions.

The counting is compiled into the code, so it is the same on every machine and a bare `except:` cannot defeat
it.
"""

import ast
import builtins
import sys
from collections.abc import Container, Iterable
from itertools import chain, islice, repeat
from typing import Literal, NoReturn

from grader.model.syntax import walk
from grader.runtime.protocol import RunError

_STEP = "__step__"
_FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)
_COUNTED_STATEMENTS = (ast.For, ast.AsyncFor, ast.While, *_FUNCTIONS)


class Halt(BaseException):
    """Ends a run. Every later step raises it again, so catching it does not keep the program going."""


class Budget:
    def __init__(self, files: Container[str]) -> None:
        self._files = files
        self.run_error: RunError | None = None

    def grant(self, steps: int) -> None:
        self.run_error = None
        # Iterators written in C: a step costs no Python call until the last one.
        vars(builtins)[_STEP] = chain(repeat(True, steps), iter(self.halt, None)).__next__

    def spend(self, steps: int) -> None:
        """Takes many steps at once."""
        next(islice(iter(vars(builtins)[_STEP], None), steps, steps), None)

    def halt(self, kind: Literal["steps", "input"] = "steps") -> NoReturn:
        """Raises `Halt` now and at every later step, and records the student's line that was running."""
        frame = sys._getframe()
        while frame.f_back and frame.f_code.co_filename not in self._files:
            frame = frame.f_back
        self.run_error = self.run_error or RunError(
            kind, file=frame.f_code.co_filename, line=frame.f_lineno or 0
        )
        vars(builtins)[_STEP] = self.halt
        raise Halt


def counted_nodes(body: Iterable[ast.stmt], *, statements: bool = True) -> list[ast.AST]:
    """The nodes to count. Without `statements`, only comprehensions and lambdas, as the loop recorder counts
    the rest.
    """
    kinds = {ast.comprehension, ast.Lambda, *(_COUNTED_STATEMENTS if statements else ())}
    return [node for node in walk(*body) if type(node) in kinds]


def add_steps(nodes: Iterable[ast.AST]) -> None:
    for node in nodes:
        if isinstance(node, ast.comprehension):
            node.ifs.insert(0, _step(node.iter))
        elif isinstance(node, ast.Lambda):
            node.body = ast.copy_location(ast.BoolOp(ast.And(), [_step(node), node.body]), node)
        elif isinstance(node, _COUNTED_STATEMENTS):
            documented = isinstance(node, _FUNCTIONS) and ast.get_docstring(node, False) is not None
            node.body.insert(documented, ast.copy_location(ast.Expr(_step(node)), node))


def _step(at: ast.AST) -> ast.expr:
    return ast.copy_location(ast.Call(ast.copy_location(ast.Name(_STEP, ast.Load()), at), [], []), at)
