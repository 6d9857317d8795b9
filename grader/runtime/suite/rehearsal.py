"""Runs a suite's plain tests on many edited programs, in the program's own child and without pytest's runner.

That is a hundred times quicker than grading, and proves nothing: it only tells which edits are worth grading.
"""

import unittest
from collections.abc import Callable, Iterator
from functools import lru_cache, partial
from itertools import product
from types import CodeType
from typing import Any, ClassVar

from msgspec import Struct

from grader.runtime.candidates import Tracer, compiled
from grader.runtime.console import Console
from grader.runtime.loader import LoadedProgram, Names
from grader.runtime.protocol import Source

_MOST_LINES = 8000  # that one test may run


class Rehearse(Struct, frozen=True):
    handler: ClassVar[str] = "grader.runtime.suite.rehearsal:rehearse"

    suite: str  # its text
    module: str  # the name under which it imports the program
    # The program's text, tests of which one must pass for the others to be run, and those others.
    candidates: list[tuple[str, list[str], list[str]]]
    with_lines: bool = False


class Rehearsed(Struct, frozen=True):
    passed: list[list[str]]  # by each candidate
    unfit: list[str]  # tests that cannot be rehearsed, as they want a fixture
    lines: list[int]  # if asked for, those that the failed tests ran
    steps: int
    tests: int  # how many were run


class _UnfitError(Exception):
    pass


def rehearse(program: LoadedProgram, request: Rehearse) -> Rehearsed:
    tracer, lines, passed, count = Tracer(program), set[int](), list[list[str]](), 0
    unfit: list[str] = []
    program.console = Console(program.budget)

    def succeeds(action: Callable[[], object]) -> bool:
        tracer.lines = [] if request.with_lines else None
        program.budget.grant(_MOST_LINES)
        try:
            tracer.run(action, _MOST_LINES)
        except _UnfitError as error:
            unfit.append(str(error))
            return False
        except BaseException:
            lines.update(filter(None, tracer.lines or ()))
            return False
        return not program.budget.run_error

    for text, first, others in request.candidates:
        passed.append(own := list[str]())
        names: Names = {"__name__": "suite"}
        if succeeds(partial(_load, program, request, text, names)):
            own += (test for test in first if succeeds(partial(_run, names, test)))
            rest = others if own or not first else []
            own += (test for test in rest if succeeds(partial(_run, names, test)))
            count += len(first) + len(rest)
    return Rehearsed(passed, unfit, sorted(lines), tracer.spent, count)


def _load(program: LoadedProgram, request: Rehearse, text: str, names: Names) -> None:
    def execute(source: Source, module: Names) -> None:
        is_edited = source is program.load.sources[0]
        exec(compiled(text, source.file) if is_edited else _kept(source.text, source.file), module)

    program.start(request.module, execute)
    exec(_kept(request.suite, "<suite>"), names)


@lru_cache(maxsize=32)
def _kept(text: str, file: str) -> CodeType:
    return compile(text, file, "exec", dont_inherit=True)


def _run(names: Names, test: str) -> None:
    owner, _, name = test.rpartition(".")
    if owner and issubclass(names[owner], unittest.TestCase):
        names[owner].setUpClass()
        names[owner](name).debug()
        return
    function = getattr(names[owner](), name) if owner else names[name]
    for cases in product(*_parameters(function)):
        arguments = {name: value for case in cases for name, value in case.items()}
        if function.__code__.co_argcount - bool(owner) > len(arguments):
            raise _UnfitError(test)
        function(**arguments)


def _parameters(function: Callable[..., object]) -> Iterator[list[dict[str, Any]]]:
    """The cases of each `pytest.mark.parametrize`."""
    for mark in (each for each in getattr(function, "pytestmark", ()) if each.name == "parametrize"):
        given, rows = mark.args[:2]
        names = (
            [name.strip() for name in given.split(",") if name.strip()] if isinstance(given, str) else given
        )
        is_bare = isinstance(given, str) and len(names) == 1
        values = (
            row.values if type(row).__name__ == "ParameterSet" else [row] if is_bare else row for row in rows
        )
        yield [dict(zip(names, each, strict=True)) for each in values]
