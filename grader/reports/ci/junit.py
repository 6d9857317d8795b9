"""JUnit XML: a suite per exercise, and a test case per criterion."""

import re
from collections.abc import Mapping, Sequence
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from grader.model.messages import Translator
from grader.model.results import CriterionResult, Results
from grader.model.verdicts import Status
from grader.reports.feedback import evidence
from grader.reports.terminal import harmless

_ELEMENTS = {
    Status.FAIL: "failure",
    Status.MISSING: "failure",
    Status.ERROR: "error",
    Status.REVIEW: "skipped",
    Status.SKIPPED: "skipped",
}
_NOT_XML = re.compile("[\ud800-\udfff\ufffe\uffff]")


def junit_xml(results: Results, t: Translator, paths: Mapping[str, str]) -> bytes:
    """`paths` gives each file's path in the repository."""
    (submission,) = results.submissions
    root = Element("testsuites", _counts(submission.criteria), name=harmless(t(results.title)))
    for exercise in submission.exercises:
        suite = SubElement(root, "testsuite", _counts(exercise.criteria), name=exercise.id)
        for criterion in exercise.criteria:
            # The id keeps names apart, and GitLab drops a name that it has already seen.
            name = harmless(f"{criterion.id}: {t(criterion.title)}")
            case = SubElement(suite, "testcase", classname=exercise.id, name=name, time="0")
            places = (finding.place for finding in criterion.verdict.findings if finding.place)
            if file := next((paths[place.file] for place in places if place.file in paths), None):
                case.set("file", harmless(file))
            if tag := _ELEMENTS.get(criterion.status):
                message = harmless(t(criterion.verdict.message))
                outcome = SubElement(case, tag, type=criterion.status.value, message=message)
                outcome.text = evidence(criterion, submission, t)
    indent(root)
    text = _NOT_XML.sub("?", tostring(root, encoding="unicode"))
    return f'<?xml version="1.0" encoding="utf-8"?>\n{text}\n'.encode()


def _counts(criteria: Sequence[CriterionResult]) -> dict[str, str]:
    tags = [_ELEMENTS.get(criterion.status) for criterion in criteria]
    counts = {"failures": "failure", "errors": "error", "skipped": "skipped"}
    return {"tests": str(len(tags)), **{name: str(tags.count(tag)) for name, tag in counts.items()}}
