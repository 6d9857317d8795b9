"""Connects to an IMAP server over verified TLS, and reads a folder without changing anything in it."""

import re
import ssl
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from grader.intake import limits
from grader.intake.mail.accounts import AskPassword, Secret, connection_errors, read_url, refusal, secret_for
from grader.intake.mail.stores import RawMessage
from grader.model.errors import UserError
from grader.model.messages import say

_TIMEOUT = 60  # seconds
_BATCH_BYTES = 8 * limits.MB
_BATCH_MESSAGES = 200


def read_imap(url: str, ask_password: AskPassword) -> Iterator[RawMessage]:
    with connect(url, ask_password) as (server, folder):
        folder = existing(server, folder or "INBOX")
        server.select_folder(folder, readonly=True)
        yield from _fetch(server, folder)


def existing(server: Any, folder: str) -> str:
    known = tuple(name for _, _, name in server.list_folders())
    if folder not in known and folder.upper() != "INBOX":
        raise UserError(say("imap.no-folder", folder=folder, known=known[:40]))
    return folder


@contextmanager
def connect(url: str, ask_password: AskPassword) -> Iterator[tuple[Any, str]]:
    """A logged-in client, and the folder that `url` names, if any.

    `imaps://USER@HOST[:PORT]/FOLDER`, or `imap://` for STARTTLS. There is no way to do without TLS.
    """
    from imapclient import IMAPClient
    from imapclient.exceptions import IMAPClientError

    account = read_url(url, "imap")
    secret, context = secret_for(account, ask_password), ssl.create_default_context()
    secure = account.scheme == "imaps"
    with (
        connection_errors(account.host, IMAPClientError),
        IMAPClient(account.host, account.port, ssl=secure, ssl_context=context, timeout=_TIMEOUT) as server,
    ):
        if not secure:
            server.starttls(context)
        try:
            _log_in(server, account.user, secret)
        except IMAPClientError as error:
            # IMAPClient passes on the server's words as the `repr` of bytes.
            raise refusal(account, secret, re.sub(r"^b(['\"])(.*)\1$", r"\2", str(error))) from error
        server.normalise_times = False
        yield server, account.folder


def _log_in(server: Any, user: str, secret: Secret) -> None:
    if secret.is_token:
        # Gmail refuses with a second challenge, and gives its reason only after an empty answer.
        answers = iter([secret.xoauth2(user)])
        server.sasl_login("XOAUTH2", lambda challenge: next(answers, ""))
    elif (user + secret.value).isascii():
        server.login(user, secret.value)
    else:  # LOGIN cannot carry an accented password
        server.plain_login(user, secret.value)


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
