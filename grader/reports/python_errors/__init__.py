"""Python's own errors, in words that a beginner can act on.

A check quotes an exception in a message with the fields `error` and `text`, and a syntax error in one whose
id ends in `.syntax`, with the field `problem`.
"""

import re
from collections.abc import Iterator
from operator import is_

from msgspec.structs import replace

from grader.model.messages import Message, say
from grader.model.results import CriterionResult, ExerciseResult, Results, SubmissionResult, messages_in
from grader.model.verdicts import Finding

# A pattern for `Error: text`, and a message. The first that matches wins, and its groups are the fields.
_RULES = (
    (r"SyntaxError: expected ':'", "colon"),
    (r"SyntaxError: expected an indented block", "empty-block"),
    (r"SyntaxError: inconsistent use of tabs", "tabs"),
    (r"SyntaxError: (unexpected (un)?indent|unindent does not)", "indent"),
    (r"SyntaxError: '(?P<sign>.)' was never closed", "unclosed"),
    (r"SyntaxError: (unmatched|closing parenthesis) '(?P<sign>.)'", "unopened"),
    (r"SyntaxError: unterminated", "quote"),
    (r"SyntaxError: invalid (non-printable )?character", "character"),
    (r"SyntaxError: .*(you meant '=='|cannot assign to)", "equals"),
    (r"SyntaxError: .*forgot a comma", "comma"),
    (r"SyntaxError: Missing parentheses in call to 'print'", "print"),
    (r"SyntaxError: '(?P<name>return|yield|break|continue)' (outside|not properly)", "outside"),
    (r"SyntaxError: invalid \w+ literal", "number"),
    (r"SyntaxError: \(unicode error\)", "backslash"),
    (r"SyntaxError: ", "syntax"),
    (r"NameError: name '(?P<name>\w+)'", "name"),
    (r"UnboundLocalError: .*variable '(?P<name>\w+)'", "unbound"),
    (r"(TypeError|AttributeError): .*\bNoneType\b", "none"),
    (r"TypeError: (?P<name>[\w.<>]+)\(\) missing", "few-arguments"),
    (r"TypeError: (?P<name>[\w.<>]+)\(\) takes", "many-arguments"),
    (r"TypeError: .*unexpected keyword argument '(?P<name>\w+)'", "keyword"),
    (r"TypeError: '(?P<type>[\w.]+)' object is not callable", "call"),
    (r"TypeError: '(?P<type>[\w.]+)' object is not subscriptable", "subscript"),
    (r"IndexError: (invalid index to scalar|too many indices)", "depth"),
    (r"TypeError: '(?P<type>[\w.]+)' object is not iterable", "iterate"),
    (r"TypeError: '(?P<type>[\w.]+)' object does not support item assignment", "frozen"),
    (r"TypeError: can't multiply sequence", "sequence"),
    (r"TypeError: (can only concatenate str|unsupported operand .*'str'|.* not supported .*'str')", "text"),
    (r"TypeError: (can only concatenate list|unsupported operand .*'list')", "sequence"),
    (r"TypeError: (list|tuple|slice|string) indices|TypeError: .*interpreted as an integer", "whole"),
    (r"IndexError: only integers", "whole"),
    (r"U?Func\w*Error: Cannot cast", "integers"),
    (r"TypeError: cannot unpack", "unpack"),
    (r"TypeError: ", "type"),
    (r"IndexError: ", "index"),
    (r"KeyError: ", "key"),
    (r"AttributeError: .*attribute '(?P<name>\w+)'", "attribute"),
    (
        r"ValueError: .*(broadcast|not aligned|mismatch in its core|same (first dimension|size)|inhomog)",
        "shapes",
    ),
    (r"ValueError: The truth value of an array", "truth"),
    (r"ValueError: (too many|not enough) values to unpack", "unpack"),
    (r"ValueError: (invalid literal for|could not convert string)", "convert"),
    (r"ValueError: (math domain|expected a (positive|nonnegative))", "domain"),
    (r"ValueError: ", "value"),
    (r"ZeroDivisionError: ", "zero"),
    (r"OverflowError: ", "overflow"),
    (r"RecursionError: ", "recursion"),
    (r"(ModuleNotFound|Import)Error: ", "import"),
    (r"FileNotFoundError: ", "file"),
    (r"EOFError: ", "input"),
    (r"AssertionError: ", "assert"),
    (r"MemoryError: ", "memory"),
)


def explain(error: str, text: str) -> Message | None:
    """`error` is the exception's class, and `text` what it says."""
    error = "SyntaxError" if error in ("IndentationError", "TabError") else error.lstrip("_")
    for pattern, id in _RULES:
        if match := re.match(pattern, f"{error}: {text[:500]}"):
            return say(f"python.{id}", **match.groupdict())
    return None


def explained(results: Results) -> Results:
    """Each error that a verdict quotes is followed by a finding that explains it."""
    return replace(results, submissions=tuple(map(_submission, results.submissions)))


def _submission(submission: SubmissionResult) -> SubmissionResult:
    return replace(submission, exercises=tuple(map(_exercise, submission.exercises)))


def _exercise(exercise: ExerciseResult) -> ExerciseResult:
    criteria = tuple(map(_criterion, exercise.criteria))
    return exercise if all(map(is_, criteria, exercise.criteria)) else replace(exercise, criteria=criteria)


def _criterion(criterion: CriterionResult) -> CriterionResult:
    verdict = criterion.verdict
    is_bare = not (verdict.findings or getattr(verdict.message, "fields", None))
    if is_bare or not any(errors_in((verdict.message, verdict.findings))):
        return criterion
    findings: list[Finding] = []
    for finding in verdict.findings:
        findings += [finding, *(Finding(words, finding.place) for words in explanations(finding))]
    said = [finding.message for finding in findings]
    opening = [Finding(words) for words in explanations(verdict.message) if words not in said]
    return replace(criterion, verdict=replace(verdict, findings=(*opening, *findings)))


def explanations(value: object) -> Iterator[Message]:
    return filter(None, (explain(error, text) for error, text in errors_in(value)))


def errors_in(value: object) -> Iterator[tuple[str, str]]:
    """The class and the text of each error that a piece of a verdict quotes."""
    for message in messages_in(value):
        match message.fields:
            case {"error": str(error), "text": str(text)}:
                yield error, text
            case {"problem": str(text)} if message.id.endswith(".syntax"):
                yield "SyntaxError", text
