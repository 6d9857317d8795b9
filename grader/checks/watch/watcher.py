"""The grader's end of a watched submission."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import NamedTuple

import msgspec
import numpy as np

from grader.checks.base import Job
from grader.model.messages import say
from grader.model.scripts import Script
from grader.model.verdicts import Finding, Place
from grader.runtime.client import Session, data_files, lack_message, load_of, preloads_for, session
from grader.runtime.loops.protocol import LINES, Crash, Hint, Record, RecordRun, RunPlan
from grader.runtime.protocol import Lack, Load
from grader.sandbox import Limits

LIMITS = Limits(cpu_seconds=30, wall_seconds=240, reply_mb=16)


Prompts = Mapping[str, Sequence[str]]  # the answers to `input()` by pattern; none for a menu


class Retest(NamedTuple):
    prompts: Prompts
    passes: Callable[["Watcher"], bool]
    most: int  # edits that are worth it


@dataclass(frozen=True)
class Watcher:
    _job: Job
    _child: Session
    _prompts: Prompts
    _records: dict[bytes, Record] = field(default_factory=dict, compare=False)
    most_work: int | None = None  # lowers the work that any plan allows
    # The lines blamed for a loop's fault. They cost a run, and a script may use one loop in many ways.
    blamed: dict[tuple[int, str], tuple[Finding, ...]] = field(default_factory=dict, compare=False)

    @property
    def scripts(self) -> tuple[Script, ...]:
        return self._job.scripts

    def offer_retest(self, key: str, passes: Callable[["Watcher"], bool], most: int = 24) -> None:
        """Gives the search for a fix a quick test of whether an edited script may pass a failed criterion."""
        self._job.shared[Retest, key] = Retest(self._prompts, passes, most)

    def edited(self, job: Job) -> "Watcher":
        """A watcher of the same submission with other scripts. It takes over this one's child."""
        self._child.load(_load(job))
        return replace(self, _job=job, _records={}, blamed={})

    def shifted(self, original: "Watcher", location: int) -> int:
        """Where a line of the `original` scripts now is: the nearest with its text, or else where it was."""
        index, line = divmod(location, LINES)
        old, new = (
            w.scripts[index].source.split("\n") if w.scripts[index:] else [] for w in (original, self)
        )
        text = "".join(old[line - 1 : line]).strip()
        alike = (at for at, each in enumerate(new, 1) if abs(at - line) <= 3 and each.strip() == text)
        return index * LINES + min(alike, key=lambda at: abs(at - line), default=line)

    def run(self, plan: RunPlan) -> Record:
        """One execution, from a clean state. The script can forge the record, so trust only its numbers."""
        plan = msgspec.structs.replace(plan, work=min(plan.work, self.most_work or plan.work))
        if (key := msgspec.msgpack.encode(plan)) not in self._records:
            hints = tuple(Hint(pattern, tuple(values)) for pattern, values in self._prompts.items())
            self._records[key] = self._child.ask(RecordRun(plan, hints), Record)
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
def watch(job: Job, prompts: Prompts, limits: Limits = LIMITS) -> Iterator[Watcher]:
    if lent := job.shared.pop(Watcher, None):  # by the search for a fix, which has just tried these scripts
        with np.errstate(all="ignore"):
            yield replace(lent.edited(job), _prompts=prompts)
        return
    load, files = _load(job), data_files(job.submission.files, job.support_files)
    handlers = [RecordRun.handler.partition(":")[0]]
    if "matplotlib.pyplot" in preloads_for(source.text for source in load.sources):
        handlers.append("grader.runtime.loops.drawings")
    # A script's numbers may overflow, which is no cause to warn the instructor.
    with (
        np.errstate(all="ignore"),
        session(job.sandbox, load, files, limits, handlers) as child,
    ):
        yield Watcher(job, child, prompts)


def _load(job: Job) -> Load:
    return load_of(job.scripts, (), job.support_files)
