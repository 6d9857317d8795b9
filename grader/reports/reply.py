"""The message that returns a report to its group. `grader send` dates it and gives it its id."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from email import policy
from email.errors import HeaderParseError
from email.headerregistry import Address
from email.message import EmailMessage

from grader.model.messages import Translator, say
from grader.model.results import CriterionResult, Results, SubmissionResult, total
from grader.model.submission import Student
from grader.reports.causes import causes
from grader.reports.wording import fraction

# Refolding would turn a long Message-ID into an encoded word, which no mail program threads by.
POLICY = policy.SMTP.clone(refold_source="none", cte_type="7bit")
_MESSAGE_ID = re.compile(r"<[!-;=?-~]{1,900}>")
_MOST_REFERENCES = 20
_FIXES_SHOWN, _COMMENTS_SHOWN = 3, 10


def reply_name(id: str) -> str:
    return f"replies/{id}.eml"


def mailbox(name: str, email: str) -> Address | None:
    """The address for a header, or None if some mail servers would refuse it."""
    local, _, domain = email.rpartition("@")
    with suppress(ValueError, IndexError, HeaderParseError):
        if re.fullmatch(r"[\w!#$%&'*+/=?^`{|}~.-]+", local, re.ASCII) and "=?" not in local:
            # Python drops the quotes round a long name as it folds, so the name must need none.
            plain = _header_text(re.sub(r'[][()<>:;@\\,."]', " ", name))
            return Address(plain, addr_spec=f"{local}@{domain.encode('idna').decode()}")
    return None


def recipients(submission: SubmissionResult) -> list[tuple[Student, Address]]:
    found = ((student, mailbox(student.name, student.email)) for student in submission.students)
    return [(student, address) for student, address in found if address]


def reply(results: Results, submission: SubmissionResult, report: bytes, t: Translator) -> bytes:
    """The reply to a group. `submission` must be the version that students may see, and have recipients."""
    origin, message = submission.origin, EmailMessage(POLICY)
    if len(results.instructors) == 1 and (sender := mailbox("", results.instructors[0])):
        message["From"] = sender
    message["To"] = [address for _, address in recipients(submission)]
    subject = _header_text(origin.subject)
    if subject and not re.match(r"re\s?:", subject, re.IGNORECASE):
        subject = f"Re: {subject}"
    message["Subject"] = subject or _header_text(t.say("reply.subject", title=results.title))
    if _MESSAGE_ID.fullmatch(origin.message_id):
        thread = dict.fromkeys(filter(_MESSAGE_ID.fullmatch, (*origin.references, origin.message_id)))
        message.set_raw("In-Reply-To", origin.message_id)
        message.set_raw("References", "\n ".join(list(thread)[-_MOST_REFERENCES:]))
    message["X-Unsent"] = "1"  # mail programs then open the file as a draft
    message.set_content("\n\n".join(_paragraphs(results, submission, t)) + "\n", cte="quoted-printable")
    message.add_attachment(report, "text", "html", filename=t.say("reply.file"), params={"charset": "utf-8"})
    message.set_boundary("=_report")  # neither quoted-printable nor base64 can hold `=_`
    return message.as_bytes()


def _header_text(text: str) -> str:
    """Text for a header: on one line, and with no encoded word that could decode to a line break."""
    return " ".join("".join(c if c.isprintable() else " " for c in text[:300]).split()).replace("=?", "= ?")


def _paragraphs(results: Results, submission: SubmissionResult, t: Translator) -> Iterator[str]:
    """The reply's text: the grade, any lateness, the first things to fix, and the instructor's comments."""
    several = len(submission.exercises) > 1
    titles = {
        c.id: f"{e.id} · {t(c.title)}" if several else t(c.title)
        for e in submission.exercises
        for c in e.criteria
    }
    yield t.say("reply.hello")
    wording = "reply.provisional" if submission.provisional else "reply.grade"
    yield t.say(wording, title=results.title, grade=fraction(submission.grade, t))
    if submission.late:
        yield (
            t.say("report.penalty", penalty=submission.penalty)
            if submission.penalty
            else t.say("report.late")
        )
    fixes = causes(submission)[:_FIXES_SHOWN]
    told = {cause.shown.id for cause in fixes}
    commented = [c for c in submission.criteria if c.mark and c.mark.comment and c.id not in told]
    if fixes:
        yield t.say("reply.fixes")
    for cause in fixes:
        title = f"{cause.exercise.id} · {t(cause.title)}" if several else t(cause.title)
        yield _item(title, cause.shown, cause.criteria, t)
    if commented:
        yield t.say("reply.comments")
    for criterion in commented[:_COMMENTS_SHOWN]:
        yield _item(titles[criterion.id], criterion, [criterion], t)
    if not fixes and not submission.provisional:
        yield t.say("report.all-right")
    yield t.say("reply.attached")


def _item(title: str, shown: CriterionResult, criteria: Sequence[CriterionResult], t: Translator) -> str:
    lines = [(shown.mark and shown.mark.comment) or t(shown.verdict.message)]
    lines += [t(say("report.mistake", mistake=each.title)) for each in shown.mistakes[:1]]
    places = [finding.place for finding in shown.verdict.findings if finding.place]
    lines += [t.say("report.place", file=place.file, line=place.line) for place in places[:1]]
    detail = "\n".join(lines).replace("\n", "\n  ")
    return f"- {title} ({fraction(total(criteria), t)})\n  {detail}"
