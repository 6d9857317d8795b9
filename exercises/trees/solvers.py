"""The answers of the exercises on decision trees, from their data."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import product
from typing import Any

from exercises.bayes.solvers import three_rules
from exercises.kinds.trees import EquivalentTree, TypedTree
from exercises.trees.working import (
    WRONG_ENTROPIES,
    WRONG_GINIS,
    Branches,
    are_close,
    error_of,
    gains,
    gains_table,
    greedy,
    kind_of,
    sample_of,
    settled,
)
from grader.authoring import (
    Answer,
    Boolean,
    Choice,
    Diagram,
    Edge,
    Exact,
    Grid,
    Node,
    Number,
    Numbers,
    Rule,
    Scalar,
    Table,
    UnreadableError,
    Verbatim,
    Words,
    say,
)
from reference import naive_bayes, pruning, samples, trees
from reference.decisions import best
from reference.samples import Sample
from reference.trees import Tree

Answers = dict[str, Answer]
Cuts = dict[str, dict[str, Exact]]  # for each numeric attribute, its values with their upper bounds


def _given(text: str, sample: Sample) -> Tree:
    def convert(tree: TypedTree) -> Tree:
        return Tree(tree.label, tuple(map(convert, tree.children)))

    try:
        return convert(kind_of(sample).read(text))
    except UnreadableError:
        raise ValueError(f"{text} is not a tree over this sample") from None


def _discretised(golf: Grid, cuts: Cuts, branches: Branches, classes: list[str]) -> Sample:
    def value(name: str, cell: str) -> str:
        if name not in cuts:
            return cell
        (above,) = set(branches[name]) - set(cuts[name])
        return min(
            (v for v, bound in cuts[name].items() if Fraction(cell) <= bound),
            key=cuts[name].__getitem__,
            default=above,
        )

    rows = tuple(tuple(map(value, golf.header, row)) for row in golf.rows)
    return sample_of(Grid(golf.header, rows), branches, classes)


def apparent_errors(
    golf: Grid, cuts: Cuts, branches: Branches, classes: list[str], given: dict[str, str]
) -> Answers:
    sample = _discretised(golf, cuts, branches, classes)
    return {f"error_{name}": error_of(_given(text, sample), sample) for name, text in given.items()}


def imposed_orders(
    table: Grid,
    branches: Branches,
    classes: list[str],
    training: list[str],
    extended: list[str],
    test: list[str],
    orders: dict[str, list[str]],
    given: dict[str, str],
) -> Answers:
    sets = [sample_of(table, branches, classes, rows) for rows in (training, test, None)]
    grown = {name: trees.grow(sets[0], trees.in_order(order)) for name, order in orders.items()}
    answers = {name: Answer(kind_of(sets[0]), tree) for name, tree in grown.items()}
    for name, tree in (grown | {name: _given(text, sets[0]) for name, text in given.items()}).items():
        errors, *others = ([trees.error(each, part) for part in sets] for each in settled(tree))
        steps = [step for part in sets for step in error_of(tree, part).steps]
        answers[f"errors_{name}"] = Answer(
            Numbers(("training", "test", "total")),
            errors,
            others,
            {"accuracy": [1 - e for e in errors]},
            steps,
        )
    return answers | {"q3_perfect_exists": _perfect_exists(sample_of(table, branches, classes, extended))}


def _perfect_exists(sample: Sample) -> Answer:
    exists = sample.is_consistent()
    return Answer(Boolean(), exists, steps=[say("trees.consistent" if exists else "trees.inconsistent")])


def impurities(table: Grid, branches: Branches, classes: list[str], aliases: dict[str, str]) -> Answers:
    sample = sample_of(table, branches, classes)
    first, second = branches
    below = sample.split(first)
    nodes = dict(zip(("ε", "1", "2", "11", "12"), (sample, *below, *below[0].split(second)), strict=True))
    counts = Table(
        say("trees.nodes"),
        ("", *classes),
        tuple((name, *node.counts().values()) for name, node in nodes.items()),
    )
    kind = Numbers(tuple(f"i({name})" for name in nodes), chained=True)
    answers = {
        "best_attribute": Answer(Choice(tuple(branches), aliases), trees.by_gain(sample, list(branches)))
    }
    measures: dict[str, trees.Impurity] = {"gini": trees.gini, "entropy": trees.entropy}
    for (name, measure), wrong in zip(measures.items(), (WRONG_GINIS, WRONG_ENTROPIES), strict=True):
        slips = {id: [trees.impurity(node, each) for node in nodes.values()] for id, each in wrong.items()}
        answers[name] = Answer(
            kind, [trees.impurity(node, measure) for node in nodes.values()], (), slips, [counts]
        )
        answers[f"gains_{name}"] = gains(sample, measure, wrong)
    return answers


def golf_tree(golf: Grid, cuts: Cuts, branches: Branches, classes: list[str]) -> Answers:
    sample = _discretised(golf, cuts, branches, classes)
    return {"root_gains": gains(sample), "tree": greedy(sample)}


def identifier(golf: Grid, cuts: Cuts, branches: Branches, classes: list[str]) -> Answers:
    num = golf.header[0]
    sample = _discretised(golf, cuts, {num: [row[0] for row in golf.rows], **branches}, classes)
    ratios = {name: trees.gain_ratio(sample, name) for name in sample.attributes}
    rows: tuple[tuple[Scalar, ...], ...] = tuple(
        (a, *(round(f(sample, a), 4) for f in (trees.gain, trees.split_information, trees.gain_ratio)))
        for a in ratios
    )
    table = Table(say("tree.root"), (say("trees.attribute"), "Gain", "SplitInfo", "GainRatio"), rows)
    slips = {id: trees.gain(sample, num, measure) for id, measure in WRONG_ENTROPIES.items()}
    return {
        "gain_num": Answer(Number(chained=True), trees.gain(sample, num), slips=slips),
        "tree": greedy(sample),
        "gain_ratios": Answer(Numbers(tuple(ratios), chained=True), [*ratios.values()], steps=[table]),
        "gain_ratio_solves": Answer(
            Boolean(), num not in trees.highest(ratios), close_call=are_close(sorted(ratios.values())[-2:])
        ),
    }


def no_gain(table: Grid, branches: Branches, classes: list[str]) -> Answers:
    sample = sample_of(table, branches, classes)
    tree, leaf = trees.grow(sample), Tree(best(sample.counts())[0])
    (other,) = set(branches) - {tree.label}
    parts = sample.split(tree.label)
    gain, *others = (trees.gain(part, other) for part in parts)
    slips = {id: trees.gain(parts[0], other, measure) for id, measure in WRONG_ENTROPIES.items()}
    return {
        "root_gains": gains(sample),
        "should_stop": Answer(Boolean(), trees.error(tree, sample) >= trees.error(leaf, sample)),
        "second_gain": Answer(
            Number(),
            gain,
            others,
            slips,
            [gains_table(parts[0], [f"{tree.label} = {branches[tree.label][0]}"])],
        ),
        "tree": Answer(EquivalentTree(branches, classes), tree),
    }


def bank(training: Grid, test: Grid, branches: Branches, classes: list[str]) -> Answers:
    sample, unseen = sample_of(training, branches, classes), sample_of(test, branches, classes)
    scores = {example[test.header[0]]: naive_bayes.scores(sample, example) for example in unseen.examples}
    predictions = {row: best(each) for row, each in scores.items()}
    error, *others = dict.fromkeys(
        Fraction(
            sum(k != e[sample.target] for k, e in zip(chosen, unseen.examples, strict=True)), len(chosen)
        )
        for chosen in product(*predictions.values())
    )
    table = Table(
        say("trees.scores"),
        ("", *classes),
        tuple((row, *map(float, each.values())) for row, each in scores.items()),
    )
    tree = greedy(sample)
    return {
        "bayes_predictions": Answer(Rule(tuple(predictions), tuple(classes)), predictions, steps=[table]),
        "bayes_test_error": Answer(Number(rate=True), error, others, {"accuracy": 1 - error}),
        "root_gains": gains(sample),
        "tree": tree,
        "tree_test_error": error_of(tree.value, unseen),
    }


def missing_values(
    table: Grid, branches: Branches, classes: list[str], incomplete: str, tolerated: int
) -> Answers:
    sample, values = sample_of(table, branches, classes), tuple(branches[incomplete])
    overall, by_class = (samples.fill_missing(sample, incomplete, by_class=each) for each in (False, True))
    filled = {
        after[table.header[0]]: (after[incomplete],)
        for before, after in zip(sample.examples, by_class.examples, strict=True)
        if before != after
    }
    answers = {
        "q1_value": Answer(Choice(values), samples.commonest(sample, incomplete)),
        "q2_values": Answer(Rule(tuple(filled), values), filled),
    }
    for name, each in (("q1", overall), ("q2", by_class)):
        answers[f"{name}_perfect_exists"] = _perfect_exists(each)
        answers[f"{name}_root_gains"] = gains(each)
        answers[f"{name}_tree"] = greedy(each, tolerated)
    answers["q1_tree"] = replace(answers["q1_tree"], slips={"grown-too-far": trees.grow(overall)})
    return answers


def sunburn(
    table: Grid, branches: Branches, classes: list[str], alone: str, aliases: dict[str, str]
) -> Answers:
    sample = sample_of(table, branches, classes)
    population, tree = samples.population(sample, alone), greedy(sample)
    rules = trees.rules(tree.value, branches)
    spare = [trees.removable(conditions, k, sample) for conditions, k in rules]
    if not any(spare):
        raise ValueError("no rule of this tree has a condition that can be dropped")
    shorter = [trees.without(c, names[0]) if names else c for (c, _), names in zip(rules, spare, strict=True)]
    full, simplified = (
        "\n".join(
            f"{' ∧ '.join(f'{a} = {v}' for a, v in c.items())} → {k}"
            for c, (_, k) in zip(each, rules, strict=True)
        )
        for each in ([conditions for conditions, _ in rules], shorter)
    )
    listings = [Verbatim(say("trees.full-rules"), full), Verbatim(say("trees.rules"), simplified)]
    kind = Numbers(("P(k)", *(f"P({value}/k)" for value in branches[alone])))
    estimates = {
        f"estimates_{k}": Answer(kind, [population.priors[k], *population.likelihoods[k].values()])
        for k in classes
    }
    return (
        three_rules(population)
        | estimates
        | {
            "root_gains": gains(sample),
            "tree": replace(tree, kind=replace(kind_of(sample), aliases=aliases)),
            "q3_rules": Answer(Boolean(), None, steps=listings),
            "q3_dropped_attribute": Answer(
                Choice(tuple(branches), aliases), [name for names in spare for name in names]
            ),
            "q3_is_tree": Answer(Boolean(), trees.are_paths(shorter, branches), steps=[say("trees.paths")]),
        }
    )


def _drawn(title: Words, root: pruning.Node, tests: Sequence[str]) -> Diagram:
    """`tests` gives the attribute that is tested at each depth."""
    nodes: list[Node] = []
    edges: list[Edge] = []

    def add(node: pruning.Node, depth: int) -> None:
        index, leaf = len(nodes), f"{best(node.counts)[0]} ({node.errors} ; {node.size})"
        nodes.append(Node(tests[depth], depth) if node.branches else Node(leaf, depth, "round"))
        for value, child in node.branches.items():
            edges.append(Edge(index, len(nodes), value))
            add(child, depth + 1)

    add(root, 0)
    return Diagram(title, tuple(nodes), tuple(edges))


def pessimistic(leaves: Grid, printed: Grid, confidence: float) -> Answers:
    """A row of `leaves` is a path, with `-` where it has ended, then its class, E and N."""
    classes = {row[-3] for row in leaves.rows}

    def build(rows: list[tuple[str, ...]], depth: int) -> pruning.Node:
        counts: Counter[str] = Counter()
        for *_, k, errors, size in rows:
            counts.update({k: int(size) - int(errors), min(classes - {k}, default="other"): int(errors)})
        values = dict.fromkeys(row[depth] for row in rows) if len(rows) > 1 else {}
        return pruning.Node(
            counts, {v: build([row for row in rows if row[depth] == v], depth + 1) for v in values}
        )

    def exact(errors: int, size: int) -> float:
        return pruning.pessimistic_error(errors, size, confidence)

    table = {(int(errors), int(size)): float(p) for errors, size, p in printed.rows}
    for pair, p in table.items():
        if abs(p - exact(*pair)) > 0.001:
            raise ValueError(f"p{pair} is {exact(*pair):.3f}, not {p}")

    def rounded(errors: int, size: int) -> float:
        return table.get((errors, size)) or exact(errors, size)

    def estimated(node: pruning.Node, *steps: Any) -> Answer:
        value, other = (pruning.estimated_error(node, each) for each in (rounded, exact))
        return Answer(Number(rate=True), value, [other], {"count-for-rate": value * node.size}, steps)

    def verdict(node: pruning.Node) -> Answer:
        leaf, kept = rounded(node.errors, node.size), pruning.estimated_error(node, rounded)
        step = say("trees.prune", errors=node.errors, size=node.size, leaf=leaf, kept=kept)
        is_pruned = not pruning.prune(node, rounded).branches
        # A student may compare with the branches as they stand, or once they are pruned themselves.
        below = replace(
            node, branches={v: pruning.prune(child, rounded) for v, child in node.branches.items()}
        )
        gaps = [each - leaf for each in (kept, pruning.estimated_error(below, rounded))]
        return Answer(Boolean(), is_pruned, steps=[step], close_call=min(gaps) < 0.003 and max(gaps) > -0.003)

    root = build(list(leaves.rows), 0)
    subtree = max(root.branches.values(), key=lambda node: len(node.branches))

    def listed(kept: list[tuple[str, ...]]) -> Table:
        rows: tuple[tuple[Scalar, ...], ...] = tuple(
            (*path, int(e), int(n), rounded(int(e), int(n))) for *path, _, e, n in kept
        )
        return Table(say("trees.leaves"), (*leaves.header[:-3], "E", "N", "p(E;N)"), rows)

    pruned = pruning.prune(root, rounded)
    return {
        "q1_error": estimated(
            subtree,
            _drawn(say("trees.before"), root, leaves.header),
            listed([row for row in leaves.rows if root.branches[row[0]] is subtree]),
        ),
        "q2_error": estimated(root, listed(list(leaves.rows))),
        "q3_prune": verdict(subtree),
        "q4_prune": verdict(root),
        "q5_error": estimated(pruned, _drawn(say("trees.after"), pruned, leaves.header)),
    }
