"""Runs a script on the exercise's data, and on other data."""

import re
from collections.abc import Callable, Mapping
from contextlib import ExitStack, suppress
from pathlib import PurePosixPath

from msgspec.structs import replace

from grader.checks.base import Job
from grader.checks.programs import whole_load
from grader.runtime.client import Session, data_files
from grader.runtime.protocol import Load, RunError
from grader.runtime.results import RunScript, ScriptResult
from grader.sandbox import Limits, Sandbox, Stopped

Files = Mapping[str, bytes]

LIMITS = Limits(cpu_seconds=30, wall_seconds=120, reply_mb=16)
PHASES = 3  # a thinned table lacks one row in this many
_TABLES = (".csv", ".tsv", ".txt", ".dat", ".data", ".jsonl")
_HEAD = 1  # the lines that are always kept


class ScriptRuns:
    """One program's runs, each made only once.

    `sent` are the files that came with it. A copy of one of the `given` files, under its name in any folder
    or with its content, is replaced by that file, unless the program `keeps_copies`. With a `cleanup`, one
    child is kept until that closes, for the runs whose results are never shown.
    """

    def __init__(
        self,
        load: Load,
        request: RunScript,
        given: Files,
        sent: Files,
        keeps_copies: bool,
        cleanup: ExitStack | None = None,
    ) -> None:
        self._load, self._request = load, request
        self._given, self._sent = data_files(given), data_files(sent)
        self._copies = {
            name: original
            for name, content in self._sent.items()
            for original, data in self._given.items()
            if content == data or ((name == original or name not in given) and _base(name) == _base(original))
        }
        self.files = data_files(self._sent, self._given)
        for name, original in self._copies.items():
            if name in self.files:
                self.files[name] = self._sent[name] if keeps_copies else self._given[original]
        self._results: dict[tuple[tuple[str, bytes], ...], ScriptResult] = {}
        self._reruns: dict[tuple[tuple[str, bytes], ...], ScriptResult] = {}  # those of the kept child
        self._cleanup = cleanup
        self._kept: Session | None = None

    @property
    def edited_copies(self) -> dict[str, bool]:
        """For each copy that differs from the given file, whether it still holds the same cells."""
        pairs = ((name, self._sent[name], self._given[original]) for name, original in self._copies.items())
        return {name: _cells(own) == _cells(given) for name, own, given in pairs if own != given}

    @property
    def own_data(self) -> list[str]:
        """The other files that were sent and that the program names."""
        text = "".join(source.text for source in self._load.sources).casefold()
        return [name for name in self._sent if name not in self._copies and _base(name) in text]

    def with_other(self, other: Files) -> Files:
        """The script's files, with the `other` ones in place of the given files of the same names."""
        copies = {name: other[original] for name, original in self._copies.items() if original in other}
        return {**self.files, **other, **copies}

    def thinned(self, phase: int) -> Files:
        """Its files with some rows removed from each given table. Every row is absent in one of the
        `PHASES`.
        """
        names = (name for name in self.files if name in self._given or name in self._copies)
        tables = (name for name in names if name.lower().endswith(_TABLES))
        return self.files | {name: _thin(self.files[name], phase) for name in tables}

    def on(self, sandbox: Sandbox, files: Files | None = None) -> ScriptResult:
        """Runs the script in a new child, by default on the given data."""
        files = self.files if files is None else files
        if (key := tuple(files.items())) not in self._results:
            try:
                with ExitStack() as own:
                    child = own.enter_context(self._session(sandbox, self._load, files))
                    self._results[key] = child.ask(self._request, ScriptResult)
                    if self._cleanup and not self._has_child:
                        self._cleanup.enter_context(own.pop_all())
                        self._kept = child
            except Stopped as stopped:
                result = ScriptResult(run_errors=[RunError(stopped.cause)])
                if stopped.cause == "wall":  # which the machine's load may have caused
                    return result
                self._results[key] = result
        return self._results[key]

    def wrong_result(
        self, sandbox: Sandbox, files: Files, is_right: Callable[[ScriptResult], bool]
    ) -> ScriptResult | None:
        """The script's result on other files, or None if it is right.

        The kept child is much quicker, but the first run may have left something in it, so a result that is
        not right there is computed in a new one.
        """
        key = tuple(files.items())
        if self._has_child and key not in self._reruns and key not in self._results:
            with suppress(Stopped):
                self._reruns[key] = self._in_kept_child(self._load, replace(self._request, files=dict(files)))
        if key in self._reruns and is_right(self._reruns[key]):
            return None
        return None if is_right(result := self.on(sandbox, files)) else result

    def of_edit(self, job: Job, files: Files, variable: str) -> ScriptResult:
        """One variable of an edited program or, if none is named, its figures. Raises `Stopped`."""
        assert job.cleanup is not None
        load, names = whole_load(job, ()), (variable,) if variable else ()
        if not self._has_child:
            self._kept = job.cleanup.enter_context(self._session(job.sandbox, load, files))
        return self._in_kept_child(load, RunScript(names, not variable, self._request.steps, dict(files)))

    @property
    def _has_child(self) -> bool:
        return self._kept is not None and self._kept.is_alive

    def _in_kept_child(self, load: Load, request: RunScript) -> ScriptResult:
        assert self._kept is not None
        self._kept.load(load)
        return self._kept.ask(request, ScriptResult)

    def _session(self, sandbox: Sandbox, load: Load, files: Files) -> Session:
        preload = ["grader.runtime.results"]
        preload += ["matplotlib.pyplot", "grader.runtime.figures.artists"] * self._request.figures
        return Session(sandbox, load, files, LIMITS, preload)


def _base(name: str) -> str:
    return PurePosixPath(name).name.casefold()


def _thin(table: bytes, phase: int) -> bytes:
    lines = table.splitlines(keepends=True)
    return b"".join(line for index, line in enumerate(lines) if index < _HEAD or index % PHASES != phase)


def _cells(table: bytes) -> list[bytes]:
    """A table's content, in a form that survives saving it with another separator, decimal mark
    or encoding.
    """
    return [word for word in re.findall(rb"[\w-]+", table) if word != b"0"]
