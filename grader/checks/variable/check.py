"""`check: variable`: a script leaves, under a given name, the value that the reference leaves."""

import ast
import re
from collections.abc import Iterator
from functools import partial

from grader.checks.base import Audit, Job
from grader.checks.compare import plain, table_kind
from grader.checks.display import brief, located, table_of, tidy, whole
from grader.checks.programs import course_script, once
from grader.checks.variable.matching import is_near, is_tiny, mismatches, tiny_mismatch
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

_SORTS = {"sort_values": 0, "sort_index": 0, "nlargest": 1, "nsmallest": 1}  # with the position of the key
_DISTINCT = re.compile(
    r"(?!.*sort).* = (list\(set\(.*|.*(\.unique\(\)|pd\.unique\([^()]*\))(\.tolist\(\)|\))?)"
)


class VariableCheck(ScriptCheck[VariableCriterion]):
    model = VariableCriterion
    unneeded = ("google", "seaborn", "plotly")
    near_misses = ("variable.near", "variable.tiny")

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
        assignments = sorted(_assignments(tree, criterion.name), key=lambda node: -node.lineno)
        if assignments and _DISTINCT.fullmatch(ast.unparse(assignments[0])):
            criterion = criterion.model_copy(update={"ignore": (*criterion.ignore, "order")})
        return criterion.model_copy(update={"ordered": next(_sort_keys(assignments), False)})

    def part(self, criterion: VariableCriterion, result: ScriptResult, source: str) -> ScriptResult | None:
        found = result.variables.get(criterion.name)
        if not found or found.name != criterion.name or isinstance(unpack(found.value), Opaque):
            return None
        return ScriptResult({criterion.name: found})

    def agrees(self, criterion: VariableCriterion, actual: ScriptResult, expected: ScriptResult) -> bool:
        if criterion.name not in actual.variables:
            return False
        theirs, ours = (unpack(each.variables[criterion.name].value) for each in (actual, expected))
        return not mismatches(criterion, theirs, ours) or is_near(criterion, theirs, ours)

    def compare(self, criterion: VariableCriterion, actual: ScriptResult, expected: ScriptResult) -> Verdict:
        name = criterion.name
        absent = Verdict(Status.MISSING, say("variable.absent", name=name))
        if (found := actual.variables.get(name)) is None:
            return absent
        theirs, ours = unpack(found.value), unpack(expected.variables[name].value)
        if not (wrong := mismatches(criterion, theirs, ours)):
            if tiny := tiny_mismatch(criterion, theirs, ours):
                shown = {"actual": brief(tiny.actual), "expected": brief(tiny.expected)}
                return Verdict(Status.REVIEW, say("variable.tiny", name=name, **shown))
            renamed = Finding(say("variable.renamed", name=name, own=found.name[:100]))
            return Verdict(Status.PASS, say("variable.right", name=name), (renamed,) * (found.name != name))
        if found.name != name:
            return absent
        yours = Verbatim(say("variable.yours", name=name), whole(theirs))
        if is_near(criterion, theirs, ours):
            return Verdict(
                Status.REVIEW, say("variable.near", name=name, where=located(wrong[0])), (), (yours,)
            )
        if not table_kind(ours) and not isinstance(plain(ours), list | tuple | set | dict):
            shown = {"actual": brief(tidy(theirs)), "expected": brief(tidy(ours))}
            return Verdict(Status.FAIL, say("variable.wrong-value", name=name, **shown))
        exhibits: tuple[Exhibit, ...] = (table_of(wrong), yours)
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

    def overwritten(self, job: Job, criterion: VariableCriterion) -> list[int]:
        if isinstance(tree := job.scripts[0].tree, SyntaxError):
            return []
        return [each.lineno for each in tree.body if _sets_afresh(each, criterion.name)][1:]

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
        tiny = [say("variable.verify.tiny")] * is_tiny(criterion, value)
        return Audit((*notes, *audit.notes), (*tiny, *audit.gaps))


def _sort_keys(statements: list[ast.stmt]) -> Iterator[tuple[str, ...] | bool]:
    """For each call that sorts, from the last to run: the columns that it names, or else True."""
    for node in (node for statement in statements for node in ast.walk(statement)):
        match node:
            case ast.Call(ast.Attribute(_, method), arguments, keywords) if method in _SORTS:
                named = [each.value for each in keywords if each.arg in ("by", "columns")]
                key = next(iter(named + arguments[_SORTS[method] :]), None)
                names = [getattr(each, "value", None) for each in getattr(key, "elts", [key])]
                columns = tuple(name for name in names if isinstance(name, str))
                yield columns if len(columns) == len(names) else True


def _sets_afresh(node: ast.AST, name: str) -> bool:
    """Whether it gives the name a value that is not computed from the one before."""

    def has_name(part: ast.AST, context: type[ast.expr_context]) -> bool:
        return any(
            isinstance(n, ast.Name) and n.id == name and isinstance(n.ctx, context) for n in ast.walk(part)
        )

    if isinstance(node, ast.Assign | ast.AnnAssign):
        return has_name(node, ast.Store) and not has_name(node, ast.Load)
    if isinstance(node, ast.For) and has_name(node.target, ast.Store):
        return True
    is_block = isinstance(node, ast.For | ast.While | ast.If | ast.With | ast.Try)
    return is_block and any(_sets_afresh(each, name) for each in ast.iter_child_nodes(node))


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
