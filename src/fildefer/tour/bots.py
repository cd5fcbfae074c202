"""The bots that follow rules of thumb. They need no kernel, so a first game starts at once."""

import random
from abc import abstractmethod
from collections.abc import Callable

from fildefer.core.errors import BadInput, IllegalMove
from fildefer.core.game import SlicedBot
from fildefer.core.slices import Sliced, make_sliced
from fildefer.tour.builds import Build, legal_builds, spell_build
from fildefer.tour.rules import STRIKE_COST, TourState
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
        for build in legal_builds(state, seat):
            values[build] = 10 * build.squares + 5 * len(build.kinds) + 6 * build.horizontals - 5 * build.cost
        best = max(values.values())
        tied = [move for move, value in values.items() if value == best]
        (move,) = self._rng.choices(tied, [1 if isinstance(move, str) else move.spellings for move in tied])
        return move if isinstance(move, str) else spell_build(state, move.face, move.kinds, self._rng)


class EasyBot(TourBot):
    """A keen beginner, who keeps pace with its rivals: it counts the cost only while it is well behind."""

    worrying_gap = (0.0, 4.0)
    """The points behind the leader at which it starts to count, drawn from this range each turn."""
    most_dice_bought = 2
    """Unless it leads, when it spares no expense."""
    plenty_of_rivets = 20

    def _choose(self, state: TourState, seat: int) -> str:
        builds = list(legal_builds(state, seat))
        self._rng.shuffle(builds)
        scores = state.scores
        gap = max(scores[:seat] + scores[seat + 1 :]) - scores[seat]
        if gap >= self._rng.uniform(*self.worrying_gap):
            return _spell_choice(state, self._pick_with_care(state, seat, builds))
        build = self._pick_grandest(state, builds, is_leading=gap < 0)
        # Like most beginners, it thinks of the pool only when it needs the points.
        return "rivet" if gap < 0 and not build else _spell_choice(state, build)

    def _pick_grandest(self, state: TourState, builds: list[Build], is_leading: bool) -> Build | None:
        """One bar at a time, and the dearer the better."""

        def appeal(build: Build) -> tuple[bool, bool, int]:
            bought = build.squares - state.groups[build.face - 1]
            return is_leading or bought <= self.most_dice_bought, len(build.kinds) == 1, build.cost

        return max(builds, key=appeal, default=None)

    def _pick_with_care(self, state: TourState, seat: int, builds: list[Build]) -> Build | None:
        worths = {build: _weigh_build(state, seat, build) for build in builds}
        best = max(worths, key=worths.__getitem__, default=None)
        pool_worth = state.rivets_kept(seat, state.pool) / 2 + (state.rivets[seat] < 4)
        wants_pool = state.pool and state.rivets[seat] < self.plenty_of_rivets
        return None if best and wants_pool and pool_worth > worths[best] else best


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
        for build in legal_builds(state, seat):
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
