"""The course's own programs, right and wrong. They run in the sandbox too, in children of their own."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from contextlib import ExitStack
from typing import TYPE_CHECKING

import msgspec

from grader.checks.function.trial import Subject
from grader.checks.programs import CourseProgram, once, resolved
from grader.course.load import Course
from grader.course.modules import module_file, with_imports
from grader.course.spec import Exercise
from grader.model.messages import say
from grader.model.scripts import Script
from grader.model.values import pack, unpack
from grader.runtime.client import Runner, data_files, load_of
from grader.runtime.protocol import SCRIPT, Call, Load, Outcome, Source

if TYPE_CHECKING:
    from grader.sandbox import Sandbox


def reference_functions(course: Course, exercise: Exercise) -> CourseProgram | None:
    """A script that imports each published function and class from the course. None if there is
    no reference.
    """
    lines, modules = [], []
    for name, function in exercise.definitions.items():
        if function.reference:
            section = "classes" if name in exercise.classes else "functions"
            resolved(course, exercise, (section, name, "reference"), function.reference)
            module, _, attribute = function.reference.rpartition(".")
            lines += [f"import {module} as _module", f"{name} = _module.{attribute}"]
            modules.append(module)
    if not lines:
        return None
    return CourseProgram({str(exercise.program): "\n".join(lines), **with_imports(course.root, modules)})


def wrong_functions(
    course: Course, exercise: Exercise, reference: CourseProgram, mistake: str
) -> list[CourseProgram]:
    """The reference as it would be with this mistake, once for each of its forms."""
    dotted, at = exercise.mistakes[mistake].variant, ("mistakes", mistake, "variant")
    if not dotted or module_file(course.root, dotted):
        return []
    wrong_version = resolved(course, exercise, at, dotted)
    module, _, attribute = dotted.rpartition(".")
    forms = (
        {f"[{i}]": form for i, form in enumerate(wrong_version)}
        if isinstance(wrong_version, list)
        else {"": wrong_version}
    )
    program, models = str(exercise.program), []
    for index, form in forms.items():
        changed = tuple(form if isinstance(form, Mapping) else exercise.definitions)
        if not set(changed) <= exercise.definitions.keys() or (callable(form) and len(changed) > 1):
            raise course.error(exercise, at, say("function.spec.variant", known=tuple(exercise.definitions)))
        lines = [reference.files[program], f"import {module} as _module"]
        for name in changed:
            lines.append(f"{name} = _module.{attribute}{index}" + ("" if callable(form) else f"[{name!r}]"))
        files = {**reference.files, **with_imports(course.root, [module]), program: "\n".join(lines)}
        models.append(CourseProgram(files, changed))
    return models


class UnrecordedError(Exception):
    """The property made a call to the reference whose result is not in the pack."""


class _Recorded(Runner):
    def perform(self, calls: Sequence[Call]) -> None:
        """Looks calls up in flattened form, since a pack of format 1 recorded an array as a list and a
        fraction as a float.
        """
        known = {_flattened(call): outcome for call, outcome in self.outcomes.items()}
        found = {call: known[flat] for call in calls if (flat := _flattened(call)) in known}
        if calls[0] not in found:
            raise UnrecordedError
        self.outcomes.update(found)


def _flattened(call: Call) -> Call:
    arguments = pack(unpack(msgspec.json.decode(call.arguments), lists=True))
    return msgspec.structs.replace(call, arguments=msgspec.json.encode(arguments))


class ReferenceRunners(ExitStack):
    """Runs the course's own programs for one job. Their results are kept for later jobs."""

    def __init__(self, course: Course, exercise: Exercise, sandbox: Sandbox) -> None:
        super().__init__()
        self.course, self.exercise, self.sandbox = course, exercise, sandbox
        self._runners: dict[Load, Runner] = {}
        self._support = course.support_files(exercise)
        self._edited: dict[float | None, Runner] = {}  # by their limit

    def subject(self, program: CourseProgram) -> Subject:
        if (load := self._load(program)) not in self._runners:
            kept: dict[Call, Outcome] = once(self.course, (load, *self._support.items()), dict)
            self._runners[load] = self._runner(load, kept)
            self.callback(_forget_mishaps, self._runners[load])
        return Subject(self._runners[load])

    def scratch_subject(self, program: CourseProgram) -> Subject:
        """A subject whose results are not kept after this job."""
        return Subject(self._runner(self._load(program)))

    def edited_subject(
        self, program: CourseProgram, files: Mapping[str, str], cpu_seconds: float | None = None
    ) -> Subject:
        """The program with these files replaced or added. Edited programs share one child, so each is valid
        only until the next.
        """
        load = self._load(program)
        sources = {source.file: source for source in load.sources}
        for file, text in files.items():
            modules = sources[file].modules if file in sources else (file.removesuffix(".py"),)
            sources[file] = Source(file, modules, text)
        load = Load(tuple(sources.values()), load.wanted)
        if cpu_seconds in self._edited:
            self._edited[cpu_seconds].reload(load)
        else:
            self._edited[cpu_seconds] = self._runner(load, cpu_seconds=cpu_seconds)
        return Subject(self._edited[cpu_seconds])

    def recorded_subject(self, outcomes: Iterable[tuple[Call, Outcome]]) -> Subject:
        """A pack's stand-in for the reference."""
        return Subject(_Recorded(self.sandbox, Load((), ()), outcomes=dict(outcomes)))

    def _load(self, program: CourseProgram) -> Load:
        def make() -> Load:
            scripts = [Script(file, text) for file, text in program.files.items()]
            return load_of(
                scripts, () if SCRIPT in program.changed else self.exercise.definitions, self._support
            )

        return once(self.course, ("load", self.exercise.id, program.changed, *program.files.items()), make)

    def _runner(
        self, load: Load, outcomes: dict[Call, Outcome] | None = None, cpu_seconds: float | None = None
    ) -> Runner:
        files = data_files(self._support)
        runner = Runner(self.sandbox, load, files, outcomes, strict=True, cpu_seconds=cpu_seconds)
        return self.enter_context(runner)


def _forget_mishaps(runner: Runner) -> None:
    """Drops the outcomes of calls that killed a child, so that a busy machine does not affect the
    next job.
    """
    for call in runner.stopped:
        del runner.outcomes[call]


def course_functions(
    course: Course, exercise: Exercise
) -> tuple[CourseProgram | None, list[tuple[str, CourseProgram]]]:
    """The reference, and its wrong version for each known mistake."""

    def make() -> tuple[CourseProgram | None, list[tuple[str, CourseProgram]]]:
        if (reference := reference_functions(course, exercise)) is None:
            return None, []
        forms = {id: wrong_functions(course, exercise, reference, id) for id in exercise.mistakes}
        return reference, [(id, program) for id in forms for program in forms[id]]

    return once(course, ("programs", exercise.id), make)
