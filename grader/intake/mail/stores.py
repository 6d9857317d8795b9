"""Reads messages from files: mbox, Maildir, `.eml` and `.msg`. One message is in memory at a time."""

import mailbox
import re
from collections.abc import Iterator
from contextlib import closing
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from grader.intake import limits
from grader.intake.bundle import printable
from grader.intake.mail.mime import decoded_header

_SINGLE, _SEVERAL = (".eml", ".msg"), (".mbox", ".mbx")
_SNIFFED = 20_000  # bytes
_HEADER = rb"[!-9;-~]+:.*\n"
_MBOX = re.compile(rb"(?:\xef\xbb\xbf)?\s*From .*\n" + _HEADER)
_MESSAGE = re.compile(rb"(?i)(?=(?:.+\n)*?from:.*@)(?:" + _HEADER + rb"(?:[ \t].*\n)*){3}")
# A line that starts a message in an mbox file has a time in it, or headers after it.
_SEPARATOR = re.compile(rb"From (?:.*\d:\d\d.* \d{4}|.*\n(?:" + _HEADER + rb"(?:[ \t].*\n)*){2})")
_QUOTED_FROM = re.compile(rb"\n>(?=>*From )")
_TRASH = re.compile(
    r"trash|corbeille|papierkorb|papelera|cestino|lixeira|prullenbak"
    r"|deleted (items|messages)|éléments supprimés",
    re.IGNORECASE,
)
_MAILDIR_TRASHED = re.compile(r"[:;!]2,[A-Z]*T")  # Windows allows no colon in a name
# Thunderbird's flags for a message that awaits compaction, and for one marked as deleted on the server.
_MOZILLA_DELETED = {"X-Mozilla-Status": 0x0008, "X-Mozilla-Status2": 0x00200000}


class RawMessage(NamedTuple):
    where: str  # stands for the message if it has no Message-ID
    data: bytes  # cut just past the limit on size
    arrived: datetime | None = None  # by the store's own record
    deleted: bool = False  # by its owner, though the store still holds it


def is_mail(path: Path) -> bool:
    if path.is_dir():
        # Copies of a Maildir often lose its empty folders.
        whole = sum((path / name).is_dir() for name in ("cur", "new", "tmp")) > 1
        return whole or any(_MESSAGE.match(_head(file, _SNIFFED)) for file in _maildir_files(path)[:1])
    if not path.is_file():
        return False
    if path.suffix.lower() in (*_SINGLE, *_SEVERAL):
        return True
    head = _head(path, _SNIFFED)
    return bool(_MBOX.match(head) or (path.suffix.lower() in ("", ".txt") and _MESSAGE.match(head)))


def read_mail(path: Path) -> Iterator[RawMessage]:
    name, suffix = printable(path.name), path.suffix.lower()
    in_trash = _is_trash(path.stem) or _is_trash(path.parent.stem)
    if path.is_dir():
        for file in _maildir_files(path):
            data = _head(file, limits.MESSAGE_BYTES + 1)
            deleted = in_trash or bool(_MAILDIR_TRASHED.search(file.name)) or _is_flagged_deleted(data)
            # What follows the colon changes when the message is read.
            yield RawMessage(printable(file.name.partition(":")[0]), data, deleted=deleted)
    elif suffix in _SEVERAL or (suffix not in _SINGLE and _MBOX.match(_head(path, _SNIFFED))):
        for number, data in _mbox_messages(path):
            deleted = in_trash or _is_flagged_deleted(data)
            unquoted = data if len(data) > limits.MESSAGE_BYTES else _QUOTED_FROM.sub(b"\n", data)
            yield RawMessage(f"{name}#{number}", unquoted, deleted=deleted)
    else:
        yield RawMessage(name, _head(path, limits.MESSAGE_BYTES + 1), deleted=in_trash)


def _mbox_messages(path: Path) -> Iterator[tuple[int, bytes]]:
    """Each message and its number. `mailbox` alone would split at any line that starts with `From `, even in
    a script.
    """
    size, number, data = limits.MESSAGE_BYTES + 1, 0, b""
    # `mailbox` skips whatever precedes the first `From ` line, such as a message after a byte-order mark.
    if _head(path, 5) != b"From ":
        data = _head(path, size).partition(b"\nFrom ")[0]
    with closing(mailbox.mbox(path, create=False)) as box:
        for key in box.iterkeys():
            piece = box.get_file(key, from_=True).read(size + _SNIFFED)
            if data and not _SEPARATOR.match(piece, endpos=_SNIFFED):
                data = (data + piece)[:size]
                continue
            if number or data.strip():
                yield number, data
            number, data = int(key) + 1, piece.partition(b"\n")[2][:size]
    if number or data.strip():
        yield number, data


def _is_flagged_deleted(data: bytes) -> bool:
    """Mail programs leave a deleted message in its file until they compact it, and flag it in a header."""
    head = re.split(rb"\n\r?\n", data[:_SNIFFED], maxsplit=1)[0].decode(errors="replace")

    def header(name: str) -> str:
        found = re.search(rf"(?im)^{name}:(.*(?:\n[ \t].*)*)", head)
        return " ".join(found[1].split()) if found else ""

    for name, flag in _MOZILLA_DELETED.items():
        if re.fullmatch(r"[0-9a-fA-F]+", status := header(name)) and int(status, 16) & flag:
            return True
    labels = [label.strip() for label in decoded_header(header("X-Gmail-Labels")).split(",")]
    # Mutt and Dovecot write `X-Status`. Google Takeout writes labels, in the account's language.
    return (
        bool(re.fullmatch(r"[AFT]*D[AFT]*", header("X-Status")))
        or "Bin" in labels
        or any(map(_is_trash, labels))
    )


def _is_trash(name: str) -> bool:
    return _TRASH.fullmatch(printable(name).lstrip(".")) is not None


def _maildir_files(folder: Path) -> list[Path]:
    files = (*folder.glob("cur/[!.]*"), *folder.glob("new/[!.]*"))
    return sorted(
        (file for file in files if file.is_file() and not file.is_symlink()), key=lambda file: file.name
    )


def _head(path: Path, size: int) -> bytes:
    with path.open("rb") as file:
        return file.read(min(size, path.stat().st_size))
