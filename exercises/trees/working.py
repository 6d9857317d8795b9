"""Samples from a spec's tables, and the questions that several exercises ask about them."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import islice, pairwise
from math import e

from exercises.kinds.trees import BuiltTree
from grader.authoring import Answer, Grid, Number, Numbers, Table, localised, say
from reference import trees
from reference.decisions import best
from reference.samples import Sample
from reference.trees import Impurity, Tree

Branches = Mapping[str, Sequence[str]]

WRONG_ENTROPIES: Mapping[str, Impurity] = {
    "natural-log": partial(trees.entropy, base=e),
    "decimal-log": partial(trees.entropy, base=10),
}
WRONG_GINIS: Mapping[str, Impurity] = {"halved-gini": lambda counts: trees.gini(counts) / 2}
CLOSE = 0.005  # between two gains, a gap that working to three decimals could hide


def sample_of(
    grid: Grid, branches: Branches, classes: Sequence[str], rows: Sequence[str] | None = None
) -> Sample:
    """The class is in the last column. `rows` selects by the first, and a column `n` repeats its row."""
    records = [record for record in grid.records() if rows is None or record[grid.header[0]] in rows]
    return Sample([r for r in records for _ in range(int(r.get("n", 1)))], branches, grid.header[-1], classes)


def kind_of(sample: Sample) -> BuiltTree:
    return BuiltTree(sample.attributes, sample.classes)


def settled(tree: Tree) -> list[Tree]:
    return list(islice(trees.settlements(tree), 200))


def are_close(values: Iterable[float]) -> bool:
    return any(high - low < CLOSE for low, high in pairwise(sorted(values)))


def is_clear(sample: Sample, tolerated: int = 0) -> bool:
    """Whether the greedy tree has no empty branch, and each of its tests wins by a visible margin."""
    counts = sample.counts()
    if not sample.attributes or len(sample.examples) - max(counts.values()) <= tolerated:
        return len(best(counts)) == 1
    scores = {name: trees.gain(sample, name) for name in sample.attributes}
    if are_close(sorted(scores.values())[-2:]):
        return False
    (test,) = trees.highest(scores)
    left = {name: values for name, values in sample.attributes.items() if name != test}
    return all(is_clear(replace(part, attributes=left), tolerated) for part in sample.split(test))


def gains_table(sample: Sample, path: Sequence[str] = (), measure: Impurity = trees.entropy) -> Table:
    rows = []
    for name, values in sample.attributes.items():
        parts = [(v, part) for v, part in zip(values, sample.split(name), strict=True) if part.examples]
        if len(parts) > 1:
            counts = ", ".join(f"{v} ({'/'.join(map(str, part.counts().values()))})" for v, part in parts)
            rows.append((name, localised(counts), round(trees.gain(sample, name, measure), 4)))
    place = say("tree.below", path=tuple(path)) if path else say("tree.root")
    title = say("trees.gains", place=place, impurity=trees.impurity(sample, measure))
    return Table(
        title,
        (say("trees.attribute"), say("trees.counts", classes="/".join(sample.classes)), "Gain"),
        tuple(rows),
    )


def gains(
    sample: Sample, measure: Impurity = trees.entropy, wrong: Mapping[str, Impurity] = WRONG_ENTROPIES
) -> Answer:
    def under(each: Impurity) -> list[float]:
        return [trees.gain(sample, name, each) for name in sample.attributes]

    slips = {id: under(each) for id, each in wrong.items()}
    slips["remainder-for-gain"] = [trees.impurity(sample, measure) - gain for gain in under(measure)]
    return Answer(
        Numbers(tuple(sample.attributes), chained=True),
        under(measure),
        (),
        slips,
        [gains_table(sample, (), measure)],
        are_close([0, *under(measure)]),
    )


def greedy(sample: Sample, tolerated: int = 0) -> Answer:
    def choices(tree: Tree, part: Sample, path: tuple[str, ...]) -> Iterator[Table]:
        if tree.children:
            yield gains_table(part, path)
            for value, child in zip(sample.attributes[tree.label], tree.children, strict=True):
                yield from choices(child, part.where(tree.label, value), (*path, f"{tree.label} = {value}"))

    tree = trees.grow(sample, tolerated=tolerated)
    return Answer(
        kind_of(sample),
        tree,
        steps=list(choices(tree, sample, ())),
        close_call=not is_clear(sample, tolerated),
    )


def error_of(tree: Tree, sample: Sample) -> Answer:
    error, *others = dict.fromkeys(trees.error(each, sample) for each in settled(tree))
    wrong = tuple(next(iter(example.values())) for example in trees.misclassified(tree, sample))
    step = (
        say("trees.misclassified", rows=wrong, size=len(sample.examples)) if wrong else say("trees.perfect")
    )
    return Answer(Number(rate=True), error, others, {"accuracy": 1 - error}, [step])
