"""Serves the page on loopback until it is interrupted, and keeps the outputs in step with the marks."""

import gc
import secrets
import signal
import socket
import threading
import time
import traceback
import webbrowser
from collections.abc import Callable
from typing import Self

from werkzeug.serving import WSGIRequestHandler, make_server

from grader.model.errors import UserError
from grader.model.messages import Lang, Message, say
from grader.reports.class_page import write_marking_link
from grader.review.app import create_app, os_problem
from grader.review.session import MarkingSession

_HOST = "127.0.0.1"
_POLL = 1.0  # seconds between two looks for new marks
_PATIENCE = 10.0


class Publisher:
    """Writes the reports and the gradebook in the background, so that the page never waits for them."""

    def __init__(self, session: MarkingSession) -> None:
        self._session = session
        self._published = ""
        self._stopped = threading.Event()
        self._thread = threading.Thread(target=self._follow, daemon=True)
        self.problems: tuple[Message, ...] = ()  # why the outputs are behind

    def __enter__(self) -> Self:
        self._thread.start()
        return self

    def __exit__(self, *exception: object) -> None:
        self._stopped.set()
        self._thread.join()
        self._publish(_PATIENCE)

    def _follow(self) -> None:
        while not self._stopped.is_set():
            start = time.monotonic()
            self._publish(0)
            # In a large class, this leaves most of the time to the page, and lets `grade` take the folder.
            self._stopped.wait(max(_POLL, 4 * (time.monotonic() - start)))

    def _publish(self, patience: float) -> None:
        try:
            if (stamp := self._session.stamp()) != self._published:
                self._session.publish(patience)
                self._published = stamp
            self.problems = ()
        except UserError as error:
            self.problems = error.messages
        except OSError as error:
            self.problems = (os_problem(error),)
        except Exception:
            traceback.print_exc()
            self.problems = (say("review.fault"),)
            self._stopped.set()


class _Quiet(WSGIRequestHandler):
    def log(self, type: str, message: str, *args: object) -> None:
        """Logs nothing, since each line would hold the token."""


def serve(
    session: MarkingSession, lang: Lang, port: int, browse: bool, announce: Callable[[str], None]
) -> None:
    """Serves until interrupted. Raises at the end if the outputs could not be updated from the marks."""
    token, t = secrets.token_urlsafe(24), session.graded().translator(lang)
    try:
        listener = socket.create_server((_HOST, port))
    except OSError as error:
        raise UserError(say("review.port", port=port)) from error
    url = f"http://{_HOST}:{listener.getsockname()[1]}/{token}/"
    link = write_marking_link(session.folder, t, url)
    try:
        with listener, Publisher(session) as publisher:
            app = create_app(session, token, lang, lambda: publisher.problems)
            server = make_server(
                _HOST, port, app, threaded=True, request_handler=_Quiet, fd=listener.fileno()
            )
            signal.signal(signal.SIGTERM, signal.default_int_handler)
            gc.freeze()  # a large class is millions of objects, and sweeping them would stall the page
            announce(url)
            if browse:
                # Other users can read a browser's command line, so the address goes through the private file.
                threading.Thread(target=webbrowser.open, args=(link.resolve().as_uri(),), daemon=True).start()
            server.serve_forever()  # returns on Ctrl-C
    finally:
        write_marking_link(session.folder, t)
    if publisher.problems:
        raise UserError(say("page.behind"), *publisher.problems)
