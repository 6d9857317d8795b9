"""A real IMAP server on loopback."""

import os
import shutil
import socket
import ssl
import subprocess
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path
from types import SimpleNamespace

import trustme
from imapclient import IMAPClient

from tests.support import installed

PASSWORD = "sécret-4471"
CONFIGURATION = """
base_dir = {root}/run
state_dir = {root}/state
log_path = {root}/log
protocols = imap
listen = 127.0.0.1
ssl = required
ssl_cert = <{root}/server.pem
ssl_key = <{root}/server.pem
auth_failure_delay = 0
default_login_user = {user}
default_internal_user = {user}
default_internal_group = {group}
first_valid_uid = 1
mail_location = maildir:{root}/mail
auth_mechanisms = plain xoauth2
{tokens}
passdb {{
  mechanisms = plain
  driver = static
  args = password={password}
}}
userdb {{
  driver = static
  args = uid={user} gid={group} home={root}/mail
}}
service anvil {{
  chroot =
  unix_listener anvil-auth-penalty {{
    mode = 0
  }}
}}
service imap-login {{
  chroot =
  inet_listener imap {{
    port = {plain}
  }}
  inet_listener imaps {{
    port = {secure}
  }}
}}
"""
TOKENS = "passdb {{\n driver = oauth2\n mechanisms = xoauth2\n args = {root}/oauth2.conf\n}}"
INTROSPECTION = (
    "introspection_mode = post\nintrospection_url = {url}\nactive_attribute = active\nactive_value = true\n"
)


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


@contextmanager
def dovecot(introspection=""):
    """It takes the tokens that the address `introspection` vouches for."""
    program = installed("dovecot")
    import grp
    import pwd

    # Dovecot refuses to serve mail as root, and pytest's own folders are closed to other users.
    account = pwd.getpwuid(os.geteuid()) if os.geteuid() else pwd.getpwnam("nobody")
    with tempfile.TemporaryDirectory(prefix="imap-") as folder:
        root, authority, plain, secure = Path(folder), trustme.CA(), free_port(), free_port()
        root.chmod(0o755)
        (root / "mail").mkdir()
        shutil.chown(root / "mail", account.pw_uid, account.pw_gid)
        authority.cert_pem.write_to_path(root / "ca.pem")
        authority.issue_cert("127.0.0.1").private_key_and_cert_chain_pem.write_to_path(root / "server.pem")
        names = {"user": account.pw_name, "group": grp.getgrgid(account.pw_gid).gr_name}
        names["tokens"] = TOKENS.format(root=root) if introspection else ""
        (root / "oauth2.conf").write_text(INTROSPECTION.format(url=introspection), encoding="utf-8")
        text = CONFIGURATION.format(root=root, plain=plain, secure=secure, password=PASSWORD, **names)
        (root / "dovecot.conf").write_text(text, encoding="utf-8")

        def connect():
            context = ssl.create_default_context(cafile=root / "ca.pem")
            client = IMAPClient("127.0.0.1", secure, ssl_context=context, timeout=30)
            client.plain_login("prof@example.org", PASSWORD)
            return client

        with subprocess.Popen([program, "-F", "-c", root / "dovecot.conf"]) as process:
            try:
                for _ in range(300):
                    with socket.socket() as probe:
                        if not probe.connect_ex(("127.0.0.1", secure)):
                            break
                    time.sleep(0.1)
                yield SimpleNamespace(root=root, plain=plain, secure=secure, connect=connect)
            finally:
                process.terminate()
