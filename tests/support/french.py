"""Positions, and the labelled answers in `tests/data/french`."""

import json
import random
from pathlib import Path

from fildefer import french
from fildefer.french.questions import Moment, ask, mark_answer
from fildefer.registry import GAMES

SETS = sorted((Path(__file__).parents[1] / "data" / "french").glob("*.jsonl"))


def read_cases(path):
    return [json.loads(line) for line in path.read_text("utf-8").splitlines()]


def reach(game, names, options, moves):
    """Every position on the way through some moves."""
    states = [GAMES[game].start(len(names), options)]
    for move in moves:
        states.append(states[-1].play(move))
    return states


def make_marker(case):
    """Marks an answer to a case's move or, if it has a topic, to its `cue`."""
    states = reach(case["game"], case["players"], case["options"], case["before"])
    if "topic" not in case:
        return lambda answer: french.mark(states[-1], case["turn"], answer, names=case["players"])
    moment = Moment(states, case["before"], case["seat"], case["players"])
    questions = (ask(moment, case["topic"], "type", str(seed)) for seed in range(1000))
    question = next(each for each in questions if each.subject.cue.split() == case["cue"].split())
    return lambda answer: mark_answer(question, answer)


def play_moments(game, names, options, seed, most_moves):
    """A moment before each move of a random game in which every kind of move is as likely."""
    rng = random.Random(seed)
    states, moves = reach(game, names, options, []), []
    while not (state := states[-1]).is_over and len(moves) < most_moves:
        if state.is_chance:
            move = state.sample_chance(rng)
        else:
            legal = state.legal_moves()
            verb = rng.choice(sorted({each.split()[0] for each in legal}))
            move = rng.choice([each for each in legal if each.startswith(verb)])
            yield Moment(tuple(states), tuple(moves), state.to_move, names, [move])
        states.append(state.play(move))
        moves.append(move)
