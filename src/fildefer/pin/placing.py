"""Chooses a peg's place by successive halving: play each candidate out, keep the better half, repeat."""

import contextlib
import functools
import math
import random
from collections.abc import Sequence

import numpy as np

from fildefer.core.jit import COMPILED
from fildefer.core.slices import Sliced, finish
from fildefer.pin.budget import Budget, Spent
from fildefer.pin.kernels.net import Floats, Ints
from fildefer.pin.kernels.outlook import LINK_ROWS, WORK_ROWS, Outlook, play_out
from fildefer.pin.layout import Layout
from fildefer.pin.rules import PinOptions, PinState
from fildefer.pin.search import BATCH, NODES_A_SECOND, TINY_BOARD

Placement = tuple[int, int]
"""A value and a hole."""

_PLAYOUTS = 4_000 if COMPILED else 400
_DRAWS = 16
_USUAL_TURN = 0.9  # radians


def shortlist(state: PinState, count: int, rng: random.Random, budget: Budget) -> Sliced[list[Placement]]:
    """The `count` placements that look best for the seat to move, best first."""
    outlook = _make_outlook(state)
    sign = 1 if state.to_move == state.setter else -1
    holes = np.flatnonzero(outlook.gap).tolist()
    rng.shuffle(holes)
    # The rule of thumb orders the moves, in case there is no time for more.
    holes.sort(key=(-sign * outlook.gap).tolist().__getitem__)
    # A middling peg is seldom better than both the highest and the lowest.
    values = sorted({int(outlook.tray[outlook.placed]), int(outlook.tray[-1])}, reverse=True)
    best = [(value, hole) for value in values for hole in holes]
    moves = np.array(best, np.int64)
    totals = np.zeros(len(moves))
    pegs, halvings = len(outlook.tray), max(math.ceil(math.log2(len(moves) / count)), 1)
    nodes_each = _price_playout(outlook)
    playouts = int(min(_PLAYOUTS, budget.nodes_left(NODES_A_SECOND) / nodes_each))
    with contextlib.suppress(Spent):
        for _ in range(halvings):
            times = max(playouts // halvings // len(moves), 1) if outlook.placed + 1 < pegs else 1
            draws = _draw_holes(outlook, times, rng)
            for first, last in budget.batches(0, times * len(moves), nodes_each, BATCH):
                yield None
                play_out(outlook, moves, draws, totals, first, last)
            kept = np.argsort(sign * totals, kind="stable")[: max((len(moves) + 1) // 2, count)]
            moves, totals = moves[kept], totals[kept]
            best = [(value, hole) for value, hole in moves[:count].tolist()]
    return best[:count]


def guess_scores(
    state: PinState, placements: Sequence[Placement], rng: random.Random, nodes: float
) -> Sliced[list[float]]:
    """The kernel's guess at the threader's score after each placement, over the same playouts for all."""
    outlook, moves, totals = _make_outlook(state), np.array(placements, np.int64), np.zeros(len(placements))
    nodes_each = _price_playout(outlook)
    times = max(int(min(nodes / nodes_each, _PLAYOUTS / 5) / len(moves)), 1)
    draws = _draw_holes(outlook, times, rng)
    for first, last in Budget().batches(0, times * len(moves), nodes_each, BATCH):
        yield None
        play_out(outlook, moves, draws, totals, first, last)
    return [total / times for total in totals.tolist()]


def fill_layouts(state: PinState, placements: Sequence[Placement], rng: random.Random) -> list[Layout]:
    """The full layout that one playout reaches after each placement, with the same draws for all."""
    outlook, moves, totals = _make_outlook(state), np.array(placements, np.int64), np.zeros(len(placements))
    draws, layouts = _draw_holes(outlook, 1, rng), []
    for index in range(len(moves)):
        play_out(outlook, moves, draws, totals, index, index + 1)
        pegs = zip(outlook.hole.tolist(), outlook.value.tolist(), strict=True)
        layouts.append(Layout(state.board, tuple(sorted(pegs))))
    return layouts


def _draw_holes(outlook: Outlook, times: int, rng: random.Random) -> Ints:
    pegs = len(outlook.tray)
    words = np.frombuffer(rng.randbytes(4 * times * pegs * _DRAWS), "<u4").astype(np.int64)
    return words.reshape(times, pegs, _DRAWS) * len(outlook.gap) >> 32


def _price_playout(outlook: Outlook) -> float:
    pegs = len(outlook.tray)
    return 1 + pegs * (pegs + len(outlook.gap) / 4) / 40


def _make_outlook(state: PinState) -> Outlook:
    board, pegs = state.board, state.layout.pegs
    holes, distance = [hole for hole, _ in pegs], _measure_distances(board.holes_per_side)
    tray = [value for _, value in pegs] + [value for value, left in state.tray[::-1] for _ in range(left)]
    gap = distance[holes].min(axis=0, initial=2.0 * board.holes_per_side)
    gap[list(board.corners)] = 0
    # At the margin, a usual run between pegs buys the poorest peg that the string has room for.
    run = max(0.85 * board.holes_per_side / math.sqrt(len(tray)), 1.1)
    room = min(int(board.string_mm / board.pitch_mm / run), len(tray) - 1)
    return Outlook(
        distance,
        corners=np.array(board.corners, np.int64),
        ends_in_corner=state.options.plant == "corner",
        price=1.2 * sorted(tray, reverse=True)[room] / run,
        turn=_USUAL_TURN * board.radius / board.pitch_mm,
        placed=len(pegs),
        tray=np.array(tray, np.int64),
        value=np.array(tray, np.int64),
        hole=np.array(holes + [0] * (len(tray) - len(holes)), np.int64),
        gap=gap,
        trial_gap=gap.copy(),
        work=np.zeros((WORK_ROWS, len(tray))),
        links=np.zeros((LINK_ROWS, len(tray)), np.int64),
    )


@functools.lru_cache(maxsize=2)
def _measure_distances(side: int) -> Floats:
    squares = np.square(np.subtract.outer(np.arange(side), np.arange(side)), dtype=np.float64)
    distance: Floats = (squares[:, None, :, None] + squares[:, None, :]).reshape(side * side, -1)
    return np.sqrt(distance, out=distance)


@functools.cache
def load_kernels() -> None:
    """Compile the playout kernel, or read it from the cache."""
    state = PinState.start(TINY_BOARD, PinOptions(2, False, "anywhere"))
    finish(shortlist(state, 1, random.Random(0), Budget(nodes=100)))
