"""`check: types`: each of the student's functions annotates its parameters and its result."""

import re
from collections.abc import Mapping

from grader.checks.base import Job, StaticCheck
from grader.checks.form.checklist import Checklist, Seen, checklist, conclude, functions_to_check
from grader.checks.form.source import OwnFunction
from grader.checks.form.spec import TypesCriterion
from grader.checks.form.vocabulary import identifiers, tidy, wording, words
from grader.model.messages import say
from grader.model.text import fold
from grader.model.verdicts import Verdict

_TYPE_COMMENT = re.compile(r"^type: ?+(?!ignore)(\()?(.*)", re.MULTILINE)
_IN_WORDS = {"accept": Seen.YES, "review": Seen.UNSURE, "refuse": Seen.NO}
_RESULT = "->"  # the result's key, which no parameter can have


class TypesCheck(StaticCheck[TypesCriterion]):
    model = TypesCriterion

    def run(self, job: Job, criteria: Mapping[str, TypesCriterion]) -> dict[str, Verdict]:
        verdicts = {}
        for key, spec in criteria.items():
            checklists = [_read(function, spec) for function in functions_to_check(job, spec.exempt)]
            verdicts[key] = conclude("types", spec, job.scripts, checklists)
        return verdicts


def _read(function: OwnFunction, spec: TypesCriterion) -> Checklist:
    comment = "\n".join(tidy(line) for line in fold(function.comment).splitlines())
    annotated, documented = _annotated(function, comment), _documented(function, comment)
    labels = {}
    if "parameters" in spec.requires:
        labels = {p.name: say("form.types.parameter", name=p.name) for p in function.parameters}
    if "result" in spec.requires:
        labels[_RESULT] = say("form.types.result" if function.returns_value else "form.types.no-result")
    items = {
        key: Seen.YES if key in annotated else _IN_WORDS[spec.in_comments] if key in documented else Seen.NO
        for key in labels
    }
    return checklist("types", function.name, function.place, items, labels)


def _annotated(function: OwnFunction, comment: str) -> set[str]:
    """What has an annotation, or a type comment as in PEP 484."""
    found = {p.name for p in function.parameters if p.annotated}
    type_comments = _TYPE_COMMENT.findall(comment)
    signature = next((text for bracket, text in type_comments if bracket and "->" in text), "")
    one_each = sum(not bracket for bracket, _ in type_comments) >= len(function.parameters) - len(found)
    if one_each or signature[:1].isalpha():
        found |= {p.name for p in function.parameters}
    # Type checkers take `-> None` for granted on an annotated constructor.
    if function.result_annotated or signature or (function.name == "__init__" and found):
        found.add(_RESULT)
    return found


def _documented(function: OwnFunction, comment: str) -> set[str]:
    """What the comment gives a type for, in one of the usual docstring forms."""
    named = set()
    for entry in wording("typed-entry").finditer(comment):
        named.update(identifiers(entry["names"] or entry["tagged"]))
    found = {p.name for p in function.parameters if fold(p.name) in named}
    flat = " ".join(words(comment))
    # A function whose parameters are annotated follows that convention, for its result too.
    if found and (not function.returns_value or wording("typed-result").search(flat)):
        found.add(_RESULT)
    return found
