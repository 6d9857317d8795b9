"""Grading by worker processes on this machine. Each has its own sandbox, and lives until its input closes."""

import gc
import os
import pickle
import queue
import signal
import sys
import threading
import time
from collections.abc import Generator, Iterable
from contextlib import suppress
from typing import IO, NoReturn

import msgspec

from grader.checks import load_course
from grader.course.load import Course
from grader.grading.job import grade_exercise
from grader.grading.plan import Plan, Task, TaskOutcome
from grader.model.errors import UserError
from grader.model.messages import say
from grader.model.scripts import is_script
from grader.processes import Pool
from grader.sandbox import Sandbox, SandboxFault, interpreter, wire

Graders = Pool[Task, TaskOutcome]
_SECONDS_TO_LEAVE = 5


def graders(plan: Plan) -> Graders:
    setup = pickle.dumps(plan)  # a path need not be text
    read = msgspec.msgpack.Decoder(TaskOutcome).decode
    return Pool("grader.grading.worker", setup, read, lambda _, fault: TaskOutcome(fault=fault))


def local(plan: Plan, workers: int, tasks: Iterable[Task]) -> Generator[tuple[Task, TaskOutcome], None, None]:
    """The `Executor` that needs no cluster."""
    return graders(plan).map_unordered(tasks, workers)


def main() -> NoReturn:
    orders, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)  # for what a course prints
    signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job inherits it ignored
    gc.set_threshold(interpreter.GC_THRESHOLD)
    inbox: queue.SimpleQueue[bytes] = queue.SimpleQueue()
    with suppress(KeyboardInterrupt, BrokenPipeError):
        threading.Thread(target=_listen, args=(orders, inbox), daemon=True).start()
        try:
            _serve(pickle.loads(msgspec.msgpack.decode(inbox.get())), inbox, replies)
        except UserError as error:
            wire.send(replies, TaskOutcome(refusal=error.messages))
    sys.stdout.flush()
    os._exit(0)


def _serve(plan: Plan, inbox: queue.SimpleQueue[bytes], replies: IO[bytes]) -> NoReturn:
    course = load_course(plan.course, lazy=True)
    with plan.sandbox(course) as sandbox:
        while True:
            outcome = _grade(course, plan, msgspec.msgpack.decode(inbox.get(), type=Task), sandbox)
            _collect_garbage()
            wire.send(replies, outcome)


def _collect_garbage() -> None:
    """Frees the last task's reference cycles. With our high threshold, automatic collection is too rare."""
    gc.callbacks.clear()  # Hypothesis times collections, and an interrupt that lands in its callback is lost
    gc.collect()
    gc.freeze()  # later collections skip what outlives a task: modules, the course and caches


def _grade(course: Course, plan: Plan, task: Task, sandbox: Sandbox) -> TaskOutcome:
    """Grades a task. No student code runs unless confinement is proved, or was waived."""
    if not plan.unconfined and any(map(is_script, task.submission.files)):
        try:
            gaps = sandbox.prove().gaps
        except (SandboxFault, OSError) as fault:
            raise UserError(
                say("grading.no-sandbox", cause=str(fault).strip().rpartition("\n")[2])
            ) from fault
        if gaps:
            raise UserError(say("sandbox.refused", gaps=gaps))
    exercises = (course.exercises[id] for id in task.exercises)
    return TaskOutcome(tuple(grade_exercise(course, each, task.submission, sandbox) for each in exercises))


def _listen(orders: IO[bytes], inbox: queue.SimpleQueue[bytes]) -> NoReturn:
    """Reads tasks in a thread, so that the parent's death is noticed at once and stops the current task."""
    try:
        while True:
            inbox.put(wire.receive(orders).payload)
    finally:
        # Unwinds the main thread, which closes the sandbox. On Windows, `os.kill` would end the process.
        if sys.platform == "win32":
            signal.raise_signal(signal.SIGINT)
            inbox.put(b"")  # there, a signal does not end a wait
        else:
            os.kill(os.getpid(), signal.SIGINT)
        time.sleep(_SECONDS_TO_LEAVE)
        os._exit(1)


if __name__ == "__main__":
    main()
