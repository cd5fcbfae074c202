import copy
import functools
import pickle

import numpy as np
import pytest

import fildefer
from fildefer.record import Record

suite = pytest.importorskip("pettingzoo.test")
env = pytest.importorskip("fildefer.adapters.pettingzoo").env

SETTINGS = [
    ("tour", {}),
    ("tour", {"players": 5, "board": "petite", "options": {"sabotage": "instead", "spare_dice": True}}),
    ("pin", {}),
    ("pin", {"board": "junior", "options": {"rounds": 4, "challenge": True, "plant": "corner"}}),
    ("pin", {"board": "junior", "options": {"placing": "dealt"}}),
]


def play(environment, seed=None, steps=10_000):
    """Takes the highest legal action each time, and gives each agent's total reward."""
    if seed is not None:
        environment.reset(seed=seed)
    totals = dict.fromkeys(environment.agents, 0)
    for agent in environment.agent_iter(steps):
        observation, reward, is_over, _, _ = environment.last()
        totals[agent] += reward
        environment.step(None if is_over else np.flatnonzero(observation["action_mask"])[-1])
    return totals


# The suite warns about any observation that is a dictionary, its own games' aside.
@pytest.mark.filterwarnings("ignore:Observation space for each agent probably", "ignore:Action mask numpy")
@pytest.mark.parametrize(("game", "settings"), SETTINGS)
def test_pettingzoo_s_own_tests_pass(game, settings):
    make = functools.partial(env, game, **settings)
    suite.api_test(make(), num_cycles=300)
    suite.seed_test(make)


@pytest.mark.parametrize("game", ["tour", "pin"])
def test_pettingzoo_s_own_render_test_passes(game):
    suite.render_test(functools.partial(env, game))


@pytest.mark.parametrize(("game", "settings"), SETTINGS)
def test_an_episode_s_record_replays_to_the_rewarded_winner(game, settings):
    environment = env(game, **settings)
    totals = play(environment, seed=3)
    record = Record.parse(environment.record())
    assert record.final == environment.position
    best = max(totals.values())
    assert record.winners == tuple(seat for seat, total in enumerate(totals.values()) if total == best)
    assert sum(totals.values()) == pytest.approx(0)


def test_the_seed_decides_the_dice_of_later_episodes_too():
    def two_episodes(seed):
        environment = env("tour")
        environment.reset(seed=seed)
        first = environment.position
        environment.reset()
        return first, environment.position

    assert two_episodes(1) == two_episodes(np.int64(1)) != two_episodes(2)
    assert len(set(two_episodes(1))) == 2


def test_only_the_agent_to_move_has_legal_actions():
    environment = env("tour", players=3)
    environment.reset(seed=0)
    legal = environment.position.legal_moves()
    masks = [environment.observe(agent)["action_mask"] for agent in environment.agents]
    assert [environment.action_to_move(action) for action in np.flatnonzero(masks[0])] == legal
    assert not masks[1].any() and not masks[2].any()


@pytest.mark.parametrize(
    ("action", "code"), [(3, "not_enough_rivets"), (-1, "no_such_action"), (None, "no_such_action")]
)
def test_an_illegal_action_is_refused_and_changes_nothing(action, code):
    environment = env("tour")
    environment.reset(seed=0)
    before = environment.position
    with pytest.raises(fildefer.IllegalMove) as refusal:
        environment.step(action)
    assert (refusal.value.code, environment.position) == (code, before)
    environment.step(environment.move_to_action("rivet"))
    assert environment.agent_selection == "player_1"


@pytest.mark.parametrize("duplicate", [copy.deepcopy, lambda original: pickle.loads(pickle.dumps(original))])
def test_a_copy_plays_on_as_the_original_does(duplicate):
    original = env("tour")
    play(original, seed=5, steps=9)
    twin = duplicate(original)
    assert play(twin) == play(original)
    assert twin.record() == original.record()


@pytest.mark.parametrize("game", ["tour", "pin"])
def test_pictures_follow_the_game(game):
    environment = env(game, render_mode="rgb_array")
    environment.reset(seed=0)
    first = environment.render()
    play(environment)
    assert first.shape == environment.render().shape == (512, 512, 3)
    assert (first != environment.render()).any()


def test_an_unknown_render_mode_is_refused():
    with pytest.raises(fildefer.BadInput, match="render_mode"):
        env("pin", render_mode="svg")
