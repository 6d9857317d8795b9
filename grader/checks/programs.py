"""What the kinds of check that run a program share: the course's programs, errors, and starter files."""

import re
import textwrap
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from typing import Any, TypeVar, cast
from weakref import WeakKeyDictionary

from msgspec import Struct

from grader.checks.base import Job, Starter
from grader.checks.scope import all_scripts
from grader.course.load import Course
from grader.course.modules import module_file, with_imports
from grader.course.spec import Exercise
from grader.model.exhibits import Verbatim
from grader.model.messages import Message, Text, Translator, say
from grader.model.verdicts import Finding, Place, Status, Verdict
from grader.runtime.client import lack_message, load_of
from grader.runtime.protocol import SCRIPT, Load, RunError

T = TypeVar("T")

_KEPT: WeakKeyDictionary[Course, dict[Hashable, Any]] = WeakKeyDictionary()


def once(course: Course, key: Hashable, make: Callable[[], T]) -> T:
    """Calls `make` once for this key, and keeps its result for as long as the course is loaded."""
    kept = _KEPT.setdefault(course, {})
    if key not in kept:
        kept[key] = make()
    return cast(T, kept[key])


def resolved(course: Course, exercise: Exercise, at: Sequence[str], name: str) -> Any:
    """Resolves a dotted name that the spec gives under the keys `at`, with an error that points there."""
    try:
        return course.resolve(name)
    except Exception as error:
        raise course.error(exercise, at, course.unloadable(name, error)) from error


class CourseProgram(Struct, frozen=True):
    files: Mapping[str, str]  # as they could be handed in; the first is the program
    changed: tuple[str, ...] = ()  # the functions in which it differs from the reference
    script: str = ""  # if the first file is a script of the course, its path there


def course_script(course: Course, exercise: Exercise, key: str, module: str | None) -> CourseProgram | None:
    """A module of the course, run as a script."""
    if module is None:
        return None
    if (file := module_file(course.root, module)) is None:
        missing = say("function.spec.no-script", file=module.replace(".", "/") + ".py")
        raise course.error(exercise, ("criteria", key, "reference"), missing)
    texts = with_imports(course.root, [module])
    return CourseProgram({str(exercise.program): texts.pop(file), **texts}, (SCRIPT,), file)


def wrong_script(course: Course, exercise: Exercise, key: str, mistake: str) -> CourseProgram | None:
    dotted = exercise.mistakes[mistake].variant
    return (
        course_script(course, exercise, key, dotted) if dotted and module_file(course.root, dotted) else None
    )


def may_use_chance(source: str) -> bool:
    """Whether a reference is worth running again with other random numbers."""
    return bool(re.search(r"random|sample|shuffle|\.rvs|sklearn|torch", source))


def listings(course: Course, modules: Sequence[str]) -> tuple[Verbatim, ...]:
    texts = with_imports(course.root, modules)
    files = filter(None, (module_file(course.root, module) for module in modules))
    return tuple(Verbatim(say("function.listing", file=file), texts[file]) for file in files)


def error_message(run_error: RunError) -> Message:
    if run_error.lack and not run_error.error:  # the line ran, but not as it would have elsewhere
        return lack_message(run_error.lack)
    if run_error.kind in ("raised", "lacks"):
        raised = say("function.trouble.raised", error=run_error.error[:50], text=run_error.text[:300])
        return (
            say("function.both", first=raised, second=lack_message(run_error.lack))
            if run_error.lack
            else raised
        )
    return say(f"function.trouble.{run_error.kind}")


def whole_load(job: Job, wanted: Iterable[str]) -> Load:
    scripts = list(dict.fromkeys((*job.scripts, *all_scripts(job.submission.files))))
    return load_of(scripts, wanted, job.support_files)


def unrunnable(job: Job) -> Verdict | None:
    """The verdict on a program that cannot be read or does not parse. None if it can be run."""
    script = job.scripts[0]
    if script.problem:
        return Verdict(Status.REVIEW, say(script.problem, file=script.file))
    if isinstance(script.tree, SyntaxError):
        line = script.tree.lineno or 1
        message = say("function.syntax", file=script.file, line=line, problem=script.tree.msg)
        return Verdict(Status.FAIL, message, (Finding(message, Place(script.file, line)),))
    return None


def opening(exercise: Exercise, t: Translator) -> str:
    """The comment at the top of a program's starter file."""
    return f"# {' '.join(t(exercise.title).split())}\n# grader show {exercise.id}\n"


def stubs_starter(exercise: Exercise, t: Translator) -> Starter:
    """A stub of each published function and class, with its `doc` unless comments earn points."""
    marks_comments = any(criterion.grades_comments for criterion in exercise.criteria.values())

    def comment(doc: Text | None, indent: str) -> list[str]:
        text = t(doc) if doc and not marks_comments else ""
        return textwrap.wrap(text, 100, initial_indent=f"{indent}# ", subsequent_indent=f"{indent}# ")

    def stub(name: str, parameters: Iterable[str], doc: Text | None, indent: str = "") -> list[str]:
        body = f"{indent}    "
        return [
            "",
            f"{indent}def {name}({', '.join(parameters)}):",
            *comment(doc, body),
            f"{body}raise NotImplementedError",
        ]

    lines = []
    for name, function in exercise.functions.items():
        lines += ["", *stub(name, function.arguments, function.doc)]
    for name, definition in exercise.classes.items():
        lines += ["", "", f"class {name}:", *comment(definition.doc, "    ")]
        lines += stub("__init__", ["self", *definition.arguments], None, "    ")
        for each, method in definition.methods.items():
            lines += stub(each, ["self", *method.arguments], method.doc, "    ")
    text = "\n".join(lines) + "\n"
    return Starter(str(exercise.program), text, opening(exercise, t))
