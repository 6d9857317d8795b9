"""Rules for the whole class, and the merging of two people's marks."""

import shutil
from functools import partial

import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from grader import api
from grader.grading.job import grade_exercise
from grader.grading.work_digests import work_digest
from grader.marks.apply import decided
from grader.marks.decisions import DROPPED, GROUPS, MISTAKES, Credit, Decisions, Drop, Mark, WorkChoice
from grader.marks.groups import groups_of
from grader.marks.regrouping import with_earlier_groups
from grader.model.messages import Text, Translator, say
from grader.model.results import (
    Alternative,
    CriterionResult,
    Doubt,
    ExerciseResult,
    Fix,
    Listing,
    NamedMistake,
    Results,
    SubmissionResult,
)
from grader.model.submission import Origin, Sending, Submission
from grader.model.verdicts import Status, Verdict
from grader.reports import store
from grader.reports.files import OutputFolder
from grader.reports.visible import visible
from grader.review.actions import EditComment, SetCredit, SetRelease, SettleConflict, commit, preview
from grader.review.audience import Audience
from grader.review.pages import decisions_pane
from grader.review.session import MarkingSession, OutdatedError
from tests.marking.browsing import marks_in
from tests.support import CONFINES, ROOT, grader, results_in, write

PRIME = """def is_prime(n):
    return {}all(n % d for d in range(2, int(n ** 0.5) + 1))
"""
WORDS = Text("Words", "Mots")


def outcome(results):
    return {s.id: [(c.status, c.points, c.verdict.mistakes) for c in s.criteria] for s in results.submissions}


def test_accepting_a_mistake_is_the_same_in_a_spec_and_as_a_decision_and_can_be_undone(tmp_path):
    course = shutil.copytree(ROOT / "examples/python-basics", tmp_path / "course")
    work = write(
        tmp_path / "in", {"ana/prime.py": PRIME.format(""), "ben/prime.py": PRIME.format("n > 1 and ")}
    )
    grade = partial(api.grade, work, "prime", course=course, jobs=1, unconfined=not CONFINES)
    out = tmp_path / "out"
    before = outcome(grade(out))
    assert before["ana"][:2] == [("fail", 1.5, ("one-is-prime",)), ("fail", 0, ())]

    accepted = outcome(api.decide(out, mistake="one-is-prime", credit=1, by="Ada"))
    assert accepted["ana"][:2] == [("pass", 3, ("one-is-prime",)), ("pass", 2, ())]
    assert results_in(out)["submissions"][0]["criteria"][0]["mistakes"] == ["one-is-prime"]
    assert yaml.safe_load((out / "marks.yaml").read_bytes())[".mistakes"]["prime.one-is-prime"]["by"] == "Ada"
    write(work, {"cleo/prime.py": "# Later\n" + PRIME.format("")})
    assert outcome(grade(out))["cleo"][:2] == accepted["ana"][:2]
    assert outcome(api.decide(out, mistake="prime.one-is-prime", credit="spec"))["ana"] == before["ana"]

    spec = course / "exercises/prime.yaml"
    spec.write_text(spec.read_text("utf-8").replace("one-is-prime: 0.5", "one-is-prime: 1"), "utf-8")
    assert outcome(grade(out))["ana"] == accepted["ana"]
    assert outcome(api.decide(out, mistake="one-is-prime", credit=0.5))["ana"] == before["ana"]
    for mistake, credit, said in (("one-is-odd", 1, "`one-is-prime`"), ("one-is-prime", 1.5, "not a share")):
        with pytest.raises(api.UserError, match=said):
            api.decide(out, mistake=mistake, credit=credit)


def failure(*mistakes, message=WORDS, fix=None, answer=None):
    """`mistakes` are ids with the spec's credit."""
    credit = min((credit for _, credit in mistakes), default=0)
    verdict = Verdict(
        Status.FAIL, message, mistakes=tuple(id for id, _ in mistakes), credit=credit, answer=answer
    )
    named = tuple(NamedMistake(id, WORDS, credit=credit) for id, credit in mistakes)
    return CriterionResult("e.a", WORDS, Status.FAIL, 10 * credit, 10, verdict, named, fix=fix)


def submission(criterion, **fields):
    return SubmissionResult("s", 20, (ExerciseResult("e", WORDS, (criterion,)),), **fields)


def under(entries, submission):
    return decided(Results("e", WORDS, WORDS, 20, (submission,)), Decisions(entries), (), {}).submissions[0]


RULES = [
    (("s", "e.a"), Mark(1), 1),
    ((DROPPED, "e.a"), Drop(), 0),
    ((GROUPS, "e.a/mistake/m"), Mark(3), 3),
    ((MISTAKES, "e.m"), Credit(0.4), 4),
]


@given(st.lists(st.sampled_from(RULES), unique=True))
def test_the_most_particular_decision_wins_whatever_the_order_of_the_file(rules):
    (criterion,) = under({key: it for key, it, _ in rules}, submission(failure(("m", 0.9)))).criteria
    assert criterion.points == next((rule[2] for rule in RULES if rule in rules), 9)


def test_a_rule_on_one_mistake_does_not_excuse_a_second():
    both = submission(failure(("m", 0.2), ("n", 0.6)))
    assert under({(MISTAKES, "e.m"): Credit(1)}, both).criteria[0].points == 6
    assert under({(GROUPS, "e.a/mistake/m"): Mark(10)}, both).criteria[0].points == 2


def test_a_dropped_criterion_leaves_the_scale_and_awaits_nobody(klass):
    klass.marks.write_text("ben: {q.header: 3}", encoding="utf-8")
    by_id = {each.id: each for each in api.decide(klass.out, criterion="q.why", drop=True).submissions}
    assert (by_id["ben"].grade.low, by_id["ben"].provisional) == (5, False)
    api.decide(klass.out, criterion="q.why", drop=False)
    assert klass.criterion("ben", "q.why")["status"] == "review"


def fix_group(old, new):
    group, _ = groups_of(
        failure(fix=Fix("a.py", (2,), f"def f():\n{new}\n")), [Listing("a.py", f"def f():\n{old}\n")]
    )
    return group.name, Translator("en")(group.title)


def test_the_same_edit_is_the_same_fix_whatever_the_names_and_layout():
    strict = fix_group("    return total > 0", "    return total >= 0")
    assert strict[1] == "Fix: `>` → `>=`"
    assert fix_group("\tif somme>0:  # seuil", "\tif somme>=0:  # seuil") == strict
    assert fix_group("    return total < 0", "    return total <= 0")[0] != strict[0]
    assert fix_group("    x = a[i]", "    x = a[j]")[0] == fix_group("  y = b[k]", "  y = b[m]")[0]
    assert fix_group("        return x", "    return x")[1] == "Fix: change the indentation"


def test_failures_are_alike_by_what_is_wrong_and_not_by_where():
    def group(answer=None, **fields):
        return groups_of(failure(message=say("any", **fields), answer=answer), ())[0].name

    assert group(name="a.py", line=3, got=1) == group(name="b.py", line=9, got=1) != group(name="a.py", got=2)
    assert group("0.5") == group(" 0.5\n") != group("0.25")
    # Stored in users' files.
    assert group(got=1) == "e.a/fails/554b03ffee"


@pytest.mark.parametrize("released", [False, True])
def test_a_student_gets_the_mended_file_only_once_it_is_released(released):
    entries = {(".release", "fixes"): True} if released else {(".release", "hidden"): True}
    (criterion,) = visible(under(entries, submission(failure(fix=Fix("a.py", (2,), "MENDED"))))).criteria
    assert (criterion.fix.lines, criterion.fix.source) == ((2,), "MENDED" if released else None)


@pytest.mark.parametrize(("work", "points", "open"), [("b.py", 6, 0), ("gone.py", 0, 1)])
def test_the_chosen_work_is_graded_under_the_rules(work, points, open):
    other = Alternative("b.py", say("any"), ExerciseResult("e", WORDS, (failure(("m", 0.1)),)), 0)
    doubtful = submission(
        failure(), attempts=(Sending(Origin()),), doubts=(Doubt("e", say("any"), (other,)),)
    )
    result = under({("s", "choose/e"): WorkChoice(work), (MISTAKES, "e.m"): Credit(0.6)}, doubtful)
    assert (result.criteria[0].points, len(result.doubts)) == (points, open)


def test_work_that_may_be_for_another_assignment_can_be_accepted_or_set_aside(klass):
    stored = store.require(klass.out)
    first, *others = stored.results.submissions
    exercise = first.exercises[0]
    only = Alternative("m", say("intake.label", file="tp.py"), exercise, 0)
    first = replace(first, doubts=(Doubt(exercise.id, say("intake.doubt.assignment"), (only,)),))
    with OutputFolder(klass.out) as folder:
        store.save(folder, replace(stored.results, submissions=(first, *others)), "en")
    view = MarkingSession(klass.out).view()
    pane = decisions_pane(view, Audience(view.graded, view.graded.translator("en"), False))
    assert "Accept it" in pane
    assert "Set it aside" in pane


def give(folder, by, marks):
    session = MarkingSession(folder)
    for (id, key), points in marks.items():
        view = session.view()
        mark = None if points is None else Mark(points, by=by, at="2026-11-20T10:00:00+00:00")
        session.mark(key, {id: view.version(view.case(key, id))}, mark)
    return session


def test_a_decision_is_refused_if_it_would_no_longer_do_what_was_shown(klass):
    session, settle = MarkingSession(klass.out), SettleConflict("eve@example.org", "dan_eve")
    version = preview(session.view(), settle, "Ada").version
    give(klass.out, "Bob", {("dan_eve", "q.header"): 4})
    with pytest.raises(OutdatedError):
        commit(session, settle, "Ada", version)
    with pytest.raises(api.UserError, match="no mistake"):
        commit(session, SetCredit("q.none", "1"), "Ada")
    assert yaml.safe_load(klass.marks.read_bytes()).keys() == {"dan_eve"}


def test_editing_a_comment_does_not_stand_for_looking_at_a_resubmission(klass):
    klass.marks.write_text("ben: {q.why: {points: 1, comment: Thin}}\n", encoding="utf-8")
    assert klass.resubmit(7, "ben", "By contradiction.").returncode == 0
    view = commit(MarkingSession(klass.out), EditComment("q.why", (1, "Thin"), "2", "Short"), "Ada")
    assert (marks_in(klass.marks), view.rechecks) == ({("ben", "q.why"): (2, "Short")}, {("ben", "q.why")})


def test_two_copies_merge_and_only_true_disagreements_are_asked(klass, tmp_path):
    why, header, types = (("ben", f"q.{key}") for key in ("why", "header", "types"))
    give(klass.out, "Ada", {why: 1, header: 1, types: 1})
    copy = shutil.copytree(klass.out, tmp_path / "copy")
    give(klass.out, "Ada", {header: None, ("fay", "q.why"): 1, ("gus", "q.why"): 2})
    give(copy, "Bob", {why: 3, types: None, ("fay", "q.why"): 4, ("gus", "q.why"): 2, ("gus", "q.types"): 0})
    theirs = (copy / "marks.yaml").read_bytes()

    run = grader("merge", klass.out, copy, "--lang", "en")
    assert (run.returncode, "1 point (Ada" in run.stdout, "4 points (Bob" in run.stdout) == (1, True, True)
    merged = {why: 3, ("fay", "q.why"): 1, ("gus", "q.why"): 2, ("gus", "q.types"): 0}
    assert {key: points for key, (points, _) in marks_in(klass.marks).items()} == merged
    assert klass.criterion(*why)["points"] == 3
    assert yaml.safe_load(klass.marks.read_bytes())["ben"]["q.why"]["by"] == "Bob"
    assert (copy / "marks.yaml").read_bytes() == theirs

    assert api.merge(klass.out, copy, settle=lambda dispute: "ours") == (0, [])
    assert api.merge(klass.out, copy) == (0, [])
    assert api.merge(copy, klass.out).unsettled == []
    assert marks_in(copy / "marks.yaml") == marks_in(klass.marks)


def test_a_merge_neither_releases_unasked_nor_leaves_a_student_without_work(klass, tmp_path):
    copy = shutil.copytree(klass.out, tmp_path / "copy")
    commit(MarkingSession(klass.out), SettleConflict("eve@example.org", "dan_eve"), "Ada")
    for action in (SettleConflict("eve@example.org", "cleo_eve"), SetRelease("answers", True)):
        commit(MarkingSession(copy), action, "Bob")
    before = klass.marks.read_bytes()
    assert len(api.merge(klass.out, copy / "marks.yaml").unsettled) == 3
    assert klass.marks.read_bytes() == before


def test_a_mark_given_to_an_earlier_attempt_in_the_other_copy_comes_back_for_a_recheck(klass, tmp_path):
    copy = shutil.copytree(klass.out, tmp_path / "copy")
    give(copy, "Bob", {("ben", "q.why"): 3, ("fay", "q.why"): 1})
    assert klass.resubmit(7, "ben", "By contradiction.").returncode == 0
    assert api.merge(klass.out, copy).taken == 2
    assert MarkingSession(klass.out).view().rechecks == {("ben", "q.why")}


def test_decisions_for_a_submission_that_is_no_more_are_kept_with_a_warning():
    results = Results("e", WORDS, WORDS, 20, (), retired=("old", "other"))
    (warning,) = decided(results, Decisions({("old", "e.a"): Mark(1)}), (), {}).warnings
    assert "`old`" in Translator("en")(warning)


@pytest.mark.parametrize(("credit", "status"), [(0.5, "fail"), (1, "pass")])
def test_a_typed_answer_earns_the_credit_of_its_mistake(course, sandbox, credit, status):
    exercise = course.exercises["ex02"]
    spec = exercise.criteria["error_bayes"].model_copy(update={"credit": {"accuracy": credit}})
    exercise = exercise.model_copy(update={"criteria": {"error_bayes": spec}})
    work = Submission("s", {"answers.yaml": b"ex02:\n  error_bayes: 0.545\n"})
    (result,) = grade_exercise(course, exercise, work, sandbox).criteria
    assert (result.status, result.points / result.out_of) == (status, credit)
    assert result.verdict.mistakes == ("accuracy",)


def test_a_marked_group_keeps_its_mark_when_its_message_changes():
    def results(**messages):
        submissions = []
        for id, words in messages.items():
            criterion = CriterionResult(
                "e.c", WORDS, Status.FAIL, 0, 4, Verdict(Status.FAIL, Text(words, words))
            )
            submissions.append(
                SubmissionResult(id, 4, (ExerciseResult("e", WORDS, (criterion,)),), digest=id)
            )
        return Results("a", WORDS, WORDS, 4, tuple(submissions))

    earlier = results(ana="Too big", ben="Too small")
    (group,) = groups_of(earlier.submissions[0].criteria[0], ())
    decisions = Decisions({(GROUPS, group.name): Mark(3)})
    for messages, points in (
        ({"ana": "Too large", "ben": "Too small", "cleo": "Too large"}, [3, 0, 3]),
        ({"ana": "Wrong", "ben": "Wrong", "cleo": "Wrong", "dan": "Wrong"}, [3, 0, 3, 0]),
    ):
        earlier = with_earlier_groups(results(**messages), earlier, decisions.groups)
        assert [each.grade.low for each in decided(earlier, decisions, (), {}).submissions] == points


def test_an_exercises_digest_follows_its_own_answers_alone(course, sandbox):
    def digest(answers):
        files = {"answers.yaml": answers.encode()}
        result = grade_exercise(course, course.exercises["ex11"], Submission("s", files), sandbox)
        return work_digest(course, result, files, "")

    own = "ex11:\n  error_t1: 1/2\n"
    assert digest(own) == digest(own + "ex40:\n  best: h2\n") != digest(own.replace("1/2", "1/3"))
    assert digest(own + "  eror_t2: 1\n") != digest(own + "  eror_t2: 2\n")
