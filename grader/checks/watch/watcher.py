"""The grader's end of a watched submission."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field

import msgspec
import numpy as np

from grader.checks.base import Job
from grader.model.messages import say
from grader.model.scripts import Script
from grader.model.verdicts import Finding, Place
from grader.runtime.client import Session, data_files, lack_message, load_of, session
from grader.runtime.loops.protocol import LINES, Crash, Hint, Record, RecordRun, RunPlan
from grader.runtime.protocol import Lack
from grader.sandbox import Limits

LIMITS = Limits(cpu_seconds=30, wall_seconds=240, reply_mb=16)


@dataclass(frozen=True)
class Watcher:
    scripts: tuple[Script, ...]
    _child: Session
    _prompts: tuple[Hint, ...]
    _records: dict[bytes, Record] = field(default_factory=dict, compare=False)
    most_work: int | None = None  # lowers the work that any plan allows

    def run(self, plan: RunPlan) -> Record:
        """One execution, from a clean state. The script can forge the record, so trust only its numbers."""
        plan = msgspec.structs.replace(plan, work=min(plan.work, self.most_work or plan.work))
        if (key := msgspec.msgpack.encode(plan)) not in self._records:
            self._records[key] = self._child.ask(RecordRun(plan, self._prompts), Record)
        return self._records[key]

    def place(self, location: int) -> Place | None:
        index, line = divmod(location, LINES)
        return Place(self.scripts[index].file, line) if line and 0 <= index < len(self.scripts) else None

    def finding(self, crash: Crash) -> Finding:
        if crash.lacks:
            return Finding(
                lack_message(crash.lack or Lack("module", crash.lacks)), self.place(crash.location)
            )
        return Finding(
            say("watch.crash", error=crash.error[:50], text=crash.text[:300]), self.place(crash.location)
        )


@contextmanager
def watch(job: Job, prompts: Mapping[str, Sequence[str]], limits: Limits = LIMITS) -> Iterator[Watcher]:
    """`prompts` gives the answers to `input()` by pattern. No answers means a menu: its options are tried."""
    load, files = (
        load_of(job.scripts, (), job.support_files),
        data_files(job.submission.files, job.support_files),
    )
    # A script's numbers may overflow, which is no cause to warn the instructor.
    with (
        np.errstate(all="ignore"),
        session(job.sandbox, load, files, limits, [RecordRun.handler.partition(":")[0]]) as child,
    ):
        yield Watcher(job.scripts, child, tuple(Hint(p, tuple(values)) for p, values in prompts.items()))
