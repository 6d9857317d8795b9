"""Runs a script on the exercise's data, and on other data."""

import re
from collections.abc import Mapping, Sequence
from pathlib import PurePosixPath

from grader.model.scripts import Script
from grader.runtime.client import data_files, load_of, session
from grader.runtime.protocol import RunError
from grader.runtime.results import RunScript, ScriptResult
from grader.sandbox import Limits, Sandbox, Stopped

Files = Mapping[str, bytes]

LIMITS = Limits(cpu_seconds=30, wall_seconds=120, reply_mb=16)
PHASES = 3  # a thinned table lacks one row in this many
_TABLES = (".csv", ".tsv", ".txt", ".dat", ".data", ".jsonl")
_HEAD = 1  # the lines that are always kept


class ScriptRuns:
    """One program's runs, each in a child of its own and made only once.

    `sent` are the files that came with it. A copy of one of the `given` files, under its name in any folder
    or with its content, is replaced by that file, unless the program `keeps_copies`.
    """

    def __init__(
        self, scripts: Sequence[Script], request: RunScript, given: Files, sent: Files, keeps_copies: bool
    ) -> None:
        self._load, self._request = load_of(scripts, (), given), request
        self._given, self._sent = data_files(given), data_files(sent)
        self._copies = {
            name: original
            for name, content in self._sent.items()
            for original, data in self._given.items()
            if content == data or ((name == original or name not in given) and _base(name) == _base(original))
        }
        self._files = data_files(self._sent, self._given)
        for name, original in self._copies.items():
            if name in self._files:
                self._files[name] = self._sent[name] if keeps_copies else self._given[original]
        self._results: dict[tuple[tuple[str, bytes], ...], ScriptResult] = {}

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

    def on(self, sandbox: Sandbox, other: Files | None = None) -> ScriptResult:
        """Runs the script, with the `other` files in place of the given files of the same names."""
        other = other or {}
        copies = {name: other[original] for name, original in self._copies.items() if original in other}
        return self._run(sandbox, {**self._files, **other, **copies})

    def thinned(self, sandbox: Sandbox, phase: int) -> ScriptResult:
        """Runs the script with some rows removed from each given table. Every row is absent in one of the
        `PHASES`.
        """
        names = (name for name in self._files if name in self._given or name in self._copies)
        tables = (name for name in names if name.lower().endswith(_TABLES))
        return self._run(sandbox, self._files | {name: _thin(self._files[name], phase) for name in tables})

    def _run(self, sandbox: Sandbox, files: Files) -> ScriptResult:
        if (key := tuple(files.items())) not in self._results:
            preload = ["grader.runtime.results"]
            preload += ["matplotlib.pyplot", "grader.runtime.figures.artists"] * self._request.figures
            try:
                with session(sandbox, self._load, files, LIMITS, preload) as child:
                    self._results[key] = child.ask(self._request, ScriptResult)
            except Stopped as stopped:
                result = ScriptResult(run_errors=[RunError(stopped.cause)])
                if stopped.cause == "wall":  # which the machine's load may have caused
                    return result
                self._results[key] = result
        return self._results[key]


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
