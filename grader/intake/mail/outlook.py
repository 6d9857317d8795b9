"""Reads Outlook's `.msg` files."""

import re

from oxmsg import Message
from oxmsg.attachment import Attachment as OutlookAttachment
from oxmsg.properties import Properties

from grader.intake import limits
from grader.intake.bundle import printable
from grader.intake.mail.mime import PICTURE, Attachment, Content, LimitError, people, read_headers
from grader.model.submission import Student

# Property ids, from Microsoft's MS-OXPROPS.
_HEADERS, _MESSAGE_ID, _IN_REPLY_TO, _DELIVERY_TIME = 0x007D, 0x1035, 0x1042, 0x0E06
_SENDER_NAME, _SENDER_X500, _LAST_MODIFIER = 0x0C1A, 0x0C1F, 0x3FFA
_SENDER_ADDRESSES = (0x5D01, 0x5D02, 0x0C1F, 0x0065, 0x5D0A)  # the last is that of the message's creator
_RECIPIENT_TYPE, _TO, _CC = 0x0C15, 1, 2
_SHORT_NAME, _CONTENT_ID, _LINK = 0x3704, 0x3712, 0x370D
_EMBEDDED = "__substg1.0_3701000D"
_EMBEDDED_HEADER_BYTES = 24


def read_outlook(data: bytes) -> Content:
    return _content(Message.load(data), 0)


def _content(message: Message, depth: int) -> Content:
    """Mail that stayed inside one Exchange server has no Internet headers, only properties."""
    if depth > limits.MESSAGE_DEPTH or len(attachments := message.attachments) > limits.MESSAGE_PARTS:
        raise LimitError
    properties = message.properties

    def text(id: int) -> str:
        return printable((properties.str_prop_value(id) or "").rstrip("\0"))

    headers = (properties.str_prop_value(_HEADERS) or "").removeprefix(
        "Microsoft Mail Internet Headers Version 2.0"
    )
    content = read_headers(headers.strip("\0\r\n").encode(errors="replace"))
    if not content.to and not content.cc:
        for recipient in message.recipients:
            kind = (recipient.properties.int_prop_value(_RECIPIENT_TYPE) or _TO) & 0xF
            name, address = (
                printable(each.rstrip("\0")) for each in (recipient.name, recipient.email_address)
            )
            email = _smtp(address) or (_stand_in(address) if kind == _CC else "")
            if email and kind in (_TO, _CC):
                (content.to if kind == _TO else content.cc).append(Student(name, email))
    if not content.sender or not _smtp(content.sender.email):
        # Whoever changed the message last is its sender, unless one of its recipients has since.
        modifier = {_smtp(text(_LAST_MODIFIER))} - {each.email for each in (*content.to, *content.cc)}
        addresses = (*(_smtp(text(id)) for id in _SENDER_ADDRESSES), *modifier, _stand_in(text(_SENDER_X500)))
        if email := next(filter(None, addresses), ""):
            content.sender = Student(text(_SENDER_NAME), email)
    content.subject = content.subject or printable(message.subject.rstrip("\0"))[:300]
    content.message_id = content.message_id or text(_MESSAGE_ID)
    content.references = content.references or tuple(text(_IN_REPLY_TO).split())
    content.received = content.received or properties.date_prop_value(_DELIVERY_TIME)
    content.sent = content.sent or message.sent_date
    content.automatic |= message.message_class.upper().startswith(("REPORT.", "IPM.NOTE.RULES."))
    content.plain = (message.body or "").rstrip("\0").replace("\r\n", "\n")
    content.html = message.html_body or ""
    for attachment in attachments:
        _collect(attachment, content, depth)
    return content


def _smtp(address: str) -> str:
    """Empty for an X.500 name such as `/O=UNI/CN=ABLANC`, even one that Exchange wrote as an address."""
    found = [] if address.lower().startswith(("/", "imceaex-")) else people(address)
    return found[0].email if found else ""


def _stand_in(x500: str) -> str:
    """A placeholder address for someone who has only an X.500 name. The roster then matches them by name."""
    alias = re.sub(r"\W+", ".", x500.lower().rpartition("/cn=")[2]).strip(".")
    return f"{alias}@exchange.invalid" if alias and x500.startswith("/") else ""


def _collect(attachment: OutlookAttachment, content: Content, depth: int) -> None:
    properties = attachment.properties
    name = printable(
        (attachment.file_name or properties.str_prop_value(_SHORT_NAME) or "attachment").rstrip("\0")
    )
    # oxmsg has no public way into a message attached to another.
    for storage in attachment._storage.storages:  # type: ignore[attr-defined]
        if storage.name == _EMBEDDED:
            inner = Message(storage)
            vars(inner)["_properties"] = Properties(storage, _EMBEDDED_HEADER_BYTES)
            content.forwarded.append(_content(inner, depth + 1))
            return
    if attachment.file_bytes is None:
        content.plain += f"\n{properties.str_prop_value(_LINK) or ''}"
    elif not (properties.str_prop_value(_CONTENT_ID) and PICTURE.search(name)):
        content.attachments.append(Attachment(name, attachment.file_bytes))
