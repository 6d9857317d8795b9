"""Grades a class: intake, then grading, then the outputs."""

import os
import sys
from collections.abc import Callable, Iterable, Mapping
from datetime import datetime
from functools import partial
from itertools import count
from pathlib import Path
from typing import TypeVar
from zoneinfo import ZoneInfo

from tzlocal import get_localzone_name

from grader.checks import load_course
from grader.checks.scope import name_fit
from grader.course.pack import refuse_partial_pack
from grader.course.spec import Assignment, read_deadline, read_zone
from grader.grading.class_run import ClassRun, work_of
from grader.grading.plan import Executor, Plan
from grader.grading.worker import local
from grader.intake.class_list import read_roster
from grader.intake.gather import Request, gather
from grader.intake.roster import ADDRESS, Roster
from grader.intake.schedule import Schedule
from grader.intake.sources import is_url
from grader.intake.worksheets import Participants, is_worksheet, read_worksheet
from grader.model.errors import UserError
from grader.model.messages import Lang, Message, say
from grader.model.results import Results
from grader.reports import store
from grader.reports.files import STATE, OutputFolder
from grader.reports.publish import prepare, publish
from grader.sandbox import methods

T = TypeVar("T")
PathLike = str | os.PathLike[str]


def grade(
    sources: PathLike | Iterable[PathLike],
    assignment: str,
    out: PathLike,
    *,
    course: PathLike | None = None,
    roster: PathLike | None = None,
    worksheet: PathLike | None = None,
    column: str = "",
    deadline: str | datetime | None = None,
    timezone: str | None = None,
    extensions: Mapping[str, str | datetime] | None = None,
    instructors: Iterable[str] = (),
    lang: Lang = "en",
    jobs: int | None = None,
    cluster: str | None = None,
    regrade: bool = False,
    unconfined: bool = False,
    ask_password: Callable[[str], str] = lambda account: "",
    on_progress: Callable[[int, int], object] = lambda done, total: None,
    on_notice: Callable[[Message], object] = lambda notice: None,
) -> Results:
    """Does what `grader grade` does, and returns the results with the instructor's marks applied.

    It prints nothing. `on_notice` is told what concerns this run alone, such as the grades that changed.
    A wrong call or source raises `UserError`.
    """
    names = [os.fspath(each) for each in ([sources] if isinstance(sources, str | os.PathLike) else sources)]
    out, course, roster, worksheet = Path(out), _path(course), _path(roster), _path(worksheet)
    loaded = load_course(course)
    settings = loaded.assignment(assignment)
    refuse_partial_pack(loaded, assignment)
    loaded.require_libraries(settings.exercises)
    schedule = _schedule(settings, deadline, timezone, extensions or {})
    class_list, participants, warnings = _people(roster, worksheet, column, assignment, settings)
    paths = [Path(name).resolve() for name in names if not is_url(name)]
    ours = [path.resolve() for path in (out, roster, worksheet) if path]
    if ours[0] in paths:
        raise UserError(say("cli.out-is-source", folder=str(out)))
    request = Request(
        names,
        work_of(loaded, assignment),
        class_list,
        participants,
        {_parsed("--instructor", text, _address, "cli.an-address") for text in instructors},
        schedule,
        ours,
        store.ids_by_source(out),
        ask_password,
        partial(name_fit, loaded),
    )
    plan = Plan(loaded.root, assignment, (*paths, *ours), unconfined)
    workers = jobs or _cores()
    executor, where = _executor(plan, cluster, workers)
    run = ClassRun(loaded, plan, out / STATE / "cache", where, regrade)
    with gather(request) as intake, OutputFolder(out, patience=10) as folder:
        prepare(folder, loaded, assignment, intake.heads, intake.worksheet)
        done = count(1)
        on_progress(0, len(intake.heads))
        run.grade(intake.submissions(), executor, lambda: on_progress(next(done), len(intake.heads)))
        results = run.results(intake, schedule, warnings, str(course.resolve()) if course else "")
        results = publish(results, folder, lang, workers)
    if run.reused:
        on_notice(say("grading.reused", count=run.reused))
    return results


def _executor(plan: Plan, cluster: str | None, workers: int) -> tuple[Executor, str]:
    """Who grades, and a name for the way in which they run code."""
    if cluster is None:
        method = methods.choose(plan.unconfined)
        return partial(local, plan, workers), f"{method} {plan.unconfined}"
    if plan.unconfined:
        raise UserError(say("cluster.unconfined"))
    try:
        from grader.grading.cluster import on_cluster
    except ImportError:
        raise UserError(say("cluster.not-installed")) from None
    return on_cluster(plan, cluster), "cluster"


def _schedule(
    assignment: Assignment,
    deadline: str | datetime | None,
    timezone: str | None,
    extensions: Mapping[str, str | datetime],
) -> Schedule:
    """The caller wins over the assignment's settings."""
    zone = timezone or assignment.timezone or _system_zone()
    granted = {address.lower(): time for address, time in assignment.extensions.items()}
    for address, time in extensions.items():
        granted[_parsed("--extension", address, _address, "cli.an-address")] = _time("--extension", time)
    return Schedule(
        ZoneInfo(_parsed("--timezone", zone, read_zone, "cli.a-zone")),
        assignment.deadline if deadline is None else _time("--deadline", deadline),
        assignment.late,
        granted,
    )


def _people(
    roster: Path | None, worksheet: Path | None, column: str, name: str, assignment: Assignment
) -> tuple[Roster, Participants, list[Message]]:
    """A platform's worksheet serves as the roster, and a roster that is such a worksheet gets filled in."""
    participants = Participants()
    if worksheet is None and roster and is_worksheet(roster):
        worksheet = roster
    if worksheet:
        titles = (name, assignment.title.en, assignment.title.fr)
        participants = read_worksheet(worksheet, column, titles, assignment.out_of)
    if roster and roster != worksheet:
        class_list, warnings = read_roster(roster)
        return class_list, participants, warnings
    return Roster(person.student for person in participants.people), participants, []


def _path(path: PathLike | None) -> Path | None:
    return None if path is None else Path(path)


def _time(option: str, time: str | datetime) -> datetime:
    return time if isinstance(time, datetime) else _parsed(option, time, read_deadline, "cli.a-deadline")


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


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1
