"""La Tour Majestueuse as numbers. `docs/ai.md` describes the ids and the observation."""

import functools
from array import array
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

import numpy as np

from fildefer.adapters.encoding import Encoding, Flags, Floats, Part, Simulator
from fildefer.tour.board import MAX_SIZE
from fildefer.tour.dice import DICE, FACES, all_rolls, groups_of
from fildefer.tour.options import MAX_START_RIVETS, RIVET_LIMITS, STRIKE_LIMITS
from fildefer.tour.rules import IDLE_ROUNDS_TO_END, TourState, build_cost
from fildefer.tour.tokens import TOKENS

_STRIKE_TARGETS = 6
_GROUP_FACES = range(2, 7)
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
        self._bars = array(
            "f", [x for bar in bars for x in (bar.size / _SIZE_UNIT, bar.is_horizontal)]
        ).tobytes()
        self._squares = sum(start.board.sizes)
        # By observer: the seats in its order, and each seat or None as one-hot in that order.
        self._orders = [[(seat + step) % start.players for step in seats] for seat in seats]
        self._marks = [
            {marked: array("f", [other == marked for other in order]).tobytes() for marked in (None, *seats)}
            for order in self._orders
        ]
        # Sets of actions are the bits of an integer.
        self._affordable: dict[tuple[int, int, int], int] = {}
        self._building = [0] * len(bars)
        for action, move in enumerate(self.moves):
            for number in move.split()[2:]:
                self._building[int(number) - 1] |= 1 << action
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
        legal, count = self._find_legal(state, seat) if state.to_move == seat else 0, len(self.moves)
        packed = np.frombuffer(legal.to_bytes(count // 8 + 1, "little"), np.uint8)
        return self._observe(state, seat), np.unpackbits(packed, count=count, bitorder="little").view(
            np.bool_
        )

    def _observe(self, state: TourState, seat: int) -> Floats:
        order, mark, options = self._orders[seat], self._marks[seat].__getitem__, state.options
        is_open = state.to_move is not None
        seats: list[float] = [state.on_strike[other] for other in order]
        seats += [state.rivets[other] / _RIVET_UNIT for other in order]
        seats += [state.squares[other] / self._squares for other in order]
        table = [is_open * dice / _DICE_UNIT for dice in state.groups[1:]]
        table += is_open * state.pool / _RIVET_UNIT, state.idle_rounds / IDLE_ROUNDS_TO_END
        table += is_open and state.groups != groups_of(state.dice), is_open and state.has_struck
        table += options.sabotage == "instead", options.spare_dice
        if options.rivet_limit is not None:
            table.append(options.rivet_limit / _RIVET_UNIT)
        if strikes_left := state.strikes_left:
            table += [strikes_left[other] / _STRIKE_UNIT for other in order]
        if options.order == "fixed":
            table.append(1)
        pieces = (
            self._marks[0][seat],
            mark(state.to_move),
            mark(state.first_seat if is_open else state.opener(state.round + 1)),
            array("f", seats).tobytes(),
            *map(mark, state.tokens + state.owners),
            self._bars,
            array("f", table).tobytes(),
        )
        return np.frombuffer(bytearray().join(pieces), np.float32)

    def _find_legal(self, state: TourState, seat: int) -> int:
        legal, rivets = 0, min(state.rivets[seat], self._dearest)
        for face, dice in enumerate(state.groups, 1):
            if dice:
                legal |= self._find_builds(face, dice, rivets)
        for owner, builds in zip(state.owners, self._building, strict=True):
            if owner is not None:
                legal ^= legal & builds
        return legal | self._gather(state.moves_besides_building())

    def _find_builds(self, face: int, dice: int, rivets: int) -> int:
        """What one group and these rivets can build on an empty tower."""
        key = face, dice, rivets
        if key not in self._affordable:
            groups = tuple(dice * (other == face) for other in FACES)
            alone = replace(self.start, to_move=0, groups=groups, rivets=(rivets,) * self.start.players)
            self._affordable[key] = self._gather(move for move in alone.legal_moves() if "build" in move)
        return self._affordable[key]

    def _gather(self, moves: Iterable[str]) -> int:
        return sum([1 << self.actions[move] for move in moves])

    def make_simulator(self, size: int, rng: np.random.Generator) -> Simulator[TourState]:
        from fildefer.tour.batch import TourSimulator  # Loads Numba.

        return TourSimulator(self.start, size, rng, self._most_rivets)
