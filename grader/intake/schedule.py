"""Decides what is late, and what that costs."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta, tzinfo
from math import ceil, inf

from grader.course.spec import LatePolicy
from grader.model.submission import Student


@dataclass(frozen=True)
class Schedule:
    zone: tzinfo = UTC
    deadline: datetime | None = None
    policy: LatePolicy = field(default_factory=LatePolicy)
    extensions: Mapping[str, datetime] = field(default_factory=dict)  # by address, in lower case

    @property
    def deadline_instant(self) -> datetime | None:
        return self.deadline and self.local(self.deadline)

    def local(self, time: datetime) -> datetime:
        """The time in the class's zone. When clocks go back an hour occurs twice, and a time without a zone
        is the later one.
        """
        return time.astimezone(self.zone) if time.tzinfo else time.replace(tzinfo=self.zone, fold=1)

    def extension(self, students: Iterable[Student]) -> datetime | None:
        """A group has the latest extension of its members."""
        granted = (self.local(self.extensions[s.email]) for s in students if s.email in self.extensions)
        return max(granted, default=None)

    def days_late(self, received: datetime, students: Iterable[Student]) -> int:
        """The number of days begun since the deadline; 0 within the grace period."""
        due = self.extension(students) or self.deadline
        if due is None:
            return 0
        delay = timedelta(seconds=int(received.timestamp()) - self.local(due).timestamp())
        return ceil(delay / timedelta(days=1)) if delay > timedelta(minutes=self.policy.grace_minutes) else 0

    def penalty(self, days: int) -> float:
        return min(
            days * self.policy.points_per_day, inf if self.policy.at_most is None else self.policy.at_most
        )
