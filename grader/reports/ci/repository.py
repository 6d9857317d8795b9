"""A repository's check, as GitHub Actions and GitLab show it: remarks on its lines, a summary, JUnit XML."""

import hashlib
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain, zip_longest
from xml.etree.ElementTree import Element, SubElement, indent, tostring

import msgspec

from grader.model.messages import Translator, Words, say
from grader.model.results import CriterionResult, Results, SubmissionResult, total
from grader.model.scripts import is_notebook
from grader.model.text import spans
from grader.model.verdicts import Place, Status
from grader.reports.feedback import evidence, grade_line, in_order, name_of
from grader.reports.terminal import harmless
from grader.reports.wording import fraction, hints

# GitHub's own limits: annotations of one level in a step, characters in one, and bytes in a summary.
_MOST_ANNOTATIONS = 10
_MOST_CHARACTERS = 4_096
_MOST_BYTES = 1_000_000
_ELEMENTS = {
    Status.FAIL: "failure",
    Status.MISSING: "failure",
    Status.ERROR: "error",
    Status.REVIEW: "skipped",
    Status.SKIPPED: "skipped",
}
_NOT_XML = re.compile("[\ud800-\udfff\ufffe\uffff]")


@dataclass(frozen=True)
class Remark:
    """An annotation on a line of the repository."""

    criterion: CriterionResult
    title: str
    text: str
    path: str | None
    line: int | None


def remarks(submission: SubmissionResult, t: Translator, paths: Mapping[str, str]) -> list[Remark]:
    """The annotations. Every criterion's first comes before any second one, since a CI system shows only a
    few.
    """
    each = (_remarks(criterion, submission, t, paths) for criterion in in_order(submission))
    distinct: dict[tuple[str | None, int | None, str], Remark] = {}
    for remark in filter(None, chain.from_iterable(zip_longest(*each))):
        distinct.setdefault((remark.path, remark.line, remark.text if remark.path else remark.title), remark)
    return list(distinct.values())


def _remarks(
    criterion: CriterionResult, submission: SubmissionResult, t: Translator, paths: Mapping[str, str]
) -> Iterator[Remark]:
    verdict = criterion.verdict
    by_place: dict[Place | None, list[Words]] = {}
    for finding in verdict.findings:
        by_place.setdefault(finding.place, []).append(finding.message)
    opening = [verdict.message, *by_place.pop(None, ())]
    closing: list[Words] = [say("terminal.hint", hint=hint) for hint in hints(criterion)]
    title = harmless(name_of(criterion, submission, t))
    places: list[Place | None] = [*by_place] or [None]
    for place in places:
        words = [*opening, *by_place.get(place, ()), *closing]
        path = paths.get(place.file) if place else None
        line = _line(place, submission) if place and path else None
        if place and not line:
            words.insert(0, say("report.place", file=place.file, line=place.line))
        yield Remark(criterion, title, harmless("\n".join(dict.fromkeys(map(t, words)))), path, line)
        opening, closing = [], []


def _line(place: Place, submission: SubmissionResult) -> int | None:
    """The line to annotate. A notebook has none, and Python reports some errors one line past the end."""
    if is_notebook(place.file):
        return None
    ends = (
        len(each.text.rstrip("\n").split("\n")) for each in submission.listings if each.file == place.file
    )
    return max(1, min(place.line, next(ends, place.line)))


def github_annotations(
    submission: SubmissionResult, t: Translator, paths: Mapping[str, str]
) -> Iterator[str]:
    """Workflow commands, one a line. `paths` gives each file's path in the repository."""
    found = remarks(submission, t, paths)
    for level, pending in (("error", False), ("notice", True)):
        some = [remark for remark in found if remark.criterion.pending == pending]
        yield from (_command(level, remark) for remark in some[:_MOST_ANNOTATIONS])


def _command(level: str, remark: Remark) -> str:
    properties = {"file": remark.path, "line": remark.line, "title": remark.title[:200]}
    written = ",".join(
        f"{name}={_escaped(harmless(str(value))).replace(':', '%3A').replace(',', '%2C')}"
        for name, value in properties.items()
        if value
    )
    return f"::{level} {written}::{_escaped(remark.text[:_MOST_CHARACTERS])}"


def _escaped(text: str) -> str:
    return text.replace("%", "%25").replace("\r", "%0D").replace("\n", "%0A")


def github_outputs(submission: SubmissionResult) -> str:
    grade = submission.grade
    return f"grade={grade.low:g}\ngrade-max={grade.high:g}\nout-of={grade.out_of:g}\n"


def github_summary(results: Results, t: Translator, closing: str = "") -> str:
    """Markdown, in which nothing that a student wrote can become a link, an image or a heading."""
    (submission,) = results.submissions
    blocks = [f"## {_inline(t(results.title))}", f"**{_inline(grade_line(submission, t))}**"]
    blocks += map(_inline, filter(None, (closing, *map(t, submission.notes[:20]))))
    blocks.append("\n".join(_table(submission, t)))
    size = sum(len(block.encode()) + 2 for block in blocks)
    for rank, criterion in enumerate(in_order(submission)):
        if rank and criterion.status == Status.MISSING:
            continue
        text = evidence(criterion, submission, t)
        fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
        block = f"### {_inline(name_of(criterion, submission, t))}\n\n{fence}text\n{text}\n{fence}"
        if (size := size + len(block.encode()) + 2) > _MOST_BYTES:
            break
        blocks.append(block)
    return "\n\n".join(blocks) + "\n"


def _table(submission: SubmissionResult, t: Translator) -> Iterator[str]:
    if len(submission.exercises) == 1:
        rows = [(c.status, t(c.title), total([c])) for c in submission.criteria]
    else:
        rows = [(e.status, f"{e.id} · {t(e.title)}", e.score) for e in submission.exercises]
    yield f"| {t.say('ci.result')} | {t.say('ci.subject')} | {t.say('ci.points')} |"
    yield "|---|---|--:|"
    for status, title, score in rows:
        label = t.say(f"status.{status}")
        label = f"**{label}**" if status in (Status.FAIL, Status.MISSING) else label
        yield f"| {label} | {_inline(title)} | {fraction(score, t)} |"


def _inline(text: str) -> str:
    plain = " ".join("".join(piece for piece, _ in spans(harmless(text))).split())
    return re.sub(r"[\\`*_\[\]<>&|~#$@!]|:(?=\S)|\.(?=[^\W\d])|^[-+=]|(?<=\d)[.)](?= )", r"\\\g<0>", plain)


def gitlab_code_quality(submission: SubmissionResult, t: Translator, paths: Mapping[str, str]) -> bytes:
    """GitLab's Code Quality report, which a merge request shows. An entry needs a file, so the rest is left
    to JUnit.
    """
    entries = [
        {
            "description": f"{remark.title} · {remark.text}",
            "check_name": remark.criterion.id,
            "fingerprint": hashlib.sha256(repr((remark.path, remark.line, remark.text)).encode()).hexdigest(),
            "severity": "info" if remark.criterion.pending else "major",
            "location": {"path": remark.path, "lines": {"begin": remark.line or 1}},
        }
        for remark in remarks(submission, t, paths)
        if remark.path
    ]
    return msgspec.json.format(msgspec.json.encode(entries), indent=1) + b"\n"


def junit_xml(results: Results, t: Translator, paths: Mapping[str, str]) -> bytes:
    """A suite per exercise, and a test case per criterion."""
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
