"""PIN as numbers. `docs/ai.md` describes the ids and the observation."""

import functools
import math
from collections.abc import Iterator

import numpy as np

from fildefer.adapters.encoding import Encoding
from fildefer.adapters.simulator import Flags, Floats, Ints, Part, Simulator
from fildefer.pin.rules import PinState

_VALUES = range(1, 10)
_PLANES, _PHASES = 6, 3
_LARGEST_INT32 = 2**31 - 1


class PinEncoding(Encoding[PinState]):
    def _list_moves(self) -> Iterator[str]:
        yield "drop"
        for hole in map(self.start.board.hole_name, self.start.board.holes):
            yield from (f"place {value} {hole}" for value in _VALUES)
            yield from (f"anchor {hole}", f"wind {hole}L", f"wind {hole}R", f"plant {hole}")

    @property
    def most_rolls(self) -> int:
        pegs = sum(kind.count for kind in self.start.board.pegs)
        return self.start.options.rounds * pegs if self.start.is_chance else 0

    @property
    def most_moves(self) -> int:
        board = self.start.board
        shortest_run = math.sqrt(board.pitch_mm**2 - board.peg_diameter_mm**2)
        string = math.ceil(board.string_mm / shortest_run) + 2
        placing = sum(kind.count for kind in board.pegs) + 1
        return min(self.start.options.rounds * (placing + 2 * string), _LARGEST_INT32)

    def _list_parts(self) -> list[Part]:
        side = self.start.board.holes_per_side
        return [
            Part("holes", (_PLANES, side, side)),
            Part("tray", (len(self.start.board.pegs),)),
            Part("phase", (_PHASES,)),
            Part("to_move", (2,)),
            Part("setter", (2,)),
            Part("scores", (2,), self.start.options.rounds),
            Part("string_left", (1,)),
            Part("heading", (2,), low=-1.0),
            Part("rounds_left", (1,)),
            Part("options", (2,)),
            *([Part("dealt", (1,))] if self.start.is_chance else []),
        ]

    def describe(self, state: PinState, seat: int) -> tuple[Floats, Flags]:
        """The compact encoding has the same observation, and a mask that leaves out the unused values."""
        observation, compact = self._simulator.describe(state, seat)
        mask = np.zeros(len(self.moves), np.bool_)
        mask[self._ids[state.thread is not None]] = compact
        return observation, mask

    @functools.cached_property
    def _ids(self) -> list[Ints]:
        """The id of each compact action: before the string is anchored, and after."""
        names, places = list(map(self.start.board.hole_name, self.start.board.holes)), self.start.tray
        ids = []
        for light_blue in ("anchor {}", "plant {}"):
            planes = [*(f"place {value} {{}}" for value, _ in places), light_blue, "wind {}L", "wind {}R"]
            ids.append(
                np.array([*(self.actions[plane.format(name)] for plane in planes for name in names), 0])
            )
        return ids

    @functools.cached_property
    def _simulator(self) -> Simulator[PinState]:
        return self.make_simulator(1, np.random.default_rng(0))

    def make_simulator(self, size: int, rng: np.random.Generator) -> Simulator[PinState]:
        from fildefer.pin.batch import PinSimulator  # Loads Numba.

        return PinSimulator(self.start, size, rng, self.parts)
