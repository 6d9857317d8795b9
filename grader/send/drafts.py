"""Files replies as drafts, for the instructor to read and send from their own mail program."""

from email.headerregistry import Address
from typing import Any
from urllib.parse import unquote, urlsplit

from grader.model.errors import UserError
from grader.model.messages import Message, say
from grader.send.outbox import Letter
from grader.send.record import Record


def imap_user(url: str) -> str:
    """Refuses an address with a password in it before anything shows that address."""
    try:
        parts = urlsplit(url)
    except ValueError:
        raise UserError(say("imap.url")) from None
    if parts.password is not None:
        raise UserError(say("imap.password-in-url"))
    if not parts.username:
        raise UserError(say("imap.url"))
    return unquote(parts.username)


def drafts_folder(server: Any, named: str) -> str:
    """The folder that the address names, or else the one that the server keeps drafts in."""
    folder = named or server.find_special_folder(rb"\Drafts")
    known = tuple(name for _, _, name in server.list_folders())
    if folder not in known:
        raise UserError(say("imap.no-folder", folder=folder or "Drafts", known=known[:40]))
    return str(folder)


def file_draft(server: Any, folder: str, sender: Address, letter: Letter, record: Record) -> list[Message]:
    """Gives the server's refusal, if there is one. Raises when the connection is lost."""
    from imapclient.exceptions import IMAPClientAbortError, IMAPClientError

    data = letter.stamped(sender)
    record.add(letter.id, letter.addresses, "leaving", letter.grade, letter.content)
    try:
        server.append(folder, data, flags=(rb"\Draft", rb"\Seen"))
    except IMAPClientAbortError:
        raise
    except IMAPClientError as error:
        record.add(letter.id, letter.addresses, "refused", letter.grade, letter.content)
        return [say("smtp.refused", address=tuple(letter.addresses), cause=str(error))]
    record.add(letter.id, letter.addresses, "filed", letter.grade, letter.content)
    return []
