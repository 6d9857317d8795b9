"""What a command works with: the course, the language and the terminal."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from rich.console import Console

from grader.cli.console import spell_out_what_cannot_be_shown
from grader.model.errors import UserError
from grader.model.messages import Field, Lang, Translator, say
from grader.reports.terminal import styled

if TYPE_CHECKING:
    from grader.course.load import Course


class Shell:
    def __init__(self, course_path: Path | None, lang: Lang) -> None:
        self.lang = lang
        self.course_path = course_path
        spell_out_what_cannot_be_shown()
        # No markup: brackets in students' text are text.
        self.console = Console(markup=False, highlight=False, emoji=False)
        self.stderr = Console(markup=False, highlight=False, emoji=False, stderr=True)

    @cached_property
    def course(self) -> Course:
        from grader.checks import load_course

        return load_course(self.course_path)

    @cached_property
    def t(self) -> Translator:
        """Renders the engine's messages and the course's."""
        return Translator(self.lang, self.course.templates)

    def tell(self, words: Field, style: str = "") -> None:
        self.console.print(styled(self._translator()(words), style), soft_wrap=True)

    def complain(self, *problems: Field, style: str = "red") -> None:
        for problem in problems:
            self.stderr.print(styled(self._translator()(problem), style), soft_wrap=True)

    def report(self, error: UserError | OSError) -> None:
        if isinstance(error, UserError):
            self.complain(*error.messages)
        else:
            file = error.filename2 or error.filename or "grader"
            self.complain(say("cli.os-error", file=str(file), cause=error.strerror or str(error)))

    @contextmanager
    def busy(self, words: Field) -> Iterator[None]:
        """Shows a sign of life in a terminal, and nothing in a log."""
        if not self.stderr.is_terminal:
            yield
            return
        with self.stderr.status(styled(self.t(words)), spinner="line"):
            yield

    def _translator(self) -> Translator:
        """Works without the course, which may be what is wrong."""
        return self.t if "course" in vars(self) else Translator(self.lang)
