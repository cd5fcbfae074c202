"""What PIN's bots share, and `easy` and `medium`, which play by eye and never load a kernel.

Unless `seconds` is given, no level looks at the clock, so a seed always gives the same moves.
"""

import random
from abc import abstractmethod
from typing import ClassVar

from fildefer.core.errors import BadInput, IllegalMove
from fildefer.core.game import SlicedBot
from fildefer.core.slices import Sliced, make_sliced
from fildefer.pin import by_eye
from fildefer.pin.budget import Budget
from fildefer.pin.by_eye import Eye
from fildefer.pin.notation import string_moves
from fildefer.pin.rules import PinState
from fildefer.pin.thread import Thread, judge


class PinBot(SlicedBot):
    """Plans a whole string at once, then winds it a move at a time."""

    default_nodes: ClassVar[int] = 4_000_000
    copies: ClassVar[bool] = False
    """Whether, with `challenge`, it repeats the first string rather than do worse."""

    def __init__(self, seed: int | None, seconds: float | None = None, nodes: int | None = None) -> None:
        self.rng = random.Random(seed)
        self._seconds = seconds
        self._nodes = self.default_nodes if seconds is None and nodes is None else nodes
        self._plan: list[str] = []
        self._plan_starts_at: PinState | None = None

    def think(self, state: PinState) -> Sliced[str]:
        if not isinstance(state, PinState):
            raise BadInput("not_a_pin_position")
        if state.to_move is None:
            raise IllegalMove("game_over" if state.is_over else "deal_due")
        self.load()
        budget = Budget(self._seconds, self._nodes)
        if state.thread is not None:
            return (yield from self._follow_plan(state, state.thread, budget))
        if state.phase == "anchor":
            corner = yield from make_sliced(self.anchor(state, budget))
            return f"anchor {state.board.hole_name(corner)}"
        value, hole = yield from make_sliced(self.place(state, budget))
        return f"place {value} {state.board.hole_name(hole)}"

    def _follow_plan(self, state: PinState, thread: Thread, budget: Budget) -> Sliced[str]:
        if state != self._plan_starts_at:
            string = yield from self.thread(state, thread, budget)
            if self.copies and state.strings and not thread.stops:
                first = state.strings[0]
                if not string or judge(state.layout, string, state.options.plant).score < first.score:
                    string = first.string
            self._plan = string_moves(string)[len(thread.stops) :] if string else ["drop"]
        move = self._plan.pop(0)
        self._plan_starts_at = state.play(move) if self._plan else None
        return move

    def load(self) -> None:
        """Load the kernels that this bot needs, before its time starts to count."""

    @abstractmethod
    def place(self, state: PinState, budget: Budget) -> Sliced[tuple[int, int]] | tuple[int, int]:
        """The value of the peg to place, and its hole."""

    @abstractmethod
    def anchor(self, state: PinState, budget: Budget) -> Sliced[int] | int:
        """The corner to anchor in."""

    @abstractmethod
    def thread(self, state: PinState, thread: Thread, budget: Budget) -> Sliced[str | None]:
        """A whole string that begins as `thread` does, or None to drop it."""


class Easy(PinBot):
    """A beginner: any peg almost anywhere, and any corner. Its strings keep pace with its rival's."""

    eyes = (
        Eye(strings=1, greed=0.0, blur=4.0, reach=0.55),
        Eye(strings=1, greed=0.0, blur=4.0, reach=0.7),
        Eye(strings=1, greed=0.0, blur=2.0, reach=0.8),
        Eye(strings=1, greed=0.0, blur=0.9, reach=0.9),
        Eye(strings=1, greed=1.0, blur=0.3, reach=1.0),
        Eye(strings=3, greed=1.0, blur=0.3, reach=1.0),
    )
    """From the most careless. Until it has seen a rival's string, it uses one of the first three."""
    ambition = (0.7, 1.15)
    """The share of the rival's usual score that it then aims for, drawn from this range."""

    def place(self, state: PinState, budget: Budget) -> tuple[int, int]:
        value = self.rng.choice([value for value, left in state.tray if left])
        return value, by_eye.place_by_eye(state.layout, state.to_move == state.setter, 12.0, self.rng)

    def anchor(self, state: PinState, budget: Budget) -> int:
        return self.rng.choice(state.board.corners)

    def thread(self, state: PinState, thread: Thread, budget: Budget) -> Sliced[str | None]:
        ended = [*(string for past in state.finished for string in past.strings), *state.strings]
        rivals = [string.score for string in ended if string.seat != state.to_move]
        aim = sum(rivals) / len(rivals) * self.rng.uniform(*self.ambition) if rivals else 0
        tries = []
        for eye in self.eyes if rivals else [self.rng.choice(self.eyes[:3])]:
            if planted := (
                yield from by_eye.thread_by_eye(thread, state.options.plant, eye, self.rng, budget)
            ):
                tries.append(planted)
        return min(tries, key=lambda planted: abs(planted.score - aim)).string if tries else None


class Medium(Easy):
    """Places as `Easy` does, but always weighs a peg's value against the string that it takes."""

    eye = Eye(strings=1, greed=0.5, blur=2.0, reach=0.9)

    def thread(self, state: PinState, thread: Thread, budget: Budget) -> Sliced[str | None]:
        planted = yield from by_eye.thread_by_eye(thread, state.options.plant, self.eye, self.rng, budget)
        return planted.string if planted else None


def find_highest_left(state: PinState) -> int:
    """The highest value of a peg still to be placed."""
    return max(value for value, left in state.tray if left)
