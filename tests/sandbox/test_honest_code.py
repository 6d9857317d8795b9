"""Confinement must not cost an honest script anything."""

import pytest

from grader.sandbox import Sandbox

LIBRARIES = ("numpy", "matplotlib.pyplot", "sklearn.datasets")
PLOT = """
    import matplotlib.pyplot as plt
    from sklearn.datasets import load_iris
    from sklearn.linear_model import Perceptron
    iris = load_iris()
    Perceptron().fit(iris.data, iris.target)
    plt.scatter(*iris.data.T[:2], c=iris.target)
    plt.title("Pétales $x^2$")
    plt.savefig("figure.png")
    plt.show()
    result = open("figure.png", "rb").read(4)
"""
WHAT_THE_IMPORT_SKIPS = """
    from sklearn import datasets
    diabetes = datasets.load_diabetes().data
    labels = datasets.make_multilabel_classification(n_classes=3)[1]
    from scipy import stats
    import matplotlib.pyplot as plt, sklearn.preprocessing
    plt.rcParams["pdf.use14corefonts"] = True
    plt.title("In Helvetica")
    plt.savefig("figure.pdf")
    result = [
        round(float((diabetes[:, 0] ** 2).sum()), 6) == 1 and labels.shape == (100, 3),
        b"/Helvetica" in open("figure.pdf", "rb").read(),
        "color" in plt.matplotlib.artist.ArtistInspector(plt.Line2D).get_setters(),
        len(sklearn.preprocessing.power_transform([[1], [2], [4]], method="box-cox")) == 3,
        float(stats.norm.cdf(0)) == 0.5,
    ]
"""


def test_the_libraries_work_confined(shell, confined):
    with Sandbox(preload=LIBRARIES) as box, shell(box) as run:
        assert run(WHAT_THE_IMPORT_SKIPS) == [True] * 5
        assert run(PLOT) == b"\x89PNG"
        assert run("import threadpoolctl; result = len(threadpoolctl.threadpool_info())") > 0


def test_a_library_that_is_not_preloaded_works_confined(shell, confined):
    with shell(confined, cpu_seconds=60) as run:
        assert run(PLOT) == b"\x89PNG"


def test_fresh_interpreters_share_one_font_cache(shell, forced):
    written = "import glob; result = os.stat(*glob.glob('.matplotlib/fontlist*.json')).st_mtime_ns"
    times = []
    with forced("portable", preload=["matplotlib.pyplot"], unconfined=True) as box:
        for _ in range(2):
            with shell(box) as run:
                times.append(run(written))
    assert times[0] == times[1]


@pytest.mark.parametrize(
    "code",
    [
        "from concurrent.futures import ThreadPoolExecutor as P; result = sum(P(8).map(abs, range(-3, 1)))",
        "import asyncio; result = asyncio.run(asyncio.sleep(0, 6))",
        "import tempfile; f = tempfile.NamedTemporaryFile(); result = f.write(b'123456')",
        "import pathlib, shutil; pathlib.Path('a').touch(); shutil.copy2('a', 'b'); result = 6",
        "os.makedirs('a/b'); os.rename('a/b', 'a/c'); import shutil; shutil.rmtree('a'); result = 6",
        "import sqlite3; db = sqlite3.connect('db'); db.execute('create table t(x)'); result = 6",
        "import numpy; result = int(numpy.linalg.inv(numpy.eye(6)).sum())",
        "import datetime, decimal, platform, uuid; platform.system(); uuid.uuid4(); result = 6",
        "os.system('exit'); result = 6 if callable(exit) else 0",
    ],
)
def test_ordinary_python(shell, confined, code):
    with shell(confined) as run:
        assert run(code) == 6


def test_state_lasts_as_long_as_the_child(shell, box):
    for _ in range(2):
        with shell(box) as run:
            assert [run("result = sys.calls = getattr(sys, 'calls', 0) + 1") for _ in range(3)] == [1, 2, 3]


def test_hashing_is_the_same_in_every_child_and_by_every_method(shell, unconfined, portable):
    hashes = set()
    for box in (unconfined, unconfined, portable):
        with shell(box) as run:
            hashes.add(run("result = hash('text')"))
    assert len(hashes) == 1
