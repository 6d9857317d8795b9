"""Right programs differ in their rounding errors, the order of their sets and the way that they print."""

import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from grader.author.verify import prove
from grader.checks.compare import TOLERANCE, same_text


def function(arguments, settings=""):
    return f"""
        title: T
        statement: S
        functions:
          f: {{arguments: {{{arguments}}}, reference: reference.r.f}}
        criteria:
          right: {{title: T, {settings}}}
    """


def script(lines, settings=""):
    return f"""
        title: T
        statement: S
        criteria:
          right: {{check: output, title: T, reference: reference.r, lines: {{{lines}}}, {settings}}}
    """


PRICE = 'p: "float(1, 100)"'
SIDES = ", ".join(f'{name}: "float(0.1, 1, 1)"' for name in "abc")
READ = "p = float(input())\n"
STARS = "def f(n):\n    for i in range(1, n + 1): print('*' * i)"
COUNTS = "s = input()\nprint({c: [s.count(c), c] for c in s})"
TAKE = "def f(xs):\n    xs.remove(top := max(xs))\n    return top"
SCORES = """
def f(xs):
    n, m = len(xs), sum(xs) / len(xs)
    s = (sum((x - m) ** 2 for x in xs) / n) ** 0.5
    return {}
"""
WORDS = function('ws: "list(text(1, 5), 1, 6)"')
LONGEST = """
def f(ws):
    best = ws[0]
    for w in ws:
        if len(w) >= len(best): best = w
    return best
"""
EXCHANGE_SORT = """
def f(ws):
    for i in range(len(ws)):
        for j in range(i + 1, len(ws)):
            if len(ws[j]) < len(ws[i]):
                kept = ws[i]; ws[i] = ws[j]; ws[j] = kept
    return ws
"""
INSERTION_SORT = """
def f(ws):
    for i, word in enumerate(ws):
        while i and len(ws[i - 1]) > len(word):
            ws[i], i = ws[i - 1], i - 1
        ws[i] = word
    return ws
"""
RECORDS = """
def f(xs):
    count, best = 0, -1
    for x in xs:
        if x > best: count, best = count + 1, x
    return count
"""
MARKS = script('xs: "list(int(0, 20), 3)"', "compare: numbers, examples: 12")
MEAN = "m = sum(int(input()) for _ in range(3))\n"
DIVISORS = "def f(n): return [d for d in range(1, n + 1) if n % d == 0]"
FIBONACCI = "def f(n): return round(((1 + 5**0.5) / 2) ** n / 5**0.5)"
SLOW_FIBONACCI = "def f(n): return n if n < 2 else f(n - 1) + f(n - 2)"
BOX = """
class Box:
    n = 2
    def take(self):
        if self.n: self.n -= 1
        else: print('Empty')
    def show(self): print('In the box:', self.n)
"""
# The spec, the reference, then right programs and wrong ones.
EXERCISES = {
    "half a cent": (
        function(PRICE),
        "def f(p): return round(p * 1.15, 2)",
        ["def f(p): return round(p + p * 0.15, 2)", "def f(p): return round(p * 115 / 100, 2)"],
        ["def f(p): return int(p * 115) / 100"],
    ),
    "half a cent, in a script's f-string": (
        script(PRICE, "examples: 60"),
        READ + "print(f'Total: {p * 1.15:.2f}')",
        [READ + "print(f'Total: {p + p * 0.15:.2f}')"],
        [READ + "print('Total:', round(p * 1.15, 2))"],
    ),
    "a flat triangle": (
        function(SIDES, "cases: ['f(0.5, 0.5, 1.0)']"),
        "def f(a, b, c): return a + b > c and a + c > b and b + c > a",
        [
            "def f(a, b, c): return abs(a - b) < c < a + b",
            "def f(a, b, c): return 2 * max(a, b, c) < a + b + c",
        ],
        ["def f(a, b, c): return a + b >= c and a + c >= b and b + c >= a"],
    ),
    "a difference of zero": (
        function('a: "float(0.1, 0.4, 1)", b: "float(0.1, 0.4, 1)"'),
        "def f(a, b): return None if a - b == 0 else 1 / (a - b)",
        ["def f(a, b): return None if a == b else -1 / (b - a)"],
        ["def f(a, b): return 1 / (a - b)"],
    ),
    "a float printed in full": (
        script(PRICE),
        READ + "print('Area:', 3.14159 * p ** 2)",
        [READ + "print('Area:', 3.14159 * p * p)"],
        [READ + "print('Area:', 3.1416 * p * p)"],
    ),
    "the numbers that were typed are repeated": (
        script('c: "int(-40, 100)"', "compare: numbers"),
        "print(int(input()) * 9 / 5 + 32)",
        [
            "c = int(input())\nprint(f'{c} °C = {c * 1.8 + 32:.1f} °F'.replace('-', '−'))",
            "c = int(input())\nprint(f'{c * 1.8 + 32} °F (for {c} °C, in W/m^2)')",
        ],
        ["print(int(input()))", "c = int(input())\nprint(c, c * 9 // 5 + 32)"],
    ),
    "the reference prints its prompts": (
        script('xs: "list(int(1, 50), 1, 3)", end: "choice(0)"', "examples: 8"),
        "print('Enter 1 or more numbers')\nwhile x := int(input()): print(x + 1); print('Next: ', end='')",
        [
            "while x := int(input('n? ')): print(x + 1)",
            "while x := int(print('\\nType a number') or input()): print(x + 1)\nprint('Press'); input()",
        ],
        ["while int(input()): pass", "while x := int(input()): print(x)"],
    ),
    "results on one line, between the inputs": (
        script('xs: "list(int(1, 50), 3)"', "examples: 8"),
        "for _ in range(3): print(int(input()) + 1, end=' ')",
        ["print(*[int(input()) + 1 for _ in range(3)])"],
        ["for n in range(3): print(int(input()) + n // 2, end=' ')"],
    ),
    "typography and a printed set": (
        script("s: 'text(1, 8)'", "examples: 8"),
        'print("L\'été :", set(input()))',
        ["print('L’e\\u0301té\\xa0:', '{' + str(sorted(set(input())))[1:-1] + '}')"],
        ['print("L\'ete :", set(input()))', 'print("L\'été :", set(input()[1:]))'],
    ),
    "what NumPy 2 prints around a number": (
        script('a: "int(1, 9)"', "examples: 3"),
        "a = int(input())\nprint([a / 2, a > 2])",
        ["import numpy\na = numpy.int64(input())\nprint([a / 2, a > 2])"],
        ["import numpy\na = numpy.int64(input())\nprint([a // 2, a > 2])"],
    ),
    "a printed set of pairs": (
        script('a: "int(1, 9)"', "examples: 8"),
        "a = int(input())\nprint({(a, 0), (-a, 1)})",
        ["a = int(input())\nprint('{' + str(sorted({(a, 0), (-a, 1)}))[1:-1] + '}')"],
        ["a = int(input())\nprint({(a, 1), (-a, 0)})"],
    ),
    "a printed dictionary, in any order": (
        script("s: 'text(1, 8)'", "examples: 8, ignore: [order]"),
        COUNTS,
        [COUNTS.replace("in s", "in s[::-1]")],
        [COUNTS.replace("s.count(c)", "1")],
    ),
    "words in place of a number": (
        script('n: "int(-9, 9)"', "compare: numbers"),
        "n = int(input())\nprint(n * n if n > 0 else 'Too small')",
        ["n = int(input())\nprint(n * n if n > 0 else 'No')"],
        ["n = int(input())\nif n > 0: print(n * n)"],
    ),
    "a function that changes its argument and returns": (
        function('xs: "list(int(0, 9), 1, 5)"', "compare: arguments"),
        TAKE,
        ["def f(xs): return xs.pop(xs.index(max(xs)))"],
        ["def f(xs): return max(xs)", "def f(xs): xs.remove(max(xs))"],
    ),
    "a function that sometimes leaves its argument, with parameters in another order": (
        function('xs: "list(int(0, 3), 1, 5)", x: "int(0, 3)"'),
        "def f(xs, x):\n    if x in xs: xs.remove(x)",
        ["def f(x, xs):\n    if x in xs: del xs[xs.index(x)]"],
        ["def f(xs, x): del xs[xs.index(x) if x in xs else -1]"],
    ),
    "an argument that the reference happens to change": (
        function('xs: "list(int(0, 9), 1, 5)"'),
        "def f(xs):\n    xs.sort()\n    return xs[:2]",
        ["def f(xs): return xs if len(xs) < 2 else sorted(xs)[:2]"],
        ["def f(xs): return xs[:2]"],
    ),
    "a reference that works in place, for a statement about the result": (
        function('xs: "list(int(0, 3), 0, 5)"').replace(": S", ": Remove the zeros."),
        "def f(xs):\n    while 0 in xs: xs.remove(0)\n    return xs",
        ["def f(xs): return [x for x in xs if x]"],
        ["def f(xs): return [x for x in xs if x > 1]"],
    ),
    "tiny results": (
        function(PRICE, "scale: 1.0e-30"),
        "def f(p): return 6.6e-34 * 3e8 / p",
        ["def f(p): return 3e8 / p * 6.6e-34"],
        ["def f(p): return 0", "def f(p): return 6.6e-34 * 3e8 * p"],
    ),
    "a function that only prints": (
        function('n: "int(0, 60)"', "examples: 10, cases: ['f(60)']"),
        STARS,
        [STARS + "\n    return n", "def f(n): print('\\n'.join('*' * i + ' ' for i in range(1, n + 1)))"],
        ["def f(n):\n    for i in range(n): print('*' * i)", "def f(n): return '*' * n"],
    ),
    "a function that sometimes prints nothing, through a helper": (
        function('xs: "list(int(0, 9), 0, 3)"'),
        "def show(x): print(x)\ndef f(xs):\n    for x in xs:\n        if x % 2: show(x)",
        ["def f(xs): [print(x) for x in xs if x & 1]"],
        ["def f(xs): [print(x) for x in [x for x in xs if x & 1] or xs]"],
    ),
    "the sign of a zero": (
        function('x: "float(-3, 3)"', "cases: [f(0.0)]"),
        "def f(x): return f'{-x}'",
        ["def f(x): return f'{0 - x}'"],
        ["def f(x): return f'{x}'"],
    ),
    "a function that prints and returns": (
        function('n: "int(0, 9)"', "compare: numbers"),
        "def f(n):\n    print('Twice:', 2 * n)\n    return n + 1",
        ["def f(n):\n    print(n + n, 'is the double')\n    return n + 1"],
        ["def f(n): return n + 1", "def f(n): print(2 * n)"],
    ),
    "a function that changes its argument": (
        function('xs: "list(int(0, 9), 0, 5)"'),
        "def f(xs): xs.sort()",
        ["def f(xs):\n    print('sorting')\n    xs.sort()\n    return xs"],
        ["def f(xs): return sorted(xs)"],
    ),
    "a method that only prints": (
        """
        title: T
        statement: S
        classes:
          Box: {reference: reference.r.Box, methods: {take: , show: }}
        criteria:
          right: {title: T, examples: 10}
        """,
        BOX,
        [BOX.replace("Empty", "Nothing left")],
        [BOX.replace("self.n)", "self.n + 1)"), BOX.replace("print('In", "return ('In")],
    ),
    "the variance of equal decimals": (
        function('xs: "list(float(-10, 10), 2, 8)"'),
        "from statistics import *\ndef f(xs): return [(x - mean(xs)) / (pstdev(xs) or 1) for x in xs]",
        [SCORES.format("[(x - m) / s for x in xs] if s else [0] * n")],
        [SCORES.format("[(x - m) / s for x in xs]")],
    ),
    "a tie, with a rule": (
        WORDS.replace(": S", ": Le mot le plus long, ou le premier."),
        "def f(ws): return max(ws, key=len)",
        [LONGEST.replace(">=", ">")],
        [LONGEST],
    ),
    "an order that is asked for": (
        function('n: "int(1, 60)"').replace(": S", ": All the divisors, in increasing order."),
        DIVISORS,
        [],
        [DIVISORS + "[::-1]"],
    ),
    "an order that an example shows": (
        function('n: "int(1, 60)"').replace(": S", ": All the divisors, as in [1, 2, 4]."),
        DIVISORS,
        [],
        [DIVISORS + "[::-1]"],
    ),
    "a sort by hand, of the items themselves": (
        function('ws: "list(int(0, 3), 0, 5)"'),
        INSERTION_SORT.replace("len", ""),
        [EXCHANGE_SORT.replace("len(ws[", "(ws[")],
        ["def f(ws): return sorted(set(ws))"],
    ),
    "an argument rearranged": (
        function('xs: "list(int(0, 3), 0, 5)"').replace(": S", ": Move all the zeros to the end."),
        "def f(xs): return [x for x in xs if x] + [0] * xs.count(0)",
        ["def f(xs): return sorted(xs, key=lambda x: not x)"],
        ["def f(xs): return xs"],
    ),
    "a mean that the reference prints in full": (
        MARKS,
        MEAN + "print(m / 3)",
        [MEAN + "print(f'Mean: {m / 3:.2f}')", MEAN + "print(round(m / 3, 4))"],
        [MEAN + "print(round(m / 3))", MEAN + "print(int(m / 3 * 100) / 100)", MEAN + "print(m, m / 3)"],
    ),
    "small numbers that the reference prints in full": (
        script('n: "int(641, 799)"', "compare: numbers"),
        "print(1 / int(input()))",
        ["print(f'{1 / int(input()):.5f}')"],
        ["print(2 / int(input()))"],
    ),
    "the deviation of equal decimals, in a script": (
        script('xs: "list(float(0.1, 0.4, 1), 3)"', "compare: numbers"),
        "import statistics\nprint(statistics.pstdev([float(input()) for _ in range(3)]))",
        [
            "xs = [float(input()) for _ in range(3)]\n"
            "print((sum(x * x for x in xs) / 3 - sum(xs) ** 2 / 9) ** 0.5)"
        ],
        [],
    ),
    "one line too many": (
        script('n: "int(1, 5)"', "compare: numbers, examples: 5"),
        "for n in range(int(input()), 0, -1): print(n)",
        ["for n in range(int(input()), 0, -1): print(n, 'left')"],
        ["for n in range(int(input()), -1, -1): print(n, 'left')"],
    ),
    "a tie among the cases": (
        function('ws: "list(text(1, 5), 1, 6)"', """cases: [{ws: [a, b]}]"""),
        "def f(ws): return max(ws, key=len)",
        [],
        [LONGEST],
    ),
    "a comparison that does more than choose": (
        function('xs: "list(int(0, 9), 1, 8)"'),
        RECORDS,
        [],
        [RECORDS.replace(">", ">=")],
    ),
    "a slow method, with a budget": (
        function('n: "int(0, 30)"', "steps: 1000000"),
        FIBONACCI,
        [],
        [SLOW_FIBONACCI],
    ),
    "a set in any order": (
        function('xs: "list(int(0, 40), 0, 5)"', "ignore: [order]"),
        "def f(xs): return list(set(xs))",
        ["def f(xs): return sorted(set(xs))"],
        ["def f(xs): return xs"],
    ),
}


@pytest.mark.parametrize(("spec", "reference", "right", "wrong"), EXERCISES.values(), ids=EXERCISES)
def test_right_programs_pass_and_wrong_ones_fail(build, grade, spec, reference, right, wrong):
    course = build({"exercises/e.yaml": spec, "reference/r.py": reference})
    statuses = [grade(course, "e", program)["right"].status for program in (*right, *wrong)]
    assert statuses == ["pass"] * len(right) + ["fail"] * len(wrong)


# The spec, the reference, a program that may be right, a wrong one, and the reason for the doubt.
DOUBTS = [
    (
        function('p: "int(1, 9999)"'),
        "def f(p): return round((2 * p + 1) * 0.005, 2)",
        "def f(p): return round(p / 100 + 1 / 200, 2)",
        "def f(p): return [][p]",
        "rounding errors",
    ),
    (
        function(PRICE),
        "def f(p): return ((p + 1e-9) ** 2 - p**2) / 1e-9",
        "def f(p): return 2 * p",
        "def f(p): return p",
        "rounding errors",
    ),
    (
        function('a: "float(-1, 1)", b: "float(-1, 1)"'),
        "def f(a, b): return 6371 * abs(a - b)",
        "from math import *\ndef f(a, b): return 6371 * acos(min(1, cos(a) * cos(b) + sin(a) * sin(b)))",
        "def f(a, b): return 6371 * abs(a - b) + 1e-4",
        "rounding errors",
    ),
    (
        function('a: "int(0, 20)", b: "int(0, 20)"'),
        "def f(a, b): return round((a + b) / 4)",
        "def f(a, b): return int((a + b) / 4 + 0.5)",
        "def f(a, b): return (a + b) // 4",
        "a tie",
    ),
    (
        function('n: "int(1, 60)"').replace(": S", ": Renvoyer les diviseurs de n."),
        DIVISORS,
        DIVISORS + "[::-1]",
        DIVISORS + "[:-1]",
        "another order",
    ),
    (
        function('xs: "list(int(0, 9), 0, 5)"').replace(": S", ": Give the distinct values."),
        "def f(xs): return list(dict.fromkeys(xs))",
        "def f(xs): return list(set(xs))",
        "def f(xs): return xs",
        "another order",
    ),
    (
        function('xs: "sorted(list(int(0, 5), 0, 8))", x: "int(0, 5)"').replace(
            ": S", ": Give an index of x."
        ),
        "from bisect import *\ndef f(xs, x): return bisect(xs, x) - 1 if x in xs else -1",
        "def f(xs, x): return xs.index(x) if x in xs else -1",
        "def f(xs, x): return xs.index(x) + 1 if x in xs else -1",
        "a tie",
    ),
    (
        script('n: "int(300, 999)"', "compare: numbers"),
        "print(1 / int(input()))",
        "print(f'{1 / int(input()):.2f}')",
        "print(input())",
        "fewer decimals",
    ),
    (MARKS, MEAN + "print(m / 3)", MEAN + "print(f'{m / 3:.1f}')", MEAN + "print(m // 3)", "fewer decimals"),
    (
        MARKS,
        MEAN + "print(m / 3)",
        MEAN + "print('Mean of the 3 marks:', m / 3, '/ 20')",
        MEAN + "print('Mean of the 3 marks:', m / 2, '/ 20')",
        "among others",
    ),
    (WORDS, "def f(ws): return max(ws, key=len)", LONGEST, "def f(ws): return max(ws)", "a tie"),
    (
        function('n: "int(0, 29)"'),
        FIBONACCI,
        SLOW_FIBONACCI,
        "def f(n):\n    while n: pass\n    return 0",
        "quicker",
    ),
    (
        script("s: 'text(1, 8)'"),
        COUNTS,
        COUNTS.replace("in s", "in sorted(s)"),
        COUNTS.replace("in s", "in sorted(s)[:3]"),
        "another order",
    ),
    (
        function('n: "int(0, 6)"'),
        "def f(n): return [[0] * n for _ in range(n)]",
        "def f(n): return [[0] * n] * n",
        "def f(n): return [[0] * min(n, 4)] * n",
        "one and the same",
    ),
    (
        function('xs: "list(list(int(0, 9), 0, 2), 0, 3)"').replace(": S", ": Renvoyer une copie."),
        "def f(xs): return [row[:] for row in xs]",
        "def f(xs): return xs[:]",
        "def f(xs): return xs[:2]",
        "not a full copy",
    ),
    (
        function('xs: "list(int(0, 9), 1, 5)"').replace(": S", ": Remove the largest and return it."),
        TAKE,
        "def f(xs): return max(xs)",
        "def f(xs): return max(xs[:4])",
        "arguments are not changed",
    ),
]


@pytest.mark.parametrize(("spec", "reference", "doubtful", "wrong", "reason"), DOUBTS)
def test_what_may_be_right_goes_to_review(
    build, grade, said, pack_of, spec, reference, doubtful, wrong, reason
):
    course = build({"exercises/e.yaml": spec, "reference/r.py": reference})
    for each in (course, pack_of(course)):
        results = [grade(each, "e", program)["right"] for program in (reference, doubtful, wrong)]
        assert [result.status for result in results] == ["pass", "review", "fail"]
        assert reason in said(results[1])


@pytest.mark.parametrize(
    ("reference", "other"),
    [
        (LONGEST, "max(ws, key=len)"),
        (EXCHANGE_SORT, "sorted(ws, key=len)"),
        (INSERTION_SORT, "sorted(ws[::-1], key=len)"),
        ("def f(ws): return sorted(ws, key=len)", "sorted(ws[::-1], key=len)"),
        ("def f(ws):\n    ws.sort(key=len)\n    return ws[0]", "min(ws[::-1], key=len)"),
        ("def f(ws):\n    top = max(ws)\n    return ws.index(top)", "max(zip(ws, range(9)))[1]"),
        ("import statistics\ndef f(ws): return statistics.mode(ws)", "max(sorted(ws), key=ws.count)"),
        (
            "from collections import Counter\ndef f(ws): return Counter(ws).most_common()[0][0]",
            "max(sorted(ws), key=ws.count)",
        ),
        (
            "def f(ws):\n    a, b = ws[0], ws[-1]\n    return a if len(a) > len(b) else b",
            "max(ws[0], ws[-1], key=len)",
        ),
    ],
)
def test_a_tie_without_a_rule_goes_to_review(build, grade, reference, other):
    course = build(
        {"exercises/e.yaml": WORDS.replace("T, }", "T, examples: 30}"), "reference/r.py": reference}
    )
    assert grade(course, "e", f"def f(ws): return {other}")["right"].status == "review"


def test_a_method_that_is_far_too_slow_fails(build, grade):
    course = build({"exercises/e.yaml": function('n: "int(0, 60)"'), "reference/r.py": FIBONACCI})
    assert grade(course, "e", SLOW_FIBONACCI)["right"].status == "fail"


def test_a_doubt_that_the_author_lists_as_a_mistake_fails(build, grade):
    spec, reference, shared, *_ = DOUBTS[3]
    spec += "    mistakes: {rows: {title: T, variant: exercises.wrong.f}}"
    course = build({"exercises/e.yaml": spec, "reference/r.py": reference, "exercises/wrong.py": shared})
    result = grade(course, "e", shared)["right"]
    assert (result.status, result.verdict.mistakes) == ("fail", ("rows",))


def test_what_a_function_prints_is_explained_mended_and_packed(build, grade, said, pack_of):
    course = build({"exercises/e.yaml": function('n: "int(1, 9)"'), "reference/r.py": STARS})
    wrong = STARS.replace("n + 1", "n")
    result = grade(course, "e", wrong, fixes=True)["right"]
    assert result.fix.source.strip() == STARS
    assert "return" not in said(result) and "None" not in said(result)
    assert "prints nothing" in said(grade(course, "e", "def f(n): return '*' * n")["right"])
    pack = pack_of(course)
    assert [grade(pack, "e", program)["right"].status for program in (STARS, wrong)] == ["pass", "fail"]


MAGIC_SPEC = function('xs: "distinct(int(1, 99), 9)"', "examples: 20")
MAGIC = """
def f(xs):
    lines = xs[:3], xs[3:6], xs[6:], xs[::3], xs[1::3], xs[2::3], xs[::4], xs[2:7:2]
    return len(set(map(sum, lines))) == 1
"""


def test_one_case_of_a_rare_result_is_enough(build, grade):
    spec = MAGIC_SPEC.replace("20", "20, cases: ['f([2, 7, 6, 9, 5, 1, 4, 3, 8])']")
    course = build({"exercises/e.yaml": spec, "reference/r.py": MAGIC})
    results = [grade(course, "e", program)["right"] for program in (MAGIC, "def f(xs): return False")]
    assert [result.status for result in results] == ["pass", "fail"]


NUMBERS = function('xs: "list(int(0, 40), 1, 5)"')


@pytest.mark.parametrize(
    ("spec", "reference", "cause"),
    [
        (NUMBERS, "def f(xs): return list(set(xs))", "order of a set"),
        (NUMBERS, "def f(xs): return max({*xs}, key=xs.count)", "order of a set"),
        (
            function("xs: ", "cases: ['f([1, 2])']"),
            "def f(xs): return [x for x in set(xs)]",
            "order of a set",
        ),
        (NUMBERS, "import numpy as np\ndef f(xs): return np.random.permutation(xs)", "chance"),
        (NUMBERS, "import pandas as pd\ndef f(xs): return list(pd.Series(xs).sample(frac=1))", "chance"),
        (script(PRICE), "import random\nprint(input(), random.randint(1, 6))", "chance"),
        (function(PRICE), "def f(p): return 6.6e-34 * 3e8 / p", "Set `scale`"),
        (MAGIC_SPEC, MAGIC, "one same result"),
        (NUMBERS, "def show(xs): print(xs)\ndef f(xs): return show(xs)", "Set `compare: text`"),
        (script(PRICE, "compare: numbers"), READ + "print(p > 50)", "prints no number"),
    ],
)
def test_a_criterion_that_would_grade_wrongly_is_refused(build, grade, spec, reference, cause):
    found = grade(build({"exercises/e.yaml": spec, "reference/r.py": reference}), "e", reference)["right"]
    assert found.status == "error" and cause in found.fault


def test_verify_finds_that_the_numbers_to_compare_never_change(build, box):
    files = {
        "exercises/e.yaml": script(PRICE, "compare: numbers"),
        "reference/r.py": READ + "print(1, p > 50)",
    }
    course = build(files)
    assert [gap.id for gap in prove(course, course.exercises["e"], (), box, 1)[0].gaps] == ["verify.alike"]


@given(st.integers(1, 10**5))
def test_a_float_in_full_equals_its_neighbour_however_short_that_is(cents):
    area = 3.14159 * (cents / 100) ** 2
    assert same_text(f"{area} m2", f"{math.nextafter(area, 0)} m2", TOLERANCE, ())
    assert not same_text(f"{area} m2", f"{area * 1.00000001} m2", TOLERANCE, ())


@given(st.integers(-(10**6), 10**6), st.integers(-(10**6), 10**6))
def test_rounding_errors_in_a_text_are_told_from_other_numbers(first, second):
    noisy, clean = first / 100 + second / 100, (first + second) / 100
    assert same_text(f"= {noisy}!", f"= {clean}!", TOLERANCE, ()) or abs(clean) < 1
    assert not same_text(f"{noisy}", f"{clean + 0.01}", TOLERANCE, ())
    assert same_text(f"{noisy}", f"{clean}", 0, ()) == (str(noisy) == str(clean))
