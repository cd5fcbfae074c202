"""PIN as numbers. `docs/ai.md` describes the ids and the observation."""

import math
from collections.abc import Iterator

from fildefer.adapters.encoding import Encoding, Floats, Part
from fildefer.pin.geometry import LEFT
from fildefer.pin.rules import PinState
from fildefer.pin.thread import Thread

_VALUES = range(1, 10)
_PHASES = ("place", "anchor", "thread")
_PEG, _VALUE, _ANCHOR, _LINKED, _END_LEFT, _END_RIGHT = _PLANES = range(6)
_LARGEST_INT32 = 2**31 - 1


class PinEncoding(Encoding[PinState]):
    def __init__(self, start: PinState) -> None:
        super().__init__(start)
        self._top_value = max(kind.value for kind in start.board.pegs)
        self._total_value = sum(kind.value * kind.count for kind in start.board.pegs)

    def _all_moves(self) -> Iterator[str]:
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

    def _parts(self) -> list[Part]:
        side = self.start.board.holes_per_side
        return [
            Part("holes", (len(_PLANES), side, side)),
            Part("tray", (len(self.start.board.pegs),)),
            Part("phase", (len(_PHASES),)),
            Part("to_move", (2,)),
            Part("setter", (2,)),
            Part("scores", (2,), self.start.options.rounds),
            Part("string_left", (1,)),
            Part("heading", (2,), low=-1.0),
            Part("rounds_left", (1,)),
            Part("options", (2,)),
            *([Part("dealt", (1,))] if self.start.is_chance else []),
        ]

    def _describe(self, state: PinState, seat: int, parts: dict[str, Floats]) -> None:
        planes = parts["holes"].reshape(len(_PLANES), -1)
        for hole, value in state.layout.pegs:
            planes[_PEG, hole] = 1
            planes[_VALUE, hole] = value / self._top_value
        if state.layout.anchor is not None:
            planes[_ANCHOR, state.layout.anchor] = 1
        counts = {kind.value: kind.count for kind in state.board.pegs}
        parts["tray"][:] = [left / counts[value] for value, left in state.tray]
        if not state.is_over:
            parts["phase"][_PHASES.index(state.phase)] = 1
        if state.to_move is not None:
            parts["to_move"][int(state.to_move != seat)] = 1
        parts["setter"][int(state.setter != seat)] = 1
        scores = state.scores
        parts["scores"][:] = scores[seat] / self._total_value, scores[1 - seat] / self._total_value
        parts["rounds_left"][0] = 1 - len(state.finished) / state.options.rounds
        parts["options"][:] = state.options.challenge, state.options.plant == "corner"
        if self.start.is_chance:
            parts["dealt"][0] = 1
        if state.thread is not None:
            _describe_string(state.thread, planes, parts)


def _describe_string(thread: Thread, planes: Floats, parts: dict[str, Floats]) -> None:
    planes[_LINKED, list(thread.linked)] = 1
    parts["string_left"][0] = max(0.0, 1 - thread.length_mm / thread.layout.board.string_mm)
    if thread.stops:
        hole, side = thread.last
        planes[_END_LEFT if side == LEFT else _END_RIGHT, hole] = 1
        parts["heading"][:] = math.cos(thread.heading), math.sin(thread.heading)
