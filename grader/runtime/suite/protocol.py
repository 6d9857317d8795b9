"""The messages that the grader and the suite's child exchange."""

from fnmatch import fnmatchcase
from typing import ClassVar, Literal

from msgspec import Struct

from grader.runtime.protocol import RunError

COMPARED = "__compared__"  # compiled into the suite's `assert` statements, to note both sides
REAL_CLASS = "__real_class__"  # likewise, into its comparisons of types


def matches(test: str, pattern: str) -> bool:
    """`Class.test_name[case]` is matched whole, or by its class, its function, or both."""
    name, bracket, case = test.partition("[")
    names = {name, *name.split(".")}
    names |= {each + bracket + case for each in names}
    return any(fnmatchcase(each, pattern.replace("[", "[[]")) for each in names)


class CriterionTests(Struct, frozen=True):
    """The tests of one criterion."""

    include: tuple[str, ...]
    exclude: tuple[str, ...]

    def takes(self, test: str) -> bool:
        return any(matches(test, each) for each in self.include) and not any(
            matches(test, each) for each in self.exclude
        )


class SuiteModule(Struct, frozen=True):
    name: str
    file: str
    code: bytes  # marshalled; it comes from the course


class RunSuite(Struct, frozen=True, tag=True, array_like=True):
    suite: SuiteModule
    conftest: SuiteModule | None
    support: tuple[SuiteModule, ...]  # the exercise's `files`, which the student's program can import too
    program: str  # the name of the module that the student was asked for
    modules: tuple[str, ...]  # the names of all the student's modules
    selections: tuple[CriterionTests, ...]
    steps: int  # for each test
    done: tuple[str, ...] = ()  # tests that an earlier child ran


class Connect(Struct, frozen=True):
    """Makes the student's child ready to serve a suite."""

    handler: ClassVar[str] = "grader.runtime.suite.program:connect"

    program: str
    modules: tuple[str, ...]
    support: tuple[str, ...]


class Exchange(Struct, frozen=True, array_like=True):
    """A packet for the student's child. The reply is a packet too."""

    handler: ClassVar[str] = "grader.runtime.suite.program:answer"

    data: bytes


class Relay(Struct, frozen=True, tag=True, array_like=True):
    """A packet from or for the suite's child, which the grader passes on unread."""

    data: bytes


class ProgramEnded(Struct, frozen=True, tag=True, array_like=True):
    """Sent in place of the packet that the suite is waiting for, when the student's child has ended."""

    error: RunError


class Activity(Struct, omit_defaults=True):
    """What the student's code did since its last packet, besides what that packet carries."""

    stdout: str = ""
    stderr: str = ""
    logged: list[tuple[str, int, str, bool]] = []  # logger, level, text, and whether it set its own level
    warned: list[int] = []  # the number of each warning, as an object
    place: tuple[str, int] | None = None  # where it returned
    raised: RunError | None = None
    halted: RunError | None = None
    loading: RunError | None = None  # what kept its module from being imported
    lack: RunError | None = None  # a statement that was passed over, for something that this machine lacks
    cannot_cross: str = ""


class TestResult(Struct, frozen=True, omit_defaults=True):
    """One test's result. For anything but a pass or a failed assertion, `cause` names the message that
    explains it.
    """

    name: str
    outcome: Literal["pass", "fail", "skip", "review", "error"]
    cause: str = ""
    detail: str = ""
    error: RunError | None = None  # in the student's code
    line: int = 0  # of the suite, where it failed
    calls: tuple[str, ...] = ()
    got: str | None = None
    expected: str | None = None
    place: tuple[str, int] | None = None  # where the student's code last returned


class SuiteResults(Struct, frozen=True, tag=True, array_like=True):
    tests: tuple[TestResult, ...]
    collection: TestResult | None = None  # why there is no test, if the suite could not even be imported
    unfinished: bool = False  # the student's child ended during the last of these tests
    used_surroundings: bool = False  # it used a file or the environment, besides what the packets carried
