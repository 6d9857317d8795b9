"""Finds the answers in a submission, which may hold several files of them.

A file is cut into answers by its lines, with the course's own ids and keys as landmarks, and only then is
each answer read as YAML. So a stray bracket, quote or indent spoils one answer at most.
"""

import re
import textwrap
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import islice, zip_longest
from pathlib import PurePosixPath

import yaml

from grader.checks.answer.spec import witnesses
from grader.checks.answer.typed import Typed, UnreadableError, plain
from grader.checks.answer.values import Entries, ValueReader, is_blank
from grader.course.load import Course
from grader.model.messages import Message, say
from grader.model.submission import is_sheet
from grader.model.text import decode
from grader.model.verdicts import Finding, Place

MAX_BYTES = 500_000
MAX_LINES = 10_000

_NAMED = re.compile(r"""( *)["'“]?([^\W_][\w .-]{0,60}?)["'”]? {0,9}([:=：])(.*)""")
_FIRST_WORD = re.compile(r"^ *(\w{1,60})(?= +[^\s:=：])")
_EMPHASISED = re.compile(r"^([- ]*)(\*\*|`)([\w .]{1,60})\2(?= ?:)")
_KEY_LIKE = re.compile(r"[a-z]+_\w+|ex[a-z]* ?[0-9]+", re.IGNORECASE)  # misspelt, rather than words of a text
_YAML_START = re.compile(r"""[\[{"']|[&*]\w+(\s|$)|!!""")
_BRACED_KEY = re.compile(
    r"""(?<![\w.])["']?(\w{1,60}(?: [0-9]{1,6})?)(?:["']{0,2} {0,9}::?|"(?= ["\[{\w-]))"""
)
_VARIANT_TITLE = re.compile(r"variante?(?: ?= ?| n° ?| )(\S{1,200})", re.IGNORECASE)
_SET = re.compile(r"\{[^:{}\s][^:{}]*\}")  # which YAML would take for keys without values
_FLAT_LIST = re.compile(r"\[[-\d.,;/ ]*\]")
_CHECKSUM = re.compile(r"# data ([0-9a-f]{8})\b", re.IGNORECASE)
_COMMENT = re.compile(r"(?:^| )#.*")
_FENCE = re.compile(r"---|\.\.\.|```\w*|%YAML.*")
_NUMBERED = re.compile(r"([a-z]{2})[a-z]*0*([0-9]{1,6})")
_SPACES = str.maketrans("\u00a0\u202f\u2009", "   ", "\ufeff\u200b")

Keys = Mapping[str, Collection[str]]  # each exercise's keys
FILE = "answers.yaml"


@dataclass(frozen=True)
class SheetEntry:
    name: str  # as typed
    place: Place
    value: Typed
    text: str  # as typed, for a person to read
    problem: Message | None = None


@dataclass
class AnswerSheet:
    answers: dict[tuple[str, str], list[SheetEntry]] = field(default_factory=lambda: defaultdict(list))
    strays: dict[str, list[SheetEntry]] = field(
        default_factory=lambda: defaultdict(list)
    )  # "": under no exercise
    problems: dict[str, Finding] = field(default_factory=dict)  # by exercise; "" is for a whole file
    found: bool = False
    checksums: dict[str, str] = field(default_factory=dict)  # of the data that `start` gave, by exercise
    variants: list[str] = field(default_factory=list)  # those that its lines `variant: ...` name


@lru_cache(maxsize=1024)
def id_form(typed: str) -> str:
    """What `Ex 2`, `exercice 02` and `ex02` have in common."""
    match = _NUMBERED.fullmatch(plain(typed))
    return f"{match[1]} {match[2]}" if match else plain(typed)


@dataclass
class _Block:
    """A line `name: ...` with the lines that continue it."""

    name: str
    indent: int
    line: int
    lines: list[str]
    is_exercise: bool = False

    def is_flush_text(self) -> bool:
        """Whether this is a text whose author did not indent it, or has yet to begin it."""
        written = (line for line in self.lines[1:50] if _COMMENT.sub("", line).strip())
        return self.lines[0].strip() == "|" and bool(next(written, "-")[: self.indent + 1].strip())


class SheetScanner:
    def __init__(self, file: str, keys: Keys) -> None:
        self.file = file
        self.keys = {id: {plain(key): key for key in names} for id, names in keys.items()}
        forms = Counter(map(id_form, keys))
        self.ids = {id_form(id): id for id in keys if forms[id_form(id)] == 1} | {
            plain(id): id for id in keys
        }
        self.reader = ValueReader()
        self.sheet = AnswerSheet()
        self.exercise = ""

    def scan(self, data: bytes) -> AnswerSheet:
        too_big = len(data) > MAX_BYTES or max(data.count(b"\n"), data.count(b"\r")) > MAX_LINES
        text = None if too_big else decode(data)
        if text is None or text.startswith(("{\\rtf", "PK\x03\x04", "%PDF")):
            self._problem("", 1, say("unreadable.file-size" if too_big else "unreadable.file-type"))
            return self.sheet
        lines = text.translate(_SPACES).expandtabs(4).split("\n")
        lines = ["" if _FENCE.fullmatch(line.rstrip()) else line for line in lines]
        uncommented = ["" if line.lstrip().startswith("//") else line for line in lines]
        first, *others = [line for line in uncommented if _COMMENT.sub("", line).strip()] or [""]
        is_unopened = first.lstrip().startswith('"') and re.search(
            r"}\s*}\s*$", "".join([first, *others][-2:])
        )
        if is_unopened or first.lstrip("- ").startswith("{"):
            self._scan_braced("\n".join(uncommented))
        else:
            self._scan_lines(self._with_colons(self._without_markup(lines)))
        return self.sheet

    def _without_markup(self, lines: list[str]) -> list[str]:
        """Takes the emphasis off keys. If no line is like `ex02:`, then `## Exercise 2` stands for one."""
        lines = [_EMPHASISED.sub(r"\1\3", line) if "*" in line or "`" in line else line for line in lines]
        if any((match := _NAMED.match(line)) and self._id(match[2].partition(".")[0]) for line in lines):
            return lines
        titles = (line.strip("#*[]: ") for line in lines)
        return [f"{title}:" if self._id(title) else line for line, title in zip(lines, titles, strict=True)]

    def _with_colons(self, lines: list[str]) -> list[str]:
        """Reads `mean 3.5` as `mean: 3.5`, unless that key has its colon elsewhere in the exercise."""
        exercise, bare, named = "", dict[tuple[str, str], int](), set[tuple[str, str]]()
        inside = None  # how the lines that continue the last key begin
        for index, line in enumerate(lines):
            if (match := _NAMED.match(line)) and plain(match[2]) in self.keys.get(exercise, ()):
                named.add((exercise, plain(match[2])))
                inside = f"{match[1]} "
            elif match and self._id(match[2]):
                exercise, inside = self._id(match[2]), None
            elif (match := _FIRST_WORD.match(line)) and not (inside and line.startswith(inside)):
                bare.setdefault((exercise, plain(match[1])), index)
        lacking = {bare[id, key] for id, key in bare.keys() - named if key in self.keys.get(id, ())}
        return [_FIRST_WORD.sub(r"\g<0>:", line) if n in lacking else line for n, line in enumerate(lines)]

    def _id(self, name: str) -> str:
        return self.ids.get(plain(name)) or self.ids.get(id_form(name), "") if len(name) < 80 else ""

    def _is_key(self, name: str) -> bool:
        return plain(name) in self.keys.get(self.exercise, ())

    def _scan_braced(self, text: str) -> None:
        """A whole file between braces, as in JSON. If it is not valid, it is cut at the exercises' ids."""
        entries = self._braced("", text, 1)
        for name, value, line in entries:
            self.exercise = self._id(name)
            for key, answer, at in value.located if isinstance(value, Entries) else ():
                self._add(key, at + 1, answer, _show(answer))
            if not isinstance(value, Entries):
                self._add(name, line + 1, value, _show(value))
        parts = () if entries else _cut(text, lambda name: self._id(name) or _is_variant(name))
        for name, line, part in parts:
            self.exercise = self._id(name)
            if self.exercise:
                self._close_braced(_Block(name, 0, 1 + line, [part], is_exercise=True))
            else:
                self._close(_Block(name, 0, 1 + line, [part.partition(",")[0]]))
        if self.sheet.answers:
            self.sheet.problems.pop("", None)

    def _scan_lines(self, lines: list[str]) -> None:
        block: _Block | None = None
        margin = 0  # the indent of the current exercise's id
        for number, line in enumerate(lines, 1):
            bare = _COMMENT.sub("", line).rstrip() if "#" in line else line.rstrip()
            match = _NAMED.match(line) or (_NAMED.match(f"{bare}:") if self._id(bare.strip()) else None)
            if not match and (bullet := _NAMED.match(line.replace("- ", "", 1))):
                match = bullet if self._is_key(bullet[2]) or self._id(bullet[2]) else None
            if not match or not self._opens(match, block):
                if block:
                    block.lines.append(line)
                elif bare:
                    self._add(bare.strip(), number, bare, bare)
                continue
            self._close(block)
            indent, name, rest = len(match[1]), match[2], match[4]
            block = _Block(name, indent, number, [rest])
            prefix, dot, key = name.partition(".")
            if dot and self._id(prefix):
                self.exercise, block.name, margin = self._id(prefix), key, indent
            elif self._is_key(name):
                continue
            elif self._id(name) or (indent <= margin and not _COMMENT.sub("", rest).strip()):
                self.exercise, block.is_exercise, margin = self._id(name), True, indent
                if written := _CHECKSUM.search(rest):
                    self.sheet.checksums[self.exercise] = written[1].lower()
        self._close(block)

    def _opens(self, match: re.Match[str], block: _Block | None) -> bool:
        """Whether a line `name: ...` starts something, rather than continuing `block`.

        Students indent unevenly, so a known id or key opens a block at any depth, except within a text.
        """
        indent, name = len(match[1]), match[2]
        is_id = bool(self._id(name.partition(".")[0]))
        if match[3] == "=" and not self._is_key(name):
            return False
        if block is None:
            return True
        if indent <= block.indent:
            return is_id or self._is_key(name) or bool(_KEY_LIKE.fullmatch(name)) or not block.is_flush_text()
        first = next((text for line in block.lines[:50] if (text := _COMMENT.sub("", line).strip())), "")
        if block.is_exercise:
            return is_id or not re.match(r"(&\w+ *)?\{", first)
        in_text = first.startswith(("|", ">", '"', "'")) and indent >= block.indent + 2
        is_new = (self.exercise, self.keys.get(self.exercise, {}).get(plain(name))) not in self.sheet.answers
        return not in_text and (is_id or (self._is_key(name) and is_new and name != block.name))

    def _close(self, block: _Block | None) -> None:
        if block is None:
            return
        first, *others = block.lines
        # A comment is part of a text only when it is indented like one.
        others = [line for line in others if not re.match(rf" {{0,{block.indent}}}#", line)]
        below = textwrap.dedent("\n".join(others)).rstrip() if others else ""
        text = f"{first.strip()}\n{below}".strip()
        bare = "\n".join(_COMMENT.sub("", line) for line in text.split("\n")).strip() if "#" in text else text
        if block.is_exercise:
            if not is_blank(re.sub(r"^&\w+$", "", bare)):
                self._close_braced(block)
        elif re.fullmatch(r"[|>][-+0-9]{0,2}", header := _COMMENT.sub("", first).strip()):
            self._add(block.name, block.line, below.strip(), below.strip("\n"))
        elif _FLAT_LIST.fullmatch(bare) or _SET.fullmatch(bare) or (header and not _YAML_START.match(header)):
            self._add(block.name, block.line, bare, text)
        elif bare:
            try:
                value = self.reader.read(f"{header and first}\n{below}")
            except UnreadableError as error:
                self._add(block.name, block.line, "", text, error.reason)
            except (yaml.YAMLError, ValueError):
                self._add(block.name, block.line, bare, text)  # the answer's own reader may still manage
            else:
                quoted = isinstance(value, str) and bare[0] in "\"'*"
                self._add(block.name, block.line, value, str(value) if quoted else text)

    def _close_braced(self, block: _Block) -> None:
        """`ex11: {...}`. If it is not valid as a whole, it is cut at the exercise's keys."""
        text = "\n".join(block.lines)
        entries = self._braced(self.exercise, text, block.line)
        for name, value, line in entries:
            self._add(name, block.line + line, value, _show(value))
        for key, line, answer in () if entries else _cut(_COMMENT.sub("", text), self._is_key):
            self.sheet.problems.pop(self.exercise, None)
            self._close(_Block(key, 0, block.line + line, [" ".join(answer.split())]))

    def _braced(self, id: str, text: str, line: int) -> list[tuple[str, Typed, int]]:
        """The entries of a mapping between braces, where lines are no guide."""
        reason = say("unreadable.yaml")
        try:
            value = self.reader.read(text)
            if isinstance(value, Entries):
                return value.located
        except UnreadableError as error:
            reason = error.reason
        except (yaml.YAMLError, ValueError) as error:
            mark = getattr(error, "problem_mark", None)
            line += min(mark.line, text.rstrip().count("\n")) if mark else 0
        if id or not self.sheet.answers:
            self._problem(id, line, reason)
        return []

    def _problem(self, id: str, line: int, reason: Message) -> None:
        self.sheet.problems.setdefault(id, Finding(reason, Place(self.file, line)))

    def _add(self, name: str, line: int, value: Typed, text: str, problem: Message | None = None) -> None:
        if problem is None and is_blank(value):
            return
        entry = SheetEntry(name, Place(self.file, line), value, text, problem)
        if self._is_key(name):
            self.sheet.answers[self.exercise, self.keys[self.exercise][plain(name)]].append(entry)
        elif _is_variant(name):
            self.sheet.variants.append(_show(value))
        elif name == value and (title := _VARIANT_TITLE.fullmatch(name)):
            self.sheet.variants.append(title[1])
        elif len(self.sheet.strays[self.exercise]) < 50:
            self.sheet.strays[self.exercise].append(entry)


def _is_variant(name: str) -> bool:
    return plain(name) in ("variant", "variante")


def _cut(text: str, opens: Callable[[str], object]) -> Iterator[tuple[str, int, str]]:
    """The entries of an invalid mapping between braces: each name that `opens` one, its line from 0, and the
    text up to the next.
    """
    text = text.rstrip().removesuffix("}")
    starts = list(islice((match for match in _BRACED_KEY.finditer(text) if opens(match[1])), 200))
    for match, following in zip_longest(starts, starts[1:]):
        part = text[match.end() : following.start() if following else None]
        yield match[1], text.count("\n", 0, match.start(1)), part.rstrip(",; \n")


def _show(value: Typed) -> str:
    if isinstance(value, dict):
        return "{" + ", ".join(f"{name}: {_show(item)}" for name, item in value.items()) + "}"
    return value if isinstance(value, str) else f"[{', '.join(map(_show, value))}]"


def sheet_files(files: Mapping[str, bytes]) -> Iterator[tuple[str, bytes]]:
    for name, data in sorted(files.items()):
        path = PurePosixPath(name)
        if is_sheet(name) and not any(part.startswith(".") for part in path.parts):
            yield name, data


def sheet_in(course: Course, files: Mapping[str, bytes]) -> AnswerSheet:
    return _read(course, tuple(item for item in files.items() if is_sheet(item[0])))


@lru_cache(maxsize=8)
def _read(course: Course, files: tuple[tuple[str, bytes], ...]) -> AnswerSheet:
    """Once for all the exercises of a submission."""
    return read_sheets(list(sheet_files(dict(files))), _keys(course))


@lru_cache(maxsize=8)
def _keys(course: Course) -> Keys:
    return {id: [*exercise.criteria, *witnesses(exercise)] for id, exercise in course.exercises.items()}


def read_sheets(files: Collection[tuple[str, bytes]], keys: Keys) -> AnswerSheet:
    """Where several files answer one question, `answers.yaml` prevails; among the others it is a repeat."""
    merged = AnswerSheet(found=bool(files))
    official: set[tuple[str, str]] = set()
    for name, data in sorted(files, key=lambda file: PurePosixPath(file[0]).name.lower() != FILE)[:50]:
        sheet = SheetScanner(name, keys).scan(data)
        if not official or not official.issuperset(sheet.answers):
            merged.variants += sheet.variants
        for question, entries in sheet.answers.items():
            if PurePosixPath(name).name.lower() == FILE:
                official.add(question)
            elif question in official:
                continue
            merged.answers[question] += entries
        for id, entries in sheet.strays.items():
            merged.strays[id] += entries
        merged.checksums = sheet.checksums | merged.checksums
        merged.problems = sheet.problems | merged.problems
    return merged
