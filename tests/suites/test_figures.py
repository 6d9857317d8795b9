"""A suite reads the student's Matplotlib figures."""

from tests.suites.conftest import said

SUITE = """
from unittest.mock import patch
import matplotlib
matplotlib.use("Agg")
import matplotlib.pyplot as plt
from matplotlib import pyplot
from work import draw

def test_returned():
    ax = draw([1, 2])
    assert isinstance(ax, matplotlib.axes.Axes) and isinstance(ax, plt.Axes)
    assert ax.get_title() == "T" and [bar.get_height() for bar in ax.patches] == [1, 2]

def test_current():
    plt.close("all")
    with patch("matplotlib.pyplot.show") as show:
        draw([3, 4])
    assert show.called and pyplot.get_fignums() == [1]
    assert list(plt.gca().lines[0].get_ydata()) == [3, 4]
"""
PROGRAM = """
import matplotlib.pyplot as plt
def draw(xs):
    fig, ax = plt.subplots()
    ax.bar(range(len(xs)), xs)
    ax.plot(xs)
    ax.set_title("T")
    plt.show()
    return ax
"""


def test_bars_lines_and_titles_are_read(grade):
    right, wrong = grade(SUITE, PROGRAM), grade(SUITE, PROGRAM.replace("plot(xs)", "plot(xs[::-1])"))
    assert right.status == "pass", said(right)
    assert (wrong.status, wrong.points) == ("fail", wrong.out_of / 2), said(wrong)
