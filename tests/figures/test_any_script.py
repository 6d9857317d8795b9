"""What runs under Matplotlib on a student's computer runs here, whatever the check."""

import pytest

from grader.checks.base import Job
from grader.model.submission import Submission
from grader.runtime.client import Runner, load_of
from grader.runtime.protocol import SCRIPT, Call
from grader.watching import RunPlan, Scenario, watch

# Each prints `ok`, and leaves these kinds of mark.
SCRIPTS = {
    "hist": ("n, bins, _ = plt.hist([1, 2, 2], bins=2)\nassert list(n) == [1, 2]", ["bars"]),
    "cursor": (
        "from matplotlib.widgets import Cursor\nfig, ax = plt.subplots()\nCursor(ax, useblit=True)\n"
        "ax.plot([0, 1], [1, 0])",
        ["line"],
    ),
    "pandas": ("import pandas as pd\npd.Series({'a': 1, 'b': 2}).plot.barh(title='T')", ["hbars"]),
    "grid": (
        "fig, axes = plt.subplots(2, 2, sharex=True)\nfor ax in axes.flat: ax.scatter([1], [2])",
        ["points"] * 4,
    ),
    "caught": ("try: plt.pie([1, 3])\nexcept: print('swallowed')", ["wedge", "wedge"]),
    "saved": (
        "plt.plot([1, 2])\nplt.savefig('a.png', dpi=10)\nassert plt.imread('a.png').shape == (48, 64, 4)\n"
        "plt.savefig('figures/b.png', dpi=10)\nplt.savefig('/home/ana/c.png', dpi=10)",
        ["line"],
    ),
    "window": (
        "plt.switch_backend('TkAgg')\nplt.style.use('seaborn-whitegrid')\nplt.rc('text', usetex=True)\n"
        "plt.get_current_fig_manager().window.showMaximized()\nline, = plt.plot([1, 2])\nplt.title('a')\n"
        "for _ in range(3000): plt.pause(1)\nplt.waitforbuttonpress()\nplt.tight_layout()",
        ["line"],
    ),
}


@pytest.mark.parametrize(("code", "kinds"), SCRIPTS.values(), ids=SCRIPTS)
def test_it_runs_watched_and_as_a_script(course, sandbox, code, kinds):
    source = f"import matplotlib.pyplot as plt\n{code}\nplt.show()\nprint('ok')\n"
    job = Job(course, course.exercises["perceptron"], Submission("s", {"a.py": source.encode()}), sandbox)
    with watch(job, {}) as watcher:
        record = watcher.run(RunPlan(Scenario(0)))
    assert (record.crashes, [each.text.strip() for each in record.printed]) == ([], ["ok"])
    assert [mark.kind for mark in record.drawn] == kinds
    with Runner(sandbox, load_of(job.scripts)) as runner:
        runner.perform([call := Call(SCRIPT, b'[""]', 100_000)])
    assert (runner.outcomes[call].value, runner.outcomes[call].run_error) == ("ok\n", None)


def test_a_wrong_call_fails_in_matplotlibs_words(course, sandbox):
    files = {"a.py": b"import matplotlib.pyplot as plt\nplt.plot([1], [2], colour='r')\n"}
    with watch(Job(course, course.exercises["perceptron"], Submission("s", files), sandbox), {}) as watcher:
        (crash,) = watcher.run(RunPlan(Scenario(0))).crashes
    assert (crash.error, crash.location, crash.provoked) == ("AttributeError", 2, False)
    assert "unexpected keyword argument 'colour'" in crash.text
