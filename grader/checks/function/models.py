"""The course's own programs, right and wrong. They run in the sandbox too, in children of their own."""

from collections.abc import Mapping
from dataclasses import dataclass

from grader.checks.function.examples import resolved
from grader.course.load import Course
from grader.course.modules import module_file, with_imports
from grader.course.spec import Exercise
from grader.model.messages import say
from grader.runtime.protocol import SCRIPT


@dataclass(frozen=True)
class Model:
    files: Mapping[str, str]  # as they could be handed in; the first is the program
    changed: tuple[str, ...] = ()  # the functions in which it differs from the reference


def of_functions(course: Course, exercise: Exercise) -> Model | None:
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
    return Model({str(exercise.program): "\n".join(lines), **with_imports(course.root, modules)})


def wrong_functions(course: Course, exercise: Exercise, reference: Model, mistake: str) -> list[Model]:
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
        models.append(Model(files, changed))
    return models


def of_script(course: Course, exercise: Exercise, key: str, module: str | None) -> Model | None:
    """A module of the course, run as a script."""
    if module is None:
        return None
    if (file := module_file(course.root, module)) is None:
        missing = say("function.spec.no-script", file=module.replace(".", "/") + ".py")
        raise course.error(exercise, ("criteria", key, "reference"), missing)
    texts = with_imports(course.root, [module])
    return Model({str(exercise.program): texts.pop(file), **texts}, (SCRIPT,))


def wrong_script(course: Course, exercise: Exercise, key: str, mistake: str) -> Model | None:
    dotted = exercise.mistakes[mistake].variant
    return of_script(course, exercise, key, dotted) if dotted and module_file(course.root, dotted) else None
