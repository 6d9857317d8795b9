"""The reference against runs of the lab's algorithm that were measured separately."""

from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from exercises.perceptron import cases
from reference import perceptron
from reference.perceptron import errors, errors_stop_falling, gate, irises, train, weights_settle


@pytest.mark.parametrize(
    ("examples", "start", "epochs", "weights", "rises"),
    [
        (lambda: gate("and"), (-1, -1, 2), 152, (-1.5, 0.01, 1.5), 49),
        (lambda: irises("setosa"), (1, -3, 0), 60, (-0.43, -0.158, 1.1), 13),
        (lambda: irises("setosa", 4), (1, -3, 0, 0, 0), 30, (0.76, -0.165, 1.133, 0.251, -0.926), 7),
        (lambda: irises("setosa", 4), (0,) * 5, 4, (-0.01, 0.052, 0.022, -0.013, -0.041), 0),
    ],
)
def test_worked_cases(examples, start, epochs, weights, rises):
    passes = train(examples(), start)
    assert len(passes) == epochs
    assert passes[-1].weights[-1] == pytest.approx(weights)
    assert sum(a.errors < b.errors for a, b in pairwise(passes)) == rises


def test_the_count_does_not_always_fall():
    assert [one.errors for one in train([((1,), 1), ((0,), 0)], (0, 0))] == [1, 2, 0]
    assert [one.errors for one in train(gate("and"), (0, 0, 0))] == [2, 3, 3, 2, 1, 0]


def test_the_first_rule_gives_up_on_separable_data():
    passes = train(irises("setosa"), (1, -3, 0), stop=errors_stop_falling)
    assert (len(passes), errors(passes[-1].weights[-1], irises("setosa"))) == (12, 19)


def test_the_second_rule_ends_on_virginica(course):
    flowers = irises("virginica")
    passes = train(flowers, (1, -3, 0), stop=weights_settle)
    assert (passes[-1].errors, errors(passes[-1].weights[-1], flowers)) == (4, 18)
    settled = tuple(course.exercises["perceptron"].data["starts"]["virginica-settled"])
    assert len(train(flowers, settled, stop=weights_settle)) < 100


starts = st.tuples(*[st.floats(-1, 1)] * 5)


@given(st.sampled_from(["and", "or", "nand", "nor"]), st.sampled_from([2, 4]), starts)
def test_version_0_solves_the_gates(name, inputs, start):
    examples = gate(name, inputs)
    assert errors(train(examples, start[: inputs + 1])[-1].weights[-1], examples) == 0


@given(st.sampled_from([errors_stop_falling, weights_settle]), starts)
def test_version_1_ends_on_xor(rule, start):
    assert 0 < len(train(gate("xor"), start[:3], stop=rule, most=450)) < 450


def test_an_activation_of_zero_gives_one():
    assert perceptron.output((0, 0, 0), (1, 1)) == 1


@pytest.mark.parametrize("width", range(2, cases.WIDEST + 1))
def test_there_are_cases_for_every_width(width):
    assert len(set(cases.separable(width))) == 6
    assert all(case.passes(30)[-1].errors == 0 for case in cases.separable(width))
    assert all(case.passes(100)[-1].errors for case in cases.improving(width))
