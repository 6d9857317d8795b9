"""Reads the bulk downloads of Moodle and Canvas, zipped or unpacked."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import PurePosixPath

from grader.intake.archives import Member
from grader.intake.bundle import Bundle, is_litter, printable
from grader.intake.delivery import Delivery, IntakeContext, distinct
from grader.intake.pasted import pasted_script, text_of_html
from grader.intake.roster import name_key, words
from grader.intake.worksheets import Participants, on_roster
from grader.model.messages import say
from grader.model.submission import Origin, SetAside, Student
from grader.model.text import decode

_PATTERNS = {
    "moodle": re.compile(
        r"(?:[^/]+/)??(?P<name>[^/]+?)_(?P<id>\d+)_assignsubmission_(?:(?P<text>onlinetext)|[a-z]+)(?:_?/|_|$)(?P<file>.*)"
    ),
    "canvas": re.compile(
        r"(?:[^/]+/)?(?P<name>anon(?=_)|[^\W_A-Z]+)(?P<late>_LATE|_late)?_(?P<id>(?<=anon_)\w+?|\d+)"
        r"_(?:(?P<text>text|link)\.html|\d+_(?P<file>[^/]+))"
    ),
}


@dataclass
class _Handed:
    """What one participant handed in."""

    name: str
    id: str
    late: bool
    files: list[Member]
    texts: list[Member]


def platform_of(names: Sequence[str]) -> str:
    """The platform that names its files this way, or nothing. Canvas's pattern is loose, so most must fit."""
    kept = [name for name in names if not is_litter(name)]
    if any(_PATTERNS["moodle"].fullmatch(name) for name in kept):
        return "moodle"
    matches = [match for name in kept if (match := _PATTERNS["canvas"].fullmatch(name))]
    # Files named `dupont_2026_11_tp.py` would give everyone the same user id.
    one_each = len({m["id"] for m in matches}) == len({(m["id"], m["name"]) for m in matches})
    return "canvas" if one_each and 2 * len(matches) > len(kept) else ""


def read_download(
    platform: str, members: Sequence[Member], context: IntakeContext, participants: Participants
) -> Iterator[Delivery | SetAside]:
    everyone: dict[tuple[str, str], _Handed] = {}
    for member in members:
        match = _PATTERNS[platform].fullmatch(member.name)
        if match is None:
            if not is_litter(member.name):
                yield SetAside(Origin(printable(member.name)), "unrelated", (say("platform.stray"),))
            continue
        name, id = printable(match["name"]), match["id"]
        handed = everyone.setdefault((name, id), _Handed(name, id, False, [], []))
        handed.late |= bool(match.groupdict().get("late"))
        if match["text"]:
            handed.texts.append(member)
        else:
            handed.files.append(member._replace(name=match["file"] or PurePosixPath(member.name).name))
    by_letters = _by_letters(context) if platform == "canvas" else {}
    for handed in everyone.values():
        delivery = _receive(platform, handed, context)
        people = participants.behind(platform, handed.id, handed.name)
        owners = [on_roster(person, context.roster) for person in people]
        if not owners:
            known = by_letters.get(handed.name, []) if by_letters else context.roster.authors(handed.name)[0]
            owners = known if len(known) == 1 else [Student(handed.name, number=handed.id)]
        delivery.late = handed.late or any(person.late for person in people)
        # The platform says whose work it is. A partner who handed in nothing is added later, from the header.
        delivery.students = distinct(owners)
        if context.has_work(delivery):
            yield delivery
        else:
            reason = delivery.obstacle or "no-script"
            yield SetAside(delivery.origin, reason, tuple(delivery.notes), students=tuple(owners))


def _receive(platform: str, handed: _Handed, context: IntakeContext) -> Delivery:
    bundle, pages = Bundle(), Bundle()
    taken = {member.name for member in handed.files}
    for member in handed.files:
        # Canvas calls a second upload `tools-1.py`, which no other script could import.
        name = re.sub(r"-\d+(\.py)$", r"\1", member.name) if platform == "canvas" else member.name
        if name not in taken:
            taken.add(name)
            bundle.sent_as[name], member = member.name, member._replace(name=name)
        bundle.add(member)
    for member in handed.texts:
        pages.add(member)
    if not any(map(context.is_work, bundle.files)):
        for text in (text_of_html(decode(page) or "") for page in pages.files.values()):
            if script := pasted_script(text):
                bundle.add_unnamed("pasted.py", script.encode())
            elif link := re.search(r"https?://[^\s<>]{1,300}", text):
                bundle.notes.append(say("intake.only-link", link=link[0]))
    source = f"{handed.name}_{handed.id}"
    return context.receive(source, Origin(source), bundle)


def _by_letters(context: IntakeContext) -> dict[str, list[Student]]:
    """Canvas writes Zoé Gaudé as `gaudezoe`."""
    found: dict[str, list[Student]] = {}
    for student in context.roster.students:
        parts = words(student.name)
        if name_key(student.name):
            for letters in {"".join(parts[cut:] + parts[:cut]) for cut in range(len(parts))}:
                found.setdefault(letters, []).append(student)
    return found
