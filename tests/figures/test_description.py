"""The recorder against real Matplotlib: the same description and the same results, or it gives up."""

import contextlib

import matplotlib
import msgspec
import numpy as np
import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

matplotlib.use("agg")
import matplotlib.pyplot as plt

from grader.runtime.figures.arguments import NeedsMatplotlib
from grader.runtime.figures.artists import Observer
from grader.runtime.figures.description import FigureLog, Figures
from grader.runtime.figures.recorder import PyplotState

COMMON = [
    "plt.plot(x, y)",
    "plt.plot(y, 'r--', label='one')",
    "plt.plot(x, y, 'o', y, x, 'g:')",
    "plt.plot(np.array(x), np.array(y)[:, None], marker='s', ls='', c=(0.1, 0.2, 0.3))",
    "plt.plot(x, y, marker='o', linewidth=2, alpha=0.5, label='_hidden')",
    "plt.plot(1, 2, 'k+', label=3)",
    "plt.plot(x, y, 'o-', lw=0)",
    "plt.scatter(x, y, label='dots')",
    "plt.scatter(x, y, c=[0, 1, 2], cmap='bwr', edgecolors='k', label='mapped')",
    "plt.scatter(x, y, 40, ['red', 'blue', 'red'], marker='x')",
    "plt.scatter(x[0], y[0], color=(1, 0, 0))",
    "plt.axhline(y[0], color='k', label='level')",
    "plt.axvline(x[0], ls=':')",
    "plt.axline((0, y[0]), slope=x[0])",
    "plt.text(x[0], y[0], '+', fontsize=9)",
    "plt.annotate(7, (x[1], y[1]), color='red')",
    "plt.contourf(x, y, np.outer(x, y), alpha=0.3)",
    "line, = plt.plot(x, y); line.set_data(y, x); line.set_ydata(y)",
    "plt.plot(x, y, label='gone')[0].remove()",
    "plt.title(' Masses ', fontsize=12)",
    "plt.suptitle('All')",
    "plt.xlabel('x'); plt.ylabel(2, color='red')",
    "plt.gca().set(title='T', xlabel='X', ylim=(0, 9))",
    "plt.legend(loc='upper left')",
    "plt.legend(['a', 'b'])",
    "plt.grid(True, linestyle=':')",
    "plt.axis('equal')",
    "plt.xticks([0, 10])",
    "seen.append(plt.xlim(-1, 2))",
    "seen.append(plt.axis([0, 1, 2, 3]))",
    "plt.figure(figsize=(4, 3))",
    "plt.figure(1)",
    "plt.subplot(1, 2, 2)",
    "fig, (a, b) = plt.subplots(1, 2); a.plot(x, y); plt.sca(a)",
    "fig, grid = plt.subplots(2, 2); seen.append(grid.shape); grid[1, 0].scatter(x, y)",
    "plt.clf()",
    "plt.cla()",
    "plt.close()",
    "seen.append(plt.get_fignums())",
    "seen.append(isinstance(plt.gca(), plt.Axes))",
]
LIMITS = ["seen.append(plt.xlim())", "seen.append(plt.gca().get_ylim())"]
UNCOMMON = [
    "n, bins, _ = plt.hist(x); seen.append(sum(n))",
    "plt.plot(['a', 'b', 'c'], y)",
    "plt.plot(['1', '3', '2'], y)",
    "plt.plot(x, np.outer(x, y))",
    "seen.append(plt.plot(x, y)[0].get_color())",
    "seen.append(len(plt.gca().lines))",
    "seen.append(str(plt.gcf()))",
    "left, *rest = plt.axis('equal')",
    "from matplotlib.widgets import Cursor; Cursor(plt.gca())",
    "plt.colorbar(plt.scatter(x, y, c=y))",
    "try: plt.plot(x, y[:2])\nexcept: seen.append('sizes')",
    "plt.plot(x, y, colour='red')",
    "plt.plot(x, y, 'rq')",
    "plt.scatter(x, y, c='rouge')",
    "plt.scatter(x, y, marker='?')",
    "plt.legend(loc='top')",
    "plt.title('a', size_=3)",
    "plt.subplot(1, 2, 3)",
    "plt.gca().title('a')",
]


def drawn(source, *, fast, x=(1, 2, 4), y=(3.0, 1.5, 2.0)):
    """None if the recorder gives up."""
    log, names = (
        FigureLog(lambda: (0, 0), is_history=True),
        {"plt": plt, "np": np, "x": list(x), "y": list(y), "seen": []},
    )
    drawing = PyplotState(log, [source]) if fast else Observer(log)
    try:
        with contextlib.suppress(NeedsMatplotlib):
            exec(source, names)
    finally:
        drawing.finish()
        plt.close("all")
    return None if fast and drawing.gave_up else (msgspec.to_builtins(log.figures), names["seen"])


pytestmark = pytest.mark.filterwarnings("ignore")


@pytest.mark.parametrize("line", COMMON + LIMITS)
def test_the_recorder_takes_the_common_calls(line):
    source = f"plt.plot(y, x)\n{line}\nplt.scatter(y, y)"
    assert drawn(source, fast=True) == drawn(source, fast=False)


@settings(max_examples=60, phases=[Phase.generate])
@given(
    st.lists(st.sampled_from(COMMON + LIMITS * 3), min_size=3, max_size=9),
    st.lists(st.integers(-5, 5), min_size=3, max_size=3),
    st.lists(st.floats(-1e3, 1e3) | st.just(np.nan), min_size=3, max_size=3),
)
def test_whatever_the_recorder_takes_it_describes_as_matplotlib_does(lines, x, y):
    if recorded := drawn(source := "\n".join(lines), fast=True, x=x, y=y):
        np.testing.assert_equal(recorded, drawn(source, fast=False, x=x, y=y))


@pytest.mark.parametrize("line", UNCOMMON)
def test_the_recorder_gives_up_on_the_rest_and_on_mistakes(line):
    assert drawn(line, fast=True) is None


def test_bars_and_their_words_are_read_from_real_figures():
    source = "plt.bar(['a', 'b', 'c'], y, label='mass'); plt.title('T'); plt.ylabel('g'); plt.legend()"
    figures, _ = drawn(source, fast=False)
    (mark,) = msgspec.convert(figures, Figures).marks
    assert (mark.kind, mark.points, mark.label) == ("bars", [(0, 3), (1, 1.5), (2, 2)], "mass")
    assert msgspec.json.decode(msgspec.json.encode(figures["captions"][0])) == {
        "title": "T",
        "y_label": "g",
        "legend": [["mass", "#1f77b4"]],
        "x_names": [[0, "a"], [1, "b"], [2, "c"]],
    }
