import os
import sys
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread

import pytest
from click.testing import CliRunner

from grader.cli import main
from grader.site import libraries

LIBRARIES = Path(sys.prefix, "pyodide")


def cli(*arguments, status=0):
    result = CliRunner().invoke(main, [*map(str, arguments), "--lang", "en"], env={"COLUMNS": "300"})
    assert result.exit_code == status, result.output
    return result.output


@pytest.fixture(scope="session")
def pyodide():
    """The folder of Pyodide and the wheels. Under CI they are fetched, so that nothing skips."""
    if os.environ.get("CI"):
        libraries.fill(LIBRARIES)
    if not all(pin.is_in(LIBRARIES) for pin in libraries.pins()):
        pytest.skip(f"Pyodide is not in {LIBRARIES}: run these tests once with CI=true, which fetches it")
    return LIBRARIES


class Recording(SimpleHTTPRequestHandler):
    def log_request(self, *_):
        self.server.requests.append((self.command, self.path))

    def log_message(self, *_): ...


@pytest.fixture(scope="module")
def serve():
    """Serves a folder as any web space would, with no special header."""
    servers = []

    def serve(folder):
        server = ThreadingHTTPServer(("127.0.0.1", 0), partial(Recording, directory=folder))
        server.requests, server.url = [], f"http://127.0.0.1:{server.server_port}/"
        Thread(target=server.serve_forever, daemon=True).start()
        servers.append(server)
        return server

    yield serve
    for server in servers:
        server.shutdown()
        server.server_close()
