"""Tries many edited forms of the loaded program in one request, and follows one call line by line.

Only the definitions that differ are compiled again. Nothing here says whether a result is right: the grader
judges each distinct outcome, and confirms in another child whatever seems to pass.
"""

import ast
import marshal
import re
import sys
from collections.abc import Callable
from types import CodeType, FrameType
from typing import Any, ClassVar

import msgspec
from msgspec import Struct

from grader.model import syntax
from grader.model.values import pack
from grader.runtime.budget import Halt, add_steps, counted_nodes
from grader.runtime.calls import perform
from grader.runtime.console import Console
from grader.runtime.loader import LoadedProgram
from grader.runtime.protocol import Batch, Call, Outcome, RunError, plain_arguments
from grader.runtime.stack import Stack

_LARGEST = 5000  # items or bits; a value that doubles at each turn is stopped long before memory runs out
_OBJECT = re.compile(r"<|\w\(")
_SHOWN = (bool, int, float, str, list, tuple, set, dict, type(None))
_HALTED = Halt, lambda: Outcome(run_error=RunError("steps"))


class TryCandidates(Struct, frozen=True):
    handler: ClassVar[str] = "grader.runtime.candidates:try_candidates"

    calls: list[Call]  # added to those of earlier requests; their `steps` count lines
    candidates: list[tuple[str, list[int]]]  # the program's whole text, and the numbers of the calls to make
    with_lines: bool = False


class Tried(Struct, frozen=True):
    outcomes: list[Outcome]  # added to those of earlier replies
    rows: list[list[int]]  # for each candidate, its outcomes by number; empty if it does not compile
    lines: list[list[int]]  # if asked for, those that each call ran
    compiled: int  # characters
    steps: int


class FollowCall(Struct, frozen=True):
    handler: ClassVar[str] = "grader.runtime.candidates:follow_call"

    call: Call
    most: int  # steps to note
    with_loading: bool  # a class's file is loaded again for each example, with its body and trial calls


class Step(Struct, frozen=True):
    line: int
    changed: dict[str, str]  # the variables that this line set, as text
    returned: str | None = None


class Tracer:
    """Counts the lines that run in one file, and halts at a limit."""

    def __init__(self, program: LoadedProgram) -> None:
        self._program, self.file = program, program.load.sources[0].file
        self.left, self.spent = 0, 0
        self.lines: list[int] | None = None

    def run(self, action: Callable[[], Any], limit: int) -> Any:
        self.left = limit
        sys.settrace(self._enter)
        try:
            return action()
        finally:
            sys.settrace(None)
            self.spent += limit - self.left

    def _enter(self, frame: FrameType, event: str, argument: object) -> Any:
        return self._line if frame.f_code.co_filename == self.file else None

    def _line(self, frame: FrameType, event: str, argument: object) -> Any:
        self.left -= 1
        if self.lines is not None:
            self.lines.append(frame.f_lineno)
        if not self.left & 15 and (self.left <= 0 or any(map(_is_huge, frame.f_locals.values()))):
            self._program.budget.halt()
        return self._line


def compiled(text: str, file: str) -> CodeType:
    """Compiles a candidate. An error raised by a tracer turns tracing off, so code that may catch one also
    counts its own steps.
    """
    tree = ast.parse(text) if "try" in text or "suppress" in text else None
    add_steps(counted_nodes(tree.body) if tree else ())
    code: CodeType = compile(tree or text, file, "exec", dont_inherit=True)
    return code


def _is_huge(value: object) -> bool:
    if isinstance(value, list | str | tuple):
        return len(value) > _LARGEST
    return isinstance(value, int) and value.bit_length() > _LARGEST


class _Bench:
    def __init__(self, program: LoadedProgram) -> None:
        self._program, self.tracer = program, Tracer(program)
        self._text = text = program.load.sources[0].text
        offsets = [0]
        for line in text.split("\n"):
            offsets.append(offsets[-1] + len(line) + 1)
        body = syntax.parse(text, self.tracer.file).body
        firsts = (min(each.lineno for each in (node, *getattr(node, "decorator_list", ()))) for node in body)
        self._starts = [0, *(offsets[line - 1] for line in firsts)]
        # A function that is a parameter's default is kept by it, so that definition must be run again too.
        functions = [node for node in body if isinstance(node, ast.FunctionDef)]
        keeping = (f for f in functions if any(isinstance(each, ast.Name) for each in f.args.defaults))
        self._last_keeper = max((offsets[node.lineno - 1] for node in keeping), default=0)
        self._names = dict(vars(program.module))
        self._code: dict[str, CodeType | None] = {}
        self._numbers: dict[object, int] = {}
        self.calls: list[tuple[Call, bytes]] = []
        self.new: list[Outcome] = []
        self.compiled = 0

    def add(self, call: Call) -> None:
        self.calls.append((call, plain_arguments(call)))

    def install(self, text: str) -> bool:
        """Puts the candidate's definitions in place of the program's."""
        if text not in self._code:
            self._code[text] = self._compile(text)
        names = vars(self._program.module)
        names.clear()
        names.update(self._names)
        if (code := self._code[text]) is None:
            return False
        self._program.attempt(lambda: self.tracer.run(lambda: exec(code, names), 320), 320)
        return True

    def _compile(self, text: str) -> CodeType | None:
        old = self._text
        start = max(at for at in self._starts if text.startswith(old[: at + 1]) or not at)
        ends = (
            at for at in self._starts if at > max(start, self._last_keeper) and text.endswith(f"\n{old[at:]}")
        )
        part = text[start : len(text) - len(old) + next(ends, len(old))] if text != old else ""
        part = "\n" * old.count("\n", 0, start) + part
        self.compiled += len(part)
        try:
            return compiled(part, self.tracer.file)
        except (SyntaxError, ValueError, RecursionError):
            return None

    def outcome(self, number: int) -> int:
        """The number of a call's outcome."""
        call, plain = self.calls[number]
        found = self._direct(call, plain) if plain and not call.draw else None
        if found is None:
            batch = Batch([call], [plain])
            made = self.tracer.run(lambda: perform(self._program, batch), call.steps).outcomes[0]
            found = msgspec.msgpack.encode(made), lambda: made
        if (key := (number, found[0])) not in self._numbers:
            self._numbers[key] = len(self._numbers)
            self.new.append(found[1]())
        return self._numbers[key]

    def _direct(self, call: Call, plain: bytes) -> tuple[object, Callable[[], Outcome]] | None:
        """Makes a call with few formalities. Gives a key for its outcome, and a way to get that outcome,
        which is seldom new. None if the result is not plain data.
        """
        given, program = marshal.loads(plain), self._program
        program.budget.grant(call.steps)
        try:
            value = self.tracer.run(lambda: getattr(program.module, call.function)(*given), call.steps)
            text = repr((value, given))
        except BaseException as error:
            failure, trace = error, error.__traceback__
            while trace and trace.tb_next:
                trace = trace.tb_next
            key = type(error), trace and trace.tb_lineno
            return (
                _HALTED
                if program.budget.run_error
                else (key, lambda: Outcome(run_error=program.explain(failure)))
            )
        # A list that holds itself is no answer, and takes long to send. Another object's text may not tell.
        if program.budget.run_error or "[...]" in text or len(text) > 20 * _LARGEST:
            return _HALTED
        if type(value) not in _SHOWN or _OBJECT.search(text):
            return None
        return text, lambda: Outcome(pack(value), None if given == marshal.loads(plain) else pack(given))


def try_candidates(program: LoadedProgram, request: TryCandidates) -> Tried:
    bench: _Bench = program.state.get(_Bench) or program.state.setdefault(_Bench, _Bench(program))
    bench.new, bench.compiled, bench.tracer.spent = [], 0, 0
    for call in request.calls:
        bench.add(call)
    program.console = Console(program.budget)
    rows, lines = list[list[int]](), list[list[int]]()
    for text, numbers in request.candidates:
        rows.append([])
        for number in numbers if bench.install(text) else ():
            bench.tracer.lines = [] if request.with_lines else None
            rows[-1].append(bench.outcome(number))
            if request.with_lines:
                lines.append(sorted(set(filter(None, bench.tracer.lines or ()))))
    bench.tracer.lines = None
    return Tried(bench.new, rows, lines, bench.compiled, bench.tracer.spent)


def follow_call(program: LoadedProgram, request: FollowCall) -> list[Step]:
    """The first lines that a call or a script runs in the program's own file, each with what it changed."""
    file, steps = program.load.sources[0].file, list[Step]()
    stack = Stack({file: 0})

    def is_loading(frame: FrameType) -> bool:
        frames = [frame] if request.with_loading else stack.frames(frame)
        return any(each.f_code.co_name == "<module>" for each in frames)

    def enter(frame: FrameType, event: str, argument: object) -> Any:
        """The trace function. For each line of the student's file that runs, it records the variables
        changed.
        """
        name = frame.f_code.co_name
        if frame.f_code.co_filename != file or (name[0] == "<" and name != "<module>"):
            return None
        if len(steps) >= request.most or (program.load.wanted and is_loading(frame)):
            return None
        known, last = _variables(frame), list[int]()
        if name != "<module>":
            steps.append(Step(frame.f_code.co_firstlineno, dict(known)))

        def follow(frame: FrameType, event: str, argument: object) -> Any:
            if len(steps) >= request.most:
                return None
            now = _variables(frame)
            changed = {name: text for name, text in now.items() if known.get(name) != text}
            known.update(now)
            ends = event == "return" and name != "<module>"
            if last and (event != "line" or last[0] != frame.f_lineno or changed):
                steps.append(Step(last[0], changed, _text(argument) if ends else None))
            last[:] = [frame.f_lineno] if event == "line" else []
            return follow

        return follow

    sys.settrace(enter)
    try:
        perform(program, Batch([request.call]))
    finally:
        sys.settrace(None)
    return steps[: request.most]


def _variables(frame: FrameType) -> dict[str, str]:
    values = {name: value for name, value in frame.f_locals.items() if not name.startswith("__")}
    values |= {f"self.{name}": each for name, each in getattr(values.get("self"), "__dict__", {}).items()}
    return {name: _text(value) for name, value in values.items() if type(value) in _SHOWN}


def _text(value: object) -> str:
    """A value as text, for plain types only: an object's `__repr__` may fail, or give an address that differs
    between runs.
    """
    try:
        text = "" if _is_huge(value) or type(value) not in _SHOWN else repr(value)
    except Exception:
        text = ""
    return text[:200] if text and " at 0x" not in text else f"<{type(value).__name__}>"
