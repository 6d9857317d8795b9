"""A lab as its author meets it: `verify`, a pack, and faults in the spec."""

import zipfile

import pytest
import yaml

from grader.author.verify import prove
from grader.checks import load_course
from grader.grading.job import grade_exercise
from grader.model.errors import UserError
from grader.model.messages import Translator
from grader.model.submission import Submission
from tests.support import ROOT, files_in, grader, write

SPRING = files_in(ROOT / "tests" / "watch" / "spring")
SCRIPT = """\
x, y = [1, 2, 3, 4, 5], [2.4, 5.3, 7.4, 10.2, 12.3]
k = 0
for _ in range(30):
    k += 0.001 * sum((k*u - v) * u for u, v in zip(x, y))
    print(sum((k*u - v)**2 for u, v in zip(x, y)) / 5)
"""


def edited(folder, old, new):
    assert any(old in text for text in SPRING.values())
    return write(folder, {name: text.replace(old, new) for name, text in SPRING.items()})


def gaps(course, sandbox):
    words = Translator("en", course.templates)
    lines = [line for lab in course.exercises.values() for line in prove(course, lab, (), sandbox, 1)]
    return [words(gap) for line in lines for gap in line.gaps]


def results(course, sandbox):
    work = Submission("s", {"tp.py": SCRIPT.encode()})
    return grade_exercise(course, course.exercises["spring"], work, sandbox, fixes=False).criteria


@pytest.mark.parametrize("name", ["numerical-methods", "cooling"])
def test_the_example_labs_are_proved_and_short(name, sandbox):
    root = ROOT / "examples" / name
    course = load_course(root)
    assert gaps(course, sandbox) == []
    for lab in course.exercises:
        statement = yaml.safe_load((root / "exercises" / f"{lab}.yaml").read_bytes())["statement"]
        lines = sum(len(path.read_bytes().splitlines()) for path in root.glob(f"*/{lab}.*"))
        assert lines - sum(len(text.splitlines()) + 1 for text in statement.values()) < 100


def test_a_lab_is_proved_and_tells_a_student_what_is_wrong(tmp_path, sandbox):
    course = load_course(write(tmp_path, SPRING))
    assert gaps(course, sandbox) == []
    update, shown, stops, figure = results(course, sandbox)
    assert (update.points, [mistake.id for mistake in update.mistakes]) == (4, ["uphill"])
    assert update.verdict.findings[0].place.line == 4
    assert Translator("fr")(update.verdict.message).startswith("L’étape 1 mène de `0` à `-0.1375`.")
    assert [each.status.value for each in (shown, stops, figure)] == ["pass", "fail", "fail"]


def test_a_pack_gives_the_same_verdicts_without_the_model_script(tmp_path, sandbox):
    course, pack = write(tmp_path / "course", SPRING), tmp_path / "pack.zip"
    done = grader("pack", "--course", course, "-a", "spring", "--out", pack)
    assert done.returncode == 0, done.stdout + done.stderr
    assert not [name for name in zipfile.ZipFile(pack).namelist() if name.startswith("reference/s")]
    assert results(load_course(pack), sandbox) == results(load_course(course), sandbox)


def test_a_property_of_ones_own_is_given_the_states(tmp_path, sandbox):
    folder = edited(tmp_path, "property: stops", "property: exercises.own.turns")
    own = "from grader.watching import *\n"
    own += "def turns(run): return Verdict(Status.PASS, say('turns', n=len(run.states)))"
    write(folder, {"exercises/own.py": own, "exercises/messages.yaml": "turns: {en: '{n}', fr: '{n}'}"})
    assert results(load_course(folder), sandbox)[2].verdict.message.fields == {"n": 31}


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("starts: [0.5]", "starts: [0.5, [1, 2]]", "same shape"),
        ("{rate: 0.05}", "{rate: 0}", "other than 0"),
        ("choices: {rate: 0.05}", "prompts: {'(': ['1']}", "not a regular expression"),
        ("property: stops", "property: stop", "steps, prints, stops"),
        ("property: stops", "property: stops, curve: exercises.spring.line", "property: draws"),
        ("mistakes: [not-squared]", "mistakes: [cap-only]", "have a `variant`"),
        ("{uphill: 0.5}", "{downhill: 0.5}", "`downhill` is not one of"),
    ],
)
def test_a_faulty_spec_is_refused_with_its_line(tmp_path, old, new, words):
    with pytest.raises(UserError, match=r"spring\.yaml") as refusal:
        load_course(edited(tmp_path, old, new))
    assert words in str(refusal.value)


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("def error(k, x, y)", "def error(k, x, z)", "takes `z`, which nothing supplies"),
        ("return k - rate", "return k, k - rate", "shaped like the starts"),
        ("y, -rate)", "y, rate / 2)", "`uphill` makes the same steps"),
        ("import error, step", "import *", "must import `exercises.spring.step`"),
        ("script: reference.spring", "script: reference.sping", "no module `reference.sping`"),
    ],
)
def test_verify_names_a_faulty_function(tmp_path, sandbox, old, new, words):
    assert words in " ".join(gaps(load_course(edited(tmp_path, old, new)), sandbox))
