"""Properties of the parts that read numbers: the fit of a step, and printed output."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from grader.checks.watch.method import Fit, method_of, quietly
from grader.checks.watch.printed import readings
from grader.runtime.loops.protocol import Printed


@pytest.fixture(scope="module")
def descent(courses):
    exercise = courses["regression"].exercises["regression"]
    return method_of(courses["regression"], exercise, "update", exercise.criteria["update"].algorithm)


@settings(max_examples=25)
@given(st.floats(-9, -1), st.floats(-9, -1), st.floats(1e-4, 0.09), st.integers(1, 8), st.integers(0, 3))
def test_states_fit_the_step_that_made_them_and_no_other(descent, a, b, rate, steps, made_by):
    mistake = list(descent.steps)[made_by]
    with quietly():
        states = descent.iterate(Fit(mistake, {"rate": rate}, 0, 0), np.array([[a, b]]), steps)
        fits = {id: descent.fit(id, states) for id in descent.steps}
    assert fits[mistake].holds and fits[mistake].choices["rate"] == pytest.approx(rate, rel=1e-3)
    assert min(fits.values(), key=lambda fit: fit.error).mistake == mistake


@given(
    st.lists(st.floats(-1e6, 1e6), min_size=1, max_size=5),
    st.sampled_from(["{}", "{:.2f}", "{:.3e}", "{:.4g}", "{:12.6f}", "np.float64({})"]),
)
def test_a_printed_number_is_read_within_its_precision(values, form):
    printed = [Printed(1, 7, f"x_{n} = {form.format(value)}\n") for n, value in enumerate(values)]
    assert any(
        len(numbers) == len(values) and (abs(numbers - values) <= units + 1e-9).all()
        for _, numbers, units in readings(printed)
    )


@given(
    st.lists(st.floats(-1e6, 1e6), min_size=1, max_size=5),
    st.sampled_from(["{:,.2f}", "{:_.0f}", "{:.1%}", "{:,.1%}"]),
    st.booleans(),
)
def test_grouped_thousands_and_percentages_are_read(values, form, is_french):
    notation = str.maketrans({",": " ", ".": ",", "%": " %"} if is_french else {})
    printed = [Printed(1, 7, f"Total: {form.format(value).translate(notation)}\n") for value in values]
    assert any(
        len(numbers) == len(values) and (abs(numbers - values) <= units + 1e-9).all()
        for _, numbers, units in readings(printed, in_any_notation=True)
    )
