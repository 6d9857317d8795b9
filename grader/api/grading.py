"""Grades a class: intake, then grading, then the outputs."""

import os
import sys
from collections.abc import Callable, Iterable, Mapping
from contextlib import ExitStack
from functools import cache, partial
from pathlib import Path

from msgspec.structs import replace

from grader.api import settings as options
from grader.api.settings import Time
from grader.checks import load_course
from grader.course.pack import refuse_partial_pack
from grader.grading.class_run import ClassRun
from grader.grading.plan import Executor, Plan
from grader.grading.recognition import CourseTopic
from grader.grading.worker import local
from grader.intake.gather import IntakeRequest, gather
from grader.intake.memory import Memory
from grader.intake.sources import is_url
from grader.model.errors import UserError
from grader.model.messages import Lang, Message, say
from grader.model.results import Results
from grader.reports import store
from grader.reports.changes import changes, shown_grades
from grader.reports.files import STATE, OutputFolder
from grader.reports.marks_file import unchecked_decisions
from grader.reports.publish import prepare, publish
from grader.sandbox import methods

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
    deadline: Time | None = None,
    timezone: str | None = None,
    extensions: Mapping[str, Time] | None = None,
    instructors: Iterable[str] = (),
    subject: str | Iterable[str] = (),
    since: Time | None = None,
    until: Time | None = None,
    forget: str | Iterable[str] = (),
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
    names, out = _several(sources), Path(out)
    remembered = store.memory_bytes(out)
    # the folder was written by a release that kept no memory file
    old = None if remembered else store.load(out)
    memory = (
        store.read_memory(out, remembered)
        if remembered
        else options.from_results(old.results)
        if old
        else Memory()
    )
    course_path = _path(course or memory.settings.course)
    loaded = load_course(course_path)
    spec = loaded.assignment(assignment)
    refuse_partial_pack(loaded, assignment)
    loaded.require_libraries(spec.exercises)
    memory = options.forgetting(options.for_assignment(memory, assignment, spec, out), _several(forget), out)

    settings = replace(memory.settings, course=str(course_path.resolve()) if course_path else "")
    settings = options.with_tables(settings, _path(roster), _path(worksheet), column)
    if old:
        options.require_old_tables(settings, old.results, out)
        settings = options.with_old_schedule(settings, old.results, spec)
    settings = options.with_schedule(settings, deadline, timezone, extensions or {})
    settings = options.with_mail_options(settings, _several(instructors), _several(subject), since, until)
    schedule = options.schedule_of(settings, spec)
    class_list, participants, warnings = options.people_of(settings, assignment, spec, out)

    paths = [Path(name).resolve() for name in names if not is_url(name)]
    ours = [out.resolve(), *(Path(table.path) for table in (settings.roster, settings.worksheet) if table)]
    if ours[0] in paths:
        raise UserError(say("cli.out-is-source", folder=str(out)))
    plan = Plan(loaded.root, assignment, (*paths, *ours), unconfined)
    workers = jobs or _cores()
    run = ClassRun(
        loaded, plan, *_executor(plan, cluster, workers), out / STATE / "cache", regrade, on_progress
    )

    with ExitStack() as stack:
        # The folder is locked only once the sources have been read, so that a wrong call writes nothing.
        locked = cache(lambda: _lock(stack, out, remembered))

        request = IntakeRequest(
            names,
            CourseTopic(loaded, assignment, run),
            class_list,
            participants,
            settings.instructors,
            schedule,
            ours,
            options.mail_filter_of(settings, schedule, unchecked_decisions(out).mail),
            replace(memory, settings=settings),
            partial(store.read_copy, out),
            ask_password,
            locked,
        )
        intake, folder = stack.enter_context(gather(request)), locked()
        prepare(folder, loaded, assignment, intake.heads, intake.worksheet, intake.retired)
        run.grade(intake.gathered_works(), len(intake.heads))
        results, before = run.results(intake, schedule, warnings, settings.course), shown_grades(out)
        likely = tuple(each for each in intake.instructors if each not in settings.instructors)
        settings = options.with_copied_tables(replace(settings, likely_instructors=likely), out)
        store.keep_work(out, intake.copies())
        store.save_memory(folder, learnt := replace(intake.memory(results), settings=settings))
        results = publish(results, folder, lang, workers)
        store.prune_copies(out, learnt)

    notices = list(changes(before, memory.holders, results, run.regraded))
    changed = run.regraded.union(notice.fields.get("id") for notice in notices)
    if unchanged := sum(each.id in before and each.id not in changed for each in results.submissions):
        on_notice(say("grading.reused", count=unchanged))
    for notice in notices:
        on_notice(notice)
    return results


def _lock(stack: ExitStack, out: Path, remembered: bytes) -> OutputFolder:
    folder = stack.enter_context(OutputFolder(out, patience=10))
    if store.memory_bytes(out) != remembered:  # another run has ended since it was read
        raise UserError(say("output.busy", folder=str(out)))
    return folder


def _executor(plan: Plan, cluster: str | None, workers: int) -> tuple[Executor, str]:
    """The executor that will grade, and a name for how it runs code."""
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


def _several(given: PathLike | Iterable[PathLike]) -> list[str]:
    return [os.fspath(each) for each in ([given] if isinstance(given, str | os.PathLike) else given)]


def _path(path: PathLike | None) -> Path | None:
    return Path(path) if path else None


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1
