"""One run of sending for an output folder: what is due, by which route it leaves, and at what pace."""

import smtplib
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from email.headerregistry import Address
from email.utils import parseaddr
from functools import partial
from pathlib import Path
from time import sleep
from typing import Any

import msgspec
from filelock import FileLock, Timeout
from msgspec.structs import replace

from grader.intake.mail import imap
from grader.intake.mail.accounts import AskPassword, connection_errors, read_url
from grader.model.errors import UserError
from grader.model.messages import Message, Translator, say
from grader.reports import store
from grader.reports.files import STATE, OutputFolder, write_atomically
from grader.reports.model_answers import course_of
from grader.reports.publish import refresh
from grader.reports.reply import mailbox
from grader.send import smtp
from grader.send.outbox import DueReply, HeldReply, Selection, SentLog, SentReply, classify_replies

_Deliver = Callable[[DueReply], list[Message]]  # gives the server's refusals


class Route(msgspec.Struct, frozen=True):
    """How the replies leave. It is kept for the next run, and never holds a password or a token."""

    server: str = ""
    drafts: bool = False
    tls: bool = True
    sender: str = ""
    per_minute: int = 0  # 0 for the server's usual limit

    @property
    def address(self) -> Address:
        if address := mailbox(*parseaddr(self.sender)):
            return address
        raise UserError(
            say("cli.bad-option", option="--from", text=self.sender, expected=say("cli.an-address"))
        )


class Mailing:
    """The replies of a folder, brought up to date with its marks. `open_mailing` makes one."""

    def __init__(
        self, folder: Path, state: Path, course: Path | None, selection: Selection, t: Translator
    ) -> None:
        self._log, self._last_route = SentLog(state / "sent.jsonl"), state / "route.json"
        with OutputFolder(folder, patience=30) as outputs:
            stored = store.require(folder)
            results = refresh(
                stored.results, outputs, stored.lang, partial(course_of, stored.results, course)
            )
            replies = list(classify_replies(results, folder, self._log, selection, t))
        self._instructors = results.instructors
        self.due = [each for each in replies if isinstance(each, DueReply)]
        self.held = [each for each in replies if isinstance(each, HeldReply)]
        self.sent_before = sum(isinstance(each, SentReply) for each in replies)

    def route(self, given: Route, ask: Callable[[Message], str]) -> Route | None:
        """Completes the `given` route from the last run, or else by asking. None if there is no answer."""
        route, last = given, Route()
        with suppress(FileNotFoundError, msgspec.DecodeError):
            last = msgspec.json.decode(self._last_route.read_bytes(), type=Route)
        if not route.server:
            server = last.server or ask(say("send.ask-server"))
            drafts = server.startswith(("imap:", "imaps:"))
            route = replace(route, server=server, drafts=drafts, tls=last.tls and route.tls)
        if not route.server:
            return None
        user = (
            read_url(route.server, "imap") if route.drafts else smtp.read_server(route.server, route.tls)
        ).user
        known = user if "@" in user else self._instructors[0] if len(self._instructors) == 1 else ""
        sender = route.sender or last.sender or known or ask(say("send.ask-sender"))
        per_minute = route.per_minute or (last.per_minute if last.server == route.server else 0)
        return replace(route, sender=sender, per_minute=per_minute) if sender else None

    @contextmanager
    def connected(
        self, route: Route, ask_password: AskPassword, tell: Callable[[Message], object]
    ) -> Iterator[Iterator[list[Message]]]:
        """Logs in, and gives an iterator that sends each due reply in turn and yields its refusals."""
        if route.drafts:
            with imap.connect(route.server, ask_password) as (server, named):
                folder = imap.existing(server, named or server.find_special_folder(rb"\Drafts") or "Drafts")
                yield self._send(
                    route, partial(_file_draft, server, folder, route.address, self._log), 0, tell
                )
            return
        account = smtp.read_server(route.server, route.tls)
        with (
            connection_errors(account.host),
            closing(smtp.SmtpSender(account, route.tls, ask_password, tell)) as sender,
        ):
            try:
                sender.connect()
                deliver = partial(sender.deliver, route.address, self._log)
                yield self._send(route, deliver, route.per_minute or smtp.usual_rate(account), tell)
            except smtplib.SMTPResponseException as error:
                raise ConnectionError(smtp.SmtpAnswer(error.smtp_code, error.smtp_error)) from error

    def _send(
        self, route: Route, deliver: _Deliver, per_minute: int, tell: Callable[[Message], object]
    ) -> Iterator[list[Message]]:
        write_atomically(self._last_route, msgspec.json.encode(route))
        if 0 < per_minute < len(self.due):
            tell(say("send.paced", rate=per_minute, minutes=round(len(self.due) / per_minute)))
        for number, reply in enumerate(self.due):
            if number and per_minute:
                sleep(60 / per_minute)
            yield deliver(reply)


@contextmanager
def open_mailing(folder: Path, course: Path | None, selection: Selection, t: Translator) -> Iterator[Mailing]:
    """Locked, since two runs at once would each send everything."""
    if not store.version(folder):
        raise UserError(say("output.ungraded", folder=str(folder)))
    state = folder / STATE / "mail"
    state.mkdir(exist_ok=True)
    try:
        with FileLock(state / "lock", timeout=0):
            yield Mailing(folder, state, course, selection, t)
    except Timeout:
        raise UserError(say("send.busy", folder=str(folder))) from None


def _file_draft(server: Any, folder: str, sender: Address, log: SentLog, reply: DueReply) -> list[Message]:
    """For the instructor to read and send from their own mail program. Raises when the connection is lost."""
    from imapclient.exceptions import IMAPClientAbortError, IMAPClientError

    data = reply.message_from(sender)
    log.add(reply, reply.addresses, "leaving")
    try:
        server.append(folder, data, flags=(rb"\Draft", rb"\Seen"))
    except IMAPClientAbortError:
        raise
    except IMAPClientError as error:
        log.add(reply, reply.addresses, "refused")
        return [say("smtp.refused", address=tuple(reply.addresses), cause=str(error))]
    log.add(reply, reply.addresses, "filed")
    return []
