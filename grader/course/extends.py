"""`extends`: a course that holds only what differs from another. See docs/reference/courses.md.

The courses of the chain are merged into one ordinary course, in a temporary folder. So packs, the cache and
workers need to know nothing of it. The folder records where each file came from, for errors and the sandbox.
"""

import shutil
from collections.abc import Iterable, Iterator
from difflib import get_close_matches
from pathlib import Path, PurePosixPath
from posixpath import normpath
from typing import Any

import msgspec

from grader.course.document import SOURCES, Document, Keys, MergeRecord
from grader.course.load import ANCHORS, SETTINGS, spec_documents, spec_id
from grader.course.migration import is_outdated, migrated
from grader.course.modules import BUNDLED, course_files, temporary_folder
from grader.course.spec import Inheritance
from grader.course.support import listed_paths
from grader.model.messages import say
from grader.model.text import decode
from grader.model.yaml_tree import dump_yaml, load_text

_LANGUAGES = {"en", "fr"}


class _MergedFile(msgspec.Struct):
    sources: list[Path]  # the most distant ancestor's first
    content: dict[str, Any] = {}  # of YAML that a child may change
    is_changed: bool = False

    def change(self, content: dict[str, Any], source: Path) -> None:
        self.content, self.is_changed = content, True
        self.sources += [] if source in self.sources else [source]


def merged(root: Path, with_specs: bool = True) -> Path:
    """The folder of the whole course: `root` itself, unless it extends another or must be migrated."""
    if not (root / SETTINGS).is_file():
        return root
    chain = _chain(root.resolve())
    outdated = [folder for folder, _ in chain if folder != BUNDLED and is_outdated(folder)]
    if len(chain) == 1 and not outdated:
        return root
    course = _MergedCourse()
    for folder, settings in chain:
        course.lay(folder, settings, with_specs)
    copy = course.written([folder for folder, _ in chain])
    for folder in outdated:
        for name, content in migrated(folder, course.taken_from(folder)).items():
            (copy / name).write_bytes(content)
    return copy


def _chain(root: Path) -> list[tuple[Path, Document]]:
    """Each course with its settings, the most distant ancestor first."""
    chain = {root: (settings := Document(root / SETTINGS))}
    while typed := _inheritance(settings).extends:
        path = Path(typed.replace("\\", "/")).expanduser()
        # People count from the course's folder, or from `course.yaml` as a spec's other paths do.
        places = [BUNDLED] if typed == "bundled" else [root / path, root / "exercises" / path]
        root = next((each for each in places if (each / SETTINGS).is_file()), places[0]).resolve()
        if root.is_file() or (root / "pack.json").is_file():
            raise settings.error(["extends"], say("extends.not-a-folder", path=str(root)))
        if not (root / SETTINGS).is_file():
            raise settings.error(["extends"], say("course.not-found", path=str(root)))
        if root in chain:
            raise settings.error(
                ["extends"], say("extends.cycle", chain=" → ".join(map(str, [*chain, root])))
            )
        chain[root] = settings = Document(root / SETTINGS)
    if "without" in settings.content:
        raise settings.error(["without"], say("spec.missing", key="extends"))
    return list(reversed(chain.items()))


def _inheritance(settings: Document) -> Inheritance:
    given = {key: value for key, value in settings.content.items() if key in Inheritance.model_fields}
    return settings.validate(Inheritance, given)


class _MergedCourse:
    """The files so far, by their names from the root. Each course is laid over its ancestors."""

    def __init__(self) -> None:
        self._files: dict[str, _MergedFile] = {}
        self._specs: dict[str, str] = {}  # by exercise id, the name of its spec file

    def lay(self, root: Path, settings: Document, with_specs: bool) -> None:
        is_child, files, specs = bool(self._files), course_files(root), []
        if with_specs:
            data = [root / name for name in self._files.keys() - self._specs.values()]
            self._remove_exercises(settings)
            specs = spec_documents(root / "exercises", self._specs, data)
        own = {key: value for key, value in settings.content.items() if key not in Inheritance.model_fields}
        self._lay_yaml(SETTINGS, settings, own)
        spec_paths = {spec.path for spec in specs}
        for name, path in files.items():
            if name == ANCHORS:
                self._lay_yaml(name, anchors := Document(path), anchors.content)
            elif path.name == "messages.yaml":
                self._lay_messages(name, path, is_child)
            elif name != SETTINGS and path not in spec_paths:
                self._replace(name, path)
        self._lay_specs(root, specs, files, is_child)

    def _lay_specs(self, root: Path, specs: list[Document], files: dict[str, Path], is_child: bool) -> None:
        inherited, seen = dict(self._specs), set()
        listed = listed_paths(spec for spec in specs if spec_id(spec) not in inherited)
        for spec in specs:
            id, name = spec_id(spec), spec.path.relative_to(root).as_posix()
            if id in seen:
                raise spec.error(["id"], say("spec.repeated", key=id))
            seen.add(id)
            if id in inherited:
                self._bring_named_files(spec, name, inherited[id], files, listed)
            elif name in self._files:
                raise spec.error(["id"], say("extends.file-taken", file=str(self._files[name].sources[0])))
            elif is_child and spec.content.keys().isdisjoint({"title", "statement"}):
                raise spec.error(["id"], say("extends.no-exercise", id=id, known=_closest(id, inherited)))
            self._lay_yaml(self._specs.setdefault(id, name), spec, spec.content)
            if id in inherited:
                _check_credits(spec, self._files[inherited[id]].content.get("mistakes") or ())

    def taken_from(self, root: Path) -> list[str]:
        """The names of the files that this course gave, and that no later one replaced."""
        return [name for name, file in self._files.items() if file.sources[-1] == root / name]

    def written(self, courses: list[Path]) -> Path:
        root = temporary_folder()
        for name, file in self._files.items():
            (path := root / name).parent.mkdir(parents=True, exist_ok=True)
            if file.is_changed:
                path.write_bytes(dump_yaml(file.content))
            else:
                # keeps the modification time, which is part of the examples' cache key
                shutil.copy2(file.sources[-1], path)
        files = {name: list(map(str, file.sources)) for name, file in self._files.items()}
        (root / SOURCES).write_bytes(msgspec.msgpack.encode(MergeRecord(list(map(str, courses)), files)))
        return root

    def _replace(self, name: str, path: Path) -> None:
        """A module also replaces an ancestor's package of its name, and the reverse."""
        if name.endswith(".py"):
            package = name.removesuffix(".py") + "/"
            rivals = [each for each in self._files if each.startswith(package) and each.endswith(".py")]
            if path.name == "__init__.py":
                rivals = [f"{PurePosixPath(name).parent}.py"]
            for rival in rivals:
                if rival in self._files and not self._files[rival].sources[-1].is_relative_to(path.parent):
                    del self._files[rival]
        self._files[name] = _MergedFile([path])

    def _lay_yaml(self, name: str, document: Document, content: dict[str, Any]) -> None:
        if file := self._files.get(name):
            file.change(_changed(_spelt_out(file.content, content), content, document), document.path)
        else:
            self._files[name] = _MergedFile([document.path], content)

    def _lay_messages(self, name: str, path: Path, is_child: bool) -> None:
        """A message replaces the one of its id, in whichever file that lies."""
        document = Document(path) if is_child else None
        messages = load_text(decode(path.read_bytes()) or "") or {}
        if not document:
            self._files[name] = _MergedFile([path], messages)
            return
        catalogues = [file for each, file in self._files.items() if each.endswith("/messages.yaml")]
        for id, typed in messages.items():
            holders = [file for file in catalogues if id in file.content]
            for file in holders or [self._files.setdefault(name, _MergedFile([]))]:
                texts = typed if isinstance(typed, dict) else dict.fromkeys(sorted(_LANGUAGES), typed)
                texts = file.content.get(id, {}) | texts
                if texts.keys() != _LANGUAGES or not all(isinstance(text, str) for text in texts.values()):
                    raise document.error([id], say("extends.message", id=id))
                file.change(file.content | {id: texts}, path)

    def _remove_exercises(self, settings: Document) -> None:
        """Removes the exercises listed under `without`, with their anchors, from the inherited course.

        They leave the inherited assignments too, and an assignment that is left empty is removed.
        """
        if not (ids := _inheritance(settings).without):
            return
        specs = {id: self._files[name].content for id, name in self._specs.items()}
        for position, id in enumerate(ids):
            at = ("without", position)
            if id not in specs:
                raise settings.error(at, say("extends.no-exercise", id=id, known=_closest(id, specs)))
            if users := tuple(
                each for each in specs if each not in ids and id in (specs[each].get("borrows") or ())
            ):
                raise settings.error(at, say("extends.borrowed", id=id, users=users))
        for id in set(ids):
            del self._files[self._specs.pop(id)]
        if anchors := self._files.get(ANCHORS):
            anchors.change(
                {id: it for id, it in anchors.content.items() if id not in ids}, anchors.sources[0]
            )
        index, assignments = self._files[SETTINGS], {}
        for name, assignment in (index.content.get("assignments") or {}).items():
            if left := [id for id in assignment.get("exercises", ()) if id not in ids]:
                assignments[name] = assignment | {"exercises": left}
        index.change(index.content | {"assignments": assignments}, settings.path)

    def _bring_named_files(
        self, spec: Document, name: str, place: str, files: dict[str, Path], listed: set[Path]
    ) -> None:
        """Copies the files that a child's spec names to where the merged spec will look for them.

        Paths are relative to a spec, and the child's spec is merged at `place`, where its parent's is.
        `files` are the child course's files, and `listed` those of them that its new exercises hand out.
        """
        here, there = PurePosixPath(name).parent, PurePosixPath(place).parent
        named = {key: spec.content.get(key) for key in ("files", "each", "criteria")}
        for at, typed in _strings(named) if here != there else ():
            start, goal = (normpath(folder / typed.replace("\\", "/")) for folder in (here, there))
            for each, path in files.items():
                if each == start or (at[0] == "files" and each.startswith(f"{start}/")):
                    target = goal + each.removeprefix(start)
                    taken = self._files.setdefault(target, _MergedFile([path])).sources != [path]
                    if taken or not target.startswith("exercises/"):
                        raise spec.error(at, say("extends.move-spec", file=typed, folder=str(there)))
                    if path.suffix == ".yaml" and path not in listed and target != each:
                        self._files.pop(each, None)  # or it would be read as a spec


def _closest(name: str, known: Iterable[object]) -> tuple[str, ...]:
    return tuple(f"`{each}`" for each in get_close_matches(name, list(map(str, known)), cutoff=0)) or ("–",)


def _strings(value: object, at: Keys = ()) -> Iterator[tuple[Keys, str]]:
    """Every string in `value` with the keys that lead to it, down to the depth of a criterion's settings."""
    if isinstance(value, str):
        yield at, value
    elif isinstance(value, dict | list) and len(at) < 4:
        for key, part in value.items() if isinstance(value, dict) else enumerate(value):
            yield from _strings(part, (*at, key))


def _check_credits(spec: Document, mistakes: Iterable[object]) -> None:
    """Refuses a `credit` for an unknown mistake. Otherwise a misspelt id would silently have no effect."""
    known, criteria = list(map(str, mistakes)), spec.content.get("criteria")
    parts: dict[Keys, object] = {("each",): spec.content.get("each")}
    parts |= {("criteria", key): criteria[key] for key in criteria} if isinstance(criteria, dict) else {}
    for at, part in parts.items():
        credit = part.get("credit") if isinstance(part, dict) else None
        for id in map(str, credit) if isinstance(credit, dict) else ():
            if id not in known and credit and credit.get(id) is not None:
                problem = say("extends.no-mistake", id=id, known=_closest(id, known))
                raise spec.error((*at, "credit", id), problem)


def _spelt_out(spec: dict[str, Any], changes: dict[str, Any]) -> dict[str, Any]:
    """Copies the mappings under `each` into the criteria that the child changes.

    A criterion's own `credit` hides the one under `each`, so changing one entry would otherwise drop the
    others.
    """
    parts: list[Any] = [spec.get("each"), spec.get("criteria"), changes.get("criteria")]
    if not all(isinstance(part, dict) for part in parts):
        return spec
    shared, criteria, changed = parts[0], dict(parts[1]), parts[2]
    for key, criterion in criteria.items():
        if isinstance(criterion, dict) and isinstance(changed.get(key), dict):
            merges = (name for name, value in changed[key].items() if isinstance(value, dict))
            if "check" not in shared or criterion.get("check", shared["check"]) == shared["check"]:
                criteria[key] = {name: shared[name] for name in merges if name in shared} | criterion
    return spec | {"criteria": criteria}


def _changed(old: Any, new: Any, document: Document, at: Keys = ()) -> Any:
    """Mappings are merged key by key, `null` removes a key, and anything else replaces what was there."""
    if isinstance(old, str) and isinstance(new, dict) and new and new.keys() <= _LANGUAGES:
        old = {"en": old, "fr": old}
    if not (isinstance(old, dict) and isinstance(new, dict)):
        return new
    result = dict(old)
    for key, value in new.items():
        here = (*at, key)
        is_entry = tuple(at) in (("criteria",), ("assignments",))
        if key not in old and is_entry and not (isinstance(value, dict) and "title" in value):
            raise document.error(here, say("extends.no-entry", key=str(key), known=_closest(str(key), old)))
        if value is not None or key not in old:
            result[key] = _changed(old.get(key), value, document, here)
        elif document.is_blank(here):  # more likely a slip of indentation than a wish to remove it
            raise document.error(here, say("extends.blank", key=str(key)))
        else:
            del result[key]
    return result
