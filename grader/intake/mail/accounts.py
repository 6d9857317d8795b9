"""Mail accounts: their addresses, and the password or OAuth 2 token that opens them.

`grader login` keeps a sign-in in the user's own settings, never in an output folder. Microsoft's and
Google's libraries do the signing in and the renewing, and are imported on use.
"""

import os
import ssl
import webbrowser
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import Any, Literal, NamedTuple
from urllib.parse import quote, unquote, urlsplit

import msgspec
from msgspec.structs import replace

from grader.intake.bundle import printable
from grader.model.errors import UserError
from grader.model.messages import Message, Translator, say

AskPassword = Callable[[str], str]  # given `user@host`; empty if there is nobody to ask
Protocol = Literal["imap", "smtp"]

MICROSOFT_HOSTS = (
    "outlook.office365.com",
    "outlook.office.com",
    "smtp.office365.com",
    "smtp-mail.outlook.com",
)
GOOGLE_HOSTS = ("imap.gmail.com", "smtp.gmail.com")
_MICROSOFT_SCOPES = [
    "https://outlook.office.com/IMAP.AccessAsUser.All",
    "https://outlook.office.com/SMTP.Send",
]
_GOOGLE_SCOPES = ["https://mail.google.com/"]
_REQUEST_SECONDS, _SIGN_IN_SECONDS = 60, 600


class MailAccount(NamedTuple):
    scheme: str
    user: str
    host: str
    port: int | None
    folder: str


@dataclass(frozen=True)
class Secret:
    value: str = field(repr=False)
    is_token: bool = False

    def xoauth2(self, user: str) -> str:
        return f"user={user}\x01auth=Bearer {self.value}\x01\x01"


class MicrosoftLogin(msgspec.Struct, frozen=True, tag="microsoft"):
    hosts: tuple[str, ...]  # the only servers that are shown its tokens
    client_id: str
    authority: str
    cache: str = ""  # MSAL's


class GoogleLogin(msgspec.Struct, frozen=True, tag="google"):
    hosts: tuple[str, ...]
    client_id: str
    client_secret: str
    token_uri: str
    refresh_token: str


Login = MicrosoftLogin | GoogleLogin


def read_url(url: str, protocol: Protocol) -> MailAccount:
    """`SCHEME://[USER@]HOST[:PORT][/FOLDER]`. No error quotes it, since it may hold a password."""
    try:
        parts = urlsplit(url)
        port = parts.port
    except ValueError:
        raise UserError(say(f"{protocol}.url")) from None
    if parts.password is not None:
        raise UserError(say("account.password-in-url", variable=_variable(protocol, "PASSWORD")))
    user, folder = unquote(parts.username or ""), unquote(parts.path).strip("/")
    fits = bool(user) if protocol == "imap" else not folder
    if parts.scheme not in (protocol, f"{protocol}s") or not parts.hostname or parts.query or not fits:
        raise UserError(say(f"{protocol}.url"))
    return MailAccount(parts.scheme, user, parts.hostname, port, folder)


def secret_for(account: MailAccount, ask_password: AskPassword) -> Secret:
    """A token from the environment or from a sign-in, or else a password."""
    protocol, user, host = account.scheme.removesuffix("s"), account.user, account.host
    if token := os.environ.get(_variable(protocol, "TOKEN"), "").strip():
        return Secret(token, is_token=True)
    if login := login_for(account):
        with _provider_errors(user):
            token = (
                _microsoft_token(user, login) if isinstance(login, MicrosoftLogin) else _google_token(login)
            )
        return Secret(token, is_token=True)
    if protocol == "imap" and host in MICROSOFT_HOSTS:
        raise UserError(say("account.needs-login", user=user))
    variable = _variable(protocol, "PASSWORD")
    if password := os.environ.get(variable) or ask_password(f"{user}@{host}"):
        return Secret(password)
    raise UserError(say("account.no-password", account=f"{user}@{host}", variable=variable))


def refusal(account: MailAccount, secret: Secret, cause: str) -> UserError:
    """`cause` is the server's own, which tells a wrong password from a protocol that is turned off."""
    id = "account.token-refused" if secret.is_token else "account.password-refused"
    return UserError(say(id, user=account.user, host=account.host, cause=printable(cause)))


@contextmanager
def connection_errors(host: str, library_error: type[Exception] = OSError) -> Iterator[None]:
    try:
        yield
    except ssl.SSLCertVerificationError as error:
        raise UserError(say("account.certificate", host=host, cause=error.verify_message)) from error
    except (OSError, UnicodeError, library_error) as error:
        raise UserError(say("account.failed", host=host, cause=printable(str(error)))) from error


def _variable(protocol: str, secret: str) -> str:
    return f"GRADER_{protocol.upper()}_{secret}"


def login_file(user: str) -> Path:
    from click import get_app_dir

    return Path(get_app_dir("gradewell"), "logins", f"{quote(user.lower(), safe='@')}.json")


def login_for(account: MailAccount) -> Login | None:
    path = login_file(account.user)
    if not path.is_file():
        return None
    try:
        login: Login = msgspec.json.decode(path.read_bytes(), type=Login)
    except msgspec.DecodeError as error:
        raise UserError(say("login.damaged", file=str(path), user=account.user)) from error
    return login if account.host in login.hosts else None


def _save(user: str, login: Login) -> None:
    """A temporary file is its owner's alone from the start, and stays so once renamed."""
    path = login_file(user)
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    with NamedTemporaryFile(dir=path.parent, delete=False) as file:
        file.write(msgspec.json.encode(login))
    Path(file.name).replace(path)


@contextmanager
def _provider_errors(user: str) -> Iterator[None]:
    try:
        yield
    except Exception as error:  # the two libraries, and those under them, share no class of error
        cause = " ".join(str(error.args[0] if error.args else error).split()) or type(error).__name__
        raise UserError(say("login.failed", user=user, cause=printable(cause)[:600])) from error


def log_in_to_microsoft(
    user: str, login: MicrosoftLogin, device_code: bool, tell: Callable[[Message], object]
) -> None:
    """In a browser on this machine or, with `device_code`, by a code to type on any other."""
    with _provider_errors(user), _msal(user, login) as application:
        if device_code:
            flow = _granted(application.initiate_device_flow(_MICROSOFT_SCOPES), "user_code")
            tell(say("login.code", url=flow["verification_uri"], code=flow["user_code"]))
            _granted(application.acquire_token_by_device_flow(flow))
        else:
            tell(say("login.browser"))
            answer = application.acquire_token_interactive(
                _MICROSOFT_SCOPES,
                login_hint=user,
                timeout=_SIGN_IN_SECONDS,
                auth_uri_callback=lambda url: tell(say("login.visit", url=url)),
            )
            _granted(answer)


def _microsoft_token(user: str, login: MicrosoftLogin) -> str:
    with _msal(user, login) as application:
        account = next(iter(application.get_accounts()), None)
        answer = _granted(application.acquire_token_silent_with_error(_MICROSOFT_SCOPES, account))
    return str(answer["access_token"])


@contextmanager
def _msal(user: str, login: MicrosoftLogin) -> Iterator[Any]:
    """Saves what changed, since Microsoft replaces the refresh token each time that it is used."""
    import msal

    cache = msal.SerializableTokenCache()
    cache.deserialize(login.cache)
    yield msal.PublicClientApplication(
        login.client_id,
        authority=login.authority,
        token_cache=cache,
        instance_discovery=False,  # no server but the authority is asked anything
        timeout=_REQUEST_SECONDS,
    )
    if cache.has_state_changed:
        _save(user, replace(login, cache=cache.serialize()))


def _granted(answer: dict[str, Any] | None, key: str = "access_token") -> dict[str, Any]:
    """MSAL returns a refusal rather than raise it."""
    answer = answer or {}
    if key not in answer:
        raise PermissionError(answer.get("error_description") or answer.get("error") or "no token")
    return answer


def log_in_to_google(user: str, client_file: Path, hosts: Sequence[str], t: Translator) -> None:
    """`client_file` is the one that Google Cloud gives for a desktop app. The library prints where to go."""
    from google_auth_oauthlib.flow import InstalledAppFlow

    try:
        flow = InstalledAppFlow.from_client_secrets_file(str(client_file), _GOOGLE_SCOPES)
    except (ValueError, TypeError) as error:
        raise UserError(say("login.client-file", file=str(client_file))) from error
    with _provider_errors(user):
        given = flow.run_local_server(
            host="127.0.0.1",
            port=0,
            open_browser=_has_browser(),
            authorization_prompt_message=t.say("login.visit", url="{url}"),
            success_message=t.say("login.close"),
            timeout_seconds=_SIGN_IN_SECONDS,
            login_hint=user,
            prompt="consent",  # or a second sign-in gives no refresh token
        )
        refresh_token = _granted(flow.oauth2session.token, "refresh_token")["refresh_token"]
    _save(
        user, GoogleLogin(tuple(hosts), given.client_id, given.client_secret, given.token_uri, refresh_token)
    )


def _has_browser() -> bool:
    try:
        return bool(webbrowser.get())
    except webbrowser.Error:
        return False


def _google_token(login: GoogleLogin) -> str:
    from google.auth.transport.requests import Request
    from google.oauth2.credentials import Credentials

    settings = {
        name: getattr(login, name) for name in ("refresh_token", "token_uri", "client_id", "client_secret")
    }
    credentials: Any = Credentials(None, **settings)  # type: ignore[no-untyped-call]
    credentials.refresh(Request())
    return str(credentials.token)
