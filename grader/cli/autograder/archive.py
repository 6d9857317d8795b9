"""The autograder's zip. It carries the grader and the course, and fetches only published libraries."""

import io
import shlex
import stat
import tomllib
import zipfile
from collections.abc import Iterator, Sequence
from importlib import metadata
from pathlib import Path

from grader.course.load import Course
from grader.model.messages import Lang

_HERE = Path(__file__).resolve().parent
_PACKAGE = _HERE.parents[1]


def autograder_zip(course: Course, assignment: str, lang: Lang, libraries: Sequence[str]) -> bytes:
    """`libraries` are further requirements, for the course or for students' scripts."""
    options = shlex.join([f"--assignment={assignment}", f"--lang={lang}"])
    # Read as text, so that a checkout with Windows line ends still gives scripts that Linux can run.
    scripts = {name: (_HERE / name).read_text("utf-8") for name in ("setup.sh", "run_autograder")}
    files = {name: text.replace("@OPTIONS@", options).encode() for name, text in scripts.items()}
    files["requirements.txt"] = "".join(f"{line}\n" for line in (*_requirements(), *libraries)).encode()
    # The copy of the grader is readable by scripts, so it must not hold the bundled course.
    files |= {f"grader/{name}": data for name, data in _tree(_PACKAGE) if not name.startswith("_course/")}
    for folder in ("exercises", "reference"):
        files |= {f"course/{folder}/{name}": data for name, data in _tree(course.root / folder)}
    written = io.BytesIO()
    with zipfile.ZipFile(written, "w") as archive:
        for name, data in files.items():
            member = zipfile.ZipInfo(name)
            member.create_system = 3  # Unix, whose modes these are
            member.external_attr = (stat.S_IFREG | (0o755 if name in scripts else 0o644)) << 16
            archive.writestr(member, data, zipfile.ZIP_DEFLATED)
    return written.getvalue()


def _requirements() -> list[str]:
    project = _PACKAGE.parent / "pyproject.toml"
    if project.is_file() and not (_PACKAGE / "_course").is_dir():
        return list(tomllib.loads(project.read_text("utf-8"))["project"]["dependencies"])
    return [line for line in metadata.requires("gradewell") or () if "extra ==" not in line]


def _tree(folder: Path) -> Iterator[tuple[str, bytes]]:
    for path in sorted(folder.rglob("*")):
        name = path.relative_to(folder)
        if path.is_file() and not any(part.startswith(".") or part == "__pycache__" for part in name.parts):
            yield name.as_posix(), path.read_bytes()
