"""A taut string among round pegs. Lengths are in millimetres and angles in radians."""

import math
from typing import NamedTuple

LEFT, RIGHT = 1, -1
LENGTH_TOLERANCE = 1e-6
TURN_TOLERANCE = 1e-7

Point = tuple[float, float]


class Run(NamedTuple):
    """A straight stretch of string."""

    start: Point
    end: Point
    heading: float
    length: float


def tangent(start: Point, start_offset: float, end: Point, end_offset: float) -> Run:
    """The run between two centres. An offset is how far its centre lies to the string's left.

    So it is the radius for a peg wound `L`, minus the radius for `R`, and 0 for a light-blue peg.
    """
    dx, dy = end[0] - start[0], end[1] - start[1]
    shift = end_offset - start_offset
    length = math.sqrt(dx * dx + dy * dy - shift * shift)
    heading = math.atan2(dy, dx) - math.atan2(shift, length)
    left_x, left_y = -math.sin(heading), math.cos(heading)
    return Run(
        (start[0] - start_offset * left_x, start[1] - start_offset * left_y),
        (end[0] - end_offset * left_x, end[1] - end_offset * left_y),
        heading,
        length,
    )


def turn(arriving: float, leaving: float, side: int) -> float:
    """The angle between two headings, towards the peg's side: from 0 up to a full circle."""
    angle = (side * (leaving - arriving)) % math.tau
    return 0.0 if angle <= TURN_TOLERANCE or math.tau - angle <= TURN_TOLERANCE else angle


def cuts(run: Run, centre: Point, radius: float) -> bool:
    """Whether a run passes through a peg. Touching it is not enough."""
    (x, y), (end_x, end_y), _, length = run
    along_x, along_y = (end_x - x) / length, (end_y - y) / length
    to_x, to_y = centre[0] - x, centre[1] - y
    if abs(to_x * along_y - to_y * along_x) >= radius:
        return False
    nearest = min(max(to_x * along_x + to_y * along_y, 0.0), length)
    return math.hypot(to_x - nearest * along_x, to_y - nearest * along_y) < radius - LENGTH_TOLERANCE
