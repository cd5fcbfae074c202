"""What a half-placed round is worth: fill the board by rule of thumb, then guess at its best string.

The guess joins the pegs by a spanning tree and cuts off each branch that is not worth its length.
It takes a thousandth of the solver's time, and only has to tell better layouts from worse.
Lengths are in pitches.
"""

import math
from typing import NamedTuple

from fildefer.core.jit import entry, inner
from fildefer.pin.kernels.net import Floats, Ints

_DEAD_END = 0.4  # A string must come back from a branch's tip.
_POOR_PEG = 0.4  # How far the tree keeps from pegs that are not worth a usual run...
_USUAL_RUN = 1.3  # ...of this length.
_CORNER_RUN = 0.5  # The part of the run from a corner that the rest of the string cannot make up for.
_DETOUR = 0.3  # The same for reaching the tree by way of a branch that was cut off.

# Rows of `Outlook.work`, and of `Outlook.links`.
_REACH, _SHYNESS, _BRANCHES, _GAIN, _LOSS, WORK_ROWS = range(6)
_ORDER, _PARENT, LINK_ROWS = range(3)


class Outlook(NamedTuple):
    """Pegs are numbered in the order of placing, so the setter's are the even ones."""

    distance: Floats  # [hole, hole]
    corners: Ints
    ends_in_corner: bool
    price: float  # points that a pitch of string is worth
    turn: float  # string used up round a peg
    placed: int
    tray: Ints  # [peg] the values placed, then those left, highest first
    value: Ints  # [peg] in one playout
    hole: Ints  # [peg] in one playout
    gap: Floats  # [hole] to the nearest peg placed; 0 if it cannot take a peg
    trial_gap: Floats  # [hole] the same, in one playout
    work: Floats  # [row, peg]
    links: Ints  # [row, peg]


@inner
def _fill(outlook: Outlook, draws: Ints) -> None:
    """Each peg left goes in the farthest (setter) or nearest (threader) of the holes drawn for it."""
    distance, hole, gap = outlook.distance, outlook.hole, outlook.trial_gap
    for free in range(len(gap)):
        gap[free] = outlook.gap[free]
    for peg in range(outlook.placed + 1, len(hole)):
        last = hole[peg - 1]
        for free in range(len(gap)):
            gap[free] = min(gap[free], distance[last, free])
        sign, chosen = 1 - 2 * (peg % 2), draws[peg, 0]
        while gap[chosen] == 0:
            chosen = (chosen + 1) % len(gap)
        for draw in range(1, draws.shape[1]):
            free = draws[peg, draw]
            if gap[free] > 0 and sign * gap[free] > sign * gap[chosen]:
                chosen = free
        hole[peg] = chosen


@inner
def _grow_tree(outlook: Outlook) -> None:
    """Prim's spanning tree, from a valuable peg near the middle of the others."""
    distance, hole, value, work, links = (
        outlook.distance,
        outlook.hole,
        outlook.value,
        outlook.work,
        outlook.links,
    )
    pegs, total = len(hole), 0
    for peg in range(pegs):
        total += value[peg]
        work[_REACH, peg] = math.inf
        work[_SHYNESS, peg] = _POOR_PEG * max(0.0, _USUAL_RUN - value[peg] / outlook.price)
    joined, least = 0, math.inf
    for peg in range(pegs):
        if work[_SHYNESS, peg] == 0:
            spread = 0.0
            for other in range(pegs):
                spread += distance[hole[peg], hole[other]] * value[other]
            if spread / total - value[peg] < least:
                joined, least = peg, spread / total - value[peg]
    for peg in range(pegs):
        links[_ORDER, peg] = peg
    at = joined
    for count in range(pegs):
        joined = links[_ORDER, at]
        links[_ORDER, at], links[_ORDER, count] = links[_ORDER, count], joined
        least = math.inf
        for waiting in range(count + 1, pegs):
            peg = links[_ORDER, waiting]
            reach = distance[hole[joined], hole[peg]] + work[_SHYNESS, joined] + work[_SHYNESS, peg]
            if reach < work[_REACH, peg]:
                work[_REACH, peg], links[_PARENT, peg] = reach, joined
            if work[_REACH, peg] < least:
                at, least = waiting, work[_REACH, peg]


@inner
def _guess(outlook: Outlook) -> float:
    """The points of the pruned tree, less the price of its length and of reaching the worst corner."""
    distance, hole, work, links, price = (
        outlook.distance,
        outlook.hole,
        outlook.work,
        outlook.links,
        outlook.price,
    )
    pegs, root = len(hole), links[_ORDER, 0]
    for peg in range(pegs):
        work[_BRANCHES, peg] = work[_LOSS, peg] = 0.0
    for rank in range(pegs - 1, 0, -1):
        peg = links[_ORDER, rank]
        parent = links[_PARENT, peg]
        length = distance[hole[peg], hole[parent]] + outlook.turn + (0 if work[_BRANCHES, peg] else _DEAD_END)
        work[_GAIN, peg] = work[_BRANCHES, peg] + outlook.value[peg] - price * length
        work[_BRANCHES, parent] += max(work[_GAIN, peg], 0.0)
    for rank in range(1, pegs):
        peg = links[_ORDER, rank]
        work[_LOSS, peg] = work[_LOSS, links[_PARENT, peg]] + max(-work[_GAIN, peg], 0.0)
    dearest, cheapest = 0.0, math.inf
    for corner in range(len(outlook.corners)):
        cost = math.inf
        for peg in range(pegs):
            run = distance[outlook.corners[corner], hole[peg]]
            cost = min(cost, _CORNER_RUN * price * run + _DETOUR * work[_LOSS, peg])
        dearest, cheapest = max(dearest, cost), min(cheapest, cost)
    worth: float = work[_BRANCHES, root] + outlook.value[root]
    return worth - dearest - (cheapest if outlook.ends_in_corner else 0.0)


@entry
def play_out(outlook: Outlook, moves: Ints, draws: Ints, totals: Floats, first: int, last: int) -> None:
    """Add to each move's total a guess at the score after it. A move is a value and a hole.

    Playouts go through the moves in turn, and each time round all meet the same `draws`
    ([time round, peg, draw] holes), so that luck cancels out between them.
    """
    placed, tray, value = outlook.placed, outlook.tray, outlook.value
    for playout in range(first, last):
        time_round, move = playout // len(moves), playout % len(moves)
        value[placed], outlook.hole[placed] = moves[move, 0], moves[move, 1]
        for peg in range(placed + 1, len(tray)):
            value[peg] = tray[peg - 1] if tray[peg - 1] > value[placed] else tray[peg]
        _fill(outlook, draws[time_round])
        _grow_tree(outlook)
        totals[move] += _guess(outlook)
