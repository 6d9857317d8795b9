"""Wrong programs that show only on arguments which resemble one another."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from grader.checks.function import strategies

pytestmark = pytest.mark.slow

LRU = """
class It:
    def __init__(self, size): self.size, self.items = size, {}
    def get(self, key):
        if key in self.items: self.items[key] = self.items.pop(key)
        return self.items.get(key)
    def put(self, key, value):
        self.items.pop(key, None); self.items[key] = value
        if len(self.items) > self.size: del self.items[next(iter(self.items))]
"""
LIBRARY = """
class It:
    def __init__(self): self.books = {}
    def add(self, title): self.books.setdefault(title, "")
    def lend(self, title, reader):
        if self.books.get(title) != "": return False
        self.books[title] = reader; return True
    def give_back(self, title):
        if title in self.books: self.books[title] = ""
"""
TITLE = "title: 'text(3, 8)'"
# Each has its section of the spec, its definition, its reference, and slips as pairs of texts.
EXERCISES = {
    "a cache": (
        "classes",
        "arguments: {size: 'int(1, 4)'}, methods: {get: {arguments: {key: 'int(0, 9)'}}, "
        "put: {arguments: {key: 'int(0, 9)', value: 'int(0, 99)'}}}",
        LRU,
        [("= self.items.pop(key)", "= self.items[key]"), ("self.items.pop(key, None); ", "")],
    ),
    "a library": (
        "classes",
        f"methods: {{add: {{arguments: {{{TITLE}}}}}, give_back: {{arguments: {{{TITLE}}}}}, "
        f"lend: {{arguments: {{{TITLE}, reader: 'text(3, 8)'}}}}}}",
        LIBRARY,
        [('.get(title) != ""', ".get(title) is None"), ('self.books[title] = ""', "del self.books[title]")],
    ),
    "anagrams": (
        "functions",
        "arguments: {a: 'text(0, 8)', b: 'text(0, 8)'}",
        "def It(a, b): return sorted(a) == sorted(b)",
        [("sorted(a) == sorted(b)", "a == b"), ("sorted(a) == sorted(b)", "a in (b, b[::-1])")],
    ),
    "a key in its dictionary": (
        "functions",
        "arguments: {marks: 'dict(text(3, 6), list(int(0, 20), 1, 4), 0, 4)', name: 'text(3, 6)'}",
        "def It(marks, name): return sum(marks[name]) / len(marks[name]) if name in marks else None",
        [("/", "//"), ("sum(marks[name])", "sum(next(iter(marks.values())))")],
    ),
    "a number that is a palindrome": (
        "functions",
        "arguments: {n: 'int(0, 1000000)'}",
        "def It(n): return str(n) == str(n)[::-1]",
        [("str(n) == str(n)[::-1]", "len(set(str(n))) == 1")],
    ),
}


def course_of(build, section, definition, reference):
    spec = f"title: T\nstatement: S\n{section}:\n  It: {{reference: reference.r.It, {definition}}}\n"
    return build({"exercises/e.yaml": spec + "criteria: {right: {title: T}}", "reference/r.py": reference})


@pytest.mark.parametrize(("section", "definition", "reference", "slips"), EXERCISES.values(), ids=EXERCISES)
def test_each_slip_fails_on_a_short_example(build, grade, section, definition, reference, slips):
    course = course_of(build, section, definition, reference)
    assert grade(course, "e", reference)["right"].status == "pass"
    for slip in slips:
        result = grade(course, "e", reference.replace(*slip))["right"]
        assert result.status == "fail", slip
        assert len(result.verdict.exhibits[0].text.splitlines()) < 10


@settings(max_examples=15)
@given(st.integers(-50, 50), st.integers(0, 300), st.integers(0, 4), st.integers(0, 1000))
def test_related_values_keep_to_their_shapes(low, width, fewest, seed):
    high = low + width
    shapes = {
        "wide": "tuple(int(-999, 999), text(0, 9), float(-9, 9, 3), list(int(0, 999), 0, 9))",
        "numbers": f"list(int({low}, {high}), {fewest}, {fewest + 3})",
        "word": f"text({fewest}, 5, 'abc')",
        "real": "float(0.5, 2.5, 1)",
        "index": "int(-1, len(word) - 1)",
    }
    stream = strategies.related(strategies.of_shapes(shapes), seed)
    values = [each.value for each in strategies.take(stream, 20)]
    assert len(values) == 20
    for _, numbers, word, real, index in (each.values() for each in values):
        assert fewest <= len(numbers) <= fewest + 3 and all(low <= each <= high for each in numbers)
        assert fewest <= len(word) <= 5 and set(word) <= set("abc") and -1 <= index < len(word)
        assert 0.5 <= real == round(real, 1) <= 2.5


@st.composite
def baskets(draw):
    names = st.text("abcdef", min_size=4, max_size=8)
    counts = draw(st.lists(st.integers(min_value=1).filter(lambda n: n % 7), max_size=3))
    counts.append(0)  # a later list must not inherit it
    used = set()
    more = draw(
        st.lists(st.integers(min_value=1).filter(lambda n: not (n in used or used.add(n))), min_size=1)
    )
    return draw(st.dictionaries(names, st.floats(1, 9), min_size=1)), draw(names), counts, more


def test_an_authors_strategy_gives_related_values_too_and_only_its_own():
    values = [each.value for each in strategies.take(strategies.related(baskets(), 0), 200)]
    assert sum(name in prices for prices, name, _, _ in values) > len(values) / 5 > 10
    for prices, name, counts, more in values:
        assert all(4 <= len(each) <= 8 and set(each) <= set("abcdef") for each in (name, *prices))
        assert counts.index(0) == len(counts) - 1 and all(n > 0 and n % 7 for n in counts[:-1])
        assert min(more) >= 1 and len(set(more)) == len(more)
        assert all(1 <= price <= 9 for price in prices.values())
