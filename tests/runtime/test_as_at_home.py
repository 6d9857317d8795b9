"""Work that is right on its student's computer passes, or goes to review with the true cause."""

import json
import sys

import pytest

from tests.support import CONFINES

LEAP = "def is_leap(year):\n    return year % 4 == 0 and (year % 100 != 0 or year % 400 == 0)\n"
WRONG = "def is_leap(year):\n    return year % 4 == 0\n"
BY_FOUR = LEAP.replace("% 4 ", "% FOUR ")
READ = "price, weekly = int(input()), int(input())\nweeks = -(-price // weekly)\n"
SAVINGS = READ + "print(weeks, weeks * weekly - price)\n"
MISCOUNTED = READ + "print(weeks + 7, 0)\n"
OLD_NOTEBOOK = {
    "nbformat": 3,
    "nbformat_minor": 0,
    "metadata": {},
    "worksheets": [{"cells": [{"cell_type": "code", "language": "python", "input": LEAP, "outputs": []}]}],
}
confined = pytest.mark.skipif(not CONFINES, reason="nothing is forbidden where nothing confines")


def inside(statement, function=LEAP):
    return function.replace("    return", f"    {statement}\n    return")


RIGHT_FUNCTIONS = {
    "coding line": ("# coding: cp1250\nFOUR = len('ťčšž')*('ť' == '\\u0165')\n" + BY_FOUR).encode("cp1250"),
    "coding line of a file that was converted": (
        "# coding: latin-1\nFOUR = len('éééé')\n" + BY_FOUR
    ).encode(),
    "data in another case": {"leap.py": "FOUR = int(open('N.TXT').read())\n" + BY_FOUR, "n.txt": "4"},
    "data by a Windows path": {
        "leap.py": "from pathlib import Path\nFOUR = int(Path(r'C:\\Users\\zoe\\n.txt').read_text())\n"
        + BY_FOUR,
        "n.txt": "4",
    },
    "data by a backslash, in Windows's own encoding": {
        "leap.py": "import os\nFOUR = int(open(os.getcwd() + '\\\\n.txt', encoding='ANSI').read())\n"
        + BY_FOUR,
        "n.txt": "4",
    },
    "a setting of their own computer": {
        "leap.py": "import os, sys\nKEY = os.environ['MY_KEY']\nsys.getwindowsversion()\nFOUR = 4\n" + BY_FOUR
    },
    "an environment of their own making": {
        "leap.py": "import os\nos.environ = {}\nFOUR = 4\n" + BY_FOUR + "\n{}['trial']\n"
    },
    "a helper named like a standard module": {
        "leap.py": "from fractions import FOUR\n" + BY_FOUR,
        "fractions.py": "FOUR = 4\n",
    },
    "another exercise named like one": {
        "leap.py": "import string\nFOUR = int(string.digits[4])\n" + BY_FOUR,
        "string.py": "def reverse(text):\n    return text[::-1]\n",
    },
    "another exercise named like one that the grader never imports": {
        "leap.py": "import calendar, this\nFOUR = calendar.FRIDAY\n" + BY_FOUR,
        "calendar.py": "def show(year):\n    print(year)\n",
        "this.py": "print('Hello')",
    },
    "data beside a script in a folder": {
        "tp/leap.py": "import os, numpy\nos.chdir(os.path.dirname(os.path.abspath(__file__)))\n"
        "FOUR = int(numpy.loadtxt('n.txt'))\n" + BY_FOUR,
        "tp/n.txt": "4",
    },
    "data saved by Windows": {
        "leap.py": "FOUR = open('n.txt').read().count('é')\n" + BY_FOUR,
        "n.txt": "é é é é".encode("cp1252"),
    },
    "data saved by Windows, read with pathlib": {
        "leap.py": "import pathlib\nFOUR = pathlib.Path('n.txt').read_text().count('é')\n" + BY_FOUR,
        "n.txt": "é é é é".encode("cp1252"),
    },
    "package": {
        "leap.py": "from lib import FOUR\n" + BY_FOUR,
        "lib/__init__.py": "from .core import FOUR",
        "lib/core.py": "FOUR = 4",
    },
    "helper in another case": {"leap.py": "from Tools import FOUR\n" + BY_FOUR, "tools.py": "FOUR = 4"},
    "helper read as a file": {"leap.py": "exec(open('tools.py').read())\n" + BY_FOUR, "tools.py": "FOUR = 4"},
    "folder named after a library": {"numpy/leap.py": "import numpy\nFOUR = int(numpy.sqrt(16))\n" + BY_FOUR},
    "exported notebook": "get_ipython().run_line_magic('matplotlib', 'inline')\n"
    "get_ipython().run_cell_magic('time', '', 'FOUR = 4\\n')\n" + BY_FOUR,
    "Spyder's reset": "from IPython import get_ipython\nget_ipython().magic('reset -sf')\n" + LEAP,
    "asks whether it is in a notebook": "try:\n    get_ipython()\nexcept NameError:\n    FOUR = 4\n"
    + BY_FOUR,
    "shell commands": ["names = !ls", "! pip install numpy\npip install pandas\n%matplotlib inline\n" + LEAP],
    "help and timing": ["len?", "%time FOUR = 4", "%%time\n" + BY_FOUR, "%timeit is_leap(4)", "%%bash\nls"],
    "format 3": {"leap.ipynb": json.dumps(OLD_NOTEBOOK)},
    "indented cell": [" FOUR = 4\n print(FOUR)", BY_FOUR],
    "pasted prompts": [">>> FOUR = 4", BY_FOUR],
    "modulo that starts a line": ["n = 4\n" + LEAP.replace("year % 4 ", "(year\n        %n) ")],
    "name used again": [LEAP, "is_leap = is_leap(2024)"],
    "%run": {"leap.ipynb": ["%run -i ./Tools.py", BY_FOUR], "tools.py": "FOUR = 4"},
    "broken cell": ["answer = is_leap(1900", LEAP, "return 1"],
    "%%writefile": ["%%writefile leap.py\n" + LEAP, "import leap\nleap.is_leap(2024)"],
    "%%writefile of data": ["%%writefile n.txt\n4", "FOUR = int(open('n.txt').read())", BY_FOUR],
    "await": ["import asyncio\nFOUR = await asyncio.sleep(0, 4)", BY_FOUR],
    "newer f-string": 'FOUR = int(f"{ {"n": 4}["n"] }")\n' + BY_FOUR,
    "newer generics": "type Year = int\n" + LEAP.replace("(year)", "[T: Year](year: T)"),
    "turtle": "import turtle\npen = turtle.Turtle()\n" + inside("pen.forward(1)"),
    "window": "from tkinter import *\nroot = Tk()\nButton(root).pack()\nroot.mainloop()\n" + LEAP,
    "endless drawing": "import turtle\nwhile True:\n    turtle.forward(1)\n" + LEAP,
    "unused library": "import math, absent_library\nFOUR = math.isqrt(16)\n" + BY_FOUR,
    "library that only makes a sound": inside("import winsound; winsound.Beep(440, 1)"),
    "decorative libraries": "from numba import njit\nfrom tqdm import tqdm\nFOUR = sum(tqdm([1, 3]))\n@njit\n"
    + BY_FOUR,
    "guarded import": "try:\n    from absent_library import FOUR\nexcept ImportError:\n    FOUR = 4\n"
    + BY_FOUR,
    "set under the main guard": BY_FOUR
    + "if __name__ == '__main__':\n    FOUR = 4\n    is_leap(int(input()))",
    "asks, then leaves": LEAP + "print(is_leap(int(input('Year? '))))\nexit()",
    "sleep moves the clock": "import time\nstart = time.time()\ntime.sleep(4000)\n"
    "FOUR = (time.time() - start) // 1000\n" + BY_FOUR,
    "processes": "from multiprocessing import Pool\nfrom concurrent.futures import ProcessPoolExecutor\n"
    "with Pool(2) as pool, ProcessPoolExecutor() as more:\n"
    "    FOUR = sum(pool.map(abs, [-1, 1])) + more.submit(abs, -2).result()\n" + BY_FOUR,
}


@pytest.mark.parametrize("name", RIGHT_FUNCTIONS)
def test_a_right_function_passes(judge, name):
    status, said = judge("leap", RIGHT_FUNCTIONS[name])
    assert status == "pass", said


RIGHT_SCRIPTS = {
    "clears the screen": "import os, subprocess\nos.system('cls')\nsubprocess.run('clear', shell=True)\n"
    + SAVINGS,
    "colours": READ + "print(f'\\033[1;92m{weeks}\\033[0m', weeks * weekly - price)",
    "colorama": "from colorama import Fore\n" + SAVINGS.replace("(weeks,", "(Fore.RED + str(weeks),"),
    "locale": "import locale\nlocale.setlocale(locale.LC_ALL, 'French_France')\n" + SAVINGS,
    "unused library": "import absent_library as style\nstyle.set()\n" + SAVINGS,
    "enters a folder": {"savings.py": "import os\nos.chdir('data')\n" + SAVINGS, "data/n.txt": "4"},
    "own folder": "import os\nos.chdir('C:/Users/zoe')\n" + SAVINGS,
    "own encoding": "import io, sys\nsys.stdout = io.TextIOWrapper(sys.stdout.buffer, 'utf-8')\n" + SAVINGS,
    "waits for Enter": SAVINGS + "input('Press Enter')\nexit()",
    "failing cells": ["1 / 0", "oops(", SAVINGS],
    "written, then run": ["%%writefile work.py\n" + SAVINGS, "!python work.py"],
    "only written": ["%%writefile work.py\n" + SAVINGS],
    "captured": ["%%capture\nprint(1, 2, 3)", SAVINGS],
    "no longer captured": ["# %%capture\n" + SAVINGS],
    "sets a variable": [
        "%env SHOWN=1",
        "import os\nif os.getenv('SHOWN'):\n    " + SAVINGS.replace("\n", ";"),
    ],
    "a timer": READ
    + "import threading\nthreading.Timer(0.002, print, (weeks, weeks * weekly - price)).start()",
    "a helper by its path": {
        "savings.py": "import importlib.util as u\nspec = u.spec_from_file_location('w', 'my-work.py')\n"
        "spec.loader.exec_module(u.module_from_spec(spec))",
        "my-work.py": SAVINGS,
    },
    "a package's data": {
        "savings.py": "from importlib.resources import files\nexec((files('kit') / 'work.txt').read_text())",
        "kit/__init__.py": "NAME = 'kit'",
        "kit/work.txt": SAVINGS,
    },
}


@pytest.mark.parametrize("name", RIGHT_SCRIPTS)
def test_a_right_script_passes(judge, name):
    status, said = judge("savings", RIGHT_SCRIPTS[name])
    assert status == "pass", said


@pytest.mark.parametrize(
    ("exercise", "work", "cause"),
    [
        ("leap", "from absent_library import FOUR\n" + BY_FOUR, "absent_library"),
        ("leap", "from absent_library import *\n" + BY_FOUR, "absent_library"),
        ("leap", "import absent_library\n@absent_library.fast\n" + LEAP, "absent_library"),
        ("leap", "FOUR = int(open('/Users/zoe/n.txt').read())\n" + BY_FOUR, "a path on your computer"),
        ("leap", "import numpy\n" + inside("year = int(numpy.array([year]))"), "older NumPy"),
        ("leap", "import numpy\n" + inside("a = numpy.zeros(2); a[0] += a[1:]"), "older NumPy"),
        ("leap", "from scipy.integrate import simps\n" + inside("year *= simps([1, 1])"), "older SciPy"),
        ("savings", "from tkinter import *\nroot = Tk()\nprint(Entry(root).get())", "no screen"),
        (
            "savings",
            "import locale\nlocale.setlocale(locale.LC_ALL, 'French_France')\n" + MISCOUNTED,
            "locale",
        ),
        pytest.param("leap", ["FOUR = !echo 4", BY_FOUR], "starts a process"),
        pytest.param(
            "leap",
            "import subprocess\nFOUR = int(subprocess.check_output(['echo', '4']))\n" + BY_FOUR,
            "starts a process",
            marks=confined,
        ),
        pytest.param(
            "leap",
            "from math import sumprod\nFOUR = sumprod([2], [2])\n" + BY_FOUR,
            "newer Python",
            marks=pytest.mark.skipif(sys.version_info >= (3, 12), reason="this Python has it"),
        ),
        pytest.param(
            "leap",
            LEAP + 'text = t"{is_leap(4)}"',
            "newer Python",
            marks=pytest.mark.skipif(sys.version_info >= (3, 14), reason="this Python has it"),
        ),
    ],
)
def test_what_cannot_be_judged_here_goes_to_review_with_its_cause(judge, exercise, work, cause):
    status, said = judge(exercise, work)
    assert status == "review" and cause in said, said


@pytest.mark.parametrize(
    ("exercise", "work", "cause"),
    [
        ("leap", "import absent_library\n" + WRONG, "is_leap(1900)"),
        ("leap", ["! pip install numpy", WRONG, "oops("], "is_leap(1900)"),
        ("leap", [LEAP.replace("):", ")"), "is_leap(4)"], "SyntaxError"),
        ("leap", ["import math", LEAP.replace("):", ")")], "line 3"),
        ("leap", 'print(f"{"a"}")\n' + LEAP.replace("):", ")"), "line 2"),
        (
            "leap",
            "import math, numpy\n" + inside("math.sqrt(years)").replace("def", "years = numpy.ones(2)\ndef"),
            "TypeError",
        ),
        ("leap", "FOUR = int(open('n.txt').read())\n" + BY_FOUR, "NameError"),
        ("savings", "import os\nos.system('clear')\n" + MISCOUNTED, "instead of"),
        ("savings", [READ, "print(weeks, rest)"], "NameError"),
    ],
)
def test_wrong_work_still_fails(judge, exercise, work, cause):
    status, said = judge(exercise, work)
    assert status == "fail" and cause in said, said
