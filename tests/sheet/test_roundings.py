"""A coarse rounding that is also a wrong answer."""

from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from grader.authoring import Answer, Number, Numbers, Place
from grader.checks.answer.judge import judge
from grader.checks.answer.sheet import SheetEntry


def judged(answer, text):
    return judge(answer, [SheetEntry("q", Place("answers.yaml", 1), text, text)], ["slip"])


@pytest.mark.parametrize(
    ("text", "status"),
    [
        *((text, "pass") for text in ("1.15", "23/20", "1,150", "23/20 = 1.2", "1.2 (23/20)")),
        *((text, "fail") for text in ("1.1", "1,2", "1.14", "24/20")),
    ],
)
def test_a_miscount_is_not_a_rounding(answer, text, status):
    assert answer("ex23.q1_mean", text).status == status


def test_the_result_of_a_known_mistake_is_not_a_rounding():
    answer = Answer(Number(), Fraction(2, 7), slips={"slip": Fraction(29, 100)})
    assert (judged(answer, "0.29").status, judged(answer, "0.29").mistakes) == ("fail", ("slip",))
    assert judged(answer, "0.286").status == "pass"
    assert judged(Answer(Number(), Fraction(2, 7), slips={"slip": 0.2903}), "0.29").status == "pass"
    assert judged(Answer(Numbers(), [2 / 7, 1], slips={"slip": [0.29, 1]}), "[0.29; 1]").status == "fail"


@given(st.integers(1, 3000), st.integers(1, 100))
def test_three_digits_always_pass(total, count):
    assert judged(Answer(Number(), Fraction(total, count)), f"{total / count:#.3g}").status == "pass"
