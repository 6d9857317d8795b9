"""A student's program, loaded in the sandbox: which of its functions match the published ones, and any
loading errors.
"""

import ast
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from difflib import SequenceMatcher

from msgspec import Struct
from msgspec.structs import replace

from grader.checks.base import Job
from grader.checks.function.trial import Binding, Subject
from grader.checks.programs import error_message, whole_load
from grader.checks.scope import claims, is_named, stubs
from grader.course.spec import Definition, Function
from grader.model.messages import say
from grader.model.scripts import Script
from grader.model.syntax import names_in
from grader.model.text import bare
from grader.model.verdicts import Finding, Place, Status, Verdict
from grader.runtime.client import Runner, data_files
from grader.runtime.protocol import Loaded, RunError, Signature

_SIMILAR = 0.75
_MOST_FUNCTIONS = 500  # that are compared with the published ones


class StudentProgram(Struct, frozen=True):
    job: Job
    subject: Subject
    loaded: Loaded

    def binding(self, name: str) -> Binding | None:
        return (self.subject.bindings or {}).get(name)

    def place(self, file: str, line: int) -> Place | None:
        """The place, if it is a real one: the child reports it, so it cannot be trusted."""
        return Place(file, line) if line > 0 and file in self.job.submission.files else None

    def definition(self, name: str, method: str = "") -> Place | None:
        """Where a published function or class stands, or this method of the class."""
        if (binding := self.binding(name)) and binding.signature.line:
            return self.place(binding.signature.file, binding.signature.line)
        for script, node in self._definitions():
            if node.name == name:
                inner = (
                    each for each in node.body if isinstance(each, ast.FunctionDef) and each.name == method
                )
                return self.place(script.file, next(inner, node).lineno)
        return None

    def is_stub(self, name: str) -> bool:
        return any(name in stubs(script) for script in self.job.scripts)

    def may_be_helper(self, name: str) -> bool:
        """Whether the script shows that the function which was taken for this one has another job."""
        own = self.subject.bindings[name].signature.name if self.subject.bindings else name
        published = {each.signature.name for each in (self.subject.bindings or {}).values()} - {own}
        callers = (node for _, node in self._definitions() if node.name in published)
        return self.is_stub(name) or own in names_in(*callers)

    def without(self, name: str) -> "StudentProgram":
        bindings = {each: binding for each, binding in (self.subject.bindings or {}).items() if each != name}
        return StudentProgram(self.job, Subject(self.subject.runner, bindings), self.loaded)

    def _definitions(self) -> Iterator[tuple[Script, ast.FunctionDef | ast.ClassDef]]:
        """The scripts' functions and classes, the last first, since it replaces an earlier one of the same
        name.
        """
        for script in self.job.scripts:
            body = script.tree.body if isinstance(script.tree, ast.Module) else []
            yield from (
                (script, each) for each in body[::-1] if isinstance(each, ast.FunctionDef | ast.ClassDef)
            )

    def finding(self, run_error: RunError) -> Finding:
        return Finding(error_message(run_error), self.place(run_error.file, run_error.line))

    def with_loading(self, verdict: Verdict) -> Verdict:
        """Adds the loading errors to a verdict. A script that Python cannot load fails, whatever its
        functions do.
        """
        shown = [t for t in self.loaded.forgiven if t.kind != "input" and t.error != "SystemExit"]
        if not self.loaded.serious:
            notes = (
                Finding(say("function.cut", problem=error_message(t)), self.place(t.file, t.line))
                for t in shown
            )
            kept = list(notes)[:1] if verdict.status is Status.PASS else list(notes)[:3]
            return replace(verdict, findings=(*verdict.findings, *kept))
        run_error = self.loaded.serious[0]
        findings = (self.finding(run_error), *verdict.findings)
        if verdict.status is Status.PASS and run_error.costly:
            return Verdict(
                Status.REVIEW, say("function.loading.review", problem=error_message(run_error)), findings
            )
        status = Status.REVIEW if run_error.kind == "wall" else Status.FAIL
        return Verdict(
            status, say("function.loading", problem=error_message(run_error)), findings, verdict.exhibits
        )


@contextmanager
def loaded(job: Job, *, as_module: bool = True) -> Iterator[StudentProgram]:
    files, functions = job.submission.files, job.exercise.definitions if as_module else {}
    with Runner(job.sandbox, whole_load(job, functions), data_files(files, job.support_files)) as runner:
        idle = {(script.file, name) for script in job.scripts for name in stubs(script)}
        first = sorted(runner.loaded.functions, key=lambda each: each.name not in functions)[:_MOST_FUNCTIONS]
        found = [each for each in first if (each.file, each.name) not in idle]
        own = {script.file for script in job.scripts}
        spare = {each.name for each in found if each.file in own} - _taken(job)
        yield StudentProgram(job, Subject(runner, bind(functions, found, spare)), runner.loaded)


def _taken(job: Job) -> set[str]:
    """The names that must not be taken for a renamed function: those provided, and those of other exercises
    in the same script.
    """
    named = [claim.id for claim in claims(job.course) if is_named(job.scripts[0], claim)]
    others = (claim for claim in claims(job.course) if named != [job.exercise.id])
    return {*job.exercise.provided, *(name for claim in others for name in claim.functions)}


def bind(
    functions: Mapping[str, Definition], found: Sequence[Signature], spare: Collection[str]
) -> dict[str, Binding]:
    """Matches the published functions with the student's. A function of another name is taken only if it is
    `spare` and has no rival. So is a class, if it has another spelling of the name.
    """
    by_name = {signature.name: signature for signature in found}
    chosen = {name: by_name[name] for name in functions if name in by_name}
    for alike in (_same_name, _same_parameters, _similar_name, _any):
        left = [each for each in found if each.name in spare and each not in chosen.values()]
        pairs = [
            (name, signature)
            for name, function in functions.items()
            if isinstance(function, Function) or alike is _same_name
            for signature in (left if name not in chosen else ())
            if _fits(signature, function) and alike(name, function, signature)
        ]
        chosen |= _unrivalled(pairs)
    return {name: _binding(signature, functions[name]) for name, signature in chosen.items()}


def _unrivalled(pairs: Sequence[tuple[str, Signature]]) -> Iterator[tuple[str, Signature]]:
    for name, signature in pairs:
        if sum(name == other or signature == rival for other, rival in pairs) == 1:
            yield name, signature


def _binding(signature: Signature, function: Definition) -> Binding:
    published = [bare(name) for name in function.arguments]
    own = [bare(name) for name in signature.parameters[: len(published)]]
    moved = (
        isinstance(function, Function)
        and own != published
        and sorted(own) == sorted(published)
        and len(set(own)) == len(own)
    )
    return Binding(signature, tuple(map(published.index, own)) if moved else (), _fits(signature, function))


def _fits(signature: Signature, function: Definition) -> bool:
    count = len(function.arguments)
    return signature.required <= count and (count <= len(signature.parameters) or signature.open_ended)


def _same_name(name: str, function: Definition, signature: Signature) -> bool:
    return bare(name) == bare(signature.name)


def _same_parameters(name: str, function: Definition, signature: Signature) -> bool:
    return len(function.arguments) > 1 and set(function.arguments) == set(signature.parameters)


def _similar_name(name: str, function: Definition, signature: Signature) -> bool:
    ours, theirs = bare(name), bare(signature.name)
    inside = min(len(ours), len(theirs)) > 3 and (ours in theirs or theirs in ours)
    return inside or SequenceMatcher(None, ours, theirs).ratio() >= _SIMILAR


def _any(name: str, function: Definition, signature: Signature) -> bool:
    return bool(function.arguments)
