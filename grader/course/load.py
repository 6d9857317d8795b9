"""Reads a course folder: `exercises/course.yaml`, one spec per exercise, and message templates."""

import re
from collections.abc import Callable, Container, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from grader.course.document import Document, Keys, sources_of
from grader.course.modules import FOLDERS, resolve
from grader.course.spec import Assignment, CourseSettings, Criterion, Exercise, Problem
from grader.course.support import listed_paths, private_paths, support_paths
from grader.model.errors import UserError
from grader.model.lazy import LazyMapping
from grader.model.messages import Message, Text, read_templates, say

SETTINGS, ANCHORS = "exercises/course.yaml", "exercises/anchors.yaml"
# These keys at any depth, in a block or between braces.
_ID_OR_FILES = re.compile(rb"[\n\r{,][^\w\n]*(?:id|files)[\"' ]*:")

CriterionModels = Mapping[str, Callable[[], type[Criterion]]]


@dataclass(frozen=True, eq=False)
class Course:
    root: Path
    settings: CourseSettings
    exercises: Mapping[str, Exercise]
    templates: Mapping[str, Text]
    spec_paths: Mapping[str, Path] = field(default_factory=dict)  # by exercise
    support: Mapping[str, Mapping[str, Path]] = field(default_factory=dict)  # by exercise, its `files`

    @property
    def folders(self) -> list[Path]:
        """The folders that student code must not read: this course's, and those of the courses that it
        extends.
        """
        roots = (self.root, *map(Path, sources_of(self.root).courses))
        return [root / name for root in roots for name in FOLDERS]

    def error(self, exercise: Exercise, at: Keys, problem: Message) -> UserError:
        """An error in the exercise's spec, at the keys `at`, for a problem that shows only when the spec is
        used.
        """
        return Document(self.spec_paths[exercise.id]).error(at, problem)

    def settings_error(self, at: Keys, problem: Message) -> UserError:
        return Document(self.root / SETTINGS).error(at, problem)

    @staticmethod
    def unloadable(name: str, error: Exception) -> Message:
        """Words why `resolve` failed, without the private package name under which the course is imported."""
        problem = re.sub(r"_grader_course_\w+\.", "", f"{type(error).__name__}: {error}")
        return say("spec.no-solver", name=name, problem=problem)

    def beside(self, exercise: Exercise, path: str) -> Path:
        """Resolves a path that is relative to the exercise's spec."""
        return self.spec_paths[exercise.id].parent / path

    def support_files(self, exercise: Exercise) -> dict[str, bytes]:
        """The exercise's `files`, by the names that they have beside the work."""
        return {name: path.read_bytes() for name, path in self.support.get(exercise.id, {}).items()}

    def resolve(self, name: str) -> Any:
        """The function or class that a spec names, such as `reference.trees.entropy`."""

        def beside() -> dict[str, bytes]:
            with_files = (self.exercises[id] for id, files in self.support.items() if files)
            naming = (each for each in with_files if repr(name) in repr(each))
            return next(map(self.support_files, naming), {})

        return resolve(self.root, name, beside)

    def reads_scripts(self, ids: Iterable[str]) -> bool:
        return any(each.reads_scripts for id in ids for each in self.exercises[id].criteria.values())

    def reads_sheet(self, ids: Iterable[str]) -> bool:
        return any(each.reads_sheet for id in ids for each in self.exercises[id].criteria.values())

    def require_libraries(self, ids: Iterable[str]) -> None:
        """Raises if one of `libraries` is lacking, unless these exercises run no code."""
        if self.reads_scripts(ids):
            packages = dict.fromkeys(name.partition(".")[0] for name in self.settings.libraries)
            if lacking := [name for name in packages if not name or find_spec(name) is None]:
                raise UserError(*(say("course.no-library", name=name) for name in lacking))

    def assignment(self, name: str) -> Assignment:
        """A named assignment, or one made of exercise ids joined by commas."""
        if name in self.settings.assignments:
            return self.settings.assignments[name]
        ids = tuple(dict.fromkeys(part.strip() for part in name.split(",")))
        for id in ids:
            if id not in self.exercises:
                raise UserError(say("course.no-assignment", name=id, known=tuple(self.settings.assignments)))
        title = self.exercises[ids[0]].title if len(ids) == 1 else Text(", ".join(ids), ", ".join(ids))
        return Assignment.model_construct(title=title, exercises=ids)


def read_settings(root: Path) -> Course:
    """The course without its exercises, which cannot be read before its own kinds of check are known."""
    root = root.resolve()
    if not (root / SETTINGS).is_file():
        raise UserError(say("course.not-found", path=str(root)))
    index = Document(root / SETTINGS)
    return Course(root, index.validate(CourseSettings, index.content), {}, {})


def read_course(bare: Course, models: CriterionModels, lazy: bool = False) -> Course:
    """Adds the exercises to what `read_settings` returned. `models` gives each check's criterion model.

    If `lazy`, a spec may be read, and its errors raised, only when its exercise is first asked for.
    """
    root, folder = bare.root, bare.root / "exercises"
    support: dict[str, dict[str, Path]]
    if lazy and (paths := _plain_specs(folder)):
        exercises = _exercises(bare, LazyMapping(paths, lambda id: Document(paths[id])), models)
        support = {id: {} for id in paths}
    else:
        specs = _by_id(spec_documents(folder))
        paths = {id: spec.path for id, spec in specs.items()}
        exercises = dict(_exercises(bare, specs, models))
        private = {root / SETTINGS, root / ANCHORS, *paths.values()}
        private |= {path for id in specs for path in private_paths(root, specs[id], exercises[id])}
        support = {id: support_paths(root, specs[id], exercises[id], private) for id in specs}
    for name, assignment in bare.settings.assignments.items():
        for position, id in enumerate(assignment.exercises):
            if id not in exercises:
                raise bare.settings_error(
                    ["assignments", name, "exercises", position], say("spec.no-exercise", id=id)
                )
    templates = read_templates(folder.rglob("messages.yaml"))
    return Course(root, bare.settings, exercises, templates, paths, support)


def _plain_specs(folder: Path) -> dict[str, Path]:
    """The specs by id, if the files' names are enough to tell: none is repeated, and no file has the key `id`
    or `files`. Otherwise nothing.
    """
    paths = _yaml_files(folder)
    by_id = {path.stem: path for path in sorted(paths, key=lambda path: path.stem)}
    text = b"".join(b"\n" + path.read_bytes() for path in paths).replace(b"\0", b"")  # in case of UTF-16
    return {} if len(by_id) < len(paths) or _ID_OR_FILES.search(text) else by_id


def _by_id(specs: Iterable[Document]) -> dict[str, Document]:
    found: dict[str, Document] = {}
    for spec in specs:
        if found.setdefault(id := spec_id(spec), spec) is not spec:
            raise spec.error(["id"], say("spec.repeated", key=id))
    return dict(sorted(found.items()))


def _exercises(
    bare: Course, specs: Mapping[str, Document], models: CriterionModels
) -> Mapping[str, Exercise]:
    own = LazyMapping(specs, lambda id: _read_exercise(specs[id], models, bare))
    return LazyMapping(specs, lambda id: _with_borrowed(own[id], own, specs[id]))


def _yaml_files(folder: Path) -> list[Path]:
    reserved = ("course.yaml", "messages.yaml", "anchors.yaml")
    return sorted(path for path in folder.rglob("*.yaml") if path.name not in reserved)


def spec_id(spec: Document) -> str:
    return str(spec.content.get("id", spec.path.stem))


def spec_documents(folder: Path, ids: Container[str] = (), data: Iterable[Path] = ()) -> list[Document]:
    """Reads every YAML file in `folder`, except the settings and the data files that a spec lists under
    `files`.

    When a course extends another, `ids` are the inherited exercises, whose specs need no `criteria`, and
    `data` are the inherited data files.
    """
    documents, errors = [], {}
    for path in _yaml_files(folder):
        try:
            documents.append(Document(path))
        except UserError as error:
            errors[path] = error
    specs = [each for each in documents if "criteria" in each.content or spec_id(each) in ids]
    data = listed_paths(specs).union(data)
    if problems := [message for path in errors if path not in data for message in errors[path].messages]:
        raise UserError(*problems)
    return [each for each in documents if each in specs or each.path not in data]


def _read_exercise(document: Document, models: CriterionModels, course: Course) -> Exercise:
    content = {"id": document.path.stem, **document.content}
    shared = content.pop("each", {})  # settings common to the criteria, except those that name another check
    if not isinstance(shared, dict):
        raise document.error(["each"], say("spec.not-mapping"))
    if "functions" in content or "classes" in content:
        shared = {"check": "function" if "functions" in content else "class", **shared}
    if isinstance(content.get("criteria"), dict):
        criteria = {}
        for key, criterion in content["criteria"].items():
            default = "class" if isinstance(criterion, dict) and "class" in criterion else shared.get("check")
            check = criterion.get("check", default) if isinstance(criterion, dict) else None
            if not isinstance(check, str) or check not in models:
                id = "spec.unknown-check" if isinstance(check, str) else "spec.no-check"
                raise document.error(
                    ["criteria", key, "check"], say(id, name=str(check), known=tuple(models))
                )
            whole = (
                {**shared, **criterion}
                if shared.get("check", check) == check
                else {"check": check, **criterion}
            )
            criteria[key] = document.validate(models[check](), whole, ["criteria", key])
        content["criteria"] = criteria
    if isinstance(ids := content.get("mistakes"), list):
        for position, id in enumerate(ids):
            if str(id) not in course.settings.mistakes:
                raise document.error(["mistakes", position], say("spec.no-mistake", id=str(id)))
        content["mistakes"] = {str(id): course.settings.mistakes[str(id)] for id in ids}
    exercise = document.validate(Exercise, content)
    if errors := [document.error(at, problem) for at, problem in _problems(exercise)]:
        raise UserError(*(message for error in errors for message in error.messages))
    private_paths(course.root, document, exercise)  # raises if one is not in the course
    return exercise


def _problems(exercise: Exercise) -> Iterator[Problem]:
    for position, (key, criterion) in enumerate(exercise.criteria.items()):
        for needed in criterion.needs:
            if needed not in list(exercise.criteria)[:position]:
                yield ("criteria", key, "needs"), say("spec.needs", key=needed)
        for at, problem in criterion.problems(exercise):
            yield ("criteria", key, *at), problem


def _with_borrowed(exercise: Exercise, exercises: Mapping[str, Exercise], document: Document) -> Exercise:
    data: dict[str, Any] = {}
    for id in exercise.borrows:
        if id not in exercises:
            raise document.error(["borrows"], say("spec.no-exercise", id=id))
        data |= exercises[id].data
    return exercise.model_copy(update={"data": data | exercise.data})
