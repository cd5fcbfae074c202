"""A board's bars as girders on paper: where each square lies, so that no two overlap where bars meet."""

import itertools
import math
from collections.abc import Iterator
from dataclasses import dataclass

from fildefer.printing.pen import Box, Point
from fildefer.tour.board import TourBoard
from fildefer.tour.joints import Contact, Line, cross, lay_out, measure_gap

# The plane is the complex numbers here, with y down: a unit number is a direction.
_WIDTH_IN_SQUARES = 0.74
_WIDEST_MM = 13.0
_RIVET_ROOM = 0.27  # of a girder's width, kept clear round a joint


@dataclass(frozen=True)
class Girder:
    start: Point
    end: Point
    is_horizontal: bool
    squares: tuple[tuple[Point, ...], ...]
    rivets: tuple[Point, Point]


@dataclass(frozen=True)
class _Joint:
    """Where a bar meets another, as a share of its length, and the ways that the other leaves from there."""

    share: float
    rays: tuple[complex, ...]

    @property
    def is_end(self) -> bool:
        return self.share in (0, 1)

    @property
    def is_passed(self) -> bool:
        """Whether the other bar runs on through the joint."""
        return len(self.rays) == 2


class Framework:
    """Measures are in the board's own units until `girders` scales them."""

    def __init__(self, board: TourBoard) -> None:
        layout = lay_out(board)
        self._bars, self._lines = board.bars, layout.lines
        joints = [[_make_joint(contact, self._lines) for contact in contacts] for contacts in layout.contacts]
        # At a T, the stem gives way and the other bar's squares run on.
        self._joints = [[joint for joint in each if joint.is_end or joint.is_passed] for each in joints]
        touching = {(bar, each.other) for bar, contacts in enumerate(layout.contacts) for each in contacts}
        apart = set(itertools.combinations(range(len(self._lines)), 2)) - touching
        gaps = (measure_gap(self._lines[one], self._lines[two])[0] for one, two in apart)
        self.width = min(_WIDTH_IN_SQUARES * layout.square, 0.85 * min(filter(None, gaps), default=math.inf))
        self.smallest_square = min(self.width, *(0.8 * line.length / line.size for line in self._lines))

    @property
    def extent(self) -> Box:
        ends = [end for line in self._lines for end in (line.start, line.end)]
        xs, ys = [end.real for end in ends], [end.imag for end in ends]
        return Box(min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys)).inset(-0.62 * self.width)

    def scale_to_fit(self, width: float, height: float) -> float:
        return min(width / self.extent.width, height / self.extent.height, _WIDEST_MM / self.width)

    def girders(self, scale: float, centre: Point) -> list[Girder]:
        middle = complex(*self.extent.centre)

        def placed(point: complex) -> Point:
            moved = (point - middle) * scale + complex(*centre)
            return moved.real, moved.imag

        return [
            Girder(
                placed(line.start),
                placed(line.end),
                bar.is_horizontal,
                tuple(tuple(map(placed, square)) for square in _lay_squares(line, joints, self.width)),
                (
                    placed(_place_rivet(line, joints, 0, self.width)),
                    placed(_place_rivet(line, joints, 1, self.width)),
                ),
            )
            for bar, line, joints in zip(self._bars, self._lines, self._joints, strict=True)
        ]


def _make_joint(contact: Contact, lines: list[Line]) -> _Joint:
    heading = lines[contact.other].heading
    ways = ((heading, contact.other_share < 1), (-heading, contact.other_share > 0))
    return _Joint(contact.share, tuple(ray for ray, runs_on in ways if runs_on))


def _place_rivet(line: Line, joints: list[_Joint], end: int, width: float) -> complex:
    """On the bar's end, unless that lies under another bar."""
    heading = -line.heading if end else line.heading
    buried = _measure_buried(heading, [joint for joint in joints if joint.share == end], width)
    return line.at(end) + heading * min(buried, 0.25 * line.length)


def _measure_buried(heading: complex, joints: list[_Joint], width: float) -> float:
    slants = [abs(cross(heading, joint.rays[0])) for joint in joints if joint.is_end and joint.is_passed]
    return max((0.56 * width / max(slant, 0.01) + 0.24 * width for slant in slants), default=0)


def _lay_squares(line: Line, joints: list[_Joint], width: float) -> list[list[complex]]:
    """The bar's squares, shared out among the stretches between its crossings."""
    stretches = list(itertools.pairwise(sorted({0.0, 1.0, *(joint.share for joint in joints)})))
    counts = dict.fromkeys(stretches, 0)
    for _ in range(line.size):
        counts[max(stretches, key=lambda ends: (ends[1] - ends[0]) / (counts[ends] + 1))] += 1
    squares = []
    for ends, count in counts.items():
        if count:
            first, last = ([joint for joint in joints if joint.share == end] for end in ends)
            squares += _lay_stretch(Line(line.at(ends[0]), line.at(ends[1]), count), first, last, width)
    return squares


def _lay_stretch(line: Line, first: list[_Joint], last: list[_Joint], width: float) -> list[list[complex]]:
    """Equal squares between two joints, with their corners mitred where another bar comes near."""
    begin = min(_measure_setback(line.heading, first, width), 0.35 * line.length)
    finish = line.length - min(_measure_setback(-line.heading, last, width), 0.35 * line.length)
    mitres = [
        *_list_mitres(line.start, line.heading, first, width),
        *_list_mitres(line.end, -line.heading, last, width),
    ]
    squares = []
    for index in range(line.size):
        near, far = (begin + (finish - begin) * step / line.size for step in (index, index + 1))
        corners = [complex(x, side * width / 2) for x, side in ((near, -1), (far, -1), (far, 1), (near, 1))]
        square = [line.start + line.heading * corner for corner in corners]
        for point, inwards in mitres:
            square = _clip(square, point, inwards) or square
        squares.append(square)
    return squares


def _list_mitres(
    at: complex, heading: complex, joints: list[_Joint], width: float
) -> Iterator[tuple[complex, complex]]:
    """The lines that squares may not cross, each as a point on it and the way inwards."""
    for joint in joints:
        if joint.is_end and joint.is_passed:
            inwards = joint.rays[0] * 1j * math.copysign(1, cross(joint.rays[0], heading))
            yield at + inwards * 0.62 * width, inwards
            continue
        for ray in joint.rays:
            if abs(heading - ray) > 0.01:
                inwards = (heading - ray) / abs(heading - ray)
                yield at + inwards * 0.06 * width, inwards


def _measure_setback(heading: complex, joints: list[_Joint], width: float) -> float:
    """How far from a joint the squares begin: clear of the rivet, and half way along the deepest mitre."""
    rays = [ray for joint in joints for ray in joint.rays]
    mitres = [width / 2 * abs(heading + ray) / max(abs(heading - ray), 0.01) for ray in rays]
    return max(
        [_measure_buried(heading, joints, width) + _RIVET_ROOM * width, *(0.5 * depth for depth in mitres)]
    )


def _clip(polygon: list[complex], point: complex, inwards: complex) -> list[complex]:
    """What lies on the inner side of the line through `point`."""
    kept = []
    for here, following in itertools.pairwise([*polygon, polygon[0]]):
        depth, next_depth = (((corner - point) / inwards).real for corner in (here, following))
        if depth >= 0:
            kept.append(here)
        if depth * next_depth < 0:
            kept.append(here + (following - here) * depth / (depth - next_depth))
    return kept
