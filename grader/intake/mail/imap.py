"""Reads an IMAP folder over verified TLS, and changes nothing in it."""

import ssl
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any
from urllib.parse import unquote, urlsplit

from grader.intake import limits
from grader.intake.mail.stores import RawMessage
from grader.model.errors import UserError
from grader.model.messages import say

_TIMEOUT = 60  # seconds
_BATCH_BYTES = 8 * limits.MB
_BATCH_MESSAGES = 200


def read_imap(url: str, ask_password: Callable[[str], str]) -> Iterator[RawMessage]:
    with connect(url, ask_password) as (server, folder):
        folder = folder or "INBOX"
        known = tuple(name for _, _, name in server.list_folders())
        if folder not in known and folder.upper() != "INBOX":
            raise UserError(say("imap.no-folder", folder=folder, known=known[:40]))
        server.select_folder(folder, readonly=True)
        yield from _fetch(server, folder)


@contextmanager
def connect(url: str, ask_password: Callable[[str], str]) -> Iterator[tuple[Any, str]]:
    """A logged-in client, and the folder that `url` names, if any.

    `imaps://USER@HOST[:PORT]/FOLDER`, or `imap://` for STARTTLS. There is no way to do without TLS.
    """
    from imapclient import IMAPClient
    from imapclient.exceptions import IMAPClientError, LoginError

    try:
        parts = urlsplit(url)
        port = parts.port
    except ValueError:
        raise UserError(say("imap.url")) from None
    if parts.password is not None:
        raise UserError(say("imap.password-in-url"))
    if parts.scheme not in ("imap", "imaps") or not parts.hostname or not parts.username or parts.query:
        raise UserError(say("imap.url"))
    host, user = parts.hostname, unquote(parts.username)
    context = ssl.create_default_context()
    try:
        with IMAPClient(
            host, port, ssl=parts.scheme == "imaps", ssl_context=context, timeout=_TIMEOUT
        ) as server:
            if parts.scheme == "imap":
                server.starttls(context)
            _log_in(server, user, ask_password(f"{user}@{host}"))
            server.normalise_times = False
            yield server, unquote(parts.path).strip("/")
    except ssl.SSLCertVerificationError as error:
        raise UserError(say("imap.certificate", host=host, cause=error.verify_message)) from error
    except LoginError as error:
        raise UserError(say("imap.login", user=user, host=host)) from error
    except (OSError, IMAPClientError) as error:
        raise UserError(say("imap.failed", host=host, cause=str(error))) from error


def _log_in(server: Any, user: str, password: str) -> None:
    """LOGIN cannot carry an accented password."""
    if (user + password).isascii():
        server.login(user, password)
    else:
        server.plain_login(user, password)


def _fetch(server: Any, folder: str) -> Iterator[RawMessage]:
    uids = sorted(server.search("ALL"))
    for start in range(0, len(uids), _BATCH_MESSAGES):
        sizes = server.fetch(uids[start : start + _BATCH_MESSAGES], ["RFC822.SIZE"])
        batches: list[list[int]] = [[]]
        room = _BATCH_BYTES
        for uid, about in sorted(sizes.items()):
            room -= about[b"RFC822.SIZE"]
            if room < 0:
                batches.append([])
                room = _BATCH_BYTES - about[b"RFC822.SIZE"]
            batches[-1].append(uid)
        for batch in filter(None, batches):
            fetched = server.fetch(
                batch, [f"BODY.PEEK[]<0.{limits.MESSAGE_BYTES + 1}>", "INTERNALDATE", "FLAGS"]
            )
            for uid, about in sorted(fetched.items()):
                deleted = rb"\deleted" in (flag.lower() for flag in about.get(b"FLAGS", ()))
                data = about.get(b"BODY[]<0>") or b""
                yield RawMessage(f"{folder}#{uid}", data, about.get(b"INTERNALDATE"), deleted)
