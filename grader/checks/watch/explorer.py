"""Runs a submission in more and more ways, and decides when it is safe to say that something is absent."""

import ast
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property

from msgspec.structs import replace

from grader.checks.watch import scenarios
from grader.checks.watch.suspects import crash_lines
from grader.checks.watch.watcher import Watcher
from grader.model.messages import say
from grader.model.syntax import walk
from grader.model.verdicts import Finding, Status, Verdict
from grader.runtime.loops.instrument import identifiers
from grader.runtime.loops.protocol import Crash, Record, RunPlan, Scenario

MOST_SCENARIOS = 24  # of each kind
_OTHER_DRAWING = re.compile(
    r"(?:import|from) +(?:turtle|tkinter|pygame|plotly|bokeh)|(?:Func|Artist)Animation *\("
)
_OF_A_WRONG_NUMBER = ("OverflowError", "ZeroDivisionError")
_SYNTAX_ERRORS = ("SyntaxError", "IndentationError", "TabError")
_ARGUMENTS = re.compile(r"\bargv\b|\bargparse\b")


class Reach(IntEnum):
    """How far an execution departs from the script as it was sent."""

    SENT = 0
    TYPED = 1  # other answers to its questions, or another value for a setting at its top
    COMMENTED = 2  # a call that it keeps in a comment
    FORCED = 3  # a parameter or a call that it never uses


@dataclass(frozen=True)
class Execution:
    reach: Reach
    plan: RunPlan
    record: Record


class Explorer:
    """The base of a lab's search. A lab overrides `examine` and `found`, and `updates` if it knows what a
    step looks like.
    """

    def __init__(self, watcher: Watcher, guesses: scenarios.Guesses) -> None:
        self.watcher, self.guesses = watcher, guesses
        self.executions: list[Execution] = []
        self.helper_calls: set[str] = (
            set()
        )  # our calls of functions that the script also calls, which may be only helpers

    def examine(self, scenario: Scenario, reach: Reach) -> Execution:
        """Runs the scenario, once or more, and notes the loops in it that do the lab's work."""
        raise NotImplementedError

    def found(self, execution: Execution | None = None) -> bool:
        """Whether the lab's loop was found: in the last run of this execution or, without one, in any."""
        raise NotImplementedError

    def updates(self, tree: ast.Module) -> Iterable[ast.AST]:
        """The pieces of a script that could be a step of the lab's algorithm."""
        return scenarios.repeated_computations(tree)

    def explore(self) -> Iterator[Reach]:
        """Yields whenever there is something new to judge, so that the caller can stop once all passes."""
        scripts = self.watcher.scripts
        queue = [
            (scenario, self._see(scenario, Reach.SENT).record) for scenario in scenarios.as_sent(scripts)
        ]
        mains = [scenario for scenario, _ in queue]
        yield Reach.SENT
        tried: set[tuple[str, int]] = set()
        for scenario, record in queue:
            for other in scenarios.other_answers(scenario, record, tried):
                if other.answers[-1] not in tried and len(queue) < MOST_SCENARIOS:
                    tried.add(other.answers[-1])
                    queue.append((other, self._see(other, Reach.TYPED).record))
                    yield Reach.TYPED
        switches = scenarios.switches(scripts, self.guesses)[:MOST_SCENARIOS]
        for switch in (switch for switch in switches if switch.top_level):
            for main in mains:
                self._see(replace(main, switch=(switch.name, switch.value)), Reach.TYPED)
            yield Reach.TYPED
        if not self.wants_unused_code():
            return
        functions = self.looping_functions()[:8]
        for function in functions:
            mains += self._call(function, functions)
            yield Reach.FORCED
        for switch in (switch for switch in switches if not switch.top_level):
            for main in mains[:4]:
                self._see(replace(main, switch=(switch.name, switch.value)), Reach.FORCED)
            yield Reach.FORCED

    def wants_unused_code(self) -> bool:
        """Whether to go on to the calls and options that the script never uses."""
        return True

    def looping_functions(self) -> list[scenarios.LoopingFunction]:
        return self._looping_functions

    @cached_property
    def _looping_functions(self) -> list[scenarios.LoopingFunction]:
        return scenarios.looping_functions(self.watcher.scripts, self.updates)

    def _see(self, scenario: Scenario, reach: Reach) -> Execution:
        self.executions.append(execution := self.examine(scenario, reach))
        return execution

    def _call(
        self, function: scenarios.LoopingFunction, functions: list[scenarios.LoopingFunction]
    ) -> list[Scenario]:
        """Calls a function as the student's commented-out code does and, if that finds nothing, with guessed
        arguments.
        """
        for scenario in scenarios.commented_calls(function, self.watcher.scripts):
            self._see(scenario, Reach.COMMENTED)
        entering = (each for each in self.executions if function.location in each.record.called)
        if self.found() and any(map(self._worked, entering)):
            return []
        # Call it after the first execution that loads its file and works, from which it can borrow arguments.
        plain = (each for each in self.executions if not each.plan.scenario.call)
        host = max((e for e in plain if function.entry in e.record.loaded), key=self.found, default=None)
        used = [other for other in functions if host and other.location in host.record.called]
        after = host.plan.scenario if host else Scenario(function.entry)
        is_helper = any(other.calls(function) for other in functions if other is not function)
        for scenario in scenarios.guessed_calls(after, function, used, self.guesses):
            self.helper_calls |= {scenario.call} if is_helper else set()
            execution = self._see(scenario, Reach.FORCED)
            if self._worked(execution) and self.found(execution):
                return [scenario]
        return []

    def _worked(self, execution: Execution) -> bool:
        record = execution.record
        if execution.plan.scenario.call:
            return not record.call_failed
        return not record.crashes or (self.found() and not any(crash.loops for crash in record.crashes))

    # Reasons why something may have been missed

    @property
    def crashes(self) -> list[Crash]:
        """The crashes of the script as it was sent."""
        return [crash for e in self.executions if e.reach is Reach.SENT for crash in e.record.crashes]

    @property
    def source(self) -> str:
        return "\n".join(script.source for script in self.watcher.scripts)

    @property
    def lacks(self) -> list[Crash]:
        """The crashes caused by something absent here, except a module that is imported and never used."""
        return [crash for crash in self.crashes if crash.lacks and not self._is_unused_import(crash.location)]

    def _is_unused_import(self, location: int) -> bool:
        statement = scenarios.statement_at(self.watcher.scripts, location)
        if not isinstance(statement, ast.Import | ast.ImportFrom):
            return False
        names = {(alias.asname or alias.name).partition(".")[0] for alias in statement.names}
        used = (name for _, tree in scenarios.trees(self.watcher.scripts) for name in identifiers(tree))
        return "*" not in names and names.isdisjoint(used)

    def lacking(self) -> Verdict | None:
        """A `review`, if the script needs a file, a library or a permission that is not here."""
        for crash in self.lacks:
            finding = self.watcher.finding(crash)
            if crash.lack is None or crash.lack.what == "module":  # the student may be able to send it
                return Verdict(Status.REVIEW, say("watch.unchecked", name=crash.lacks), (finding,))
            return Verdict(Status.REVIEW, say("watch.not-here", cause=finding.message), (finding,))
        return None

    def with_crash(self, verdict: Verdict) -> Verdict:
        """The verdict, with the first crash that we did not provoke. A syntax error is cited where it stands,
        not where the broken file or cell is used.
        """
        is_broken = any(script.syntax_errors for script in self.watcher.scripts)
        own = (c for c in self.crashes if not (c.provoked or (is_broken and c.error in _SYNTAX_ERRORS)))
        if (crash := next(own, None)) is None or self.watcher.finding(crash) in verdict.findings:
            return verdict
        if not verdict.findings:  # what led to the crash is guessed only where no other line is cited
            return replace(verdict, findings=crash_lines(self.watcher, crash))
        if verdict.status is Status.FAIL and len(verdict.findings) > 1 and crash.error in _OF_A_WRONG_NUMBER:
            return verdict  # it follows from the fault that is cited
        # A loop that crashes is likelier to be the cause of a doubt than anything else is.
        at = 0 if crash.loops and verdict.status is Status.REVIEW else len(verdict.findings)
        findings = (*verdict.findings[:at], self.watcher.finding(crash), *verdict.findings[at:])
        return replace(verdict, findings=findings)

    def crashed_first(self) -> Verdict | None:
        """For a script in which nothing was found: the verdict if a crash is the reason, and
        otherwise None.
        """
        if all(crash.provoked or (crash.lacks and crash not in self.lacks) for crash in self.crashes):
            return None
        functions = [function for function in self.looping_functions() if function.node.args.args]
        entered = {at for e in self.executions if e.reach is Reach.SENT for at in e.record.called}
        if functions and not any(function.location in entered for function in functions):
            return Verdict(
                Status.REVIEW, say("watch.untried"), self.possible_updates([functions[0].location])
            )
        return Verdict(Status.FAIL, say("watch.crashes-first"))

    def unseen_updates(self, loops: set[int], entered: set[int]) -> list[int]:
        """The lines that could be a step and that we have not observed.

        Lines in `loops`, in their helpers or in loops that crash are left out. A helper is one of the
        functions `entered` that has no nested loops of its own.
        """
        seen = loops | {loop for crash in self.crashes if not crash.provoked for loop in crash.loops}
        unseen = []
        for index, tree in scenarios.trees(self.watcher.scripts):
            known = set[int]()
            for node in scenarios.nodes_of(tree):
                at = scenarios.location(index, node)
                is_helper = isinstance(node, ast.FunctionDef) and at in entered and _nesting(node) < 2
                if is_helper or (isinstance(node, ast.For | ast.While) and at in seen):
                    known.update(map(id, walk(node)))
            updates = (node for node in self.updates(tree) if id(node) not in known)
            unseen += [scenarios.location(index, node) for node in updates]
        return sorted(set(unseen))

    def possible_updates(self, locations: list[int]) -> tuple[Finding, ...]:
        return tuple(Finding(say("watch.may-update"), self.watcher.place(at)) for at in locations[:3])

    def undrawn(self, verdict: Verdict, *, unreached: bool) -> Verdict:
        """Turns a figure's `fail` into a `review` if we may have missed the drawing.

        That is so if it uses a library that we do not record, or if its drawing code is `unreached` when the
        script runs as sent.
        """
        if verdict.status is not Status.FAIL:
            return verdict
        if _OTHER_DRAWING.search(self.source):
            return replace(verdict, status=Status.REVIEW, message=say("watch.figure.unreadable"))
        asks = any(each.record.questions and each.record.crashes for each in self.executions[:1])
        if unreached and (asks or _ARGUMENTS.search(self.source)):
            return replace(verdict, status=Status.REVIEW, message=say("watch.figure.unreached"))
        return verdict


def _nesting(node: ast.AST) -> int:
    inner = max(map(_nesting, ast.iter_child_nodes(node)), default=0)
    return inner + isinstance(node, ast.For | ast.While)
