"""An exercise being rewritten for a pack. The draft starts empty, so nothing secret is in it by default."""

from __future__ import annotations

from collections.abc import Callable, Collection
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from pydantic import BaseModel

from grader.course.load import Course
from grader.course.spec import Criterion, Exercise
from grader.course.statement import escaped, with_data
from grader.course.support import laid_name
from grader.model.messages import Text, engine_templates

if TYPE_CHECKING:
    from grader.course.public_code import PublicCode
    from grader.sandbox import Sandbox


@dataclass
class PackDraft:
    course: Course
    exercise: Exercise
    code: PublicCode
    sandbox: Callable[[], Sandbox]
    with_answers: bool
    barred: frozenset[str] = frozenset()  # the keys that need a criterion which the pack cannot check
    criteria: dict[str, dict[str, Any]] = field(default_factory=dict)
    data: dict[str, Any] = field(default_factory=dict)
    files: dict[str, bytes] = field(default_factory=dict)
    mistakes: set[str] = field(default_factory=set)  # the mistakes that the pack can still name
    with_variant: set[str] = field(default_factory=set)  # those of them whose `variant` it holds
    withheld: set[str] = field(default_factory=set)  # the keys that it cannot check
    private: set[str] = field(default_factory=set)  # the modules that it lacks to check more
    is_inexact: bool = False  # some criterion that it checks may earn different points in the full course

    def takes(self, name: str) -> bool:
        """Adds the function that a criterion names to the pack, if its module is public. Returns whether it
        is.
        """
        module = name.rpartition(".")[0]
        if not self.code.offer(name):
            self.private.add(module)
        return module not in self.private

    @property
    def folder(self) -> str:
        """Where the spec lies in the pack."""
        return f"exercises/specs/{self.exercise.id}"

    def take_file(self, path: str) -> str:
        """Packs a file that is named from the spec's folder, and returns the path for the pack's spec."""
        name = laid_name(path)
        self.files[f"{self.folder}/{name}"] = self.course.beside(self.exercise, path).read_bytes()
        return name

    def copy(self, key: str, *names: str) -> None:
        """Copies a criterion into the draft, with only these of its check's own settings."""
        self.criteria[key] = settings(self.exercise.criteria[key], (*Criterion.model_fields, *names))

    def copy_whole(self, key: str) -> None:
        """Copies a criterion into the draft, as its author wrote it."""
        self.copy(key, *self.exercise.criteria[key].model_fields_set)

    def withhold(self, key: str) -> None:
        self.criteria[key] = outline(self.exercise.criteria[key]) | {"check": "withheld"}
        self.withheld.add(key)


def outline(criterion: Criterion) -> dict[str, Any]:
    """The settings that any criterion may show, unless it is hidden."""
    return {"check": criterion.check, "title": plain(criterion.title), "points": criterion.points}


def settings(model: BaseModel, names: Collection[str]) -> dict[str, Any]:
    """Those of the named settings that the author set, as plain YAML values."""
    kept = (name for name in type(model).model_fields if name in names and name in model.model_fields_set)
    return {name: plain(getattr(model, name)) for name in kept}


def plain(value: Any) -> Any:
    if isinstance(value, BaseModel):
        return settings(value, value.model_fields_set)
    if isinstance(value, Text):
        return {"en": value.en, "fr": value.fr}
    if isinstance(value, dict):
        return {key: plain(item) for key, item in value.items()}
    return [plain(item) for item in value] if isinstance(value, list | tuple) else value


def wording(id: str) -> Any:
    """One of the engine's messages in both languages, for use in a spec."""
    return plain(engine_templates()[id])


def as_shown(course: Course, exercise: Exercise, text: Text) -> dict[str, str]:
    """The text with its data filled in, so that the pack need not hold them. Template marks are escaped."""
    shown = with_data(
        course, exercise, Text(text.en + "\n", text.fr + "\n")
    )  # a template loses its last line end
    return {lang: escaped(each) for lang, each in plain(shown).items()}
