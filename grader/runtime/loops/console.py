"""The console of a watched script: what it prints is recorded, and its questions are answered."""

import builtins
import re
import sys
from collections.abc import Callable
from types import FrameType
from typing import Any

from grader.model.text import fold
from grader.runtime.budget import Budget
from grader.runtime.console import PRINT, Console, OutputBuffer, visible
from grader.runtime.loops.facts import Facts
from grader.runtime.loops.loops import NoMoreAnswers
from grader.runtime.loops.protocol import Hint, Printed, Prompt
from grader.runtime.loops.recorder import Recorder

MOST_PER_LINE = 800  # prints from one line during one trace
MOST_CHARACTERS = 1_000_000
MOST_ANSWERS = 12
_LEAVING = ("0", "q", "quit", "quitter", "exit", "fin", "stop", "")


class _RecordingBuffer(OutputBuffer):
    def __init__(self, show: Callable[[str], None]) -> None:
        super().__init__()
        self._show = show

    def write(self, data: Any) -> int:
        self._show(bytes(data).decode(errors="replace"))
        return len(data)


class RecordingConsole(Console):
    def __init__(self, budget: Budget, recorder: Recorder, facts: Facts, hints: tuple[Hint, ...]) -> None:
        super().__init__(budget, screen=_RecordingBuffer(self._show))
        sys.stderr = self.stdout
        vars(builtins).update(print=self.print, display=self.print)
        self._recorder, self._facts, self._hints = recorder, facts, hints
        self._counts: dict[tuple[int, int], int] = {}
        self._room = MOST_CHARACTERS
        # What precedes a breakpoint matters only if it may be a menu.
        self._is_muted = recorder.plan.trial is not None and not recorder.plan.survey and not facts.asks
        self._questions: dict[str, Prompt] = {}

    def _show(self, text: str) -> None:
        if key := self._admitted(sys._getframe(1)):
            self._keep(key, text)

    def _admitted(self, frame: FrameType) -> tuple[int, int] | None:
        """The trace index and the location of what `frame` is printing, or None if that line has printed its
        quota.
        """
        recorder = self._recorder
        if self._is_muted and not recorder.past_breakpoint:
            return None
        key = len(recorder.record.traces), recorder.stack.location(frame)
        self._counts[key] = count = self._counts.get(key, 0) + 1
        return key if count <= MOST_PER_LINE and self._room > 0 else None

    def _keep(self, key: tuple[int, int], text: str) -> None:
        kept = visible(text[:30_000])
        kept = kept if kept.isascii() else kept.encode(errors="replace").decode()
        self._room -= len(kept) + 10
        self._recorder.record.printed.append(Printed(*key, kept))

    def print(self, *items: object, sep: str | None = " ", end: str | None = "\n", **options: Any) -> None:
        """Like Python's `print`, except that it does not even format the output of a line that has printed
        its quota.
        """
        if (file := options.get("file") or sys.stdout) is not self.stdout:
            PRINT(*items, sep=sep, end=end, **options)
            if getattr(file, "buffer", None) is self._screen:  # wrapped again, for another encoding
                file.flush()
        elif key := self._admitted(sys._getframe(1)):
            text = (" " if sep is None else sep).join(map(str, items))
            self._keep(key, text + ("\n" if end is None else end))

    def input(self, prompt: object = "") -> str:
        """Makes up an answer. A repeated question gets its next answer, so one execution walks through a
        whole menu.
        """
        recorder, frame = self._recorder, sys._getframe(1)
        text = str(prompt)[:300].encode(errors="replace").decode()
        stack = recorder.stack
        key = f"{stack.calls(frame)[-2:]} {stack.location(frame)} {re.sub(r'[0-9]+', '', text)}"
        if key not in self._questions:
            self._questions[key] = Prompt(key, self._answers(text))
            recorder.record.questions.append(self._questions[key])
        question = self._questions[key]
        if len(question.given) >= MOST_ANSWERS or len(self._questions) > 4 * MOST_ANSWERS:
            raise NoMoreAnswers
        first = dict(recorder.plan.scenario.answers).get(key, 0)
        question.given.append((first + len(question.given)) % len(question.answers))
        recorder.provoked = True
        return question.answers[question.given[-1]]

    def _answers(self, prompt: str) -> tuple[str, ...]:
        """The answers to try for a prompt: a hint's values, or else the script's constants, those on screen
        first.

        Answers that would quit a menu come after the other ones on screen.
        """
        hint = next((hint for hint in self._hints if re.search(hint.pattern, fold(prompt))), None)
        if hint is not None and hint.values:
            return hint.values
        shown = "".join(printed.text for printed in self._recorder.record.printed[-12:])[-600:] + prompt
        offered = re.findall(r"[\w-]*\w", fold(shown))
        words = [word for word in self._facts.words if len(word) <= 20 and word != "__main__"]
        # A large number given in place of a size would fill the memory.
        words = [word for word in words if word in offered or not (word.isdecimal() and int(word) > 12)]
        words += [word for word in offered if len(word) == 1 and word.isdigit()] + ["1", "2", "o", "n", ""]
        ranked = sorted(
            dict.fromkeys(words),
            key=lambda w: (
                fold(w) not in offered,
                fold(w) in _LEAVING,
                offered.index(fold(w)) if fold(w) in offered else 0,
            ),
        )
        return tuple(ranked[:MOST_ANSWERS])
