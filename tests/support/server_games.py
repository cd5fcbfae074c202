"""Servers, seats and positions that the server's tests share."""

import os
import random
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from threading import Barrier

import fildefer
from support.server_forked import ForkedServer

ADA, LEO, ZOE, OPEN = {"name": "Ada"}, {"name": "Léo"}, {"name": "Zoé"}, {"open": True}
ROLL = "roll 1 2 2 3 4 4 4 5 5 6 6 6"


def bot(name):
    return {"bot": f"support.server_bots:{name}"}


def serving(folder, *flags, bots=(), db=None):
    """A server that offers these bots of `support.server_bots`."""
    offered = [part for name in bots for part in ("--bot", bot(name)["bot"])]
    path = os.pathsep.join(filter(None, [os.environ.get("PYTHONPATH"), str(Path(__file__).parents[1])]))
    return ForkedServer(folder, *offered, *flags, db=db, env={"PYTHONPATH": path})


def record(game="tour", moves=(ROLL,), players=2, **fields):
    names = [seat["name"] for seat in (ADA, LEO, ZOE)[:players]]
    return {"format": 1, "game": game, "players": names, "moves": list(moves), **fields}


def random_moves(game, until=lambda state: False, seed=1, **options):
    """The moves of a two-player game, to its end or to the first position that meets `until`."""
    rng, state, moves = random.Random(seed), fildefer.new_game(game, options=options), []
    while not state.is_over and not until(state):
        moves.append(state.sample_chance(rng) if state.is_chance else rng.choice(state.legal_moves()))
        state = state.play(moves[-1])
    return moves


def about_to_thread(**options):
    """A PIN record in which seat 1 is about to thread from a1."""
    moves = random_moves("pin", lambda state: state.phase == "anchor", **options)
    return record("pin", [*moves, "anchor a1"], options=options)


def short_string(position):
    """One peg wound and the end planted, for the seat to move in a PIN record."""
    state = fildefer.new_game("pin", options=position.get("options"))
    for move in position["moves"]:
        state = state.play(move)
    winds = [move for move in state.legal_moves() if move.startswith("wind")]
    return next([wind, end] for wind in winds for end in state.play(wind).legal_moves() if "plant" in end)


def refusal(answer):
    return answer.status_code, answer.json()["code"]


def at_once(*calls):
    """Each call's result, all started together in threads."""
    start = Barrier(len(calls))

    def run(call):
        start.wait()
        return call()

    with ThreadPoolExecutor(len(calls)) as threads:
        return list(threads.map(run, calls))
