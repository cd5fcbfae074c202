"""The bots that follow rules of thumb. They need no kernel, so a first game starts at once."""

import random
from abc import abstractmethod
from collections.abc import Callable

from fildefer.core.errors import BadInput, IllegalMove
from fildefer.core.game import SlicedBot
from fildefer.core.slices import Sliced, make_sliced
from fildefer.tour.builds import Build, list_builds, spell_build
from fildefer.tour.rules import RIVET_POINTS, STRIKE_COST, TourState
from fildefer.tour.tokens import TOKENS

# Rounds with nothing built after which bots grow keener to build, so that games do not end idle.
PATIENCE = 3
NEAR_LIMIT = 8  # rivets
ENDING_WORTH = 6.0  # of finishing the tower while ahead, and of not finishing it while behind


class TourBot(SlicedBot):
    def __init__(self, seed: int | None) -> None:
        self._rng = random.Random(seed)

    def think(self, state: TourState) -> Sliced[str]:
        if not isinstance(state, TourState):
            raise BadInput("not_a_tour_position")
        if state.to_move is None:
            raise IllegalMove("game_over" if state.is_over else "roll_due")
        return (yield from make_sliced(self._choose(state, state.to_move)))

    @abstractmethod
    def _choose(self, state: TourState, seat: int) -> Sliced[str] | str: ...


class SimpleBot(TourBot):
    """The yardstick: never strikes, and takes a move of highest value, any of them alike."""

    def _choose(self, state: TourState, seat: int) -> str:
        # In tenths of a point, so that ties are exact.
        values: dict[str | Build, int] = {"rivet": 5 * state.rivets_kept(seat, 1)}
        if state.pool:
            values["pool"] = 5 * state.rivets_kept(seat, state.pool) + 10 * (state.rivets[seat] < 3)
        for build in list_builds(state, seat):
            values[build] = 10 * build.squares + 5 * len(build.kinds) + 6 * build.horizontals - 5 * build.cost
        best = max(values.values())
        tied = [move for move, value in values.items() if value == best]
        (move,) = self._rng.choices(tied, [1 if isinstance(move, str) else move.spellings for move in tied])
        return move if isinstance(move, str) else spell_build(state, move.face, move.kinds, self._rng)


class EasyBot(TourBot):
    """A keen beginner, who keeps pace with the leading rival. It counts the cost only while it is behind."""

    lag = (0.0, 3.3)
    """The points that it is content to be behind, drawn from this range each turn."""
    usual_gain = 1.5
    """Of a rival who has yet to play in this round."""
    worrying_gap = 1.0
    embarrassing_lead = 2.0
    few_rivets, plenty_of_rivets = 12, 25

    def _choose(self, state: TourState, seat: int) -> str:
        scores, rivets = state.scores, state.rivets[seat]
        rival = max((other for other in range(state.players) if other != seat), key=scores.__getitem__)
        is_yet_to_play = (rival - state.first_seat) % state.players > state.turns_done
        wanted = (
            scores[rival] - scores[seat] + self.usual_gain * is_yet_to_play - self._rng.uniform(*self.lag)
        )
        builds = list(list_builds(state, seat))
        self._rng.shuffle(builds)
        is_worried = wanted > self.worrying_gap
        gains: dict[Build | None, float] = {
            build: _weigh_build(state, seat, build) if is_worried else build.squares - build.cost / 2
            for build in builds
        }
        if not builds or (state.pool and wanted > 0 and rivets < self.plenty_of_rivets):
            gains[None] = state.rivets_kept(seat, state.pool) / 2 + (rivets < 4)
        if is_worried:
            return _spell_choice(state, max(gains, key=gains.__getitem__))
        choice = min(gains, key=lambda each: abs(gains[each] - wanted))
        # Ahead and short of rivets, it saves up for a grander bar.
        may_save = (
            scores[seat] > scores[rival] and rivets < self.few_rivets and state.idle_rounds < 2 * PATIENCE
        )
        if may_save and gains[choice] > max(wanted + self.embarrassing_lead, RIVET_POINTS):
            return "rivet"
        return _spell_choice(state, choice)


class MediumBot(TourBot):
    """Counts points, roughly. Races for the tokens, watches who would win, and strikes the leader."""

    blur = 2.5
    """The most points by which the pool, or a group of dice, is misjudged."""
    strike_chance = 0.1
    pool_rivet_worth = 0.9
    """Above its half point, since a rival would otherwise get it."""

    def _choose(self, state: TourState, seat: int) -> str:
        if (target := self._pick_target(state, seat)) is not None:
            return f"strike {target}"
        blurs = [self._rng.uniform(-self.blur, self.blur) for _ in range(7)]
        impatience = max(0, state.idle_rounds + 1 - PATIENCE) ** 2
        best = None
        best_worth = self._weigh_pool(state, seat) + blurs[0] if state.pool else float("-inf")
        for build in list_builds(state, seat):
            worth = _weigh_build(state, seat, build) + impatience
            if worth > state.rivets_kept(seat, 1) / 2 and worth + blurs[build.face] > best_worth:
                best, best_worth = build, worth + blurs[build.face]
        return _spell_choice(state, best)

    def _pick_target(self, state: TourState, seat: int) -> int | None:
        scores = state.scores
        leader = max((rival for rival in range(state.players) if rival != seat), key=scores.__getitem__)
        may_strike = not state.has_struck and state.has_strike_left(seat) and not state.on_strike[leader]
        is_tempted = (
            state.options.sabotage == "extra"
            and state.rivets[seat] >= 2 * STRIKE_COST
            and (state.players == 2 or scores[leader] > scores[seat])
            and None in state.owners
        )
        strikes = may_strike and is_tempted and self._rng.random() < self.strike_chance / (state.players - 1)
        return leader if strikes else None

    def _weigh_pool(self, state: TourState, seat: int) -> float:
        return state.rivets_kept(seat, state.pool) * self.pool_rivet_worth + (state.rivets[seat] < 3)


PLAIN_LEVELS: dict[str, Callable[[int | None], TourBot]] = {
    "easy": EasyBot,
    "medium": MediumBot,
    "simple": SimpleBot,
}


def _weigh_build(state: TourState, seat: int, build: Build) -> float:
    """What a build is worth in points, with its part in the races for tokens and in ending the game."""
    # Near the rivet limit, what is spent is soon made good by rivets that would have been lost.
    is_near_limit = state.rivets_kept(seat, NEAR_LIMIT) < NEAR_LIMIT
    worth = build.squares - build.cost * (0.25 if is_near_limit else 0.5)
    races = ((state.bars, len(build.kinds)), (state.horizontals, build.horizontals))
    for token, (counts, gained) in zip(TOKENS, races, strict=False):
        rival = max(count for other, count in enumerate(counts) if other != seat)
        if abs(rival - counts[seat]) < token.minimum:
            worth += gained * token.worth / (2 * token.minimum)
    if len(build.kinds) == state.owners.count(None):
        after = state.play(spell_build(state, build.face, build.kinds)).scores
        worth += ENDING_WORTH * (1 if after[seat] == max(after) else -1)
    return worth


def _spell_choice(state: TourState, build: Build | None) -> str:
    """With no build, the pool; and a lone rivet only once the pool has gone."""
    if build:
        return spell_build(state, build.face, build.kinds)
    return "pool" if state.pool else "rivet"
