"""An output folder belongs to one assignment, and remembers."""

import gzip
import shutil

import pytest

from grader.api import UserError
from tests.inbox.work import DAY, ROSTER, TYPED, lab
from tests.support import mail, write

GOOD, POOR = {"tp.py": lab("abcd")}, {"tp.py": lab("ab")}


def contents(folder):
    return {file: file.read_bytes() for file in folder.rglob("*") if file.is_file()}


@pytest.mark.parametrize("other", ["gradient", "first", "first,second,leap"])
def test_another_assignment_is_refused_with_nothing_changed(term, other):
    term.files("style", {"ana/first.py": TYPED})
    before = contents(term.out)
    with pytest.raises(UserError, match="holds the grades of the assignment `style`"):
        term.grade(other, "class")
    assert contents(term.out) == before
    assert term.grade("second,first", "class") == {"ana": 10}


def test_the_options_are_remembered_until_others_are_given(term):
    signed = {"tp.py": f"# Ana Blanc, Cleo Dupont\n{lab('abcd')}"}
    messages = mail(2 * DAY, "ana", files=signed), mail(2 * DAY + 1, "ben", "dan", GOOD)
    options = {
        "deadline": "2026-11-17",
        "extensions": {"ben@example.org": "2026-11-20"},
        "instructors": ["dan@example.org"],
    }
    assert term.mail("gradient", *messages, **options) == {"ana cle": 18, "ben": 20}
    term.roster.unlink()
    assert term.mail("gradient", *messages, roster=None, timezone=None) == {"ana cle": 18, "ben": 20}
    assert term.said == "2 submissions were already graded, and have not changed."
    term.mail("gradient", *messages, roster=None, extensions={"ben@example.org": "none"})
    assert "Ben Costa (`ben`): 20 → 18, because the late penalty went from 0 to 2." in term.said
    assert term.mail("gradient", *messages, roster=None, deadline="none", forget="dan@example.org") == {
        "ana cle": 20,
        "ben dan": 20,
    }


@pytest.mark.parametrize("flagged", [False, True])
def test_graded_mail_that_is_gone_stays_until_it_is_forgotten(term, flagged):
    def sent(**more):
        return [mail(1, "ana", files=GOOD, **more), mail(2, "ben", files=GOOD, **more)]

    first = mail(0, "ana", files=POOR)
    less = [first, *(sent(X_Status="D") if flagged else ())]
    term.mail("gradient", first, *sent())
    for _ in range(2):
        assert term.mail("gradient", *less) == {"ana": 20, "ben": 20}
        assert all(name in term.said for name in ("own copy", "Ana Blanc", "Ben Costa"))
    assert term.mail("gradient", *less, forget=["ana", "ben"]) == {"ana": 10}
    assert "Ana Blanc (`ana`): 20 → 10, because another message counts" in term.said
    assert "Ben Costa (`ben`): had 20, and is no longer graded" in term.said
    assert GOOD["tp.py"].encode() not in copies(term)


def copies(term):
    files = (term.out / ".gradewell/work").iterdir()
    return {
        gzip.decompress(each.read_bytes()) if each.suffix == ".gz" else each.read_bytes() for each in files
    }


def test_plain_copies_still_serve_and_a_damaged_one_is_made_again(term):
    first, second = mail(0, "ana", files=GOOD), mail(1, "ben", files=POOR)
    grades = term.mail("gradient", first, second)
    for copy in list((term.out / ".gradewell/work").glob("*.gz")):
        copy.with_suffix("").write_bytes(gzip.decompress(copy.read_bytes()))
        copy.write_bytes(copy.read_bytes()[:-9])
    assert term.mail("gradient", first) == grades
    assert copies(term) == {GOOD["tp.py"].encode(), POOR["tp.py"].encode(), ROSTER.encode()}


def test_only_the_assignments_mail_is_copied(term):
    other = mail(30 * DAY, "ana", files={"prime.py": "x = 1"}), mail(5, "dean", files={"private.pdf": "%PDF"})
    term.mail("gradient", mail(0, "ana", files=GOOD), *other)
    assert copies(term) == {GOOD["tp.py"].encode(), ROSTER.encode()}


def test_without_its_copy_the_run_is_refused_with_the_names(term):
    term.mail("gradient", mail(0, "ana", files=GOOD), mail(1, "ben", files=POOR))
    shutil.rmtree(term.out / ".gradewell/work")
    with pytest.raises(UserError, match=r"no copy of it: `ben` \(Ben Costa\)"):
        term.mail("gradient", mail(0, "ana", files=GOOD))


@pytest.mark.parametrize("roster", [True, False])
@pytest.mark.parametrize("sources", [("groupA", "groupB"), ("groupA",)])
def test_an_id_and_its_marks_never_pass_to_other_people(term, sources, roster):
    write(
        term.folder,
        {
            "groupA/tp.py": "# Ana Blanc\n" + lab("abcd"),
            "groupB/tp.py": "# Ben Costa\n" + lab("abcd"),
            "out/marks.yaml": "tp: {penalty: 5}\n",
        },
    )
    for each in (["groupB"], sources):
        term.grade("gradient", *each, **({} if roster else {"roster": None}))
    assert {id: (s.listings[0].text[:5], s.grade.low) for id, s in term.by_id.items()} == {
        "tp": ("# Ben", 15),
        "tp-2": ("# Ana", 20),
    }


def test_an_id_stays_with_its_people_when_their_first_message_proves_to_be_another_assignments(term):
    first = mail(0, "ana", files={"tp.py": lab("", "knn")})
    term.mail("gradient", first)
    assert (term.mail("gradient", first, mail(9 * DAY, "ana", files=GOOD)), list(term.by_id)) == (
        {"ana": 20},
        ["ana"],
    )


def test_a_file_that_someone_else_overwrites_keeps_its_id_and_its_grade(term):
    term.files("gradient", {"tp.py": "# Ben Costa\n" + lab("ab")})
    for _ in range(2):
        assert term.files("gradient", {"tp.py": "# Ana Blanc\n" + lab("abcd")}) == {"ana": 20, "ben": 10}
        assert term.by_id["tp"].name == "Ben Costa"


def test_an_id_follows_work_that_is_moved_renamed_or_corrected(term):
    term.files(
        "gradient", {"Ana Blanc.py": lab("a"), "martin.py": lab("a"), "tp.py": lab("b"), "g/tp.py": lab("c")}
    )
    new = (term.folder / "class").rename(term.folder / "moved")
    (new / "Ana Blanc.py").unlink()
    write(new, {"blanc-ana/tp.py": lab("ab"), "martin.py": lab("abc")})
    assert term.grade("gradient", "moved") == {"ana": 10, "g": 5, "martin": 15, "tp": 5}
    assert "Ana Blanc (`Ana Blanc`): 5 → 10, because the files have changed." in term.said
    (new / "g/tp.py").unlink()
    assert term.grade("gradient", "moved")["g"] == 5


def test_a_corrected_roster_applies_to_mail_that_is_gone(term):
    term.roster.write_text(ROSTER.replace("ben@", "bne@"))
    assert term.mail("gradient", mail(0, "ana", "ben", GOOD)) == {"ana": 20}
    term.roster.write_text(ROSTER)
    assert term.mail("gradient", mail(1, "cle", files=POOR)) == {"ana ben": 20, "cle": 10}
    assert "still 20, but the work now counts for Ana Blanc, Ben Costa" in term.said


def test_two_groups_that_merge_keep_the_marks_of_the_work_that_counts(term):
    first, second = {"tp.py": lab("abc", "w")}, {"tp.py": lab("abc")}
    messages = [mail(0, "ana", "ben", first), mail(1, "cle", "ana", second)]
    term.mail("gradient", *messages)
    (term.out / "marks.yaml").write_text("ana_ben: {gradient.four: 0.5}\nana_cle: {gradient.four: 1}\n")
    merging = mail(2, "ana", files=second, Cc="ben@example.org, cle@example.org")
    assert term.mail("gradient", *messages, merging) == {"ana ben cle": 20}
