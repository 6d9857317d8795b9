"""marks.yaml as people type it, and as the page edits it."""

import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

from grader.marks.decisions import Credit, Drop, Mark, Roll
from grader.marks.edit import edited
from grader.marks.text import parse, read_decisions, with_changes
from grader.model.errors import UserError
from grader.model.messages import Translator
from grader.model.submission import Student
from grader.reports.marks_file import MarksFile

ROLL = Roll(
    {"s03": [Student("Zoé", "zoe@example.org")], "007": [], "no": []}, {"e.a": 7, "e.b": 2}, 20, {"e.slip"}
)


@pytest.fixture
def book(tmp_path):
    def book(text):
        (tmp_path / "marks.yaml").write_bytes(text.encode() if isinstance(text, str) else text)
        return MarksFile(tmp_path, ROLL)

    return book


def change(book, changes):
    with book.locked():
        book.change(changes, "Opening.")
    return book.path.read_bytes().decode()


@pytest.mark.parametrize(
    ("typed", "comment"),
    [
        ("{points: 5.5, comment: Bien vu}", "Bien vu"),
        ("{points: 5,5, comment: Bien vu}", "Bien vu"),
        ("{comment: Bien, mais court, points: 5,50}", "Bien, mais court"),
        ("{points: '5,5', comment: no}", "no"),
        ("{points: 05.5, comment: 0,5 de moins}", "0,5 de moins"),
        ("\n    points: 5,5  # generous\n    comment: |\n      Très\n      bien\n", "Très\nbien"),
        ("\n    points: 5,5\n    comment: Voir la question #2 du cours", "Voir la question #2 du cours"),
        ("\n    comment: #2 et #3 sont faux  # à revoir\n    points: 5,5", "#2 et #3 sont faux"),
        ("\n    points: 5,5\n    comment: En C#  # à revoir", "En C#"),
        ("\n    points: 5,5\n    comment: 'Un # seul' # à revoir", "Un # seul"),
        ("{points: 5.5, comment: Bien} #1 de la classe", "Bien"),
        ("{points: 5.5, by: Ada, at: 2026-11-20 10:15}", ""),
        ("5,5", ""),
        ("{points: 5.5, comment: }", ""),
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_mark_is_read_however_it_is_typed_and_saved(book, typed, comment, encoding):
    text = f"# Corrigé à la main\ns03:\n  e.a: {typed}".replace("\n", "\r\n")
    assert book(text.encode(encoding)).read().rulings["s03"].marks == {"e.a": Mark(5.5, comment)}


@pytest.mark.parametrize("credit", ["0.5", "0,5", "50%", "50 %", "{credit: 0,5, by: Ada}"])
def test_class_wide_rules_can_be_typed(book, credit):
    decisions = book(f".mistakes:\n  e.slip: {credit}\n.dropped:\n  e.a: oui\n  e.b: false").read()
    assert (decisions.credits, decisions.dropped) == ({"e.slip": Credit(0.5)}, {"e.a": Drop()})


@pytest.mark.parametrize("comment", ["See #2", "#2 is wrong"])
def test_a_comment_with_a_hash_is_kept_or_replaced_whole(book, comment):
    typed = f"s03:\n  e.a:\n    comment: {comment}  # harsh?\n    points: 1\n"
    assert change(book(typed), {("s03", "e.a"): Mark(2, comment)}) == typed.replace("points: 1", "points: 2")
    assert change(book(typed), {("s03", "e.a"): Mark(1, "Fine")}) == typed.replace(comment, "Fine")


def test_ids_stay_text(book):
    assert book("007: {e.a: 1}\nno: {e.a: 2}").read().rulings.keys() == {"007", "no"}


@pytest.mark.parametrize(
    ("text", "line", "said"),
    [
        ("s03:\n  e.a: {points: 7.5}", 2, "from 0 to 7 points, not 7.5"),
        ("s03:\n  e.a:\n    comment: x\n    points: -1", 4, "from 0 to 7"),
        ("\nS03:\n  e.a: 1", 2, "Did you mean `s03`"),
        ("s03:\n  e.b: 1\n  a: 1", 3, "Did you mean `e.a`"),
        ("s03:\n  e.a: 1\n  e.a: 2", 3, "already stands on line 2"),
        ("s03: {e.a: 1}\ns03: {e.b: 1}", 2, "already stands on line 1"),
        ("s03:\n  e.a: {point: 1}", 2, "`point` is not a key"),
        ("s03:\n  e.a: {comment: Good, points 7}", 2, "has no `points`"),
        ("s03:\n  e.a: {points: 1, comment: Good, but: short}", 2, "`but` is not a key"),
        ("s03:\n  e.a: {points: 1\n\n\n", 2, "not valid YAML"),
        ("s03:\n\te.a: 1", 2, "a tab"),
        ("s03:\n  e.a:\xa01\n  e.b: 1", 2, "no-break space"),
        ("s03:\n  e.a: \x01", 2, "not valid YAML"),
        ("s03: {e.a: 1}\n---\ns03: {e.b: 1}", 3, "second YAML document"),
        ("s03:\n  not_for: [ada@example.org]", 2, "not one of the students"),
        ("s03:\n  penalty: 21", 2, "from 0 to 20"),
        (".release: {answers: maybe}", 1, "neither"),
        ("s03:\n  e.a:\n    points: 1\n    comment: Start with # there", 4, "“# there” could be the end"),
        ("s03:\n  e.a: {points: 1, comment: See #2}\n", 2, "not valid YAML"),
        ("\n.mistakes:\n  slip: 1", 3, "Did you mean `e.slip`"),
        (".mistakes:\n  e.slip:\n    credit: 50", 3, "not a share"),
        (".mistake: {e.slip: 1}", 1, "Did you mean `.mistakes`"),
        (".dropped: {e.c: true}", 1, "no criterion `e.c`"),
        (".groups: {e.a: 1}", 1, "not the name of a group"),
        (".groups: {e.b/mistake/slip: 3}", 1, "from 0 to 2"),
        ("- s03", 1, "key: value"),
        pytest.param("s03: " + "[" * 100_000, 1, "nest", id="deep"),
        *(
            (f"s03:\n  e.a: {{points: {typed}}}", 2, "not a number")
            for typed in ("1/2", "5, 5", "1e0", "0x1", ".nan", "1_0", "yes", "", "1:00", "50%", "1,5,5")
        ),
    ],
)
def test_what_is_wrong_is_said_with_its_line(book, text, line, said):
    with pytest.raises(UserError) as raised:
        book(text).read()
    message = Translator("en")(raised.value.messages[0])
    assert f"marks.yaml, line {line}:" in message
    assert said in message


def test_an_edit_changes_nothing_else_that_was_typed(book):
    typed = (
        "# Été 🎓\r\nno:   # to see again\r\n    e.b:\r\n        points: 1,5   # harsh?\r\n"
        "        comment: >\r\n            Thin.\r\n\r\n# Zoé\r\ns03: {e.a: 7}\r\n"
    )
    after = change(book(typed), {("no", "e.b"): Mark(2, "Thin."), ("no", "e.a"): Mark(0.5)})
    assert after == typed.replace("1,5", "2").replace("Thin.\r\n", "Thin.\r\n    e.a: {points: 0.5}\r\n")


def test_an_edit_that_would_reach_other_marks_is_refused(book):
    typed = "s03:\n  e.a: &same {points: 1}\nno:\n  e.a: *same\n"
    with pytest.raises(UserError):
        change(marks := book(typed), {("s03", "e.a"): Mark(2)})
    assert marks.path.read_text() == typed
    assert change(marks, {("no", "e.a"): Mark(2)}) == typed.replace("*same", "{points: 2}")


TEXTS = st.text("aé🎓 ,:#'\"\n{-&\u2028\x85", min_size=1, max_size=6)


def nested(leaves):
    marks = st.dictionaries(st.sampled_from(["points", "comment"]), leaves, min_size=1)
    rulings = st.dictionaries(st.sampled_from(["e.a", "e.b", "e.c"]), marks | leaves, min_size=1)
    return st.dictionaries(st.sampled_from(["s03", "007", "a b: c"]), rulings, min_size=1)


def merged(old, changes):
    if not isinstance(changes, dict):
        return changes
    old = old if isinstance(old, dict) else {}
    new = old | {key: merged(old.get(key), change) for key, change in changes.items()}
    return {key: value for key, value in new.items() if value not in (None, {})}


@given(
    nested(TEXTS), nested(TEXTS | st.none()), st.sampled_from([True, False, None]), st.sampled_from([2, 5])
)
def test_any_edit_of_any_layout_gives_the_merged_content_and_keeps_the_comments(old, changes, flow, indent):
    text = yaml.dump(old, default_flow_style=flow, indent=indent, default_style='"', width=999)
    remarks = [] if flow else [f"# note {n}." for n in range(text.count("\n"))]
    if remarks:
        text = "".join(f"{line}  {remark}\n" for line, remark in zip(text.splitlines(), remarks, strict=True))
    after = edited(text, parse(text), changes)
    assert (yaml.load(after, yaml.BaseLoader) or {}) == merged(old, changes)
    assert [remark for remark in remarks if remark not in after] == []


MARKS = st.builds(Mark, st.sampled_from([0, 1.5]), TEXTS.map(str.strip), by=TEXTS)
KEYS = st.tuples(st.sampled_from(list(ROLL.students)), st.sampled_from(list(ROLL.maxima)))


@given(st.lists(st.dictionaries(KEYS, MARKS | st.none(), max_size=3), max_size=5))
def test_after_any_series_of_changes_the_file_holds_the_last_of_each(series):
    text, wanted = "# Opening.\n", {}
    for changes in series:
        text, wanted = with_changes(text, changes), wanted | changes
    entries = read_decisions(text).entries
    assert entries == {key: mark for key, mark in wanted.items() if mark}
    assert all(mark.by == wanted[key].by for key, mark in entries.items())
    assert sum(map(len, (yaml.safe_load(text) or {}).values())) == len(entries)
