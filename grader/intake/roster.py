"""The students of the class, and how to recognise them in free text: exactly, or not at all."""

import re
from collections import Counter
from collections.abc import Container, Iterable, Iterator, Mapping

from grader.model.messages import Message, say
from grader.model.submission import Student
from grader.model.text import fold

Words = tuple[str, ...]

_HEADER_CHARACTERS = 5_000
_OPENING = re.compile(
    r"""(?:\s*(?:\#.*|[rRuU]?\"\"\"[\s\S]*?\"\"\"|[rRuU]?'''[\s\S]*?'''|__authors?__\s*=.*"""
    r"""|(?:import|from)\s.*))*"""
)
# A header also names those who helped, taught or lent their code.
_NOT_AUTHORSHIP = re.compile(
    r"\b(merci|remerci\w*|thanks?|credits?|aide\w*|help\w*|inspir\w*|d.apres|based on|adapt\w*|repris\w*"
    r"|emprunt\w*|borrowed|relu\w*|reviewed|sans|without|enseignante?|encadr\w*|prof\w*|teacher|tut(eur|rice|or))\b"
    r"[^\n;)]*"
)


def words(text: str) -> Words:
    return tuple(re.findall(r"[^\W\d_]+", fold(text).replace("œ", "oe").replace("æ", "ae")))


def name_key(name: str) -> Words:
    """A key for a name that ignores word order, case, accents and hyphens."""
    return tuple(sorted(words(name)))


def opening_comment(source: str) -> str:
    """The comments and docstring before the first code, without the people whom they only thank."""
    opening = _OPENING.match(source[:_HEADER_CHARACTERS])
    return _NOT_AUTHORSHIP.sub("", fold(opening[0] if opening else ""))


def names_in(text: str, known: Container[Words], longest: int) -> Iterator[Words]:
    """The known names that `text` spells out in full, in the order in which they come."""
    for phrase in re.split(r"[\n,;:/&+()|]|\b(?:et|and|avec|with)\b|\s-+\s", fold(text)):
        # A hyphen joins: Léa Martin-Durand is not Léa Martin.
        units = [unit for piece in re.split(r"[\s_.]+", phrase) if (unit := words(piece))]
        spans = {
            (start, end): key
            for start in range(len(units))
            for end in range(start + 1, min(start + longest, len(units)) + 1)
            if len(key := tuple(sorted(word for unit in units[start:end] for word in unit))) > 1
            and key in known
        }
        yield from (spans[span] for span in _unambiguous(list(spans)))


def _unambiguous(spans: list[tuple[int, int]]) -> list[tuple[int, int]]:
    """Keeps the longest of nested names. Overlapping names are kept only if exactly one reading uses all
    their words.
    """
    outer = [(a, b) for a, b in spans if not any(c <= a and b <= d and (c, d) != (a, b) for c, d in spans)]
    runs: list[list[tuple[int, int]]] = []
    for span in outer:
        if runs and span[0] < runs[-1][-1][1]:
            runs[-1].append(span)
        else:
            runs.append([span])
    found = []
    for run in runs:
        chain = run[:1]
        for span in run:
            if span[0] == chain[-1][1]:
                chain.append(span)
        if chain[-1] == run[-1]:
            found += chain
    return found


ADDRESS = re.compile(r"(?<![\w.+'-])\w[\w.+'-]*@[\w-]+(?:\.[\w-]+)+")


class Roster:
    """The students of the class. It is empty, and false, when the instructor gave no roster."""

    def __init__(
        self, students: Iterable[Student] = (), aliases: Mapping[str, Student] | None = None
    ) -> None:
        self.students = tuple(students)
        self._by_address = {**(aliases or {}), **{s.email: s for s in self.students if s.email}}
        # Short numbers also occur as dates, years and exercise numbers.
        uses = Counter(student.number for student in self.students)
        self._by_number = {s.number.lower(): s for s in self.students if s.number[5:] and uses[s.number] == 1}
        self._by_name: dict[Words, list[Student]] = {}
        for student in self.students:
            self._by_name.setdefault(name_key(student.name), []).append(student)
        self.name_words = frozenset(word for name in self._by_name for word in name)
        self._longest = max(map(len, self._by_name), default=0)

    def __bool__(self) -> bool:
        return bool(self.students)

    def at(self, address: str) -> Student | None:
        """The student at an address, with or without a `+tag`."""
        return self._by_address.get(address) or self._by_address.get(re.sub(r"\+[^@]*", "", address))

    def named(self, name: str) -> Student | None:
        """The only student of exactly that full name."""
        key = name_key(name)
        found = self._by_name.get(key, []) if len(key) > 1 else []
        return found[0] if len(found) == 1 else None

    def recognise(self, person: Student) -> Student | None:
        """Finds a person by address, or else by their display name, or by the name that their
        address spells.
        """
        return self.at(person.email) or self.named(person.name) or self.named(person.email.partition("@")[0])

    def authors(self, text: str) -> tuple[list[Student], list[Message]]:
        """The students whom `text` gives by address, number or full name, and remarks on homonyms."""
        found = [s for address in ADDRESS.findall(text) if (s := self.at(address.lower()))]
        found += [s for word in re.findall(r"[^\W_]+", text) if (s := self._by_number.get(word.lower()))]
        remarks = []
        for key in dict.fromkeys(names_in(ADDRESS.sub(",", text), self._by_name, self._longest)):
            first, *homonyms = self._by_name[key]
            if not homonyms:
                found.append(first)
            elif not any(student in found for student in (first, *homonyms)):
                remarks.append(say("roster.homonyms", name=first.name))
        return list(dict.fromkeys(found)), remarks
