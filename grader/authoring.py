"""All that a course's Python imports from the grader. See docs/guides/author.md."""

from grader.checks.answer.formulas import Formula, NormalForm, Tabulated
from grader.checks.answer.kind import Answer, Fault, Kind, localised
from grader.checks.answer.labels import Boolean, Choice, Rule
from grader.checks.answer.numeric import Count, Interval, Number, Numbers, read_exact, write_number
from grader.checks.answer.typed import (
    Typed,
    UnreadableError,
    as_text,
    excerpt,
    items,
    label,
    named_items,
    pairs,
)
from grader.checks.base import Audit, Check, Job, SampleSubmission, Starter, StaticCheck, Worked
from grader.checks.draft import PackDraft
from grader.checks.function.properties import Program, expect, expect_close, expect_raises
from grader.course.data import Dice, Exact, Grid, exact
from grader.course.load import Course
from grader.course.spec import Criterion, Exercise
from grader.model.exhibits import Diagram, Edge, Exhibit, Node, Plot, Series, Table, Verbatim
from grader.model.messages import Message, Scalar, Text, Translator, Words, say
from grader.model.scripts import Script
from grader.model.values import Expression, File
from grader.model.verdicts import Finding, Place, Status, Verdict

__all__ = [
    "Answer",
    "Audit",
    "Boolean",
    "Check",
    "Choice",
    "Count",
    "Course",
    "Criterion",
    "Diagram",
    "Dice",
    "Edge",
    "Exact",
    "Exercise",
    "Exhibit",
    "Expression",
    "Fault",
    "File",
    "Finding",
    "Formula",
    "Grid",
    "Interval",
    "Job",
    "Kind",
    "Message",
    "Node",
    "NormalForm",
    "Number",
    "Numbers",
    "PackDraft",
    "Place",
    "Plot",
    "Program",
    "Rule",
    "SampleSubmission",
    "Scalar",
    "Script",
    "Series",
    "Starter",
    "StaticCheck",
    "Status",
    "Table",
    "Tabulated",
    "Text",
    "Translator",
    "Typed",
    "UnreadableError",
    "Verbatim",
    "Verdict",
    "Words",
    "Worked",
    "as_text",
    "exact",
    "excerpt",
    "expect",
    "expect_close",
    "expect_raises",
    "items",
    "label",
    "localised",
    "named_items",
    "pairs",
    "read_exact",
    "say",
    "write_number",
]
