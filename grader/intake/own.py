"""A student's own work, read where it lies on their disk or in their repository."""

import ast
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from difflib import get_close_matches
from pathlib import Path

from msgspec.structs import replace

from grader.intake import limits
from grader.intake.bundle import Bundle, own_children, printable, stem_of
from grader.model.errors import UserError
from grader.model.messages import say
from grader.model.scripts import Script, is_script, scripts_in
from grader.model.submission import Origin, Submission, is_sheet
from grader.model.text import fold


def read_paths(paths: Sequence[Path], ours: Collection[Path] = ()) -> Submission:
    """One submission made of these files, folders and archives, except the resolved paths `ours`."""
    bundle = Bundle(ours)
    for path in paths:
        bundle.add_path(path)
    first = paths[0].resolve()
    files, origin = bundle.finished(), Origin(printable(first.name))
    return Submission(stem_of(first), files, notes=tuple(bundle.notes), origin=origin, sent_as=bundle.sent_as)


def read_own(paths: Sequence[Path], ours: Collection[Path] = (), also: Sequence[Path] = ()) -> Submission:
    """What `paths` hold, with `also` and the files that a script needs, less the resolved paths `ours`."""
    _require(paths)
    beside = [path for path in (*also, *companions([*paths, *also])) if path.resolve() not in ours]
    submission = read_paths([*paths, *beside], ours)
    if not beside:
        return submission
    note = say("own.companions", files=tuple(printable(path.name) for path in beside), count=len(beside))
    return replace(submission, notes=(*submission.notes, note))


def companions(paths: Sequence[Path]) -> list[Path]:
    """The modules that the named scripts import and the data files that they name, in their own folder."""
    found = list(paths)
    seen = {path.resolve() for path in paths}
    for path in found:
        if is_script(path.name) and path.is_file() and path.stat().st_size <= limits.FILE_BYTES:
            (script,) = scripts_in({path.name: path.read_bytes()})
            wanted = set(_mentions(script))
            for sibling in sorted(path.parent.iterdir()):
                if sibling.name in wanted and sibling.is_file() and sibling.resolve() not in seen:
                    seen.add(sibling.resolve())
                    found.append(sibling)
    return found[len(paths) :]


def files_beside(paths: Sequence[Path]) -> list[Path]:
    """All that lies in the folder of a script or a sheet that was named."""
    folders = {
        path.parent for path in paths if path.is_file() and (is_script(path.name) or is_sheet(path.name))
    }
    return sorted(path for folder in folders for path in folder.iterdir() if path.is_file())


def is_answers(path: Path) -> bool:
    """Stricter than `is_sheet`, which takes any YAML file that a student hands in."""
    return is_sheet(path.name) and fold(path.name).startswith(("answer", "reponse"))


def files_under(paths: Sequence[Path]) -> Iterator[Path]:
    """Every file that may be part of the work."""
    for path in paths:
        if not path.is_dir():
            yield path
            continue
        with suppress(OSError):
            yield from files_under(
                [child for child in own_children(path) if not (child.is_symlink() and child.is_dir())]
            )


def locations(paths: Sequence[Path], submission: Submission) -> dict[str, Path]:
    """The path on disk of each file of the submission. Members of archives have none."""
    found: dict[str, Path] = {}
    for path in sorted(files_under([*paths, *companions(paths)]), key=lambda path: len(path.parts)):
        whole = f"/{printable(path.as_posix())}"
        for name, data in submission.files.items():
            if name not in found and whole.endswith(f"/{submission.sent_as.get(name, name)}"):
                with suppress(OSError):
                    found |= {name: path} if path.read_bytes() == data else {}
    return found


def repository_of(path: Path) -> Path | None:
    return next((folder for folder in (path, *path.parents) if (folder / ".git").exists()), None)


def _mentions(script: Script) -> Iterator[str]:
    yield from (f"{module}.py" for module in script.imports)
    for node in ast.walk(script.tree) if isinstance(script.tree, ast.Module) else ():
        if isinstance(node, ast.Constant) and isinstance(node.value, str) and not is_script(node.value):
            yield node.value.removeprefix("./")


def _require(paths: Sequence[Path]) -> None:
    if not paths:
        raise UserError(say("own.no-path", example=next(iter(_work_in(Path())), "tp.py")))
    for path in paths:
        if not path.exists():
            names = _work_in(path.parent)
            if close := get_close_matches(path.name, names, n=1):
                raise UserError(say("own.misspelt", path=str(path), close=str(path.parent / close[0])))
            raise UserError(say("own.not-found", path=str(path), folder=str(Path.cwd())))


def _work_in(folder: Path) -> list[str]:
    return sorted(path.name for path in folder.glob("*") if is_script(path.name) or is_sheet(path.name))
