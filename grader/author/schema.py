"""The JSON Schemas of a course's YAML files, for editors."""

import json
from copy import deepcopy
from typing import Any

from pydantic import BaseModel
from pydantic.json_schema import models_json_schema

from grader.author.verify import Anchors
from grader.checks import BUILT_IN, built_in, check_named
from grader.course.document import sources_of
from grader.course.load import Course
from grader.course.spec import CourseSettings, Exercise

KINDS = ("exercise", "course", "anchors")


def schema_text(kind: str, course: Course | None = None) -> str:
    """The schema as JSON. With a `course`, it also describes that course's own checks, and allows partial
    specs if it extends another.
    """
    schema = (
        _exercise(course)
        if kind == "exercise"
        else (CourseSettings if kind == "course" else Anchors).model_json_schema()
    )
    if course and sources_of(course.root).courses:
        schema = _as_changes(schema)
    schema = {"$schema": "https://json-schema.org/draft/2020-12/schema", **schema}
    return json.dumps(schema, indent=1, ensure_ascii=False) + "\n"


def _as_changes(schema: Any) -> Any:
    """For a course that extends another: nothing is required, and `null` removes an entry."""
    if isinstance(schema, list):
        return list(map(_as_changes, schema))
    if not isinstance(schema, dict):
        return schema
    parts = {key: _as_changes(part) for key, part in schema.items()}
    if isinstance(parts.get("required"), list):
        del parts["required"]
    if isinstance(entry := parts.get("additionalProperties"), dict):
        parts["additionalProperties"] = {"anyOf": [entry, {"type": "null"}]}
    return parts


def _exercise(course: Course | None) -> dict[str, Any]:
    """The schema of a spec as it is typed: the id comes from the file's name, and `each` can supply any
    criterion's setting.
    """
    models = {name: built_in(name).model for name in BUILT_IN if name != "withheld"}
    if course:
        models |= {name: check_named(course, name).model for name in course.settings.checks}
    every: list[type[BaseModel]] = [Exercise, *models.values()]
    references, whole = models_json_schema([(model, "validation") for model in every])
    definitions = whole["$defs"]

    def taken(model: Any) -> Any:
        return deepcopy(definitions[references[model, "validation"]["$ref"].rpartition("/")[2]])

    for name, model in models.items():
        settings = definitions[f"check-{name}"] = {**taken(model), "title": name, "required": []}
        settings["properties"]["check"] = {"const": name}
    criterion = {"anyOf": [{"$ref": f"#/$defs/check-{name}"} for name in models]}
    exercise = taken(Exercise)
    exercise["required"].remove("id")
    fields = exercise["properties"]
    fields["each"] = fields["criteria"]["additionalProperties"] = criterion
    fields["mistakes"] = {"anyOf": [fields["mistakes"], {"type": "array", "items": {"type": "string"}}]}
    for name in ("Criterion", *(reference["$ref"].rpartition("/")[2] for reference in references.values())):
        definitions.pop(name, None)
    return {**exercise, "$defs": definitions}
