"""Hands replies to an SMTP server over verified TLS, no faster than it takes them."""

import base64
import re
import smtplib
import ssl
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from email.headerregistry import Address
from functools import cache
from time import sleep
from typing import NamedTuple

from grader.intake.bundle import printable
from grader.intake.mail import accounts
from grader.intake.mail.accounts import AskPassword, MailAccount, Secret
from grader.model.errors import UserError
from grader.model.messages import Message, say
from grader.send.outbox import DueReply, SentLog

_TIMEOUT = 120  # seconds
_PORTS = {"smtp": 587, "smtps": 465}
_LOOPBACK = ("localhost", "127.0.0.1", "::1")
_MICROSOFT_PER_MINUTE = 30  # Exchange Online's limit for one mailbox
_WAITS = (2, 4, 8, 16, 32, 64)  # seconds. Servers count messages by the minute, and these outlast one.
# A temporary refusal about our sending rate, as opposed to a full mailbox (status 4.2.2) or a fault.
_THROTTLED = re.compile(
    r"4\d\d (?!4\.2\.2)(4\.7\.|.*(\brate\b|limit|too (many|much|fast|quickly)|throttl|slow down))",
    re.IGNORECASE,
)
# A refusal that ends the run: the server hangs up, or Gmail's or Exchange's daily quota is spent.
_FATAL = re.compile(r"421 |5\d\d 5\.4\.5 |.*SubmissionQuotaExceeded")


class SmtpAnswer(NamedTuple):
    code: int
    text: bytes | str

    @property
    def accepted(self) -> bool:
        return self.code in (250, 251)

    def __str__(self) -> str:
        text = self.text if isinstance(self.text, str) else self.text.decode(errors="replace")
        return printable(" ".join([str(self.code), *text.split()]))


def read_server(url: str, tls: bool) -> MailAccount:
    """`smtps://[USER@]HOST[:PORT]`, or `smtp://` for STARTTLS, which is also what a bare host means."""
    account = accounts.read_url(url if "://" in url else f"smtp://{url}", "smtp")
    if not tls and (account.host not in _LOOPBACK or account.user or account.scheme == "smtps"):
        raise UserError(say("smtp.needs-tls"))
    scheme = "smtps" if tls and account.port == _PORTS["smtps"] else account.scheme
    return account._replace(
        scheme=scheme, port=account.port or (_PORTS[scheme] if tls else smtplib.SMTP_PORT)
    )


def usual_rate(account: MailAccount) -> int:
    """How many messages a minute the server is known to take, or 0."""
    is_microsoft = isinstance(accounts.login_for(account), accounts.MicrosoftLogin)
    return _MICROSOFT_PER_MINUTE if is_microsoft or account.host in accounts.MICROSOFT_HOSTS else 0


class SmtpSender:
    """Raises `OSError` or `UserError` when nothing more can be sent."""

    def __init__(
        self, account: MailAccount, tls: bool, ask_password: AskPassword, tell: Callable[[Message], object]
    ) -> None:
        self._account, self._tls, self._tell = account, tls, tell
        self._ask_password = cache(ask_password)  # once, however often we connect
        self._client: smtplib.SMTP | None = None

    def connect(self) -> smtplib.SMTP:
        if self._client is None:
            account, context = self._account, ssl.create_default_context()
            secret = accounts.secret_for(account, self._ask_password) if account.user else None
            address = account.host, account.port or 0
            self._client = client = (
                smtplib.SMTP_SSL(*address, timeout=_TIMEOUT, context=context)
                if account.scheme == "smtps"
                else smtplib.SMTP(*address, timeout=_TIMEOUT)
            )
            client.ehlo_or_helo_if_needed()
            if account.scheme == "smtp" and self._tls:
                if not client.has_extn("starttls"):
                    raise UserError(say("smtp.no-tls", host=account.host))
                client.starttls(context=context)
                client.ehlo()
            if secret and (answer := _log_in(client, account.user, secret)).code != 235:
                raise accounts.refusal(account, secret, str(answer))
        return self._client

    def close(self) -> None:
        if client := self._client:
            self._client = None
            with suppress(OSError):
                client.quit()
            client.close()

    def deliver(self, sender: Address, log: SentLog, reply: DueReply) -> list[Message]:
        """Sends one reply, and returns the refusals that concern only it. If told to slow down, it waits and
        connects again.
        """
        refused: dict[str, SmtpAnswer] = {}
        for seconds in (*_WAITS, None):
            try:
                answers = _transaction(self.connect(), sender, reply, log)
            except smtplib.SMTPResponseException as error:
                answer = SmtpAnswer(error.smtp_code, error.smtp_error)
                if not _THROTTLED.match(str(answer)):
                    raise
                answers = dict.fromkeys(reply.addresses, answer)
            throttled = {address: each for address, each in answers.items() if _THROTTLED.match(str(each))}
            refused |= {address: each for address, each in answers.items() if address not in throttled}
            if not throttled:
                break
            answer = next(iter(throttled.values()))
            if seconds is None:
                raise smtplib.SMTPResponseException(*answer)
            self._tell(say("smtp.throttled", cause=str(answer), seconds=seconds))
            self.close()
            sleep(seconds)
            reply = replace(reply, to=tuple(each for each in reply.to if each.addr_spec in throttled))
        for answer in refused.values():
            if _FATAL.match(str(answer)):
                raise smtplib.SMTPResponseException(*answer)
        return [say("smtp.refused", address=address, cause=str(why)) for address, why in refused.items()]


def _log_in(client: smtplib.SMTP, user: str, secret: Secret) -> SmtpAnswer:
    """Logs in. smtplib alone cannot send an accented password, nor answer the challenge by which Gmail
    refuses a token.
    """
    if not secret.is_token and (user + secret.value).isascii():
        try:
            return SmtpAnswer(*client.login(user, secret.value))
        except smtplib.SMTPAuthenticationError as error:
            return SmtpAnswer(error.smtp_code, error.smtp_error)
    mechanism, text = (
        ("XOAUTH2", secret.xoauth2(user)) if secret.is_token else ("PLAIN", f"\0{user}\0{secret.value}")
    )
    # On a line of its own: Microsoft's tokens are longer than a command may be.
    code, said = client.docmd("AUTH", mechanism)
    for line in (base64.b64encode(text.encode()).decode(), ""):
        if code == 334:
            code, said = client.docmd(line)
    return SmtpAnswer(code, said)


def _transaction(
    client: smtplib.SMTP, sender: Address, reply: DueReply, log: SentLog
) -> dict[str, SmtpAnswer]:
    """One message. Gives the server's answer for each address that it did not take."""
    if not (answer := SmtpAnswer(*client.mail(sender.addr_spec))).accepted:
        raise smtplib.SMTPResponseException(*answer)
    answers = {}
    for address in reply.addresses:
        answers[address] = answer = SmtpAnswer(*client.rcpt(address))
        if answer.code == 421:  # the server has hung up
            raise smtplib.SMTPResponseException(*answer)
    if accepted := [address for address, answer in answers.items() if answer.accepted]:
        data = reply.message_from(sender)
        log.add(reply, accepted, "leaving")
        try:
            answer = SmtpAnswer(*client.data(data))
        except smtplib.SMTPDataError as error:
            answer = SmtpAnswer(error.smtp_code, error.smtp_error)
        log.add(reply, accepted, "sent" if answer.accepted else "refused")
        answers |= dict.fromkeys(accepted, answer)
    if refused := {address: answer for address, answer in answers.items() if not answer.accepted}:
        with suppress(smtplib.SMTPServerDisconnected):
            client.rset()
    return refused
