"""The gradebook, the drawings, the terminal and the messages."""

import csv
import io
import re
from html import unescape
from itertools import combinations
from string import Formatter

import pytest
from hypothesis import given
from hypothesis import strategies as st
from markupsafe import Markup
from msgspec.structs import replace

from grader.model.exhibits import Diagram, Edge, Node, Plot, Series
from grader.model.messages import Text, Translator, engine_message_files, engine_templates, read_templates
from grader.model.results import Listing
from grader.model.submission import Origin
from grader.reports import plots
from grader.reports.diagrams import lay_out_diagram
from grader.reports.gradebook import Row, gradebook_csv, gradebook_rows
from grader.reports.highlighting import highlight
from grader.reports.terminal import harmless
from grader.reports.worksheet import feedback_entries, filled_worksheet

EN, TITLE = Translator("en"), Text("T", "T")


def test_only_a_final_grade_is_a_number(results):
    header, *rows = (row.cells for row in gradebook_rows(results, EN))
    by_name = {
        row[0]: [row[header.index(name)] for name in ("Grade", "Status", "e.one", "e.two")] for row in rows
    }
    assert by_name["Ana"] == [15.5, "final", 5.5, 10]
    assert by_name["Ben"] == ["5.5 to 15.5", "provisional", 5.5, "to review"]
    assert by_name["Cleo"] == ["15.5 or 5.5 to 15.5", "conflict", "", ""]
    assert by_name["Dan"] == ["", "no submission", "", ""]
    filled = filled_worksheet(results, results.worksheet).decode("utf-8-sig")
    assert filled.split() == ["Id,Grade", "ana,77.50", "ben,", "cleo,", "dan,3"]


def test_a_platform_gets_only_final_reports_and_only_for_their_authors(results):
    assert feedback_entries(results) == {}
    settled = replace(results, conflicts=())
    assert feedback_entries(settled) == {"moodle-feedback.zip": {"Ana_report.html": "a #1"}}
    uploaded = replace(results.submissions[0], origin=Origin(platform="canvas", feedback="a_1_2_"))
    for submission, expected in (
        (uploaded, {"canvas-feedback.zip": {"a_1_2_report.html": "a #1"}}),
        (replace(uploaded, left_out=uploaded.students[:1]), {}),
    ):
        assert feedback_entries(replace(settled, worksheet=None, submissions=(submission,))) == expected


@given(st.text('=+-@,;" \t1a', max_size=6), st.sampled_from(["en", "fr"]), st.sampled_from(",;"))
def test_no_name_becomes_a_formula_in_a_spreadsheet_of_either_language(name, lang, delimiter):
    text = gradebook_csv([Row([1.5, name, "x"])], Translator(lang)).decode("utf-8-sig")
    cells = next(csv.reader(io.StringIO(text), delimiter=delimiter))
    assert not any(cell.lstrip().startswith(("=", "+", "-", "@")) for cell in cells)


@given(st.lists(st.sampled_from([":", "#", "[", " ", "\n", "\r", "\x1b", "error"])).map("".join))
def test_text_cannot_command_a_terminal_or_a_ci_runner(text):
    assert not re.search(r"::\s*error|##\[|[\r\x1b]", harmless(text))


@given(st.text("ab'\"#<&\\ \n\t\f(1", min_size=1), st.sampled_from(["a.py", "a.yaml"]))
def test_highlighting_keeps_every_line_as_it_is(text, name):
    shown = [Markup(re.sub("</?span[^>]*>", "", line)).unescape() for line in highlight(Listing(name, text))]
    assert shown == text.removesuffix("\n").split("\n")


def test_each_kind_of_token_has_its_colour():
    code = 'def f(x1):\n    """a\n    b"""\n    return len(x1.len, "#", 1.5e-3)  # c \'d\n'
    sheet = "ex1:\n  a_b: l'un 'x#' # c"
    lines = [*highlight(Listing("a.py", code)), *highlight(Listing("a.yaml", sheet))]
    spans = [re.findall(r'class="(\w)">([^<]*)', line) for line in lines]
    assert [[(colour, unescape(text).strip()) for colour, text in line] for line in spans] == [
        [("k", "def"), ("f", "f")],
        [("c", '"""a')],
        [("c", 'b"""')],
        [("k", "return"), ("b", "len"), ("s", '"#"'), ("n", "1.5e-3"), ("c", "# c 'd")],
        [("f", "ex1")],
        [("f", "a_b"), ("s", "'x#'"), ("c", "# c")],
    ]


POINTS = st.lists(st.tuples(*[st.floats() | st.integers(-3, 3)] * 2), max_size=5).map(tuple)


@given(st.lists(st.builds(Series, st.sampled_from(["points", "line", "faint", "bars"]), POINTS), max_size=3))
def test_any_numbers_are_drawn_inside_the_frame(series):
    drawing = plots.lay_out_plot(Plot(TITLE, tuple(series)), EN)
    for marks in drawing.marks:
        assert re.fullmatch(r"[MLVh\d. ]*", marks.path.replace(marks.marker, ""))
        for x, y in re.findall(r"[ML]([\d.]+) ([\d.]+)", marks.path):
            assert plots.LEFT <= float(x) <= plots.RIGHT
            assert plots.TOP <= float(y) <= plots.BOTTOM
    assert 0 < len(drawing.x_ticks) < 12


@given(
    st.lists(st.tuples(st.integers(0, 20), st.text("ab", max_size=20)), max_size=12),
    st.booleans(),
    st.booleans(),
)
def test_the_nodes_of_a_diagram_never_overlap(branches, down, tree):
    nodes, edges = [Node("root", 0)], []
    for parent, label in branches:
        edges += [Edge(parent % len(nodes), len(nodes), label)] * (1 if tree else 2)
        nodes.append(Node(label, nodes[edges[-1].start].layer + 1))
    sketch = lay_out_diagram(Diagram(TITLE, tuple(nodes), tuple(edges), "down" if down else "right"), EN)
    for a, b in combinations(sketch.boxes, 2):
        assert 2 * abs(a.x - b.x) >= a.width + b.width or 2 * abs(a.y - b.y) >= a.height + b.height
    assert all(box.width / 2 <= box.x <= sketch.width - box.width / 2 for box in sketch.boxes)


def test_templates_read_one_by_one_are_those_of_the_whole_files():
    assert dict(engine_templates()) == read_templates(engine_message_files())


@pytest.mark.parametrize("lang", ["en", "fr"])
def test_every_template_is_well_formed(lang):
    for id, template in engine_templates().items():
        fields = [name for _, name, _, _ in Formatter().parse(template[lang]) if name is not None]
        assert template[lang].strip(), id
        assert all(name.isidentifier() for name in fields), id
