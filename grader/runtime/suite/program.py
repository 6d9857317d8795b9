"""The student's end of the link: it does what the suite asks, and reports what happened meanwhile."""

import builtins
import importlib
import io
import logging
import os
import sys
import warnings
from collections.abc import Callable
from functools import cache
from itertools import count
from types import FrameType, new_class
from typing import Any, NoReturn

import msgspec

from grader.runtime import machine, type_hints
from grader.runtime.console import Console, ErrorBuffer, OutputBuffer
from grader.runtime.definitions import Loading
from grader.runtime.loader import LoadedProgram
from grader.runtime.objects import proxies
from grader.runtime.objects.link import LinkEnd, keep_built_in
from grader.runtime.protocol import SCRIPT
from grader.runtime.suite.protocol import Activity, Connect, Exchange
from grader.sandbox import inside

_ABSENT = object()
_MOST_EVENTS = 50
_decode_exchange = msgspec.msgpack.Decoder(Exchange).decode


class CannotCrossError(Exception):
    pass


class ProgramEnd(LinkEnd):
    def __init__(self, program: LoadedProgram, request: Connect) -> None:
        own = {request.program, SCRIPT, *request.modules}
        super().__init__(_relay, 1, own, request.support)
        self._program, self._name, self._own = program, request.program, own
        self._activity = Activity()
        self._warnings: list[Warning] = []  # since the last packet
        self._steps = 0
        self._originals: dict[tuple[Any, str], object] = {}  # of what the suite has patched
        self._screens = OutputBuffer(), ErrorBuffer()
        self._console = program.console = Console(program.budget, screen=self._screens[0])
        sys.stderr = io.TextIOWrapper(self._screens[1], "utf-8", "replace", "\n", write_through=True)
        vars(builtins)["input"] = self._input
        warnings.simplefilter("always")
        vars(warnings)["showwarning"] = self._warned
        self._handler = _Forwarder(lambda entry: self._activity.logged.append(entry))
        self._operations: dict[str, Callable[..., Any]] = {
            **proxies.PLAIN_OPERATIONS,
            **{each.__name__: each for each in (getattr, setattr, delattr)},
            "method": proxies.call_method,
            "construct": proxies.construct,
            "subclass": lambda name, bases, body, keywords: new_class(
                name, bases, keywords, lambda ns: _fill(ns, body)
            ),
            "inspect": lambda module, name, arguments, keywords: self.find(module, name)(
                *arguments, **keywords
            ),
            "await": lambda coroutine: _event_loop().run_until_complete(coroutine),
            "pickle": lambda *_: self.cannot_cross("pickle"),
            "import": self._import,
            "reload": self._reload,
            "run": self._run,
            "star": self._star,
        }

    def perform(self, operation: str, arguments: tuple[Any, ...]) -> Any:
        """Performs an operation, and records the line at which the student's first function returns."""
        entered: list[FrameType] = []
        events = count()

        def note_entry(frame: FrameType, event: str, _: object) -> None:
            if frame.f_code.co_filename in self._program.files:
                entered.append(frame)
            if entered or next(events) > _MOST_EVENTS:  # a library is at work, and must not be slowed
                sys.setprofile(None)

        action = self._operations[operation]
        sys.setprofile(note_entry if operation in ("method", "construct", "getattr", "str", "repr") else None)
        try:
            return action(*arguments)
        finally:
            sys.setprofile(None)
            if entered and entered[0].f_code.co_name not in ("__eq__", "__ne__", "__hash__"):
                self._activity.place = entered[0].f_code.co_filename, entered[0].f_lineno or 0
            entered.clear()  # the frame would keep its files open

    def find(self, module: str, name: str) -> Any:
        if module in self._own:
            return None
        try:
            importlib.import_module(module)
        except ImportError:
            return None
        return super().find(module, name) if name else sys.modules[module]

    def cannot_cross(self, what: str) -> NoReturn:
        self._activity.cannot_cross = what
        raise CannotCrossError(what)

    # Modules

    def _import(self, name: str) -> object:
        if name != self._name:
            return importlib.import_module(name)
        loading = Loading(self._program)
        self._program.start(name, loading.execute)
        self._program.budget.grant(self._steps)
        self._listen_to_logging()
        self._activity.loading = next(iter(loading.serious), None)
        self._activity.lack = next(
            (each for each in loading.forgiven if each.lack and each.lack.what != "module"), None
        )
        return self._program.module

    def _reload(self, name: str) -> object:
        module = sys.modules[name]
        self._program.execute(self._source(name), vars(module))
        return module

    def _run(self, name: str, run_name: str) -> dict[str, object]:
        """Runs a module and returns its names, as `runpy` does."""
        source = self._source(name)
        names: dict[str, object] = {"__name__": run_name, "__file__": source.file}
        self._program.execute(source, names)
        return {key: value for key, value in names.items() if key != "__builtins__"}

    def _source(self, name: str) -> Any:
        source = self._program.load.sources[0] if name == self._name else self._program.importer.find(name)
        return source or self.cannot_cross(f"running {name}")

    def _star(self, name: str) -> list[str]:
        module = sys.modules[name]
        return list(getattr(module, "__all__", (each for each in vars(module) if not each.startswith("_"))))

    # Side information sent with each packet

    def notice(self, error: BaseException | None) -> object:
        activity, self._activity = self._activity, Activity()
        activity.stdout, activity.stderr = map(_drained, self._screens)
        warned, self._warnings = self._warnings, []
        activity.warned = [self._encode(each)[0] for each in warned]
        activity.halted = self._program.budget.run_error
        activity.lack = activity.lack or next((each for each in self._program.skipped if each.lack), None)
        if error is not None and not proxies.is_proxy(error):
            activity.raised = self._program.explain(error)
        return msgspec.msgpack.encode(activity)

    def take_notice(self, notice: Any) -> None:
        for event in notice:
            match event:
                case "steps", steps:
                    self._steps, self._program.skipped = steps, []
                    self._program.budget.grant(steps)
                case "patch" | "restore", module, path, name, *value:
                    if (owner := self.find(module, path)) is not None:
                        if owner is builtins and (owner, name) not in self._originals:
                            keep_built_in(name)
                        original = self._originals.setdefault((owner, name), vars(owner).get(name, _ABSENT))
                        _assign(owner, name, value[0] if value else original)
                case "seed", module, arguments, keywords:
                    importlib.import_module(module).seed(*arguments, **keywords)
                case ("timed",):
                    machine.really_sleep()
                case "depth", depth:
                    sys.setrecursionlimit(depth)
                case "folder", folder:
                    os.chdir(folder)
                case "environment", variables:
                    os.environ.clear()
                    os.environ.update(variables)

    def _input(self, prompt: object = "") -> str:
        """Reads from the console or, if the suite has replaced the standard input, from that as
        Python does.
        """
        if not proxies.is_proxy(sys.stdin):
            return self._console.input(prompt)
        sys.stdout.write(str(prompt))
        if not (line := sys.stdin.readline()):
            raise EOFError("EOF when reading a line")
        return str(line).removesuffix("\n")

    def _warned(self, message: object, *_: object) -> None:
        if len(self._warnings) < 100:
            self._warnings.append(message if isinstance(message, Warning) else UserWarning(message))

    def _listen_to_logging(self) -> None:
        """Forwards every log record, so that the suite's own levels decide what it sees."""
        logging.root.addHandler(self._handler)
        logging.root.setLevel(1)


class _Forwarder(logging.Handler):
    def __init__(self, send: Callable[[tuple[str, int, str, bool]], object]) -> None:
        super().__init__()
        self._send = send

    def emit(self, record: logging.LogRecord) -> None:
        is_forced = record.name != "root" and logging.getLogger(record.name).level != logging.NOTSET
        self._send((record.name, record.levelno, record.getMessage()[:1000], is_forced))


def _relay(data: bytes) -> bytes:
    _, request = inside.exchange(data)
    return _decode_exchange(request).data


def _drained(screen: OutputBuffer) -> str:
    if not screen.tell():
        return ""
    text = screen.getvalue().decode(errors="replace")
    screen.seek(0)
    screen.truncate()
    return text


def _fill(namespace: dict[str, Any], body: dict[str, Any]) -> None:
    for name, value in body.items():
        namespace[name] = value


def _assign(owner: object, name: str, value: object) -> None:
    if value is not _ABSENT:
        setattr(owner, name, value)
    elif name in vars(owner):
        delattr(owner, name)


@cache
def _event_loop() -> Any:
    return importlib.import_module("asyncio").new_event_loop()


def connect(program: LoadedProgram, request: Connect) -> None:
    type_hints.choose(program.load.sources, are_read=True)
    program.state[ProgramEnd] = ProgramEnd(program, request)


def answer(program: LoadedProgram, request: Exchange) -> bytes:
    server: ProgramEnd = program.state[ProgramEnd]
    return server.answer(request.data)
