"""Reads a message in the Internet's format, within the limits on parts and nesting."""

import re
from dataclasses import dataclass, field
from datetime import UTC, datetime
from email import errors, policy
from email.message import Message
from email.parser import BytesFeedParser
from email.utils import getaddresses, parsedate_to_datetime
from itertools import count
from typing import NamedTuple

from grader.intake import limits
from grader.intake.bundle import printable
from grader.intake.roster import ADDRESS
from grader.model.submission import Student
from grader.model.text import decode

_UNNAMED = {"python": ".py", "ipynb": ".ipynb", "zip": ".zip", "yaml": ".yaml", "tar": ".tar"}
_AUTOMATIC_SUBJECT = re.compile(
    r"(automatic reply|auto(matic)?[- ]?(reply|response)|out of (the )?office|r[ée]ponse automatique"
    r"|undeliver\w+|non remis)\b",
    re.IGNORECASE,
)
PICTURE = re.compile(r"\.(png|jpe?g|gif|svg|webp|bmp|[ew]m[fz])$|^[^.]*$", re.IGNORECASE)
_CHUNK = 1 << 16


class LimitError(Exception):
    """The message has too many parts, or nests them too deeply."""


class Attachment(NamedTuple):
    name: str  # made up from its type if it had none
    data: bytes
    state: str = "whole"  # or `unnamed`, `stripped`, `damaged`, `encrypted`


@dataclass
class Content:
    """A message as a person sees it, whatever format it was stored in."""

    sender: Student | None = None
    to: list[Student] = field(default_factory=list)
    cc: list[Student] = field(default_factory=list)
    subject: str = ""
    message_id: str = ""
    references: tuple[str, ...] = ()
    received: datetime | None = None  # by the last server that it went through
    sent: datetime | None = None  # by the sender's clock
    automatic: bool = False  # an absence notice, a receipt or a bounce
    plain: str = ""
    html: str = ""
    attachments: list[Attachment] = field(default_factory=list)
    forwarded: list["Content"] = field(default_factory=list)


class _Policy(policy.Compat32):
    """The old parsing policy, several times quicker than the modern one, which parses a header again on each
    access.
    """

    def header_fetch_parse(self, name: str, value: str) -> str:
        value = re.sub(r"[\r\n]+", "", value[: limits.HEADER_BYTES])
        return value if value.isascii() else decode(value.encode("utf-8", "surrogateescape")) or ""


class _MimePart(Message):
    depth = 0

    def attach(self, payload: "Message | str") -> None:
        if isinstance(payload, _MimePart):
            payload.depth = self.depth + 1
            if payload.depth > limits.MESSAGE_DEPTH:
                raise LimitError
        super().attach(payload)


def read_mime(data: bytes) -> Content:
    if max(data.count(b"\n"), data.count(b"\r")) > limits.MESSAGE_LINES:
        raise LimitError
    parts = count(1)

    def new_part() -> _MimePart:
        if next(parts) > limits.MESSAGE_PARTS:
            raise LimitError
        return _MimePart(_Policy())

    parser = BytesFeedParser(new_part, policy=_Policy())
    data = data.removeprefix(b"\xef\xbb\xbf").lstrip()
    for start in range(0, len(data), _CHUNK):
        parser.feed(data[start : start + _CHUNK])
    return _content(parser.close())


def read_headers(data: bytes) -> Content:
    """Who wrote and when, for a message that cannot be read whole."""
    head = re.split(rb"\r?\n\r?\n", data[: 10 * limits.HEADER_BYTES], maxsplit=1)[0]
    return read_mime(re.sub(rb"(?im)^content-type:", b"x:", head))


def people(*headers: str) -> list[Student]:
    """The people in these headers. Each is parsed separately, so that a malformed one does not hide the
    others' addresses.
    """
    found = []
    for header in headers:
        try:
            pairs = getaddresses([header.replace(";", ",")])
        except RecursionError:
            pairs = []
        names = {address.lower(): decoded_header(name).strip("'\" ") for name, address in pairs}
        # An address inside a quoted name is part of that name.
        for address in ADDRESS.findall(re.sub(r'"[^"]*"', "", header).lower()):
            if address in names or not any(names):
                found.append(Student(names.get(address, "")[:100], address))
    return found


def _content(message: Message) -> Content:
    header = decoded_header(message.get("Subject", ""))[:300]
    content = Content(
        sender=next(iter(people(message.get("From", ""))), None),
        to=people(*message.get_all("To", [])[:20]),
        cc=people(*message.get_all("Cc", [])[:20]),
        subject=header,
        message_id=next(iter(_ids(message.get("Message-ID", ""))), ""),
        references=_ids(f"{message.get('References', '')} {message.get('In-Reply-To', '')}"),
        # Each server adds its line on top. Those below could have been written by the sender.
        received=_time(message.get("Received", "").rpartition(";")[2]),
        sent=_time(message.get("Date", "")),
        automatic=_is_automatic(message, header),
    )
    _collect(message, content, cut=False)
    return content


def _is_automatic(message: Message, subject: str) -> bool:
    return (
        message.get("Auto-Submitted", "").lower().startswith("auto-replied")
        or message.get("Precedence", "").lower() == "auto_reply"
        or "X-Autoreply" in message
        or "X-Autorespond" in message
        or message.get_content_type() == "multipart/report"
        or re.search(r"\b(mailer-daemon|postmaster)@", message.get("From", "").lower()) is not None
        or _AUTOMATIC_SUBJECT.match(subject) is not None
    )


def _collect(part: Message, content: Content, cut: bool) -> None:
    """Adds a part's text and attachments to `content`. `cut` means that the message is truncated within this
    part.
    """
    kind, name = part.get_content_type(), _file_name(part)
    if kind == "multipart/encrypted":
        content.attachments.append(Attachment(name or kind, b"", "encrypted"))
    elif kind in ("text/x-moz-deleted", "message/external-body"):
        content.attachments.append(Attachment(name.removeprefix("Deleted: "), b"", "stripped"))
    elif part.is_multipart():
        children = [child for child in part.get_payload() if isinstance(child, Message)]
        if kind in ("message/rfc822", "message/global"):
            content.forwarded += [_forwarded(part, child) for child in children]
        elif part.get_content_maintype() == "multipart":
            unclosed = _has_defect(part, errors.CloseBoundaryNotFoundDefect)
            for child in children:
                _collect(child, content, unclosed and child is children[-1])
    elif part.get_content_maintype() == "multipart":
        content.attachments.append(Attachment(name or kind, b"", "damaged"))
    else:
        _collect_leaf(part, content, name, cut)


def _forwarded(wrapper: Message, inner: Message) -> Content:
    """Some programs encode a forwarded message, which the standard forbids and the parser does not undo."""
    if wrapper.get("Content-Transfer-Encoding", "").lower() == "base64" and not inner.keys():
        inner["Content-Transfer-Encoding"] = "base64"
        return Content(attachments=[Attachment("forwarded.eml", _bytes(inner))])
    return _content(inner)


def _collect_leaf(part: Message, content: Content, name: str, cut: bool) -> None:
    kind, data = part.get_content_type(), _bytes(part)
    attached = part.get_content_disposition() == "attachment"
    if not name and not attached and kind == "text/plain":
        content.plain += _unflowed(part, _text(part, data)) + "\n"
    elif not name and kind == "text/html":
        content.html += _text(part, data)
    elif kind == "application/applefile" or _is_illustration(part, name, content.html):
        return  # the former is macOS's metadata, under the name of the real file
    elif cut or _has_defect(part, errors.InvalidBase64LengthDefect):
        content.attachments.append(Attachment(name or kind, b"", "damaged"))
    elif name:
        content.attachments.append(Attachment(name, data))
    else:
        suffix = next((suffix for word, suffix in _UNNAMED.items() if word in kind), "")
        content.attachments.append(
            Attachment(f"attachment{len(content.attachments) + 1}{suffix}", data, "unnamed")
        )


def _is_illustration(part: Message, name: str, html: str) -> bool:
    """A logo or a picture in the text, as opposed to one that was attached."""
    if part.get_content_maintype() != "image" or (name and not PICTURE.search(name)):
        return False
    id = part.get("Content-ID", "").strip("<> ")
    if part.get_content_disposition() == "attachment":
        return bool(id) and f"cid:{id}" in html
    return bool(id) or not name


def _bytes(part: Message) -> bytes:
    data = part.get_payload(decode=True)
    return data if isinstance(data, bytes) else b""


def _has_defect(part: Message, kind: type[errors.MessageDefect]) -> bool:
    return any(isinstance(defect, kind) for defect in part.defects)


def _text(part: Message, data: bytes) -> str:
    try:
        return data.decode(part.get_content_charset("ascii")).replace("\r\n", "\n")
    except (LookupError, ValueError):
        return decode(data) or ""


def _unflowed(part: Message, text: str) -> str:
    """Undoes RFC 3676, which wraps long lines and puts a space before indented ones."""
    if str(part.get_param("format", "")).lower() != "flowed":
        return text
    joint = "" if str(part.get_param("delsp", "")).lower() == "yes" else " "
    return re.sub(r"(?<!^--)(?<=\S) \n(?=[^>\n])", joint, re.sub(r"(?m)^ ", "", text), flags=re.MULTILINE)


def _file_name(part: Message) -> str:
    return re.split(r"[/\\]", decoded_header(part.get_filename() or ""))[-1].strip()


def decoded_header(text: str) -> str:
    return printable(
        str(policy.default.header_factory("x", text[:2000])) if "=?" in text else text.replace("\t", " ")
    )


def _ids(text: str) -> tuple[str, ...]:
    return tuple(dict.fromkeys(re.findall(r"<[!-;=?-~]{1,250}>", text)))


def _time(text: str) -> datetime | None:
    try:
        time = parsedate_to_datetime(text.strip())
    except (ValueError, OverflowError):
        return None
    return time.replace(tzinfo=time.tzinfo or UTC) if 1970 < time.year < 9000 else None
