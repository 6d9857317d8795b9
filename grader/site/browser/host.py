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


# What has changed in a child's folder. A folder's name ends with a slash, and None stands for a removal.
Changes = dict[str, bytes | None]


class ChildRequest(msgspec.Struct):
    payload: bytes
    changes: Changes = {}  # to make first
    is_shared: bool = False  # the reply must then tell the child's own changes


class ChildReply(msgspec.Struct):
    payload: bytes = b""
    stopped: Cause | None = None
    detail: str = ""
    lacking: set[str] = set()
    changes: Changes = {}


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
        if not self.page.canWait:
            self.obstacle = say("site.not-here.browser")
        if self.obstacle:
            raise NotHereError
        setup = {
            "guest": guest,
            "preload": [*(() if beside else self._preload), *preload],
            "inFull": self._in_full,
        }
        id = self.wait_for(self.page.open(json.dumps(setup)), limits).id
        child = BrowserChild(self, id, beside.files if beside else files or {}, limits)
        if beside:
            child.neighbour, beside.neighbour = beside, child
        try:
            yield child
        finally:
            self.page.close(id)

    def wait_for(self, promise: Any, limits: Limits) -> Any:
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
    """Workers share no disk, so a child that is beside another is sent what that one changes."""

    def __init__(self, host: BrowserHost, id: int, files: Mapping[str, bytes], limits: Limits) -> None:
        self._host, self._id, self.files, self._limits = host, id, files, limits
        self.changes: Changes = dict(files)
        self.neighbour: BrowserChild | None = None

    def call(self, request: object, reply_type: Any, *, check_folder: bool = True) -> Any:
        host, limits = self._host, self._limits
        sent = msgspec.msgpack.encode(
            ChildRequest(msgspec.msgpack.encode(request), self.changes, bool(self.neighbour))
        )
        self.changes = {}
        data = host.wait_for(host.page.call(self._id, sent, _SLOWER * limits.cpu_seconds), limits).data
        reply: ChildReply = wire.decode_reply(data.to_bytes(), ChildReply)
        host.lacking |= reply.lacking
        if self.neighbour:
            self.neighbour.changes |= reply.changes
        if reply.stopped:
            raise Stopped(reply.stopped, reply.detail)
        if len(reply.payload) > limits.reply_mb * MB:
            raise Stopped("output")
        return wire.decode_reply(reply.payload, reply_type)
