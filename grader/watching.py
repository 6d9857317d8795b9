"""What a lab's own property or judge imports from the grader. See docs/reference/labs.md."""

from grader.checks.base import Job, Worked
from grader.checks.watch import scenarios
from grader.checks.watch.axes import NEAR, DrawnAxes, axes_in, is_finite
from grader.checks.watch.departures import Agreement, Comparison, Quantity
from grader.checks.watch.explorer import Execution, Explorer, Reach
from grader.checks.watch.flow import Flow, Line, names_of, update_places
from grader.checks.watch.printed import Channel, as_text, channels, output_shown
from grader.checks.watch.runs import Breakpoint, Matrix, Run, runs_in
from grader.checks.watch.stopping import caps_in, thresholds_in
from grader.checks.watch.suspects import CLEARED, crash_lines, evidence, guesses, likeliest
from grader.checks.watch.trajectory import Trajectory
from grader.checks.watch.watcher import Watcher, watch
from grader.model.exhibits import Exhibit, Plot, Table, Verbatim
from grader.model.exhibits import Series as Curve
from grader.model.messages import Message, say
from grader.model.scripts import Script
from grader.model.verdicts import Finding, Place, Status, Verdict
from grader.runtime.loops.instrument import identifiers, is_recursive
from grader.runtime.loops.protocol import (
    Address,
    Column,
    Crash,
    Drawn,
    Ending,
    LoopTrace,
    LoopTrial,
    Numbers,
    Printed,
    Record,
    RunPlan,
    Scenario,
    Span,
    Swap,
    Visit,
)
from grader.sandbox import Stopped

__all__ = [
    "CLEARED", "NEAR", "Address", "Agreement", "Breakpoint", "Channel", "Column", "Comparison", "Crash",
    "Curve", "Drawn", "DrawnAxes", "Ending", "Execution", "Exhibit", "Explorer", "Finding", "Flow", "Job",
    "Line", "LoopTrace", "LoopTrial", "Matrix", "Message", "Numbers", "Place", "Plot", "Printed", "Quantity",
    "Reach", "Record", "Run", "RunPlan", "Scenario", "Script", "Span", "Status", "Stopped", "Swap", "Table",
    "Trajectory", "Verbatim", "Verdict", "Visit", "Watcher", "Worked", "as_text", "axes_in", "caps_in",
    "channels", "crash_lines", "evidence", "guesses", "identifiers", "is_finite", "is_recursive", "likeliest",
    "names_of", "output_shown", "runs_in", "say", "scenarios", "thresholds_in", "update_places", "watch",
]  # fmt: skip
