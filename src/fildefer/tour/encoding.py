"""La Tour Majestueuse as numbers. `docs/ai.md` describes the ids and the observation."""

import functools
import operator
import struct
from collections.abc import Iterator, Sequence

import numpy as np

from fildefer.adapters.encoding import Encoding, Flags, Floats, Part, Simulator
from fildefer.tour.board import MAX_SIZE
from fildefer.tour.dice import DICE, NO_DICE, Counts, all_rolls, groups_of
from fildefer.tour.options import MAX_START_RIVETS, RIVET_LIMITS, STRIKE_LIMITS
from fildefer.tour.rules import IDLE_ROUNDS_TO_END, TourState, build_cost
from fildefer.tour.tokens import TOKENS

_STRIKE_TARGETS = 6
_GROUP_FACES = range(2, 7)
_FIRST_BUILD = 2 + _STRIKE_TARGETS
_LARGEST_POOL = 27  # Seven ones, and one die of each other face.
# Counts are divided by these, which keeps them near 1 in ordinary games.
_RIVET_UNIT = 20
_SIZE_UNIT = 10
_DICE_UNIT = 6
_STRIKE_UNIT = 5


class TourEncoding(Encoding[TourState]):
    def __init__(self, start: TourState) -> None:
        super().__init__(start)
        seats, bars = range(start.players), start.board.bars
        self._bars = _pack(*(x for bar in bars for x in (bar.size / _SIZE_UNIT, bar.is_horizontal)))
        self._squares = sum(start.board.sizes)
        # By observer: the seats in its order, and each seat or None as one-hot in that order.
        self._orders = [[(seat + step) % start.players for step in seats] for seat in seats]
        self._marks = [
            {marked: _pack(*(other == marked for other in order)) for marked in (None, *seats)}
            for order in self._orders
        ]
        # A *choice* is one or two bars. An integer holds a byte for each: its shape, or all or no bits.
        choices = [{int(number) - 1 for number in move.split()[2:]} for move in self.moves[_FIRST_BUILD::5]]
        shapes = bytes(2 * sum(bars[bar].size for bar in each) + len(each) - 1 for each in choices)
        self._shapes, self._choices = int.from_bytes(shapes), len(choices)
        self._sparing = [
            int.from_bytes(bytes(255 * (bar not in each) for each in choices)) for bar in range(len(bars))
        ]
        self._last_free: tuple[object, bytearray] = None, bytearray()
        self._dearest = build_cost(_GROUP_FACES[-1], 0, 2, 2 * max(start.board.sizes))

    def _list_moves(self) -> Iterator[str]:
        # Ordered by the highest bar, so that a move has the same id on every board.
        yield from ("rivet", "pool", *(f"strike {seat}" for seat in range(_STRIKE_TARGETS)))
        for bar in range(1, len(self.start.board.bars) + 1):
            for bars in (*(f"{lower} {bar}" for lower in range(1, bar)), str(bar)):
                yield from (f"build {face} {bars}" for face in _GROUP_FACES)

    @property
    def most_rolls(self) -> int:
        return IDLE_ROUNDS_TO_END * len(self.start.board.bars)

    @functools.cached_property
    def chance_moves(self) -> Sequence[str]:
        return [roll for roll, _ in all_rolls()]

    @functools.cached_property
    def _roll_chances(self) -> list[tuple[int, float]]:
        return list(enumerate(chance for _, chance in all_rolls()))

    def chance_outcomes(self, state: TourState) -> list[tuple[int, float]]:
        return list(self._roll_chances)

    @property
    def most_moves(self) -> int:
        return 2 * self.start.players * self.most_rolls

    @property
    def _most_rivets(self) -> int:
        return MAX_START_RIVETS + (_LARGEST_POOL + 1) * self.most_rolls

    def _list_parts(self) -> list[Part]:
        players, bars = self.start.players, len(self.start.board.bars)
        return [
            Part("seat", (players,)),
            Part("to_move", (players,)),
            Part("opener", (players,)),
            Part("on_strike", (players,)),
            Part("rivets", (players,), self._most_rivets / _RIVET_UNIT),
            Part("squares", (players,)),
            Part("tokens", (len(TOKENS), players)),
            Part("owners", (bars, players)),
            Part("bars", (bars, 2), MAX_SIZE / _SIZE_UNIT),
            Part("groups", (len(_GROUP_FACES),), DICE / _DICE_UNIT),
            Part("pool", (1,), _LARGEST_POOL / _RIVET_UNIT),
            Part("round", (3,)),
            Part("options", (2,)),
            *self._list_house_rule_parts(),
        ]

    def _list_house_rule_parts(self) -> Iterator[Part]:
        """Each is there only when its option is set, so that the default observation keeps its size."""
        options = self.start.options
        if options.rivet_limit is not None:
            yield Part("rivet_limit", (1,), RIVET_LIMITS[1] / _RIVET_UNIT)
        if options.strike_limit is not None:
            yield Part("strikes_left", (self.start.players,), STRIKE_LIMITS[1] / _STRIKE_UNIT)
        if options.order == "fixed":
            yield Part("fixed_order", (1,))

    def describe(self, state: TourState, seat: int) -> tuple[Floats, Flags]:
        mask = bytearray(len(self.moves))
        if state.to_move == seat:
            for move in state.moves_besides_building():
                mask[self.actions[move]] = True
            free, rivets = self._find_free(state.owners), state.rivets[seat]
            for face, dice in enumerate(state.groups, 1):
                if dice:
                    allowed = _allow(face, dice, min(rivets, self._dearest), state.options.spare_dice)
                    mask[_FIRST_BUILD + face - 2 :: 5] = free.translate(allowed)
        return self._observe(state, seat), np.frombuffer(mask, np.bool_)

    def _find_free(self, owners: tuple[int | None, ...]) -> bytearray:
        """Each choice's shape, or 0 if one of its bars is built."""
        known, free = self._last_free
        if owners is not known:
            shapes = self._shapes
            for bar, owner in enumerate(owners):
                if owner is not None:
                    shapes &= self._sparing[bar]
            free = bytearray(shapes.to_bytes(self._choices))
            self._last_free = owners, free
        return free

    def _observe(self, state: TourState, seat: int) -> Floats:
        marks, order, options = self._marks[seat], self._orders[seat], state.options
        is_open = state.to_move is not None
        strikes, rivets, squares = [], [], []
        for other in order:
            strikes.append(state.on_strike[other])
            rivets.append(state.rivets[other] / _RIVET_UNIT)
            squares.append(state.squares[other] / self._squares)
        table = [
            is_open * state.pool / _RIVET_UNIT,
            state.idle_rounds / IDLE_ROUNDS_TO_END,
            is_open and state.groups != groups_of(state.dice),
            is_open and state.has_struck,
            options.sabotage == "instead",
            options.spare_dice,
        ]
        if options.rivet_limit is not None:
            table.append(options.rivet_limit / _RIVET_UNIT)
        if strikes_left := state.strikes_left:
            table += [strikes_left[other] / _STRIKE_UNIT for other in order]
        if options.order == "fixed":
            table.append(1)
        pieces = (
            self._marks[0][seat],
            marks[state.to_move],
            marks[state.opener(state.round + (not is_open))],
            _pack(*strikes, *rivets, *squares),
            *operator.itemgetter(*state.tokens, *state.owners)(marks),
            self._bars,
            _pack_groups(state.groups if is_open else NO_DICE),
            _pack(*table),
        )
        return np.frombuffer(bytearray().join(pieces), np.float32)

    def make_simulator(self, size: int, rng: np.random.Generator) -> Simulator[TourState]:
        from fildefer.tour.batch import TourSimulator  # Loads Numba.

        return TourSimulator(self.start, size, rng, self._most_rivets)


def _pack(*values: float) -> bytes:
    return struct.pack("f" * len(values), *values)


@functools.cache
def _pack_groups(groups: Counts) -> bytes:
    return _pack(*(dice / _DICE_UNIT for dice in groups[1:]))


@functools.cache
def _allow(face: int, dice: int, rivets: int, spare_dice: bool) -> bytearray:
    """Whether this group can build each *shape*: twice its squares, plus 1 if it has two bars."""
    allowed = bytearray(256)
    for bars in (1, 2):
        for size in range(1 if spare_dice else dice, 2 * MAX_SIZE + 1):
            if build_cost(face, dice, bars, size) > rivets:
                break
            allowed[2 * size + bars - 1] = True
    return allowed
