"""The grader's end of a watched submission."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from typing import NamedTuple

import msgspec
import numpy as np

from grader.checks.base import Job
from grader.model.messages import say
from grader.model.scripts import Script
from grader.model.verdicts import Finding, Place
from grader.runtime.client import Session, data_files, lack_message, load_of, preloads_for
from grader.runtime.loops.protocol import Crash, Hint, Record, RecordRun, RunPlan
from grader.runtime.protocol import Lack, Load
from grader.runtime.stack import LINES
from grader.sandbox import Limits

LIMITS = Limits(cpu_seconds=30, wall_seconds=240, reply_mb=16)
# A backstop for one endless operation, as when an edit makes whole numbers grow without bound.
_EDIT_LIMITS = Limits(cpu_seconds=10, wall_seconds=120, reply_mb=16)

Prompts = Mapping[str, Sequence[str]]  # the answers to `input()` by pattern; none for a menu
SKIPPED = "no search"  # in `Job.shared`, with a criterion's key


class Retest(NamedTuple):
    prompts: Prompts
    passes: Callable[["Watcher"], bool]
    most: int  # edits that are worth it


@dataclass(frozen=True)
class Watcher:
    _job: Job
    _load: Load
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

    def skip_search(self, key: str) -> None:
        """Spares the search for a fix a failed criterion that no edit of its cited lines could mend."""
        self._job.shared[SKIPPED, key] = True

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
            if self._child.program != self._load:
                self._child.load(self._load)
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
def watch(job: Job, prompts: Prompts) -> Iterator[Watcher]:
    """Edited scripts run in the child of the original, which has most of their code compiled."""
    shared, load = (job.original or job).shared, load_of(job.scripts, (), job.support_files)
    # A script's overflow is no cause to warn the instructor.
    with ExitStack() as own, np.errstate(all="ignore"):
        child = shared.get(Watcher)
        if not (job.original and child and child.is_alive):
            if child:
                child.close()
            child = shared[Watcher] = (job.cleanup or own).enter_context(_start(job, load))
        yield Watcher(job, load, child, prompts, job.shared.setdefault((Record, repr(prompts)), {}))


def _start(job: Job, load: Load) -> Session:
    handlers = [RecordRun.handler.partition(":")[0]]
    if "matplotlib.pyplot" in preloads_for(source.text for source in load.sources):
        handlers.append("grader.runtime.loops.drawings")
    files = data_files(job.submission.files, job.support_files)
    return Session(job.sandbox, load, files, _EDIT_LIMITS if job.original else LIMITS, handlers)
