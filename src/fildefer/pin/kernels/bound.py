"""A lower bound on the string needed to score so many more points.

It relaxes one rule: a peg may score again at each visit, but pays a *toll* every time. A real string
pays each toll once at most, so the least tolled length, less the tolls of all pegs not yet linked,
is never more than the real length. docs/bots.md has the whole argument.
"""

from typing import NamedTuple

import numpy as np

from fildefer.core.jit import entry, inner
from fildefer.pin.kernels.net import ANY, FAR, LINKING, Costs, Ints, Net, cost_of


class Bound(NamedTuple):
    """Least tolled costs, by the points still needed."""

    toll: Ints  # [node]
    scoring: Costs  # [points, from, to] starting with that run, and scoring the peg that it reaches
    leaving: Costs  # [points, node] starting with any run from that node
    row: Costs  # [from] scratch


def empty_bound(toll: Ints, points: int) -> Bound:
    """A bound with room for `points`, which `fill_bound` has yet to fill."""
    nodes = len(toll)
    return Bound(
        toll,
        scoring=np.empty((points + 10, nodes, nodes), np.int32),  # a peg is worth 9 at most
        leaving=np.empty((points + 1, nodes), np.int32),
        row=np.empty(nodes, np.int32),
    )


@inner
def _fill_leaving(net: Net, bound: Bound, need: int) -> None:
    """Any peg can also be passed for no points and no toll: a shortest path, by Bellman and Ford."""
    nodes, leaving, scoring, run_cost = len(net.bit), bound.leaving, bound.scoring, net.run_cost
    for node in range(nodes):
        least = np.int32(FAR)
        if need == 0:
            for source in range(nodes):
                least = min(least, np.int32(cost_of(net.finish[node, source, ANY], net.budget)))
        else:
            for to in range(nodes - 1):
                least = min(least, scoring[need, node, to])
        leaving[need, node] = least
    has_changed = True
    while has_changed:
        has_changed = False
        for node in range(nodes):
            least = leaving[need, node]
            for to in range(nodes - 1):
                least = min(least, np.int32(run_cost[node, to] + leaving[need, to]))
            if least < leaving[need, node]:
                leaving[need, node] = least
                has_changed = True


@entry
def fill_bound(net: Net, bound: Bound, spread: int, first: int, last: int) -> None:
    """Fill the layers for `first` up to `last` points; the layers below must be filled already.

    No arrival at a node is charged over `spread` more than the best one, which lets most runs be skipped.
    """
    nodes, run_cost, turn_cost = len(net.bit), net.run_cost, net.turn_cost
    scoring, leaving, row = bound.scoring, bound.leaving, bound.row
    for need in range(first, last):
        _fill_leaving(net, bound, need)
        for node in range(nodes - 1):
            ceiling = leaving[need, node] + spread
            for source in range(nodes):
                row[source] = ceiling
            if need == 0:
                for source in range(nodes):
                    row[source] = min(ceiling, cost_of(net.finish[node, source, LINKING], net.budget))
            for to in range(nodes - 1):
                passing = run_cost[node, to] + leaving[need, to]
                onward = min(passing, scoring[need, node, to]) if need else passing
                if onward >= ceiling or run_cost[node, to] == FAR:
                    continue
                for source in range(nodes):
                    row[source] = min(row[source], np.int32(turn_cost[node, to, source] + onward))
                if passing < ceiling:
                    # Going straight back to the last peg cannot score it again.
                    for side in range(2):
                        source = to - to % 2 + side
                        row[source] = min(row[source], net.back_cost[node, to, side] + passing)
            toll, layer = bound.toll[node], need + net.value[node]
            for points in range(layer if need else 1, layer + 1):
                for source in range(nodes):
                    scoring[points, source, node] = min(run_cost[source, node] + toll + row[source], FAR)


@entry
def count_visits(net: Net, bound: Bound, need: int, visits: Ints) -> None:
    """Add up how often the relaxed best string scores each peg: what the tolls should correct."""
    nodes = len(net.bit)
    source, node, turns = -1, nodes - 1, False
    for _ in range(4 * need):
        least, best, scores = FAR, -1, False
        for to in range(nodes - 1):
            if net.run_cost[node, to] == FAR:
                continue
            turn = net.turn_cost[node, to, source] if turns else 0
            if turn + bound.scoring[need, node, to] < least:
                least, best, scores = turn + bound.scoring[need, node, to], to, True
            if turns and to // 2 == source // 2:
                turn = net.back_cost[node, to, source % 2]
            if turn + net.run_cost[node, to] + bound.leaving[need, to] < least:
                least, best, scores = turn + net.run_cost[node, to] + bound.leaving[need, to], to, False
        if best < 0:
            return
        source, node, turns = node, best, scores
        if scores:
            visits[node // 2] += 1
            need -= net.value[node]
            if need <= 0:
                return
