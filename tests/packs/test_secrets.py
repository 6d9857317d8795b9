"""A pack is searched for solutions and answers. Each search is shown to find them in the course itself."""

import ast
import json
import re
import zipfile

import pytest
import yaml

from grader.checks import load_course, model_answer
from grader.checks.answer.kind import WITHHELD
from grader.checks.answer.spec import questions, solved, witnesses
from grader.checks.answer.variants import variant_of
from grader.course.statement import statement
from grader.model.messages import Text
from tests.support import ROOT

pytestmark = pytest.mark.slow

PUBLIC = (
    r"exercises/(kinds|programs/properties)/.*|exercises/perceptron/(?!solution).*"
    r"|reference/perceptron\.py|starters/.*"
)
ASSIGNMENTS = list(load_course().settings.assignments)


def squeezed(text):
    return re.sub(r"""[\s"'\\]""", "", text)


def content(pack):
    """Every member's text, as stored and, for YAML and JSON, as read."""
    texts = {}
    with zipfile.ZipFile(pack) as archive:
        for name in archive.namelist():
            texts[name] = text = archive.read(name).decode()
            if name.endswith((".yaml", ".json")):
                read = json.loads(text) if name.endswith(".json") else yaml.load(text, yaml.CSafeLoader)
                texts[name] += json.dumps(read, ensure_ascii=False).replace("\\n", " ")
    return texts


def found(needles, texts):
    haystack = squeezed(" ".join(texts))
    return {needle for needle in needles if squeezed(needle) in haystack}


def sources(public):
    files = (file for folder in ("exercises", "reference") for file in (ROOT / folder).rglob("*.py"))
    return [
        f.read_text("utf-8")
        for f in files
        if bool(re.fullmatch(PUBLIC, f.relative_to(ROOT).as_posix())) == public
    ]


def pack_of(packed, name):
    return packed(name, "--variant", 1) if name == "sheet" else packed(name)


@pytest.fixture(scope="module")
def private_code():
    """The last statement of each private function."""
    bodies = {
        "\n".join(text.split("\n")[node.body[-1].lineno - 1 : node.end_lineno]).strip()
        for text in sources(public=False)
        for node in ast.walk(ast.parse(text))
        if isinstance(node, ast.FunctionDef)
    }
    needles = {body for body in bodies if len(body) > 40}
    needles -= found(needles, sources(public=True))
    assert len(found(needles, sources(public=False))) == len(needles) > 100
    return needles


@pytest.mark.parametrize("name", ASSIGNMENTS)
def test_no_private_function_is_in_a_pack(packed, private_code, name):
    texts = content(pack_of(packed, name))
    assert found(private_code, texts.values()) == set()
    assert [
        f for f, text in texts.items() if f.endswith(".py") and text and not re.fullmatch(PUBLIC, f)
    ] == []
    assert [
        f for f in texts if "anchors" in f or not f.endswith((".py", ".yaml", ".json", ".md", ".txt"))
    ] == []


@pytest.mark.parametrize("name", ASSIGNMENTS)
def test_no_model_answer_or_rubric_is_in_a_pack(course, packed, name):
    needles, shown = set(), []
    for id in course.assignment(name).exercises:
        for exercise in (course.exercises[id], variant_of(course, course.exercises[id], "1")):
            shown += [statement(course, exercise, lang) for lang in ("en", "fr")]
            for worked in filter(None, (model_answer(course, exercise, key) for key in exercise.criteria)):
                for words in (worked.answer, *worked.also, worked.rubric, *worked.steps):
                    words = course.templates.get(getattr(words, "id", ""), words)
                    needles |= (
                        {words.en, words.fr}
                        if isinstance(words, Text)
                        else {words}
                        if isinstance(words, str)
                        else set()
                    )
    # Short values occur by chance in any table. The next test covers them.
    needles = {needle for needle in needles if len(needle) > 11}
    needles -= found(needles, shown)
    assert found(needles, content(pack_of(packed, name)).values()) == set()
    if name == "sheet":
        assert len(needles) > 300
        assert len(found(needles, (f.read_text("utf-8") for f in course.spec_paths.values()))) > 100


@pytest.mark.parametrize("variant", ["", "1"])
def test_no_expected_value_is_in_a_pack(packed, variant):
    pack, kept = load_course(pack_of(packed, "sheet")), 0
    for exercise in (variant_of(pack, each, variant) for each in pack.exercises.values()):
        for key in [key for key, spec in questions(exercise).items() if not spec.model] + [
            *witnesses(exercise)
        ]:
            answer = solved(pack, exercise, key)
            assert answer.value == (() if answer.kind.proves_itself else WITHHELD)
            assert not answer.also and not answer.slips and not answer.steps
            kept += 1
    assert kept > 203
    practice = load_course(packed("ex11", "--with-answers"))
    assert solved(practice, practice.exercises["ex11"], "error_t1").value * 14 == 5


def test_a_pack_does_not_tell_which_evidence_exists(packed):
    pack = load_course(pack_of(packed, "sheet"))
    pairs = [
        (e, spec.telltales) for e in pack.exercises.values() for spec in e.criteria.values() if spec.telltales
    ]
    assert len(pairs) == 6
    for exercise, (yes, no) in pairs:
        assert exercise.criteria.get(yes) == exercise.criteria.get(no)
        assert [key for key in exercise.criteria if key in (yes, no)] in ([], [yes, no])
