"""The two searches over strings: a beam that finds a good one, and branch and bound that proves it.

A *label* is a string under way: a row of the fields below, with its length held beside it.
Neither search recurses or looks at a clock; the caller deals out the work in short batches.
"""

from typing import NamedTuple

import numpy as np

from fildefer.core.jit import entry, inner
from fildefer.pin.kernels.bound import Bound
from fildefer.pin.kernels.net import ANY, LINKING, UNITS, Floats, Ints, Net, is_straight, sweep, turn_of

# The last run goes from SOURCE to NODE; whether NODE is linked is only known on leaving it.
LINKED, SCORE, SOURCE, NODE, DEPTH, PARENT, PROMISE, FIELDS = range(8)
# The best string so far: these fields, then its nodes.
POINTS, HOLE, STOPS, HEADER = range(4)
MAX_STOPS = 1000
# Strings that differ by less are equally long: the rules themselves allow a thousand times as much.
SAME_MM = 1e-9


class Labels(NamedTuple):
    fields: Ints
    length: Floats


class Seen(NamedTuple):
    """The shortest string met for each set of linked pegs and last run. A clash forgets the older one."""

    linked: Ints
    length: Floats


def empty_labels(count: int) -> Labels:
    """Room for `count` partial strings."""
    return Labels(np.empty((count, FIELDS), np.int64), np.empty(count))


def empty_seen(bits: int) -> Seen:
    """With 14 bits or more, a set of pegs has a different slot for each run, so runs need no storing."""
    return Seen(np.full(1 << bits, -1, np.int64), np.empty(1 << bits))


@inner
def _slot(linked: int, run: int, slots: int) -> int:
    return ((linked % 2147483629 * 1540483477 >> 17) + run) & (slots - 1)


@inner
def _plant(net: Net, labels: Labels, at: int, best: Ints) -> bool:
    """Note the score and hole if planting this label beats the best string."""
    fields = labels.fields
    node, source = fields[at, NODE], fields[at, SOURCE]
    gain = 0 if fields[at, LINKED] & net.bit[node] else net.value[node]
    for kind in (LINKING, ANY):
        score = fields[at, SCORE] + gain * kind
        if score > best[POINTS] and labels.length[at] + net.finish[node, source, kind] <= net.budget:
            best[POINTS], best[HOLE], best[STOPS] = (
                score,
                net.finish_hole[node, source, kind],
                fields[at, DEPTH],
            )
            return True
    return False


@inner
def _branch(net: Net, bound: Bound, labels: Labels, at: int, target: int, aim: int, top: int) -> int:
    """Write from `top` on the children of a label that might score `target`; return where they end.

    A child's promise is the least cost of scoring `aim` by way of it.
    """
    fields, bit, nodes = labels.fields, net.bit, len(net.bit)
    linked, score, source, node = fields[at, LINKED], fields[at, SCORE], fields[at, SOURCE], fields[at, NODE]
    length, depth = labels.length[at], fields[at, DEPTH]
    gain = 0 if linked & bit[node] else net.value[node]
    claimed = linked | bit[node]
    need, wish = max(target - score - gain, 0), max(aim - score - gain, 1)
    refund = 0
    for other in range(0, nodes - 1, 2):
        refund += 0 if claimed & bit[other] else bound.toll[other]
    per_mm, offset, arriving = UNITS / net.budget, net.place[node, 2], net.heading[source, node]
    spare = UNITS + 1 - int(length * per_mm) + (refund if need else 0)
    for to in range(nodes - 1):
        is_new = claimed & bit[to] == 0
        passing = net.run_cost[node, to] + bound.leaving[need, to]
        onward = bound.scoring[need, node, to] if is_new and need > 0 else passing
        if onward > spare:
            continue
        angle = sweep(offset, arriving, net.heading[node, to])
        turn = turn_of(angle)
        arc = abs(offset) * turn
        if onward + int(arc * per_mm) > spare or (depth > 0 and is_straight(angle)):
            continue
        if aim > target:
            passing = net.run_cost[node, to] + bound.leaving[wish, to]
            onward = bound.scoring[wish, node, to] if is_new else passing
        labels.length[top] = length + arc + net.length[node, to]
        if labels.length[top] > net.budget:
            continue
        fields[top, LINKED] = claimed if turn > 0 else linked
        fields[top, SCORE] = score + gain if turn > 0 else score
        fields[top, SOURCE], fields[top, NODE], fields[top, DEPTH] = node, to, depth + 1
        fields[top, PARENT], fields[top, PROMISE] = at, int((length + arc) * per_mm) + onward - refund
        if not is_new:
            # The bound lets a peg score twice, so it overrates a return to a linked peg.
            fields[top, PROMISE] += UNITS
        top += 1
    return top


@inner
def _is_shortest(seen: Seen, linked: int, run: int, length: float) -> bool:
    """Whether no string as short has reached this state; if so, remember this one."""
    slot = _slot(linked, run, len(seen.linked))
    if seen.linked[slot] == linked and seen.length[slot] <= length + SAME_MM:
        return False
    seen.linked[slot], seen.length[slot] = linked, length
    return True


@inner
def _swap(labels: Labels, one: int, other: int) -> None:
    fields, length = labels.fields, labels.length
    length[one], length[other] = length[other], length[one]
    for field in range(FIELDS):
        fields[one, field], fields[other, field] = fields[other, field], fields[one, field]


@entry
def widen(
    net: Net, bound: Bound, labels: Labels, seen: Seen, best: Ints, aim: int, first: int, last: int, top: int
) -> int:
    """Branch on part of a beam's layer, writing children from `top` on; return where they end."""
    fields = labels.fields
    for at in range(first, last):
        if _plant(net, labels, at, best):
            stop = at
            for depth in range(fields[at, DEPTH] - 1, -1, -1):
                best[HEADER + depth] = fields[stop, NODE]
                stop = fields[stop, PARENT]
        if best[POINTS] + 1 >= len(bound.leaving):
            break
        end = _branch(net, bound, labels, at, best[POINTS] + 1, aim, top)
        for child in range(top, end):
            # Ignoring where the last run came from keeps nearly equal strings from filling the beam.
            if _is_shortest(seen, fields[child, LINKED], fields[child, NODE], labels.length[child]):
                _swap(labels, top, child)
                top += 1
    return top


@entry
def descend(
    net: Net, bound: Bound, stack: Labels, seen: Seen, best: Ints, path: Ints, top: int, batch: int
) -> int:
    """Take up to `batch` labels off a depth-first stack of `top` labels; return how many are left.

    None left proves `best`. -1 means that a string had too many stops to follow.
    """
    fields, nodes = stack.fields, len(net.bit)
    for _ in range(batch):
        if top == 0:
            break
        top -= 1
        depth, node = fields[top, DEPTH], fields[top, NODE]
        if depth == MAX_STOPS:
            return -1
        path[depth] = node
        if _plant(net, stack, top, best):
            for stop in range(depth):
                best[HEADER + stop] = path[stop + 1]
        target = best[POINTS] + 1
        if target >= len(bound.leaving):
            return 0
        first = top
        for child in range(first, _branch(net, bound, stack, top, target, target, top)):
            if _is_shortest(
                seen, fields[child, LINKED], node * nodes + fields[child, NODE], stack.length[child]
            ):
                _swap(stack, top, child)
                at = top
                while at > first and fields[at, PROMISE] > fields[at - 1, PROMISE]:
                    _swap(stack, at, at - 1)
                    at -= 1
                top += 1
    return top
