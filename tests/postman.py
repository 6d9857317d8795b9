"""A real SMTP server on loopback."""

import re
import ssl
from contextlib import contextmanager
from email import message_from_bytes, policy

import trustme
from aiosmtpd.controller import Controller
from aiosmtpd.smtp import SMTP, AuthResult

from tests.dovecot import PASSWORD, free_port


class Postman:
    """`trouble` gives, by student, which step goes wrong and how. It strikes once, or once per item."""

    def __init__(self, takes_token):
        self._takes_token = takes_token
        self.messages, self.reached, self.trouble = [], [], {}

    def _struck(self, address, step):
        trouble = self.trouble.pop(key := (address.split("@")[0], step), None)
        if isinstance(trouble, list):
            trouble, *rest = trouble
            self.trouble[key] = rest or None
        return trouble

    async def auth_XOAUTH2(self, server, arguments):  # noqa: N802
        """Refuses as Gmail does, with a further challenge."""
        found = re.fullmatch(
            r"user=prof@example.org\x01auth=Bearer (.+)\x01\x01", (await server.challenge_auth("")).decode()
        )
        if found and self._takes_token(found[1]):
            return AuthResult(success=True)
        await server.challenge_auth('{"status":"401"}')
        return AuthResult(success=False, handled=False, message="535 5.7.139 SMTP AUTH is disabled")

    async def handle_RCPT(self, server, session, envelope, address, options):  # noqa: N802
        trouble = self._struck(address, "rcpt")
        if trouble == "hang up":
            server.transport.close()
        elif not trouble:
            envelope.rcpt_tos.append(address)
        return trouble or "250 OK"

    async def handle_DATA(self, server, session, envelope):  # noqa: N802
        trouble = self._struck(envelope.rcpt_tos[0], "data")
        if trouble in (None, "hang up"):
            self.messages.append(message_from_bytes(envelope.content, policy=policy.default))
            self.reached += [address.split("@")[0] for address in envelope.rcpt_tos]
        if trouble == "hang up":
            server.transport.close()
        return trouble or "250 OK"


class _Server(SMTP):
    line_length_limit = 12288  # what RFC 4954 allows a token


class _Controller(Controller):
    def factory(self):
        return _Server(self.handler, **self.SMTP_kwargs)


@contextmanager
def post_office(folder, kind, takes_token=lambda token: False):
    """Its authority's certificate is `ca.pem` in `folder`."""
    authority, context = trustme.CA(), ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    authority.issue_cert("127.0.0.1").configure_cert(context)
    authority.cert_pem.write_to_path(folder / "ca.pem")

    def check(server, session, envelope, mechanism, login):
        return AuthResult(success=login.password == PASSWORD.encode(), handled=False)

    settings = {
        "starttls": {"tls_context": context, "require_starttls": True, "auth_required": True},
        "smtps": {"ssl_context": context, "auth_require_tls": False},
        "plain": {},
    }[kind]
    postman, port = Postman(takes_token), free_port()
    postman.url = f"{'smtps' if kind == 'smtps' else 'smtp'}://prof@example.org@127.0.0.1:{port}"
    controller = _Controller(postman, "127.0.0.1", port, ready_timeout=60, authenticator=check, **settings)
    controller.start()
    try:
        yield postman
    finally:
        controller.stop()
