"""The guest's entry point."""

import builtins
import io
import shutil
import sys
import time
import warnings
from contextlib import suppress
from itertools import count, pairwise
from pathlib import Path
from typing import Any

import msgspec

from grader.model.values import MOST_ITEMS, File, Packer, pack, unpack
from grader.runtime.loader import Program
from grader.runtime.protocol import SCRIPT, Batch, Call, Load, Loaded, Outcome, Replies

MOST_BYTES = 500_000  # of what one call prints, or writes in one file
BATCH_SECONDS = 0.5  # then the rest of the batch is left for another request; no verdict depends on it

_clock = time.process_time


class _NoMoreInput(EOFError):  # noqa: N818
    """A script may catch it to read all its input. If not, it ends there: "press Enter" is no fault."""


class _Screen(io.BytesIO):
    def write(self, data: Any) -> int:
        if self.tell() < MOST_BYTES:
            super().write(data[:MOST_BYTES])
        return len(data)

    def close(self) -> None:
        """What was printed is still to be read."""


class _Guest:
    def __init__(self, load: Load) -> None:
        self.program = Program(load)
        self._start, self._folders = _clock(), count()
        self._scripted = self._starved = False
        self._connect("")
        warnings.simplefilter("ignore")
        sys.setrecursionlimit(sys.getrecursionlimit() + 50)  # our own frames are not the program's
        vars(builtins).update(input=self._input, display=print, exit=sys.exit, quit=sys.exit)
        vars(time)["sleep"] = lambda seconds: None

    def load(self) -> Loaded:
        loaded = self.program.load()
        began, self._start = self._start, _clock()
        return msgspec.structs.replace(loaded, cpu_seconds=self._start - began)

    def perform(self, batch: Batch) -> Replies:
        outcomes, size, start = [], 0, _clock()
        for call in batch.calls:
            packer = Packer()
            outcomes.append(outcome := self._call(call, packer))
            size += 2 * packer.size + (len(outcome.printed) + sum(map(len, outcome.files.values()))) // 8
            costly = outcome.trouble and outcome.trouble.costly
            if costly or size > MOST_ITEMS // 4 or _clock() - start > BATCH_SECONDS:
                break
        return Replies(outcomes, _clock() - self._start)

    def _call(self, call: Call, packer: Packer) -> Outcome:
        packed = msgspec.json.decode(call.arguments)
        given = unpack(packed)
        self._scripted = call.function == SCRIPT
        if self._scripted:
            self._connect(given[0])
            trouble = self.program.attempt(self._run, call.steps)
            printed = pack(self._printed(), packer)
            return Outcome(printed, unprompted=self._unprompted(), starved=self._starved, trouble=trouble)
        if call.fresh:
            self.program.load()
        files = [argument for argument in given if isinstance(argument, File)]
        folder = self._lay(files) if files else Path()
        arguments = [str(folder / each.name) if isinstance(each, File) else each for each in given]
        result = []

        def action() -> None:
            result.append(pack(getattr(self.program.module, call.function)(*arguments), packer))
            result.append(pack(given))

        self._connect("")
        trouble = self.program.attempt(action, call.steps)
        written = _collect(folder, files) if files else {}
        if trouble:
            return Outcome(printed=self._printed()[:1000], trouble=trouble)
        changed = result[1] if result[1] != packed and isinstance(result[1], list) else None
        return Outcome(result[0], changed, written, self._printed()[:1000])

    def _run(self) -> None:
        self._starved = False
        try:
            self.program.run()
        except _NoMoreInput:
            self._starved = True

    def _lay(self, files: list[File]) -> Path:
        folder = Path(f"call-{next(self._folders)}")
        folder.mkdir()
        for file in files:
            if file.content is not None:
                data = file.content.encode() if isinstance(file.content, str) else file.content
                (folder / file.name).write_bytes(data)
        return folder

    def _connect(self, typed: str) -> None:
        self._screen = _Screen()
        self._readings: list[int] = []  # how much had been printed at each `input()`
        sys.stdout = io.TextIOWrapper(self._screen, "utf-8", "replace", "\n", write_through=True)
        sys.stderr = io.TextIOWrapper(_Screen(), "utf-8", "replace")
        sys.stdin = io.TextIOWrapper(io.BytesIO(typed.encode()), "utf-8")

    def _printed(self) -> str:
        with suppress(Exception):
            sys.stdout.flush()
        return self._screen.getvalue().decode(errors="replace")

    def _unprompted(self) -> tuple[str, ...]:
        """Without the lines begun before each `input()`, and without all that came before the last."""
        data = self._screen.getvalue()
        *parts, rest = (data[start:end] for start, end in pairwise([0, *self._readings, None]))
        kept = b"".join(part[: part.rfind(b"\n") + 1] for part in parts) + rest
        return tuple(text.decode(errors="replace") for text in (kept, rest) if text != data)

    def _input(self, prompt: object = "") -> str:
        """The prompt is not output: its wording is free."""
        if not self._scripted:
            self.program.budget.halt("input")
        if not (line := sys.stdin.readline()):
            raise _NoMoreInput("EOF when reading a line")
        self._readings.append(self._screen.tell())
        return str(line).removesuffix("\n")


def _collect(folder: Path, files: list[File]) -> dict[str, bytes]:
    written = {}
    for file in files:
        with suppress(OSError), (folder / file.name).open("rb") as stream:
            given = file.content.encode() if isinstance(file.content, str) else file.content
            if (data := stream.read(MOST_BYTES)) != (given and given[:MOST_BYTES]):
                written[file.name] = data
    shutil.rmtree(folder, ignore_errors=True)
    return written


_guests: list[_Guest] = []


def serve(request: Load | Batch) -> Loaded | Replies:
    if isinstance(request, Batch):
        return _guests[0].perform(request)
    _guests.append(_Guest(request))
    return _guests[0].load()
