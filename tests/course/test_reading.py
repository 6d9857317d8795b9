"""A course that is read on use is the same course, and what is remembered of it follows its files."""

import sys

import pytest
import yaml
from click.testing import CliRunner
from hypothesis import given
from hypothesis import strategies as st

from grader.checks import BUILT_IN, WITHOUT_FORM, WITHOUT_STARTER, _model, built_in, load_course
from grader.checks.base import Check
from grader.cli import main
from grader.model import cache
from grader.model.errors import UserError
from grader.model.lazy import deferred_imports
from grader.model.yaml_tree import ValueLoader, dump_yaml, load_text
from tests.support import write

SPEC = "title: {0}\nstatement: Do {0}.\ncriteria:\n  a: {{check: answer, title: A, model: Any}}\n"
FILES = {
    "exercises/course.yaml": "title: T",
    "exercises/one.yaml": SPEC.format("One"),
    "exercises/two.yaml": SPEC.format("Two"),
}
TEXTS = st.text("a1é😀 \n\r\t\x85\u2028:#-'\"|~", max_size=6)
TREES = TEXTS | st.lists(TEXTS | st.dictionaries(TEXTS, TEXTS, max_size=2), max_size=2)


def run(*arguments):
    return CliRunner().invoke(main, [*map(str, arguments), "--lang", "en"])


def test_the_bundled_course_is_the_same_either_way(course):
    lazy = load_course(lazy=True)
    assert not isinstance(lazy.exercises, dict)
    assert list(lazy.exercises.items()) == list(course.exercises.items())
    assert (lazy.spec_paths, lazy.support) == (course.spec_paths, course.support)


def test_a_bad_spec_is_reported_by_the_commands_that_need_it(tmp_path):
    write(tmp_path, FILES | {"exercises/two.yaml": SPEC.format("Two") + "titel: x\n", "answers.yaml": "a: b"})
    assert "Do One." in run("show", "one", "--course", tmp_path).output
    sheet = tmp_path / "answers.yaml"
    for command in (
        ["show", "two"],
        ["list"],
        ["start", "two", "-o", tmp_path],
        ["check", sheet, "-a", "one"],
    ):
        refused = run(*command, "--course", tmp_path)
        assert refused.exit_code == 2
        assert "two.yaml, line 5" in refused.output


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("line", ["id: other", "'id' : other"])
def test_an_id_is_found_whatever_the_name_of_its_file(tmp_path, line, encoding):
    write(tmp_path, FILES | {"exercises/two.yaml": f"{line}\n{SPEC.format('Two')}".encode(encoding)})
    assert list(load_course(tmp_path, lazy=True).exercises) == ["one", "other"]


def test_another_spec_is_never_handed_out(tmp_path):
    write(tmp_path, FILES | {"exercises/one.yaml": SPEC.format("One") + "files: [two.yaml]"})
    with pytest.raises(UserError, match=r"two\.yaml"):
        load_course(tmp_path, lazy=True)


def test_what_is_remembered_follows_the_course(tmp_path):
    child = write(tmp_path / "child", {"exercises/course.yaml": "extends: .."})
    for title in ("One", "One", "Won"):
        write(tmp_path, FILES | {"exercises/one.yaml": SPEC.format(title)})
        assert all(title in run("list", "--course", course).output for course in (tmp_path, child))
        assert f"Do {title}." in run("show", "one", "--course", tmp_path).output
        run("start", "one", "--course", tmp_path, "-o", tmp_path / title)
        assert f"# {title}\n" in (tmp_path / title / "answers.yaml").read_text("utf-8")


def test_a_damaged_or_unusable_cache_costs_only_time(tmp_path):
    path = tmp_path / "cache" / "entry"
    cache.store(path, 1)
    assert cache.read(path, int) == 1
    path.write_bytes(b"\xc1")
    assert cache.read(path, int) is None
    cache.store(path / "under a file", 4)
    assert cache.read(path / "under a file", int) is None


def test_the_table_of_kinds_agrees_with_their_classes(course):
    assert all(_model(course, name) is built_in(name).model for name in BUILT_IN)
    assert all(type(built_in(name)).answer_form is Check.answer_form for name in WITHOUT_FORM)
    assert all(type(built_in(name)).starter is Check.starter for name in WITHOUT_STARTER)


def test_a_deferred_module_is_imported_when_it_is_used(tmp_path, monkeypatch):
    user = "import slow.part\ndef value(): return slow.part.VALUE"
    monkeypatch.syspath_prepend(write(tmp_path, {"slow/part.py": "VALUE = 6", "its_user.py": user}))
    with deferred_imports("slow.part"):
        import its_user
    assert "slow.part" not in sys.modules
    assert its_user.value() == 6


@given(st.dictionaries(TEXTS, TREES, max_size=3))
def test_written_yaml_reads_back(content):
    text = dump_yaml(content).decode()
    assert load_text(text) == yaml.load(text, ValueLoader) == content
