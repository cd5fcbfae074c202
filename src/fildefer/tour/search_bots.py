"""The bots that use the fitted evaluation."""

import functools
import random

from fildefer.core.fields import Field
from fildefer.core.jit import COMPILED
from fildefer.core.slices import Sliced, clock, finish
from fildefer.tour.analysis import LEAST_SAMPLES, Analyst, Budget, allow_rollouts, spell_turn
from fildefer.tour.board import Bar, TourBoard
from fildefer.tour.bots import TourBot
from fildefer.tour.kernels.chance import reseed
from fildefer.tour.kernels.notation import encode, encode_dice
from fildefer.tour.kernels.policy import Style
from fildefer.tour.options import TourOptions
from fildefer.tour.rules import TourState

DEFAULT_SECONDS = 0.5
# The share of its time that `master` plans to use; the rest absorbs a slow last batch.
TIME_SHARE = 0.85


def pick_hard_style(players: int) -> Style:
    """The blur sets `hard` half way between `medium` and `master`, which are closer at a larger table."""
    return Style(win_worth=20.0, blur=1.3 if players == 2 else 0.7, breadth=2)


class _FittedBot(TourBot):
    def __init__(self, seed: int | None) -> None:
        super().__init__(seed)
        load_kernels()
        self._analysts: dict[int, Analyst] = {}

    def _analyst(self, players: int) -> Analyst:
        if players not in self._analysts:
            self._analysts[players] = Analyst(players)
        return self._analysts[players]


class HardBot(_FittedBot):
    """Looks one turn ahead, and misjudges each turn a little."""

    def _choose(self, state: TourState, seat: int) -> str:
        analyst = self._analyst(state.players)
        reseed(analyst.generator, self._rng.getrandbits(62))
        return spell_turn(state, analyst.quick_choice(encode(state), pick_hard_style(state.players)))[0]


class MasterBot(_FittedBot):
    """Plays to win: races the likeliest turns by rollouts, and stops as soon as its choice is clear."""

    def __init__(self, seed: int | None, seconds: float | None, nodes: int | None) -> None:
        super().__init__(seed)
        self._seconds = DEFAULT_SECONDS if seconds is None and nodes is None else seconds
        self._nodes = nodes

    def _choose(self, state: TourState, seat: int) -> Sliced[str]:
        budgets = [] if self._seconds is None else [_allow_seconds(self._seconds)]
        budgets += [] if self._nodes is None else [allow_rollouts(self._nodes)]
        analyst, position = self._analyst(state.players), encode(state)
        turns = analyst.shortlist(position)
        if self._nodes is not None:
            # A small budget goes further on a few turns than spread over all.
            turns = turns[: max(1, self._nodes // (2 * LEAST_SAMPLES))]
        turn = yield from analyst.race(
            position, turns, lambda candidates: min(b(candidates) for b in budgets), self._rng
        )
        return spell_turn(state, turn)[0]


def _allow_seconds(seconds: float) -> Budget:
    """Batches that each fit in half of the time left, at the pace measured so far."""
    started = clock()
    deadline = started + TIME_SHARE * seconds
    done = 0

    def allow(candidates: int) -> int:
        nonlocal done
        now = clock()
        # Before the first rollout, the time that the shortlist took stands in for the pace.
        pace = max(now - started, 1e-6) / max(done, 1)
        samples = min(int((deadline - now) / (2 * pace * candidates)), LEAST_SAMPLES if done else 2)
        done += max(0, samples) * candidates
        return max(0, samples)

    return allow


@functools.cache
def load_kernels() -> None:
    """Run every kernel once, so that no move pays for compiling or loading it."""
    if not COMPILED:
        return
    board = TourBoard("", (Bar((0, 0), (0, 1), 6), Bar((1, 0), (1, 1), 6)))
    for players in range(2, 7):
        start = TourState.start(board, TourOptions.from_field(Field({}), players))
        state = start.play("roll 1 1 2 2 3 3 4 4 5 5 6 6")
        analyst, position = Analyst(players), encode(state)
        spell_turn(state, analyst.quick_choice(position, pick_hard_style(players)))
        finish(analyst.race(position, analyst.shortlist(position) * 2, allow_rollouts(4), random.Random(0)))
        analyst.after_rolls(encode(start), [encode_dice(state.dice)])
