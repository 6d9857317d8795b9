"""Opens one message into a `Letter`: whose it is, when it came, and what work it carries."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from dataclasses import replace as copy_with
from datetime import datetime

from msgspec import Struct
from msgspec.structs import replace

from grader.intake import limits
from grader.intake.bundle import Bundle, printable
from grader.intake.delivery import Delivery, IntakeContext, Work
from grader.intake.mail import wording
from grader.intake.mail.formats import read_message
from grader.intake.mail.mime import Attachment, Content, LimitError, read_headers
from grader.intake.mail.stores import RawMessage
from grader.intake.pasted import parses, pasted_script, text_of_html
from grader.model.messages import Message, say
from grader.model.scripts import MAX_CHARACTERS, is_script
from grader.model.submission import Origin, SetAside, Student
from grader.model.text import decode

_FURNITURE = re.compile(
    r"smime\.p7s|signature\.asc|OpenPGP_.*|ATT\d+\.(html?|txt)|.*\.(vcf|ics)", re.IGNORECASE
)
_NOTICE_BYTES = 2_000
PASTED = "pasted.py"


MessageKey = tuple[str, str | datetime]


class Cover(Struct, frozen=True, omit_defaults=True):
    """What a message says apart from its files. The output folder stores it."""

    sender: Student
    # The addressees of the message, then of each one that it forwards: (To, Cc).
    envelopes: list[tuple[list[Student], list[Student]]]
    forwards: list[Student] = []  # the senders of the forwarded messages
    is_forward: bool = False
    says_forgotten: bool = False
    says_replaces: bool = False
    says_work_enclosed: bool = False


@dataclass(eq=False)
class Letter:
    delivery: Delivery
    cover: Cover
    rivals: dict[str, Work] = field(default_factory=dict)  # by exercise: work that may not be meant for it
    in_doubt: bool = False  # it is its group's only work, and may be for another assignment


def message_key(origin: Origin) -> MessageKey:
    """A key that is the same for a message whichever mailbox or export it is read from."""
    return origin.sender, origin.message_id or origin.received or origin.source


def open_message(
    raw: RawMessage, context: IntakeContext, instructors: Collection[str]
) -> Iterator[Letter | SetAside]:
    """Opens a message. It gives one item, or one per student if several messages were forwarded together.
    Never raises.
    """
    if raw.deleted:
        yield SetAside(_unopened(raw, context, "deleted").origin, "deleted")
        return
    try:
        if len(raw.data) > limits.MESSAGE_BYTES:
            raise LimitError
        content = read_message(raw.data)
    except LimitError:
        size, parts, depth = limits.MESSAGE_BYTES // limits.MB, limits.MESSAGE_PARTS, limits.MESSAGE_DEPTH
        yield _unopened(raw, context, "too-large", say("mail.too-large", size=size, parts=parts, depth=depth))
        return
    except Exception as error:  # the parsers of both formats raise all sorts on damaged input
        cause = printable(str(error))[:200] or type(error).__name__
        yield _unopened(raw, context, "unreadable", say("intake.unreadable", file=raw.where, cause=cause))
        return
    origin = _origin(content, raw.where, raw.arrived)
    if content.sender is None:
        yield SetAside(origin, "unreadable", (say("mail.no-sender"),))
    elif content.automatic:
        yield SetAside(origin, "auto-reply")
    elif content.sender.email in instructors:
        yield from _from_instructor(content, origin, context, instructors)
    elif len({inner.sender for inner in content.forwarded}) > 1 and not content.attachments:
        for number, inner in enumerate(content.forwarded, 1):
            numbered = replace(origin, source=f"{origin.source}#{number}")
            yield _letter(
                copy_with(content, forwarded=[inner]), content.sender, numbered, context, instructors
            )
    else:
        yield _letter(content, content.sender, origin, context, instructors)


def _unopened(raw: RawMessage, context: IntakeContext, reason: str, *details: Message) -> SetAside:
    try:
        content = read_headers(raw.data)
    except (ValueError, LookupError):
        content = Content()
    student = content.sender and context.roster.at(content.sender.email)
    return SetAside(
        _origin(content, raw.where, raw.arrived), reason, details, students=(student,) if student else ()
    )


def _origin(content: Content, where: str, arrived: datetime | None) -> Origin:
    return Origin(
        source=content.message_id or where,
        received=content.received or arrived or content.sent,
        sender=content.sender.email if content.sender else "",
        subject=content.subject,
        message_id=content.message_id,
        references=content.references[-20:],
    )


def _from_instructor(
    content: Content, origin: Origin, context: IntakeContext, instructors: Collection[str]
) -> Iterator[Letter | SetAside]:
    """Opens an instructor's message. It is never work itself, but what it forwards may be, and that date can
    be trusted.
    """
    inner_messages = list(_forwarded(content))
    if not inner_messages and (inner := wording.forwarded_inline(content.subject, _text(content))):
        inner.attachments, inner.subject = content.attachments, content.subject
        inner_messages = [inner]
    found = False
    for number, inner in enumerate(inner_messages, 1):
        if inner.sender and inner.sender.email not in instructors:
            where = origin.source if len(inner_messages) == 1 else f"{origin.source}#{number}"
            letter = _letter(inner, inner.sender, _origin(inner, where, None), context, instructors)
            letter.delivery.remarks.append(say("mail.forwarded", sender=origin.sender))
            found |= letter.delivery.origin.source == origin.source
            yield letter
    if not found:
        yield SetAside(origin, "from-instructor")


def _forwarded(content: Content) -> Iterator[Content]:
    for inner in content.forwarded:
        yield inner
        yield from _forwarded(inner)


def _text(content: Content) -> str:
    return content.plain[:MAX_CHARACTERS] if content.plain.strip() else text_of_html(content.html)


def _letter(
    content: Content, sender: Student, origin: Origin, context: IntakeContext, instructors: Collection[str]
) -> Letter:
    text = _text(content)
    bundle, carriers = Bundle(), [content]
    _attach(content, bundle)
    inline = wording.forwarded_inline(content.subject, text)
    # A forward counts only when the message has no work of its own, and the instructor's handout never does.
    for inner in (*_forwarded(content), *filter(None, [inline])):
        if inner.sender and inner.sender.email in instructors:
            continue
        if inner is inline or not any(map(context.is_work, bundle.files)):
            _attach(inner, bundle)
            carriers.append(inner)
    if not any(map(context.is_work, bundle.finished())) and not bundle.refused:
        _search_text(carriers, bundle, context)
    delivery = context.receive("", origin, bundle)
    said = f"{content.subject}\n{wording.own_words(text)}"
    cover = Cover(
        sender,
        [(each.to, each.cc) for each in carriers],
        [each.sender for each in carriers[1:] if each.sender],
        bool(content.forwarded or inline),
        wording.says_forgotten(said),
        wording.says_replaces(said),
        wording.says_work_enclosed(said),
    )
    return Letter(delivery, cover)


def _attach(content: Content, bundle: Bundle) -> None:
    for attachment in content.attachments:
        if attachment.state in ("damaged", "encrypted"):
            cause = say("mail.cut" if attachment.state == "damaged" else "mail.encrypted")
            bundle.notes.append(say("intake.unreadable", file=attachment.name, cause=cause))
        elif _is_stripped(attachment):
            bundle.notes.append(say("intake.stripped"))
        elif attachment.state == "unnamed":
            bundle.add_unnamed(attachment.name, attachment.data)
        elif not _FURNITURE.fullmatch(attachment.name):
            bundle.add_bytes(attachment.name, attachment.data)


def _is_stripped(attachment: Attachment) -> bool:
    """Whether a mail filter emptied the attachment, or replaced it with a notice."""
    name, data, state = attachment
    if state == "stripped" or (not data and is_script(name) and not name.startswith("__")):
        return True
    if len(data) > _NOTICE_BYTES or not (
        is_script(name) or state == "unnamed" or name.lower().endswith((".txt", ".htm", ".html"))
    ):
        return False
    text = decode(data) or ""
    return (
        not (is_script(name) and parses(text))
        and not pasted_script(text)
        and wording.says_stripped(f"{name}\n{text}")
    )


def _search_text(carriers: list[Content], bundle: Bundle, context: IntakeContext) -> None:
    """For a message without attachments, looks for a script pasted in its text, a link, or a sign of a
    removed file.
    """
    texts = [text for each in carriers for text in (each.plain[:MAX_CHARACTERS], text_of_html(each.html))]
    own = [wording.own_words(text) for text in texts]
    scripts = list(filter(None, map(pasted_script, own))) if context.is_work(PASTED) else []
    if scripts:
        # The plain version of a message sometimes loses the indentation that the HTML keeps.
        bundle.add_unnamed(PASTED, next(filter(parses, scripts), scripts[0]).encode(errors="replace"))
        bundle.notes.append(say("mail.pasted"))
    elif bundle.notes:
        return
    elif any(map(wording.says_stripped, texts)):
        bundle.notes.append(say("intake.stripped"))
    elif link := next(filter(None, map(wording.link_in, own)), ""):
        bundle.notes.append(say("intake.only-link", link=printable(link)))
