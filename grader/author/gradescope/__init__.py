"""The Gradescope autograder: its zip, and the grading that the zip asks for in Gradescope's container.

The zip carries the grader and the course, and fetches only published libraries.
"""

import io
import shlex
import stat
import tomllib
import zipfile
from collections.abc import Sequence
from importlib import metadata
from pathlib import Path

import msgspec
from msgspec.structs import replace

from grader.checks import load_course
from grader.checks.answer.variants import with_own_variant
from grader.course.load import Course
from grader.course.modules import files_in
from grader.course.pack import refuse_pack
from grader.grading.job import collect, grade_submission
from grader.grading.plan import Plan
from grader.intake.own import read_paths
from grader.model.errors import UserError
from grader.model.messages import Lang, Translator, say
from grader.model.results import Results
from grader.model.submission import Student
from grader.reports.ci import gradescope
from grader.reports.files import write_atomically
from grader.reports.python_errors import explained
from grader.reports.visible import for_students

_HERE = Path(__file__).resolve().parent
_PACKAGE = _HERE.parents[1]


def autograder_zip(course: Course, assignment: str, lang: Lang, libraries: Sequence[str]) -> bytes:
    """`libraries` are further requirements, for the course or for students' scripts."""
    refuse_pack(course, "gradescope")
    settings = course.assignment(assignment)
    if settings.variants and settings.variants != "address":
        raise UserError(say("gradescope.variants"))
    options = shlex.join([f"--assignment={assignment}", f"--lang={lang}"])
    # Read as text, so that a checkout with Windows line ends still gives scripts that Linux can run.
    scripts = {name: (_HERE / name).read_text("utf-8") for name in ("setup.sh", "run_autograder")}
    files = {name: text.replace("@OPTIONS@", options).encode() for name, text in scripts.items()}
    requirements = dict.fromkeys((*_requirements(), *_providers(course), *libraries))
    files["requirements.txt"] = "".join(f"{line}\n" for line in requirements).encode()
    # The copy of the grader is readable by scripts, so it must not hold the bundled course.
    files |= {f"grader/{name}": path.read_bytes() for name, path in files_in(_PACKAGE, "_course")}
    for folder in ("exercises", "reference"):
        files |= {
            f"course/{folder}/{name}": path.read_bytes() for name, path in files_in(course.root / folder)
        }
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


def _providers(course: Course) -> list[str]:
    """The distributions that give the course's `libraries` on this machine."""
    providers = metadata.packages_distributions() if course.settings.libraries else {}
    return [
        name for module in course.settings.libraries for name in providers.get(module.partition(".")[0], ())
    ]


class _User(msgspec.Struct):
    name: str | None = None
    email: str | None = None


class _Metadata(msgspec.Struct):
    users: list[_User] = []


def grade_in_container(course_path: Path | None, name: str, root: Path, lang: Lang) -> tuple[Results, str]:
    """Grades, and returns the full results and the confinement method. It refuses to grade without
    confinement.
    """
    work, target = root / "submission", root / "results" / "results.json"
    about = root / "submission_metadata.json"
    # Write a message that is not a grade first, so that the student sees it if this run is stopped.
    write_atomically(target, gradescope.refusal(Translator(lang)))
    course = load_course(course_path)
    assignment = course.assignment(name)
    course.require_libraries(assignment.exercises)
    submission = replace(read_paths([work]), students=_students(about))
    submission = with_own_variant(course, assignment, submission)
    hidden = (work, target.parent, *filter(Path.exists, [about]))
    with Plan(course.root, name, hidden).sandbox(course) as sandbox:
        if not (proof := sandbox.prove()).confined:
            raise UserError(say("gradescope.unconfined", gaps=proof.gaps))
        results = collect(course, name, [grade_submission(course, assignment, submission, sandbox)])
    write_atomically(
        target, gradescope.results_file(explained(for_students(results)), Translator(lang, course.templates))
    )
    return results, proof.method


def _students(metadata: Path) -> tuple[Student, ...]:
    """Who handed it in, which decides their variant."""
    users = msgspec.json.decode(metadata.read_bytes(), type=_Metadata).users if metadata.exists() else []
    return tuple(Student(user.name or "", (user.email or "").lower()) for user in users)
