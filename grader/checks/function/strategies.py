"""The uses of Hypothesis: drawing values, listing the smallest, varying them, and shrinking them.

Hypothesis makes a value from a sequence of choices (this length, that integer), and any sequence that a
strategy accepts gives a value of that strategy. Everything here works on choices, and so stays within the
inputs that the author allowed. The results are the same in every process.
"""

import heapq
import operator
import tempfile
import threading
import warnings
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from itertools import count, islice
from pathlib import Path
from random import Random
from typing import Any, NamedTuple
from unittest.mock import patch

import hypothesis
from hypothesis import configuration
from hypothesis import strategies as st
from hypothesis.control import BuildContext, current_build_context
from hypothesis.database import choices_from_bytes, choices_to_bytes
from hypothesis.errors import StopTest, Unsatisfiable
from hypothesis.internal.conjecture import providers
from hypothesis.internal.conjecture.choice import ChoiceNode, choice_from_index, choice_permitted
from hypothesis.internal.conjecture.data import ConjectureData, ConjectureResult, Status
from hypothesis.internal.conjecture.datatree import compute_max_children
from hypothesis.internal.conjecture.engine import ConjectureRunner
from hypothesis.internal.constants_ast import Constants
from hypothesis.internal.entropy import deterministic_PRNG
from hypothesis.internal.escalation import InterestingOrigin
from hypothesis.strategies._internal.collections import ListStrategy

from grader.checks.function.related import RelatedData
from grader.course.shapes import INSTANCE, Earlier, Shape, read_shape

Strategy = st.SearchStrategy[Any]

_LETTERS = "abcdefghijklmnopqrstuvwxyz"
_UNIQUE = {"distinct": repr, "set": repr}
_DRAWING = threading.Lock()
_FAILURE = InterestingOrigin.from_exception(AssertionError())
_SETTINGS = hypothesis.settings(
    hypothesis.settings.get_profile("default"),
    database=None,
    deadline=None,
    phases=[hypothesis.Phase.generate],
    suppress_health_check=list(hypothesis.HealthCheck),
)


class Generated(NamedTuple):
    value: Any
    nodes: Sequence[ChoiceNode]  # its choices, each with its bounds

    @property
    def choices(self) -> bytes:
        """Its choices in stored form, for `shrink`."""
        return choices_to_bytes(node.value for node in self.nodes)


# One entry per try, None where the strategy rejected it, so taking n entries is always a bounded effort.
Stream = Iterator[Generated | None]


def draw(strategy: Strategy, number: int, seed: int) -> list[Generated]:
    """Draws at most `number` values, and none if the strategy has no value."""
    drawn: list[Generated] = []

    @hypothesis.seed(seed)
    @hypothesis.settings(_SETTINGS, max_examples=number)
    @hypothesis.given(strategy)
    def keep(value: Any) -> None:
        drawn.append(Generated(value, current_build_context().data.nodes))

    with _isolated(), suppress(Unsatisfiable):
        keep()
    return drawn


def is_strategy(value: object) -> bool:
    return isinstance(value, st.SearchStrategy)


def take(stream: Stream, tries: int) -> list[Generated]:
    with _isolated():
        return [each for each in islice(stream, tries) if each]


def related(strategy: Strategy, seed: int) -> Stream:
    """Values whose parts resemble one another. They have no choices, since they do not follow from those."""
    random = Random(seed)
    while True:
        made = _generate(strategy, RelatedData(random))
        yield made and Generated(made.value, ())


def smallest(strategy: Strategy) -> Stream:
    """Every value of the strategy, simplest first.

    A choice has a rank (0, 1, -1, 2... for an integer), and a value's is the sum of its choices'. An entry
    of the queue keeps the choices before some position, takes a given rank there, and the simplest after
    it. It leads to the next rank at that position, and to rank 1 at each later one.
    """
    order = count()  # settles ties, so that nodes are never compared
    queue: list[tuple[int, int, Sequence[ChoiceNode], int, int]] = [(0, next(order), (), -1, 0)]
    while queue:
        total, _, nodes, position, rank = heapq.heappop(queue)
        prefix = [node.value for node in nodes[:position]]
        if nodes:
            prefix.append(choice_from_index(rank, nodes[position].type, nodes[position].constraints))
        data = ConjectureData(random=Random(0), prefix=prefix, suffix="simplest")
        yield _generate(strategy, data)
        followers = [(nodes, position, rank + 1)] if nodes else []
        followers += [(data.nodes, later, 1) for later in range(position + 1, len(data.nodes))]
        for among, place, next_rank in followers:
            node = among[place]
            if not node.was_forced and next_rank < compute_max_children(node.type, node.constraints):
                heapq.heappush(queue, (total + 1, next(order), among, place, next_rank))


def extremes(strategy: Strategy, simplest: Generated) -> Stream:
    """The simplest value with all its integers at their upper bounds, with all but one, and with just one at
    a bound.
    """
    choices = [node.value for node in simplest.nodes]
    highest = [(node.value, *bounds(node))[-1] for node in simplest.nodes]
    yield _from_choices(strategy, highest)
    for position, node in enumerate(simplest.nodes):
        if highest[position] != node.value:
            yield _from_choices(strategy, [*highest[:position], node.value, *highest[position + 1 :]])
        yield from (_from_choices(strategy, [*choices[:position], bound]) for bound in bounds(node))


def moved(strategy: Strategy, moves: Iterable[tuple[Generated, int, int]]) -> list[Generated | None]:
    """Each value with the choice at a place changed to a number. None if the strategy does not take that."""
    found = []
    with _isolated():
        for value, place, number in moves:
            choices = [number if at == place else node.value for at, node in enumerate(value.nodes)]
            made = _from_choices(strategy, choices)
            found.append(
                made if made and made.nodes[place : place + 1] and made.nodes[place].value == number else None
            )
    return found


def neighbours(
    strategy: Strategy, parents: Sequence[Generated], constants: Collection[float], seed: int = 0
) -> Stream:
    """Variations of the `parents`, with a number or a few moved to where a boundary is likely."""
    random, ordered, tried = Random(seed), sorted(constants), set[tuple[Any, ...]]()
    while True:
        for _ in range(5):  # it is much quicker to pass over a repeat than to make its value
            nodes = random.choice(parents).nodes
            choices = [node.value for node in nodes]
            places = [place for place, node in enumerate(nodes) if node.type in ("integer", "float")]
            for place in random.sample(places, min(len(places), random.choice((1, 1, 1, 2, 3)))):
                others = [choices[other] for other in places if other != place]
                choices[place] = _likely_boundary(nodes[place], others, ordered, random)
            if tuple(choices) not in tried:
                break
        tried.add(tuple(choices))
        yield _generate(strategy, ConjectureData(random=random, prefix=choices, on_misalignment="fresh"))


def _likely_boundary(
    node: ChoiceNode, others: Sequence[Any], constants: Sequence[float], random: Random
) -> Any:
    """A likely boundary for a choice: a bound, another number in the example, a constant of the reference or
    its multiple, or one off.
    """
    current: Any = node.value
    likely = [*bounds(node), *random.sample(others, min(len(others), 2))]
    for constant in random.sample(constants, min(len(constants), 4)):
        # The shape `float` chooses an integer, and divides it by a power of ten.
        likely += [constant, -constant, *(constant * 10**decimals for decimals in range(1, 5))]
        likely += [current - current % constant] if constant else []
    offset = random.choice((0, 0, 0, 0, 1, -1))
    shifted = [each + offset for each in likely if abs(each) < 2**128]
    numbers = dict.fromkeys(round(each) if node.type == "integer" else float(each) for each in shifted)
    permitted = [each for each in numbers if each != current and choice_permitted(each, node.constraints)]
    return random.choice(permitted or [current])


def bounds(node: ChoiceNode) -> list[int]:
    limits: Mapping[str, Any] = node.constraints if node.type == "integer" and not node.was_forced else {}
    return [limits[name] for name in ("min_value", "max_value") if limits.get(name) is not None]


class _EnoughError(Exception):
    pass


def shrink(strategy: Strategy, choices: bytes, fails: Callable[[Any], bool], tries: int) -> Generated | None:
    """The simplest value found that `fails`, starting from the choices of one that does. None if that one
    does not fail.
    """
    calls = count(1)

    def test(data: ConjectureData) -> None:
        try:
            value = _value(strategy, data)
        except Exception:
            data.mark_invalid()
        if next(calls) > tries:
            raise _EnoughError
        if fails(value):
            data.mark_interesting(_FAILURE)

    with _isolated():
        runner = ConjectureRunner(test, settings=_SETTINGS, random=Random(0), ignore_limits=True)
        start = runner.cached_test_function(choices_from_bytes(choices) or ())
        if not isinstance(start, ConjectureResult) or start.status is not Status.INTERESTING:
            return None
        shrinker = runner.new_shrinker(start, lambda data: data.status is Status.INTERESTING)
        with suppress(_EnoughError):
            shrinker.shrink()
        return _generate(strategy, ConjectureData.for_choices(shrinker.shrink_target.choices))


def _from_choices(strategy: Strategy, first: Sequence[Any]) -> Generated | None:
    """The value for these choices, followed by the simplest."""
    return _generate(strategy, ConjectureData(random=Random(0), prefix=first, suffix="simplest"))


def _generate(strategy: Strategy, data: ConjectureData) -> Generated | None:
    """The value for these choices. None if the strategy rejects them or crashes on them."""
    try:
        return Generated(_value(strategy, data), data.nodes)
    except (Exception, StopTest):
        return None


def _value(strategy: Strategy, data: ConjectureData) -> Any:
    with BuildContext(data, wrapped_test=_value):
        return data.draw(strategy)


@contextmanager
def _isolated() -> Iterator[None]:
    """Stops Hypothesis from drawing constants out of the loaded modules, and from writing in the working
    folder.
    """
    with (
        _DRAWING,
        tempfile.TemporaryDirectory() as folder,
        patch.object(configuration, "__hypothesis_home_directory", Path(folder)),
        patch.object(providers, "_get_local_constants", Constants),
        patch.object(providers, "CONSTANTS_CACHE", {}),
        warnings.catch_warnings(action="ignore"),
        deterministic_PRNG(),
    ):
        yield


def of_shapes(
    shapes: Mapping[str, str], instance: Strategy | None = None
) -> st.SearchStrategy[dict[str, Any]]:
    parsed = {name: read_shape(text, shapes) for name, text in shapes.items()}
    independent: dict[str, Strategy] = {}  # those with no earlier argument as a bound are built once
    for name, shape in parsed.items():
        with suppress(KeyError):
            independent[name] = (
                instance if instance is not None and shape.kind == INSTANCE else _strategy(shape, {})
            )

    @st.composite
    def arguments(draw: st.DrawFn) -> dict[str, Any]:
        values: dict[str, Any] = {}
        for name, shape in parsed.items():
            values[name] = draw(independent[name] if name in independent else _strategy(shape, values))
        return values

    return arguments()


def of_operations(
    constructor: Mapping[str, str | None],
    methods: Mapping[str, Mapping[str, str | None]],
    most: int,
    *,
    in_stretches: bool = False,
) -> Strategy:
    """The strategy for a class: a constructor's arguments and a list of operations, optionally followed by a
    second object's.

    Operations picked evenly tend to undo one another, so methods that take arguments come first. With
    `in_stretches`, the list is always full, and each stretch of it has only some of the methods.
    """

    def operations(names: Collection[str], length: int) -> Strategy:
        if not names or not length:
            return st.just([])
        lists = ListStrategy(st.one_of([operation[name] for name in names]), max_size=length)
        lists.average_size = 0.75 * length  # Hypothesis would aim lower, too low to fill most containers
        return lists

    def shaped(arguments: Mapping[str, str | None], instance: Strategy | None = None) -> Strategy:
        return of_shapes({name: str(text) for name, text in arguments.items()}, instance)

    new = shaped(constructor)
    operation = {name: st.tuples(st.just(name), shaped(shapes, new)) for name, shapes in methods.items()}
    filling, few = [name for name in methods if methods[name]], max(1, most // 4)

    def stretches(random: Random) -> Strategy:
        picked: list[str] = []
        while methods and len(picked) < most:
            among = list(methods) if picked or not filling else filling
            picked += random.choices(
                random.sample(among, random.randint(1, len(among))), k=random.randint(3, 10)
            )
        return st.tuples(*(operation[name] for name in picked[:most]))

    if in_stretches:
        return st.tuples(new, st.randoms(use_true_random=True).flatmap(stretches), st.none())
    first = st.builds(operator.add, operations(filling, most // 3), operations(methods, most - most // 3))
    return st.tuples(
        new, first, st.none() | st.tuples(new, operations(methods, few), operations(methods, few))
    )


def _strategy(shape: Shape, earlier: Mapping[str, Any]) -> Strategy:
    def part(value: Any) -> Any:
        if isinstance(value, Earlier):
            return (len(earlier[value.name]) if value.length else earlier[value.name]) + value.offset
        return _strategy(value, earlier) if isinstance(value, Shape) else value

    match shape.kind, [part(each) for each in shape.parts]:
        case "int" | "float", [low, high, *_] if low > high:  # as for an index of an empty list
            return st.nothing()
        case "int", [low, high]:
            return st.integers(low, high)
        case "float", [low, high, *rest]:
            # Short decimals read well, and keep right programs from differing by a rounding error.
            scale = 10 ** (rest[0] if rest else 2)
            steps = st.integers(round(low * scale), round(high * scale))
            return steps.map(lambda step: float(min(high, max(low, step / scale))))
        case "text", [low, high, *rest]:
            letters = st.sampled_from(rest[0] if rest else _LETTERS)
            return st.lists(letters, min_size=low, max_size=high).map("".join)
        case "list" | "distinct" | "set" as kind, [item, *sizes]:
            lists = st.lists(item, min_size=sizes[0], max_size=sizes[-1], unique_by=_UNIQUE.get(kind))
            return lists.map(set) if kind == "set" else lists
        case "dict", [key, item, *sizes]:
            return st.dictionaries(key, item, min_size=sizes[0], max_size=sizes[-1])
        case "sorted", [items]:
            return st.builds(sorted, items)
        case "tupled", [items]:
            return st.builds(lambda each: tuple(sorted(each) if isinstance(each, set) else each), items)
        case "joined", [items, *rest]:
            return st.builds(lambda each: (rest[0] if rest else " ").join(map(str, each)), items)
        case "tuple", parts:
            return st.tuples(*parts)
        case "either", parts:
            return st.one_of(parts)
        case "choice" | "function", parts:
            return st.sampled_from(parts)
    return st.booleans()
