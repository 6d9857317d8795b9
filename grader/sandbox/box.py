"""`Sandbox`, through which the rest of the grader starts confined children."""

import os
import tempfile
from collections.abc import Iterable, Iterator, Mapping
from contextlib import AbstractContextManager, ExitStack, contextmanager
from functools import cached_property
from pathlib import Path
from typing import Self

from grader.model.errors import UserError
from grader.model.messages import say
from grader.sandbox import canary, methods, readable, scratch, wire
from grader.sandbox.child import Child, Process
from grader.sandbox.forked import ForkServer
from grader.sandbox.fresh import FreshInterpreters
from grader.sandbox.limits import Limits, SandboxFault
from grader.sandbox.watchdog import Patrol
from grader.sandbox.wire import Method

_DEFAULT_LIMITS = Limits()


class Sandbox:
    """Starts children for one worker process. Nothing is started until it is needed.

    `preload` names modules to import once for all children. `hidden` paths are unreadable even inside a
    readable folder. With `unconfined`, only the resource limits apply.
    """

    def __init__(
        self,
        *,
        preload: Iterable[str] = (),
        hidden: Iterable[str | os.PathLike[str]] = (),
        unconfined: bool = False,
    ) -> None:
        self.mishaps = 0  # counts children that the machine may have stopped, whose job is worth retrying
        self._preload = tuple(preload)
        self._hidden = tuple(hidden)
        self._unconfined = unconfined
        self._method = methods.choose(unconfined)
        self._launcher: ForkServer | FreshInterpreters | None = None
        self._folder = Path()
        self._running = ExitStack()
        self._patrol = Patrol()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        self._launcher = None
        self._running.close()

    def prove(self) -> canary.Confinement:
        """Tests the confinement with a canary child, once, and returns what that child could and could not
        do.
        """
        return self._confinement

    def child(
        self,
        guest: str,
        *,
        files: Mapping[str, bytes] | None = None,
        limits: Limits = _DEFAULT_LIMITS,
        preload: Iterable[str] = (),
        beside: Child | None = None,
    ) -> AbstractContextManager[Child]:
        """A child that serves `guest`, a `module:function`, in a scratch folder that holds `files`.

        `preload` adds to the sandbox's own. With `beside`, it uses that child's folder, while that lasts.
        Raises `UserError` if this machine cannot confine it, unless the sandbox is `unconfined`.
        """
        if not self._unconfined and not self.prove().confined:
            raise UserError(say("sandbox.refused", gaps=self.prove().gaps))
        return self._child(guest, files or {}, limits, tuple(preload), beside)

    @cached_property
    def _view(self) -> readable.ReadablePaths:
        return readable.view(self._hidden)

    @cached_property
    def _confinement(self) -> canary.Confinement:
        return canary.prove(lambda guest: self._child(guest, {}, _DEFAULT_LIMITS), self._method, self._view)

    @contextmanager
    def _child(
        self,
        guest: str,
        files: Mapping[str, bytes],
        limits: Limits,
        preload: tuple[str, ...] = (),
        beside: Child | None = None,
    ) -> Iterator[Child]:
        with ExitStack() as cleanup:
            try:
                process, folder = self._spawn(guest, preload, beside, cleanup)
                child = Child(process, folder, limits, self._patrol, self._note_mishap)
                cleanup.callback(child.close)
                child.start(guest, files)
            except SandboxFault:
                self._note_mishap()
                raise
            except OSError as error:
                self._note_mishap()
                raise SandboxFault(f"no child could be started: {error}") from error
            yield child

    def _note_mishap(self) -> None:
        self.mishaps += 1

    def _spawn(
        self,
        guest: str,
        preload: tuple[str, ...],
        beside: Child | None,
        cleanup: ExitStack,
        retry: bool = True,
    ) -> tuple[Process, Path]:
        launcher = self._launcher if self._launcher and self._launcher.alive else self._launch()
        if beside:
            folder = beside.folder
        else:
            folder = self._folder / os.urandom(12).hex()  # children that share a user must not guess it
            folder.mkdir(0o700)
            cleanup.callback(scratch.remove, folder)
        try:
            return launcher.spawn(guest, preload, folder), folder
        except SandboxFault:
            if launcher.alive or not retry:
                raise
        return self._spawn(guest, preload, beside, cleanup, retry=False)

    def _launch(self) -> ForkServer | FreshInterpreters:
        self.close()
        self._folder = Path(tempfile.mkdtemp(prefix="grader-")).resolve()
        self._running.callback(scratch.remove, self._folder)
        if self._method is Method.NOBODY:
            self._folder.chmod(0o711)
        grants = self._view.grants() if self._method is Method.LANDLOCK else ([], [])
        paths, folders = (tuple(map(str, granted)) for granted in grants)
        settings = wire.Settings(self._method, self._preload, str(self._folder), paths, folders)
        launcher = ForkServer(settings) if self._method.forks else FreshInterpreters(settings, self._view)
        self._running.callback(launcher.close)
        self._launcher = launcher
        return launcher
