"""Serves the page on loopback until it is interrupted."""

import gc
import secrets
import signal
import socket
import tempfile
import threading
import webbrowser
from collections.abc import Callable
from pathlib import Path

from werkzeug.serving import WSGIRequestHandler, make_server

from grader.model.errors import UserError
from grader.model.messages import say
from grader.review.app import create_app
from grader.review.publisher import Publisher
from grader.review.session import MarkingSession

_HOST = "127.0.0.1"


class _Quiet(WSGIRequestHandler):
    def log(self, type: str, message: str, *args: object) -> None:
        """Each line would hold the token."""


def serve(session: MarkingSession, port: int, browse: bool, announce: Callable[[str], None]) -> None:
    """Raises at the end if the outputs could not follow the marks."""
    token = secrets.token_urlsafe(24)
    try:
        listener = socket.create_server((_HOST, port))
    except OSError as error:
        raise UserError(say("review.port", port=port)) from error
    with listener, Publisher(session) as publisher, tempfile.TemporaryDirectory() as private:
        app = create_app(session, publisher, token)
        server = make_server(_HOST, port, app, threaded=True, request_handler=_Quiet, fd=listener.fileno())
        url = f"http://{_HOST}:{listener.getsockname()[1]}/{token}/"
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        gc.freeze()  # a large class is millions of objects, and each sweep through them would stall the page
        announce(url)
        if browse:
            # Other users can read a browser's command line, so the address goes through a private file.
            door = Path(private, "review.html")
            door.write_text(f'<meta http-equiv="refresh" content="0;url={url}">', encoding="utf-8")
            threading.Thread(target=webbrowser.open, args=(door.as_uri(),), daemon=True).start()
        server.serve_forever()  # returns on Ctrl-C
    if publisher.problems:
        raise UserError(say("page.behind"), *publisher.problems)
