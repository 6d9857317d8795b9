"""An OAuth 2 provider on loopback, for Microsoft's and Google's real libraries to sign in to.

Its sign-in page agrees at once. Mail servers ask `/introspect` whose a token is.
"""

import base64
import hashlib
import json
import secrets
import ssl
import threading
import time
from contextlib import contextmanager
from types import SimpleNamespace
from urllib.parse import urlencode

import trustme
from flask import Flask, redirect, render_template_string, request
from werkzeug.serving import make_server

USER, CLIENT = "prof@example.org", "client-1"
FORM = """<form method="post" action="{{ to }}">
{% for name, value in fields.items() %}<input type="hidden" name="{{ name }}" value="{{ value }}">{% endfor %}
</form><script>document.forms[0].submit()</script>"""


def _encoded(data):
    data = data if isinstance(data, bytes) else json.dumps(data).encode()
    return base64.urlsafe_b64encode(data).decode().rstrip("=")


def _application(state):
    app, grants = Flask(__name__), {}

    def grant(scope, **details):
        grants[code := secrets.token_hex(16)] = {"scope": scope, **details}
        state.secrets.append(code)
        return code

    @app.get("/tenant/v2.0/.well-known/openid-configuration")
    def discovery():
        names = {"authorization": "authorize", "token": "token", "device_authorization": "device"}
        return {
            "issuer": state.url,
            **{f"{key}_endpoint": f"{state.url}/{path}" for key, path in names.items()},
        }

    @app.get("/tenant/authorize")
    def authorize():
        asked = request.args
        code = grant(asked["scope"], challenge=asked["code_challenge"], nonce=asked.get("nonce"))
        fields = {"code": code, "state": asked["state"]}
        if asked.get("response_mode") == "form_post":
            return render_template_string(FORM, to=asked["redirect_uri"], fields=fields)
        return redirect(f"{asked['redirect_uri']}?{urlencode(fields)}")

    @app.post("/tenant/device")
    def device():
        where = {"user_code": "ABCD-1234", "verification_uri": f"{state.url}/code"}
        return {"device_code": grant(request.form["scope"]), "interval": 1, "expires_in": 60, **where}

    @app.post("/tenant/token")
    def token():
        form = request.form
        granted = grants.get(form.get("refresh_token") or form.get("code") or form.get("device_code"))
        proof = _encoded(hashlib.sha256(form.get("code_verifier", "").encode()).digest())
        if state.refusal or not granted or granted.get("challenge", proof) != proof:
            return {"error": "invalid_grant", "error_description": state.refusal or "Unknown grant."}, 400
        access = secrets.token_hex(900)  # as long as Microsoft's
        state.secrets.append(access)
        state.scopes[access] = granted["scope"].split()
        claims = {"iss": state.url, "aud": CLIENT, "sub": "1", "preferred_username": USER}
        claims |= {"iat": int(time.time()), "exp": int(time.time()) + 600, "nonce": granted.get("nonce")}
        return {
            "token_type": "Bearer",
            "access_token": access,
            "expires_in": 60,  # so short that each use renews it
            "refresh_token": grant(granted["scope"]),
            "scope": granted["scope"],
            "id_token": f"{_encoded({'alg': 'none'})}.{_encoded(claims)}.",
            "client_info": _encoded({"uid": "1", "utid": "tenant"}),
        }

    @app.post("/introspect")
    def introspect():
        return {"active": state.allows(request.form["token"], "IMAP.AccessAsUser.All"), "email": USER}

    return app


@contextmanager
def token_server(folder):
    """`secrets` are all that it gave out. While `refusal` is set, it gives no token and says that."""

    def allows(token, permission):
        wanted = {f"https://outlook.office.com/{permission}", "https://mail.google.com/"}
        return not wanted.isdisjoint(state.scopes.get(token, ()))

    state = SimpleNamespace(secrets=[], scopes={}, refusal="", allows=allows, ca=folder / "provider.pem")
    authority, context = trustme.CA(), ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    authority.issue_cert("127.0.0.1").configure_cert(context)
    authority.cert_pem.write_to_path(state.ca)
    app = _application(state)
    servers = [make_server("127.0.0.1", 0, app, threaded=True, ssl_context=each) for each in (context, None)]
    state.url = f"https://127.0.0.1:{servers[0].port}/tenant"
    state.introspection = f"http://127.0.0.1:{servers[1].port}/introspect"
    for server in servers:
        threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
    try:
        yield state
    finally:
        for server in servers:
            server.shutdown()
