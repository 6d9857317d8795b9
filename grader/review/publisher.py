"""Keeps the reports and the gradebook in step with the marks, without making the page wait."""

import threading
import time
import traceback
from typing import Self

from grader.model.errors import UserError
from grader.model.messages import Message, say
from grader.reports.files import OutputFolder
from grader.reports.publish import refresh
from grader.review.session import MarkingSession

_POLL = 1.0  # seconds between two looks for an editor's changes
_PATIENCE = 10.0


class Publisher:
    def __init__(self, session: MarkingSession) -> None:
        self._session = session
        self._published: object = None
        self._woken, self._stopped = threading.Event(), threading.Event()
        self._thread = threading.Thread(target=self._follow, daemon=True)
        self.problems: tuple[Message, ...] = ()  # why the outputs are behind

    def __enter__(self) -> Self:
        self._thread.start()
        return self

    def __exit__(self, *exception: object) -> None:
        self._stopped.set()
        self._woken.set()
        self._thread.join()
        self._publish(_PATIENCE)

    def wake(self) -> None:
        self._woken.set()

    def _follow(self) -> None:
        while not self._stopped.is_set():
            self._woken.clear()
            start = time.monotonic()
            self._publish(0)
            # In a large class, this leaves most of the time to the page, and lets `grade` take the folder.
            self._stopped.wait(4 * (time.monotonic() - start))
            self._woken.wait(_POLL)

    def _publish(self, patience: float) -> None:
        try:
            if (stamp := self._session.stamp()) != self._published:
                with OutputFolder(self._session.folder, patience) as folder:
                    graded = self._session.graded()
                    refresh(graded.results, folder, graded.lang, lambda: graded.course)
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


def os_problem(error: OSError) -> Message:
    file = error.filename2 or error.filename or "grader"
    return say("cli.os-error", file=str(file), cause=error.strerror or str(error))
