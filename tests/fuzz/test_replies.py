"""Student code can forge any reply. No forgery may turn a verdict into a fault of the grader."""

from contextlib import contextmanager
from types import SimpleNamespace

import msgspec
import pytest

from grader.grading.job import grade_exercise
from grader.model.submission import Submission
from grader.sandbox import wire
from tests.fuzz.mutations import cases, damaged_data
from tests.support import SAMPLES


class Forger:
    """Stands between a check and the real sandbox. Honest replies are remembered, to save time."""

    mishaps = 0

    def __init__(self, sandbox):
        self.sandbox, self.honest = sandbox, {}
        self.chance, self.forged, self.students = None, 0, None

    @contextmanager
    def child(self, guest, **options):
        with self.sandbox.child(guest, **options) as child:
            unsent, history = [], []

            def call(request, reply_type):
                unsent.append(request)
                history.append(msgspec.msgpack.encode(request, order="deterministic"))
                self.students = self.students or history[0]  # other children run the course's own code
                if (key := (history[0], history[-1])) not in self.honest:
                    while unsent:
                        self.honest[key] = child.call(unsent.pop(0), msgspec.Raw).copy()
                reply = msgspec.msgpack.decode(self.honest[key])
                while self.chance and history[0] == self.students and self.chance.random() < 0.3:
                    reply = damaged_data(reply, self.chance)
                    self.forged += 1
                return wire.decode_reply(msgspec.msgpack.encode(reply), reply_type)

            yield SimpleNamespace(call=call)


@pytest.mark.parametrize(
    ("id", "script", "count"),
    [
        ("perceptron", SAMPLES / "perceptron/arnaud-diallo.py", 6),
        ("perceptron", SAMPLES / "perceptron/garnier-sato.py", 6),
        ("ex30", SAMPLES / "sheet/camille-roux/ex30.py", 4),
        ("ex10", SAMPLES / "sheet/hugo-marchal/ex10.py", 4),
    ],
    ids=lambda value: getattr(value, "stem", None),
)
def test_forged_replies(course, sandbox, id, script, count):
    submission = Submission("s", {script.name: script.read_bytes()})
    forger, found = Forger(sandbox), {}
    for forger.chance in (None, *cases(count, script.name)):
        for each in grade_exercise(course, course.exercises[id], submission, forger).criteria:
            if each.status == "error":
                found[each.fault[-500:]] = each.id
    assert forger.forged > 0
    assert not found, "\n".join(found)
