from types import SimpleNamespace

import pytest

from grader.intake.gather import IntakeRequest, gather
from grader.intake.roster import Roster
from grader.model.submission import Student
from tests.support import mbox

NAMES = ("Ana Blanc", "Ben Costa", "Cléo Da Silva", "Dan Evans", "Eva Blanchard")
STUDENTS = [Student(name, f"{name[:3].lower().replace('é', 'e')}@example.org") for name in NAMES]


@pytest.fixture
def take():
    """Reads sources with a roster of ana, ben, cle, dan and eva, unless told otherwise."""

    def take(*sources, **settings):
        with gather(
            IntakeRequest(list(map(str, sources)), **{"roster": Roster(STUDENTS), **settings})
        ) as intake:
            work = list(intake.submissions())
        return SimpleNamespace(
            work=work,
            intake=intake,
            groups={s.origin.source.strip("<>").replace("@example.org", ""): _members(s) for s in work},
            aside={
                a.origin.source.strip("<>").replace("@example.org", ""): a.reason for a in intake.set_aside
            },
            conflicts=[conflict.student.email[:3] for conflict in intake.conflicts],
        )

    return take


@pytest.fixture
def inbox(take, tmp_path):
    """Reads these messages as a mailbox."""
    return lambda *messages, **settings: take(mbox(tmp_path / "inbox.mbox", *messages), **settings)


def _members(submission):
    return " ".join(sorted(student.email.partition("@")[0] for student in submission.students))
