"""Four families of full layouts on the standard board."""

import itertools
import math
import random
from collections.abc import Iterator
from typing import NamedTuple

from fildefer.pin import Layout
from fildefer.pin.game import PIN
from fildefer.pin.thread import PLANT_RULES

FAMILIES = ("random", "packed", "lines", "bots")


class Problem(NamedTuple):
    family: str
    layout: Layout
    rule: str


def problems(seed: int) -> Iterator[Problem]:
    """An endless series. Each eight in a row hold every family under both `plant` rules."""
    rng = random.Random(seed)
    for rule, family in itertools.cycle(itertools.product(PLANT_RULES, FAMILIES)):
        layout = _placed_by_bots(rule, rng) if family == "bots" else _scattered(family, rng)
        yield Problem(family, layout.with_anchor(rng.choice(layout.board.corners)), rule)


def _scattered(family: str, rng: random.Random) -> Layout:
    board = PIN.board()
    side = board.holes_per_side
    holes = [hole for hole in board.holes if hole not in board.corners]
    values = [kind.value for kind in board.pegs for _ in range(kind.count)]
    rng.shuffle(holes)
    rng.shuffle(values)
    if family == "packed":
        middle = board.centre(holes[0])
        holes.sort(key=lambda hole: math.dist(board.centre(hole), middle))
    elif family == "lines":
        lines = rng.sample([(axis, number) for axis in (0, 1) for number in range(side)], 2 * side)
        holes.sort(key=lambda hole: min(lines.index(line) for line in enumerate(divmod(hole, side))))
    return Layout(board, tuple(sorted(zip(holes, values, strict=False))))


def _placed_by_bots(rule: str, rng: random.Random) -> Layout:
    state = PIN.start(2, {"plant": rule})
    bots = [PIN.new_bot(level, rng.getrandbits(32)) for level in rng.sample(("hard", "master"), 2)]
    while state.phase == "place":
        state = state.play(bots[state.to_move or 0].choose(state))
    return state.layout
