"""Where a running script stands. A *location* is a line as one number: `file index * LINES + line`."""

from collections.abc import Iterator
from types import CodeType, FrameType, TracebackType

LINES = 1_000_000


class Stack:
    """Tells where a script stands from its frames."""

    def __init__(self, files: dict[str, int]) -> None:
        """`files` gives the index of each of the submission's scripts."""
        self._files = files
        # Python decodes `f_lineno` anew on each access, so it is cached. Holding the code object stops its id
        # being reused.
        self._lines: dict[tuple[int, int], tuple[int, CodeType]] = {}

    def line(self, frame: FrameType | None) -> int:
        if frame is None:
            return 0
        key = id(frame.f_code), frame.f_lasti
        if (known := self._lines.get(key)) is None:
            known = self._lines[key] = frame.f_lineno, frame.f_code
        return known[0]

    def frames(self, frame: FrameType | None) -> Iterator[FrameType]:
        """The script's frames, innermost first."""
        while frame is not None:
            if frame.f_code.co_filename in self._files:
                yield frame
            frame = frame.f_back

    def location(self, frame: FrameType | None) -> int:
        while frame is not None:
            if (index := self._files.get(frame.f_code.co_filename)) is not None:
                return index * LINES + self.line(frame)
            frame = frame.f_back
        return 0

    def calls(self, frame: FrameType) -> tuple[int, ...]:
        return tuple(map(self.location, self.frames(frame.f_back)))[::-1]

    def raised_at(self, traceback: TracebackType | None) -> int:
        location = 0
        while traceback is not None:
            if (file := traceback.tb_frame.f_code.co_filename) in self._files:
                location = self._files[file] * LINES + (traceback.tb_lineno or 0)
            traceback = traceback.tb_next
        return location
