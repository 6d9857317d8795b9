"""Where a criterion's examples are cached: under a digest of all that they depend on."""

import sys
from hashlib import sha256
from importlib.util import find_spec
from pathlib import Path

from grader.checks.function.plan import TrialPlan
from grader.checks.function.wording import leaves_ties
from grader.checks.programs import once
from grader.course.load import Course
from grader.course.modules import course_digest
from grader.course.spec import Exercise
from grader.model.cache import path_for, stamp


def path_of(course: Course, exercise: Exercise, plan: TrialPlan) -> Path:
    programs = plan.reference and dict(plan.reference.files), dict(course.support_files(exercise))
    spec = course.settings.seed, exercise.id, exercise.definitions, exercise.criteria, plan.key
    basis = once(course, "digest", lambda: (course_digest(course.root), _makers()))
    return path_for("examples", basis, ascii(spec), leaves_ties(exercise, plan.spec), programs)


def _makers() -> object:
    """What stands for the code that makes examples: Python, Hypothesis and ours."""
    here, hypothesis = Path(__file__).parent, find_spec("hypothesis")
    shared = (
        "checks/compare",
        "checks/edits",
        "checks/programs",
        "course/shapes",
        "model/values",
        "model/text",
    )
    ours = (*sorted(here.glob("*.py")), *(here.parents[1] / f"{name}.py" for name in shared))
    library = hypothesis and hypothesis.origin and stamp(hypothesis.origin)
    return sys.version, library, sha256(b"".join(path.read_bytes() for path in ours)).digest()
