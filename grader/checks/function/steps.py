"""Help for when no fix is found: the student's variables step by step, and remarks that are certainly true of
the code.
"""

import ast
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from grader.checks.display import cut
from grader.checks.function.trial import Attempt, PropertyFailed
from grader.model.exhibits import Table
from grader.model.messages import Message, Scalar, say
from grader.model.scripts import Script
from grader.model.syntax import names_in
from grader.model.verdicts import Finding, Place, Verdict
from grader.runtime.candidates import Step

MOST_STEPS = 400  # that are followed
_FIRST_ROWS, _LAST_ROWS = 10, 4
_RESIZING = ("remove", "pop", "append", "insert", "extend")


def with_steps(verdict: Verdict, script: Script, attempt: Attempt, steps: Sequence[Step]) -> Verdict:
    lines = script.source.split("\n")
    steps = [step for step in steps[:MOST_STEPS] if 0 < step.line <= len(lines)]  # the child may say anything
    if not steps or not isinstance(script.tree, ast.Module):
        return verdict
    findings = [
        Finding(words, Place(script.file, line)) for line, words in _remarks(script.tree, attempt, steps)
    ]
    rows: list[tuple[Scalar, ...]] = [
        (step.line, cut(lines[step.line - 1].strip(), 50), _effect(step))
        for step in steps
        if step.changed or step.returned or step is steps[-1]
    ]
    if len(steps) == MOST_STEPS:
        rows[_FIRST_ROWS:] = [("…", "", "")]
    elif len(rows) > _FIRST_ROWS + _LAST_ROWS + 1:
        rows[_FIRST_ROWS:-_LAST_ROWS] = [("…", "", "")]
    header = say("function.steps.line"), say("function.steps.code"), say("function.steps.variables")
    tables = [Table(say("function.steps"), header, tuple(rows))] if len(steps) > 2 else []
    return replace(
        verdict, findings=(*findings[:2], *verdict.findings), exhibits=(*verdict.exhibits, *tables)
    )


def _effect(step: Step) -> Scalar:
    changed = ", ".join(f"{name[:40]} = {cut(text, 60)}" for name, text in list(step.changed.items())[:6])
    if step.returned is None:
        return changed
    return say("function.steps.returns", changed=changed and f"{changed} ", value=cut(step.returned, 60))


def _remarks(tree: ast.Module, attempt: Attempt, steps: Sequence[Step]) -> Iterator[tuple[int, Message]]:
    """Likely causes that the traced steps suggest, each with its line.

    They are a missing `return`, a loop that always leaves at once, a list that is resized while it is
    iterated over, and an unused parameter.
    """
    ran = {step.line for step in steps}
    nodes = [node for node in ast.walk(tree) if isinstance(node, ast.stmt) and node.lineno in ran]
    values = attempt.failure.values if isinstance(attempt.failure, PropertyFailed) else None
    returns = (range(n.lineno, (n.end_lineno or 0) + 1) for n in ast.walk(tree) if isinstance(n, ast.Return))
    last = steps[-1]
    gave_none = values and values[0] is None and last.returned == "None" and len(steps) < MOST_STEPS
    if gave_none and not attempt.calls[-1].call.is_class and not any(last.line in each for each in returns):
        yield last.line, say("function.steps.no-return", line=last.line)
    for node in nodes:
        match node:
            case ast.For(body=body) | ast.While(body=body) if _always_leaves(body):
                yield node.lineno, say("function.steps.one-turn", line=node.lineno)
            case ast.For(iter=ast.Name(name)):
                for call in (each for each in ast.walk(node) if isinstance(each, ast.Call)):
                    if call.lineno in ran and ast.unparse(call.func) in (f"{name}.{m}" for m in _RESIZING):
                        yield call.lineno, say("function.steps.resized", name=name, line=call.lineno)
                        break
            case ast.FunctionDef(name, arguments) if name == attempt.calls[-1].call.function:
                used = names_in(node)
                for unused in (each.arg for each in arguments.args if each.arg not in used):
                    yield node.lineno, say("function.steps.unused", name=unused)


def _always_leaves(block: Sequence[ast.stmt]) -> bool:
    if any(isinstance(node, ast.Continue) for each in block for node in ast.walk(each)):
        return False
    return any(
        isinstance(each, ast.Return | ast.Break)
        or (isinstance(each, ast.If) and _always_leaves(each.body) and _always_leaves(each.orelse))
        for each in block
    )
