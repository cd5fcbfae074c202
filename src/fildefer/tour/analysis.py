"""Finding the best turn: the evaluation shortlists turns, and rollouts race them."""

import random
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from fildefer.core.slices import Sliced
from fildefer.tour.kernels import rules
from fildefer.tour.kernels.chance import new_generator
from fildefer.tour.kernels.network import FORECAST_SIZE, MARGINS, Floats, fitted_network
from fildefer.tour.kernels.notation import spell_move
from fildefer.tour.kernels.policy import (
    MAX_BREADTH,
    SEED_BITS,
    Style,
    impatience,
    new_scratch,
    pick,
    play_turn,
    roll_out,
    split_turn,
    weigh_turns,
)
from fildefer.tour.kernels.rules import Position, roll
from fildefer.tour.rules import TourState

# Winning comes first; points decide between turns once the game is as good as won or lost.
WIN_WORTH = 200.0
BROAD = Style(WIN_WORTH, blur=0.0, breadth=MAX_BREADTH)
QUICK = Style(WIN_WORTH, blur=0.0, breadth=3)
# In rollouts, looking at more builds costs time and plays no better.
ROLLOUT = Style(win_worth=80.0, blur=0.0, breadth=1)

# In worths, where 2 is a hundredth of a win.
NEGLIGIBLE = 0.2
STANDARD_ERRORS = 2.0
LEAST_SAMPLES = 24


class RaceLimits(NamedTuple):
    candidates: int
    widest_gap: float  # how far behind the likeliest turn a candidate may start, in worths
    rounds: int


# With several rivals the evaluation errs more.
ONE_RIVAL = RaceLimits(candidates=8, widest_gap=10.0, rounds=3)
SEVERAL_RIVALS = RaceLimits(candidates=10, widest_gap=24.0, rounds=3)
# It errs most when so few bars are left that it matters which ones. The gap is then this many times wider.
ENDGAME_BARS = 6
ENDGAME_WIDENING = 3

Budget = Callable[[int], int]
"""Given the number of turns still racing, how many more rollouts each may have. 0 ends the race."""


def spell_turn(state: TourState, turn: int) -> tuple[str, ...]:
    """A packed turn as its one or two moves."""
    strike, move = split_turn(turn)
    return tuple(spell_move(state, part) for part in ([strike, move] if strike else [move]))


class Analyst:
    """The evaluation for one player count, with working arrays. For one thread."""

    def __init__(self, players: int, limits: RaceLimits | None = None) -> None:
        self.network = fitted_network(players)
        self.limits = limits or (ONE_RIVAL if players == 2 else SEVERAL_RIVALS)
        self.scratch = new_scratch()
        self.generator = new_generator()
        self._position = np.zeros(rules.POSITION_SIZE, np.int64)

    def quick_choice(self, position: Position, style: Style) -> int:
        """The turn that looks best with no rollout."""
        count = weigh_turns(position, self.network, style, self.scratch)
        return pick(count, style.blur, self.scratch, self.generator)

    def shortlist(self, position: Position) -> list[int]:
        """The turns that may be the best one, the likeliest first."""
        worths = self.scratch.worths[: weigh_turns(position, self.network, BROAD, self.scratch)]
        # Turns of the very same worth end the round alike: keep one.
        distinct = np.unique(worths, return_index=True)[1]
        ranked = distinct[::-1][: self.limits.candidates]
        widening = ENDGAME_WIDENING if position[rules.BARS_LEFT] <= ENDGAME_BARS else 1
        close = ranked[worths[ranked] >= worths.max() - widening * self.limits.widest_gap]
        return [int(turn) for turn in self.scratch.turns[close]]

    def apparent_loss(self, position: Position, turn: int) -> float:
        """How much worse than the best a turn looks with no rollout, in points of margin."""
        seat = position[rules.TO_MOVE]
        starts = self.starts(position, [self.quick_choice(position, QUICK), turn])
        best, played = self.forecasts(starts, seat, 1, 0, random.Random(0))[:, 0, MARGINS + seat]
        return float(best - played)

    def starts(self, position: Position, turns: Sequence[int]) -> NDArray[np.int64]:
        """Where rollouts begin after each turn."""
        starts = np.tile(position, (len(turns), 1))
        for start, turn in zip(starts, turns, strict=True):
            play_turn(start, turn)
            # A lone rival's reply is costly to find and never varies, so find it once.
            while position[rules.PLAYERS] == 2 and start[rules.TO_MOVE] >= 0:
                play_turn(start, self.quick_choice(start, QUICK))
        return starts

    def after_rolls(self, position: Position, rolls: Sequence[int]) -> NDArray[np.int64]:
        """The position after each of these rolls, packed as by `encode_dice`."""
        starts = np.tile(position, (len(rolls), 1))
        for start, dice in zip(starts, rolls, strict=True):
            roll(start, dice)
        return starts

    def forecasts(
        self, starts: NDArray[np.int64], viewer: int, samples: int, rounds: int, rng: random.Random
    ) -> Floats:
        """By start and sample, the forecast after more rounds. All starts share a sample's dice."""
        result = np.zeros((len(starts), samples, FORECAST_SIZE), np.float32)
        seed = rng.getrandbits(SEED_BITS)
        roll_out(
            starts,
            viewer,
            rounds,
            seed,
            self.network,
            ROLLOUT,
            self.scratch,
            self.generator,
            self._position,
            result,
        )
        return result

    def race(
        self, position: Position, turns: Sequence[int], budget: Budget, rng: random.Random
    ) -> Sliced[int]:
        """The best of `turns`. One drops out once it is unlikely to beat the leader by enough to matter."""
        if len(turns) == 1 or not (samples := budget(len(turns))):
            return turns[0]
        seat = position[rules.TO_MOVE]
        candidates = np.array(turns)
        starts = self.starts(position, turns)
        bonuses = np.array([[impatience(position, turn)] for turn in turns])
        worths = np.zeros((len(turns), 0))
        best = turns[0]
        while samples:
            forecasts = self.forecasts(starts, seat, samples, self.limits.rounds, rng)
            fresh = forecasts[:, :, MARGINS + seat] + WIN_WORTH * forecasts[:, :, seat] + bonuses
            worths = np.hstack([worths, fresh])
            if worths.shape[1] >= LEAST_SAMPLES:
                leader = worths.mean(axis=1).argmax()
                best = int(candidates[leader])
                gaps = worths - worths[leader]
                upper_bounds = gaps.mean(axis=1) + STANDARD_ERRORS * gaps.std(axis=1) / np.sqrt(gaps.shape[1])
                stays = (upper_bounds > NEGLIGIBLE) | (candidates == best)
                candidates, starts, bonuses, worths = (
                    candidates[stays],
                    starts[stays],
                    bonuses[stays],
                    worths[stays],
                )
            yield None
            samples = budget(len(candidates)) if len(candidates) > 1 else 0
        return best


def allow_rollouts(rollouts: int) -> Budget:
    """At most this many rollouts in all."""
    left = rollouts

    def allow(candidates: int) -> int:
        nonlocal left
        samples = min(LEAST_SAMPLES, left // candidates)
        left -= samples * candidates
        return samples

    return allow
