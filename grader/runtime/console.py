"""A program's terminal: what it prints is kept, and what it reads comes from a text."""

import builtins
import io
import os
import re
import sys
from itertools import pairwise
from typing import Any

from grader.runtime.budget import Budget

MOST_BYTES = 500_000  # of what one call prints, or writes in one file
_MOST_REFUSALS = 100
PRINT = builtins.print

_STREAMS: dict[int | str, str] = {
    **dict.fromkeys((0, "/dev/stdin"), "__stdin__"),
    **dict.fromkeys((1, "/dev/stdout"), "__stdout__"),
    **dict.fromkeys((2, "/dev/stderr"), "__stderr__"),
}
_ESCAPE = re.compile(r"\x1b(?:\[[0-9;?]*[A-Za-z]|c)")  # sets a colour, moves the cursor or clears the screen
_PROMPT = re.compile(
    r"(?i)[:?>=]\s*$|^\W*(?:please |veuillez )?"
    r"(?:enter|type|input|give|choose|press|(?:entre|tape|donne|appuye)[rz]|saisi[rs]|choisi[rs])"
)


class InputEndedError(EOFError):
    """The typed input has run out. If the script does not catch this, it ends without a fault, as after
    "press Enter".
    """


class StandardBuffer(io.BytesIO):
    """The bytes under a standard stream, with the attributes that scripts expect of a real one."""

    number, name = 0, "<stdin>"

    def fileno(self) -> int:
        return self.number

    @property
    def raw(self) -> "StandardBuffer":
        return self

    def readall(self) -> bytes:
        return self.read()

    def close(self) -> None:
        """Does nothing, since the output is read after the program has ended."""


class OutputBuffer(StandardBuffer):
    number, name = 1, "<stdout>"

    def write(self, data: Any) -> int:
        if self.tell() < MOST_BYTES:
            super().write(data[:MOST_BYTES])
        return len(data)


class ErrorBuffer(OutputBuffer):
    number, name = 2, "<stderr>"


class _Keyboard(io.TextIOWrapper):
    def __init__(self, typed: str, screen: OutputBuffer) -> None:
        super().__init__(StandardBuffer(typed.encode()), "utf-8")
        self._screen = screen
        self.readings: list[int] = []  # how much had been printed when each line was read

    def readline(self, size: int = -1, /) -> str:  # type: ignore[override]
        if line := super().readline(size):
            self.note_reading()
        return line

    def note_reading(self) -> None:
        if self.readings[-1:] != [self._screen.tell()]:
            self.readings.append(self._screen.tell())


class Console:
    """Creating a console replaces the standard streams, `print` and `input`.

    Without `typed` there is no keyboard, and `input()` halts the program.
    """

    def __init__(self, budget: Budget, typed: str | None = None, screen: OutputBuffer | None = None) -> None:
        self._budget, self._has_keyboard = budget, typed is not None
        self._screen = screen or OutputBuffer()
        self._refusals: list[int] = []  # how much had been printed at each `input()` past the last line
        self.stdout = sys.stdout = io.TextIOWrapper(
            self._screen, "utf-8", "replace", "\n", write_through=True
        )
        self._stderr = sys.stderr = io.TextIOWrapper(ErrorBuffer(), "utf-8", "replace")
        self._stdin = sys.stdin = _Keyboard(typed or "", self._screen)
        vars(sys).update(__stdin__=self._stdin, __stdout__=self.stdout, __stderr__=self._stderr)
        for stream, mode in zip((self._stdin, self.stdout, self._stderr), "rww", strict=True):
            vars(stream)["mode"] = mode
        self._replace_built_ins()

    def cleared(self) -> "Console":
        """A console without a keyboard or any output. That is this one if it is still as new, since making
        one costs more than most calls.
        """
        streams = sys.stdout is self.stdout and sys.stderr is self._stderr and sys.stdin is self._stdin
        if not streams or self._has_keyboard or self._screen.tell():
            return Console(self._budget)
        self._replace_built_ins()
        return self

    def _replace_built_ins(self) -> None:
        vars(builtins).update(print=PRINT, display=PRINT, input=self.input, exit=sys.exit, quit=sys.exit)

    def input(self, prompt: object = "") -> str:
        """Reads a typed line. The prompt is left out of the output, since students may word it as
        they like.
        """
        if not self._has_keyboard:
            self._budget.halt("input")
        if not (line := sys.stdin.readline()):
            self._refusals.append(self._screen.tell())
            if self.keeps_asking:
                self._budget.halt("input")
            raise InputEndedError("EOF when reading a line")
        self._stdin.note_reading()  # again, since the script may have replaced `sys.stdin`
        return str(line).removesuffix("\n")

    @property
    def keeps_asking(self) -> bool:
        """Whether a loop catches the end of the input. A person would only have seen it wait for more."""
        return len(self._refusals) > _MOST_REFUSALS

    def _output(self) -> bytes:
        data = self._screen.getvalue()
        return data[: self._refusals[0]] if data and self.keeps_asking else data

    def printed(self) -> str:
        """The output as a person would have seen it, without terminal escape codes."""
        try:  # noqa: SIM105 (`suppress` would cost more than the rest)
            sys.stdout.flush()
        except Exception:
            pass
        return visible(data.decode(errors="replace")) if (data := self._output()) else ""

    def without_prompts(self) -> str | None:
        """The output without the last line before each `input()`, where that line asks for something. None if
        none does.
        """
        if not (places := sorted({*self._stdin.readings, *self._refusals[:1]})):
            return None
        data = self._output()
        *parts, rest = (visible(data[a:b].decode(errors="replace")) for a, b in pairwise([0, *places, None]))
        kept = []
        for part in parts:
            lines, _, last = part.removesuffix("\n").rpartition("\n")
            kept.append((lines.rstrip("\n") + "\n").lstrip("\n") if _PROMPT.search(last[-200:]) else part)
        return None if kept == parts else "".join(kept) + rest

    def other_readings(self) -> tuple[str, ...]:
        """Other ways to read the output: without what may be its prompts, with its colour codes, and
        without what a carriage return took back.

        A prompt may be the unfinished line before each `input()`, the last line before each, or all that was
        printed before the first or the last `input()`.
        """
        data, printed = self._output(), self.printed()
        *parts, rest = (data[start:end] for start, end in pairwise([0, *self._stdin.readings, None]))
        finished = [part[: part.rfind(b"\n") + 1] for part in parts]
        earlier = [part[: part.rstrip(b"\n").rfind(b"\n") + 1] for part in parts]
        kept = dict.fromkeys(
            b"".join(each) + rest for each in (finished, [], earlier, finished[1:], earlier[1:])
        )
        texts = [*(visible(each.decode(errors="replace")) for each in kept), data.decode(errors="replace")]
        if "\r" in printed:
            texts += [
                "\n".join(line.rstrip("\r").rpartition("\r")[2] for line in text.split("\n"))
                for text in texts
            ]
        return tuple(text for text in dict.fromkeys(texts) if text != printed)


def standard_stream(file: object, mode: str) -> Any:
    """The console's stream that `open(file, mode)` means, as in `open(0)`. None for any other file."""
    name = _STREAMS.get(file if isinstance(file, int) else str(file))
    return name and (getattr(sys, name).buffer if "b" in mode else getattr(sys, name))


def divert_descriptors() -> None:
    """Makes `os.read`, `os.write`, `os.dup` and `io.FileIO` use the console too."""
    real_read, real_write, real_dup, real_close = os.read, os.write, os.dup, os.close

    class FileIO(io.FileIO):
        def __new__(cls, file: Any, mode: str = "r", *_: Any, **__: Any) -> Any:
            return standard_stream(file, f"{mode}b") or super().__new__(cls)

    def dup(descriptor: int, /) -> int:
        copy = real_dup(descriptor)
        if descriptor in _STREAMS:
            _STREAMS[copy] = _STREAMS[descriptor]
        return copy

    def close(descriptor: int) -> None:
        real_close(descriptor)
        if descriptor > 2:
            _STREAMS.pop(descriptor, None)

    def read(descriptor: int, size: int, /) -> Any:
        # A size of 0 comes from `os.fstat(0)`, which knows nothing of the console.
        stream = standard_stream(descriptor, "rb")
        return stream.read(size or -1) if stream else real_read(descriptor, size)

    def write(descriptor: int, data: Any, /) -> Any:
        stream = standard_stream(descriptor, "wb")
        return stream.write(data) if stream else real_write(descriptor, data)

    vars(os).update(read=read, write=write, dup=dup, close=close)
    vars(io).update(FileIO=FileIO)


def close_copies() -> None:
    """Closes the copies that `os.dup` has made of the standard streams."""
    for descriptor in [each for each in _STREAMS if isinstance(each, int) and each > 2]:
        os.close(descriptor)


def visible(text: str) -> str:
    return _ESCAPE.sub("", text) if "\x1b" in text else text
