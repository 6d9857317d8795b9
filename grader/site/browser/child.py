"""A child, in its web worker. child.js restores the memory afterwards, which has the effect of a new fork."""

import gc
import json
import sys
import threading
import time
import traceback
from contextlib import suppress
from importlib import import_module
from typing import Any

import msgspec

from grader.runtime.stand_ins import replace
from grader.sandbox import inside
from grader.site.browser import installer
from grader.site.browser.folder import ChildFolder
from grader.site.browser.host import ChildReply, ChildRequest

_STANDARD = sys.stdlib_module_names - {"this", "antigravity"}  # these two do something when imported
_clock = time.perf_counter  # before a script's `sleep` moves it


class ChildWorker:
    def __init__(self, worker: Any, libraries: installer.Installer) -> None:
        self._worker, self._libraries = worker, libraries
        self._spent = self._began = 0.0
        self._is_shared = False
        # The browser's own clock keeps running between calls, and from one child to the next.
        replace(time, process_time=lambda: self._spent + _clock() - self._began)
        replace(threading.Thread, start=lambda thread: installer.lack("threading"))

    def preload(self, guest: str, modules: str) -> None:
        """Imports the guest and the libraries. What fails here fails again when a script imports it."""
        self._guest, self._decoder = inside.load_guest(guest)
        for module in json.loads(modules):
            library = module.partition(".")[0]
            if library == "grader" or library in _STANDARD or self._libraries.offers(library):
                with suppress(Exception):
                    import_module(module)
        inside.warm_up(())
        installer.lacking.clear()
        # These objects must never be freed: restoring the memory would not restore their JavaScript side.
        gc.collect()
        gc.freeze()

    def enter_folder(self) -> None:
        self._folder = ChildFolder()
        sys.argv[:] = [""]
        vars(inside)["_answering"][:] = [self._exchange]

    def call(self, sent: Any) -> None:
        try:
            reply = self._reply(self._guest(self._request(sent)))
        except MemoryError:
            reply = ChildReply(stopped="memory")
        except BaseException:
            detail = traceback.format_exc()[-4000:].encode(errors="replace").decode()
            reply = ChildReply(stopped="exit", detail=detail, lacking=installer.lacking)
        self._worker.reply(msgspec.msgpack.encode(reply))

    def _exchange(self, value: object) -> Any:
        self._worker.reply(msgspec.msgpack.encode(self._reply(value)))
        return self._request(installer.wait(self._worker.next()))

    def _request(self, sent: Any) -> Any:
        self._began = _clock()
        request = msgspec.msgpack.decode(sent.to_bytes(), type=ChildRequest)
        self._folder.apply(request.changes)
        self._is_shared = request.is_shared
        return self._decoder.decode(request.payload)

    def _reply(self, value: object) -> ChildReply:
        self._spent += _clock() - self._began
        changes = self._folder.changes() if self._is_shared else {}
        return ChildReply(msgspec.msgpack.encode(value), lacking=installer.lacking, changes=changes)
