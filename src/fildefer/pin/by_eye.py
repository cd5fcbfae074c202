"""Playing by eye, as people do: rules of thumb in plain Python, with no kernel to wait for."""

import itertools
import math
import random
from collections.abc import Iterator
from dataclasses import dataclass

from fildefer.core.errors import IllegalMove
from fildefer.core.slices import Sliced
from fildefer.pin.budget import Budget
from fildefer.pin.geometry import LEFT, RIGHT
from fildefer.pin.layout import Layout
from fildefer.pin.thread import Judgement, Thread

_NEAREST_PEGS = 5
_NEAREST_HOLES = 12
_HOLES_IN_SIGHT = 100


@dataclass(frozen=True)
class Eye:
    """How well someone threads."""

    strings: int  # kept in mind at once
    greed: float  # pitches of string that a peg of average value seems worth, over a worthless one
    blur: float  # pitches by which a length may be misjudged
    reach: float  # the part of the string used before planting


HURRIED = Eye(strings=1, greed=1.0, blur=0.0, reach=1.0)


def thread_by_eye(
    start: Thread, rule: str, eye: Eye, rng: random.Random, budget: Budget
) -> Sliced[Judgement | None]:
    """Go from peg to nearby peg. This costs no nodes; the clock stops it once it has a string to plant."""
    layout, board = start.layout, start.layout.board
    average = sum(layout.values.values()) / len(layout.pegs) if layout.pegs else 1
    mm_a_point = eye.greed * board.pitch_mm / average
    holes = list_free_holes(layout, start.anchor, rule)

    def appeal(thread: Thread) -> float:
        points = sum(layout.values[peg] for peg in thread.linked | {thread.last[0]})
        return points * mm_a_point - thread.length_mm + rng.uniform(0, eye.blur * board.pitch_mm)

    best: Judgement | None = None
    threads = [start]
    while threads:
        longer: list[Thread] = []
        for thread in threads:
            yield None
            planted = _plant_nearby(thread, holes, rule)
            if planted and (best is None or planted.score > best.score):
                best = planted
            if budget.is_late() and best:
                return best
            if best is None or thread.length_mm < eye.reach * board.string_mm - board.pitch_mm:
                longer += _wind_nearby(thread)
        threads = sorted(longer, key=appeal, reverse=True)[: eye.strings]
    return best


def list_free_holes(layout: Layout, anchor: int, rule: str) -> list[int]:
    """Where the free end may be planted, if the string gets there."""
    holes = layout.board.corners if rule == "corner" else layout.board.holes
    return [hole for hole in holes if hole not in layout.values and hole != anchor]


def _sort_by_distance(thread: Thread, holes: list[int]) -> list[int]:
    side = thread.layout.board.holes_per_side
    row, column = divmod(thread.last[0], side)
    return sorted(holes, key=lambda hole: (hole // side - row) ** 2 + (hole % side - column) ** 2)


def _wind_nearby(thread: Thread) -> Iterator[Thread]:
    visited = {hole for hole, _ in thread.stops}
    unvisited = [hole for hole in thread.layout.values if hole not in visited]
    for hole in _sort_by_distance(thread, unvisited)[:_NEAREST_PEGS]:
        for side in (LEFT, RIGHT):
            try:
                yield thread.wind(hole, side)
            except IllegalMove:
                continue


def _plant_nearby(thread: Thread, holes: list[int], rule: str) -> Judgement | None:
    for hole in _sort_by_distance(thread, holes)[:_NEAREST_HOLES]:
        try:
            return thread.plant(hole, rule)
        except IllegalMove:
            continue
    return None


def place_by_eye(layout: Layout, is_setter: bool, blur: float, rng: random.Random) -> int:
    """Far from the other pegs when setting, and near them when threading, give or take `blur` pitches."""
    board, side, sign = layout.board, layout.board.holes_per_side, 1 if is_setter else -1
    free = [hole for hole in board.holes if hole not in layout.values and hole not in board.corners]
    pegs = [divmod(hole, side) for hole in layout.values]

    def appeal(hole: int) -> float:
        gap = min(map(math.dist, itertools.repeat(divmod(hole, side)), pegs), default=0.0)
        return sign * gap + rng.uniform(0, blur)

    # The sample comes in random order, which breaks ties.
    return max(rng.sample(free, min(len(free), _HOLES_IN_SIGHT)), key=appeal)
