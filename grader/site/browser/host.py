"""The judge's end of the children, each of which is a worker that the page can end."""

import json
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

import msgspec

from grader.model.messages import Message, say
from grader.sandbox import Cause, Limits, Stopped, wire
from grader.sandbox.limits import MB
from grader.site.browser.installer import wait

_SLOWER = 2  # a child has this many times the seconds that the sandbox would give it


class PageRequest(msgspec.Struct):
    payload: bytes
    files: dict[str, bytes] = {}  # to lay in the folder first


class Reply(msgspec.Struct):
    payload: bytes = b""
    stopped: Cause | None = None
    detail: str = ""
    lacking: set[str] = set()


class Cancelled(BaseException):
    """The student pressed Stop."""


class NotHereError(Exception):
    """This browser cannot go on. The host's `obstacle` says why."""


class BrowserHost:
    """A `runtime.client.Host` for one exercise. `page` is the object of judge.js.

    Children first import `preload`, and have the libraries `in_full` rather than in their light form.
    """

    mishaps = 0

    def __init__(self, page: Any, preload: Iterable[str], in_full: Iterable[str]) -> None:
        self.page, self._preload, self._in_full = page, tuple(preload), sorted(in_full)
        self.lacking: set[str] = set()
        self.obstacle: Message | None = None

    @contextmanager
    def child(
        self,
        guest: str,
        *,
        files: Mapping[str, bytes] | None = None,
        limits: Limits,
        preload: Iterable[str] = (),
        beside: "BrowserChild | None" = None,
    ) -> Iterator["BrowserChild"]:
        if beside:
            self.obstacle = say("site.not-here.tests")
        if not self.page.canWait:
            self.obstacle = say("site.not-here.browser")
        if self.obstacle:
            raise NotHereError
        setup = {"guest": guest, "preload": [*self._preload, *preload], "inFull": self._in_full}
        id = self.answer(self.page.open(json.dumps(setup)), limits).id
        try:
            yield BrowserChild(self, id, dict(files or {}), limits)
        finally:
            self.page.close(id)

    def answer(self, promise: Any, limits: Limits) -> Any:
        """Waits for a child's answer. A slow or small device proves nothing about the work, so hitting its
        limits gives no verdict.
        """
        answer = wait(promise)
        if answer.ended == "cancelled":
            raise Cancelled
        if answer.ended == "exit":
            raise Stopped("exit")
        if answer.ended:
            self.obstacle = say(f"site.not-here.{answer.ended}", seconds=_SLOWER * limits.cpu_seconds)
            raise NotHereError
        return answer


class BrowserChild:
    def __init__(self, host: BrowserHost, id: int, files: dict[str, bytes], limits: Limits) -> None:
        self._host, self._id, self._files, self._limits = host, id, files, limits

    def call(self, request: object, reply_type: Any, *, check_folder: bool = True) -> Any:
        host, limits = self._host, self._limits
        sent = msgspec.msgpack.encode(PageRequest(msgspec.msgpack.encode(request), self._files))
        self._files = {}
        data = host.answer(host.page.call(self._id, sent, _SLOWER * limits.cpu_seconds), limits).data
        reply: Reply = wire.decode_reply(data.to_bytes(), Reply)
        host.lacking |= reply.lacking
        if reply.stopped:
            raise Stopped(reply.stopped, reply.detail)
        if len(reply.payload) > limits.reply_mb * MB:
            raise Stopped("output")
        return wire.decode_reply(reply.payload, reply_type)
