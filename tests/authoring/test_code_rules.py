"""`check: code`. In the scripts, `|` stands for a new line."""

import json

import jsonschema
import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from grader import api
from grader.author.pack import build_pack
from grader.author.schema import schema_text
from grader.checks import built_in, load_course
from grader.checks.base import Job
from grader.course.load import Course
from grader.course.spec import CourseSettings, Exercise
from grader.model.messages import Translator
from grader.model.submission import Submission
from grader.reports.causes import causes
from tests.support import CONFINES, write

SORTS = {"forbid": ["sorted", "sort", "heapq"]}


def judge(work, functions=("f",), provided=(), classes=(), **rules):
    check = built_in("code")
    spec = check.model(check="code", title="T", **rules)
    exercise = Exercise(
        id="e",
        title="E",
        statement="",
        file="e.py",
        functions={name: {} for name in functions},
        classes={name: {} for name in classes},
        provided=provided,
        criteria={"c": spec},
    )
    course = Course(None, CourseSettings(title="T"), {"e": exercise}, {})
    files = work if isinstance(work, dict) else {"e.py": work}
    files = {name: text.replace("|", "\n").encode() for name, text in files.items()}
    verdict = check.run(Job(course, exercise, Submission("s", files), None), {"c": spec})["c"]
    for lang in ("en", "fr"):
        assert all(Translator(lang)(each.message) for each in (verdict, *verdict.findings))
    return verdict


def test_published_classes_are_held_to_the_rules_and_their_trials_are_not():
    trial = "|print(sorted(Pile().items()))"
    clean, sorting = (f"class Pile:| def items(self): return {each}([])" for each in ("list", "sorted"))
    assert judge(clean + trial, (), classes=["Pile"], **SORTS).status == "pass"
    assert judge("def f(x): return x|" + sorting, classes=["Pile"], **SORTS).status == "fail"


@pytest.mark.parametrize(
    ("work", "line"),
    [
        ("def f(x):| return sorted(x)", 2),
        ("def f(x):| x.sort()| return x", 2),
        ("f = sorted", 1),
        ("s = sorted|t = s|def f(x): return t(x)", 1),
        ("a, b = len, sorted|def f(x): return b(x)", 1),
        ("def f(x, s=sorted): return s(x)", 1),
        ("def f(x): return next(map(sorted, [x]))", 1),
        ("def f(x):| m = x.sort| m()", 2),
        ("def f(x): list.sort(x)", 1),
        ("from builtins import sorted as s|def f(x): return s(x)", 2),
        ("import builtins as b|c = b|def f(x): return c.sorted(x)", 3),
        ("import builtins|def f(x): return getattr(builtins, 'sor' + 'ted')(x)", 2),
        ("g = getattr|N = 'sort'|def f(x): g(x, N)()", 3),
        ("def f(x): return __builtins__['sorted'](x)", 1),
        ("def f(x): return globals()['__builtins__'].get('sorted')(x)", 1),
        ("def f(x): return vars(__import__('builtins'))['sorted'](x)", 1),
        ("import sys|def f(x): return sys.modules['builtins'].__dict__['sorted'](x)", 2),
        ("def f(x): return __import__('heapq').nsmallest(9, x)", 1),
        ("from importlib import import_module as m|def f(x): return m('heapq').merge(x)", 2),
        ("import operator|def f(x): operator.methodcaller('sort')(x)", 2),
        ("def f(x): x.__getattribute__('sort')()", 1),
        ("def f(x): return eval('sorted(x)')", 1),
        ("import numpy as np|def f(x): return np.sort(x)", 2),
        ("from numpy import *|def f(x): return sort(x)", 2),
        ("import heapq|def f(x): return x", 1),
        ("def f(x): return g(x)|def g(x): return h(x)|def h(x): return sorted(x)", 3),
        ("T = {'a': lambda x: sorted(x)}|def f(x): return T['a'](x)", 1),
        ("class A:| def go(self, x): return sorted(x)|def f(x): return A().go(x)", 2),
        ("def up():| global s| s = sorted|up()|def f(x): return s(x)", 3),
        ("old = sorted|def sorted(x): return old(x)|def f(x): return sorted(x)", 1),
        ("sorted = sorted|def f(x): return sorted(x)", 1),
        ("def sort(x): x.sort()|def f(x): sort(x)", 1),
        ("class A:| def sorted(self): return 1|def f(x): return sorted(x)", 3),
        ("def g(sorted): return 1|def f(x): return [sorted for sorted in sorted(x)]", 2),
        ("if False:| def sorted(x): return x|def f(x): return sorted(x)", 3),
        ("class A:| def __init__(s): s.v = []| def sort(s): s.v.sort()|def f(x): A().sort()", 3),
        ("def d(g): return sorted|@d|def f(x): return x", 1),
        ("def tri(x): return sorted(x)", 1),
        ("def f(x): return sorted(x)|draft = f|def f(x): return draft(x)", 1),
        ("def f(x):| return (x|  .sort())", 3),
    ],
)
def test_a_forbidden_name_is_found_at_its_line(work, line):
    verdict = judge(work, **SORTS)
    assert (verdict.status, verdict.findings[0].place.line) == ("fail", line)


@pytest.mark.parametrize(
    "work",
    [
        "def f(x):| # sorted(x), x.sort()| 'sorted(x)'| return f'sorted {x}'",
        "def sorted(x): return x|def f(x): return sorted(x)",
        "def f(x): return sort(x)|def sort(x): return x",
        "def f(x):| def sort(y): return y| return sort(x)",
        "def f(x):| sorted = False| while not sorted: sorted = True| return x",
        "def f(x, sorted=False, sort=None): return sort(x) if sorted else dict(sort=x)",
        "def f(x): return [sort for sort in x]",
        "class A:| def sort(self): return 1| def go(self): self.sort()|def f(x):| a = A()| a.sort()",
        "class A:| def sort(self): return 1|class B(A): pass|def f(x): B().sort()",
        "class A:| def __init__(self): self.sorted = True|def f(x): return A().sorted and x.sorted",
        "def f(x): return x|assert f([2]) == sorted([2])|want = sorted([1])|print(f([1]) == want)",
        "def f(x): return x|def test(): assert f([]) == sorted([])|test()",
        "def f(x): return x|if __name__ == '__main__':| import heapq| print(list(map(sorted, [])))",
        "def tri(x): return x|if __name__ == '__main__': print(sorted([]))",
        "def f(x): return x|print(f(eval(input())))",
        "def f(x):| return x| sorted(x)",
        "def f(x): return getattr(x, 'size', {'sort': 1}['sort'])",
        "def f(x): return sorted(x)|def f(x): return x",
        "import heapq|def f(x): return x|def other(x): return heapq.merge(x)",
        "a = b = 1|a = b|b = a|def f(x): return a",
    ],
)
def test_honest_code_passes(work):
    assert judge(work, **SORTS).status == "pass"


@pytest.mark.parametrize(
    "work",
    [
        "def f(x): getattr(x, 'tros'[::-1])()",
        "def f(x): return eval(x)",
        "def f(x): return __import__(x)",
        "import builtins|def f(x): return [v for k, v in vars(builtins).items()][9](x)",
        "class A:| def sort(self): return 1|def f(x): x.sort()",
        "def sorted(x): return x|del sorted|def f(x): return sorted(x)",
        "if 1 > 2:| def sorted(x): return x|def f(x): return sorted(x)",
        "T = []|T.append(sorted)|def f(x): return T[0](x)",
        "def h(x): return sorted(x)|T = {}|T['a'] = h|def f(x): return T['a'](x)",
        "exec('h = sorted')|def f(x): return h(x)",
        "a0 = len|" + "".join(f"a{n + 1} = a{n}|" for n in range(2000)) + "def f(x): return a2000(x)",
    ],
    ids=lambda work: work[:40],
)
def test_what_only_running_would_tell_goes_to_a_person(work):
    assert judge(work, **SORTS).status == "review"


@pytest.mark.parametrize(
    ("rule", "work", "used"),
    [
        ("recursion", "def f(n): return f(n - 1)", True),
        ("recursion", "def f(n): return g(n)|def g(n): return h(n)|def h(n): return g(n)", True),
        ("recursion", "def f(n):| def go(k): return go(k - 1)| return go(n)", True),
        ("recursion", "def f(n): return list(map(f, n))", True),
        ("recursion", "def f(n): return [g(k) for k in n]|g = f", True),
        ("recursion", "f = lambda n: f(n)", True),
        ("recursion", "class N:| def h(s): return s.h()|def f(n): return N().h()", True),
        ("recursion", "def f(n): return g(n) + g(n)|def g(n): return n", False),
        ("recursion", "def f(n): return n|def g(n): return g(n)|print(f(f(1)))", False),
        ("recursion", "def f(n):| def idle(k): return idle(k)| return n", False),
        ("recursion", "def f(n):| if False: f(n)| f| return n", False),
        ("recursion", "def f(n, f=abs): return f(n)", False),
        ("recursion", "class S:| def pop(s): return s.items.pop()|def f(n): return S().pop()", False),
        ("recursion", "class A:| def __init__(s): super().__init__()|def f(n): return A()", False),
        ("loops", "def f(n): return sum(k for k in n)", True),
        ("loops", "def f(n): return g(n)|def g(n):| while n: n -= 1| return n", True),
        ("loops", "def f(n): return 'for k in n'|for k in range(3): f(k)", False),
        ("while", "def f(n):| for k in n: print(k)", False),
        ("math.sqrt", "from math import sqrt as r|def f(n): return r(n)", True),
        ("math.sqrt", "from cmath import sqrt|def f(n): return sqrt(n)", False),
        ("os.path", "from os import path|def f(n): return path.join(n)", True),
        ("numpy", "from numpy.linalg import norm|def f(n): return norm(n)", True),
        (".append", "def f(n): n.append(1)", True),
        (".append", "import numpy|def f(n): return numpy.append(n, 1)", False),
        ("sum", "def f(n):| sum = 0| return sum", False),
        ("list", "def f(n: list[int]) -> list: return isinstance(n, (list, str))", False),
        ("try", "def f(n):| try: n()| except OSError: n = 0", True),
    ],
)
def test_forbidding_and_requiring_agree(rule, work, used):
    statuses = judge(work, forbid=rule).status, judge(work, require=rule).status
    assert statuses == (("fail", "pass") if used else ("pass", "fail"))


@pytest.mark.parametrize(
    ("use", "status"),
    [
        ("sys.float_info.max", "pass"),
        ("np.iinfo(int).max", "pass"),
        ("np.max(x)", "fail"),
        ("x.max()", "fail"),
    ],
)
def test_a_limit_is_not_the_function_of_the_same_name(use, status):
    assert judge(f"import sys, numpy as np|def f(x): return {use}", forbid="max").status == status


def test_a_method_may_recurse_through_an_object_of_unknown_type():
    work = "class T:| def size(s): return 1 + sum(c.size() for c in s.children)"
    assert judge(work, (), require="recursion", within="T.size").status == "pass"
    assert judge(work, (), forbid="recursion").status == "review"


@pytest.mark.parametrize(
    ("rule", "status", "body"),
    [
        ("loops", "review", "for _ in x: pass| return sum(x)"),
        ("loops", "review", "for _ in range(1): t = sum(x) + _| return t"),
        ("loops", "review", "while True: return sum(x)"),
        ("loops", "review", "for _ in x: t = sum(x)| return t"),
        ("loops", "review", "t = 0| for a in x: t += a| return sum(x)"),
        ("loops", "review", "t = []| for a in x: t.append(a)| return sum(x)"),
        ("loops", "review", "i = 0| while i < len(x): i += 1| return sum(x)"),
        ("loops", "review", "[a for a in x]| return sum(x)"),
        ("loops", "review", "return [sum(x) for _ in [0]][0]"),
        ("loops", "pass", "t = 0| for a in x: t += a| return t"),
        ("loops", "pass", "t = []| for a in x: t.append(a)| return t"),
        ("loops", "pass", "for a in x: pass| return a"),
        ("loops", "pass", "for i in range(len(x)): x[i] = 0"),
        ("loops", "pass", "for a in x: print(a)"),
        ("loops", "pass", "for a in x:|  if a: continue|  return a"),
        ("loops", "pass", "for _ in x: pass| while x > 9: x //= 10| return x"),
        ("recursion", "review", "if y: return f(x, False)| return sum(x)"),
        ("recursion", "review", "if x: f(x[1:])| return sum(x)"),
        ("recursion", "review", "return sum(x) + f([]) if x else 0"),
        ("recursion", "pass", "return x[0] + f(x[1:]) if x else 0"),
        ("recursion", "pass", "return x.pop() + f(x) if x else 0"),
        ("recursion", "pass", "if x:|  print(x)|  f(x - 1)"),
        ("recursion", "pass", "x -= 1| return f(x) if x else 0"),
        ("recursion", "pass", "return input() or f(x)"),
    ],
)
def test_a_required_loop_or_recursion_must_do_some_work(rule, status, body):
    assert judge(f"def f(x, y=True):| {body}", require=rule).status == status


def test_an_import_alone_meets_no_requirement():
    assert judge("import numpy|def f(x): return x", require="numpy").status == "fail"


def test_without_functions_the_whole_script_counts():
    assert judge("sum = sum([1])", (), forbid="sum").status == "fail"
    assert judge("sum = 0|for k in [1]: sum += k|print(sum)", (), forbid="sum").status == "pass"
    assert judge("if __name__ == '__main__': print(max(1, 2))", (), forbid="max").status == "fail"


def test_within_limits_the_rules_and_asks_each_function():
    work = "def f(x): return f(x)|def g(x): return sorted(x)"
    assert judge(work, ("f", "g"), within="f", **SORTS).status == "pass"
    assert judge(work, ("f", "g"), within="g", **SORTS).status == "fail"
    (finding,) = judge(work, ("f", "g"), within=["f", "g"], require="recursion").findings
    assert finding.place.line == 2


@pytest.mark.parametrize(
    "main",
    [
        "import tools|def f(x): return tools.go(x)",
        "from tools import go as f",
        "def f(x): return __import__('too' + 'ls').go(x)",
        "from tools import *|def f(x): return go(x)",
    ],
)
def test_a_helper_module_is_followed(main):
    verdict = judge({"e.py": main, "tools.py": "def go(x):| return sorted(x)"}, **SORTS)
    assert (verdict.status, verdict.findings[0].place.file) == ("fail", "tools.py")


def test_stubs_provided_functions_and_broken_scripts():
    assert judge("import math|def f(x): raise NotImplementedError|print(1)", **SORTS).status == "missing"
    assert judge("def g(x): return sorted(x)|def f(x): return g(x)", provided=["g"], **SORTS).status == "pass"
    assert judge("def f(x)| return x", **SORTS).status == "fail"


@settings(max_examples=40)
@given(st.lists(st.sampled_from(["N = P", "N = lambda x: P(x)", "def N(x): return P(x)", "N, _ = P, 0"])))
def test_no_chain_of_aliases_changes_a_verdict(links):
    chain = "".join(
        link.replace("N", f"a{n + 1}").replace("P", f"a{n}") + "|" for n, link in enumerate(links)
    )
    work = f"a0 = sorted|{chain}def f(x): return a{len(links)}(x)"
    assert judge(work, **SORTS).status == "fail"
    assert judge(f"def sorted(x): return x|{work}", **SORTS).status == "pass"


@pytest.mark.parametrize("rules", ["", "forbid: [x + y]", "forbid: [a], require: [a]", "forbid: [def]"])
def test_a_wrong_rule_is_refused_with_its_line(tmp_path, rules):
    spec = f"title: T\nstatement: S\ncriteria:\n  c: {{check: code, title: T, {rules}}}"
    with pytest.raises(api.UserError, match=r"e\.yaml, line 4"):
        load_course(write(tmp_path, {"exercises/course.yaml": "title: T", "exercises/e.yaml": spec}))


MERGE_SORT = {
    "exercises/merge_sort.yaml": """\
title: Merge sort
statement: Sort a list by sorting its two halves and merging them.
functions:
  merge_sort:
    arguments:
      xs: list(int(-20, 20), 0, 12)
    reference: reference.sorting.merge_sort
each: {needs: [rules]}
criteria:
  rules: {check: code, title: Your own sort, forbid: [sorted, sort, heapq], require: [recursion], points: 0}
  sorts: {title: It sorts, points: 4}
""",
    "reference/sorting.py": """\
def merge_sort(xs):
    if len(xs) < 2:
        return list(xs)
    left, right = merge_sort(xs[: len(xs) // 2]), merge_sort(xs[len(xs) // 2 :])
    merged = []
    while left and right:
        merged.append((left if left[0] <= right[0] else right).pop(0))
    return merged + left + right
""",
}


def test_a_forbidden_sort_earns_nothing_in_the_course_and_in_its_pack(tmp_path):
    course = write(tmp_path / "course", MERGE_SORT | {"exercises/course.yaml": "title: T"})
    assert api.verify(course, unconfined=not CONFINES).gaps == ()
    jsonschema.validate(
        yaml.safe_load(MERGE_SORT["exercises/merge_sort.yaml"]), json.loads(schema_text("exercise"))
    )
    write(tmp_path, {"pack.zip": build_pack(load_course(course), "merge_sort").zipped})
    for source in (course, tmp_path / "pack.zip"):
        for work, grade in (
            ("def merge_sort(xs): return sorted(xs)", 0),
            (MERGE_SORT["reference/sorting.py"], 20),
        ):
            results = api.check(write(tmp_path / "work", {"merge_sort.py": work}), course=source)
            assert results.submissions[0].grade[:2] == (grade, grade)
    results = api.check(write(tmp_path / "work", {"merge_sort.py": "merge_sort = sorted"}), course=course)
    assert causes(results.submissions[0])[0].shown.id == "merge_sort.rules"
    write(course, {"reference/sorting.py": "def merge_sort(xs): return sorted(xs)"})
    assert "uses `sorted`" in api.verify(course, unconfined=not CONFINES).gaps[0]
