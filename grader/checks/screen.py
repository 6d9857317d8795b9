"""A *screen* is what a check offers to the search for a fix: where to look, and a quick way to try edited
programs.
"""

import ast
import json
from collections.abc import Iterable, Mapping, Sequence
from contextlib import ExitStack
from dataclasses import replace
from difflib import SequenceMatcher
from typing import TYPE_CHECKING, Any

import msgspec

from grader.checks.programs import whole_load
from grader.course.modules import module_file
from grader.model import notebooks, syntax
from grader.model.scripts import Script
from grader.model.text import decode
from grader.model.verdicts import Status, Verdict
from grader.runtime.client import Session, data_files
from grader.sandbox import Limits

if TYPE_CHECKING:
    from grader.checks.base import Check, Job
    from grader.checks.edits import Edit

ELSEWHERE = 0.9  # the cost of a line on which no cited line depends
_LISTING = 14  # about the microseconds that it takes to list an edit
_LIMITS = Limits(cpu_seconds=5, wall_seconds=60, reply_mb=8)  # a backstop for one endless operation
_MOST_STEPS = 1_000_000
_MOST_KEPT = 24  # edited programs, whose results may be large tables
_FURTHER = 0.08  # added for each step back from a cited line, to one that computes what it reads


class Screen(ExitStack):
    """Filters edits of one script, for failed criteria that one fix must mend together.

    A screen may be wrong, since what passes it is then graded normally. This default grades each edit, so it
    can afford only a few.
    """

    budget: float = 16  # what is left of it; the search ends at zero
    batch = 1  # how many programs `progress` is given at once
    most_edits = 2
    is_slow = True  # so that edits are worth ranking with more care

    def __init__(self, check: "Check[Any]", job: "Job", failed: Mapping[str, Verdict]) -> None:
        super().__init__()
        self.check, self.job, self.failed = check, job, failed
        self.places = [each.place for verdict in failed.values() for each in verdict.findings if each.place]
        runnable = [each for each in job.scripts if isinstance(each.tree, ast.Module)] or job.scripts
        cited = (script for place in self.places for script in runnable if script.file == place.file)
        self.script = next(cited, runnable[0])
        self.models: dict[str, str] = {}  # the reference's functions, by name
        self.model = ""  # the text of the reference, where there is one
        self._progress = {self.script.source: progress_of(list(failed.values()))}

    def start(self) -> None:
        """Called once before the search, which `holds` does not need."""
        named = (getattr(self.job.exercise.criteria[key], "reference", None) for key in self.failed)
        root = self.job.course.root
        if file := next((module_file(root, name) for name in named if isinstance(name, str)), None):
            self.model = (root / file).read_text(encoding="utf-8")

    def child(self, wanted: Iterable[str], preload: Iterable[str]) -> Session:
        """A child with the program loaded, which lasts as long as the screen."""
        files = data_files(self.job.submission.files, self.job.support_files)
        return self.enter_context(
            Session(self.job.sandbox, whole_load(self.job, wanted), files, _LIMITS, preload)
        )

    def focus(self, source: str) -> float:
        """Called before a program is edited. Returns its progress."""
        return self._progress[source]

    def suspects(self, source: str) -> Mapping[int, float]:
        """The lines worth editing, each with what it adds to an edit's cost.

        Here, the cited lines and functions, then the loops around them and whatever they depend on.
        """
        tree = syntax.parse(source, self.script.file)
        statements = [node for node in syntax.walk(tree) if isinstance(node, ast.stmt)]
        names = {node: _names(node) for node in statements}
        cited = {place.line for place in self.places if place.file == self.script.file}
        heads = (node for node in statements if isinstance(node, ast.FunctionDef) and node.lineno in cited)
        cited |= {line for node in heads for line in _lines(node)}
        level, costs = [node for node in statements if node.lineno in cited], dict[int, float]()
        loops = [node for node in level if isinstance(node, ast.For | ast.While)]
        level += (
            node for loop in loops for node in syntax.walk(loop) if isinstance(node, ast.If) and _exits(node)
        )
        for depth in range(6):
            costs = dict.fromkeys((node.lineno for node in level), _FURTHER * depth) | costs
            read = {name for node in level for name in names[node][0]}
            called = [node for node in statements if isinstance(node, ast.FunctionDef) and node.name in read]
            lines = {node.lineno for node in level}
            level = [
                node
                for node in statements
                if names[node][1] & read
                or not lines.isdisjoint(_lines(node))
                or (isinstance(node, ast.Return) and any(node in each.body for each in called))
            ]
        return dict.fromkeys((node.lineno for node in statements), ELSEWHERE) | costs

    def cost(self, edit: "Edit", suspicion: float) -> float:
        """An edit's cost. Edits are tried from the cheapest, and never at an infinite cost."""
        return edit.cost + suspicion

    def listed(self, lines: int, edits: int) -> None:
        """Counts the work of listing a program's edits, where that matters beside trying them."""
        if self.batch > 1:
            self.budget -= _LISTING * (edits + 4 * lines)

    def progress(self, programs: Sequence[tuple[str, str]]) -> list[float | None]:
        """How near each edited program comes to passing: 1 is a pass, and None is not worth pursuing.

        Each item pairs a focused program with an edit of it.
        """
        return [self._graded(source) for _, source in programs]

    def _graded(self, source: str) -> float | None:
        if (job := mended(self.job, self.script, source)) is None:
            return None
        # A job keeps its runs of the script, and the next screen will try many of the same edits.
        kept, text = self.job.shared.setdefault(Screen, {}), (self.script.file, source)
        job = kept.setdefault(text, job) if len(kept) < _MOST_KEPT else kept.get(text, job)
        self.budget -= 1
        criteria = {key: self.job.exercise.criteria[key] for key in self.failed}
        for key, criterion in criteria.items():
            if (getattr(criterion, "steps", 0) or 0) > _MOST_STEPS:  # an edit may well make a loop endless
                criteria[key] = criterion.model_copy(update={"steps": _MOST_STEPS})
        verdicts = self.check.run(job, criteria)
        self._progress[source] = progress_of([verdicts[key] for key in self.failed])
        return self._progress[source]

    def holds(self, job: "Job") -> bool:
        """Whether a mended program also passes whatever grading does not try, such as fresh examples."""
        return True

    def explained(self, key: str) -> Verdict:
        """The criterion's verdict when no fix was found, with any other help that the screen can give."""
        return self.failed[key]


def _names(statement: ast.stmt) -> tuple[set[str], set[str]]:
    """What a statement reads and what it changes, without the statements inside it."""
    parts = [each for each in ast.iter_child_nodes(statement) if isinstance(each, ast.expr)]
    read = {syntax.last_name(node) for part in parts for node in syntax.walk(part)} - {""}
    match statement:
        case ast.Assign(targets=targets):
            stored = (each for target in targets for each in getattr(target, "elts", [target]))
            return read, set(map(syntax.last_name, stored))
        case (
            ast.AugAssign(target)
            | ast.AnnAssign(target)
            | ast.Expr(ast.Call(ast.Attribute(target, "append")))
        ):
            return read, {syntax.last_name(target)}
    return read, set()


def _exits(test: ast.If) -> bool:
    return any(isinstance(each, ast.Break | ast.Return) for each in test.body)


def _lines(node: ast.stmt) -> range:
    return range(node.lineno, (node.end_lineno or 0) + 1)


def with_definitions(source: str, lines: set[int]) -> set[int]:
    """Lines that were run, and the heads of the functions that hold them."""
    functions = (node for node in syntax.walk(syntax.parse(source, "")) if isinstance(node, ast.FunctionDef))
    return lines | {node.lineno for node in functions if not lines.isdisjoint(_lines(node))}


def is_faultless(verdict: Verdict) -> bool:
    return verdict.status is Status.PASS or (verdict.status is Status.REVIEW and verdict.credit == 1)


def progress_of(verdicts: Sequence[Verdict | Exception]) -> float:
    sound = [each for each in verdicts if isinstance(each, Verdict)]
    return sum(1 if is_faultless(each) else 0.9 * each.credit for each in sound) / len(verdicts)


def edited(job: "Job", script: Script, source: str) -> "Job":
    """The same job with another text for one script."""
    data = source.encode()
    if script.is_notebook:
        data = _notebook(job.submission.files[script.file], script.source, source)
    files = {**job.submission.files, script.file: data}
    submission = msgspec.structs.replace(job.submission, files=files)
    return replace(job, submission=submission, original=job.original or job)


def mended(job: "Job", script: Script, source: str) -> "Job | None":
    """The `edited` job, or None if its text would not run as a whole."""
    job = edited(job, script, source)
    now = next((each for each in job.scripts if each.file == script.file), None)
    return (
        job
        if now and not now.problem and len(now.syntax_errors) <= len(script.cells and script.syntax_errors)
        else None
    )


def _notebook(data: bytes, listing: str, edited: str) -> bytes:
    """The notebook with the changes made to its listing, which has a line for each line of its cells."""
    cells = notebooks.saved_cells(decode(data) or "") or []
    saved = [
        (number, line)
        for number, (is_code, text) in enumerate(cells)
        for line in [*(text.split("\n") if is_code and text else text.splitlines()), ""]
    ]
    new = edited.split("\n")
    for tag, a, b, c, d in SequenceMatcher(None, listing.split("\n"), new, False).get_opcodes()[::-1]:
        if tag != "equal":
            number = saved[min(a, len(saved) - 1)][0]
            saved[a:b] = [(number, line) for line in new[c:d]]
    written = [
        {
            "cell_type": "code" if is_code else "markdown",
            "source": "\n".join(text for n, text in saved if n == number),
        }
        for number, (is_code, _) in enumerate(cells)
    ]
    return json.dumps({"cells": written}).encode()
