"""Makes each group's report and reply, in several processes if there are many."""

import os
import sys
import time
from collections.abc import Generator, Sequence
from contextlib import closing, suppress
from itertools import islice

import msgspec

from grader.model.messages import Lang, Translator
from grader.model.results import Results, SubmissionResult
from grader.processes import Pool
from grader.reports.reply import recipients, reply, reply_name
from grader.reports.student import as_returned, student_page
from grader.reports.wording import report_name
from grader.sandbox import wire

Files = dict[str, bytes]

_BATCH = 16  # handing over one short report costs about as much as making it


class StudentFiles:
    def __init__(self, about: Results, lang: Lang) -> None:
        """`about` is the class's results, without its submissions."""
        self._about, self._t = about, Translator(lang, about.templates)

    def files(self, submission: SubmissionResult) -> Files:
        shown = as_returned(self._about, submission)
        page = student_page(*shown, self._t).encode()
        letter = {reply_name(submission.id): reply(*shown, page, self._t)} if recipients(submission) else {}
        return {report_name(submission.id): page, **letter}

    def run(
        self, submissions: Sequence[SubmissionResult], workers: int, alone: float = 0.5
    ) -> Generator[tuple[SubmissionResult, Files], None, None]:
        """Makes each submission's files. Processes are slow to start, so they are used only if `alone`
        seconds did less than a quarter.
        """
        waiting, deadline = iter(submissions), time.monotonic() + alone
        for done, submission in enumerate(waiting, 1):
            yield submission, self.files(submission)
            if workers > 1 and 4 * done < len(submissions) and time.monotonic() >= deadline:
                break
        read = msgspec.msgpack.Decoder(list[Files]).decode
        pool: Pool[list[SubmissionResult], list[Files]] = Pool(
            __name__, (self._about, self._t.lang), read, lambda *_: []
        )
        with closing(pool.map_unordered(iter(lambda: list(islice(waiting, _BATCH)), []), workers)) as printed:
            for batch, files in printed:
                # What a process fails to make is made here, where a fault has its traceback.
                yield from zip(batch, files or map(self.files, batch), strict=True)


def names(submission: SubmissionResult) -> list[str]:
    return [report_name(submission.id), *([reply_name(submission.id)] if recipients(submission) else [])]


def _serve() -> None:
    orders, replies = sys.stdin.buffer, sys.stdout.buffer
    with suppress(EOFError, BrokenPipeError):
        maker = StudentFiles(*msgspec.msgpack.decode(wire.receive(orders).payload, type=tuple[Results, Lang]))
        while True:
            batch = msgspec.msgpack.decode(wire.receive(orders).payload, type=list[SubmissionResult])
            wire.send(replies, list(map(maker.files, batch)))
    os._exit(0)  # Python would try to flush a broken pipe again


if __name__ == "__main__":
    _serve()
