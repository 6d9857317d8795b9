"""The options of `grade` that an output folder remembers, and how they combine for one run."""

import hashlib
import re
from collections.abc import Callable, Collection, Iterable, Mapping
from datetime import datetime, timedelta
from pathlib import Path
from typing import TypeVar
from zoneinfo import ZoneInfo

from msgspec.structs import replace
from tzlocal import get_localzone_name

from grader.course.spec import Assignment, read_deadline, read_zone
from grader.intake.class_list import read_roster
from grader.intake.mail.inbox import MailFilter
from grader.intake.memory import FolderSettings, Holder, KeptTable, Memory
from grader.intake.roster import ADDRESS, Roster
from grader.intake.schedule import Schedule
from grader.intake.worksheets import Participants, is_worksheet, read_worksheet
from grader.model.errors import UserError
from grader.model.messages import Message, say
from grader.model.results import Results
from grader.reports import store

T = TypeVar("T")
Time = str | datetime

NONE = "none"  # given for a time option, it cancels the one that the folder remembers


def for_assignment(memory: Memory, name: str, assignment: Assignment, out: Path) -> Memory:
    """Refuses a folder that belongs to another assignment. A list of the same exercises counts as the same
    one.
    """
    ids, before = set(assignment.exercises), set(memory.exercises)
    is_list = any(set(each.split(",")) == ids for each in (name.replace(" ", ""), memory.assignment))
    is_same = (name == memory.assignment and (ids & before or not before)) or (is_list and ids == before)
    if memory.assignment and not is_same:
        raise UserError(say("memory.other-assignment", folder=str(out), held=memory.assignment, asked=name))
    return replace(memory, assignment=name, exercises=assignment.exercises)


def from_results(results: Results) -> Memory:
    """Builds the memory of a folder from an earlier release, which had none: who has each id, and the
    instructors.
    """
    return Memory(
        assignment=results.assignment,
        exercises=tuple(exercise.id for each in results.submissions[:1] for exercise in each.exercises),
        settings=FolderSettings(
            results.course, machine_timezone=results.timezone, instructors=results.instructors
        ),
        holders={s.id: Holder(s.students, (s.origin, *s.earlier), s.digest) for s in results.submissions},
        uncopied=tuple(submission.id for submission in results.submissions),
    )


def with_old_schedule(settings: FolderSettings, results: Results, assignment: Assignment) -> FolderSettings:
    """Recovers the deadline of a folder from an earlier release, and the extensions that show in work that
    was less late.
    """
    schedule = schedule_of(settings, assignment)
    if results.deadline and results.deadline != schedule.deadline_instant:
        settings = replace(settings, deadline=results.deadline)
        schedule = schedule_of(settings, assignment)
    extensions: dict[str, datetime] = {}
    for each in results.submissions:
        if (received := each.origin.received) and (days := schedule.days_late(received, each.students)):
            if each.late and schedule.penalty(days) <= each.penalty:
                continue
            days = round(each.penalty / assignment.late.points_per_day) if each.late else 0
            extensions |= {s.email: received - timedelta(days=days) for s in each.students if s.email}
    return replace(settings, extensions=extensions)


def require_old_tables(settings: FolderSettings, results: Results, out: Path) -> None:
    """Asks again for the roster or worksheet of a folder from an earlier release, which kept no copy
    of them.
    """
    students = (student for each in results.submissions for student in each.students)
    had_roster = results.absent or any(student.last_name or student.section for student in students)
    if (results.worksheet or had_roster) and not (settings.roster or settings.worksheet):
        raise UserError(
            say("memory.table", folder=str(out), option="--worksheet" if results.worksheet else "--roster")
        )


def forgetting(memory: Memory, names: Collection[str], out: Path) -> Memory:
    """The memory without what `names` designate: submissions' ids, instructors' addresses, or the paths of
    tables.
    """
    settings = memory.settings
    tables = {table.path for table in (settings.roster, settings.worksheet) if table}
    staff = {*settings.instructors, *settings.likely_instructors}
    for name in names:
        if (
            name not in memory.holders
            and name.lower() not in staff
            and str(Path(name).resolve()) not in tables
        ):
            raise UserError(say("memory.unknown", name=name, folder=str(out)))
    addresses, paths = {name.lower() for name in names}, {str(Path(name).resolve()) for name in names}
    settings = replace(
        settings,
        instructors=tuple(each for each in settings.instructors if each not in addresses),
        likely_instructors=tuple(each for each in settings.likely_instructors if each not in addresses),
        roster=None if settings.roster and settings.roster.path in paths else settings.roster,
        worksheet=None if settings.worksheet and settings.worksheet.path in paths else settings.worksheet,
    )
    kept = tuple(each for each in memory.kept if each.id not in names)
    return replace(memory, settings=settings, kept=kept, uncopied=tuple(set(memory.uncopied) - set(names)))


def with_schedule(
    settings: FolderSettings, deadline: Time | None, timezone: str | None, extensions: Mapping[str, Time]
) -> FolderSettings:
    granted: dict[str, datetime | None] = dict(settings.extensions)
    for address, time in extensions.items():
        granted[_parsed("--extension", address, _address, "cli.an-address")] = _time("--extension", time)
    return replace(
        settings,
        deadline=settings.deadline if deadline is None else _time("--deadline", deadline),
        timezone=_parsed("--timezone", timezone, read_zone, "cli.a-zone") if timezone else settings.timezone,
        machine_timezone=settings.machine_timezone or _system_zone(),
        extensions={address: time for address, time in granted.items() if time},
    )


def with_mail_options(
    settings: FolderSettings,
    instructors: Iterable[str],
    subjects: Collection[str],
    since: Time | None,
    until: Time | None,
) -> FolderSettings:
    staff = {_parsed("--instructor", text, _address, "cli.an-address") for text in instructors}
    if isinstance(since, str) and (end := _time("--since", since)):
        # A deadline is read as the end of its day or of its minute, and this is the start.
        has_hour = re.search(r"\d[ T]+\d", since)
        since = end.replace(second=0) if has_hour else end.replace(hour=0, minute=0, second=0)
    return replace(
        settings,
        instructors=tuple(sorted(staff.union(settings.instructors))),
        subjects=tuple(filter(str.strip, subjects)) if subjects else settings.subjects,
        since=settings.since if since is None else _time("--since", since),
        until=settings.until if until is None else _time("--until", until),
    )


def with_tables(
    settings: FolderSettings, roster: Path | None, worksheet: Path | None, column: str
) -> FolderSettings:
    """The settings with these tables. A roster that is a platform's worksheet also serves as
    the worksheet.
    """
    if worksheet is None and roster and is_worksheet(roster):
        worksheet = roster
    return replace(
        settings,
        roster=KeptTable(str(roster.resolve()), "") if roster else settings.roster,
        worksheet=KeptTable(str(worksheet.resolve()), "") if worksheet else settings.worksheet,
        column=column or settings.column,
    )


def schedule_of(settings: FolderSettings, assignment: Assignment) -> Schedule:
    """The schedule for a run. The options take precedence over the course's settings."""
    extensions = {address.lower(): time for address, time in assignment.extensions.items()}
    zone = ZoneInfo(settings.timezone or assignment.timezone or settings.machine_timezone)
    return Schedule(
        zone, settings.deadline or assignment.deadline, assignment.late, extensions | settings.extensions
    )


def mail_filter_of(settings: FolderSettings, schedule: Schedule, wanted: Collection[str]) -> MailFilter:
    since, until = (time and schedule.local(time) for time in (settings.since, settings.until))
    if since and until and since > until:
        raise UserError(
            say("mail.empty-period", since=f"{since:%Y-%m-%d %H:%M}", until=f"{until:%Y-%m-%d %H:%M}")
        )
    return MailFilter(settings.subjects, since, until, wanted)


def people_of(
    settings: FolderSettings, name: str, assignment: Assignment, out: Path
) -> tuple[Roster, Participants, list[Message]]:
    """Without a roster, a platform's worksheet serves as one."""
    roster, worksheet = (table and _readable(table, out) for table in (settings.roster, settings.worksheet))
    participants = Participants()
    if worksheet:
        titles = (name, assignment.title.en, assignment.title.fr)
        participants = read_worksheet(worksheet, settings.column, titles, assignment.out_of)
    if roster and roster != worksheet and not is_worksheet(roster):
        class_list, warnings = read_roster(roster)
        return class_list, participants, warnings
    return Roster(person.student for person in participants.people), participants, []


def with_copied_tables(settings: FolderSettings, out: Path) -> FolderSettings:
    def copied(table: KeptTable) -> KeptTable:
        path = _readable(table, out)
        data = path.read_bytes()
        name = hashlib.sha256(data).hexdigest() + path.suffix
        store.keep_table(out, name, data)
        return replace(table, copy=name)

    roster, worksheet = (table and copied(table) for table in (settings.roster, settings.worksheet))
    return replace(settings, roster=roster, worksheet=worksheet)


def _readable(table: KeptTable, out: Path) -> Path:
    """The instructor's own file, which they may have corrected, or else the folder's copy."""
    path = Path(table.path)
    return path if path.is_file() or not table.copy else store.copy_path(out, table.copy)


def _time(option: str, time: Time) -> datetime | None:
    if isinstance(time, datetime):
        return time
    return None if time.strip().lower() == NONE else _parsed(option, time, read_deadline, "cli.a-deadline")


def _parsed(option: str, text: str, read: Callable[[str], T], expected: str) -> T:
    try:
        return read(text)
    except ValueError:
        raise UserError(say("cli.bad-option", option=option, text=text, expected=say(expected))) from None


def _address(text: str) -> str:
    (address,) = ADDRESS.findall(text.lower())
    return str(address)


def _system_zone() -> str:
    try:
        return read_zone(get_localzone_name() or "UTC")
    except (ValueError, LookupError):  # a container, or a `TZ` that is a rule rather than a name
        return "UTC"
