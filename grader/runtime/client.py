"""The grader's end of the runtime: it starts children, loads scripts in them, and makes calls."""

import re
import sys
from collections.abc import Iterable, Mapping, Sequence
from contextlib import AbstractContextManager, ExitStack
from functools import cache
from importlib.util import find_spec
from pathlib import PurePosixPath
from typing import Any, Protocol, TypeVar, cast

from msgspec.structs import replace

from grader.model.imports import packages_in_text
from grader.model.messages import Message, say
from grader.model.scripts import Script, is_script, scripts_in
from grader.runtime.protocol import (
    Batch,
    Call,
    Lack,
    Load,
    Loaded,
    Outcome,
    Replies,
    Request,
    RunError,
    Source,
    plain_arguments,
)
from grader.sandbox import Limits, Stopped

T = TypeVar("T")

GUEST = "grader.runtime.guest:serve"
# These limits catch what the step count cannot, such as one library call that never ends.
LIMITS = Limits(cpu_seconds=8, wall_seconds=15, reply_mb=8)
_RENEWAL_SECONDS = 3  # then a new child takes over, so that only a single long call can meet the limit
# What to import once for all children, as soon as a script imports the library.
PRELOADS = {
    "numpy": "numpy",
    "pandas": "pandas",
    "matplotlib": "matplotlib.pyplot",
    "IPython": "IPython.display",
    "sklearn": "sklearn.datasets",
}
# More of scikit-learn than its data sets, for which the slow modules that it shares are loaded too.
_LEARNS = re.compile(r"^[ \t]*(?:from|import) +sklearn(?:\.| +import +)(?!datasets\b(?! *,))", re.MULTILINE)


class Channel(Protocol):
    def call(self, request: object, reply_type: Any) -> Any:
        """The guest's reply. Raises `Stopped` if there is none."""


class Host(Protocol):
    """What starts children: a `Sandbox`, or anything else that can carry MessagePack to a guest and back."""

    def child(
        self, guest: str, *, files: Mapping[str, bytes], limits: Limits, preload: Iterable[str]
    ) -> AbstractContextManager[Channel]: ...


class Session(ExitStack):
    """A child with a program loaded, and `files` next to its scripts. Closing the session ends the child.

    `preload` names the modules of the request handlers that will be used.
    """

    def __init__(
        self,
        host: Host,
        load: Load,
        files: Mapping[str, bytes] | None = None,
        limits: Limits = LIMITS,
        preload: Iterable[str] = (),
    ) -> None:
        super().__init__()
        files = {_as_text(name): data for name, data in (files or {}).items()}
        preload = *preloads_for(source.text for source in load.sources), *preload
        self._files, self.is_alive = tuple(files), True
        self.callback(setattr, self, "is_alive", False)
        self.channel = self.enter_context(host.child(GUEST, files=files, limits=limits, preload=preload))
        try:
            self.load(load)
        except BaseException:
            self.close()
            raise

    def load(self, load: Load) -> Loaded:
        """Replaces the program. Scripts that are unchanged are not compiled again."""
        self.loaded = self.ask(replace(load, files=self._files), Loaded)
        self.program = load
        return self.loaded

    def ask(self, request: Request, reply_type: type[T]) -> T:
        """Raises `Stopped` if the child meets a limit or ends. Student code can forge any reply."""
        try:
            return cast(T, self.channel.call((request.handler, request), reply_type))
        except BaseException:
            self.is_alive = False
            raise


def preloads_for(scripts: Iterable[str], libraries: Iterable[str] = ()) -> list[str]:
    """The heavy libraries that these scripts import, to be loaded once for all children.

    One of a course's own `libraries` counts if a script imports it, or imports a module that may need it.
    """
    texts = list(scripts)
    imported = {name for text in texts for name in packages_in_text(text)} - sys.stdlib_module_names
    modules = [PRELOADS[name] for name in sorted(imported & PRELOADS.keys()) if _is_installed(name)]
    modules += (
        each
        for each in uncommon(libraries)
        if imported - PRELOADS.keys() or each.partition(".")[0] in imported
    )
    if "numpy" in modules and any("random" in text for text in texts):
        modules.append("numpy.random")
    learns = "sklearn.datasets" in modules and any(map(_LEARNS.search, texts))
    return ["scipy.stats", "sklearn.preprocessing", *modules] if learns else modules


def uncommon(libraries: Iterable[str]) -> list[str]:
    """Those that a `Session` does not load when a script imports them."""
    return [name for name in libraries if name not in PRELOADS.values()]


def load_of(
    scripts: Sequence[Script], wanted: Iterable[str] = (), support: Mapping[str, bytes] | None = None
) -> Load:
    """The `Load` for these scripts, of which the first is the program. The `support` scripts come last."""
    home = PurePosixPath(scripts[0].file).parent

    def source(script: Script) -> Source:
        # As in Python, a script beside the program hides the standard module of the same name.
        hides = PurePosixPath(script.file).parent == home and not (wanted and script is scripts[0])
        names = (
            name
            for name in script.import_names
            if name not in sys.stdlib_module_names or (hides and name not in script.imports)
        )
        return Source(_as_text(script.file), tuple(names), script.source, script.cells)

    given = scripts_in(support or {})
    taken = {name.casefold() for script in given for name in script.import_names[:1]}
    helpers = (script for script in scripts[1:] if taken.isdisjoint(map(str.casefold, script.import_names)))
    return Load(tuple(map(source, (scripts[0], *helpers, *given))), tuple(wanted))


def data_files(*folders: Mapping[str, bytes]) -> dict[str, bytes]:
    """Merges the data files to put next to the scripts. A later folder's file replaces any that it clashes
    with.
    """
    laid: dict[str, bytes] = {}
    for files in folders:
        inside = tuple(f"{name}/" for name in files)
        above = {str(folder) for name in files for folder in PurePosixPath(name).parents}
        laid = {
            name: data for name, data in laid.items() if name not in above and not name.startswith(inside)
        }
        laid |= {name: data for name, data in files.items() if not is_script(name)}
    return laid


def lack_message(lack: Lack) -> Message:
    return say(f"runtime.lacks.{lack.what}", name=lack.name[:100])


def _as_text(name: str) -> str:
    """Replaces the undecodable bytes that a file name from a disk may hold."""
    return name.encode(errors="replace").decode()


@cache
def _is_installed(library: str) -> bool:
    return find_spec(library) is not None


class Runner(ExitStack):
    """Makes a program's calls in batches, and starts a new child when a call kills one.

    `outcomes` holds every call made so far. No child is started until one is needed. With `strict`, which is
    used for a reference, a call in which a statement was skipped has no result. `cpu_seconds` lowers a
    child's limit.
    """

    def __init__(
        self,
        host: Host,
        load: Load,
        files: Mapping[str, bytes] | None = None,
        outcomes: dict[Call, Outcome] | None = None,
        *,
        strict: bool = False,
        cpu_seconds: float | None = None,
    ) -> None:
        super().__init__()
        self._strict = strict
        self.outcomes = {} if outcomes is None else outcomes
        self.stopped: set[Call] = set()  # the calls that killed a child
        self._host, self._load, self._files = host, load, files
        self._limits = replace(LIMITS, cpu_seconds=cpu_seconds) if cpu_seconds else LIMITS
        self._renewal = cpu_seconds / 3 if cpu_seconds else _RENEWAL_SECONDS
        self._child: Session | None = None
        self._loaded: Loaded | None = None
        self._wary = False  # a batch killed its child: calls now go one by one, to find out which does
        # the functions that hit the wall-clock limit, which are not called again
        self._fatal: dict[str, RunError] = {}

    @property
    def loaded(self) -> Loaded:
        if self._loaded is None:
            self._start()
        assert self._loaded is not None
        return self._loaded

    def reload(self, load: Load) -> Loaded:
        """Switches to another program, such as an edited one. The same child is reused while it has CPU time
        left.
        """
        self.outcomes, self.stopped, self._fatal, self._wary = {}, set(), {}, False
        self._load, self._loaded = load, None
        self._start()
        return self.loaded

    def isolated(self) -> "Runner":
        """The same program, with a new child for each call."""
        self._stop()  # in a browser, two children at once would take a second Python
        return _Isolated(self._host, self._load, self._files)

    def perform(self, calls: Sequence[Call]) -> None:
        """Adds the outcome of the first call to `outcomes`, and of as many later ones as fit in a batch."""
        if run_error := self._fatal.get(calls[0].function):
            return self._give_up(calls[0], run_error)
        batch = list(calls[:1] if self._wary else calls)
        try:
            if (child := self._child or self._start()) is None:
                return self._give_up(calls[0], self.loaded.serious[0])
            replies = child.ask(Batch(batch, list(map(plain_arguments, batch))), Replies)
            if not 0 < len(replies.outcomes) <= len(batch):
                raise Stopped("protocol")
        except Stopped as stopped:
            self._stop()
            self._wary = True
            if len(batch) > 1:
                return self.perform(calls)
            if stopped.cause == "wall":
                self._fatal[calls[0].function] = RunError("wall")
            return self._give_up(calls[0], RunError(stopped.cause))
        for call, outcome in zip(batch, replies.outcomes, strict=False):
            self.outcomes[call] = (
                Outcome(run_error=outcome.skipped) if self._strict and outcome.skipped else outcome
            )
        if replies.cpu_seconds > self._renewal:
            self._stop()
        return None

    def _give_up(self, call: Call, run_error: RunError) -> None:
        self.outcomes[call] = Outcome(run_error=run_error)
        self.stopped.add(call)

    def _start(self) -> Session | None:
        """Loads the program. If that kills the child, it is loaded again with its definitions only."""
        try:
            child = self._child or self.enter_context(
                Session(self._host, self._load, self._files, self._limits)
            )
            loaded = child.load(self._load) if self._child else child.loaded
        except Stopped as stopped:
            self._stop()
            run_error = RunError(stopped.cause, file=self._load.sources[0].file)
            loaded, was_lean = Loaded(), self._load.lean
            self._load, self._loaded = replace(self._load, lean=True), None
            if not was_lean and self._start():
                loaded = self.loaded
            self._loaded = replace(loaded, serious=(run_error,))
        else:
            self._child, self._loaded = child, self._loaded or loaded
            if 1 < loaded.cpu_seconds <= LIMITS.cpu_seconds and self._limits is LIMITS:
                # A call may repeat a slow load, so raise the limits to leave the call its own time.
                self._limits = replace(LIMITS, cpu_seconds=3 * LIMITS.cpu_seconds, wall_seconds=60)
                self._stop()
                return self._start()
        return self._child

    def _stop(self) -> None:
        self._child = None
        self.close()


class _Isolated(Runner):
    def perform(self, calls: Sequence[Call]) -> None:
        try:
            super().perform(calls[:1])
        finally:
            self._stop()
