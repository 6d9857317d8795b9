"""What a command works with: the course, the language and the terminal."""

from __future__ import annotations

import codecs
import gc
import io
import locale
import os
import re
import sys
import unicodedata
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import cached_property, lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Literal, TypeVar

from rich.console import Console

from grader.model import cache
from grader.model.errors import UserError
from grader.model.messages import Field, Lang, Translator, say
from grader.reports.terminal import styled

if TYPE_CHECKING:
    from grader.course.load import Course

T = TypeVar("T")

_SPELLINGS = {
    **dict.fromkeys("−–—‑─·", "-"),
    **dict.fromkeys("‘’′", "'"),
    **dict.fromkeys("“”«»", '"'),
    "→": "->",
    "←": "<-",
    "≤": "<=",
    "≥": ">=",
    "≠": "!=",
    "≈": "~",
    "×": "*",
    "‖": "||",
    "²": "^2",
    "∂": "d",
    "∇": "grad ",
    "∑": "sum",
    "∏": "product",
    "∩": "and",
    "∪": "or",
    "⊕": "xor",
    "√": "sqrt",
    "∞": "inf",
    "∧": "and",
    "∨": "or",
    "¬": "not ",
    "∈": "in",
    "œ": "oe",
    "⁄": "/",
}


class Shell:
    def __init__(self, course_path: Path | None, lang: Lang) -> None:
        self.lang = lang
        self.course_path = course_path
        self.needs_few_specs = False  # set it before asking for the course, to read specs on use
        self._has_complained = False
        spell_out_what_cannot_be_shown()
        # No markup: brackets in students' text are text.
        self.console = Console(markup=False, highlight=False, emoji=False)
        self.stderr = Console(markup=False, highlight=False, emoji=False, stderr=True)

    @cached_property
    def course(self) -> Course:
        from grader.checks import load_course

        course = load_course(self.course_path, lazy=self.needs_few_specs)
        gc.freeze()  # the modules and the course stay alive, so no collection need walk them
        return course

    @cached_property
    def t(self) -> Translator:
        """Renders the engine's messages and the course's."""
        return Translator(self.lang, self.course.templates)

    def remembered(self, inputs: object, kind: type[T], make: Callable[[], T]) -> T:
        """Caches what depends only on `inputs`, the course and the language. It must be fit for students.

        What came with a warning is not kept, so that the warning is given again.
        """
        from grader.course.modules import BUNDLED, course_digest

        @lru_cache
        def path(root: Path) -> Path:
            course = course_digest(root, with_specs=True)
            return cache.path_for("handouts", cache.package_stamp(), course, self.lang, ascii(inputs))

        # Unless the course must first be unzipped or merged, this spares loading it.
        known = cache.read(path((self.course_path or BUNDLED).resolve()), kind)
        if known is None and (known := cache.read(path(self.course.root), kind)) is None:
            known = make()
            if not self._has_complained:
                cache.store(path(self.course.root), known)
        return known

    def print_remembered(self, inputs: object, print_it: Callable[[], None]) -> None:
        """Likewise, for what `print_it` prints on `console`."""
        console = self.console
        if console.legacy_windows:  # whose colours are not in the text
            return print_it()

        def printed() -> str:
            with console.capture() as capture:
                print_it()
            return capture.get()

        look = console.width, console.color_system, console.no_color, console.encoding
        console.file.write(self.remembered((inputs, look), str, printed))
        return console.file.flush()

    def tell(self, words: Field, style: str = "") -> None:
        self.console.print(styled(self._translator()(words), style), soft_wrap=True)

    def complain(self, *problems: Field, style: str = "red") -> None:
        self._has_complained = True
        for problem in problems:
            self.stderr.print(styled(self._translator()(problem), style), soft_wrap=True)

    def report(self, error: UserError | OSError) -> None:
        if isinstance(error, UserError):
            self.complain(*error.messages)
        else:
            file = error.filename2 or error.filename or "grader"
            self.complain(say("cli.os-error", file=str(file), cause=error.strerror or str(error)))

    def ask_password(self, account: str) -> str:
        """Asks for an account's password. Empty if there is no terminal."""
        from getpass import getpass

        return (
            getpass(self._translator().say("account.prompt", account=account) + " ")
            if sys.stdin.isatty()
            else ""
        )

    @contextmanager
    def busy(self, words: Field) -> Iterator[None]:
        """Shows a sign of life in a terminal, and nothing in a log."""
        if not self.stderr.is_terminal:
            yield
            return
        with self.stderr.status(styled(self.t(words)), spinner="line"):
            yield

    def _translator(self) -> Translator:
        """A translator that works without the course, since the course may be what is wrong."""
        return self.t if "course" in vars(self) else Translator(self.lang)


def system_language() -> Literal["en", "fr"]:
    names = (os.environ.get(variable) for variable in ("LC_ALL", "LC_MESSAGES", "LANG"))
    name = next(filter(None, names), None) or _desktop_language()
    if not re.match(r"C\b|POSIX", name):
        name = os.environ.get("LANGUAGE") or name
    return "fr" if re.match(r"fr(ench)?(?![a-z])", name, re.IGNORECASE) else "en"


def _desktop_language() -> str:
    """An editor that was started from the Dock or the Start menu has none of the variables."""
    if sys.platform == "darwin":
        import plistlib

        with suppress(OSError, ValueError, LookupError):
            settings = Path.home() / "Library/Preferences/.GlobalPreferences.plist"
            return str(plistlib.loads(settings.read_bytes())["AppleLanguages"][0])
    return locale.setlocale(locale.LC_CTYPE)


def spell_out_what_cannot_be_shown() -> None:
    """On a console such as cp1252, `η ≤ 1` becomes `eta <= 1` rather than an exception."""
    codecs.register_error("spell", _spell)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="spell")


def _spell(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    return "".join(map(_in_ascii, error.object[error.start : error.end])), error.end


def _in_ascii(character: str) -> str:
    if character in _SPELLINGS:
        return _SPELLINGS[character]
    if greek := re.fullmatch(r"GREEK (SMALL|CAPITAL) LETTER (\w+)", unicodedata.name(character, "")):
        return greek[2].lower() if greek[1] == "SMALL" else greek[2].title()
    # Letters only: a wide colon must not turn into part of a CI command.
    plain = unicodedata.normalize("NFKD", character)
    return re.sub(r"[^A-Za-z0-9 .]", "", plain) or "?"
