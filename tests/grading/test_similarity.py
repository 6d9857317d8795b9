"""Copies are found, and the statement's code is not a copy."""

import ast
import re

from grader.grading import similarity
from grader.grading.fingerprints import fingerprints
from grader.model.results import Listing, SubmissionResult
from grader.model.scripts import scripts_in
from grader.model.submission import Student
from grader.reports.comparisons import aligned
from tests.support import SAMPLES, SCRIPT

ORIGINAL = (SAMPLES / "perceptron/arnaud-diallo.py").read_text("utf-8")
OTHER = (SAMPLES / "perceptron/dumas-ferreira.py").read_text("utf-8")
THIRD = (SAMPLES / "perceptron/castel-haddad.py").read_text("utf-8")


def submission(id, *sources, students=()):
    listings = tuple(Listing(f"{n}.py", source) for n, source in enumerate(sources))
    return SubmissionResult(id, 20, (), students, listings=listings)


def disguised(source):
    """Other names and constants, no comments or types, and the functions in reverse order."""
    tree, names = ast.parse(source), {}
    for node in ast.walk(tree):
        for field in ("id", "arg", "name"):
            if getattr(node, field, None) not in (None, "print") and not isinstance(node, ast.alias):
                setattr(node, field, names.setdefault(getattr(node, field), f"v{len(names)}"))
        if isinstance(node, ast.Constant):
            node.value = "other" if isinstance(node.value, str) else 7
        elif isinstance(node, ast.arg):
            node.annotation = None
    functions = [node for node in tree.body if isinstance(node, ast.FunctionDef)]
    tree.body = functions[::-1] + [node for node in tree.body if node not in functions]
    return ast.unparse(tree)


def similar_pairs(submissions, provided):
    return similarity.similar_pairs([(each, fingerprints(each.listings, provided)) for each in submissions])


def ids(submissions, provided=()):
    return [pair.ids for pair in similar_pairs(submissions, provided)]


def test_a_disguised_copy_is_found_with_its_lines():
    (pair,) = similar_pairs(
        [submission("a", ORIGINAL), submission("b", OTHER), submission("c", disguised(ORIGINAL))], ()
    )
    assert pair.ids == ("a", "c")
    assert ORIGINAL.split("\n").index("            poids[0] -= PAS * ecart") + 1 in pair.passages[0][0].lines


def test_a_script_that_went_round_the_class_is_found():
    assert {id for pair in ids([submission(str(n), ORIGINAL) for n in range(30)]) for id in pair} == set(
        map(str, range(30))
    )


def test_provided_functions_do_not_count():
    functions = [node for node in ast.parse(ORIGINAL).body if isinstance(node, ast.FunctionDef)]
    handout = "\n".join(map(ast.unparse, functions))
    work = [submission("a", handout, OTHER), submission("b", handout, THIRD)]
    assert ids(work) == [("a", "b")]
    assert ids(work, [function.name for function in functions]) == []


def test_data_does_not_count():
    table = f"rows = {[[n / 7, -n] for n in range(400)]}\n"
    assert ids([submission("a", table + OTHER), submission("b", table + THIRD)]) == []


def test_ones_own_work_in_two_groups_is_not_a_copy():
    ana = (Student("Ana", "ana@example.org"),)
    assert ids([submission("a", ORIGINAL, students=ana), submission("b", ORIGINAL, students=ana)]) == []


def test_among_scripts_that_follow_one_pseudo_code_only_copies_are_paired(corpus, course):
    work = [
        submission(
            folder.name,
            *(
                s.source
                for s in scripts_in({f.name: f.read_bytes() for f in folder.iterdir() if f.is_file()})
            ),
        )
        for folder in sorted((corpus / "scripts").iterdir())
    ]
    provided = course.exercises["perceptron"].provided
    assert ids(work, provided) == []
    originals = work[::4]
    copies = [submission(f"{s.id} copy", *(disguised(each.text) for each in s.listings)) for s in originals]
    assert sorted(ids(work + copies, provided)) == [(s.id, f"{s.id} copy") for s in originals]


def test_identical_programs_are_found_where_everyone_writes_much_the_same():
    def program(n):
        steps = [f"    total = total {'+-*'[(n // 3**k) % 3]} step(values, {k})\n" for k in range(5)]
        return f"{THIRD}\ndef extra(values, total):\n{''.join(steps)}"

    work = [submission(str(n), program(n)) for n in range(120)]
    (pair,) = similar_pairs([*work, submission("copy", program(7))], ())
    assert (pair.ids, pair.share, len(pair.passages[1][0].lines) > 20) == (("7", "copy"), 1, True)


def test_a_short_answer_or_an_untouched_starter_is_not_a_copy():
    starter = "".join(f'def f{n}(x):\n    """To do."""\n    raise NotImplementedError\n' for n in range(20))
    for source in (starter, SCRIPT):
        assert ids([submission("a", source), submission("b", source)]) == []


def test_passages_are_aligned_line_by_line_even_when_functions_have_moved():
    copy = disguised(ORIGINAL)
    first, second = submission("a", ORIGINAL), submission("b", copy)
    (pair,) = similar_pairs([first, second], ())
    rows = [row for passage in aligned(pair, first, second) for row in passage.rows if row[0] and row[0].tone]
    opposite = {ORIGINAL.split("\n")[a.number - 1].strip(): copy.split("\n")[b.number - 1] for a, b in rows}
    assert re.fullmatch(r" +v\d+\[7\] -= v\d+ \* v\d+", opposite["poids[0] -= PAS * ecart"])
    assert len(rows) > 0.7 * len(pair.passages[1][0].lines)
