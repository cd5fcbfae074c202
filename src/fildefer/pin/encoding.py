"""PIN as numbers, to and from the kernels' arrays. `docs/ai.md` describes the ids and the observation."""

import functools
import math
from collections.abc import Iterator

import numpy as np

from fildefer.adapters.encoding import Encoding, Flags, Floats, Ints, Journal, Outputs, Part, Simulator
from fildefer.pin import notation
from fildefer.pin.kernels import batch as kernels
from fildefer.pin.rules import PinState

_VALUES = range(1, 10)
_PLANES = 6
_PHASES = ("place", "anchor", "thread", "over")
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
            Part("phase", (len(_PHASES) - 1,)),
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
        return PinSimulator(self.start, size, rng, self.parts)


class PinSimulator(Simulator[PinState]):
    def __init__(self, start: PinState, size: int, rng: np.random.Generator, parts: list[Part]) -> None:
        board, options, holes = start.board, start.options, len(start.board.holes)
        self._rng, self._holes, self._values = rng, holes, [value for value, _ in start.tray]
        pegs = sum(count for _, count in start.tray)
        self._rules = kernels.Rules(
            np.array([board.centre(hole) for hole in board.holes], np.float64),
            np.isin(board.holes, board.corners),
            np.array(start.tray, np.int64),
            float(board.radius),
            float(board.string_mm),
            options.rounds,
            options.challenge,
            options.plant == "corner",
            options.placing == "dealt",
        )
        self._pegs, self._matches = pegs, _make_matches(size, holes, pegs)
        self._draws = np.zeros((size, pegs * self._rules.is_dealt))
        self.parts, self.most_entries = parts, 1 + pegs
        self.width = sum(math.prod(part.shape) for part in parts)
        self.actions = (len(self._values) + 3) * holes + 1

    def prepare_step(self) -> None:
        self._rng.random(out=self._draws)

    def step(self, actions: Ints, first: int, last: int, journal: Journal, outputs: Outputs) -> None:
        kernels.step(self._rules, self._matches, actions, self._draws, first, last, journal, outputs)

    def load(self, index: int, state: PinState) -> None:
        _write_match(self._matches, index, state)

    def describe(self, state: PinState, seat: int) -> tuple[Floats, Flags]:
        match = _make_matches(1, self._holes, self._pegs)
        _write_match(match, 0, state)
        observation, mask = np.empty(self.width, np.float32), np.empty(self.actions, np.bool_)
        kernels.describe(self._rules, match, 0, seat, observation, mask)
        return observation, mask

    def spell(self, state: PinState, entry: int) -> str:
        plane, hole = divmod(entry, self._holes)
        name, tool = state.board.hole_name(hole), plane - len(self._values)
        if tool < 0:
            return f"place {self._values[plane]} {name}"
        light_blue = "plant" if state.thread else "anchor"
        return (f"{light_blue} {name}", f"wind {name}L", f"wind {name}R", "drop")[tool]

    def action_of(self, state: PinState, move: str) -> int:
        verb, name, value, side = notation.parse(move)
        if verb == "drop":
            return self.actions - 1
        plane = (
            self._values.index(value) if verb == "place" else len(self._values) + kernels.SIDES.index(side)
        )
        return plane * self._holes + state.board.hole(name)


def _make_matches(size: int, holes: int, pegs: int) -> kernels.Matches:
    return kernels.Matches(
        np.zeros((size, kernels.FIELDS), np.int64),
        np.zeros((size, 2)),
        np.zeros((size, holes), np.int8),
        np.zeros((size, holes), np.bool_),
        np.zeros((size, 2 * pegs + 1, 3)),
    )


def _write_match(matches: kernels.Matches, index: int, state: PinState) -> None:
    thread, none = state.thread, kernels.NONE
    values = bytearray(matches.values.shape[1])
    for hole, value in state.layout.pegs:
        values[hole] = value
    matches.values[index] = values
    fields = (
        _PHASES.index(state.phase),
        none if state.to_move is None else state.to_move,
        state.setter,
        len(state.finished),
        none if state.layout.anchor is None else state.layout.anchor,
        *(thread.last if thread else (none, 0)),
        *state.scores,
        *[left for _, left in state.tray],
    )
    matches.fields[index, : len(fields)] = fields
    if thread:
        matches.string[index] = math.remainder(thread.heading, math.tau), thread.length_mm
        matches.linked[index] = False
        matches.linked[index, list(thread.linked)] = True
