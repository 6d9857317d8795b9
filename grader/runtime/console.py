"""A program's terminal: what it prints is kept, and what it reads comes from a text."""

import builtins
import io
import re
import sys
from itertools import pairwise
from typing import Any

from grader.runtime.budget import Budget

MOST_BYTES = 500_000  # of what one call prints, or writes in one file
PRINT = builtins.print

_ESCAPE = re.compile(r"\x1b(?:\[[0-9;?]*[A-Za-z]|c)")  # sets a colour, moves the cursor or clears the screen


class InputEndedError(EOFError):
    """The typed input has run out. If the script does not catch this, it ends without a fault, as after
    "press Enter".
    """


class OutputBuffer(io.BytesIO):
    def write(self, data: Any) -> int:
        if self.tell() < MOST_BYTES:
            super().write(data[:MOST_BYTES])
        return len(data)

    def close(self) -> None:
        """Does nothing, since the output is read after the program has ended."""


class Console:
    """Creating a console replaces the standard streams, `print` and `input`.

    Without `typed` there is no keyboard, and `input()` halts the program.
    """

    def __init__(self, budget: Budget, typed: str | None = None, screen: OutputBuffer | None = None) -> None:
        self._budget, self._has_keyboard = budget, typed is not None
        self._screen = screen or OutputBuffer()
        self._readings: list[int] = []  # how much had been printed at each `input()`
        self.stdout = sys.stdout = io.TextIOWrapper(
            self._screen, "utf-8", "replace", "\n", write_through=True
        )
        self._stderr = sys.stderr = io.TextIOWrapper(OutputBuffer(), "utf-8", "replace")
        self._stdin = sys.stdin = io.TextIOWrapper(io.BytesIO((typed or "").encode()), "utf-8")
        self._replace_built_ins()

    def cleared(self) -> "Console":
        """A console without a keyboard or any output. That is this one if it is still as new, since making
        one costs more than most calls.
        """
        streams = sys.stdout is self.stdout and sys.stderr is self._stderr and sys.stdin is self._stdin
        if not streams or self._has_keyboard or self._screen.tell() or self._stdin.closed:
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
            raise InputEndedError("EOF when reading a line")
        self._readings.append(self._screen.tell())
        return str(line).removesuffix("\n")

    def printed(self) -> str:
        """The output as a person would have seen it, without terminal escape codes."""
        try:  # noqa: SIM105 (`suppress` would cost more than the rest)
            sys.stdout.flush()
        except Exception:
            pass
        return visible(data.decode(errors="replace")) if (data := self._screen.getvalue()) else ""

    def other_readings(self) -> tuple[str, ...]:
        """Other ways to read the output: without what may be its prompts, and with its colour codes.

        A prompt may be the unfinished line before each `input()`, the last line before each, or all that was
        printed before the first or the last `input()`.
        """
        data, printed = self._screen.getvalue(), self.printed()
        *parts, rest = (data[start:end] for start, end in pairwise([0, *self._readings, None]))
        finished = [part[: part.rfind(b"\n") + 1] for part in parts]
        earlier = [part[: part.rstrip(b"\n").rfind(b"\n") + 1] for part in parts]
        kept = dict.fromkeys(
            b"".join(each) + rest for each in (finished, [], earlier, finished[1:], earlier[1:])
        )
        texts = [*(visible(each.decode(errors="replace")) for each in kept), data.decode(errors="replace")]
        return tuple(text for text in texts if text != printed)


def visible(text: str) -> str:
    return _ESCAPE.sub("", text) if "\x1b" in text else text
