import hashlib
import random
from dataclasses import replace

import numpy as np
import pytest

import fildefer
from fildefer.adapters.encoding import join_bounds
from fildefer.adapters.episode import open_episode


def encoding_of(game, *arguments, **keywords):
    return open_episode(fildefer.new_game(game, *arguments, **keywords)).encoding


def after(encoding, *moves):
    state = encoding.start
    for move in moves:
        state = state.play(move)
    return state


def seen(encoding, state, seat):
    parts = encoding.split(encoding.describe(state, seat)[0])
    return {name: part.astype(float).round(3).tolist() for name, part in parts.items()}


def random_episodes(start, seed):
    rng = random.Random(seed)
    episode = open_episode(start)
    while not episode.position.is_over:
        position = episode.position
        move = position.sample_chance(rng) if position.is_chance else rng.choice(position.legal_moves())
        episode = episode.after(move)
        yield episode


@pytest.mark.parametrize(
    ("game", "count", "ids"),
    [
        (
            "tour",
            1898,
            {"rivet": 0, "pool": 1, "strike 0": 2, "strike 5": 7, "build 2 1": 8, "build 6 27": 1897},
        ),
        ("pin", 638, {"drop": 0, "place 1 a1": 1, "anchor a1": 10, "wind b1L": 24, "plant g7": 637}),
    ],
)
def test_action_ids_never_change(game, count, ids):
    encoding = encoding_of(game)
    assert len(encoding.moves) == count
    assert {move: encoding.action_of(move) for move in ids} == ids


def test_every_tour_id_follows_the_documented_formula():
    encoding = encoding_of("tour")
    for action, move in enumerate(encoding.moves[8:], 8):
        face, *bars = map(int, move.split()[1:])
        low, high = bars[0], bars[-1]
        assert action == 8 + 5 * (high * (high - 1) // 2 + low - 1) + face - 2


def test_every_pin_id_follows_the_documented_formula():
    encoding = encoding_of("pin")
    for row in range(7):
        for column, letter in enumerate("abcdefg"):
            hole, first = f"{letter}{row + 1}", 1 + 13 * (7 * row + column)
            moves = [f"place {value} {hole}" for value in range(1, 10)]
            moves += [f"anchor {hole}", f"wind {hole}L", f"wind {hole}R", f"plant {hole}"]
            assert list(encoding.moves[first : first + 13]) == moves


def test_a_tour_move_has_one_id_on_every_board_and_for_any_player_count():
    small = encoding_of("tour", 5, board="petite").moves
    assert encoding_of("tour").moves[: len(small)] == small


def test_moves_are_read_in_any_case_and_spacing():
    assert encoding_of("pin").action_of(" WIND  B1l") == 24


@pytest.mark.parametrize("action", [-1, 1898, 1.0, "1", None, np.array([1, 2])])
def test_what_is_no_action_is_refused(action):
    with pytest.raises(fildefer.IllegalMove) as refusal:
        encoding_of("tour").move_of(action)
    assert refusal.value.code == "no_such_action"


@pytest.mark.parametrize("move", ["build 2 28", "build 2 5 4", "roll 1 1 1 1 1 1 1 1 1 1 1 1", "drop"])
def test_a_move_with_no_id_is_refused(move):
    with pytest.raises(fildefer.IllegalMove):
        encoding_of("tour").action_of(move)


def test_a_tour_observation_counts_seats_from_the_observer():
    encoding = encoding_of("tour", 3, {"start_rivets": [11, 0, 9], "spare_dice": True})
    state = after(encoding, "roll 1 3 2 2 4 4 4 5 5 6 6 6", "strike 1", "build 4 1")
    parts = seen(encoding, state, 2)
    assert parts.pop("owners") == [[0, 1, 0]] + [[0, 0, 0]] * 26
    assert parts.pop("bars")[1:3] == [[0.3, 1], [0.6, 0]]
    assert parts == {
        "seat": [0, 0, 1],
        "to_move": [1, 0, 0],
        "opener": [0, 1, 0],
        "on_strike": [0, 0, 0],
        "rivets": [0.5, 0.25, 0.05],
        "squares": [0, 0.033, 0],
        "tokens": [[0, 0, 0], [0, 0, 0], [1, 0, 0]],
        "groups": [0.333, 0, 0, 0.333, 0.5],
        "pool": [0.2],
        "round": [0, 1, 0],
        "options": [0, 1],
    }


def test_house_rules_append_their_parts():
    rules = {"start_rivets": [11, 0, 9], "rivet_limit": 30, "strike_limit": 2, "order": "fixed"}
    encoding = encoding_of("tour", 3, rules)
    state = after(encoding, "roll 1 3 2 2 4 4 4 5 5 6 6 6", "strike 1", "rivet", "rivet")
    parts = seen(encoding, state, 2)
    assert parts["opener"] == [0, 1, 0]
    assert list(parts.items())[-4:] == [
        ("options", [0, 0]),
        ("rivet_limit", [1.5]),
        ("strikes_left", [0.4, 0.2, 0.4]),
        ("fixed_order", [1]),
    ]
    dealt = encoding_of("pin", 2, {"placing": "dealt"})
    assert list(seen(dealt, dealt.start, 0).items())[-2:] == [("options", [0, 0]), ("dealt", [1])]


def test_a_pin_observation_shows_the_pegs_and_the_string():
    encoding = encoding_of("pin", board="classic")
    holes = [f"{column}{row}" for row in (2, 4, 6, 7) for column in "bcdef"]
    placing = [f"place {5 - index // 4} {hole}" for index, hole in enumerate(holes)]
    parts = seen(encoding, after(encoding, *placing, "anchor a1", "wind b2R", "wind c2R"), 1)
    peg, value, anchor, linked, end_left, end_right = np.array(parts.pop("holes"))
    assert (peg.sum(), value[1, 1], value[6, 5]) == (20, 1, 0.2)
    marks = [np.argwhere(plane).tolist() for plane in (anchor, linked, end_left, end_right)]
    assert marks == [[[0, 0]], [[1, 1]], [], [[1, 2]]]
    assert parts == {
        "tray": [0] * 5,
        "phase": [0, 0, 1],
        "to_move": [1, 0],
        "setter": [0, 1],
        "scores": [0, 0],
        "string_left": [0.874],
        "heading": [1, 0],
        "rounds_left": [1],
        "options": [0, 0],
    }


@pytest.mark.parametrize(("game", "digest"), [("tour", "fd7cccefd3d0"), ("pin", "abf2dff37a26")])
def test_observations_never_change(game, digest):
    episodes = random_episodes(fildefer.new_game(game), seed=1)
    observations = np.array([episode.encoding.describe(episode.position, 1)[0] for episode in episodes])
    hundredths = np.floor(observations.astype(float) * 100 + 0.123).astype("<i4")
    assert hashlib.sha256(hundredths.tobytes()).hexdigest()[:12] == digest


@pytest.mark.parametrize(
    ("game", "players", "options", "board"),
    [
        ("tour", 2, {"start_rivets": [20, 20]}, None),
        ("tour", 6, {"sabotage": "instead", "spare_dice": True}, "petite"),
        ("tour", 3, {"rivet_limit": 100, "strike_limit": 20, "order": "fixed"}, "petite"),
        ("pin", 2, {"rounds": 4, "challenge": True, "plant": "corner"}, None),
        ("pin", 2, {"placing": "dealt"}, "junior"),
        ("pin", 2, {}, "junior"),
    ],
)
def test_random_games_stay_within_every_stated_bound(game, players, options, board):
    for episode in random_episodes(fildefer.new_game(game, players, options, board), seed=2):
        encoding, position = episode.encoding, episode.position
        low, high = join_bounds(encoding.parts)
        observation = encoding.describe(position, len(episode.moves) % players)[0]
        assert np.all((low <= observation) & (observation <= high))
        assert sorted(map(encoding.move_of, episode.legal_actions)) == sorted(position.legal_moves())
    rolls = sum(move.startswith("roll") for move in episode.moves)
    assert rolls <= encoding.most_rolls
    assert len(episode.moves) - rolls <= encoding.most_moves


@pytest.mark.parametrize(
    ("squares", "returns"),
    [((2, 0), [1, -1]), ((0, 0), [0, 0]), ((0, 3, 0), [-0.5, 1, -0.5]), ((3, 3, 0), [0.25, 0.25, -0.5])],
)
def test_rewards_come_at_the_end_and_sum_to_zero(squares, returns):
    episode = open_episode(fildefer.new_game("tour", len(squares)))
    position = replace(episode.position, squares=squares)
    assert not any(replace(episode, position=position).returns())
    assert replace(episode, position=replace(position, is_over=True)).returns() == returns
