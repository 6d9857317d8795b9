"""The hooks change nothing of what a script computes."""

import contextlib
import io

from hypothesis import given, seed, settings
from hypothesis import strategies as st

from grader.checks.base import Job
from grader.model.submission import Submission
from grader.watching import RunPlan, Scenario, watch

ITEMS = (
    "range(len(v))",
    "range(1, 20, 3)",
    "v",
    "v[1:]",
    "tuple(v)",
    "iter(v)",
    "{1: 2, 3: 4}",
    "[]",
    "[n for n in once]",
)
HEADS = ("for a in {0}", "for b, a in enumerate({0})", "for a, b in zip({0}, {1})")
STATEMENTS = (
    "t += a * b",
    "t = t / 2 + (a > b)",
    "t += 1 if b <= a < t else 2",
    "t -= (a < b) == (t > 3)",
    "v[0] += a != v[-1]",
    "t += twice(a) > twice(b)",
)
SCRIPT = """\
def twice(n):
    global calls
    calls += 1
    return 2 * n
def work(v, t, b):
    for _ in range(5):
        once = iter(v)
        {head}:
            {body}
    return v, t, b
calls = 0
for start in range(3):
    print(work({values}, start, 1), calls)
"""


@st.composite
def scripts(draw):
    head = draw(st.sampled_from(HEADS)).format(*(draw(st.sampled_from(ITEMS)) for _ in range(2)))
    body = "; ".join(draw(st.lists(st.sampled_from(STATEMENTS), min_size=1, max_size=3)))
    return SCRIPT.format(
        head=head, body=body, values=draw(st.lists(st.integers(-3, 3), min_size=1, max_size=15))
    )


@seed(0)
@settings(max_examples=60, deadline=None, database=None)
@given(scripts(), st.sampled_from([(), (6,), (8,), (12,)]))
def test_a_watched_script_prints_what_python_does(course, sandbox, script, watched):
    with contextlib.redirect_stdout(io.StringIO()) as expected:
        exec(script, {})  # our own text, not a student's
    job = Job(course, course.exercises["perceptron"], Submission("s", {"a.py": script.encode()}), sandbox)
    with watch(job, {}) as watcher:
        record = watcher.run(RunPlan(Scenario(0), frozenset(watched)))
    assert "".join(printed.text for printed in record.printed) == expected.getvalue()
