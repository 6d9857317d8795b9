"""Where the nodes and edges of a `Diagram` go on the page. `exhibits.html` draws them."""

from collections import Counter
from dataclasses import dataclass
from math import hypot, inf
from statistics import fmean

from grader.model.exhibits import Diagram, Point
from grader.model.messages import Scalar, Translator

_LETTER, _LINE, _MARGIN = 7.4, 16, 8  # pixels, at the size that the style sheet gives diagrams
_STRETCHES = (1, 1.5, 2.2, 3.2)
_MOST_LABELS = 120  # more could not be read, and placing them is quadratic


@dataclass
class Box:
    lines: list[str]
    round: bool
    width: float
    height: float
    x: float = 0
    y: float = 0

    def overlaps(self, other: "Box") -> bool:
        is_level = abs(self.y - other.y) < (self.height + other.height) / 2
        return is_level and abs(self.x - other.x) < (self.width + other.width) / 2

    def is_on(self, line: tuple[Point, Point]) -> bool:
        """Whether the segment passes so near its centre that it could be that segment's label."""
        (x0, y0), (x1, y1) = line
        if not (
            min(x0, x1) - 1 <= self.x <= max(x0, x1) + 1 and min(y0, y1) <= self.y + 7 <= max(y0, y1) + 14
        ):
            return False
        return abs((x1 - x0) * (self.y - y0) - (y1 - y0) * (self.x - x0)) <= 7 * hypot(x1 - x0, y1 - y0)

    def border(self, towards: "Box") -> tuple[float, float]:
        """The point at which the line from this box's centre to the other's leaves the box."""
        dx, dy = towards.x - self.x, towards.y - self.y
        across, down = abs(dx) / (self.width / 2 + 1), abs(dy) / (self.height / 2 + 1)
        reach = (hypot(across, down) if self.round else max(across, down)) or inf
        return round(self.x + dx / reach, 1), round(self.y + dy / reach, 1)


@dataclass(frozen=True)
class Arrow:
    start: tuple[float, float]
    end: tuple[float, float]
    label: str
    at: tuple[float, float]


@dataclass(frozen=True)
class Sketch:
    boxes: list[Box]
    arrows: list[Arrow]
    width: int
    height: int


def lay_out_diagram(diagram: Diagram, t: Translator) -> Sketch:
    """It grows until each label has a place. Past the largest size, those with none are left out."""
    labels = [_label(edge.label, t) if len(diagram.edges) <= _MOST_LABELS else "" for edge in diagram.edges]
    for stretch in _STRETCHES:
        sketch = _sketch(diagram, labels, stretch, t)
        if [arrow.label for arrow in sketch.arrows] == labels:
            break
    return sketch


def _sketch(diagram: Diagram, labels: list[str], stretch: float, t: Translator) -> Sketch:
    boxes = [_box(t(node.label), node.shape == "round") for node in diagram.nodes]
    down = diagram.direction == "down"
    room = [box.width + 14 if down else box.height + 26 * stretch for box in boxes]
    if down:
        for edge, label in zip(diagram.edges, labels, strict=True):
            room[edge.end] = max(room[edge.end], (1.6 * _LETTER * len(label) + 30) * stretch**0.5)
    layers = {layer: rank for rank, layer in enumerate(sorted({node.layer for node in diagram.nodes}))}
    across = _as_tree(diagram, room) if _is_tree(diagram) else _as_layers(diagram, room)
    depth = max((box.height if down else box.width for box in boxes), default=0)
    step = depth + (48 if down else 130) * stretch
    left = min((at - size / 2 for at, size in zip(across, room, strict=True)), default=0)
    for box, node, at in zip(boxes, diagram.nodes, across, strict=True):
        position = round(at - left + _MARGIN, 1), round(layers[node.layer] * step + depth / 2 + _MARGIN, 1)
        box.x, box.y = position if down else position[::-1]
    lines = []
    for edge in diagram.edges:
        start, end = boxes[edge.start].border(boxes[edge.end]), boxes[edge.end].border(boxes[edge.start])
        if down:  # into the top, or a slanted edge would cross its node's neighbours
            end = boxes[edge.end].x, round(boxes[edge.end].y - boxes[edge.end].height / 2, 1)
        lines.append((start, end))
    # Edges of a network cross halfway, so their labels stand nearer one end.
    arrows = _labelled(lines, labels, boxes, 0.62 if down else 0.8)
    breadth = max((at + size / 2 for at, size in zip(across, room, strict=True)), default=0) - left
    size = round(breadth) + 2 * _MARGIN, round(max(len(layers) - 1, 0) * step + depth) + 2 * _MARGIN
    return Sketch(boxes, arrows, *(size if down else size[::-1]))


def _labelled(
    lines: list[tuple[Point, Point]], labels: list[str], boxes: list[Box], best: float
) -> list[Arrow]:
    """Each label takes the free spot on its edge that fewest edges cross, nearest to the share `best`."""
    taken, arrows = list(boxes), []
    shares = sorted((n / 20 for n in range(2, 19)), key=lambda share: abs(share - best))
    for (start, end), label in zip(lines, labels, strict=True):
        chosen, fewest = None, inf
        for share in shares if label else ():
            x, y = (round(a + share * (b - a), 1) for a, b in zip(start, end, strict=True))
            spot = Box([label], False, _LETTER * len(label) + 4, _LINE, x, y)
            if not any(map(spot.overlaps, taken)) and (crossed := sum(map(spot.is_on, lines))) < fewest:
                chosen, fewest = spot, crossed
                if crossed == 1:  # its own edge
                    break
        taken += [chosen] if chosen else []
        at = (chosen.x, chosen.y) if chosen else end
        arrows.append(Arrow(start, end, label if chosen else "", at))
    return arrows


def _label(label: Scalar, t: Translator) -> str:
    """A hyphen would pass for a piece of the edge."""
    return t(label)[:30].replace("-", "−" if isinstance(label, float | int) else "-", 1)


def _box(label: str, is_round: bool) -> Box:
    lines = [line[:40] for line in label.splitlines()[:4]] or [""]
    width, height = _LETTER * max(map(len, lines)) + 18, _LINE * len(lines) + 12
    if is_round:
        return Box(lines, True, max(round(width * 1.1), height + 6), height + 6)
    return Box(lines, False, round(width), height)


def _is_tree(diagram: Diagram) -> bool:
    parents = Counter(edge.end for edge in diagram.edges)
    descends = all(diagram.nodes[e.start].layer < diagram.nodes[e.end].layer for e in diagram.edges)
    return descends and max(parents.values(), default=0) == 1 and len(parents) == len(diagram.nodes) - 1


def _as_tree(diagram: Diagram, room: list[float]) -> list[float]:
    """The nodes' positions for a tree: each subtree has its own strip, with its root in the middle."""
    children: list[list[int]] = [[] for _ in room]
    for edge in diagram.edges:
        children[edge.start].append(edge.end)
    order = sorted(range(len(room)), key=lambda index: diagram.nodes[index].layer)
    strip, across = list(room), [0.0] * len(room)
    for index in reversed(order):
        strip[index] = max(room[index], sum(strip[child] for child in children[index]))
    for index in order:
        edge_of_strip = across[index] - sum(strip[child] for child in children[index]) / 2
        for child in children[index]:
            across[child] = edge_of_strip + strip[child] / 2
            edge_of_strip += strip[child]
    for index in reversed(order):
        if below := children[index]:
            slack = (strip[index] - room[index]) / 2
            wanted = fmean((across[below[0]], across[below[-1]]))
            across[index] = min(max(wanted, across[index] - slack), across[index] + slack)
    return across


def _as_layers(diagram: Diagram, room: list[float]) -> list[float]:
    """The nodes' positions for a network: each layer is centred, with its nodes in the given order."""
    sizes = Counter(node.layer for node in diagram.nodes)
    step, seen, across = max(room, default=0) + 14, Counter[int](), []
    for node in diagram.nodes:
        across.append((seen[node.layer] - (sizes[node.layer] - 1) / 2) * step)
        seen[node.layer] += 1
    return across
