"""The two levels that search, and so need the kernels."""

from typing import ClassVar

from fildefer.pin import by_eye, search
from fildefer.pin.bots import PinBot, highest_left
from fildefer.pin.budget import Budget
from fildefer.pin.rules import PinState
from fildefer.pin.solver import best_ending, solve_corners
from fildefer.pin.thread import Thread


class Hard(PinBot):
    """Places by the rules of thumb, and threads well but seldom perfectly."""

    width: ClassVar[int | None] = 48

    def load(self) -> None:
        search.load_kernels()

    def place(self, state: PinState, budget: Budget) -> tuple[int, int]:
        hole = by_eye.place_by_eye(state.layout, state.to_move == state.setter, 0.0, self.rng)
        return highest_left(state), hole

    def anchor(self, state: PinState, budget: Budget) -> int:
        best = solve_corners(state.layout, state.options.plant, budget, self.width)
        least = min(solution.score for solution in best.values())
        return self.rng.choice([corner for corner in best if best[corner].score == least])

    def thread(self, thread: Thread, rule: str, budget: Budget) -> str | None:
        return best_ending(thread, rule, budget, self.width).string


class Master(Hard):
    """Threads perfectly, and anchors where the best string is worst."""

    width = None
