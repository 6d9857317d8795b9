"""Grading by worker processes on this machine."""

import pickle
from collections.abc import Generator, Iterable

import msgspec

from grader.grading.plan import Outcome, Plan, Task
from grader.processes import Pool

Graders = Pool[Task, Outcome]


def graders(plan: Plan) -> Graders:
    setup = pickle.dumps(plan)  # a path need not be text
    read = msgspec.msgpack.Decoder(Outcome).decode
    return Pool("grader.grading.worker", setup, read, lambda _, fault: Outcome(fault=fault))


def local(plan: Plan, workers: int, tasks: Iterable[Task]) -> Generator[tuple[Task, Outcome], None, None]:
    """A `Executor`."""
    return graders(plan).spread(tasks, workers)
