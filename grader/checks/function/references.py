"""The course's own programs, right and wrong. They run in the sandbox too, in children of their own."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from typing import Any

import msgspec

from grader.checks.function.examples import frozen, once, resolved
from grader.checks.function.trial import Example, ProgramProxy, Subject, Trial
from grader.course.load import Course
from grader.course.modules import module_file, with_imports
from grader.course.spec import Exercise
from grader.model.messages import say
from grader.model.scripts import Script
from grader.model.values import pack, unpack
from grader.runtime.client import Runner, data_files, load_of
from grader.runtime.protocol import SCRIPT, Call, Load, Outcome
from grader.sandbox import Sandbox


@dataclass(frozen=True)
class CourseProgram:
    files: Mapping[str, str]  # as they could be handed in; the first is the program
    changed: tuple[str, ...] = ()  # the functions in which it differs from the reference


def reference_functions(course: Course, exercise: Exercise) -> CourseProgram | None:
    """A script that takes each published function from the course. None if the course lacks them."""
    lines, modules = [], []
    for name, function in exercise.functions.items():
        if function.reference:
            resolved(course, exercise, ("functions", name, "reference"), function.reference)
            module, _, attribute = function.reference.rpartition(".")
            lines += [f"import {module} as _module", f"{name} = _module.{attribute}"]
            modules.append(module)
    if not lines:
        return None
    return CourseProgram({str(exercise.program): "\n".join(lines), **with_imports(course.root, modules)})


def wrong_functions(
    course: Course, exercise: Exercise, reference: CourseProgram, mistake: str
) -> list[CourseProgram]:
    """The reference with each form of the mistake."""
    dotted, at = exercise.mistakes[mistake].variant, ("mistakes", mistake, "variant")
    if not dotted or module_file(course.root, dotted):
        return []
    variant = resolved(course, exercise, at, dotted)
    module, _, attribute = dotted.rpartition(".")
    forms = {f"[{i}]": form for i, form in enumerate(variant)} if isinstance(variant, list) else {"": variant}
    program, models = str(exercise.program), []
    for index, form in forms.items():
        changed = tuple(form if isinstance(form, Mapping) else exercise.functions)
        if not set(changed) <= exercise.functions.keys() or (callable(form) and len(changed) > 1):
            raise course.error(exercise, at, say("function.spec.variant", known=tuple(exercise.functions)))
        lines = [reference.files[program], f"import {module} as _module"]
        for name in changed:
            lines.append(f"{name} = _module.{attribute}{index}" + ("" if callable(form) else f"[{name!r}]"))
        files = {**reference.files, **with_imports(course.root, [module]), program: "\n".join(lines)}
        models.append(CourseProgram(files, changed))
    return models


def course_script(course: Course, exercise: Exercise, key: str, module: str | None) -> CourseProgram | None:
    """A module of the course, run as a script."""
    if module is None:
        return None
    if (file := module_file(course.root, module)) is None:
        missing = say("function.spec.no-script", file=module.replace(".", "/") + ".py")
        raise course.error(exercise, ("criteria", key, "reference"), missing)
    texts = with_imports(course.root, [module])
    return CourseProgram({str(exercise.program): texts.pop(file), **texts}, (SCRIPT,))


def wrong_script(course: Course, exercise: Exercise, key: str, mistake: str) -> CourseProgram | None:
    dotted = exercise.mistakes[mistake].variant
    return (
        course_script(course, exercise, key, dotted) if dotted and module_file(course.root, dotted) else None
    )


@dataclass(frozen=True)
class TrialPlan:
    holds: Callable[[ProgramProxy, ProgramProxy, Example], Any]
    steps: Mapping[str, int]
    examples: Sequence[Example]
    needs_reference: bool
    reference: CourseProgram | None
    variants: Sequence[tuple[str, CourseProgram]]  # with their mistake


class UnrecordedError(Exception):
    """The property asks the reference something whose result was not frozen."""


class _Recorded(Runner):
    def perform(self, calls: Sequence[Call]) -> None:
        """A pack of format 1 recorded an array as a list and a fraction as a float."""
        known = {_flattened(call): outcome for call, outcome in self.outcomes.items()}
        found = {call: known[flat] for call in calls if (flat := _flattened(call)) in known}
        if calls[0] not in found:
            raise UnrecordedError
        self.outcomes.update(found)


def _flattened(call: Call) -> Call:
    arguments = pack(unpack(msgspec.json.decode(call.arguments), lists=True))
    return msgspec.structs.replace(call, arguments=msgspec.json.encode(arguments))


class ReferenceRunners(ExitStack):
    """Runs the course's own programs for one job. What they return is kept for the next."""

    def __init__(self, course: Course, exercise: Exercise, sandbox: Sandbox) -> None:
        super().__init__()
        self._course, self._exercise, self._sandbox = course, exercise, sandbox
        self._runners: dict[Load, Runner] = {}

    def subject(self, model: CourseProgram) -> Subject:
        scripts = [Script(file, text) for file, text in model.files.items()]
        support = self._course.support_files(self._exercise)
        load = load_of(scripts, () if SCRIPT in model.changed else self._exercise.functions, support)
        if load not in self._runners:
            kept: dict[Call, Outcome] = once(self._course, (load, *support.items()), dict)
            self._runners[load] = self.enter_context(
                Runner(self._sandbox, load, data_files(support), kept, strict=True)
            )
            self.callback(_forget_mishaps, self._runners[load])
        return Subject(self._runners[load])

    def trial(self, key: str, plan: TrialPlan) -> Trial | None:
        """None if it needs the reference's results, and the course has neither those nor the reference."""
        stored = frozen(self._course, self._exercise, key)
        if plan.reference:
            reference = self.subject(plan.reference)
        elif plan.needs_reference and not (stored and stored.expected):
            return None
        else:
            reference = Subject(
                _Recorded(self._sandbox, Load((), ()), outcomes=dict(stored.expected if stored else ()))
            )
        return Trial(plan.holds, plan.steps, reference, plan.examples)


def _forget_mishaps(runner: Runner) -> None:
    """What the machine's load may have caused must not be held against the next job."""
    for call in runner.stopped:
        del runner.outcomes[call]


def course_functions(
    course: Course, exercise: Exercise
) -> tuple[CourseProgram | None, list[tuple[str, CourseProgram]]]:
    if (reference := reference_functions(course, exercise)) is None:
        return None, []
    forms = {id: wrong_functions(course, exercise, reference, id) for id in exercise.mistakes}
    return reference, [(id, model) for id in forms for model in forms[id]]
