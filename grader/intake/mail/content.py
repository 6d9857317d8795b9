"""A message as a person sees it, whatever format it was stored in."""

from dataclasses import dataclass, field
from datetime import datetime
from typing import NamedTuple

from grader.model.submission import Student


class LimitError(Exception):
    """The message has too many parts, or nests them too deeply."""


class Attachment(NamedTuple):
    name: str  # made up from its type if it had none
    data: bytes
    state: str = "whole"  # or `unnamed`, `stripped`, `damaged`


@dataclass
class Content:
    sender: Student | None = None
    to: list[Student] = field(default_factory=list)
    cc: list[Student] = field(default_factory=list)
    subject: str = ""
    message_id: str = ""
    references: tuple[str, ...] = ()
    received: datetime | None = None  # by the last server that it went through
    sent: datetime | None = None  # by the sender's clock
    automatic: bool = False  # an absence notice, a receipt or a bounce
    plain: str = ""
    html: str = ""
    attachments: list[Attachment] = field(default_factory=list)
    forwarded: list["Content"] = field(default_factory=list)
