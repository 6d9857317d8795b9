"""Reads a message in whichever format it has, and opens what is wrapped inside it.

That is attached messages, S/MIME signatures and Outlook's `winmail.dat`. Their libraries are imported on use.
"""

import logging
import re
from typing import Any

from grader.intake import limits
from grader.intake.bundle import printable
from grader.intake.mail.mime import Attachment, Content, LimitError, read_mime
from grader.model.text import decode

_OUTLOOK, _TNEF = b"\xd0\xcf\x11\xe0", b"\x78\x9f\x3e\x22"
_CMS = re.compile(rb"\x30.{1,5}\x06\x09\x2a\x86\x48\x86\xf7\x0d\x01\x07", re.DOTALL)
_TNEF_ATTRIBUTES = 10 * limits.MESSAGE_PARTS


def read_message(data: bytes, depth: int = 0) -> Content:
    """Raises `LimitError` past a limit, and whatever the parsers raise on damaged input."""
    if depth > limits.ARCHIVE_DEPTH:
        raise LimitError
    if data.startswith(_OUTLOOK):
        from grader.intake.mail.outlook import read_outlook

        content = read_outlook(data)
    else:
        content = read_mime(data)
    _unwrap(content, depth)
    return content


def _unwrap(content: Content, depth: int) -> None:
    for inner in content.forwarded:
        _unwrap(inner, depth)
    attachments, content.attachments = content.attachments, []
    for attachment in attachments:
        name, data = attachment.name.lower(), attachment.data
        if data and name.endswith((".eml", ".msg")):
            content.forwarded.append(read_message(data, depth + 1))
        elif data.startswith(_TNEF):
            _absorb(content, _read_tnef(attachment, depth + 1))
        elif data and (name.endswith(".p7m") or (attachment.state == "unnamed" and _CMS.match(data))):
            _absorb(content, _read_smime(attachment, depth + 1))
        else:
            content.attachments.append(attachment)


def _absorb(content: Content, wrapped: Content) -> None:
    """Merges a wrapper's text and files, such as those of `winmail.dat`, into the message that carries it."""
    content.plain = content.plain if content.plain.strip() else wrapped.plain
    content.html = content.html or wrapped.html
    content.attachments += wrapped.attachments
    content.forwarded += wrapped.forwarded


def _unopened(attachment: Attachment, state: str) -> Content:
    return Content(attachments=[Attachment(attachment.name, b"", state)])


def _read_smime(attachment: Attachment, depth: int) -> Content:
    """The signature is not verified. Outlook stores a clear-signed message under this name too, as MIME."""
    if not attachment.data.startswith(b"\x30"):
        return read_message(attachment.data, depth)
    from asn1crypto import cms

    try:
        envelope = cms.ContentInfo.load(attachment.data)
        if envelope["content_type"].native != "signed_data":
            return _unopened(attachment, "encrypted")
        signed = envelope["content"]["encap_content_info"]["content"].native
    except (ValueError, TypeError):
        return _unopened(attachment, "damaged")
    return read_message(signed, depth) if signed else Content()


def _read_tnef(attachment: Attachment, depth: int) -> Content:
    from tnefparse import TNEF

    if depth > limits.ARCHIVE_DEPTH:
        raise LimitError
    if not _is_whole_tnef(attachment.data):
        return _unopened(attachment, "damaged")
    logging.getLogger("tnefparse").setLevel(logging.CRITICAL)  # it logs each property that it does not know
    content = _tnef_content(TNEF(attachment.data, do_checksum=False))
    _unwrap(content, depth)
    return content


def _is_whole_tnef(data: bytes) -> bool:
    """Whether the TNEF data is complete and of reasonable size.

    tnefparse would silently return half a script, and takes quadratic time over many attributes. After a
    header of 6 bytes, each attribute has 5 bytes of type, 4 of length, its data and 2 of checksum.
    """
    offset = 6
    for _ in range(_TNEF_ATTRIBUTES):
        if offset + 9 > len(data):
            return offset <= len(data)
        offset += 11 + int.from_bytes(data[offset + 5 : offset + 9], "little")
    raise LimitError


def _tnef_content(tnef: Any) -> Content:
    def text(value: str | bytes | None) -> str:
        return (value if isinstance(value, str) else decode((value or b"").rstrip(b"\0")) or "").rstrip("\0")

    content = Content(plain=text(tnef.body).replace("\r\n", "\n"), html=text(tnef.htmlbody))
    for each in tnef.attachments:
        if hasattr(each, "embed"):
            content.forwarded.append(_tnef_content(each.embed))
        else:
            each._name = text(each._name)  # tnefparse would take Windows' code page for UTF-8
            name = re.split(r"[/\\]", printable(each.long_filename()))[-1]
            content.attachments.append(Attachment(name or "attachment", each.data))
    return content
