"""Every run and turn of one layout, worked out once for the search.

A *node* is a peg with a side: `2 * peg` is L and `2 * peg + 1` is R. The last node is the start,
where the string stands now: the anchor, or the last stop of a half-wound string.
"""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from fildefer.core.jit import entry, inner
from fildefer.pin.geometry import LENGTH_TOLERANCE, TURN_TOLERANCE

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]
Costs = NDArray[np.int32]


# Below this a stop is rounding noise on a straight line: the run that skips it is the same string.
STRAIGHT = 1e-12

# The bound counts length in whole units, rounded down, so it suffers no rounding error.
UNITS = 1 << 20
FAR = 1 << 28

ANY, LINKING = 0, 1


class Net(NamedTuple):
    """Lengths are in millimetres; costs are lengths in `UNITS` to the `budget`."""

    budget: float  # string left at the start
    radius: float
    place: Floats  # [node] x, y and the radius signed by side (0 for the anchor)
    bit: Ints  # [node] its peg in a set of pegs (0 for the anchor)
    value: Ints  # [node]
    length: Floats  # [from, to] infinite if there is no such run
    heading: Floats  # [from, to]; [start, start] is how a half-wound string arrived
    finish: Floats  # [node, from, ANY or LINKING] the shortest turn and run to a hole
    finish_hole: Ints  # the same shape: which hole
    run_cost: Costs  # [from, to]
    turn_cost: Costs  # [node, to, from]; FAR for a graze or for going back to the same peg
    back_cost: Costs  # [node, to, side of `to`'s peg that the string came from]


def empty_net(budget: float, radius: float, place: Floats, bit: Ints, value: Ints) -> Net:
    """A net whose runs and turns `lay_runs` and `lay_turns` have yet to fill."""
    nodes = len(bit)
    return Net(
        budget,
        radius,
        place,
        bit,
        value,
        length=np.full((nodes, nodes), np.inf),
        heading=np.zeros((nodes, nodes)),
        finish=np.full((nodes, nodes, 2), np.inf),
        finish_hole=np.zeros((nodes, nodes, 2), np.int64),
        run_cost=np.full((nodes, nodes), FAR, np.int32),
        turn_cost=np.empty((nodes, nodes, nodes), np.int32),
        back_cost=np.full((nodes, nodes, 2), FAR, np.int32),
    )


@inner
def sweep(offset: float, arriving: float, leaving: float) -> float:
    """The angle between two headings, measured towards the side that `offset` is signed for."""
    angle = leaving - arriving if offset > 0 else arriving - leaving
    return angle + math.tau if angle < 0 else angle


@inner
def turn_of(angle: float) -> float:
    """An angle as a turn, from 0 up to a full circle."""
    return angle if TURN_TOLERANCE < angle < math.tau - TURN_TOLERANCE else 0.0


@inner
def is_straight(angle: float) -> bool:
    return angle < STRAIGHT or angle > math.tau - STRAIGHT


@inner
def cost_of(length: float, budget: float) -> int:
    """A length in the bound's whole units."""
    return int(length / budget * UNITS) if length <= budget else FAR


@inner
def measure_run(
    place: Floats, radius: float, node: int, x: float, y: float, offset: float
) -> tuple[float, float]:
    """The length and heading of the tangent from a node to a stop; infinitely long if it is blocked."""
    dx, dy, across = x - place[node, 0], y - place[node, 1], offset - place[node, 2]
    square = dx * dx + dy * dy
    length = math.sqrt(square - across * across)
    ux, uy = (length * dx + across * dy) / square, (length * dy - across * dx) / square
    from_x, from_y = place[node, 0] + place[node, 2] * uy, place[node, 1] - place[node, 2] * ux
    clearance = max(radius - LENGTH_TOLERANCE, 0.0)
    for other in range(0, len(place) - 1, 2):
        px, py = place[other, 0] - from_x, place[other, 1] - from_y
        aside = px * uy - py * ux
        if abs(aside) < clearance:
            along = px * ux + py * uy
            beyond = along - min(max(along, 0.0), length)
            if aside * aside + beyond * beyond < clearance * clearance:
                return math.inf, 0.0
    return length, math.atan2(uy, ux)


@entry
def lay_runs(net: Net, first: int, last: int) -> None:
    """Fill in the runs that leave the nodes from `first` up to `last`."""
    place, bit = net.place, net.bit
    for node in range(first, last):
        for to in range(len(bit) - 1):
            if bit[to] != bit[node]:
                length, heading = measure_run(
                    place, net.radius, node, place[to, 0], place[to, 1], place[to, 2]
                )
                if length <= net.budget:
                    net.length[node, to], net.heading[node, to] = length, heading
                    net.run_cost[node, to] = cost_of(length, net.budget)


@entry
def lay_turns(net: Net, first: int, last: int) -> None:
    """Fill in the turns at the nodes from `first` up to `last`, once all runs are laid."""
    nodes, heading, turn_cost = len(net.bit), net.heading, net.turn_cost
    per_radian = net.radius / net.budget * UNITS
    for node in range(first, last):
        offset = net.place[node, 2]
        for to in range(nodes - 1):
            if net.run_cost[node, to] == FAR:
                continue
            leaving = heading[node, to]
            for source in range(nodes):
                angle = sweep(offset, heading[source, node], leaving)
                cost = int(min(turn_of(angle) * per_radian, FAR))
                turn_cost[node, to, source] = FAR if is_straight(angle) else cost
            for side in range(2):
                source = to - to % 2 + side
                net.back_cost[node, to, side] = turn_cost[node, to, source]
                turn_cost[node, to, source] = FAR


@entry
def lay_finishes(net: Net, holes: Floats, nearest: Ints, first: int, last: int) -> None:
    """Fill in the best hole after each run. Each row of `nearest` orders `holes` from one node."""
    nodes, place, finish = len(net.bit), net.place, net.finish
    for node in range(first, last):
        offset = place[node, 2]
        worst = math.inf
        for rank in range(len(holes)):
            hole = nearest[node - first, rank]
            length, heading = measure_run(place, net.radius, node, holes[hole, 0], holes[hole, 1], 0.0)
            if length == math.inf:
                continue
            if length >= worst or length > net.budget:
                break
            worst = 0.0
            for source in range(nodes):
                if net.length[source, node] < math.inf or source == node == nodes - 1:
                    turn = turn_of(sweep(offset, net.heading[source, node], heading))
                    total = abs(offset) * turn + length
                    for kind in range(2 if turn > 0 else 1):
                        if total < finish[node, source, kind]:
                            finish[node, source, kind] = total
                            net.finish_hole[node, source, kind] = hole
                    worst = max(worst, finish[node, source, LINKING])
