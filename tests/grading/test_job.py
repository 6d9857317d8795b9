"""From verdicts to points, and what a faulty check can and cannot cost."""

from types import SimpleNamespace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from grader.course.spec import Assignment, Criterion, Exercise
from grader.grading import job
from grader.model.exhibits import Plot, Series
from grader.model.messages import Text, say
from grader.model.submission import Submission
from grader.model.verdicts import Status, Verdict

WORDS = Text("Seen.", "Vu.")


def graded(course, verdicts, points=1.0):
    criteria = {f"c{n}": Criterion(check="x", title="C", points=points) for n in range(len(verdicts))}
    exercise = Exercise(id="e", title="E", statement="", criteria=criteria)
    check = SimpleNamespace(
        needs_program=False, run=lambda *_: {f"c{n}": v for n, v in enumerate(verdicts) if v is not None}
    )
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(job, "checks_of", lambda *_: [(check, list(criteria))])
        result = job.grade_exercise(course, exercise, Submission("s", {}), None)
    return job.assemble(Assignment(title="A", exercises=["e"]), Submission("s", {}), (result,))


@pytest.mark.parametrize(
    "verdict",
    [
        Verdict(Status.FAIL, WORDS, credit=1.5),
        Verdict(Status.FAIL, WORDS, credit=-0.1),
        Verdict(Status.FAIL, WORDS, credit=float("nan")),
        Verdict(Status.FAIL, WORDS, mistakes=("not-in-the-spec",)),
        Verdict(Status.FAIL, say("no.such-message")),
        Verdict("wrong", WORDS),
        None,
    ],
)
def test_an_unsound_verdict_is_the_graders_fault_and_never_a_zero(course, verdict):
    result = graded(course, [verdict, Verdict(Status.PASS, WORDS)])
    assert [c.status for c in result.criteria] == [Status.ERROR, Status.PASS]
    assert (result.grade, result.provisional) == ((10, 20, 20), True)


def test_numpy_numbers_are_welcome(course):
    plot = Plot(WORDS, (Series("line", ((np.int64(1), np.float64("inf")),)),))
    assert (
        graded(course, [Verdict(Status.FAIL, WORDS, exhibits=(plot,), credit=np.float32(0.5))]).grade.low
        == 10
    )


def test_ten_tenths_make_one(course):
    assert graded(course, [Verdict(Status.PASS, WORDS)] * 10, points=0.1).exercises[0].score == (1, 1, 1)


@given(
    st.lists(st.builds(Verdict, st.sampled_from(Status), st.just(WORDS), credit=st.floats(0, 1)), min_size=1)
)
def test_the_range_is_what_settling_can_give_and_skipping_changes_nothing(course, verdicts):
    def settled(status):
        return [Verdict(status, WORDS) if v.status in ("review", "error") else v for v in verdicts]

    low, high, _ = graded(course, verdicts).grade
    assert 0 <= low <= high <= 20
    assert graded(course, settled(Status.FAIL)).grade.low == low
    assert graded(course, settled(Status.PASS)).grade.high == high
    assert graded(course, [*verdicts, Verdict(Status.SKIPPED, WORDS)]).grade == (low, high, 20)
