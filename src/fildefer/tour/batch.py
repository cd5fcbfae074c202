"""La Tour Majestueuse for `Batch`: an action for each distinct move, played by the kernels' rules."""

import math
from collections import Counter
from typing import Any

import numpy as np

from fildefer.adapters.encoding import Flags, Floats, Ints, Journal, Outputs, Part, Simulator
from fildefer.tour.board import MAX_BARS
from fildefer.tour.dice import DICE
from fildefer.tour.kernels import batch as kernels
from fildefer.tour.kernels import rules
from fildefer.tour.kernels.chance import new_generator
from fildefer.tour.kernels.notation import encode, encode_move, spell_dice, spell_move
from fildefer.tour.rules import TourState, build_cost

_GROUP_FACES = range(2, 7)
# Positions of half the usual width, so that a thousand games fit in a processor's cache.
_NARROW: Any = np.int32


class TourSimulator(Simulator[TourState]):
    # An action, and a roll; or more, if a strike skips every turn of a round.
    most_entries = 4

    def __init__(self, start: TourState, size: int, rng: np.random.Generator, most_rivets: int) -> None:
        self._players = start.players
        self._sheet = sheet = _lay_sheet(start)
        self._actions = {move: action for action, move in enumerate(sheet.moves.tolist())}
        self._positions = np.zeros((size, rules.POSITION_SIZE), _NARROW)
        self._generators = rng.integers(2**32, size=(size, len(new_generator())))
        self.actions = len(sheet.moves)
        reach = (sum(start.board.sizes) + most_rivets) / kernels.COUNT_UNIT + 4
        self.parts = [
            Part("seats", (start.players, kernels.SEAT_VALUES), reach, -reach),
            Part("groups", (len(_GROUP_FACES),), DICE / kernels.DICE_UNIT),
            Part("pool", (1,), 3),
            Part("round", (4,)),
            Part("free", (len(sheet.kinds),), MAX_BARS / kernels.FEW_UNIT),
        ]
        self.width = sum(math.prod(part.shape) for part in self.parts)

    def step(self, actions: Ints, first: int, last: int, journal: Journal, outputs: Outputs) -> None:
        sheet, barred = self._sheet, np.empty(self._sheet.prices.shape[2], np.uint8)
        kernels.step(sheet, self._positions, self._generators, actions, first, last, barred, journal, outputs)

    def load(self, index: int, state: TourState) -> None:
        self._positions[index] = encode(state)

    def describe(self, state: TourState, seat: int) -> tuple[Floats, Flags]:
        sheet, position = self._sheet, encode(state).astype(_NARROW)
        observation, mask = np.zeros(self.width, np.float32), np.zeros(self.actions, np.bool_)
        kernels.observe(sheet, position, seat, observation)
        if state.to_move == seat:
            kernels.mark_legal(sheet, position, np.empty(sheet.prices.shape[2], np.uint8), mask)
        return observation, mask

    def spell(self, state: TourState, entry: int) -> str:
        if state.to_move is None:
            return spell_dice(entry)
        return spell_move(state, self._shift_target(int(self._sheet.moves[entry]), state.to_move))

    def action_of(self, state: TourState, move: str) -> int:
        return self._actions[self._shift_target(encode_move(state, move), -(state.to_move or 0))]

    def _shift_target(self, move: int, seats: int) -> int:
        is_strike = 0 <= move - rules.STRIKE < self._players
        return rules.STRIKE + (move - rules.STRIKE + seats) % self._players if is_strike else move


def _lay_sheet(start: TourState) -> kernels.Sheet:
    counts = Counter(bar.kind for bar in start.board.bars)
    kinds = sorted(counts)
    choices = [(kind, 0) for kind in kinds]
    choices += [(kind, lesser) for kind in kinds for lesser in kinds if lesser < kind + (counts[kind] > 1)]
    prices = np.full((_GROUP_FACES.stop, DICE + 1, len(choices)), kernels.BARRED, np.uint8)
    needs = np.zeros((2, len(choices)), np.int64)
    for index, (kind, lesser) in enumerate(choices):
        size, bars = kind // 2 + lesser // 2, 2 if lesser else 1
        for dice in range(2, 1 + (DICE if start.options.spare_dice else min(size, DICE))):
            prices[2:, dice, index] = [build_cost(face, dice, bars, size) for face in _GROUP_FACES]
        needs[int(kind == lesser), index] = sum(1 << kinds.index(each) for each in {kind, lesser} - {0})
    strikes = range(rules.STRIKE + 1, rules.STRIKE + start.players)
    builds = [rules.build_move(face, *choice) for face in _GROUP_FACES for choice in choices]
    moves = np.array([rules.TAKE_RIVET, rules.TAKE_POOL, *strikes, *builds], np.int64)
    return kernels.Sheet(encode(start), np.array(kinds, np.int64), moves, prices, needs)
