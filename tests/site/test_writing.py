"""What a written site holds. None of this needs a browser."""

import json
import re
import zipfile
from importlib.metadata import version

import pytest

from grader.site import libraries
from tests.site.conftest import cli
from tests.support import write

# Each secret of this course holds the word SECRET or the digits 7319.
COURSE = {
    "exercises/course.yaml": """
title: Private course
assignments:
  homework: {title: Homework, exercises: [double, mass], extensions: {secret7319@example.org: 2031-01-02}}
  other: {title: SECRET exam, exercises: [mass]}
""",
    "exercises/double.yaml": """
title: Double
statement: Write `double`. # SECRET comment
functions:
  double: {reference: reference.solutions.double, arguments: [n]}
criteria:
  shown: {check: function, title: Doubles, function: double, cases: [{n: 1}, {n: 2}, {n: 3}, {n: 4}]}
  unseen: {check: function, title: SECRET title, function: double, cases: [{n: 7319}], hidden: true}
""",
    "exercises/mass.yaml": """
title: Mass
statement: Give the mass.
data: {mass: 7319.25}
criteria:
  mass: {check: answer, title: The mass, solver: exercises.solvers.mass}
  why: {check: answer, title: Why, model: SECRET model, rubric: SECRET rubric}
""",
    "exercises/solvers.py": """
from grader.authoring import Answer, Number

def mass(mass: float):
    return {"mass": Answer(Number(), mass)}  # SECRET solver
""",
    "reference/solutions.py": "def double(n):\n    return 2 * n  # SECRET solution\n",
}
SECRET = re.compile(rb"SECRET|secret7319|7319\.25|\b7319\b|\b14638\b|29277")


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    return write(tmp_path_factory.mktemp("course"), COURSE)


@pytest.fixture(scope="module")
def site(course, tmp_path_factory):
    cli("site", "--course", course, "-a", "homework", "--out", out := tmp_path_factory.mktemp("site"))
    return out


def contents(folder):
    """Every file, and every member of a zip."""
    for path in filter(lambda path: path.is_file(), folder.rglob("*")):
        name = path.relative_to(folder).as_posix()
        yield name, path.read_bytes()
        if path.suffix == ".zip":
            with zipfile.ZipFile(path) as archive:
                yield from ((f"{name}/{member}", archive.read(member)) for member in archive.namelist())


def secrets_in(folder):
    return {name for name, data in contents(folder) if not name.endswith(".zip") and SECRET.search(data)}


def settings_of(site):
    return json.loads(re.search('id="settings">(.*?)</script>', (site / "index.html").read_text("utf-8"))[1])


def test_a_site_holds_no_secret(course, site):
    assert secrets_in(course) >= set(COURSE)
    assert secrets_in(site) == set()


def test_a_site_holds_the_pack_and_no_course(course, site, tmp_path):
    cli("pack", "--course", course, "-a", "homework", "--out", tmp_path / "pack.zip")
    assert (site / "gradewell" / "pack.zip").read_bytes() == (tmp_path / "pack.zip").read_bytes()
    engine = zipfile.ZipFile(site / "gradewell" / "engine.zip").namelist()
    assert {"grader/grading/job.py", "grader/author/messages.yaml"} < set(engine)
    assert [name for name in engine if re.search("_course|exercises/|reference/", name)] == []


def test_answers_are_there_only_while_the_author_says_so(course, tmp_path):
    write(tmp_path, {"CNAME": "example.org"})
    arguments = "site", "--course", course, "-a", "homework", "--out", tmp_path
    assert "expected answers" in cli(*arguments, "--with-answers")
    assert secrets_in(tmp_path) == {"gradewell/pack.zip/exercises/specs/mass/mass.spec.yaml"}
    cli(*arguments)
    assert secrets_in(tmp_path) == set()
    assert sorted(path.name for path in tmp_path.iterdir()) == ["CNAME", "gradewell", "index.html"]


def test_someone_elses_page_is_not_overwritten(tmp_path):
    write(tmp_path, {"index.html": "mine"})
    assert "index.html" in cli("site", "-a", "ex11", "--out", tmp_path, status=2)
    assert dict(contents(tmp_path)) == {"index.html": b"mine"}


def test_the_statement_needs_no_script_and_the_addresses_are_pinned(site):
    assert "<p>Give the mass.</p>" in (site / "index.html").read_text("utf-8")
    settings = settings_of(site)
    assert settings["pyodide"].startswith("https://") and f"/v{libraries.PYODIDE}/" in settings["pyodide"]
    for wheel in settings["wheels"]:
        assert wheel["address"].startswith("https://") and wheel["blake2"][4:] in wheel["address"]


def test_a_site_with_a_variant_for_each_address_names_nobody(tmp_path):
    course = "extends: bundled\nassignments:\n  own: {title: Own, exercises: [ex14], variants: address}\n"
    write(
        tmp_path,
        {"course/exercises/course.yaml": course, "roster.csv": "name,email\nAna B,ana@example.org\n"},
    )
    options = "--course", tmp_path / "course", "-a", "own", "--out", tmp_path / "site"
    assert "--roster" in cli("site", *options, status=2)
    cli("site", *options, "--roster", tmp_path / "roster.csv")
    files = dict(contents(tmp_path / "site"))
    assert [name for name, data in files.items() if b"ana@example.org" in data and "engine" not in name] == []
    assert b"<textarea" not in files["index.html"]
    assert sum(b"<textarea" in data for name, data in files.items() if "/pages/" in name) == 2


def test_the_browser_draws_with_the_instructors_hypothesis():
    (pin,) = (pin for pin in libraries.pins() if "hypothesis" in pin.modules)
    assert pin.file.split("-")[1].split(".")[:2] == version("hypothesis").split(".")[:2]
