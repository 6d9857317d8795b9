"""GitHub Actions: annotations, the step's summary and its outputs."""

import re
from collections.abc import Iterator, Mapping

from grader.model.messages import Translator
from grader.model.results import Results, SubmissionResult, total
from grader.model.verdicts import Status
from grader.reports.ci.remarks import Remark, remarks
from grader.reports.feedback import evidence, grade_line, in_order, name_of
from grader.reports.terminal import harmless
from grader.reports.wording import fraction, spans

# GitHub's own limits: annotations of one level in a step, characters in one, and bytes in a summary.
_MOST_ANNOTATIONS = 10
_MOST_CHARACTERS = 4_096
_MOST_BYTES = 1_000_000


def annotations(submission: SubmissionResult, t: Translator, paths: Mapping[str, str]) -> Iterator[str]:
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


def outputs(submission: SubmissionResult) -> str:
    grade = submission.grade
    return f"grade={grade.low:g}\ngrade-max={grade.high:g}\nout-of={grade.out_of:g}\n"


def summary(results: Results, t: Translator, closing: str = "") -> str:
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
