"""How strong the bots are: win rates with 95% intervals, under each way to play.

    python -m benchmarks.bots                            # every section of both games
    python -m benchmarks.bots ladder --game tour --games 100

ladder: model beginners against `easy`, and the best score at once against `medium`.
levels: each level against the one below, with two to four players.
master: against rivals that search, at equal time or with perfect strings, and against `simple`.

One bot meets copies of another on the standard board, and takes each seat in turn on the same dice.
"""

import argparse
import itertools
import time
from collections.abc import Iterator

from benchmarks.beginners import BEGINNERS, GREEDY
from fildefer.analysis.tournament import Match, play_match
from fildefer.pin.bots import find_highest_left
from fildefer.pin.budget import Budget
from fildefer.pin.by_eye import place_by_eye
from fildefer.pin.rules import PinState
from fildefer.pin.search_bots import Master
from fildefer.registry import GAMES, AnyGame
from fildefer.tour import search_bots

SECONDS = 0.1  # a move, for Tour's searching bots
# A bot, its rival, the players and the usual number of games.
Pairing = tuple[str, str, int, int]


class FarAndNear(Master):
    """Threads and anchors perfectly. Its highest peg goes far from the others when setting, else near."""

    def place(self, state: PinState, budget: Budget) -> tuple[int, int]:
        return find_highest_left(state), place_by_eye(
            state.layout, state.to_move == state.setter, 0, self.rng
        )


def make_flat(seed: int) -> object:
    from benchmarks.tour_flat import FlatMonteCarlo

    return FlatMonteCarlo(seed, SECONDS)


def ladder(game: AnyGame) -> Iterator[Pairing]:
    for player, rival in [*((each, "easy") for each in BEGINNERS[game.name]), (GREEDY[game.name], "medium")]:
        yield f"benchmarks.beginners:{player.__name__}", rival, 2, 400


def levels(game: AnyGame) -> Iterator[Pairing]:
    for (lower, higher), players in itertools.product(itertools.pairwise(game.levels[:4]), (2, 3, 4)):
        if players in game.player_counts:
            yield higher, lower, players, 240 if higher == "master" else 600


def master(game: AnyGame) -> Iterator[Pairing]:
    yield "master", "benchmarks.bots:" + {"tour": "make_flat", "pin": "FarAndNear"}[game.name], 2, 120
    if "simple" in game.levels:
        yield from (("master", "simple", players, 600) for players in (2, 4))


def main() -> None:
    sections = {section.__name__: section for section in (ladder, levels, master)}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("section", nargs="?", choices=sections)
    parser.add_argument("--game", choices=GAMES)
    parser.add_argument("--games", type=int, help="in each match")
    parser.add_argument("--only", default="", help="a part of the name of the bot or of its rival")
    parser.add_argument("--seed", type=int, default=1)
    asked = parser.parse_args()
    vars(search_bots)["clock"] = time.process_time  # So that a busy machine does not weaken `master`.
    games = [GAMES[asked.game]] if asked.game else GAMES.values()
    for name, game in itertools.product([asked.section] if asked.section else sections, games):
        presets = game.presets[:1] if name == "master" else game.presets
        for (bot, rival, players, count), preset in itertools.product(sections[name](game), presets):
            title = f"{game.name} {preset.name} {players}: {bot.split(':')[-1]}, {rival.split(':')[-1]}"
            if asked.only not in title:
                continue
            fair = game.fair_start(players, preset.options) if preset.is_fair else None
            start = game.start(players, preset.options | (fair or {}))
            seconds = SECONDS if game.name == "tour" else None
            match = Match(start, bot, rival, asked.games or count, f"{title} {asked.seed}", seconds=seconds)
            results = play_match(match)
            figures = (*results.wins, match.games, *results.mean_scores)
            line = "{:4.0%} ({:.0%} to {:.0%}) of {}; {:.0f} points to {:.0f}"
            print(f"{title:<46}{line.format(*figures)}", flush=True)


if __name__ == "__main__":
    main()
