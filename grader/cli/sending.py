"""What `grader send` does with its options: it shows the replies, asks, then sends them."""

import os
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from email.headerregistry import Address
from email.utils import parseaddr
from functools import partial
from getpass import getpass
from pathlib import Path

import msgspec
from filelock import FileLock, Timeout

from grader.cli.options import WRONG_CALL
from grader.cli.shell import Shell
from grader.intake.mail import imap
from grader.model.errors import UserError
from grader.model.messages import Message, Translator, say
from grader.reports import store
from grader.reports.files import STATE, OutputFolder, write_atomically
from grader.reports.model_answers import course_of
from grader.reports.publish import refresh
from grader.reports.reply import mailbox
from grader.send import smtp
from grader.send.drafts import drafts_folder, file_draft, imap_user
from grader.send.outbox import Choice, Done, Held, Letter, sort_replies
from grader.send.record import Record

Carrier = Callable[[Letter, Record], list[Message]]


class Route(msgspec.Struct, frozen=True):
    """How the replies leave. It is kept for the next run, and never holds a password."""

    server: str = ""
    drafts: bool = False
    tls: bool = True
    sender: str = ""


@dataclass(frozen=True)
class SendOptions:
    folder: Path
    route: Route
    choice: Choice
    yes: bool
    dry_run: bool


def send(shell: Shell, options: SendOptions) -> int:
    folder = options.folder
    if not store.version(folder):
        raise UserError(say("output.ungraded", folder=str(folder)))
    with _mailroom(folder) as room:
        record = Record(room / "sent.jsonl")
        with OutputFolder(folder, patience=30) as outputs:
            stored = store.require(folder)
            course = partial(course_of, stored.results, shell.course_path)
            results = refresh(stored.results, outputs, stored.lang, course)
            replies = list(sort_replies(results, folder, record, options.choice, Translator(shell.lang)))
        letters = _show(shell, replies)
        if options.dry_run or not letters:
            return 0
        route = _route(shell, options, room / "route.json", results.instructors)
        if route is None:
            shell.tell(say("send.how"))
            return WRONG_CALL if options.yes else 0
        sender = _sender(route.sender)
        question = "send.confirm-drafts" if route.drafts else "send.confirm"
        asked = say(question, count=len(letters), sender=str(sender), server=route.server)
        if not options.yes and _input(shell, asked).lower() not in ("y", "yes", "o", "oui"):
            shell.tell(say("send.declined"))
            return 0
        with _carrier(shell, route, sender) as carry:
            write_atomically(room / "route.json", msgspec.json.encode(route))
            return _carry_all(shell, letters, record, carry, route)


@contextmanager
def _mailroom(folder: Path) -> Iterator[Path]:
    """Locked, since two runs at once would each send everything."""
    room = folder / STATE / "mail"
    room.mkdir(exist_ok=True)
    try:
        with FileLock(room / "lock", timeout=0):
            yield room
    except Timeout:
        raise UserError(say("send.busy", folder=str(folder))) from None


def _show(shell: Shell, replies: Sequence[Letter | Held | Done]) -> list[Letter]:
    letters = [each for each in replies if isinstance(each, Letter)]
    shell.tell(say("send.due", count=len(letters)) if letters else say("send.nothing"), "bold")
    for letter in letters:
        line = "send.line-again" if letter.before else "send.line"
        grade, to = letter.grade.rjust(12), ", ".join(letter.addresses)
        shell.tell(say(line, grade=grade, to=to, before=letter.before))
    if held := [each for each in replies if isinstance(each, Held)]:
        shell.tell(say("send.held"), "bold")
    for each in held:
        shell.tell(say("send.held-line", id=each.id, reason=each.reason), "yellow")
    if done := sum(isinstance(each, Done) for each in replies):
        shell.tell(say("send.done", count=done))
    return letters


def _route(shell: Shell, options: SendOptions, kept: Path, instructors: Sequence[str]) -> Route | None:
    """From the options, or else from the last run, or else by asking. None if no answer comes."""
    route, last = options.route, Route()
    with suppress(FileNotFoundError, msgspec.DecodeError):
        last = msgspec.json.decode(kept.read_bytes(), type=Route)
    ask: Callable[[Message], str] = (lambda _: "") if options.yes else partial(_input, shell)
    if not route.server:
        server = last.server or ask(say("send.ask-server"))
        route = Route(server, server.startswith(("imap:", "imaps:")), last.tls and route.tls, route.sender)
    if not route.server:
        return None
    user = imap_user(route.server) if route.drafts else smtp.read_server(route.server, route.tls).user
    known = user if "@" in user else instructors[0] if len(instructors) == 1 else ""
    sender = route.sender or last.sender or known or ask(say("send.ask-sender"))
    return msgspec.structs.replace(route, sender=sender) if sender else None


def _sender(text: str) -> Address:
    if address := mailbox(*parseaddr(text)):
        return address
    raise UserError(say("cli.bad-option", option="--from", text=text, expected=say("cli.an-address")))


@contextmanager
def _carrier(shell: Shell, route: Route, sender: Address) -> Iterator[Carrier]:
    if route.drafts:
        with imap.connect(route.server, partial(_password, shell, "GRADER_IMAP_PASSWORD")) as (server, named):
            yield partial(file_draft, server, drafts_folder(server, named), sender)
    else:
        ask = partial(_password, shell, "GRADER_SMTP_PASSWORD")
        with smtp.connect(smtp.read_server(route.server, route.tls), ask) as client:
            yield partial(smtp.deliver, client, sender)


def _carry_all(shell: Shell, letters: Sequence[Letter], record: Record, carry: Carrier, route: Route) -> int:
    gone = 0
    try:
        for letter in letters:
            refusals = carry(letter, record)
            shell.complain(*refusals)
            gone += not refusals
    finally:
        shell.tell(say("send.filed" if route.drafts else "send.sent", count=gone), "bold")
        if gone < len(letters):
            shell.complain(say("send.unfinished", count=len(letters) - gone))
    return 0 if gone == len(letters) else WRONG_CALL


def _input(shell: Shell, question: Message) -> str:
    try:
        return input(Translator(shell.lang)(question).replace("`", "") + " ").strip()
    except EOFError:
        print()
        return ""


def _password(shell: Shell, variable: str, account: str) -> str:
    if password := os.environ.get(variable):
        return password
    if not sys.stdin.isatty():
        raise UserError(say("send.no-password", account=account, variable=variable))
    return getpass(Translator(shell.lang).say("imap.prompt", account=account) + " ")
