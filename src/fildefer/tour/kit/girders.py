"""A board's bars as girders on paper: where each square lies, so that no two overlap where bars meet."""

import itertools
import math
import statistics
import sys
from collections.abc import Iterator
from dataclasses import dataclass

from fildefer.printing.pen import Box, Point
from fildefer.tour.board import TourBoard

# The plane is the complex numbers here, with y down: a unit number is a direction.
_WIDTH_IN_SQUARES = 0.74
_WIDEST_MM = 13.0
_RIVET_ROOM = 0.27  # of a girder's width, kept clear round a joint
_NEAR_ENOUGH = 0.45  # of a square: ends typed this close are meant to meet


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


@dataclass(frozen=True)
class _Line:
    start: complex
    end: complex
    size: int

    @property
    def length(self) -> float:
        return abs(self.end - self.start)

    @property
    def heading(self) -> complex:
        return (self.end - self.start) / self.length

    def at(self, share: float) -> complex:
        return self.start + (self.end - self.start) * share

    def share_nearest(self, point: complex) -> float:
        return min(1, max(0, ((point - self.start) / (self.end - self.start)).real))


class Framework:
    """Measures are in the board's own units until `girders` scales them."""

    def __init__(self, board: TourBoard) -> None:
        self._bars = board.bars
        self._lines = [
            _Line(complex(*bar.start).conjugate(), complex(*bar.end).conjugate(), bar.size)
            for bar in board.bars
        ]
        square = max(
            statistics.median(line.length / line.size for line in self._lines), sys.float_info.epsilon
        )
        self._joints: list[list[_Joint]] = [[] for _ in self._lines]
        clearance = math.inf
        for (index, line), (_, other) in itertools.permutations(enumerate(self._lines), 2):
            distance, share, other_share = _closest(line, other)
            if distance <= _NEAR_ENOUGH * square and not _run_side_by_side(line, other, square):
                joint = _joint(line, share, other, other_share, _NEAR_ENOUGH * square)
                # At a T, the stem gives way and the other bar's squares run on.
                if joint.is_end or joint.is_passed:
                    self._joints[index].append(joint)
            else:
                clearance = min(clearance, distance)
        self.width = min(_WIDTH_IN_SQUARES * square, 0.85 * clearance)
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
                tuple(tuple(map(placed, square)) for square in _squares(line, joints, self.width)),
                (placed(_rivet(line, joints, 0, self.width)), placed(_rivet(line, joints, 1, self.width))),
            )
            for bar, line, joints in zip(self._bars, self._lines, self._joints, strict=True)
        ]


def _cross(a: complex, b: complex) -> float:
    return (a.conjugate() * b).imag


def _run_side_by_side(line: _Line, other: _Line, square: float) -> bool:
    offsets = [_cross(line.heading, end - line.start) / square for end in (other.start, other.end)]
    return abs(_cross(line.heading, other.heading)) < 0.1 and (min(offsets) > 0.1 or max(offsets) < -0.1)


def _closest(line: _Line, other: _Line) -> tuple[float, float, float]:
    """The least distance between two bars, and where on each it is."""
    pairs = [(end, other.share_nearest(line.at(end))) for end in (0.0, 1.0)]
    pairs += [(line.share_nearest(other.at(end)), end) for end in (0.0, 1.0)]
    along, other_along, apart = line.end - line.start, other.end - other.start, other.start - line.start
    if slant := _cross(along, other_along):
        crossing = _cross(apart, other_along) / slant, _cross(apart, along) / slant
        if all(0 < share < 1 for share in crossing):
            pairs.append(crossing)
    return min(
        (abs(line.at(share) - other.at(other_share)), share, other_share) for share, other_share in pairs
    )


def _joint(line: _Line, share: float, other: _Line, other_share: float, slack: float) -> _Joint:
    if min(share, 1 - share) * line.length <= slack:
        share = round(share)
    ways = ((other.heading, 1 - other_share), (-other.heading, other_share))
    return _Joint(round(share, 6), tuple(ray for ray, left in ways if left * other.length > slack))


def _rivet(line: _Line, joints: list[_Joint], end: int, width: float) -> complex:
    """On the bar's end, unless that lies under another bar."""
    heading = -line.heading if end else line.heading
    buried = _buried(heading, [joint for joint in joints if joint.share == end], width)
    return line.at(end) + heading * min(buried, 0.25 * line.length)


def _buried(heading: complex, joints: list[_Joint], width: float) -> float:
    slants = [abs(_cross(heading, joint.rays[0])) for joint in joints if joint.is_end and joint.is_passed]
    return max((0.56 * width / max(slant, 0.01) + 0.24 * width for slant in slants), default=0)


def _squares(line: _Line, joints: list[_Joint], width: float) -> list[list[complex]]:
    """The bar's squares, shared out among the stretches between its crossings."""
    stretches = list(itertools.pairwise(sorted({0.0, 1.0, *(joint.share for joint in joints)})))
    counts = dict.fromkeys(stretches, 0)
    for _ in range(line.size):
        counts[max(stretches, key=lambda ends: (ends[1] - ends[0]) / (counts[ends] + 1))] += 1
    squares = []
    for ends, count in counts.items():
        if count:
            first, last = ([joint for joint in joints if joint.share == end] for end in ends)
            squares += _stretch(_Line(line.at(ends[0]), line.at(ends[1]), count), first, last, width)
    return squares


def _stretch(line: _Line, first: list[_Joint], last: list[_Joint], width: float) -> list[list[complex]]:
    """Equal squares between two joints, with their corners mitred where another bar comes near."""
    begin = min(_setback(line.heading, first, width), 0.35 * line.length)
    finish = line.length - min(_setback(-line.heading, last, width), 0.35 * line.length)
    mitres = [
        *_mitres(line.start, line.heading, first, width),
        *_mitres(line.end, -line.heading, last, width),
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


def _mitres(
    at: complex, heading: complex, joints: list[_Joint], width: float
) -> Iterator[tuple[complex, complex]]:
    """The lines that squares may not cross, each as a point on it and the way inwards."""
    for joint in joints:
        if joint.is_end and joint.is_passed:
            inwards = joint.rays[0] * 1j * math.copysign(1, _cross(joint.rays[0], heading))
            yield at + inwards * 0.62 * width, inwards
            continue
        for ray in joint.rays:
            if abs(heading - ray) > 0.01:
                inwards = (heading - ray) / abs(heading - ray)
                yield at + inwards * 0.06 * width, inwards


def _setback(heading: complex, joints: list[_Joint], width: float) -> float:
    """How far from a joint the squares begin: clear of the rivet, and half way along the deepest mitre."""
    rays = [ray for joint in joints for ray in joint.rays]
    mitres = [width / 2 * abs(heading + ray) / max(abs(heading - ray), 0.01) for ray in rays]
    return max([_buried(heading, joints, width) + _RIVET_ROOM * width, *(0.5 * depth for depth in mitres)])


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
