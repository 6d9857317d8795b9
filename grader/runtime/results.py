"""Runs a whole script, and returns its results: the variables asked for, and its figures."""

import re
import sys
from collections.abc import Callable, Collection, Mapping
from contextlib import suppress
from difflib import get_close_matches
from functools import wraps
from types import FrameType
from typing import TYPE_CHECKING, Any, ClassVar

from msgspec import Struct, field

from grader.model.text import bare
from grader.model.values import pack
from grader.runtime import machine, releases
from grader.runtime.calls import run_script
from grader.runtime.errors import Missing
from grader.runtime.figures.description import FigureLog, Figures
from grader.runtime.loader import LoadedProgram
from grader.runtime.protocol import RunError
from grader.runtime.stack import Stack
from grader.sandbox import scratch

if TYPE_CHECKING:
    from grader.runtime.figures.artists import Observer

_KEEPS_FIGURES = re.compile(r"'matplotlib', '(notebook|widget|ipympl|qt|tk)")  # from one cell to the next


class RunScript(Struct, frozen=True):
    handler: ClassVar[str] = "grader.runtime.results:run"

    names: tuple[str, ...]
    figures: bool
    steps: int
    files: dict[str, bytes] = {}  # to write first, in a child that has already run a script
    seed: int = 0


class Variable(Struct, frozen=True):
    name: str  # as the script spells it
    value: Any  # packed


class ScriptResult(Struct, frozen=True, omit_defaults=True):
    variables: dict[str, Variable] = {}  # by the name that was asked for
    figures: Figures = field(default_factory=Figures)
    run_errors: list[RunError] = []  # the statements and cells passed over, then what ended the script
    changed_line: RunError | None = None  # one that means something else to the student's pandas, perhaps


def run(program: LoadedProgram, request: RunScript) -> ScriptResult:
    scratch.lay(machine.home(), request.files)
    stack, local = Stack({program.load.sources[0].file: 0}), dict[str, Any]()
    log = FigureLog(lambda: (0, stack.location(sys._getframe())), is_history=False)
    observer = _observe(program, log) if request.figures else None
    # Tracing slows every call of a library, so it is only for a script that may need it.
    indented = rf"^[ \t].*\b({'|'.join(request.names)})\b.*="
    if request.names and any(re.search(indented, each.text, re.MULTILINE) for each in program.load.sources):
        sys.settrace(_keeping_locals(program.files, request.names, local))
    outcome = run_script(program, "", request.steps, keep_variables=True, seed=request.seed)
    sys.settrace(None)
    if observer:
        observer.finish()
    run_errors = [*program.skipped[:20], *filter(None, [outcome.run_error])]
    if outcome.starved:
        run_errors.append(RunError("input"))
    variables = {}
    left = local | vars(program.module)
    # a starter file sets it to None
    left |= {name: value for name, value in local.items() if left[name] is None}
    for name in request.names:
        if spelt := _spelling(name, left, request.names):
            with suppress(Exception):  # its own code may run when a value is copied
                variables[name] = Variable(spelt, pack(left[spelt]))
    changed = next(releases.changed_lines(program.load.sources), None)
    return ScriptResult(variables, log.figures, run_errors, changed)


def _spelling(name: str, left: Mapping[str, Any], asked: Collection[str]) -> str:
    """The variable's name in the script: `name` itself or else the closest spelling. Empty if it has no
    value.
    """
    if name in left:
        return "" if isinstance(left[name], Missing) or left[name] is ... else name
    spare = {bare(each): each for each in left if each not in asked and not callable(left[each])}
    return next((spare[each] for each in get_close_matches(bare(name), spare, 1, 0.85)), "")


def _keeping_locals(
    files: Collection[str], names: Collection[str], kept: dict[str, Any]
) -> Callable[..., Any]:
    """A trace function that keeps the local variables of these names when a function such as
    `main` returns.
    """

    def on_return(frame: FrameType, event: str, _: object) -> object:
        if event == "return":
            code, values = frame.f_code, frame.f_locals
            parameters = code.co_varnames[: code.co_argcount + code.co_kwonlyargcount]
            kept.update({name: values[name] for name in names if name in values and name not in parameters})
        return on_return

    def on_call(frame: FrameType, *_: object) -> object:
        code = frame.f_code
        if code.co_filename in files and any(each in names for each in code.co_varnames + code.co_cellvars):
            frame.f_trace_lines = False
            return on_return
        return None

    return on_call


def _observe(program: LoadedProgram, log: FigureLog) -> "Observer":
    from matplotlib import pyplot

    from grader.runtime.figures.artists import Observer

    pyplot.close("all")  # what an earlier run has drawn
    close_when_shown(program)
    return Observer(log)


def close_when_shown(program: LoadedProgram, entry: int = 0) -> None:
    """Closes the figures after `show` or at the end of a notebook's cell, as happens on a screen."""
    from matplotlib import pyplot

    source = program.load.sources[entry]
    is_inline = bool(source.cells) and not _KEEPS_FIGURES.search(source.text)

    @wraps(pyplot.show)
    def show(*_: object, block: bool | None = None) -> None:
        if is_inline or block or (block is None and not source.cells and not pyplot.isinteractive()):
            pyplot.close("all")

    vars(pyplot)["show"] = show
    program.on_cell_end = show if is_inline else lambda: None
