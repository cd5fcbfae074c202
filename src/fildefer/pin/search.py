"""Finds the best string: a beam search for a good one, then branch and bound to prove it.

The bound is a Lagrangian relaxation, whose multipliers are called tolls.
"""

import contextlib
import functools
import itertools
import math

import numpy as np
from numpy.typing import NDArray

from fildefer.core.errors import IllegalMove
from fildefer.core.jit import COMPILED
from fildefer.core.slices import Sliced, finish
from fildefer.pin.board import PegKind, PinBoard
from fildefer.pin.budget import Budget, Spent
from fildefer.pin.by_eye import list_free_holes
from fildefer.pin.geometry import LEFT, LENGTH_TOLERANCE, RIGHT, turn
from fildefer.pin.kernels import search as kernels
from fildefer.pin.kernels.bound import count_visits, empty_bound, fill_bound
from fildefer.pin.kernels.net import UNITS, Floats, Net, empty_net, lay_finishes, lay_runs, lay_turns
from fildefer.pin.kernels.search import HEADER, HOLE, MAX_STOPS, POINTS, PROMISE, STOPS, Labels
from fildefer.pin.layout import Layout
from fildefer.pin.notation import SIDE_LETTERS
from fildefer.pin.thread import Thread, judge

# A cautious guess, used only to plan work; it is the clock that stops a search.
NODES_A_SECOND = 2_000_000 if COMPILED else 10_000
BATCH = NODES_A_SECOND / 1_000  # Nodes between two looks at the clock, or two chances to pause.

TINY_BOARD = PinBoard("", 90, 3, 30, 8, 90, (PegKind("", 1, 2),))

_SIDES = (LEFT, RIGHT)
_FIRST_WIDTH = 24
_FIRST_DESCENT = 3_000
_MOST_BEAM_LABELS = 200_000
_MOST_SEEN_BITS = 19


class Search:
    """The best way to end a string, from its anchor or from half-way. Call `sketch` or `prove` once."""

    def __init__(self, thread: Thread, rule: str, budget: Budget) -> None:
        self.has_beamed = False
        self.is_proven = False
        self._thread, self._budget = thread, budget
        self._holes = list_free_holes(thread.layout, thread.anchor, rule)
        self._best = np.zeros(HEADER + MAX_STOPS, np.int64)
        self._best[POINTS] = -1
        self._banked = sum(thread.layout.values[peg] for peg in thread.linked)

    @property
    def score(self) -> int:
        """The best score so far, or 0."""
        return max(int(self._best[POINTS]), 0)

    @property
    def string(self) -> str | None:
        """The best whole string so far, if any."""
        if self._best[POINTS] < 0:
            return None
        thread, name = self._thread, self._thread.layout.board.hole_name
        nodes = self._best[HEADER : HEADER + self._best[STOPS]].tolist()
        stops = [name(thread.layout.pegs[n // 2][0]) + SIDE_LETTERS[_SIDES[n % 2]] for n in nodes]
        return " ".join([name(thread.anchor), *thread.wound, *stops, name(self._holes[self._best[HOLE]])])

    def sketch(self, width: int) -> Sliced[None]:
        """Find a good string with one beam."""
        with contextlib.suppress(Spent):
            yield from self._begin(width)

    def prove(self) -> Sliced[None]:
        """Search until the best string is proven or the budget is spent."""
        with contextlib.suppress(Spent):
            yield from self._begin(_FIRST_WIDTH)
            self.is_proven = self._is_at_ceiling or (yield from self._branch_and_bound())
            yield from self._undo_loops()

    def _undo_loops(self) -> Sliced[None]:
        """Of two equally good strings, show the one that does not loop round a peg for nothing."""
        best, heading = self._best, self._net.heading
        for stop in range(HEADER, HEADER + best[STOPS] - 1):
            source, node, to = best[stop - 1] if stop > HEADER else -1, best[stop], best[stop + 1]
            if turn(heading[source, node], heading[node, to], _SIDES[node % 2]) > 1.1 * math.pi:
                self._budget.spend(self._nodes**2)
                yield None
                looped = self._length_if_as_good()
                best[stop] ^= 1
                if self._length_if_as_good() >= looped:
                    best[stop] ^= 1

    def _length_if_as_good(self) -> float:
        try:
            judged = judge(self._thread.layout, self.string or "")
        except IllegalMove:
            return math.inf
        return judged.length_mm if judged.score == self.score else math.inf

    @property
    def _is_at_ceiling(self) -> bool:
        return bool(self._best[POINTS] >= self._most)

    def _begin(self, width: int) -> Sliced[None]:
        if self._budget.nodes_left(NODES_A_SECOND) < len(self._thread.layout.pegs) ** 3 / 2:
            raise Spent  # The first beam would not end, so the time is better left to threading by eye.
        self._net = net = yield from _build_net(self._thread, self._holes, self._budget)
        board, pegs = self._thread.layout.board, self._thread.layout.pegs
        self._nodes = len(net.bit)
        self._is_open = np.array([hole not in self._thread.linked for hole, _ in pegs], bool)
        self._most = sum(value for _, value in pegs)  # No string scores more.
        self._pitch = board.pitch_mm / net.budget * UNITS
        self._spread = int(min(self._pitch * (0.3 + 6.3 * board.radius / board.pitch_mm), 4 * UNITS))
        self._bound = empty_bound(np.zeros(self._nodes, np.int64), self._most)
        yield from self._set_tolls(_first_tolls(net, self._is_open))
        yield from self._beam(width, aim=self._banked + round(0.96 * (self._most - self._banked)))
        self.has_beamed = self._best[POINTS] >= 0

    def _set_tolls(self, tolls: Floats) -> Sliced[None]:
        """Fill the bound for these tolls, and lower the ceiling on the score if it allows."""
        net, bound = self._net, self._bound
        self._tolls = np.clip(tolls, 0, UNITS) * self._is_open
        bound.toll[:-1] = np.repeat(self._tolls.astype(np.int64), 2)
        for first, last in self._budget.batches(0, self._most + 1, self._nodes**2 / 40, BATCH):
            yield None
            fill_bound(net, bound, self._spread, first, last)
        is_in_reach = bound.leaving[:, -1] - bound.toll.sum() // 2 <= UNITS
        # The bound starts on leaving the start, so it knows nothing of the peg that the string is on.
        at_most = self._banked + int(net.value[-1]) + int(np.flatnonzero(is_in_reach).max(initial=0))
        self._most = min(self._most, at_most)
        self._bound = bound._replace(leaving=bound.leaving[: self._most + 1])

    def _tune_tolls(self, steps: int, pace: float) -> Sliced[None]:
        """Subgradient ascent: raise the tolls of pegs scored twice, and lower those of pegs left out."""
        need = max(self.score + 1 - self._banked - int(self._net.value[-1]), 1)

        def shortfall() -> float:
            return float(UNITS + self._tolls.sum() - self._bound.leaving[need, -1])

        if need > self._most:
            return
        kept, least = self._tolls, shortfall()
        for _ in range(steps):
            visits = np.zeros(len(self._tolls), np.int64)
            count_visits(self._net, self._bound, need, visits)
            slope = np.where((self._tolls > 0) | (visits > 0), visits - 1.0, 0) * self._is_open
            if not slope.any():
                break
            step = pace * (shortfall() + self._pitch / 3) / np.square(slope).sum()
            yield from self._set_tolls(self._tolls + step * slope)
            if self._is_at_ceiling or need > self._most:
                return
            if shortfall() < least:
                kept, least = self._tolls, shortfall()
            else:
                pace *= 0.8
        if kept is not self._tolls:
            yield from self._set_tolls(kept)

    def _root(self, room: int) -> Labels:
        labels = kernels.empty_labels(room)
        linked = sum(1 << peg for peg in np.flatnonzero(~self._is_open).tolist())
        labels.fields[0] = linked, self._banked, self._nodes - 1, self._nodes - 1, 0, 0, 0
        labels.length[0] = 0
        return labels

    def _beam(self, width: int, aim: int) -> Sliced[None]:
        """Keep, stop after stop, the `width` strings that promise `aim` points for the least length."""
        # Each peg and a way round it at most, with room at the end for one layer's children.
        layers = self._nodes + 1
        labels = self._root(width * (layers + self._nodes) + 1)
        seen = kernels.empty_seen(min(max(14, (width * 64).bit_length()), _MOST_SEEN_BITS))
        first, last = 0, 1
        for _ in range(layers):
            top = last
            for start, end in self._budget.batches(first, last, self._nodes / 10, BATCH):
                yield None
                top = kernels.widen(self._net, self._bound, labels, seen, self._best, aim, start, end, top)
            if top == last or self._is_at_ceiling:
                return
            if top - last > width:
                # Numbering the children breaks ties the same way on every machine.
                promises = labels.fields[last:top, PROMISE] * (top - last) + np.arange(
                    top - last, dtype=np.int64
                )
                kept = last + np.sort(promises)[:width] % (top - last)
                top = last + width
                labels.fields[last:top], labels.length[last:top] = labels.fields[kept], labels.length[kept]
            first, last = last, top

    def _branch_and_bound(self) -> Sliced[bool]:
        """One depth-first search, paused at longer and longer intervals to sharpen its bound and target."""
        stack, top = self._root((MAX_STOPS + 1) * self._nodes), 1
        path = np.empty(MAX_STOPS, np.int64)
        seen = kernels.empty_seen(15)
        for pause in itertools.count():
            descent = _FIRST_DESCENT * 3**pause
            if pause:
                yield from self._tune_tolls(min(2 * 2**pause, 100), pace=0.6)
                width = min(descent // (3 * self._nodes), _MOST_BEAM_LABELS // (2 * self._nodes))
                yield from self._beam(max(width, _FIRST_WIDTH), aim=self.score + 1)
                if len(seen.linked) < min(2 * descent, 1 << _MOST_SEEN_BITS):
                    seen = kernels.empty_seen(min(descent.bit_length() + 3, _MOST_SEEN_BITS))
            for start, end in self._budget.batches(0, descent, self._nodes / 40, BATCH):
                yield None
                top = kernels.descend(self._net, self._bound, stack, seen, self._best, path, top, end - start)
                if top <= 0:
                    break
            if top <= 0:
                break
        return top == 0


def _build_net(thread: Thread, holes: list[int], budget: Budget) -> Sliced[Net]:
    layout, board = thread.layout, thread.layout.board
    stops = [*((hole, side) for hole in layout.values for side in _SIDES), thread.last]
    bits = {hole: 1 << peg for peg, hole in enumerate(layout.values)}
    net = empty_net(
        # The bound divides by this, so it must not be zero.
        max(board.string_mm + LENGTH_TOLERANCE - thread.length_mm, LENGTH_TOLERANCE**2),
        float(board.radius),
        np.array([(*board.centre(hole), side * board.radius) for hole, side in stops], np.float64),
        np.array([bits.get(hole, 0) for hole, _ in stops], np.int64),
        np.array([layout.values.get(hole, 0) for hole, _ in stops], np.int64),
    )
    net.heading[-1, -1] = math.remainder(thread.heading, math.tau)  # The kernels expect -π to π.
    nodes = len(stops)
    for first, last in budget.batches(0, nodes, nodes**2 / 200, BATCH):
        yield None
        lay_runs(net, first, last)
    centres = np.array([board.centre(hole) for hole in holes], np.float64).reshape(-1, 2)
    for first, last in budget.batches(0, nodes, nodes**2 / 100 + len(holes) / 5, BATCH):
        yield None
        lay_turns(net, first, last)
        squares = np.square(net.place[first:last, None, :2] - centres).sum(axis=2)
        lay_finishes(net, centres, np.argsort(squares, kind="stable"), first, last)
    return net


def _first_tolls(net: Net, is_open: NDArray[np.bool_]) -> Floats:
    """A guess: the length that a peg's points are worth, less the length that it takes to visit."""
    values = net.value[:-1:2] * is_open
    if np.count_nonzero(values) < 4:
        return np.zeros(len(values))
    runs = np.minimum(net.length[:-1:2, :-1:2], net.budget)
    visit = np.sort(runs, axis=1)[:, :3].mean(axis=1)
    order = np.argsort(-values / visit, kind="stable")
    lengths = np.cumsum(1.25 * visit[order])
    taken = max(int(np.searchsorted(lengths, net.budget)), 1)
    mm_a_point = min(net.budget, lengths[-1]) / values[order[:taken]].sum()
    tolls: Floats = (mm_a_point * values - visit) / net.budget * UNITS
    return tolls


@functools.cache
def load_kernels() -> None:
    """Compile the kernels, or read them from the cache, so that no time limit has to pay for it."""
    search = Search(Thread(Layout(TINY_BOARD, ((1, 1), (7, 1))), 0), "corner", Budget())
    finish(search.sketch(1))
    count_visits(search._net, search._bound, 0, np.zeros(2, np.int64))
    finish(search._branch_and_bound())
