"""Finds the same student in several folders: by address, then by number, then by exact full name."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import combinations

from grader.intake.roster import Roster, Words, name_key
from grader.model.messages import Message, say
from grader.model.submission import Student

_DIGITS = re.compile(r"\d+")


class People:
    """Everyone in some lists of students. Each person is known by their first entry, so rosters go first."""

    def __init__(self, rosters: Sequence[Roster], folders: Sequence[Sequence[Student]]) -> None:
        self._rosters = rosters
        self._found: dict[Student, list[Student]] = {}
        self._addresses: dict[str, Student] = {}
        self._by_key: dict[str, Student] = {}
        self.notices: list[Message] = []  # on matches that the instructor may want to check
        lists = [*(roster.students for roster in rosters), *folders]
        # Two entries of one list are two people, so a name that they share identifies nobody.
        names = (Counter(_name(it) for it in set(map(self._on_a_roster, each))) for each in lists)
        self._shared_names = {name for counts in names for name, count in counts.items() if count > 1}
        for roster in rosters:
            self._add(roster.students)
        self.listed = frozenset(self._by_key.values())  # on a roster
        for with_address in (True, False):
            for students in folders:
                self._add(each for each in students if bool(each.email) == with_address)
        self.roster = self._known()
        self._together = Counter(
            pair for each in lists for pair in _namesakes({p for it in each for p in self.behind(it)})
        )
        self._together.update(pair for roster in rosters for pair in _namesakes(roster.students))

    def behind(self, entry: Student) -> list[Student]:
        """The person of an entry. A folder's name, such as `Ana Blanc, Ben Costa`, may stand for several."""
        return self._found[entry]

    def may_be(self, one: Student, other: Student) -> bool:
        """Whether two people of one name may be the same: no roster has both, and at most one folder."""
        is_alike = one != other and _name(one) == _name(other)
        return is_alike and self._together[frozenset((one, other))] < 2

    def _known(self) -> Roster:
        return Roster(dict.fromkeys(self._by_key.values()), self._addresses)

    def _on_a_roster(self, entry: Student) -> Student:
        return next(filter(None, (roster.at(entry.email) for roster in self._rosters)), entry)

    def _add(self, entries: Iterable[Student]) -> None:
        known = self._known()
        named = _by_name(known.students)
        for entry in entries:
            if entry in self._found:
                continue
            listed = self._on_a_roster(entry)
            self._found[entry] = people = self._recognised(listed, known, named) or [listed]
            if len(people) == 1:
                self._by_key.setdefault(listed.key, people[0])
                self._addresses |= {each.email: people[0] for each in (entry, listed) if each.email}

    def _recognised(
        self, entry: Student, known: Roster, named: Mapping[Words, list[Student]]
    ) -> list[Student]:
        if person := known.at(entry.email) or self._by_key.get(entry.key):
            return [person]
        if numbered := known.authors(entry.number)[0]:
            return numbered
        name = _name(entry)
        if name not in named:
            if entry.email or entry.number:
                return []
            authors, doubts = known.authors(entry.name)
            # `Lab team 2` is not `Lab team 1`, though a roster reads no digits in a name.
            authors = [each for each in authors if set(_DIGITS.findall(each.name)) <= set(name)]
            self.notices += (say("term.about", name=entry.name, doubt=doubt) for doubt in doubts if authors)
            return authors
        person, *namesakes = named[name]
        has_two_addresses = entry.email and person.email
        differs = person.number and entry.number and person.number != entry.number
        if namesakes or differs or name in self._shared_names or (has_two_addresses and len(name) < 2):
            return []
        if has_two_addresses:
            self.notices.append(
                say("term.by-name", other=entry.email, name=person.name, address=person.email)
            )
        return [person]


@lru_cache(maxsize=10_000)
def _name(student: Student) -> Words:
    """A key for a name that ignores order, case and accents but keeps digits. An address stands in for a
    missing name.
    """
    name = student.name or student.email.partition("@")[0]
    return *name_key(name), *_DIGITS.findall(name)


def _by_name(people: Iterable[Student]) -> dict[Words, list[Student]]:
    named: dict[Words, list[Student]] = {}
    for person in filter(_name, people):
        named.setdefault(_name(person), []).append(person)
    return named


def _namesakes(people: Iterable[Student]) -> list[frozenset[Student]]:
    return [frozenset(pair) for alike in _by_name(people).values() for pair in combinations(alike, 2)]
