"""A child, running in a web worker. child.js restores the memory afterwards, which has the effect of a new
fork.
"""

import gc
import json
import os
import shutil
import sys
import time
import traceback
from collections.abc import Callable
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from typing import Any

import msgspec

from grader.sandbox import inside, scratch
from grader.site.browser import installer
from grader.site.browser.host import PageRequest, Reply

FOLDER = Path("/home/work")
_clock = time.perf_counter  # before a script's `sleep` moves it


class Life:
    def __init__(self, worker: Any, libraries: installer.Installer) -> None:
        self._worker, self._libraries = worker, libraries
        self._guest: Callable[[Any], object] | None = None
        self._spent = self._began = 0.0
        # The browser's own clock keeps running between calls, and from one child to the next.
        vars(time)["process_time"] = lambda: self._spent + _clock() - self._began

    def preload(self, guest: str, modules: str) -> None:
        """Imports the guest and the libraries in advance. What fails here fails again when a script imports
        it.
        """
        self._guest, self._decoder = inside.load_guest(guest)
        for module in json.loads(modules):
            if module.startswith("grader.") or self._libraries.offers(module.partition(".")[0]):
                with suppress(Exception):
                    import_module(module)
        inside.warm_up(())
        installer.lacking.clear()
        gc.collect()
        gc.freeze()

    def move_in(self, guest: str) -> None:
        self._guest, self._decoder = inside.load_guest(guest)
        os.chdir("/")
        shutil.rmtree(FOLDER, ignore_errors=True)
        FOLDER.mkdir()
        os.chdir(FOLDER)
        sys.argv[:] = [""]
        vars(inside)["_answering"][:] = [self._exchange]

    def call(self, sent: Any) -> None:
        assert self._guest
        try:
            reply = self._reply(self._guest(self._request(sent)))
        except MemoryError:
            reply = Reply(stopped="memory")
        except BaseException:
            detail = traceback.format_exc()[-4000:].encode(errors="replace").decode()
            reply = Reply(stopped="exit", detail=detail, lacking=installer.lacking)
        self._worker.reply(msgspec.msgpack.encode(reply))

    def _exchange(self, value: object) -> Any:
        self._worker.reply(msgspec.msgpack.encode(self._reply(value)))
        return self._request(installer.wait(self._worker.next()))

    def _request(self, sent: Any) -> Any:
        self._began = _clock()
        request = msgspec.msgpack.decode(sent.to_bytes(), type=PageRequest)
        scratch.lay(FOLDER, request.files)
        return self._decoder.decode(request.payload)

    def _reply(self, value: object) -> Reply:
        self._spent += _clock() - self._began
        return Reply(msgspec.msgpack.encode(value), lacking=installer.lacking)
