"""What a course's judge uses to watch scripts that have no fixed interface. See docs/watching.md."""

from grader.checks.base import Job, Worked
from grader.checks.watch import scenarios
from grader.checks.watch.watcher import Watcher, watch
from grader.model.exhibits import Exhibit, Plot, Table, Verbatim
from grader.model.exhibits import Series as Curve
from grader.model.messages import Message, say
from grader.model.scripts import Script
from grader.model.verdicts import Finding, Place, Status, Verdict
from grader.runtime.loops.protocol import (
    Address,
    Column,
    Crash,
    Drawn,
    Ending,
    Numbers,
    Plan,
    Printed,
    Record,
    Scenario,
    Series,
    Swap,
    Trial,
    Visit,
)
from grader.sandbox import Stopped

__all__ = [
    "Address", "Column", "Crash", "Curve", "Drawn", "Ending", "Exhibit", "Finding", "Job", "Message",
    "Numbers", "Place", "Plan", "Plot", "Printed", "Record", "Scenario", "Script", "Series", "Status",
    "Stopped", "Swap", "Table", "Trial", "Verbatim", "Verdict", "Visit", "Watcher", "Worked", "say",
    "scenarios", "watch",
]  # fmt: skip
