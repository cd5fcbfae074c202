"""La Tour Majestueuse as numbers. `docs/ai.md` describes the ids and the observation."""

import functools
from collections.abc import Iterator, Sequence

import numpy as np

from fildefer.adapters.encoding import Encoding, Floats, Part
from fildefer.tour.board import MAX_SIZE
from fildefer.tour.dice import DICE, all_rolls, groups_of
from fildefer.tour.options import MAX_START_RIVETS, RIVET_LIMITS, STRIKE_LIMITS
from fildefer.tour.rules import IDLE_ROUNDS_TO_END, TourState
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
        self._bars = np.array([(bar.size / _SIZE_UNIT, bar.is_horizontal) for bar in start.board.bars])
        self._squares = sum(start.board.sizes)

    def _all_moves(self) -> Iterator[str]:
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

    def _parts(self) -> list[Part]:
        players, bars = self.start.players, len(self.start.board.bars)
        most_rivets = MAX_START_RIVETS + (_LARGEST_POOL + 1) * self.most_rolls
        return [
            Part("seat", (players,)),
            Part("to_move", (players,)),
            Part("opener", (players,)),
            Part("on_strike", (players,)),
            Part("rivets", (players,), most_rivets / _RIVET_UNIT),
            Part("squares", (players,)),
            Part("tokens", (len(TOKENS), players)),
            Part("owners", (bars, players)),
            Part("bars", (bars, 2), MAX_SIZE / _SIZE_UNIT),
            Part("groups", (len(_GROUP_FACES),), DICE / _DICE_UNIT),
            Part("pool", (1,), _LARGEST_POOL / _RIVET_UNIT),
            Part("round", (3,)),
            Part("options", (2,)),
            *self._house_rule_parts(),
        ]

    def _house_rule_parts(self) -> Iterator[Part]:
        """Each is there only when its option is set, so that the default observation keeps its size."""
        options = self.start.options
        if options.rivet_limit is not None:
            yield Part("rivet_limit", (1,), RIVET_LIMITS[1] / _RIVET_UNIT)
        if options.strike_limit is not None:
            yield Part("strikes_left", (self.start.players,), STRIKE_LIMITS[1] / _STRIKE_UNIT)
        if options.order == "fixed":
            yield Part("fixed_order", (1,))

    def _describe(self, state: TourState, seat: int, parts: dict[str, Floats]) -> None:
        players = state.players
        order = [(seat + step) % players for step in range(players)]
        parts["seat"][seat] = 1
        parts["on_strike"][:] = [state.on_strike[other] for other in order]
        parts["rivets"][:] = [state.rivets[other] / _RIVET_UNIT for other in order]
        parts["squares"][:] = [state.squares[other] / self._squares for other in order]
        for name, holders in (("tokens", state.tokens), ("owners", state.owners)):
            for row, holder in enumerate(holders):
                if holder is not None:
                    parts[name][row, (holder - seat) % players] = 1
        parts["bars"][:] = self._bars
        parts["round"][0] = state.idle_rounds / IDLE_ROUNDS_TO_END
        parts["options"][:] = state.options.sabotage == "instead", state.options.spare_dice
        if state.options.rivet_limit is not None:
            parts["rivet_limit"][0] = state.options.rivet_limit / _RIVET_UNIT
        if state.strikes_left is not None:
            parts["strikes_left"][:] = [state.strikes_left[other] / _STRIKE_UNIT for other in order]
        if state.options.order == "fixed":
            parts["fixed_order"][0] = 1
        if state.to_move is None:
            parts["opener"][(state.opener(state.round + 1) - seat) % players] = 1
            return
        parts["to_move"][(state.to_move - seat) % players] = 1
        parts["opener"][(state.first_seat - seat) % players] = 1
        parts["groups"][:] = [state.groups[face - 1] / _DICE_UNIT for face in _GROUP_FACES]
        parts["pool"][0] = state.pool / _RIVET_UNIT
        parts["round"][1:] = state.groups != groups_of(state.dice), state.has_struck
