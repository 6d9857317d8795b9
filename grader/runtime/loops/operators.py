"""The hooks on a script's comparisons."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from grader.runtime.loops.values import NUMBER

if TYPE_CHECKING:
    from grader.runtime.loops.recorder import Recorder

HUGE = 1e300
MOST_PAIRS = 200  # for each line


class Comparisons:
    """During a trial, notes the numbers that are compared around the watched loop."""

    def __init__(self, recorder: Recorder) -> None:
        trial = recorder.plan.trial
        self._recorder = recorder
        self._raised = trial.raised if trial else None
        self._operand: Any = None

    def left(self, value: Any) -> Any:
        self._operand = value
        return value if self._raised is None else self._as_read(value)

    def right(self, spot: int, value: Any) -> Any:
        left, self._operand = self._operand, value
        if self._recorder.comparing and isinstance(left, NUMBER) and isinstance(value, NUMBER):
            self._note(spot, left, value)
        return value if self._raised is None else self._as_read(value)

    def _note(self, spot: int, left: Any, right: Any) -> None:
        compared = self._recorder.record.compared
        if len(compared.get(spot, ())) < MOST_PAIRS and self._looking():
            pairs = compared.setdefault(spot, [])
            if -HUGE < left < HUGE and -HUGE < right < HUGE:
                pairs.append((float(left), float(right)))

    def _looking(self) -> bool:
        recorder = self._recorder
        if not recorder.comparing or (recorder.inside and not (recorder.loops and recorder.loops[-1].tape)):
            return False
        return not recorder.record.series[-1].closed

    def _as_read(self, value: Any) -> Any:
        return HUGE if isinstance(value, float) and value == self._raised and self._looking() else value
