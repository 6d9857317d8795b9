"""The grader's end of one program: it makes calls in batches, and outlives the children that they kill."""

import sys
from collections.abc import Iterable, Mapping, Sequence
from contextlib import ExitStack
from pathlib import PurePosixPath

from msgspec.structs import replace

from grader.checks.scope import import_names
from grader.model.scripts import Script
from grader.runtime.protocol import (
    Batch,
    Call,
    Load,
    Loaded,
    Outcome,
    Replies,
    RunError,
    Source,
)
from grader.sandbox import Child, Limits, Sandbox, Stopped

GUEST = "grader.runtime.calls:serve"
# Backstops for what steps cannot count, such as one endless call of a library.
LIMITS = Limits(cpu_seconds=8, wall_seconds=15, reply_mb=8)
_RENEWAL_SECONDS = 3  # then a new child takes over, so that only a single long call can meet the limit


def load_of(scripts: Sequence[Script], wanted: Iterable[str]) -> Load:
    """The first script is the program. Only those beside it can take the name of a standard module."""
    home = PurePosixPath(scripts[0].file).parent

    def source(script: Script) -> Source:
        beside = script is not scripts[0] and PurePosixPath(script.file).parent == home
        names = (name for name in import_names(script) if beside or name not in sys.stdlib_module_names)
        return Source(script.file.encode(errors="replace").decode(), tuple(names), script.source)

    return Load(tuple(map(source, scripts)), tuple(wanted))


class Runner(ExitStack):
    """`outcomes` holds every call made so far. No child is started until one is needed."""

    def __init__(
        self,
        sandbox: Sandbox,
        load: Load,
        files: Mapping[str, bytes] | None = None,
        outcomes: dict[Call, Outcome] | None = None,
    ) -> None:
        super().__init__()
        self.outcomes = {} if outcomes is None else outcomes
        self.stopped: set[Call] = set()  # those that killed a child
        self._sandbox, self._load, self._files = sandbox, load, files
        self._limits = LIMITS
        self._child: Child | None = None
        self._loaded: Loaded | None = None
        self._wary = False  # a batch killed its child: calls now go one by one, to find out which does
        self._fatal: dict[str, RunError] = {}  # by function, a wait that is not worth waiting for again

    @property
    def loaded(self) -> Loaded:
        if self._loaded is None:
            self._start()
        assert self._loaded is not None
        return self._loaded

    def perform(self, calls: Sequence[Call]) -> None:
        """Makes at least the first call."""
        if trouble := self._fatal.get(calls[0].function):
            return self._give_up(calls[0], trouble)
        batch = list(calls[:1] if self._wary else calls)
        try:
            if (child := self._child or self._start()) is None:
                return self._give_up(calls[0], self.loaded.serious[0])
            replies = child.call(Batch(batch), Replies)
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
        self.outcomes.update(zip(batch, replies.outcomes, strict=False))
        if replies.cpu_seconds > _RENEWAL_SECONDS:
            self._stop()
        return None

    def _give_up(self, call: Call, trouble: RunError) -> None:
        self.outcomes[call] = Outcome(trouble=trouble)
        self.stopped.add(call)

    def _start(self) -> Child | None:
        child = self.enter_context(self._sandbox.child(GUEST, files=self._files, limits=self._limits))
        try:
            loaded = child.call(self._load, Loaded)
        except Stopped as stopped:
            self._stop()
            trouble = RunError(stopped.cause, file=self._load.sources[0].file)
            loaded, was_lean = Loaded(), self._load.lean
            self._load, self._loaded = replace(self._load, lean=True), None
            if not was_lean and self._start():
                loaded = self.loaded
            self._loaded = replace(loaded, serious=(trouble,))
        else:
            self._child, self._loaded = child, self._loaded or loaded
            if 1 < loaded.cpu_seconds <= LIMITS.cpu_seconds and self._limits is LIMITS:
                # A slow load, which a call may repeat, must not eat the calls' own time.
                self._limits = replace(LIMITS, cpu_seconds=3 * LIMITS.cpu_seconds, wall_seconds=60)
                self._stop()
                return self._start()
        return self._child

    def _stop(self) -> None:
        self._child = None
        self.close()
