"""What `grader grade` does with its options: intake, then grading, then the outputs."""

import os
import sys
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from getpass import getpass
from pathlib import Path
from typing import TypeVar
from zoneinfo import ZoneInfo

from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeRemainingColumn
from tzlocal import get_localzone_name

from grader.cli.options import FAULT
from grader.cli.shell import Shell
from grader.course.dates import read_deadline, read_zone
from grader.course.pack import refuse_partial_pack
from grader.course.spec import Assignment
from grader.grading.classwork import Classwork, work_of
from grader.grading.plan import Crew, Plan
from grader.grading.pool import local
from grader.intake.class_list import read_roster
from grader.intake.gather import Request, gather
from grader.intake.roster import ADDRESS, Roster
from grader.intake.schedule import Schedule
from grader.intake.sources import is_url
from grader.intake.worksheets import Participants, is_worksheet, read_worksheet
from grader.model.errors import UserError
from grader.model.messages import Message, say
from grader.reports import store, terminal
from grader.reports.files import STATE, OutputFolder
from grader.reports.publish import prepare, publish
from grader.sandbox import methods

T = TypeVar("T")


@dataclass(frozen=True)
class GradeOptions:
    sources: tuple[str, ...]
    assignment: str
    out: Path
    roster: Path | None
    worksheet: Path | None
    column: str
    deadline: str | None
    timezone: str | None
    extensions: tuple[str, ...]
    instructors: tuple[str, ...]
    jobs: int | None
    cluster: str | None
    regrade: bool
    unconfined: bool


def grade(shell: Shell, options: GradeOptions) -> int:
    course = shell.course
    assignment = course.assignment(options.assignment)
    refuse_partial_pack(course, options.assignment)
    schedule = _schedule(options, assignment)
    roster, participants, warnings = _people(options, assignment)
    sources = [Path(source).resolve() for source in options.sources if not is_url(source)]
    ours = [path.resolve() for path in (options.out, options.roster, options.worksheet) if path]
    if ours[0] in sources:
        raise UserError(say("cli.out-is-source", folder=str(options.out)))
    request = Request(
        options.sources,
        work_of(course, options.assignment),
        roster,
        participants,
        {_parsed("--instructor", text, _address, "cli.an-address") for text in options.instructors},
        schedule,
        ours,
        store.ids_by_source(options.out),
        partial(_password, shell),
    )
    plan = Plan(course.root, options.assignment, (*sources, *ours), options.unconfined)
    workers = options.jobs or _cores()
    crew, where = _crew(plan, options.cluster, workers)
    work = Classwork(course, plan, options.out / STATE / "cache", where, options.regrade)
    with gather(request) as intake, OutputFolder(options.out, patience=10) as folder:
        prepare(folder, course, options.assignment, intake.heads, intake.worksheet)
        columns = (shell.t.say("cli.grading"), BarColumn(), MofNCompleteColumn(), TimeRemainingColumn())
        with Progress(
            *columns, console=shell.stderr, transient=True, disable=not shell.stderr.is_terminal
        ) as bar:
            work.grade(
                intake.submissions(), crew, partial(bar.advance, bar.add_task("", total=len(intake.heads)))
            )
        given = shell.course_path
        results = work.results(intake, schedule, warnings, str(given.resolve()) if given else "")
        results = publish(results, folder, shell.lang, workers)
    if work.reused:
        shell.tell(say("grading.reused", count=work.reused), "dim")
    terminal.print_class(shell.console, shell.t, results, options.out)
    terminal.print_faults(shell.stderr, shell.t, results)
    return FAULT if results.faults else 0


def _crew(plan: Plan, cluster: str | None, workers: int) -> tuple[Crew, str]:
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


def _schedule(options: GradeOptions, assignment: Assignment) -> Schedule:
    """The command line wins over the assignment's settings."""
    zone = options.timezone or assignment.timezone or _system_zone()
    extensions = {address.lower(): time for address, time in assignment.extensions.items()}
    for extension in options.extensions:
        address, _, time = extension.partition("=")
        address = _parsed("--extension", address, _address, "cli.an-address")
        extensions[address] = _parsed("--extension", time, read_deadline, "cli.a-deadline")
    deadline = assignment.deadline
    if options.deadline is not None:
        deadline = _parsed("--deadline", options.deadline, read_deadline, "cli.a-deadline")
    return Schedule(
        ZoneInfo(_parsed("--timezone", zone, read_zone, "cli.a-zone")),
        deadline,
        assignment.late,
        extensions,
    )


def _people(options: GradeOptions, assignment: Assignment) -> tuple[Roster, Participants, list[Message]]:
    """A platform's worksheet serves as the roster, and a roster that is such a worksheet gets filled in."""
    worksheet, participants = options.worksheet, Participants()
    if worksheet is None and options.roster and is_worksheet(options.roster):
        worksheet = options.roster
    if worksheet:
        titles = (options.assignment, assignment.title.en, assignment.title.fr)
        participants = read_worksheet(worksheet, options.column, titles, assignment.out_of)
    if options.roster and options.roster != worksheet:
        roster, warnings = read_roster(options.roster)
        return roster, participants, warnings
    return Roster(person.student for person in participants.people), participants, []


def _password(shell: Shell, account: str) -> str:
    if password := os.environ.get("GRADER_IMAP_PASSWORD"):
        return password
    if not sys.stdin.isatty():
        raise UserError(say("imap.no-password", account=account))
    return getpass(shell.t.say("imap.prompt", account=account) + " ")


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
