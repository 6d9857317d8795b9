"""What is generated from the questions: the starter file, the worked solution and the samples
for `verify`.
"""

import json
import re
import textwrap
from collections.abc import Iterator, Mapping, Sequence

from grader.checks.answer.frozen import FROZEN
from grader.checks.answer.kind import localised
from grader.checks.answer.sheet import FILE
from grader.checks.answer.spec import questions, solutions, solved, witnesses
from grader.checks.base import SampleSubmission, Starter, Worked
from grader.course.load import Course
from grader.course.spec import Exercise
from grader.course.statement import with_data
from grader.model.messages import Text, Translator, Words, say


def answer_form(course: Course, exercise: Exercise, key: str) -> Words | None:
    """How to write the answer. A witness has no form of its own: its question describes both, to hide which
    is right.
    """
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
        if words := answer_form(course, exercise, key):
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
    shown = tuple(kind.typeset(kind.read(each)) or localised(each) for each in (text, *also))
    if shown == tuple(Text(each, each) for each in (text, *also)):
        shown = ()
    return Worked(text, tuple(also), (*answer.steps, *drawings), spec.rubric, shown)


def variant_line(variant: str, t: Translator) -> str:
    """The lines that open a variant's starter file."""
    name = variant if re.fullmatch(r"\w[\w@.+-]*", variant) else json.dumps(variant, ensure_ascii=False)
    return "\n".join([*_comment(t.say("variant.opening", variant=name)), f"variant: {name}", "", ""])


def samples(course: Course, exercise: Exercise, keys: Sequence[str]) -> Iterator[SampleSubmission]:
    """Answer sheets with the model answers and with each known mistake, as a student would type them."""
    automatic = [key for key in keys if not questions(exercise)[key].model]
    answers = {key: solved(course, exercise, key) for key in automatic}
    arising = {key: answer for key, answer in answers.items() if answer.value is not None}
    right = {key: answer.kind.write(answer.value) for key, answer in arising.items()}
    yield SampleSubmission(_sheet(exercise, right), tuple(answers))
    for key, answer in arising.items():
        for other in answer.also:
            yield SampleSubmission(_sheet(exercise, {**right, key: answer.kind.write(other)}), (key,))
        for mistake, slip in answer.slips.items():
            if mistake in exercise.mistakes and slip is not None:
                yield SampleSubmission(
                    _sheet(exercise, {**right, key: answer.kind.write(slip)}), (key,), mistake
                )


def _sheet(exercise: Exercise, typed: Mapping[str, str]) -> dict[str, bytes]:
    lines = [f"{exercise.id}:", *(f"  {key}: {text}" for key, text in typed.items())]
    return {FILE: "\n".join(lines).encode()}
