"""The starter file and the worked solution of questions."""

import json
import re
import textwrap
from collections.abc import Sequence

from grader.checks.answer.frozen import FROZEN
from grader.checks.answer.sheet import FILE
from grader.checks.answer.spec import questions, solutions, solved, witnesses
from grader.checks.teaching import Starter, Worked
from grader.course.load import Course
from grader.course.spec import Exercise
from grader.course.statement import statement
from grader.model.messages import Text, Translator, Words, say


def form(course: Course, exercise: Exercise, key: str) -> Words | None:
    """Witnesses have none of their own: their question tells both, so as to betray neither."""
    if key in witnesses(exercise):
        return None
    spec = questions(exercise)[key]
    if spec.model:
        return say("form.prose")
    if spec.witnesses:
        yes, no = spec.witnesses.if_yes, spec.witnesses.if_no
        if_yes, if_no = (solved(course, exercise, name).kind.form() for name in (yes, no))
        return say("form.witnessed", yes=yes, no=no, if_yes=if_yes, if_no=if_no)
    return solved(course, exercise, key).kind.form()


def starter(course: Course, exercise: Exercise, keys: Sequence[str], t: Translator) -> list[Starter]:
    lines = ["", f"# {t(exercise.title)}", f"{exercise.id}:"]
    for key in keys:
        spec = questions(exercise)[key]
        if words := form(course, exercise, key):
            lines += _comment(
                f"{t(spec.title).rstrip('.')}{'' if t(spec.title)[-1] == '?' else '.'} {t(words)}", "  "
            )
            lines.append(f"  {key}: |" if spec.model else f"  {key}:")
            for blank in () if spec.model else solved(course, exercise, key).kind.blanks():
                lines.append(f"    {blank}:" if re.fullmatch(r"[^\W\d]\w*", blank) else f'    "{blank}":')
            if spec.witnesses:
                lines += [f"  {spec.witnesses.if_yes}:", f"  {spec.witnesses.if_no}:"]
    opening = [line for paragraph in t(say("answer.opening")).splitlines() for line in _comment(paragraph)]
    return [Starter(FILE, "\n".join(lines) + "\n", "\n".join(opening) + "\n")]


def _comment(text: str, indent: str = "") -> list[str]:
    prefix = f"{indent}# "
    return textwrap.wrap(text, 100, initial_indent=prefix, subsequent_indent=prefix, break_on_hyphens=False)


def worked(course: Course, exercise: Exercise, key: str) -> Worked | None:
    spec = questions(exercise)[key]
    if spec.solver == FROZEN:
        return None
    if spec.model:
        computed = solutions(course, exercise, spec.solver).get(key) if spec.solver else None
        model = with_data(course, exercise, spec.model)
        return Worked(model, steps=tuple(computed.steps if computed else ()), rubric=spec.rubric)
    answer = solved(course, exercise, key)
    kind = answer.kind
    if answer.value is None:
        return Worked(say("answer.moot"))
    text, *also = dict.fromkeys(kind.write(value) for value in (answer.value, *answer.also))
    drawings = kind.draw(kind.read(text), say("answer.model"))
    return Worked(text, tuple(also), (*answer.steps, *drawings), spec.rubric)


def with_data(course: Course, exercise: Exercise, text: Text) -> Text:
    """Filled in as a statement is."""
    alone = Exercise.model_construct(
        id=exercise.id, title=exercise.title, statement=text, data=exercise.data, criteria={}
    )
    return Text(statement(course, alone, "en"), statement(course, alone, "fr"))


def variant_line(variant: str, t: Translator) -> str:
    """What opens the starter of a variant."""
    name = variant if re.fullmatch(r"\w[\w@.+-]*", variant) else json.dumps(variant, ensure_ascii=False)
    return "\n".join([*_comment(t.say("variant.opening", variant=name)), f"variant: {name}", "", ""])
