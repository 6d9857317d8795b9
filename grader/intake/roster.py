"""The students of the class, and how to recognise them. It never guesses between similar names."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping

from grader.intake.names import Words, name_key, names_in
from grader.model.messages import Message, say
from grader.model.submission import Student

ADDRESS = re.compile(r"(?<![\w.+'-])\w[\w.+'-]*@[\w-]+(?:\.[\w-]+)+")


class Roster:
    """Empty, and false, when the instructor gave none."""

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
        """By address, or else by the name that goes with it or that it spells."""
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
