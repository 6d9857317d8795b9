"""Hands messages to an SMTP server over verified TLS."""

import base64
import smtplib
import ssl
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from email.headerregistry import Address
from urllib.parse import unquote, urlsplit

from grader.model.errors import UserError
from grader.model.messages import Message, say
from grader.send.outbox import Letter
from grader.send.record import Record, State

_TIMEOUT = 120  # seconds
_PORTS = {"smtp": 587, "smtps": 465}
_LOOPBACK = ("localhost", "127.0.0.1", "::1")
_ACCEPTED, _CLOSING = (250, 251), 421

_Answer = tuple[int, bytes | str]


@dataclass(frozen=True)
class Server:
    scheme: str
    host: str
    port: int
    user: str
    tls: bool


def read_server(url: str, tls: bool) -> Server:
    """`smtps://[USER@]HOST[:PORT]`, or `smtp://` for STARTTLS, which is also what a bare host means."""
    try:
        parts = urlsplit(url if "://" in url else f"smtp://{url}")
        port = parts.port
    except ValueError:
        raise UserError(say("smtp.url")) from None
    if parts.password is not None:
        raise UserError(say("smtp.password-in-url"))
    if parts.scheme not in _PORTS or not parts.hostname or parts.path.strip("/") or parts.query:
        raise UserError(say("smtp.url"))
    if not tls and (parts.hostname not in _LOOPBACK or parts.username or parts.scheme == "smtps"):
        raise UserError(say("smtp.needs-tls"))
    scheme = "smtps" if tls and port == _PORTS["smtps"] else parts.scheme
    usual = _PORTS[scheme] if tls else smtplib.SMTP_PORT
    return Server(scheme, parts.hostname, port or usual, unquote(parts.username or ""), tls)


@contextmanager
def connect(server: Server, ask_password: Callable[[str], str]) -> Iterator[smtplib.SMTP]:
    context, host = ssl.create_default_context(), server.host
    password = ask_password(f"{server.user}@{host}") if server.user else ""
    try:
        if server.scheme == "smtps":
            client: smtplib.SMTP = smtplib.SMTP_SSL(host, server.port, timeout=_TIMEOUT, context=context)
        else:
            client = smtplib.SMTP(host, server.port, timeout=_TIMEOUT)
        with closing(client):
            client.ehlo_or_helo_if_needed()
            if server.scheme == "smtp" and server.tls:
                if not client.has_extn("starttls"):
                    raise UserError(say("smtp.no-tls", host=host))
                client.starttls(context=context)
                client.ehlo()
            if server.user:
                _log_in(client, server.user, password)
            yield client
            with suppress(OSError):
                client.quit()
    except ssl.SSLCertVerificationError as error:
        raise UserError(say("imap.certificate", host=host, cause=error.verify_message)) from error
    except smtplib.SMTPAuthenticationError as error:
        raise UserError(say("imap.login", user=server.user, host=host)) from error
    except smtplib.SMTPResponseException as error:
        cause = _response(error.smtp_code, error.smtp_error)
        raise UserError(say("imap.failed", host=host, cause=cause)) from error
    except (OSError, UnicodeError) as error:
        raise UserError(say("imap.failed", host=host, cause=str(error))) from error


def _log_in(client: smtplib.SMTP, user: str, password: str) -> None:
    """smtplib cannot carry an accented password."""
    if (user + password).isascii():
        client.login(user, password)
        return
    code, text = client.docmd("AUTH", "PLAIN " + base64.b64encode(f"\0{user}\0{password}".encode()).decode())
    if code != 235:
        raise smtplib.SMTPAuthenticationError(code, text)


def deliver(client: smtplib.SMTP, sender: Address, letter: Letter, record: Record) -> list[Message]:
    """Gives the refusals that concern only this letter. Raises when nothing more can be sent."""
    data = letter.stamped(sender)
    code, text = client.mail(sender.addr_spec)
    if code != 250:
        raise smtplib.SMTPResponseException(code, text)
    answers: dict[str, _Answer] = {address: client.rcpt(address) for address in letter.addresses}
    accepted = [address for address, (code, _) in answers.items() if code in _ACCEPTED]
    if accepted:
        record.add(letter.id, accepted, "leaving", letter.grade, letter.content)
        try:
            answer: _Answer = client.data(data)
        except smtplib.SMTPDataError as error:
            answer = error.smtp_code, error.smtp_error
        state: State = "sent" if answer[0] in _ACCEPTED else "refused"
        record.add(letter.id, accepted, state, letter.grade, letter.content)
        answers |= dict.fromkeys(accepted, answer)
    refused = {address: answer for address, answer in answers.items() if answer[0] not in _ACCEPTED}
    for answer in refused.values():
        if answer[0] == _CLOSING:
            raise smtplib.SMTPResponseException(*answer)
    if refused:
        client.rset()
    return [say("smtp.refused", address=address, cause=_response(*why)) for address, why in refused.items()]


def _response(code: int, text: bytes | str) -> str:
    return f"{code} {text if isinstance(text, str) else text.decode(errors='replace')}"
