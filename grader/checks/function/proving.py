"""What `verify` is given for programs: the reference and its variants, and the examples' variety."""

import ast
from collections import Counter
from collections.abc import Iterator, Sequence
from string import Formatter

from grader.checks.function.freezing import plan_of, rehearse
from grader.checks.function.spec import Tried
from grader.checks.proving import Specimen, Variety
from grader.course.load import Course
from grader.course.modules import with_imports
from grader.course.spec import Exercise
from grader.model.errors import UserError
from grader.model.messages import engine_templates, say
from grader.sandbox import Sandbox

_FORM = ("header", "comments", "types")


def specimens(course: Course, exercise: Exercise, keys: Sequence[str]) -> Iterator[Specimen]:
    """The reference is held to the exercise's criteria of form too."""
    form = [key for key, criterion in exercise.criteria.items() if criterion.check in _FORM]
    groups: dict[tuple[str, tuple[tuple[str, str], ...]], list[str]] = {}
    for key in keys:
        plan = plan_of(course, exercise, key)
        if plan.reference is None:
            raise course.error(exercise, ("criteria", key), say("function.spec.no-reference"))
        _check_messages(course, exercise, key)
        for mistake, model in (("", plan.reference), *plan.variants):
            groups.setdefault((mistake, tuple(model.files.items())), []).append(key)
    for (mistake, files), group in groups.items():
        encoded = {name: text.encode() for name, text in files}
        yield Specimen(encoded, (*group, *([] if mistake else form)), mistake)


def variety(course: Course, exercise: Exercise, key: str, sandbox: Sandbox) -> Variety:
    spec = exercise.criteria[key]
    assert isinstance(spec, Tried)
    attempts = rehearse(course, exercise, key, sandbox)
    outcomes = Counter(repr([made.outcome for made in attempt.made]) for attempt in attempts)
    return Variety(len(attempts), spec.examples if spec.draws(exercise) else 0, max(outcomes.values()))


def _check_messages(course: Course, exercise: Exercise, key: str) -> None:
    """A property's words are needed only when it fails, so no specimen can be relied on to show them all."""
    module = getattr(exercise.criteria[key], "property", "").rpartition(".")[0]
    templates = {**engine_templates(), **course.templates}
    for file, text in with_imports(course.root, [module]).items():
        for node in ast.walk(ast.parse(text)):
            match node:
                case ast.Call(ast.Name("say"), [ast.Constant(str(id))], keywords):
                    given = {keyword.arg for keyword in keywords}
                    texts = (templates[id].en, templates[id].fr) if id in templates else ()
                    fields = {name for each in texts for _, name, _, _ in Formatter().parse(each) if name}
                    if not texts or (None not in given and fields - given):
                        problem = say("function.spec.message", id=id)
                        raise UserError(
                            say("spec.at", file=str(course.root / file), line=node.lineno, problem=problem)
                        )
