"""Workers behind a Dask scheduler. They share no disk with the instructor: the course travels as data."""

# mypy: allow-untyped-calls

import ipaddress
import logging
import os
import shutil
import sys
import tempfile
import threading
import time
import weakref
from collections.abc import Generator, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, CancelledError, Future, wait
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, replace
from functools import partial
from importlib import metadata
from itertools import islice
from pathlib import Path
from urllib.parse import urlsplit

from distributed import Client, KilledWorker, get_worker

from grader.checks import load_course
from grader.course.modules import course_files
from grader.grading.cache_keys import grader_digest
from grader.grading.plan import Executor, Plan, Task, TaskOutcome
from grader.grading.worker import Graders, graders
from grader.model.errors import UserError
from grader.model.messages import say

_SECONDS_TO_CONNECT = 15
_SECONDS_WITHOUT_WORKERS = 60
_TASKS_PER_THREAD = 3


def on_cluster(plan: Plan, address: str) -> Executor:
    address = address if "://" in address else f"tcp://{address}"
    try:
        parts = urlsplit(address)
        if parts.scheme not in ("tcp", "tls") or not parts.hostname or not parts.port:
            raise ValueError(address)
    except ValueError:
        raise UserError(say("cluster.bad-address", address=address)) from None
    if parts.scheme == "tcp" and not _is_loopback(parts.hostname):
        raise UserError(say("cluster.in-clear", address=address))
    return partial(_grade_all, plan, address)


def _grade_all(
    plan: Plan, address: str, tasks: Iterable[Task]
) -> Generator[tuple[Task, TaskOutcome], None, None]:
    waiting = iter(tasks)
    if (first := next(waiting, None)) is None:
        return
    with _connected(address) as client:
        # Submitted as a task rather than scattered, so that Dask can rebuild it if its worker dies.
        state = client.submit(_WorkerState, _CourseBundle.of(plan), pure=False)
        submit = partial(client.get_executor(pure=False).submit, _grade_one, state)
        running: dict[Future[TaskOutcome], Task] = {submit(first): first}
        for threads in _thread_counts(client, address):
            for task in islice(waiting, max(1 - len(running), _TASKS_PER_THREAD * threads - len(running), 0)):
                running[submit(task)] = task
            if not running:
                return
            for future in wait(running, 1, FIRST_COMPLETED).done:
                yield running.pop(future), _outcome(future, address)


@contextmanager
def _connected(address: str) -> Iterator[Client]:
    logging.disable()  # Dask logs tracebacks from its own thread, for failures that are put into words here
    try:
        client = Client(address, timeout=_SECONDS_TO_CONNECT, set_as_default=False)
    except (OSError, TypeError) as error:  # the latter, when TLS is not configured
        cause = str(error.__cause__ or error)
        raise UserError(say("cluster.unreachable", address=address, cause=cause)) from error
    try:
        yield client
    finally:
        client.close()


def _thread_counts(client: Client, address: str) -> Iterator[int]:
    """How many tasks the cluster can run at once, as workers come and go."""
    threads, asked, last_seen = 0, -1.0, time.monotonic()
    while True:
        if (now := time.monotonic()) - asked > 1:
            if client.status != "running":
                raise UserError(say("cluster.lost", address=address))
            try:
                threads, asked = sum(client.nthreads().values()), now
            except (OSError, CancelledError) as error:
                raise UserError(say("cluster.lost", address=address)) from error
        if threads:
            last_seen = now
        elif now - last_seen > _SECONDS_WITHOUT_WORKERS:
            raise UserError(say("cluster.no-workers", address=address, seconds=_SECONDS_WITHOUT_WORKERS))
        yield threads


def _outcome(future: Future[TaskOutcome], address: str) -> TaskOutcome:
    try:
        return future.result()
    except KilledWorker as error:
        return TaskOutcome(fault=str(error))
    except CancelledError as error:
        raise UserError(say("cluster.lost", address=address)) from error
    except Exception as error:
        raise UserError(say("cluster.failed", address=address, cause=repr(error))) from error


def _is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


@dataclass(frozen=True)
class _CourseBundle:
    """All that a worker needs of the instructor's machine."""

    plan: Plan
    files: dict[str, bytes]
    libraries: tuple[str, ...]
    versions: dict[str, str]

    @classmethod
    def of(cls, plan: Plan) -> "_CourseBundle":
        files = {name: path.read_bytes() for name, path in course_files(plan.course).items()}
        course = load_course(plan.course)
        libraries = ("hypothesis", "numpy", *course.settings.libraries)
        return cls(
            replace(plan, hidden=(*course.folders, *plan.hidden)), files, libraries, _versions(libraries)
        )


def _versions(modules: Iterable[str]) -> dict[str, str]:
    """What must be the same on two machines for them to give the same grades."""
    providers = metadata.packages_distributions()
    names = (name for module in modules for name in providers.get(module.partition(".")[0], ()))
    return {
        "Gradewell": grader_digest().hex()[:12],
        "Python": "{}.{}".format(*sys.version_info),
        **{name: metadata.version(name) for name in names},
    }


class _WorkerState:
    """A run's course and processes on one worker. Dask drops this object when the client leaves, even if it
    was killed, which ends them.
    """

    def __init__(self, bundle: _CourseBundle) -> None:
        self._bundle = bundle
        self._lock = threading.Lock()
        self._pool: Graders | None = None

    def __reduce__(self) -> tuple[object, ...]:
        return _WorkerState, (self._bundle,)  # only the bundle travels: each worker starts its own pool

    def pool(self) -> Graders:
        with self._lock:
            self._pool = self._pool or self._open()
            return self._pool

    def _open(self) -> Graders:
        bundle, here = self._bundle, _versions(self._bundle.libraries)
        for name, version in bundle.versions.items():
            if here.get(name) != version:
                raise UserError(say("cluster.differs", name=name, ours=version, theirs=here.get(name, "∅")))
        cleanup = ExitStack()
        weakref.finalize(self, cleanup.close)
        # In the folder that Dask clears after a worker that was killed.
        root = Path(tempfile.mkdtemp(prefix="grader-course-", dir=get_worker().local_directory)).resolve()
        cleanup.callback(shutil.rmtree, root, ignore_errors=True)
        for name, content in bundle.files.items():
            (root / name).parent.mkdir(parents=True, exist_ok=True)
            (root / name).write_bytes(content)
        # The instructor's own files may be on this machine too.
        key = get_worker().security.get_tls_config_for_role("worker")["key"]
        hidden = tuple(Path(path) for path in (*bundle.plan.hidden, key) if path and os.access(path, os.F_OK))
        pool = graders(replace(bundle.plan, course=root, hidden=hidden))
        cleanup.callback(pool.close)
        return pool


def _grade_one(state: _WorkerState, task: Task) -> TaskOutcome:
    try:
        outcome = state.pool().ask(task)
    except UserError as error:
        outcome = TaskOutcome(refusal=error.messages)
    if outcome.refusal:
        return TaskOutcome(refusal=(say("cluster.refused", worker=get_worker().address), *outcome.refusal))
    return outcome
