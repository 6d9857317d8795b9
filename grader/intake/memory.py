"""What an output folder remembers: its settings, the work that it graded, and who has each id.

Marks are stored by id, so an id is given again only to the same work or the same people. This is a stored
format: new fields need a default, and fields never change their meaning.
"""

import re
from collections.abc import Callable, Iterable, Sequence
from datetime import datetime
from functools import cache
from itertools import count
from pathlib import Path, PurePosixPath

from msgspec import Struct

from grader.intake.archives import without_extension
from grader.intake.delivery import Delivery, IntakeContext, distinct
from grader.intake.handin import Handin
from grader.intake.mail.letters import Cover, message_key
from grader.intake.roster import name_key
from grader.intake.wrappers import own_words
from grader.model.messages import Message, engine_templates
from grader.model.submission import Origin, Student, digest_of

FORMAT = 1
_RESERVED = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(?=\.|$)", re.IGNORECASE)  # by Windows


class KeptTable(Struct, frozen=True):
    """A roster or a worksheet."""

    path: str
    copy: str  # the name of its copy among the kept files


class FolderSettings(Struct, frozen=True):
    """The options that were given, as opposed to what the course says, which may change."""

    course: str = ""
    roster: KeptTable | None = None
    worksheet: KeptTable | None = None
    column: str = ""
    deadline: datetime | None = None
    timezone: str = ""
    machine_timezone: str = ""  # of the first run
    extensions: dict[str, datetime] = {}
    instructors: tuple[str, ...] = ()
    likely_instructors: tuple[str, ...] = ()  # as the mailbox revealed them
    subjects: tuple[str, ...] = ()
    since: datetime | None = None
    until: datetime | None = None


class Holder(Struct, frozen=True):
    """Who had an id last, and for what work."""

    students: tuple[Student, ...]
    origins: tuple[Origin, ...]  # the one that counted comes first
    digest: str
    location: str = ""


class KeptDelivery(Struct, frozen=True, omit_defaults=True):
    id: str  # of its submission, if it has one
    name: str
    origin: Origin
    files: dict[str, str]  # the digest of each, which is the name of its copy
    sent_as: dict[str, str] = {}
    students: tuple[Student, ...] = ()
    notes: tuple[Message, ...] = ()
    late: bool = False
    location: str = ""
    cover: Cover | None = None  # if it came by mail
    members_unknown: bool = False


class Memory(Struct, frozen=True):
    format: int = FORMAT
    assignment: str = ""
    exercises: tuple[str, ...] = ()
    settings: FolderSettings = FolderSettings()
    holders: dict[str, Holder] = {}  # by id, including those that are out of use
    kept: tuple[KeptDelivery, ...] = ()
    uncopied: tuple[str, ...] = ()  # ids that were graded by a release that kept no work


def to_keep(delivery: Delivery, id: str, cover: Cover | None) -> KeptDelivery:
    return KeptDelivery(
        id,
        delivery.name,
        delivery.origin,
        {name: stored.digest for name, stored in delivery.files.items()},
        delivery.sent_as,
        () if cover else tuple(delivery.students),
        tuple(delivery.notes),
        delivery.late,
        delivery.location,
        cover,
        delivery.members_unknown,
    )


def restored(
    kept: KeptDelivery, read: Callable[[str], bytes | None], context: IntakeContext
) -> Delivery | None:
    """Rebuilds a kept delivery, with its students as today's roster has them. None if a file's copy is
    missing or damaged.
    """
    files = {name: data for name, digest in kept.files.items() if (data := read(digest)) is not None}
    if len(files) < len(kept.files):
        return None
    delivery = Delivery(kept.name, kept.origin, context.spool.put(files), dict(kept.sent_as), restored=True)
    delivery.notes = [note for note in kept.notes if note.id in engine_templates()]
    delivery.late, delivery.location, delivery.members_unknown = (
        kept.late,
        kept.location,
        kept.members_unknown,
    )
    context.find_authors(delivery)
    delivery.students = distinct(context.roster.recognise(student) or student for student in kept.students)
    return delivery


def recall_ids(handins: Sequence[Handin], holders: dict[str, Holder], context: IntakeContext) -> None:
    """Gives each hand-in the id that it had before, starting with the surest matches.

    Mail is matched by its messages, and a folder's entry by its path. Failing that, they are matched by
    people or by name.
    """
    free = dict(holders)
    digest = cache(lambda handin: digest_of(context.spool.get(handin.latest.files)))

    def serve(
        keys_of_holder: Callable[[Holder], Iterable[object]],
        keys: Callable[[Handin], Iterable[object]],
        fits: Callable[[Handin, Holder], bool] = lambda handin, holder: True,
    ) -> None:
        index: dict[object, list[str]] = {}
        for id, holder in free.items():
            for key in keys_of_holder(holder):
                index.setdefault(key, []).append(id)
        for handin in handins:
            ids = () if handin.id else (id for key in keys(handin) for id in index.get(key, ()))
            if fitting := [id for id in ids if id in free and fits(handin, free[id])]:
                handin.id = min(
                    fitting, key=lambda id: _people(free[id].students) != _people(handin.students)
                )
                del free[handin.id]

    def messages(handin: Handin) -> Iterable[object]:
        return [message_key(each.origin) for each in handin.attempts if each.origin.sender]

    def latest_message(handin: Handin) -> Iterable[object]:
        return [message_key(handin.latest.origin)] if handin.latest.origin.sender else ()

    def place(handin: Handin) -> Iterable[object]:
        return () if handin.latest.origin.sender else (handin.latest.location, handin.latest.origin.source)

    def name(handin: Handin) -> Iterable[object]:
        return () if handin.latest.origin.sender else (_name(handin.latest.origin),)

    def is_same_work(handin: Handin, holder: Holder) -> bool:
        return holder.digest == digest(handin)

    def has_moved(handin: Handin, holder: Holder) -> bool:
        """Whether the hand-in is the holder's work under a new path. The name alone is no proof: anyone may
        send a `tp.py`.
        """
        if _people(handin.students) & _people(holder.students):
            return True
        if _are_strangers(handin, holder):
            return False
        is_telling = bool(own_words(_name(handin.latest.origin), context))
        return is_same_work(handin, holder) or (
            is_telling and not (holder.location and Path(holder.location).exists())
        )

    def where(holder: Holder) -> Iterable[object]:
        return [holder.location or holder.origins[0].source]

    # Where two groups have merged, the id that stays is the one whose work counts, and so has its marks.
    serve(lambda holder: [message_key(holder.origins[0])], latest_message)
    serve(lambda holder: [message_key(holder.origins[0])], messages)
    serve(lambda holder: map(message_key, holder.origins), messages)
    serve(where, place, lambda handin, holder: _people(handin.students) == _people(holder.students))
    serve(where, place, is_same_work)
    # On a platform, the source is the platform's own number for the person or the team.
    serve(
        where, place, lambda handin, holder: not (handin.latest.location and _are_strangers(handin, holder))
    )
    serve(
        lambda holder: [_name(holder.origins[0])], name, lambda a, b: is_same_work(a, b) and has_moved(a, b)
    )
    serve(lambda holder: [_people(holder.students)], lambda handin: filter(None, [_people(handin.students)]))
    serve(lambda holder: [_name(holder.origins[0])], name, has_moved)


def give_ids(handins: Sequence[Handin], used: Iterable[str]) -> None:
    """Gives an id to each hand-in without one: its name, made safe for a file, with a number if it is or was
    in use.
    """
    taken = {id.casefold() for id in used}  # some file systems ignore case

    def claim(handin: Handin, id: str) -> bool:
        if not handin.id and id.casefold() not in taken:
            taken.add(id.casefold())
            handin.id = id
        return bool(handin.id)

    for handin in handins:
        claim(handin, _safe(handin.name))
    for handin in handins:
        next(number for number in count(2) if claim(handin, f"{_safe(handin.name)}-{number}"))


def _people(students: Iterable[Student]) -> frozenset[str]:
    return frozenset(student.key for student in students)


def _are_strangers(handin: Handin, holder: Holder) -> bool:
    """Both name their students, and they have none in common, even allowing for a corrected address."""
    ours, theirs = (
        {mark for s in students for mark in (s.email, name_key(s.name)) if mark}
        for students in (handin.students, holder.students)
    )
    return bool(ours and theirs) and ours.isdisjoint(theirs)


def _name(origin: Origin) -> str:
    return without_extension(PurePosixPath(origin.source).name)


def _safe(name: str) -> str:
    name = re.sub(r'[\\/:*?"<>|]|^\.', "_", name).encode()[:200].decode(errors="ignore") or "_"
    return f"_{name}" if _RESERVED.match(name) else name
