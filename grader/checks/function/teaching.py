"""A program's published interface, its starter file and its model answer."""

import textwrap
from collections.abc import Sequence

from grader.checks.base import Starter, Worked
from grader.checks.function.feedback import heading
from grader.checks.function.spec import Spec
from grader.course.load import Course
from grader.course.modules import module_file, with_imports
from grader.course.spec import Exercise
from grader.model.exhibits import Verbatim
from grader.model.messages import Translator, say


def _is_first(exercise: Exercise, key: str) -> bool:
    return key == next(key for key, spec in exercise.criteria.items() if isinstance(spec, Spec))


def starter(course: Course, exercise: Exercise, keys: Sequence[str], t: Translator) -> list[Starter]:
    """Where comments earn points, writing them is left to the student."""
    marks_comments = any(criterion.check == "comments" for criterion in exercise.criteria.values())
    lines = []
    for name, function in exercise.functions.items():
        lines += ["", "", f"def {heading(exercise, name)}:"]
        if function.doc and not marks_comments:
            lines += textwrap.wrap(t(function.doc), 100, initial_indent="    # ", subsequent_indent="    # ")
        lines.append("    raise NotImplementedError")
    return [Starter(str(exercise.program), "\n".join(lines) + "\n", opening(exercise, t))]


def opening(exercise: Exercise, t: Translator) -> str:
    return f"# {' '.join(t(exercise.title).split())}\n# grader show {exercise.id}\n"


def worked(course: Course, exercise: Exercise, key: str) -> Worked:
    """The reference's source goes with the first criterion."""
    references = [function.reference for function in exercise.functions.values() if function.reference]
    modules = dict.fromkeys(name.rpartition(".")[0] for name in references)
    return Worked(
        say("function.model"), steps=listings(course, list(modules) if _is_first(exercise, key) else [])
    )


def listings(course: Course, modules: Sequence[str]) -> tuple[Verbatim, ...]:
    texts = with_imports(course.root, modules)
    files = filter(None, (module_file(course.root, module) for module in modules))
    return tuple(Verbatim(say("function.listing", file=file), texts[file]) for file in files)
