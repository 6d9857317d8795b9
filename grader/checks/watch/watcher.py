"""The grader's end of a watched submission."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import PurePosixPath

import msgspec

from grader.checks.base import Job
from grader.model.messages import say
from grader.model.scripts import Script, is_script
from grader.model.verdicts import Finding, Place
from grader.runtime.loops.protocol import LINES, Crash, Hint, Load, Plan, Record, Source
from grader.sandbox import Child, Limits

LIMITS = Limits(cpu_seconds=30, wall_seconds=240, reply_mb=16)


@dataclass(frozen=True)
class Watcher:
    scripts: tuple[Script, ...]
    _child: Child
    _records: dict[bytes, Record] = field(default_factory=dict, compare=False)

    def run(self, plan: Plan) -> Record:
        """One execution, from a clean state. The script can forge the record, so trust only its numbers."""
        if (key := msgspec.msgpack.encode(plan)) not in self._records:
            self._records[key] = self._child.call(plan, Record)
        return self._records[key]

    def place(self, spot: int) -> Place | None:
        index, line = divmod(spot, LINES)
        return Place(self.scripts[index].file, line) if line and 0 <= index < len(self.scripts) else None

    def finding(self, crash: Crash) -> Finding:
        if crash.lacks:
            return Finding(say("watch.lacks", name=crash.lacks), self.place(crash.spot))
        return Finding(
            say("watch.crash", error=crash.error[:50], text=crash.text[:300]), self.place(crash.spot)
        )


@contextmanager
def watch(job: Job, prompts: Mapping[str, Sequence[str]]) -> Iterator[Watcher]:
    """`prompts` gives the answers to `input()` by pattern. No answers means a menu: its options are tried."""
    beside = {name: data for name, data in job.submission.files.items() if not is_script(name)}
    with job.sandbox.child("grader.runtime.loops.serve:serve", files=beside, limits=LIMITS) as child:
        sources = tuple(Source(script.file, module_names(script), script.source) for script in job.scripts)
        child.call(Load(sources, tuple(Hint(p, tuple(values)) for p, values in prompts.items())), Record)
        yield Watcher(job.scripts, child)


def module_names(script: Script) -> tuple[str, ...]:
    """`lab/tools (1).py` answers to `tools` and `lab.tools`: mail clients number the files that they save."""
    names = (*PurePosixPath(script.file).parent.parts, re.sub(r" ?\(\d+\)$", "", script.module))
    return tuple(".".join(names[first:]) for first in range(len(names)))
