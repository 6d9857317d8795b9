import ast

import pytest

from grader.model.imports import imported_names


@pytest.mark.parametrize(
    ("source", "package", "names"),
    [
        ("import a.b as c, d", "", {"a.b", "d"}),
        ("def f():\n  try:\n    pass\n  except OSError:\n    from a import b", "", {"a", "a.b"}),
        ("from . import b", "", {"b"}),
        ("from .b import c", "p.q", {"p.q.b", "p.q.b.c"}),
        ("from .. import c", "p.q", {"p", "p.c"}),
        ("'import a'  # import b", "", set()),
    ],
)
def test_imported_names(source, package, names):
    assert imported_names(ast.parse(source), package) == names
