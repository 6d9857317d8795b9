"""A student's program, loaded in the sandbox, with what there is to say about its loading."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from msgspec.structs import replace

from grader.checks.base import Job
from grader.checks.function.binding import Binding, bind
from grader.checks.function.runner import Runner, load_of
from grader.checks.function.trial import Subject
from grader.checks.scope import all_scripts, claims, is_named, stubs
from grader.model.messages import Message, say
from grader.model.scripts import is_script
from grader.model.verdicts import Finding, Place, Status, Verdict
from grader.runtime.protocol import Loaded, RunError


@dataclass(frozen=True)
class Student:
    job: Job
    subject: Subject
    loaded: Loaded

    def binding(self, name: str) -> Binding | None:
        return (self.subject.bindings or {}).get(name)

    def place(self, file: str, line: int) -> Place | None:
        """The child says where, so it may be nowhere."""
        return Place(file, line) if line > 0 and file in self.job.submission.files else None

    def finding(self, trouble: RunError) -> Finding:
        return Finding(told(trouble), self.place(trouble.file, trouble.line))

    def with_loading(self, verdict: Verdict) -> Verdict:
        """A script that Python cannot get through is at fault, whatever its functions do."""
        shown = [t for t in self.loaded.forgiven if t.kind != "input" and t.error != "SystemExit"]
        if not self.loaded.serious:
            notes = (Finding(say("function.cut", problem=told(t)), self.place(t.file, t.line)) for t in shown)
            kept = list(notes)[:1] if verdict.status is Status.PASS else list(notes)[:3]
            return replace(verdict, findings=(*verdict.findings, *kept))
        trouble = self.loaded.serious[0]
        findings = (self.finding(trouble), *verdict.findings)
        if verdict.status is Status.PASS and trouble.costly:
            return Verdict(Status.REVIEW, say("function.loading.review", problem=told(trouble)), findings)
        status = Status.REVIEW if trouble.kind == "wall" else Status.FAIL
        return Verdict(status, say("function.loading", problem=told(trouble)), findings, verdict.exhibits)


def told(trouble: RunError) -> Message:
    if trouble.kind in ("raised", "lacks"):
        return say("function.trouble.raised", error=trouble.error[:50], text=trouble.text[:300])
    return say(f"function.trouble.{trouble.kind}")


def unrunnable(job: Job) -> Verdict | None:
    script = job.scripts[0]
    if script.problem:
        return Verdict(Status.REVIEW, say(script.problem, file=script.file))
    if isinstance(script.tree, SyntaxError):
        line = script.tree.lineno or 1
        message = say("function.syntax", file=script.file, line=line, problem=script.tree.msg)
        return Verdict(Status.FAIL, message, (Finding(message, Place(script.file, line)),))
    return None


@contextmanager
def loaded(job: Job, *, as_module: bool = True) -> Iterator[Student]:
    files, functions = job.submission.files, job.exercise.functions if as_module else {}
    scripts = list(dict.fromkeys((*job.scripts, *all_scripts(files))))
    beside = {name: data for name, data in files.items() if not is_script(name)}
    with Runner(job.sandbox, load_of(scripts, functions), beside) as runner:
        idle = {(script.file, name) for script in job.scripts for name in stubs(script)}
        found = [each for each in runner.loaded.functions[:500] if (each.file, each.name) not in idle]
        own = {script.file for script in job.scripts}
        spare = {each.name for each in found if each.file in own} - _taken(job)
        yield Student(job, Subject(runner, bind(functions, found, spare)), runner.loaded)


def _taken(job: Job) -> set[str]:
    """In a script that holds several programs, the others' functions are not there to be guessed at."""
    named = [claim.id for claim in claims(job.course) if is_named(job.scripts[0], claim)]
    others = (claim for claim in claims(job.course) if named != [job.exercise.id])
    return {*job.exercise.provided, *(name for claim in others for name in claim.functions)}
