"""The kinds of check that a spec can name.

A check is a module with a `Spec` (the model of its criteria) and a `run` function. `run` receives all of an
exercise's criteria of that kind at once, so that they can share work, and returns a verdict for each key,
or the exception that kept it from reaching one.

It may also have any of these, for `show`, `start` and `solution`:

    form(course, exercise, key) -> Words | None         how to write the answer
    starter(course, exercise, keys, t) -> list[Starter]  its part of the starter files
    worked(course, exercise, key) -> Worked | None      the model answer, never shown to students

and these, for `verify`:

    specimens(course, exercise, keys) -> Iterable[Specimen]  right submissions, and one with each mistake
    variety(course, exercise, key, sandbox) -> Variety       how varied its examples are
"""

from collections.abc import Iterator, Mapping
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import Any, Protocol, cast

from grader.checks.job import Job
from grader.checks.proving import Specimen, Variety
from grader.checks.teaching import Starter, Worked
from grader.course.load import BUNDLED, Course, read_course
from grader.course.pack import opened
from grader.course.spec import Assignment, Criterion, Exercise
from grader.model.messages import Translator, Words, say
from grader.model.verdicts import Status, Verdict
from grader.sandbox import Sandbox

_MODULES = {
    "header": "form.header",
    "comments": "form.comments",
    "types": "form.types",
    "watch": "watch",
    "function": "function",
    "output": "function.output",
    "study": "function.study",
    "answer": "answer",
    "review": "answer.review",
    "withheld": "withheld",
}
_PROVERS = {"function": "function.proving", "output": "function.proving", "answer": "answer_proving"}
_ON_THE_SCRIPT = ("header", "comments", "types", "watch", "function", "output")


class Check(Protocol):
    Spec: type[Criterion]

    def run(self, job: Job, criteria: Mapping[str, Any]) -> Mapping[str, Verdict | Exception]: ...


def check_named(name: str) -> Check:
    return cast(Check, import_module(f"{__name__}.{_MODULES[name]}"))


def verdicts_of(name: str, job: Job, criteria: Mapping[str, Criterion]) -> Mapping[str, Verdict | Exception]:
    if name in _ON_THE_SCRIPT and job.exercise.program and not job.scripts:
        return dict.fromkeys(
            criteria, Verdict(Status.MISSING, say("function.no-program", file=job.exercise.program))
        )
    return check_named(name).run(job, criteria)


def _model(name: str) -> type[Criterion]:
    return check_named(name).Spec


def criterion_models() -> dict[str, type[Criterion]]:
    return {name: _model(name) for name in _MODULES}


def load_course(path: Path | None = None) -> Course:
    """The course or pack at `path`, by default the bundled one. Each check validates its criteria."""
    return read_course(opened(path or BUNDLED), {name: partial(_model, name) for name in _MODULES})


def _offered(exercise: Exercise, key: str, name: str) -> Any:
    return getattr(check_named(exercise.criteria[key].check), name, lambda *_: None)


def answer_form(course: Course, exercise: Exercise, key: str) -> Words | None:
    return cast(Words | None, _offered(exercise, key, "form")(course, exercise, key))


def model_answer(course: Course, exercise: Exercise, key: str) -> Worked | None:
    """A criterion's model answer, steps and rubric. For the instructor's eyes only."""
    return cast(Worked | None, _offered(exercise, key, "worked")(course, exercise, key))


def _prover(name: str) -> Any:
    return import_module(f"{__name__}.{_PROVERS[name]}") if name in _PROVERS else check_named(name)


def specimens_of(course: Course, exercise: Exercise) -> Iterator[Specimen]:
    for name, keys in _by_check(exercise).items():
        yield from getattr(_prover(name), "specimens", lambda *_: ())(course, exercise, keys)


def variety_of(course: Course, exercise: Exercise, key: str, sandbox: Sandbox) -> Variety | None:
    measure = getattr(_prover(exercise.criteria[key].check), "variety", lambda *_: None)
    return cast(Variety | None, measure(course, exercise, key, sandbox))


def _by_check(exercise: Exercise) -> dict[str, list[str]]:
    keys: dict[str, list[str]] = {}
    for key, criterion in exercise.criteria.items():
        keys.setdefault(criterion.check, []).append(key)
    return keys


def starter_files(course: Course, assignment: Assignment, t: Translator) -> dict[str, str]:
    """The text of each file that a student starts from."""
    files: dict[str, str] = {}
    for exercise in (course.exercises[id] for id in assignment.exercises):
        for keys in _by_check(exercise).values():
            parts: list[Starter] = _offered(exercise, keys[0], "starter")(course, exercise, keys, t) or []
            for part in parts:
                files[part.file] = files.get(part.file, part.opening) + part.text
    return files
