"""Work that runs natively and in the site's worker, to compare the two. It imports only the package."""

import random
import time

from fildefer import new_bot, new_game, pin
from fildefer.registry import game_of


def solve(vectors):
    """For each vector: the best score, whether it is proven, what its string really scores, and seconds."""
    outcomes = []
    for vector in vectors:
        layout = pin.Layout.parse("\n".join(vector["layout"]))
        started = time.perf_counter()
        found = pin.solve(layout, plant=vector["plant"], seconds=600)
        seconds = time.perf_counter() - started
        outcomes.append(
            [found.score, found.proven, pin.judge(layout, found.string, vector["plant"]).score, seconds]
        )
    return outcomes


def self_play(game, players, level, nodes, plies, seed=1):
    """The first moves of a seeded game between bots of one level, and the seconds that they thought."""
    states, moves, seconds = _play(game, players, level, nodes, plies, seed)
    return {"moves": moves, "scores": list(states[-1].scores), "seconds": seconds}


def review(game, plies):
    """The review of a seeded game between weak bots."""
    states, moves, _ = _play(game, 2, "easy", None, plies)
    return game_of(states[0]).review(states, moves).to_data()


def _play(game, players, level, nodes, plies, seed=1):
    bot, dice = new_bot(game, level, seed=seed, nodes=nodes), random.Random(seed + 1)
    states, moves, seconds = [new_game(game, players)], [], 0.0
    while len(moves) < plies and not (state := states[-1]).is_over:
        started = time.perf_counter()
        moves.append(state.sample_chance(dice) if state.to_move is None else bot.choose(state))
        seconds += time.perf_counter() - started
        states.append(state.play(moves[-1]))
    return states, moves, seconds
