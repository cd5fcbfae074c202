"""Every game, under every option, through the same invariants."""

import dataclasses
import itertools
import json
import pickle
import random

import pytest

import fildefer
from fildefer.record import Record
from fildefer.registry import GAMES


def combinations(**choices):
    return [dict(zip(choices, values, strict=True)) for values in itertools.product(*choices.values())]


SETUPS = [
    *(
        ("tour", players, options, None)
        for players in range(2, 7)
        for options in combinations(sabotage=["extra", "instead"], spare_dice=[False, True])
    ),
    ("tour", 3, {"start_rivets": [0, 20, 7]}, None),
    *(
        ("pin", 2, options, None)
        for options in combinations(rounds=[2, 4], challenge=[False, True], plant=["anywhere", "corner"])
    ),
    *((name, 2, {}, board) for name, game in GAMES.items() for board in game.standard_boards[1:]),
]


def plausible_move(name, rng):
    """A well-formed move, legal or not."""
    if name == "tour":
        face, bar, other = rng.randint(1, 7), rng.randint(0, 28), rng.randint(1, 27)
        moves = [f"build {face} {bar}", f"build {face} {bar} {other}", f"strike {face - 1}", "pool", "rivet"]
    else:
        hole = rng.choice("abcdefgh") + rng.choice("12345678")
        winds = [f"wind {hole}L", f"wind {hole}R"]
        moves = [f"place {rng.randint(0, 6)} {hole}", f"anchor {hole}", f"plant {hole}", "drop", *winds]
    return rng.choice(moves)


def random_move(state, rng):
    """Picks the verb first, so that rare verbs are played as often as common ones."""
    if state.is_chance:
        return state.sample_chance(rng)
    moves = state.legal_moves()
    verbs = sorted({move.split()[0] for move in moves})
    verb = rng.choices(verbs, [{"wind": 12, "plant": 2, "build": 3}.get(verb, 1) for verb in verbs])[0]
    return rng.choice([move for move in moves if move.startswith(verb)])


def check_position(game, state, rng):
    legal = state.legal_moves()
    assert len(set(legal)) == len(legal)
    assert bool(legal) == (state.to_move is not None)
    assert bool(state.winners) == state.is_over
    for move in rng.sample(legal, min(len(legal), 8)):
        assert game.spell(f"  {move.upper()} ") == move
        assert state.play(move.upper()) == state.play(move) != state
    for move in {plausible_move(game.name, rng) for _ in range(25)}.difference(legal):
        with pytest.raises(fildefer.IllegalMove):
            state.play(move)
    if legal:
        assert game.fallback(state) in legal
    assert json.loads(json.dumps(game.scene(state))) == game.scene(state)


@pytest.mark.parametrize(("name", "players", "options", "board"), SETUPS, ids=str)
def test_random_play_keeps_the_invariants(name, players, options, board):
    game, rng = GAMES[name], random.Random(f"{name}{players}{options}")
    start = state = fildefer.new_game(name, players=players, options=options, board=board)
    moves = []
    while not state.is_over:
        assert len(moves) < 2_000
        check_position(game, state, rng)
        moves.append(random_move(state, rng))
        before, state = state, state.play(moves[-1])
        events = game.events(before, moves[-1], state)
        assert (events[-1]["type"] == "end") == state.is_over
    check_position(game, state, rng)
    assert game.can_stop(state)
    assert {state.scores[seat] for seat in state.winners} == {max(state.scores)}

    copy = pickle.loads(pickle.dumps(state))
    assert copy == state and hash(copy) == hash(state)
    with pytest.raises(dataclasses.FrozenInstanceError):
        state.to_move = 0

    record = Record(start, tuple("ABCDEF"[:players]), tuple(moves))
    assert Record.parse(record.dumps()) == record
    assert Record.parse(record.dumps()).final == state


def play_fallbacks(name):
    state, rng = fildefer.new_game(name), random.Random(1)
    while not state.is_over:
        state = state.play(state.sample_chance(rng) if state.is_chance else GAMES[name].fallback(state))
    return state


@pytest.mark.parametrize("name", GAMES)
def test_the_fallback_move_alone_finishes_a_game(name):
    assert play_fallbacks(name).winners


@pytest.mark.parametrize("name", ["tour", "pin"])
def test_the_fallback_move_scores_for_every_seat(name):
    assert min(play_fallbacks(name).scores) > 0


@pytest.mark.parametrize("name", GAMES)
@pytest.mark.parametrize("move", ["", " ", "fly", None, 7, b"rivet", "build ٤ 1", "place 1 é2", "x" * 201])
def test_nonsense_is_an_illegal_move(name, move):
    with pytest.raises(fildefer.IllegalMove) as refusal:
        fildefer.new_game(name).play(move)
    assert refusal.value.code == "bad_notation"
    assert pickle.loads(pickle.dumps(refusal.value)).params == refusal.value.params
