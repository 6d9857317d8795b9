"""A lab's model script, as it is and with each known mistake put in, for `verify`."""

import ast
from collections.abc import Iterator

from grader.checks.watch.spec import (
    CAP_ONLY,
    NEVER_STOPS,
    STOPS_EARLY,
    SYNTAX_ERROR,
    WatchCriterion,
    wrong_steps,
)
from grader.course.load import Course
from grader.course.modules import module_file, with_imports
from grader.course.spec import Exercise
from grader.model.exhibits import Verbatim
from grader.model.messages import Text, say

Files = dict[str, bytes]
SCRIPT = "script.py"


def _source_of(course: Course, exercise: Exercise, key: str, module: str) -> str:
    file = module_file(course.root, module)
    if file is None:
        raise course.error(exercise, ["criteria", key, "script"], say("watch.spec.no-script", name=module))
    return with_imports(course.root, [module])[file]


def listings(course: Course, exercise: Exercise, key: str, criterion: WatchCriterion) -> tuple[Verbatim, ...]:
    """The model script, then the course's modules that it imports."""
    source = _source_of(course, exercise, key, criterion.script or "")
    others = with_imports(course.root, [criterion.script or ""])
    titled = (
        Verbatim(Text(file, file), text) for file, text in others.items() if text.strip() and text != source
    )
    return Verbatim(say("watch.model.code"), source), *titled


def scripts(
    course: Course, exercise: Exercise, key: str, criterion: WatchCriterion
) -> Iterator[tuple[str, Files]]:
    """The right script under "", then one for each mistake that this criterion can name."""
    if not criterion.script or not criterion.algorithm:
        return
    module, step = criterion.script, criterion.algorithm.step
    source = _source_of(course, exercise, key, module)

    def submitted(text: str, *more: str) -> Files:
        files = with_imports(course.root, [module, *more])
        del files[module_file(course.root, module) or ""]
        used = {name: text for name, text in files.items() if text.strip()}
        return {name: text.encode() for name, text in {SCRIPT: text, **used}.items()}

    yield "", submitted(source)
    wrong_versions = {id: ((step,), wrong_version) for id, wrong_version in wrong_steps(exercise).items()}
    wrong_versions = wrong_versions if criterion.property == "steps" else {}
    listed = {id: (criterion.quantity, exercise.mistakes[id].variant or "") for id in criterion.mistakes}
    for id, (right, wrong_version) in (wrong_versions | listed).items():
        text = _with_wrong_version(source, [name.rpartition(".")[2] for name in right], wrong_version)
        if text is None:
            problem = say("watch.spec.unused", script=module, name=right[0] if right else "quantity")
            raise course.error(exercise, ["criteria", key, "script"], problem)
        yield id, submitted(text, wrong_version.rpartition(".")[0])
    for id in (CAP_ONLY, NEVER_STOPS, STOPS_EARLY) if criterion.property == "stops" else ():
        if id in exercise.mistakes:
            yield id, submitted(ast.unparse(_StopEditor(id).visit(ast.parse(source))))
    if SYNTAX_ERROR in exercise.mistakes:
        yield SYNTAX_ERROR, {SCRIPT: f"{source}\nif\n".encode()}


def _with_wrong_version(source: str, names: list[str], wrong_version: str) -> str | None:
    """The script with `wrong_version` in place of whichever of `names` it imports or defines."""
    module, _, function = wrong_version.rpartition(".")
    lines = source.splitlines()
    for node in ast.parse(source).body:
        bound = (
            {each.name: each.asname or each.name for each in node.names}
            if isinstance(node, ast.ImportFrom)
            else {}
        )
        bound |= {node.name: node.name} if isinstance(node, ast.FunctionDef) else {}
        for name in (bound[name] for name in names if name in bound):
            lines.insert(node.end_lineno or 0, f"from {module} import {function} as {name}")
            return "\n".join(lines)
    return None


class _StopEditor(ast.NodeTransformer):
    """Removes the stopping test from the loops that have one, so that they make one turn, make forty, or
    never end.
    """

    def __init__(self, mistake: str) -> None:
        self._turns = {NEVER_STOPS: "iter(int, 1)", CAP_ONLY: "range(40)", STOPS_EARLY: "range(1)"}[mistake]

    def visit_For(self, loop: ast.For | ast.While) -> ast.AST:
        tests = [node for node in ast.walk(loop) if isinstance(node, ast.If)]
        exits = [test for test in tests if isinstance(test.body[-1], ast.Break | ast.Return)]
        if isinstance(loop, ast.For) and not exits:
            return self.generic_visit(loop)
        for test in exits:
            test.test = ast.Constant(False)
        target = loop.target if isinstance(loop, ast.For) else ast.Name("_", ast.Store())
        return ast.copy_location(
            ast.For(target, ast.parse(self._turns, mode="eval").body, loop.body, []), loop
        )

    def visit_While(self, loop: ast.While) -> ast.AST:
        return self.visit_For(loop)
