"""The weighted mean, against a plain computation of every case."""

from fractions import Fraction
from itertools import product

from hypothesis import given
from hypothesis import strategies as st

from grader.term.mean import Share, rounded, weighted_mean

quarters = st.integers(0, 4).map(lambda n: Fraction(n, 4))


@st.composite
def shares(draw):
    low = draw(quarters)
    high = max(low, draw(st.just(low) | quarters))
    return Share(low, high, Fraction(draw(st.integers(1, 5))), draw(st.integers(0, 4)) > 0)


def by_hand(grades, given, drop):
    group = sorted((grade, -each.weight) for grade, each in zip(grades, given, strict=True) if each.droppable)
    kept = group[min(drop, len(group) - 1) :]
    total = sum(grade * each.weight for grade, each in zip(grades, given, strict=True) if not each.droppable)
    if group:
        total -= sum(grade * w for grade, w in kept) / sum(w for _, w in kept) * sum(w for _, w in group)
    return total / sum(each.weight for each in given)


@given(st.lists(shares(), min_size=1, max_size=4), st.integers(0, 3))
def test_the_range_holds_every_outcome_and_is_exact_for_equal_weights(some, drop):
    for each in (some, [share._replace(weight=Fraction(1)) for share in some]):
        mean = weighted_mean(each, drop)
        outcomes = product(
            *([Fraction(n, 4) for n in range(int(s.low * 4), int(s.high * 4) + 1)] for s in each)
        )
        means = [by_hand(grades, each, drop) for grades in outcomes]
        assert mean.low <= min(means) <= max(means) <= mean.high
        assert mean.low >= weighted_mean(each).low
        assert len(means) > 1 or mean.low == mean.high
    assert (mean.low, mean.high) == (min(means), max(means))


def test_a_half_rounds_up():
    assert rounded(Fraction("10.005"), Fraction("0.01")) == Fraction("10.01")
    assert [rounded(Fraction(n), Fraction("0.5")) for n in ("12.24", "12.25")] == [12, 12.5]
    assert [rounded(Fraction(n), Fraction("0.5"), up=True) for n in ("12", "12.01")] == [12, 12.5]
