import pickle

import numpy as np
import pytest

import fildefer
from fildefer.adapters.batch import Batch
from support.refusals import refused

gymnasium = pytest.importorskip("gymnasium")

from gymnasium.utils.env_checker import check_env  # noqa: E402

from fildefer.adapters.gymnasium import env  # noqa: E402

RULES = [
    {"game": "tour"},
    {"game": "tour", "players": 4, "options": {"rivet_limit": 20}, "board": "petite"},
    {"game": "pin", "options": {"placing": "dealt", "challenge": True}},
]


def play(table, seed, **options):
    table.reset(seed=seed, options=options)
    rng, is_over = np.random.default_rng(0), False
    while not is_over:
        seen, reward, is_over, _, info = table.step(rng.choice(np.flatnonzero(table.action_masks())))
        assert table.observation_space.contains(seen)
    return reward, info


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("rules", RULES)
def test_it_passes_gymnasiums_own_checker(rules):
    check_env(env(**rules))


@pytest.mark.parametrize("rules", RULES)
def test_a_game_repeats_with_its_seed_and_rewards_its_winner(rules):
    table = env(rival="easy", **rules)
    for seed in range(4):
        reward, info = play(table, seed)
        record = table.record()
        final = fildefer.Record.parse(record).final
        assert (reward > 0, info["score"]) == (final.winners == (table.seat,), final.scores[table.seat])
    play(table, seed)
    assert table.record() == record
    with pytest.raises(gymnasium.error.ResetNeeded):
        table.step(0)


@pytest.mark.parametrize("rules", RULES)
def test_it_shares_its_encoding_with_a_batch(rules):
    table, batch = env(**rules), Batch(size=1, **rules)
    seen, _ = table.reset(seed=1)
    batch.set_position(0, table.position)
    assert np.array_equal(batch.observations[0], seen)
    assert np.array_equal(batch.masks[0], table.action_masks())
    for action in np.flatnonzero(batch.masks[0]):
        assert table.move_to_action(batch.action_to_move(0, action)) == action


def test_the_learner_takes_every_seat_unless_it_chooses_one():
    table = env("tour", players=3)
    assert {table.reset(seed=seed)[1]["seat"] for seed in range(20)} == {0, 1, 2}
    assert table.reset(options={"seat": 2})[1]["seat"] == table.position.to_move == 2


def test_an_action_outside_the_mask_forfeits_the_game():
    table = env("tour")
    table.reset(seed=0)
    with refused("no_such_action"):
        table.step(178)
    with refused("illegal_action"):
        table.action_to_move(177)
    _, reward, is_over, _, info = table.step(177)
    assert (reward, is_over, info["forfeited"]) == (-1, True, True)


def test_a_pickled_table_plays_on_alike():
    table = env("tour")
    table.reset(seed=0)
    twin = pickle.loads(pickle.dumps(table))
    assert np.array_equal(twin.step(0)[0], table.step(0)[0])


def test_an_unknown_rival_is_refused():
    with refused("unknown_level"):
        env("tour", rival="expert")
