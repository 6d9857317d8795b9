"""Reads the bulk downloads of Moodle and Canvas, zipped or unpacked.

The names are those that Moodle's `mod/assign/classes/downloader.php` and Canvas's `lib/content_zipper.rb`
give.
"""

import re
from collections.abc import Iterator, Sequence
from pathlib import PurePosixPath
from typing import NamedTuple

from grader.intake.archives import Member
from grader.intake.bundle import Bundle, is_litter, printable
from grader.intake.delivery import Delivery, IntakeContext, distinct
from grader.intake.pasted import pasted_script, text_of_html
from grader.intake.roster import Roster, words
from grader.intake.worksheets import Participant, Participants, feedback_prefix, members_of, on_roster
from grader.model.messages import say
from grader.model.submission import Origin, SetAside, Student
from grader.model.text import decode

# Students who are in no team form a default group, which has no id.
_MOODLE = re.compile(
    r"(?:[^/]+/)??(?P<name>[^/]*?)(?:_(?P<id>\d+))?_assignsubmission_(?P<plugin>[a-z0-9]+)(?:_?/|_|$)(?P<file>.*)"
)
_CANVAS_REST = r"_(?:(?:text|link)\.html|(?P<attachment>\d+)_(?P<file>.+))"
_CANVAS_ANONYMOUS = re.compile(r"(?P<late>LATE_)?anon_(?P<id>[^\W_]+)" + _CANVAS_REST)
_CANVAS_AFTER_NAME = re.compile(r"(?P<late>_LATE|_late)?_(?P<id>\d+)" + _CANVAS_REST)
_CANVAS_NAME = re.compile(r"[^\sA-Z./-]*")
# What Canvas adds to the name of a file that the student has uploaded before, to any assignment.
_REUPLOADED = re.compile(r"(?P<stem>.+?)-(?:[1-9]\d?|\w{8}(?:-\w{4}){3}-\w{12})(?P<ending>(?:\.\w+)*)")
_SPLIT_ENDING = re.compile(r"(\.(?:tar|py|ipynb|zip|ya?ml))(-\d+)(\.\w+)$", re.IGNORECASE)


class _FileName(NamedTuple):
    """What a platform says in the name of one file."""

    owner: str  # a student or a group
    id: str
    file: str  # as it was uploaded; empty for the page that holds a text box or a link
    late: bool = False
    attachment: str = ""  # Canvas's id for the file


_Files = list[tuple[_FileName, Member]]


def platform_of(names: Sequence[str]) -> str:
    """The platform that names its files this way, or nothing. Canvas's pattern is loose, so most must fit."""
    kept = [name for name in names if not is_litter(name)]
    if any(map(_moodle_name, kept)):
        return "moodle"
    nobody = Participants()
    read = [found for name in kept if (found := _canvas_name(name, nobody))]
    # Files named `dupont_2026_11_tp.py` would give everyone the same user id.
    one_each = len({each.id for each in read}) == len({(each.id, each.owner) for each in read})
    return "canvas" if one_each and 2 * len(read) > len(kept) else ""


def read_download(
    platform: str, members: Sequence[Member], context: IntakeContext, participants: Participants
) -> Iterator[Delivery | SetAside]:
    by_owner: dict[tuple[str, str], _Files] = {}
    for member in members:
        name = _moodle_name(member.name) if platform == "moodle" else _canvas_name(member.name, participants)
        if name:
            by_owner.setdefault((printable(name.owner), name.id), []).append((name, member))
        elif not is_litter(member.name):
            yield SetAside(Origin(printable(member.name)), "unrelated", (say("platform.stray"),))
    listed = {(name, id): participants.behind(platform, id, name) for name, id in by_owner}
    named = _Names(platform, context.roster)
    known = {owner: named.students(owner[0], people) for owner, people in listed.items()}
    # One unknown name is a student whom the roster lacks. Many are groups, or marking is anonymous.
    mostly_unknown = 2 * sum(not students for students in known.values()) > len(known)
    for (owner, id), files in by_owner.items():
        delivery, people = _receive(platform, owner, id, files, context), listed[owner, id]
        delivery.late = any(name.late for name, _ in files) or any(person.late for person in people)
        # The platform says whose work it is. A partner who handed in nothing is added later, from the header.
        delivery.students = known[owner, id] or [Student(owner, number=id)]
        delivery.members_unknown = named.hides_partners(owner, people) if known[owner, id] else mostly_unknown
        if context.has_work(delivery):
            yield delivery
        else:
            reason = delivery.obstacle or "no-script"
            yield SetAside(delivery.origin, reason, tuple(delivery.notes), students=tuple(delivery.students))


def _moodle_name(path: str) -> _FileName | None:
    if not (match := _MOODLE.fullmatch(path)):
        return None
    file = match["file"] or PurePosixPath(path).name
    is_text_box = match["plugin"] == "onlinetext" and file.endswith(".html")
    return _FileName(match["name"], match["id"] or "", "" if is_text_box else file)


def _canvas_name(path: str, participants: Participants) -> _FileName | None:
    """The download may lie in one folder, and an archive in it may have been unpacked under its own name."""
    readings = _canvas_readings(path.partition("/")[2]) or _canvas_readings(path)

    def likelihood(name: _FileName) -> tuple[bool, int]:
        """Ranks a reading. `team_1_101_9001_a.py` and `roy_101_9001_2_a.py` are both of user 101, since ids
        are seldom shorter.
        """
        is_listed = bool(participants.behind("canvas", name.id, name.owner))
        return is_listed, min(len(name.id), len(name.attachment or name.id), 3)

    return max(readings, key=likelihood, default=None)


def _canvas_readings(path: str) -> list[_FileName]:
    """Every way to read a Canvas file name. A group's name keeps its digits and underscores, so its end can
    be ambiguous.
    """

    def reading(owner: str, match: re.Match[str]) -> _FileName:
        return _FileName(
            owner, match["id"], match["file"] or "", bool(match["late"]), match["attachment"] or ""
        )

    if anonymous := _CANVAS_ANONYMOUS.fullmatch(path):
        return [reading("anon", anonymous)]
    ends = (each.start() for each in re.finditer("_", path[:300]))
    return [
        reading(path[:end], match)
        for end in ends
        if _CANVAS_NAME.fullmatch(path[:end]) and (match := _CANVAS_AFTER_NAME.fullmatch(path, end))
    ]


class _Names:
    """Finds on the roster the students whom a download names."""

    def __init__(self, platform: str, roster: Roster) -> None:
        self._platform, self._roster = platform, roster
        self._groups = members_of((student.section, student) for student in roster.students)
        self._by_letters: dict[str, list[Student]] = {}
        for student in roster.students:
            parts = words(student.name)
            # Canvas writes Zoé Gaudé as `gaudezoe`, or `zoegaude` beside groups.
            for letters in {"".join(parts[cut:] + parts[:cut]) for cut in range(len(parts))}:
                self._by_letters.setdefault(letters, []).append(student)

    def students(self, name: str, people: Sequence[Participant]) -> list[Student]:
        """The students behind a name in the download. `people` are those whom the worksheet gives for it."""
        found = [on_roster(person, self._roster) for person in people]
        if found:
            return distinct([*found, *(self._team(name, found) if self._is_group(name, people) else ())])
        by_name = self._by_letters.get("".join(words(name)), [])
        if self._platform == "moodle":
            by_name = by_name or self._roster.authors(name)[0]
        return by_name if len(by_name) == 1 else self._groups(name)

    def hides_partners(self, name: str, people: Sequence[Participant]) -> bool:
        """Whether this is a group with unknown members. Canvas files its work under one member's id, and its
        gradebook has no groups.
        """
        found = [on_roster(person, self._roster) for person in people]
        return self._is_group(name, people) and not self._team(name, found)

    def _is_group(self, name: str, people: Sequence[Participant]) -> bool:
        letters = sorted("".join(words(name)))
        own = (sorted("".join(words(person.student.name))) for person in people)
        return self._platform == "canvas" and bool(people) and letters not in own

    def _team(self, name: str, found: Sequence[Student]) -> list[Student]:
        team = self._groups(name)
        return team if found[0] in team else []


def _receive(platform: str, owner: str, id: str, files: _Files, context: IntakeContext) -> Delivery:
    bundle, pages = Bundle(), Bundle()
    uploads: dict[str, str] = {}
    for name, member in files:
        if not name.file:
            pages.add(member)
        elif platform == "canvas":
            # Older releases number `work.tar.gz` as `work.tar-1.gz`, which is no longer an archive's name.
            file = _SPLIT_ENDING.sub(r"\2\1\3", name.file)
            uploads[printable(file)] = printable(name.file)
            bundle.add(member._replace(name=file))
        else:
            bundle.add(member._replace(name=name.file))
    _restore_names(bundle, uploads, context)
    if not any(map(context.is_work, bundle.files)):
        for text in (text_of_html(decode(page) or "") for page in pages.files.values()):
            if script := pasted_script(text):
                bundle.add_unnamed("pasted.py", script.encode())
            elif link := re.search(r"https?://[^\s<>]{1,300}", text):
                bundle.notes.append(say("intake.only-link", link=link[0]))
    source = f"{owner}_{id}" if id else owner
    attachment = next((name.attachment for name, _ in files if name.attachment), "")
    origin = Origin(source, platform=platform, feedback=feedback_prefix(platform, owner, id, attachment))
    return context.receive(source, origin, bundle)


def _restore_names(bundle: Bundle, uploads: dict[str, str], context: IntakeContext) -> None:
    """Removes the number that Canvas adds to a second upload, as in `rules-1.txt`, which no script would
    open.

    But `ex-1.py` may be a real name, so the number stays if files differ by it alone, if it identifies the
    exercise, or if the work uses it. `uploads` gives, for each name in the bundle, the name in the download.
    """
    numbered = [match for name in uploads if name in bundle.files and (match := _REUPLOADED.fullmatch(name))]
    plain = [match["stem"] + match["ending"] for match in numbered]
    for match, name in zip(numbered, plain, strict=True):
        sent = match[0]
        # The whole name, or its start in a string that is being built, as in `f"data-{n}.csv"`.
        use = re.compile(f"{re.escape(sent)}|{re.escape(match['stem'])}-[{{%\"']".encode())
        if not (
            name in bundle.files
            or plain.count(name) > 1
            or context.name_fit(sent) > min(context.name_fit(name), 2)  # 3 is the very name asked for
            or any(use.search(data) for other, data in bundle.files.items() if other != sent)
        ):
            bundle.files[name], uploads[name] = bundle.files.pop(sent), uploads.pop(sent)
    bundle.sent_as |= {name: sent for name, sent in uploads.items() if name != sent}
