"""The entries of a folder of submissions, and how to tell one group's folder from one of several groups."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from itertools import combinations
from pathlib import Path
from typing import NamedTuple

from grader.intake import limits
from grader.intake.archives import (
    ARCHIVE_ERRORS,
    ArchiveTooLargeError,
    Member,
    TooManyError,
    is_archive,
    members,
    without_extension,
)
from grader.intake.bundle import Bundle, is_litter, own_children, printable
from grader.intake.delivery import Delivery, IntakeContext
from grader.intake.platforms import platform_of
from grader.intake.roster import words
from grader.model.submission import Origin, Student

_COMMON_WORD = re.compile(
    r"t[pd]|dm|hw|ex(o|erci[cs]e)?s?|labs?|homework|devoirs?|rendus?|cop(y|ies?)|submissions?|assignments?"
    r"|projec?t|travail|travaux|work|week|semaine|groupe?|binome|team|part(ie)?|question|version|main|scripts?"
    r"|program(me)?|code|src|lib|data|tests?|essai|brouillon|draft|finale?|old|new|ancien|nouveau|bis|bak"
    r"|backup|corrige|solution|untitled|notebook|answers|reponses|utils|tools|outils|f[ou]nctions|python"
    r"|de|du|of|the|my|mon|."
)
_AUTHORS = re.compile(r"\b(?:auteurs?|autrices?|authors?|noms?|names?|binome)\W{0,4}[:=](.+)")
_MOST_SAMPLED = 30


class ClassEntry(NamedTuple):
    """A file, a folder or an archive, on disk or inside an archive."""

    name: str
    is_folder: bool
    fill: Callable[[Bundle], None]  # adds its files
    inside: Callable[[], list["ClassEntry"]]
    path: Path | None = None

    @property
    def stem(self) -> str:
        return printable(self.name if self.is_folder else without_extension(self.name))

    @property
    def is_container(self) -> bool:
        return self.is_folder or is_archive(self.name)

    def read(self, source: str, context: IntakeContext) -> Delivery:
        self.fill(bundle := Bundle())
        return context.receive(self.stem, Origin(printable(source)), bundle)


def on_disk(path: Path) -> ClassEntry:
    def inside() -> list[ClassEntry]:
        if path.is_dir():
            return list(map(on_disk, own_children(path)))
        return (
            _unpacked(path.name, path.read_bytes()) if path.stat().st_size <= limits.SUBMISSION_BYTES else []
        )

    if path.is_symlink():
        return ClassEntry(path.name, False, lambda bundle: bundle.add_link(path.name), list, path)
    return ClassEntry(path.name, path.is_dir(), lambda bundle: bundle.add_path(path), inside, path)


def named_in(name: str, context: IntakeContext) -> list[Student]:
    """The students whom the name of a file or a folder gives."""
    return context.roster.authors(name if "@" in name else name.replace("-", " "))[0]


def own_words(name: str, context: IntakeContext) -> frozenset[str]:
    """The words of a name that may be a person's: `TP1_leap_Ana` gives `ana`."""
    asked = words(" ".join((*context.topic.exercises, *context.topic.programs)))
    return frozenset(word for word in words(name) if not _COMMON_WORD.fullmatch(word)).difference(asked)


def holds_several(entry: ClassEntry, context: IntakeContext, alone: bool, depth: int = 0) -> bool:
    """Whether the entry holds the work of several groups. `alone` means that it is the only entry in its
    folder.
    """
    if not entry.is_container or depth > limits.ARCHIVE_DEPTH or named_in(entry.stem, context):
        return False
    inside = [each for each in entry.inside() if each.is_container or context.is_work(each.name)]
    is_wrapper = alone and not own_words(entry.stem, context)  # as `TP1` or `submissions` would be
    if is_wrapper and any(named_in(each.stem, context) for each in inside):
        return True
    if platform_of([each.name for each in inside]) and len({each.name.split("_")[0] for each in inside}) > 1:
        return True
    if len(inside) < 2:
        return any(holds_several(each, context, alone, depth + 1) for each in inside)
    if any(holds_several(each, context, False, depth + 1) for each in inside[:_MOST_SAMPLED]):
        return True
    parts = [_Part(each, context) for each in inside[:_MOST_SAMPLED]]
    signed = {part.authors for part in parts if part.authors}
    # Pairs of entries that are each a whole piece of work for the same exercise.
    rivals = (pair for pair in combinations(parts, 2) if _may_differ(*pair) and _compete(*pair, context))
    unsigned: set[_Part] = set()
    for a, b in rivals:
        is_certain = any(a.held[id] for id in a.held if id in b.held)
        if a.authors and b.authors:
            # Partners may each sign one script of a free-form lab.
            named = all(part.is_named or part.entry.is_container for part in (a, b))
            if named or alone or len(signed) > 2 or is_certain:
                return True
        elif a.looks_personal and b.looks_personal:
            return True
        elif is_certain or is_wrapper or not a.delivery.files.keys().isdisjoint(b.delivery.files):
            unsigned |= {a, b}
    return len(unsigned) >= (2 if is_wrapper else 3)


class _Part:
    """An entry inside another, with the clues to whose work it is."""

    def __init__(self, entry: ClassEntry, context: IntakeContext) -> None:
        self.entry, self._context = entry, context
        self.delivery = entry.read(entry.name, context)
        self.words = own_words(entry.stem, context)
        capitalised = re.findall(r"(?<![^\W\d_])[A-ZÀ-Þ][^\W\d_]+", entry.stem)
        is_full_name = len(self.words.intersection(words(" ".join(capitalised)))) > 1
        is_on_roster = bool(self.words) and self.words <= context.roster.name_words
        self.looks_personal = is_full_name or is_on_roster or "@" in entry.stem
        owners = named_in(entry.stem, context)
        self.is_named = bool(owners) or self.looks_personal
        self.authors = frozenset(student.key for student in owners or self.delivery.authors)
        if not context.roster:
            lines = _AUTHORS.findall(context.headers(self.delivery.files))
            self.authors = frozenset(words(" ".join(lines))) - {"et", "and"}

    @cached_property
    def held(self) -> dict[str, bool]:
        return self._context.topic.held(self.delivery.files, self._context)


def _may_differ(a: _Part, b: _Part) -> bool:
    if a.authors and b.authors:
        return a.authors.isdisjoint(b.authors)
    return bool(a.words - b.words and b.words - a.words)


def _compete(a: _Part, b: _Part, context: IntakeContext) -> bool:
    def needs(first: Delivery, second: Delivery) -> bool:
        lacking = [name for name in second.files if name not in first.files]
        return bool(context.needed(context.scripts(first.files), lacking))

    shared = not a.held.keys().isdisjoint(b.held)
    return shared and not needs(a.delivery, b.delivery) and not needs(b.delivery, a.delivery)


def _unpacked(name: str, data: bytes) -> list[ClassEntry]:
    """An archive's entries. Empty if it is damaged or past a limit, which is reported when it is read as one
    submission.
    """
    held, room = [], limits.SUBMISSION_BYTES
    try:
        for member in members(name, data):
            if is_litter(member.name):
                continue
            if member.read and member.size <= limits.FILE_BYTES:
                if (room := room - member.size) < 0:
                    return []
                member = member._replace(read=_reader(member.read(member.size)))
            held.append(member._replace(name=member.name.removeprefix("./")))
    except (*ARCHIVE_ERRORS, ArchiveTooLargeError, TooManyError):
        return []
    return list(_entries(held))


def _reader(data: bytes) -> Callable[[int], bytes]:
    return lambda size: data[:size]


def _entries(held: Sequence[Member]) -> Iterator[ClassEntry]:
    folders: dict[str, list[Member]] = {}
    for member in held:
        top, slash, rest = member.name.partition("/")
        if slash:
            folders.setdefault(top, []).append(member._replace(name=rest))
        else:
            yield _in_archive(top, False, [member])
    yield from (_in_archive(name, True, inner) for name, inner in folders.items())


def _in_archive(name: str, is_folder: bool, held: Sequence[Member]) -> ClassEntry:
    def fill(bundle: Bundle) -> None:
        for member in held:
            bundle.add(member, depth=1)

    def inside() -> list[ClassEntry]:
        if is_folder:
            return list(_entries(held))
        read, size = held[0].read, held[0].size
        return _unpacked(name, read(size)) if read and size <= limits.FILE_BYTES else []

    return ClassEntry(name, is_folder, fill, inside)
