"""Writes a site. It is made from a pack and the engine alone, so it can hold nothing that a pack does not."""

import hashlib
import shutil
import tempfile
from collections.abc import Iterator, Sequence
from importlib import import_module
from importlib.metadata import version
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import msgspec

from grader.author.pack import zipped
from grader.checks import load_course
from grader.checks.answer.variants import frozen_at
from grader.course.load import Course
from grader.model.errors import UserError
from grader.model.messages import Lang, engine_message_files, say
from grader.model.values import pack
from grader.reports.files import write_atomically
from grader.site import libraries
from grader.site.page import LANGUAGES, Page

INDEX, FOLDER = "index.html", "gradewell"  # all that is written in the output folder
_HERE = Path(__file__).parent
_ENGINE = ("checks", "course", "fixes", "grading", "intake", "model", "reports", "runtime", "sandbox", "site")
_DATA_SETS = ("load_iris", "load_wine", "load_breast_cancer")


def refuse_foreign(out: Path) -> None:
    for path in (out / INDEX, out / FOLDER):
        if path.exists() and not (out / FOLDER / "engine.zip").is_file():
            raise UserError(say("site.not-ours", file=str(path)))


def write_site(
    out: Path, packed: bytes, variants: Sequence[str], lang: Lang, hosted: str | None = None
) -> None:
    """`hosted` is a folder or an address for Pyodide and the wheels, in place of the official ones."""
    refuse_foreign(out)
    out.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=out) as scratch:
        folder = Path(shutil.copytree(_HERE / "static", Path(scratch, FOLDER), copy_function=shutil.copyfile))
        (folder / "pack.zip").write_bytes(packed)
        course = load_course(folder / "pack.zip")
        (folder / "engine.zip").write_bytes(zipped(dict(_engine(course))))
        # In every address, so that a browser never mixes what it kept of an earlier site with this one.
        release = hashlib.sha256(b"".join(path.read_bytes() for path in sorted(folder.iterdir()))).hexdigest()
        for id, exercise in course.exercises.items():
            if given := course.support_files(exercise):
                (folder / f"files-{id}.zip").write_bytes(zipped(given))
        page = Page(course, variants)
        (folder / "pages").mkdir()
        for variant in ("", *variants):
            for each in LANGUAGES:
                name = frozen_at(variant).stem if variant else "own"
                (folder / "pages" / f"{name}.{each}.html").write_text(page.body(each, variant), "utf-8")
        index = page.index(lang, {"release": release[:12], **_addresses(hosted, folder)})
        shutil.rmtree(out / FOLDER, ignore_errors=True)
        folder.rename(out / FOLDER)
    write_atomically(out / INDEX, index.encode())


def _addresses(hosted: str | None, folder: Path) -> dict[str, Any]:
    """The addresses of Pyodide and the wheels. Relative ones start from the index page."""
    if hosted and not hosted.startswith(("https://", "http://")):
        libraries.fill(Path(hosted))
        (folder / "libraries").mkdir()
        for path in libraries.files_in(Path(hosted)):
            shutil.copyfile(path, folder / "libraries" / path.name)
        hosted = f"{FOLDER}/libraries"
    home = hosted and f"{hosted.rstrip('/')}/"
    wheels = [
        {"address": home + pin.file if home else pin.address, "blake2": pin.blake2, "modules": pin.modules}
        for pin in libraries.pins()
        if pin.modules
    ]
    return {"pyodide": home or libraries.PYODIDE_HOME, "wheels": wheels}


def _engine(course: Course) -> Iterator[tuple[str, bytes]]:
    """The engine's files for the browser. The bundled course, which an installed package carries, is not
    among them.
    """
    package = _HERE.parent
    files = [*package.glob("*.py"), *(path for name in _ENGINE for path in (package / name).rglob("*"))]
    for path in {*files, *engine_message_files()}:
        if path.suffix in (".py", ".yaml", ".html", ".css") and path.parent != _HERE / "static":
            yield path.relative_to(package.parent).as_posix(), path.read_bytes()
    if any(name.startswith("sklearn") for name in course.settings.libraries) and find_spec("sklearn"):
        yield from _light_sklearn()


def _light_sklearn() -> Iterator[tuple[str, bytes]]:
    """scikit-learn's small data sets, for `browser.data_sets`, with the tables that they are read from."""
    datasets = import_module("sklearn.datasets")
    root = f"from sklearn.datasets import __getattr__\n__version__ = {version('scikit-learn')!r}\n"
    yield "light/sklearn/__init__.py", root.encode()
    yield "light/sklearn/datasets/__init__.py", (_HERE / "browser" / "data_sets.py").read_bytes()
    for name in _DATA_SETS:
        yield (
            f"light/sklearn/datasets/{name}.json",
            msgspec.json.encode(pack(dict(getattr(datasets, name)()))),
        )
    for name in ("iris", "wine_data", "breast_cancer"):
        table = Path(str(datasets.__file__)).with_name("data") / f"{name}.csv"
        yield f"light/sklearn/datasets/data/{table.name}", table.read_bytes()
