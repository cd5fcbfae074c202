"""Model players for the ladder: people new to each game, each with one habit. None looks ahead."""

import math
import random

from fildefer.pin.notation import SIDE_LETTERS, string_moves
from fildefer.pin.puzzles.obvious import obvious_string
from fildefer.pin.rules import PinState
from fildefer.tour.builds import Build, list_builds, spell_build
from fildefer.tour.rules import RIVETS_PER_BAR, TourState


class Player:
    def __init__(self, seed: int) -> None:
        self.rng = random.Random(seed)


class AnyBuild(Player):
    """Builds at random whenever it can. Like the others, it takes the pool only when it will not build."""

    def accepts(self, build: Build) -> bool:
        return True

    def rank(self, build: Build) -> float:
        return 0

    def choose(self, state: TourState) -> str:
        builds = list(filter(self.accepts, list_builds(state, state.to_move or 0)))
        if not builds:
            return "pool" if state.pool else "rivet"
        top = max(map(self.rank, builds))
        builds = [build for build in builds if self.rank(build) == top]
        (build,) = self.rng.choices(builds, [build.spellings for build in builds])
        return spell_build(state, build.face, build.kinds)


class AnySingle(AnyBuild):
    """Has not noticed that a group can be split between two bars."""

    def accepts(self, build: Build) -> bool:
        return len(build.kinds) == 1


class AnyGain(AnyBuild):
    """Any build that gains points."""

    def accepts(self, build: Build) -> bool:
        return build.squares > build.cost / 2


class BestGain(AnyGain):
    """The build that gains most, tokens aside."""

    def rank(self, build: Build) -> float:
        return build.squares - build.cost / 2


class MostSquares(AnyBuild):
    """As many squares as it can pay for."""

    def rank(self, build: Build) -> float:
        return build.squares


class LongestFree(MostSquares):
    """The longest bar that needs no bought die."""

    def accepts(self, build: Build) -> bool:
        return build.cost == RIVETS_PER_BAR


class Cheapest(AnyBuild):
    """Whatever costs least."""

    def rank(self, build: Build) -> float:
        return -build.cost


class BiggestGroup(AnySingle):
    """Takes the group with most dice, and the bar that fits it best."""

    def choose(self, state: TourState) -> str:
        self.groups: tuple[int, ...] = state.groups
        return super().choose(state)

    def rank(self, build: Build) -> float:
        return self.groups[build.face - 1] - build.squares / 100


class BottomUp(Player):
    """The lowest bar that it can pay for, with the first group that will do."""

    def choose(self, state: TourState) -> str:
        builds = [move for move in state.distinct_moves() if move.startswith("build")]
        fallback = "pool" if state.pool else "rivet"
        return min(builds, key=lambda move: int(move.split()[-1]), default=fallback)


class NoPool(AnyGain):
    """Any build that gains points. It has not understood the pool, and takes a lone rivet."""

    def choose(self, state: TourState) -> str:
        return super().choose(state).replace("pool", "rivet")


class Distracted(BestGain):
    """The build that gains most, but one time in four any kind of move at all."""

    def choose(self, state: TourState) -> str:
        if self.rng.random() < 1 / 4:
            verb = self.rng.choice(sorted({move.split()[0] for move in state.distinct_moves()}))
            return self.rng.choice([move for move in state.distinct_moves() if move.startswith(verb)])
        return super().choose(state)


class BestScore(Player):
    """The best score at once, the pool and the tokens included."""

    def choose(self, state: TourState) -> str:
        moves = state.distinct_moves()
        self.rng.shuffle(moves)
        return max(moves, key=lambda move: state.play(move).scores[state.to_move or 0])


class NearestPeg(Player):
    """Places and anchors at random. Winds the nearest new peg, on either side, while it can plant."""

    def rank(self, value: int, distance: float) -> tuple[float, ...]:
        return (distance,)

    def choose(self, state: PinState) -> str:
        if (thread := state.thread) is None:
            return self.rng.choice(state.legal_moves())
        board, rule, values = state.board, state.options.plant, state.layout.values
        here, visited = board.centre(thread.last[0]), {hole for hole, _ in thread.stops}
        stops = [stop for stop in thread.legal_winds() if stop[0] not in visited]
        self.rng.shuffle(stops)
        stops.sort(key=lambda stop: self.rank(values[stop[0]], math.dist(here, board.centre(stop[0]))))
        for hole, side in stops:
            if next(thread.wind(hole, side).legal_plants(rule), None) is not None:
                return f"wind {board.hole_name(hole)}{SIDE_LETTERS[side]}"
        ends = list(thread.legal_plants(rule))
        return f"plant {board.hole_name(self.rng.choice(ends))}" if ends else "drop"


class NearestGoodPeg(NearestPeg):
    """The nearest peg worth 3 or more."""

    least = 3

    def rank(self, value: int, distance: float) -> tuple[float, ...]:
        return value < self.least, distance


class NearestTopPeg(NearestGoodPeg):
    """The nearest peg worth 4 or more."""

    least = 4


class HighestPeg(NearestPeg):
    """The highest peg, however far."""

    def rank(self, value: int, distance: float) -> tuple[float, ...]:
        return -value, distance


class RoughlyNearest(NearestPeg):
    """The peg that looks nearest, with distances misjudged by up to a half."""

    def rank(self, value: int, distance: float) -> tuple[float, ...]:
        return (distance * self.rng.uniform(0.5, 1.5),)


class Cautious(NearestGoodPeg):
    """The nearest peg worth 3 or more, but it plants with a fifth of its string to spare."""

    def choose(self, state: PinState) -> str:
        if (thread := state.thread) and thread.length_mm > 0.8 * state.board.string_mm:
            for hole in thread.legal_plants(state.options.plant):
                return f"plant {state.board.hole_name(hole)}"
        return super().choose(state)


class BestRate(NearestPeg):
    """The most points a millimetre: PIN's best score at once."""

    def rank(self, value: int, distance: float) -> tuple[float, ...]:
        return (distance / value,)


class NeatNearest(NearestPeg):
    """The nearest peg, always passed on the better side."""

    def choose(self, state: PinState) -> str:
        if state.thread is None:
            return super().choose(state)
        if not state.thread.stops:
            string = obvious_string(state.layout)
            self.plan = string_moves(string.string) if string else ["drop"]
        return self.plan.pop(0)


BEGINNERS = {
    "tour": (
        AnyBuild,
        AnySingle,
        AnyGain,
        BestGain,
        MostSquares,
        LongestFree,
        Cheapest,
        BiggestGroup,
        BottomUp,
        NoPool,
        Distracted,
    ),
    "pin": (NearestPeg, NearestGoodPeg, NearestTopPeg, NeatNearest, HighestPeg, RoughlyNearest, Cautious),
}
GREEDY = {"tour": BestScore, "pin": BestRate}
