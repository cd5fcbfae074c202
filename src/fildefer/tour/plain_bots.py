"""The bots that follow rules of thumb. They need no kernel, so a first game starts at once."""

import random
from abc import abstractmethod

from fildefer.core.errors import BadInput, IllegalMove
from fildefer.core.game import SlicedBot
from fildefer.core.slices import Sliced, sliced
from fildefer.tour.builds import Build, legal_builds, spell_build
from fildefer.tour.rules import STRIKE_COST, TourState
from fildefer.tour.tokens import TOKENS

# Rounds with nothing built after which bots grow keener to build, so that games do not end idle.
PATIENCE = 3


class TourBot(SlicedBot):
    def __init__(self, seed: int | None) -> None:
        self._rng = random.Random(seed)

    def think(self, state: TourState) -> Sliced[str]:
        if not isinstance(state, TourState):
            raise BadInput("not_a_tour_position")
        if state.to_move is None:
            raise IllegalMove("game_over" if state.is_over else "roll_due")
        return (yield from sliced(self._choose(state, state.to_move)))

    @abstractmethod
    def _choose(self, state: TourState, seat: int) -> Sliced[str] | str: ...


class SimpleBot(TourBot):
    """The yardstick: never strikes, and takes a move of highest value, any of them alike."""

    def _choose(self, state: TourState, seat: int) -> str:
        # In tenths of a point, so that ties are exact.
        values: dict[str | Build, int] = {"rivet": 5 * state.rivets_kept(seat, 1)}
        if state.pool:
            values["pool"] = 5 * state.rivets_kept(seat, state.pool) + 10 * (state.rivets[seat] < 3)
        for build in legal_builds(state, seat):
            values[build] = 10 * build.squares + 5 * len(build.kinds) + 6 * build.horizontals - 5 * build.cost
        best = max(values.values())
        tied = [move for move, value in values.items() if value == best]
        (move,) = self._rng.choices(tied, [1 if isinstance(move, str) else move.spellings for move in tied])
        return move if isinstance(move, str) else spell_build(state, move.face, move.kinds, self._rng)


class _RuleOfThumbBot(TourBot):
    """Takes the pool or the build that looks best, and a lone rivet only when neither is worth as much."""

    blur: float
    duel_blur: float
    """The most points by which the pool, or a group of dice, is misjudged: with several rivals, or one."""

    def _choose(self, state: TourState, seat: int) -> str:
        blur = self.duel_blur if state.players == 2 else self.blur
        blurs = [self._rng.uniform(-blur, blur) for _ in range(7)]
        impatience = max(0, state.idle_rounds + 1 - PATIENCE) ** 2
        best: str | Build = "pool" if state.pool else "rivet"
        best_worth = self._pool_worth(state, seat) + blurs[0] if state.pool else float("-inf")
        for build in legal_builds(state, seat):
            worth = self._build_worth(state, seat, build) + impatience
            if worth > state.rivets_kept(seat, 1) / 2 and worth + blurs[build.face] > best_worth:
                best, best_worth = build, worth + blurs[build.face]
        return best if isinstance(best, str) else spell_build(state, best.face, best.kinds)

    @abstractmethod
    def _pool_worth(self, state: TourState, seat: int) -> float: ...

    @abstractmethod
    def _build_worth(self, state: TourState, seat: int, build: Build) -> float: ...


class EasyBot(_RuleOfThumbBot):
    """A beginner: would rather build than save, likes one bar at a time, and forgets tokens and strikes."""

    blur = duel_blur = 1.0

    def _pool_worth(self, state: TourState, seat: int) -> float:
        return state.rivets_kept(seat, state.pool) * (0.5 if state.rivets[seat] < 3 else 0.25)

    def _build_worth(self, state: TourState, seat: int, build: Build) -> float:
        return build.squares - 0.55 * build.cost


class MediumBot(_RuleOfThumbBot):
    """Counts points, races for the tokens, watches who would win at the end, and strikes the leader."""

    # Rules of thumb go further among several rivals, where they would nearly match `hard`.
    blur, duel_blur = 1.2, 0.5
    strike_chance = 0.25
    near_limit = 8
    pool_rivet_worth = 0.7
    """Above its half point, since a rival would otherwise get it."""
    ending_worth = 6.0
    """Of finishing the tower while ahead, and of not finishing it while behind."""

    def _choose(self, state: TourState, seat: int) -> str:
        scores = state.scores
        leader = max((rival for rival in range(state.players) if rival != seat), key=scores.__getitem__)
        may_strike = not state.has_struck and state.has_strike_left(seat) and not state.on_strike[leader]
        is_tempted = (
            state.options.sabotage == "extra"
            and state.rivets[seat] >= 2 * STRIKE_COST
            and (state.players == 2 or scores[leader] > scores[seat])
            and None in state.owners
        )
        if may_strike and is_tempted and self._rng.random() < self.strike_chance / (state.players - 1):
            return f"strike {leader}"
        return super()._choose(state, seat)

    def _pool_worth(self, state: TourState, seat: int) -> float:
        return state.rivets_kept(seat, state.pool) * self.pool_rivet_worth + (state.rivets[seat] < 3)

    def _build_worth(self, state: TourState, seat: int, build: Build) -> float:
        # Near the rivet limit, what is spent is soon made good by rivets that would have been lost.
        is_near_limit = state.rivets_kept(seat, self.near_limit) < self.near_limit
        worth = build.squares - build.cost * (0.25 if is_near_limit else 0.5)
        races = ((state.bars, len(build.kinds)), (state.horizontals, build.horizontals))
        for token, (counts, gained) in zip(TOKENS, races, strict=False):
            rival = max(count for other, count in enumerate(counts) if other != seat)
            if abs(rival - counts[seat]) < token.minimum:
                worth += gained * token.worth / (2 * token.minimum)
        if len(build.kinds) == state.owners.count(None):
            after = state.play(spell_build(state, build.face, build.kinds)).scores
            worth += self.ending_worth * (1 if after[seat] == max(after) else -1)
        return worth
