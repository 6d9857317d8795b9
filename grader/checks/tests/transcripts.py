"""Remembers what a suite asked of the programs that passed it, and what they replied.

A suite that looks at nothing but those replies will ask the same of the next program, and pass it too if it
replies alike. So the grader asks the questions itself, one by one, and starts pytest only at the first new
reply. A program sees exactly what it would see in a full run.
"""

import ast
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field
from typing import Any

import msgspec
from msgspec import Raw, Struct
from msgspec.structs import replace

from grader.model.imports import imports_in
from grader.model.syntax import walk
from grader.runtime.objects.proxies import SPECIAL, ClassOutline
from grader.runtime.suite.protocol import Activity, ProgramEnded, Relay, RunSuite, SuiteResults

Answer = Relay | ProgramEnded
Exchanges = list[tuple[Relay, Answer]]
Ask = Callable[[Relay], Answer]  # the program
Tell = Callable[[RunSuite | Answer], Relay | SuiteResults]  # the suite

_MOST_BYTES = 20_000_000  # that are remembered for one suite
_LONGEST_REPLY = 200_000  # bytes; a hostile one takes many times its size to decode
_TURN_BYTES = 500  # what a turn takes besides its packets
# With these modules, a suite can reach a clock or the disk only through `_OUTWARD_NAMES`, or in a way that
# its child reports as `used_surroundings`.
_INWARD_MODULES = """
    __future__ abc array ast bisect builtins calendar cmath collections contextlib copy dataclasses datetime
    decimal enum fractions functools heapq hypothesis inspect io itertools json math numbers numpy operator
    pandas pprint pytest random re statistics string sys textwrap types typing unicodedata unittest warnings
"""
_OUTWARD_NAMES = """
    now utcnow today deadline tmp_path tmp_path_factory tmpdir tmpdir_factory importorskip __import__ exec
    eval IsolatedAsyncioTestCase ThreadingMock
"""


class _Packet(Struct, array_like=True):
    """A `link.Packet`, with only the parts decoded that `Transcripts` looks into."""

    kind: str
    body: Raw
    notice: bytes
    definitions: list[list[Raw]]
    contents: Raw
    dropped: Raw


_decode_packet = msgspec.msgpack.Decoder(_Packet).decode
_decode_activity = msgspec.msgpack.Decoder(Activity).decode
_decode_outline = msgspec.msgpack.Decoder(ClassOutline).decode
_CLASS = Raw(msgspec.msgpack.encode("class"))


@dataclass
class _Turn:
    said: Relay | SuiteResults
    following: dict[bytes, "_Turn"] = field(default_factory=dict)  # by the gist of the answer


def words_if_inward(sources: Sequence[bytes], own: Collection[str]) -> frozenset[str] | None:
    """Every name and string in a suite's files. None if it may look at more than a program's replies, such
    as the time that they take. `own` are the modules of the exercise.
    """
    trees = [ast.parse(source) for source in sources]
    imported = {each.dotted.partition(".")[0] for tree in trees for each in imports_in(tree)}
    values = (value for node in walk(*trees) for value in vars(node).values())
    words = frozenset(value for value in values if isinstance(value, str))
    is_inward = imported <= {*_INWARD_MODULES.split(), *own} and words.isdisjoint(_OUTWARD_NAMES.split())
    return words if is_inward else None


class Transcripts:
    """The passing runs of one suite, as a tree that branches where programs replied differently.

    `words` are those of `words_if_inward`. With None, nothing is ever remembered.
    """

    def __init__(self, words: frozenset[str] | None) -> None:
        self._methods = SPECIAL | (words or set())
        self._room = 0 if words is None else _MOST_BYTES
        self._first: dict[bytes, _Turn] = {}

    def follow(self, ask: Ask) -> tuple[Exchanges, SuiteResults | None]:
        """Questions a program for as long as its replies are known. If all are, gives the suite's results."""
        exchanges, turn = Exchanges(), self._first.get(b"")
        while turn:
            if isinstance(turn.said, SuiteResults):
                return exchanges, turn.said
            exchanges.append((turn.said, answer := ask(turn.said)))
            turn = turn.following.get(self._gist(answer))
        return exchanges, None

    def run(self, request: RunSuite, tell: Tell, ask: Ask, exchanges: Exchanges) -> SuiteResults | None:
        """Runs the suite itself, which is first told the replies in the `exchanges` that `follow` made.

        None if it asks anything else than before, as one that draws at random without a seed does. The
        program must then start again, and nothing more is remembered.
        """
        said, room = tell(request), self._room
        for question, answer in exchanges:
            if said != question:
                self._room, self._first = 0, {}
                return None
            said = tell(answer)
        while isinstance(said, Relay):
            answer = ask(said)
            room -= _TURN_BYTES + len(said.data) + (len(answer.data) if isinstance(answer, Relay) else 0)
            if room > 0:
                exchanges.append((said, answer))
            said = tell(answer)
        # A failure's feedback is particular to its program.
        passes = not said.collection and all(test.outcome in ("pass", "skip") for test in said.tests)
        if room > 0 and passes and not said.unfinished and not said.used_surroundings:
            self._remember(exchanges, said, room)
        return said

    def _remember(self, exchanges: Exchanges, results: SuiteResults, room: int) -> None:
        if all(gists := [self._gist(answer) for _, answer in exchanges]):
            turns, self._room = self._first, room - _TURN_BYTES * len(results.tests)
            sayings: list[Relay | SuiteResults] = [*(question for question, _ in exchanges), results]
            for gist, said in zip([b"", *gists], sayings, strict=True):
                turns = turns.setdefault(gist, _Turn(said)).following

    def _gist(self, answer: Answer) -> bytes:
        """A reply without what no passing test can depend on: the program's line numbers, and the names of
        methods that the suite never mentions. Empty for one that is not to be remembered.
        """
        if isinstance(answer, ProgramEnded) or len(answer.data) > _LONGEST_REPLY:
            return b""
        try:
            packet = _decode_packet(answer.data)
            activity = _decode_activity(packet.notice)
            activity.place = None
            activity.raised = activity.raised and replace(activity.raised, file="", line=0)
            definitions = [self._general(each) for each in packet.definitions]
        except (ValueError, RecursionError):  # the suite's child will deal with it
            return b""
        return msgspec.msgpack.encode(
            (packet.kind, packet.body, activity, definitions, packet.contents, packet.dropped)
        )

    def _general(self, definition: list[Raw]) -> list[Any]:
        if len(definition) != 3 or definition[1] != _CLASS:
            return definition
        outline = _decode_outline(definition[2])
        outline.methods = [name for name in outline.methods if name in self._methods]
        return [*definition[:2], outline]
