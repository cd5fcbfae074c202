import copy
import random

import numpy as np
import pytest

import fildefer
from fildefer.adapters.batch import Batch
from fildefer.adapters.encoding import join_bounds
from fildefer.adapters.episode import Episode, open_episode
from support.refusals import refused

LARGE_SHEET = 'format = 1\ngame = "tour"\nname = "large"\nbars = [\n{}]'.format(
    "".join(
        f"{{ from = [0, {n}], to = [1, {n + n % 3 // 2}], size = {1 + n * 7 % 20} }},\n" for n in range(60)
    )
)
ODD_PEGS = """format = 1
game = "pin"
name = "odd"
width_mm = 130
holes_per_side = 4
pitch_mm = 30
peg_diameter_mm = 24
string_mm = 900
pegs = [{ colour = "red", value = 9, count = 3 }, { colour = "white", value = 2, count = 4 }]
"""
RULES = [
    ("tour", 2, None, None),
    (
        "tour",
        3,
        {"rivet_limit": 10, "strike_limit": 1, "order": "fixed", "start_rivets": [9, 0, 5]},
        "petite",
    ),
    ("tour", 6, {"sabotage": "instead", "spare_dice": True, "start_rivets": [20] * 6}, "petite"),
    ("tour", 2, {"start_rivets": [20, 20]}, LARGE_SHEET),
    ("pin", 2, None, None),
    ("pin", 2, {"rounds": 4, "challenge": True, "plant": "corner"}, "junior"),
    ("pin", 2, {"placing": "dealt", "challenge": True}, None),
    ("pin", 2, {"placing": "dealt", "rounds": 20}, ODD_PEGS),
]


def draw_actions(batch, rng):
    return (rng.random(batch.masks.shape) * batch.masks).argmax(axis=1)


def run(steps=120, game="tour", **arguments):
    batch, rng, seen = Batch(game, 7, **arguments), np.random.default_rng(0), []
    for _ in range(steps):
        seen += [*batch.step(draw_actions(batch, rng)), batch.observations, batch.masks, batch.to_move]
    return b"".join(array.tobytes() for array in seen)


@pytest.mark.parametrize(("game", "players", "options", "board"), RULES, ids=range(len(RULES)))
def test_a_batch_follows_the_plain_rules_move_for_move(game, players, options, board, tmp_path):
    if board and "\n" in board:
        (tmp_path / "board.toml").write_text(board)
        board = tmp_path / "board.toml"
    batch, single = (Batch(game, size, players, options, board, seed=1) for size in (2, 1))
    low, high = join_bounds(batch._simulator.parts)
    rng, endings = random.Random(1), 0
    while endings < 3:
        actions, expected = [], []
        for index in range(2):
            state, legal = batch.position(index), np.flatnonzero(batch.masks[index])
            moves = [batch._simulator.spell(state, action) for action in legal]
            assert (sorted(moves), batch.to_move[index]) == (sorted(state.distinct_moves()), state.to_move)
            single.set_position(0, state)
            assert np.allclose(single.observations[0], batch.observations[index], atol=1e-6)
            assert np.array_equal(single.masks[0], batch.masks[index])
            # Mostly winding, which makes for long strings.
            (move,) = rng.choices(moves, [30 if "wind" in move else 1 for move in moves])
            actions.append(batch.move_to_action(index, move))
            assert batch.action_to_move(index, actions[-1]) == move
            expected.append(state.play(move))
        rewards, finished = batch.step(actions)
        assert np.all((low <= batch.observations) & (batch.observations <= high))
        for index, state in enumerate(expected):
            assert finished[index] == state.is_over
            assert rewards[index] == pytest.approx(Episode(None, state).returns())
            assert state.to_move is None or batch.position(index) == state
        endings += finished.sum()


@pytest.mark.parametrize(("game", "actions", "width"), [("tour", 178, 41), ("pin", 393, 314)])
def test_the_arrays_have_the_documented_shapes(game, actions, width):
    batch = Batch(game, size=5)
    rewards, finished = batch.step(batch.masks.argmax(axis=1))
    arrays = batch.observations, batch.masks, batch.to_move, rewards, finished
    assert [array.shape for array in arrays] == [(5, width), (5, actions), (5,), (5, 2), (5,)]
    assert (batch.observations.dtype, batch.masks.dtype, finished.dtype) == (np.float32, bool, bool)


def test_tours_compact_encoding_never_changes():
    options = {"start_rivets": [11, 0, 9], "strike_limit": 2}
    batch = Batch("tour", 1, 3, options)
    state = fildefer.new_game("tour", 3, options).play("roll 1 3 2 2 4 4 4 5 5 6 6 6")
    batch.set_position(0, state.play("strike 1").play("build 4 1"))
    own, first, second, rest = np.split(batch.observations[0].astype(float).round(3), [12, 24, 36])
    assert own.tolist() == [0.35, 0.5, 1, 0, 0, 0, 0, 1, 0, 0.4, 0, 1]
    assert first.tolist() == [-0.075, 0.25, 0.5, 0.1, 0.1, 0, 0, 0, 0, 0.2, 1, 0]
    assert second[0] == -0.325
    assert rest.tolist() == [0.333, 0, 0, 0.333, 0.5, 0.4, 0, 1, 0, 0.963, 0.4, 0.8, 0.8, 1, 1.4, 0.4, 0.4]
    moves = ["rivet", "pool", "strike 0", "strike 1", "build 2 26", "build 2 14 15", "build 6 2"]
    assert [batch.move_to_action(0, move) for move in moves] == [0, 1, 2, 3, 4, 13, 147]


@pytest.mark.parametrize("rules", [{}, {"game": "pin", "options": {"placing": "dealt"}}])
def test_a_seed_fixes_the_games_for_any_number_of_workers(rules):
    assert run(seed=3, **rules) == run(seed=3, workers=3, **rules) != run(seed=4, **rules)


def test_dice_and_deals_are_fair():
    pools = Batch("tour", 20_000).observations[:, 29] * 10
    start = fildefer.new_game("tour")
    assert pools.mean() == pytest.approx(
        sum(p * start.play(roll).pool for roll, p in start.chance_outcomes()), abs=0.1
    )
    pegs = Batch("pin", 4000, options={"placing": "dealt"}).observations[:, 49:98].mean(axis=0)
    assert np.delete(pegs, [0, 6, 42, 48]) == pytest.approx(12 / 45, abs=0.025)


@pytest.mark.parametrize("action", [-1, -178, 2, 178, 2**40])
def test_an_illegal_action_is_refused_by_its_index_and_nothing_changes(action):
    batch, twin = Batch("tour", 4), Batch("tour", 4)
    batch.masks[:] = True
    with pytest.raises(fildefer.IllegalMove, match=f"Action {action} is not legal in game 2"):
        batch.step([0, 0, action, 0])
    for each in (batch, twin):
        each.step(np.zeros(4, np.uint8))
        each.step([0] * 4)
    assert [batch.position(i) for i in range(4)] == [twin.position(i) for i in range(4)]


@pytest.mark.parametrize("actions", [[0], [0.0, 0.0], [[0], [0]], [0, [0]], [True, True], None, "00"])
def test_what_is_not_one_whole_number_a_game_is_refused(actions):
    with refused("batch_actions"):
        Batch("tour", 2).step(actions)


def test_bad_arguments_are_refused():
    batch, start = Batch("tour", 2), fildefer.new_game("tour")
    for call, code in [
        (lambda: Batch("tour", 0), "expected_integer"),
        (lambda: batch.position(2), "expected_integer"),
        (lambda: batch.action_to_move(0, 2), "illegal_in_batch"),
        (lambda: batch.move_to_action(0, "strike 1"), "not_enough_rivets"),
        (lambda: batch.set_position(0, start), "nobody_to_move"),
        (lambda: batch.set_position(0, fildefer.new_game("tour", 3)), "other_rules"),
        (lambda: batch.set_position(0, fildefer.new_game("pin")), "other_rules"),
    ]:
        with refused(code):
            call()


def test_a_game_goes_on_from_a_position_that_was_set():
    batch, state = Batch("pin", 2), fildefer.new_game("pin")
    while state.thread is None:
        state = state.play(state.legal_moves()[-1])
    batch.step(batch.masks.argmax(axis=1))
    batch.set_position(1, state)
    actions = batch.masks.argmax(axis=1)
    after = state.play(batch.action_to_move(1, actions[1]))
    batch.step(actions)
    assert batch.position(1) == after
    assert np.array_equal(
        batch.observations[1], open_episode(fildefer.new_game("pin")).encoding.describe(after, 1)[0]
    )


def test_distinct_moves_keep_one_of_each_set_of_like_builds():
    state = fildefer.new_game("tour", 2, {"start_rivets": [20, 20]}).play("roll 1 3 2 2 4 4 4 5 5 6 6 6")
    state = state.play("build 4 3")

    def meaning(move):
        words = move.split()
        return *words[:2], *sorted(state.board.bars[int(number) - 1].kind for number in words[2:])

    distinct, legal = state.distinct_moves(), state.legal_moves()
    assert distinct == [move for move in legal if move in distinct]
    assert sorted(map(meaning, distinct)) == sorted(set(map(meaning, legal)))
    assert "build 2 4" in distinct and "build 2 3 4" not in distinct


@pytest.mark.parametrize("game", ["tour", "pin"])
def test_a_copy_of_a_batch_on_several_threads_plays_the_same_games(game):
    batch = Batch(game, 4, workers=2)
    twin = copy.deepcopy(batch)
    for _ in range(80):
        for each in (batch, twin):
            each.step(each.masks.argmax(axis=1))
        assert np.array_equal(batch.observations, twin.observations)
