"""Finds the student's plot that is closest to each of the reference's, and says what it lacks."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from enum import IntEnum

from msgspec.structs import replace

from grader.checks.figure.matching import has_error_bars, has_groups, is_straight, match
from grader.checks.figure.panels import KINDS, Kind, Panel, finite, panels_in
from grader.checks.figure.spec import FigureCriterion, Label
from grader.model.messages import Message, say
from grader.model.text import fold
from grader.model.verdicts import Status, Verdict
from grader.runtime.figures.description import Captions, Figures

_MOST_PANELS = 200  # only the student's last plots are compared
_ASKS_ERROR_BARS = re.compile(r"\b[xy]err\b|errorbar")  # seaborn draws some by itself


class Stage(IntEnum):
    """How closely a plot matches, from the worst to the best."""

    WRONG_KIND = 0
    WRONG_DATA = 1
    MORE_DATA = 2
    WRONG_LEGEND = 3
    UNLABELLED = 4
    RIGHT = 5


@dataclass(frozen=True)
class FigureComparison:
    stage: Stage
    message: Message
    actual: Panel
    expected: Panel

    @property
    def size_gap(self) -> int:
        """How many more points one plot has than the other."""
        theirs, ours = (sum(len(mark.points) for mark in each.marks) for each in (self.actual, self.expected))
        return abs(theirs - ours)


def covered_plots(criterion: FigureCriterion, figures: Figures, source: str) -> Figures:
    """The reference's plots that the criterion covers, without the marks that cannot be judged."""
    panels = [panel for panel in panels_in(figures) if panel.kinds]
    panels = panels[criterion.plot - 1 : criterion.plot] if criterion.plot else panels
    # A gap in a line is NaN, which a pack's JSON could not hold.
    marks = [
        replace(
            mark,
            location=0,
            points=list(map(tuple, finite(mark.points).tolist())),
            shades=[*filter(_is_finite, mark.shades)],
        )
        for panel in panels
        for mark in (*panel.marks, *(panel.error_bars if _ASKS_ERROR_BARS.search(source) else ()))
        if mark.kind in KINDS or mark.kind == "error"
    ]
    return Figures(
        marks, {panel.marks[0].axes: _written_captions(panel.captions, source) for panel in panels}
    )


def _written_captions(captions: Captions, source: str) -> Captions:
    """The captions without the labels that pandas added by itself, which students were not asked for."""

    def typed(call: str, text: str) -> str:
        return text if re.search(rf"""{call}\s*[=(]\s*[rf]*["']\s*{re.escape(text[:3])}""", source) else ""

    return replace(
        captions,
        title=typed("title", captions.title),
        x_label=typed("xlabel", captions.x_label),
        y_label=typed("ylabel", captions.y_label),
    )


def _is_finite(value: float) -> bool:
    return abs(value) < 1e100


def has_data(criterion: FigureCriterion, actual: Figures, expected: Figures) -> bool:
    found = _comparisons(criterion, actual, expected)
    return bool(found) and all(each.stage > Stage.MORE_DATA for each in found)


def verdict(criterion: FigureCriterion, actual: Figures, expected: Figures) -> Verdict:
    if not (found := _comparisons(criterion, actual, expected)):
        return Verdict(Status.MISSING, say("figure.absent"))
    worst = min(found, key=lambda each: each.stage)
    if worst.stage is Stage.RIGHT:
        return Verdict(
            Status.PASS, worst.message, exhibits=tuple(each.actual.plot("yours") for each in found)
        )
    yours = worst.actual.plot("yours")
    if worst.stage is Stage.UNLABELLED:
        status = Status.PASS if criterion.unlabelled == 1 else Status.FAIL
        return Verdict(status, worst.message, exhibits=(yours,), credit=criterion.unlabelled)
    exhibits = (yours,) * bool(yours.series) + (worst.expected.plot("expected"),)
    unread = [each for each in panels_in(actual) if any(mark.kind not in KINDS for mark in each.marks)]
    # A shaded band or an arrow beside a plot of the right kind is no reason to doubt.
    if any(not each.kinds or worst.stage is Stage.WRONG_KIND for each in unread):
        return Verdict(Status.REVIEW, say("figure.unreadable"), exhibits=exhibits)
    return Verdict(
        Status.REVIEW if worst.stage is Stage.MORE_DATA else Status.FAIL, worst.message, (), exhibits
    )


def faulty_line(criterion: FigureCriterion, actual: Figures, expected: Figures) -> int:
    """The line that begins the plot that was judged. 0 if that plot may answer another question."""
    worst = min(_comparisons(criterion, actual, expected), key=lambda each: each.stage, default=None)
    if worst is None or (worst.stage is Stage.WRONG_KIND and worst.size_gap):
        return 0
    return worst.actual.marks[0].location


def requirements(criterion: FigureCriterion, expected: Figures) -> Iterator[Message]:
    for panel in panels_in(expected):
        labels = tuple(say(f"figure.label.{label}") for label in _required(criterion, panel))
        kinds = tuple(say(f"figure.kind.{kind}") for kind in panel.kinds)
        kinds += (say("figure.kind.error-bars"),) * bool(panel.error_bars)
        yield say("figure.verify.asks", things=kinds + labels)


def _comparisons(criterion: FigureCriterion, actual: Figures, expected: Figures) -> list[FigureComparison]:
    """Compares each expected plot with the student's closest one. Empty if the student drew no plot."""
    panels = panels_in(actual)[-_MOST_PANELS:]

    def nearness(found: FigureComparison) -> tuple[int, bool, bool, int]:
        is_swapped = found.message.id == "figure.swapped"
        return found.stage, is_swapped, found.actual.kinds == found.expected.kinds, -found.size_gap

    return [
        max((_compare(criterion, panel, model) for panel in reversed(panels)), key=nearness)
        for model in (panels_in(expected) if panels else ())
    ]


def _compare(criterion: FigureCriterion, actual: Panel, expected: Panel) -> FigureComparison:
    def found(stage: Stage, id: str, **fields: Message | str | tuple[Message, ...]) -> FigureComparison:
        return FigureComparison(stage, say(f"figure.{id}", **fields), actual, expected)

    def matched(kind: Kind, theirs: Panel, ours: Panel) -> str:
        return match(kind, theirs, ours, criterion.tolerance, criterion.same_bins)

    main, *others = expected.kinds
    if not actual.of(main):
        return found(Stage.WRONG_KIND, "wrong-kind", kind=say(f"figure.kind.{main}"))
    matches = {kind: matched(kind, actual, expected) for kind in expected.kinds}
    for kind, outcome in matches.items():
        if outcome == "swapped":
            return found(Stage.WRONG_DATA, "swapped")
        if outcome == "different" and kind in others and not actual.of(kind):
            return found(Stage.WRONG_DATA, "lacks", things=(say(f"figure.kind.{kind}"),))
        if outcome == "different":
            return found(Stage.WRONG_DATA, f"wrong.{kind}")
    if not has_error_bars(actual, expected, criterion.tolerance):
        return found(Stage.WRONG_DATA, "wrong.error-bars")
    if "more" in matches.values():
        return found(Stage.MORE_DATA, "more")
    for text, theirs, ours in _named_series(actual, expected):
        if any(matched(kind, theirs, ours) == "different" for kind in ours.kinds if theirs.of(kind)):
            return found(Stage.WRONG_LEGEND, "wrong-legend", text=text)
    if lacking := tuple(_lacking(criterion, actual, expected)):
        return found(Stage.UNLABELLED, "unlabelled", things=lacking)
    own, model = _texts(actual, expected), _texts(expected, expected)
    if "" != model["x"] == own["y"] != own["x"] == model["y"] != "":
        return found(Stage.UNLABELLED, "swapped-labels")
    return found(Stage.RIGHT, "right")


def _named_series(actual: Panel, expected: Panel) -> Iterator[tuple[str, Panel, Panel]]:
    """The series of both plots under each name that both legends have, if colours tell the series apart."""
    legends = [each.captions.legend for each in (actual, expected)]
    if all(len({colour for _, colour in legend if colour}) == len(legend) for legend in legends):
        colours = {fold(text): colour for text, colour in expected.captions.legend}
        for text, colour in actual.captions.legend:
            if fold(text) in colours:
                yield text, actual.in_colour(colour), expected.in_colour(colours[fold(text)])


def _texts(panel: Panel, expected: Panel) -> dict[Label, str]:
    """The plot's captions, with x and y swapped if its bars run the other way from the expected ones."""
    captions = panel.captions
    x, y = (captions.x_label, captions.y_label)[:: 1 if panel.is_sideways == expected.is_sideways else -1]
    legend = " ".join(text for text, _ in captions.legend)
    return {"title": fold(captions.title), "x": fold(x), "y": fold(y), "legend": fold(legend)}


def _required(criterion: FigureCriterion, expected: Panel) -> list[Label]:
    if criterion.labels is not None:
        return list(dict.fromkeys((*criterion.labels, *criterion.mentions)))
    present = {label: bool(text) for label, text in _texts(expected, expected).items()}
    present["legend"] = len(expected.captions.legend) > 1 and expected.kinds != ["pie"]
    return [label for label in present if present[label] or label in criterion.mentions]


def _lacking(criterion: FigureCriterion, actual: Panel, expected: Panel) -> Iterator[Message]:
    """What the plot lacks besides its data: labels, legend entries, names of bars or wedges, a log scale."""
    texts, turned = _texts(actual, expected), actual.is_sideways != expected.is_sideways
    series = len(expected.captions.legend) - sum(
        bool(m.label) and is_straight(m) for m in expected.of("line")
    )
    for label in _required(criterion, expected):
        named = say("figure.label." + ({"x": "y", "y": "x"}.get(label, label) if turned else label))
        words = criterion.mentions.get(label)
        if not texts[label]:
            yield named
        elif label == "legend" and len(actual.captions.legend) < series:
            yield say("figure.label.entries")
        elif label == "legend" and not has_groups(actual, expected):
            yield say("figure.label.groups")
        elif words and not any(fold(word) in texts[label] for word in words):
            yield say("figure.label.mentioning", label=named, word=words[0])
    if criterion.labels != () and expected.kinds[0] in ("bars", "pie") and not actual.captions.legend:
        has_names = [
            any(name for name, _ in each.named_values(expected.kinds[0])) for each in (actual, expected)
        ]
        if has_names == [False, True] and not all(text.isdigit() for _, text in expected.names or [(0, "")]):
            yield say("figure.label.names")
    scales = [(each.captions.x_scale, each.captions.y_scale) for each in (actual, expected)]
    if any(
        ours == "log" != theirs
        for theirs, ours in zip(scales[0][:: -1 if turned else 1], scales[1], strict=True)
    ):
        yield say("figure.label.log")
