"""The two levels that search, and so need the kernels."""

from typing import ClassVar

from fildefer.core.jit import COMPILED
from fildefer.core.slices import Sliced
from fildefer.pin import by_eye, placing, search
from fildefer.pin.bots import PinBot, find_highest_left
from fildefer.pin.budget import Budget
from fildefer.pin.placing import Placement
from fildefer.pin.rules import PinState
from fildefer.pin.solver import search_corners, search_ending
from fildefer.pin.thread import Thread

_SOLVED_LAST_PEGS = 4
_NODES_FOR_FOUR_CORNERS = 20_000  # With less, not even the standard board gets solved.


class Hard(PinBot):
    """Places by the rules of thumb, and threads well but seldom perfectly."""

    default_nodes = PinBot.default_nodes if COMPILED else 100_000
    copies = True
    width: ClassVar[int | None] = 16

    def load(self) -> None:
        search.load_kernels()

    def place(self, state: PinState, budget: Budget) -> Sliced[Placement] | Placement:
        hole = by_eye.place_by_eye(state.layout, state.to_move == state.setter, 0.5, self.rng)
        return find_highest_left(state), hole

    def anchor(self, state: PinState, budget: Budget) -> Sliced[int]:
        best = yield from search_corners(state.layout, state.options.plant, budget, self.width)
        least = min(solution.score for solution in best.values())
        return self.rng.choice([corner for corner in best if best[corner].score == least])

    def thread(self, state: PinState, thread: Thread, budget: Budget) -> Sliced[str | None]:
        return (yield from search_ending(thread, state.options.plant, budget, self.width)).string


class Master(Hard):
    """Places by playouts, anchors where the best string is worst, and threads perfectly."""

    width = None

    def load(self) -> None:
        search.load_kernels()
        placing.load_kernels()

    def place(self, state: PinState, budget: Budget) -> Sliced[Placement]:
        if sum(left for _, left in state.tray) > 1:
            return (yield from placing.shortlist(state, 1, self.rng, budget))[0]
        # The last peg leaves nothing to guess, so the solver can choose among the likeliest holes.
        moves = yield from placing.shortlist(state, _SOLVED_LAST_PEGS, self.rng, budget)
        scores: dict[Placement, int] = {}
        for value, hole in moves:
            if budget.nodes_left(search.NODES_A_SECOND) < _NODES_FOR_FOUR_CORNERS:
                break
            layout = state.layout.with_peg(hole, value)
            best = yield from search_corners(layout, state.options.plant, budget.share(0.8))
            if not all(solution.proven for solution in best.values()):
                break
            scores[value, hole] = min(solution.score for solution in best.values())
        choose = min if state.to_move == state.setter else max
        return choose(scores, key=scores.__getitem__, default=moves[0])
