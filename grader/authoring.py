"""All that a course's Python imports from the grader. See docs/authoring.md and docs/answers.md."""

from grader.checks.answer.formulas import Formula, NormalForm, Tabulated
from grader.checks.answer.kind import Answer, Fault, Kind
from grader.checks.answer.labels import Boolean, Choice, Rule
from grader.checks.answer.naming import named_items
from grader.checks.answer.numeric import Count, Interval, Number, Numbers
from grader.checks.answer.quantity import read_exact, write_number
from grader.checks.answer.typed import Typed, UnreadableError, as_text, excerpt, items, label, pairs
from grader.checks.function.expecting import Program, expect, expect_close
from grader.course.data import Exact, Grid, exact
from grader.course.dice import Dice
from grader.model.exhibits import Diagram, Edge, Exhibit, Node, Plot, Series, Table, Verbatim
from grader.model.messages import Message, Scalar, Words, say
from grader.model.values import File

__all__ = [
    "Answer",
    "Boolean",
    "Choice",
    "Count",
    "Diagram",
    "Dice",
    "Edge",
    "Exact",
    "Exhibit",
    "Fault",
    "File",
    "Formula",
    "Grid",
    "Interval",
    "Kind",
    "Message",
    "Node",
    "NormalForm",
    "Number",
    "Numbers",
    "Plot",
    "Program",
    "Rule",
    "Scalar",
    "Series",
    "Table",
    "Tabulated",
    "Typed",
    "UnreadableError",
    "Verbatim",
    "Words",
    "as_text",
    "exact",
    "excerpt",
    "expect",
    "expect_close",
    "items",
    "label",
    "named_items",
    "pairs",
    "read_exact",
    "say",
    "write_number",
]
