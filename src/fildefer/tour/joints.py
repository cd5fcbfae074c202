"""Where a board's bars meet. The screen and the printed sheet both draw from this one layout.

The plane is the complex numbers here, with y down: a unit number is a direction.
"""

import functools
import itertools
import statistics
import sys
from dataclasses import dataclass
from typing import NamedTuple

from fildefer.tour.board import TourBoard

_NEAR_ENOUGH = 0.45  # of a square: ends typed this close are meant to meet


@dataclass(frozen=True)
class Line:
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

    def find_share(self, point: complex) -> float:
        """How far along the line it comes nearest to a point, from 0 to 1."""
        return min(1, max(0, ((point - self.start) / (self.end - self.start)).real))


class Contact(NamedTuple):
    """A bar touches the bar `other`. A share says where along each; at an end it is exactly 0 or 1."""

    share: float
    other: int
    other_share: float


@dataclass(frozen=True)
class Layout:
    """Bars and joints are indexed from 0."""

    square: float
    """The length of a typical square."""
    joints: list[complex]
    ends: list[tuple[int, int]]
    """Each bar's two joints."""
    lines: list[Line]
    """Each bar, from joint to joint."""
    contacts: list[list[Contact]]

    def list_butts(self) -> list[tuple[int, int]]:
        """Each joint that lies against a bar's side, with that bar."""
        butts = {
            (ends[int(share)], other)
            for ends, contacts in zip(self.ends, self.contacts, strict=True)
            for share, other, other_share in contacts
            if share in (0, 1) and 0 < other_share < 1 and ends[int(share)] not in self.ends[other]
        }
        return sorted(butts)


@functools.lru_cache(maxsize=32)
def lay_out(board: TourBoard) -> Layout:
    """Find the bars that touch, and bring the ends that nearly meet to one joint."""
    typed = [
        Line(complex(*bar.start).conjugate(), complex(*bar.end).conjugate(), bar.size) for bar in board.bars
    ]
    square = max(statistics.median(line.length / line.size for line in typed), sys.float_info.epsilon)
    contacts = _find_contacts(typed, square)
    joints: list[complex] = []
    joint_at: dict[tuple[int, float], int] = {}
    # Horizontal bars place their joints first, so that they stay level.
    for bar in sorted(range(len(typed)), key=lambda index: not board.bars[index].is_horizontal):
        for end, point in enumerate((typed[bar].start, typed[bar].end)):
            met = {
                joint_at.get((each.other, each.other_share)) for each in contacts[bar] if each.share == end
            }
            # However short the bar, its two ends stay apart.
            far = joints[joint_at[bar, 0]] if end else typed[bar].end
            near = [joint for joint in met if joint is not None and joints[joint] != far]
            joint_at[bar, end] = min(near, key=lambda joint: abs(joints[joint] - point), default=len(joints))
            if not near:
                joints.append(point)
    ends = [(joint_at[bar, 0], joint_at[bar, 1]) for bar in range(len(typed))]
    lines = [Line(joints[a], joints[b], size) for (a, b), size in zip(ends, board.sizes, strict=True)]
    return Layout(square, joints, ends, lines, contacts)


def _find_contacts(lines: list[Line], square: float) -> list[list[Contact]]:
    slack = _NEAR_ENOUGH * square
    contacts: list[list[Contact]] = [[] for _ in lines]
    circles = [(line.at(0.5), (line.length + slack) / 2) for line in lines]
    for one, two in itertools.combinations(range(len(lines)), 2):
        if abs(circles[one][0] - circles[two][0]) > circles[one][1] + circles[two][1]:
            continue
        line, other = lines[one], lines[two]
        distance, share, other_share = measure_gap(line, other)
        if distance <= slack and not _run_side_by_side(line, other, square):
            share, other_share = _snap(share, line, slack), _snap(other_share, other, slack)
            contacts[one].append(Contact(share, two, other_share))
            contacts[two].append(Contact(other_share, one, share))
    return contacts


def _snap(share: float, line: Line, slack: float) -> float:
    return round(share) if min(share, 1 - share) * line.length <= slack else round(share, 6)


def cross(a: complex, b: complex) -> float:
    return (a.conjugate() * b).imag


def _run_side_by_side(line: Line, other: Line, square: float) -> bool:
    offsets = [cross(line.heading, end - line.start) / square for end in (other.start, other.end)]
    return abs(cross(line.heading, other.heading)) < 0.1 and (min(offsets) > 0.1 or max(offsets) < -0.1)


def measure_gap(line: Line, other: Line) -> tuple[float, float, float]:
    """The least distance between two bars, and where on each it is."""
    along, other_along, apart = line.end - line.start, other.end - other.start, other.start - line.start
    if slant := cross(along, other_along):
        share, other_share = cross(apart, other_along) / slant, cross(apart, along) / slant
        if 0 < share < 1 and 0 < other_share < 1:
            return 0, share, other_share
    pairs = [(end, other.find_share(line.at(end))) for end in (0.0, 1.0)]
    pairs += [(line.find_share(other.at(end)), end) for end in (0.0, 1.0)]
    return min(
        (abs(line.at(share) - other.at(other_share)), share, other_share) for share, other_share in pairs
    )
