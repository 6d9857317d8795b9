"""A statement is Markdown, in which `{{ name }}` and `{{ name | table }}` show the exercise's data."""

import re
from collections.abc import Mapping
from functools import partial

from grader.course.data import Grid
from grader.course.load import Course
from grader.course.spec import Exercise, Interface, MethodDefinition
from grader.model.messages import Lang, Text, Translator, say

_MARK = re.compile(r"\{(?=[{%#])")  # what starts a tag of a template


def escaped(text: str) -> str:
    """A statement that shows this text as it is, template marks included."""
    return _MARK.sub('{{ "{" }}', text)


def statement(course: Course, exercise: Exercise, lang: Lang) -> str:
    source = exercise.statement[lang] + _interface(exercise, lang)
    if not _MARK.search(source):
        return source.removesuffix("\n")  # as Jinja would
    from jinja2 import StrictUndefined, TemplateError
    from jinja2.sandbox import SandboxedEnvironment

    environment = SandboxedEnvironment(undefined=StrictUndefined, finalize=partial(_show, lang=lang))
    environment.filters["table"] = partial(_table, lang=lang)
    try:
        return environment.from_string(source).render(exercise.data)
    except (TemplateError, ValueError, TypeError, AttributeError) as error:
        raise course.error(exercise, ["statement"], say("spec.statement", problem=str(error))) from error


def _interface(exercise: Exercise, lang: Lang) -> str:
    if not exercise.program:
        return ""
    t = Translator(lang)
    id = "statement.functions" if exercise.definitions else "statement.script"
    lines = ["", "", t.say(id, file=exercise.program), ""]
    lines += [f"- {_heading(name, function, lang)}" for name, function in exercise.functions.items()]
    for name, definition in exercise.classes.items():
        lines.append(f"- {t.say('statement.class')} {_heading(name, definition, lang)}")
        if names := tuple(f"`{attribute}`" for attribute in definition.attributes):
            lines.append(f"  - {t.say('statement.attributes', count=len(names), names=names)}")
        lines += [f"  - {_heading(each, method, lang)}" for each, method in definition.methods.items()]
    return "\n".join(lines)


def _heading(name: str, interface: Interface, lang: Lang) -> str:
    result = interface.result_type if isinstance(interface, MethodDefinition) else None
    doc = " ".join(interface.doc[lang].split()) if interface.doc else ""
    return f"`{name}({', '.join(interface.arguments)}){f' -> {result}' if result else ''}` {doc}"


def _show(value: object, lang: Lang) -> str:
    if isinstance(value, list):
        items = [_show(item, lang) for item in value]
        return (" ; " if any(re.fullmatch(r"-?\d+,\d+", item) for item in items) else ", ").join(items)
    if isinstance(value, Mapping):
        return ", ".join(f"`{name}` ({_show(item, lang)})" for name, item in value.items())
    text = f"{value:.10g}" if isinstance(value, float) else str(value)
    return text.replace(".", ",") if lang == "fr" and re.fullmatch(r"[<>≤≥]?-?\d+\.\d+", text) else text


def _table(text: str, lang: Lang) -> str:
    grid = Grid.parse(text)
    rows = (grid.header, ("---",) * len(grid.header), *grid.rows)
    return "\n" + "".join(f"| {' | '.join(_show(cell, lang) for cell in row)} |\n" for row in rows)


def with_data(course: Course, exercise: Exercise, text: Text) -> Text:
    """Fills the exercise's data into `text`, in the same way as into a statement."""
    alone = Exercise.model_construct(
        id=exercise.id, title=exercise.title, statement=text, data=exercise.data, criteria={}
    )
    return Text(statement(course, alone, "en"), statement(course, alone, "fr"))
