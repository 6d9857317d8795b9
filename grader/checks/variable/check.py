"""`check: variable`: a script leaves, under a given name, the value that the reference leaves."""

import ast
import re
from collections.abc import Iterator
from functools import partial
from typing import Any

from grader.checks.base import Audit, Job
from grader.checks.compare import TOLERANCE, Difference, differences, plain, table_kind
from grader.checks.display import brief, located, table_of, tidy, whole
from grader.checks.programs import course_script, once
from grader.checks.variable.script_check import ScriptCheck
from grader.checks.variable.spec import VariableCriterion
from grader.course.load import Course
from grader.course.spec import Exercise
from grader.model import syntax
from grader.model.exhibits import Exhibit, Verbatim
from grader.model.messages import Message, say
from grader.model.values import Opaque, unpack
from grader.model.verdicts import Finding, Place, Status, Verdict
from grader.runtime.results import ScriptResult
from grader.sandbox import Sandbox

_SORTS = re.compile(r"\b(sort_values|sort_index|nlargest|nsmallest)\(")
_MOST_DECIMALS = 9


class VariableCheck(ScriptCheck[VariableCriterion]):
    model = VariableCriterion
    unneeded = ("google", "seaborn", "plotly")

    def with_defaults(self, course: Course, exercise: Exercise, key: str) -> VariableCriterion:
        return once(
            course, (VariableCriterion, exercise.id, key), partial(self._with_order, course, exercise, key)
        )

    def _with_order(self, course: Course, exercise: Exercise, key: str) -> VariableCriterion:
        criterion = self.spec(exercise, key)
        program = course_script(course, exercise, key, criterion.reference)
        if criterion.ordered is not None or program is None:
            return criterion
        tree = syntax.parse(next(iter(program.files.values())), program.script)
        is_sorted = any(_SORTS.search(ast.unparse(node)) for node in _assignments(tree, criterion.name))
        return criterion.model_copy(update={"ordered": is_sorted})

    def part(self, criterion: VariableCriterion, result: ScriptResult, source: str) -> ScriptResult | None:
        found = result.variables.get(criterion.name)
        if not found or found.name != criterion.name or isinstance(unpack(found.value), Opaque):
            return None
        return ScriptResult({criterion.name: found})

    def agrees(self, criterion: VariableCriterion, actual: ScriptResult, expected: ScriptResult) -> bool:
        name = criterion.name
        return name in actual.variables and not _differences(
            criterion, unpack(actual.variables[name].value), unpack(expected.variables[name].value)
        )

    def compare(self, criterion: VariableCriterion, actual: ScriptResult, expected: ScriptResult) -> Verdict:
        name = criterion.name
        absent = Verdict(Status.MISSING, say("variable.absent", name=name))
        if (found := actual.variables.get(name)) is None:
            return absent
        theirs, ours = unpack(found.value), unpack(expected.variables[name].value)
        if not (wrong := _differences(criterion, theirs, ours)):
            renamed = Finding(say("variable.renamed", name=name, own=found.name[:100]))
            return Verdict(Status.PASS, say("variable.right", name=name), (renamed,) * (found.name != name))
        if found.name != name:
            return absent
        if not table_kind(ours) and not isinstance(plain(ours), list | tuple | set | dict):
            shown = {"actual": brief(tidy(theirs)), "expected": brief(tidy(ours))}
            return Verdict(Status.FAIL, say("variable.wrong-value", name=name, **shown))
        exhibits: tuple[Exhibit, ...] = (
            table_of(wrong),
            Verbatim(say("variable.yours", name=name), whole(theirs)),
        )
        if table_kind(theirs) == table_kind(ours) == "DataFrame" and len(theirs) != len(ours):
            rows = say("variable.rows", name=name, actual=len(theirs), expected=len(ours))
            return Verdict(Status.FAIL, rows, (), exhibits)
        return Verdict(Status.FAIL, say("variable.wrong", name=name, where=located(wrong[0])), (), exhibits)

    def source_line(
        self, job: Job, criterion: VariableCriterion, actual: ScriptResult, expected: ScriptResult
    ) -> Finding | None:
        script = job.scripts[0]
        assignments = (
            () if isinstance(script.tree, SyntaxError) else _assignments(script.tree, criterion.name)
        )
        line = max((node.lineno for node in assignments), default=0)
        return Finding(say("script.here"), Place(script.file, line)) if line else None

    def answer_form(self, course: Course, exercise: Exercise, key: str) -> Message:
        return say("variable.form", name=self.spec(exercise, key).name)

    def audit(self, course: Course, exercise: Exercise, key: str, sandbox: Sandbox) -> Audit:
        audit, criterion = (
            super().audit(course, exercise, key, sandbox),
            self.with_defaults(course, exercise, key),
        )
        value = unpack(self.expected(course, exercise, key, sandbox).given.variables[criterion.name].value)
        notes = [say("variable.verify.value", value=brief(tidy(value)))]
        if table_kind(value):
            notes.append(say("variable.verify.ordered" if criterion.ordered else "variable.verify.unordered"))
        return Audit((*notes, *audit.notes), audit.gaps)


def _assignments(tree: ast.Module, name: str) -> Iterator[ast.stmt]:
    """The statements that assign to the name, or call one of its methods for the effect."""
    for node in ast.walk(tree):
        match node:
            case ast.Assign() | ast.AugAssign() | ast.AnnAssign():
                stored = (each for each in ast.walk(node) if isinstance(each, ast.Name))
                if any(each.id == name and isinstance(each.ctx, ast.Store) for each in stored):
                    yield node
            case ast.Expr(ast.Call(ast.Attribute(ast.Name(owner)), _, keywords)) if owner == name:
                if any(keyword.arg == "inplace" for keyword in keywords):
                    yield node


def _differences(criterion: VariableCriterion, actual: Any, expected: Any) -> list[Difference]:
    actual = actual if criterion.same_type else _as_kind_of(actual, expected)
    ignore = {*criterion.ignore, *(["order"] if table_kind(expected) and not criterion.ordered else [])}
    tolerance = TOLERANCE if criterion.tolerance is None else criterion.tolerance
    found = list(differences(actual, expected, tolerance, ignore))
    if found and table_kind(actual) == table_kind(expected) == "DataFrame" and _is_numbered(actual, expected):
        # Whether the rows were numbered again after a selection makes no difference.
        renumbered = actual.set_axis(expected.index)
        found = min(found, list(differences(renumbered, expected, tolerance, ignore)), key=len)
    if criterion.ordered and _is_tie(found, actual, expected):
        return []
    return [] if criterion.tolerance is None and _is_rounding(found, expected) else found


def _as_kind_of(actual: Any, expected: Any) -> Any:
    """Converts `actual` to the kind of table expected, since pandas has several ways to give the
    same result.
    """
    kinds = table_kind(actual), table_kind(expected)
    if kinds == ("DataFrame", "Series"):
        labels = list(expected.index.names)
        if actual.columns.is_unique and set(labels) < set(actual.columns):
            actual = actual.set_index(labels)
        return actual.iloc[:, 0] if actual.shape[1] == 1 else actual
    if kinds == ("", "Series") and isinstance(actual, dict) and actual:
        return type(expected)(list(actual.values()), index=list(actual))
    if kinds[0] == "Series" and isinstance(expected, dict) and actual.index.is_unique:
        return actual.to_dict()
    if (
        isinstance(expected, int | float | str)
        and getattr(actual, "size", 0) == 1
        and hasattr(actual, "ndim")
    ):
        return (actual.to_numpy() if kinds[0] else actual).item()
    return actual


def _is_numbered(*tables: Any) -> bool:
    """Whether both tables have the same number of rows, labelled only by row numbers."""
    indexes = [table.index for table in tables]
    return len(indexes[0]) == len(indexes[1]) and all(
        each.dtype.kind == "i" and not each.name for each in indexes
    )


def _is_tie(found: list[Difference], actual: Any, expected: Any) -> bool:
    """Whether a sorted Series differs only in the order of labels whose values are equal."""
    is_reordered = table_kind(expected) == "Series" and [each.kind for each in found] == ["order"]
    return is_reordered and not any(differences(actual.tolist(), expected.tolist()))


def _is_rounding(found: list[Difference], whole_value: Any) -> bool:
    """Whether one rounding explains all the differences. It must keep three digits, or two decimals and two
    digits.
    """
    pairs = [(each.actual, each.expected) for each in found]
    if not all(each.kind == "value" for each in found) or not all(
        type(actual) in (int, float) and type(expected) is float and abs(actual) < 1e15
        for actual, expected in pairs
    ):
        return False
    largest = max((abs(expected) for _, expected in pairs), default=0)
    cells = whole_value.to_numpy() if table_kind(whole_value) else whole_value
    if pairs and getattr(cells, "dtype", None) == "float64":  # the digits are those of its largest number
        largest = max(largest, abs(cells[cells == cells]).max(initial=0))
    return any(
        largest * 10**decimals >= (10 if decimals >= 2 else 100)
        and all(
            abs(round(actual, decimals) - actual) < 1e-12
            and abs(actual - expected) <= 0.500001 / 10**decimals
            for actual, expected in pairs
        )
        for decimals in range(_MOST_DECIMALS)
    )
