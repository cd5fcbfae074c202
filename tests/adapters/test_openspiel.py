import copy
import pickle
import random
import shutil
import subprocess
import sys

import numpy as np
import pytest

import fildefer
from fildefer.record import Record
from fildefer.registry import GAMES

pyspiel = pytest.importorskip("pyspiel")
mcts = pytest.importorskip("open_spiel.python.algorithms.mcts")
rl_environment = pytest.importorskip("open_spiel.python.rl_environment")
make_observation = pytest.importorskip("open_spiel.python.observation").make_observation
pytest.importorskip("fildefer.adapters.openspiel")

GAME_STRINGS = [
    "fildefer_tour",
    "fildefer_tour(players=3,board=petite,sabotage=instead,spare_dice=true,start_rivets=0;2;5)",
    "fildefer_pin",
    "fildefer_pin(board=junior,rounds=4,challenge=true,plant=corner)",
    "fildefer_tour(board=petite,rivet_limit=12,strike_limit=0,order=fixed)",
    "fildefer_pin(board=junior,placing=dealt)",
]


def advance(state, moves, choose=None):
    rng = random.Random(1)
    while not state.is_terminal() and len(state.history()) < moves:
        if state.is_chance_node():
            state.apply_action(state.string_to_action(state.position.sample_chance(rng)))
        else:
            state.apply_action(choose(state) if choose else rng.choice(state.legal_actions()))
    return state


@pytest.mark.parametrize("name", GAME_STRINGS)
def test_openspiel_s_own_random_simulation_passes(name):
    pyspiel.random_sim_test(pyspiel.load_game(name), num_sims=1, serialize=True, verbose=False)


@pytest.mark.parametrize("name", ["fildefer_tour(players=3,board=petite)", "fildefer_pin(board=junior)"])
def test_openspiel_s_own_search_plays_a_whole_game(name):
    game, rng = pyspiel.load_game(name), np.random.RandomState(0)
    bot = mcts.MCTSBot(game, 2, 3, mcts.RandomRolloutEvaluator(1, rng), random_state=rng)
    state = advance(game.new_initial_state(), 10_000, bot.step)
    winners = Record.parse(state.record()).winners
    assert winners == tuple(np.flatnonzero(state.returns() == np.max(state.returns())))


def test_openspiel_s_compiled_search_finds_a_legal_move():
    # Its `step` lets go of Python's lock, and so crashes on any game written in Python.
    game = pyspiel.load_game("fildefer_tour(board=petite)")
    bot = pyspiel.MCTSBot(game, pyspiel.RandomRolloutEvaluator(1, 0), 2, 5, 100, True, 0, False)
    state = advance(game.new_initial_state(), 4)
    assert bot.mcts_search(state).best_child().action in state.legal_actions()


def test_the_learning_environment_steps():
    environment = rl_environment.Environment("fildefer_pin")
    step = environment.reset()
    step = environment.step([step.observations["legal_actions"][0][0]])
    assert step.observations["current_player"] == 1
    assert len(step.observations["info_state"][1]) == environment.observation_spec()["info_state"][0]


def test_a_roll_is_one_chance_node_with_the_rules_probabilities():
    state = pyspiel.load_game("fildefer_tour").new_initial_state()
    outcomes = [(state.action_to_string(action), chance) for action, chance in state.chance_outcomes()]
    assert outcomes == fildefer.new_game("tour").chance_outcomes()
    assert [roll for roll, _ in outcomes] == sorted(roll for roll, _ in outcomes)
    assert state.string_to_action("roll 6 6 6 6 6 6 6 6 6 6 6 6") == 6187
    assert state.string_to_action("roll 2 1 1 1 1 1 1 1 1 1 1 1") == 1


def test_a_dealt_peg_is_a_chance_node_whose_outcomes_have_the_ids_of_placings():
    game = pyspiel.load_game("fildefer_pin(placing=dealt)")
    assert game.get_type().chance_mode == pyspiel.GameType.ChanceMode.EXPLICIT_STOCHASTIC
    state = game.new_initial_state()
    assert state.chance_outcomes()[0] == (13 * 1 + 5, 1 / 45)
    outcomes = [(state.action_to_string(action), chance) for action, chance in state.chance_outcomes()]
    assert outcomes == state.position.chance_outcomes()


def test_parameters_reach_the_rules():
    limited = pyspiel.load_game(GAME_STRINGS[4]).new_initial_state().position.options
    assert (limited.rivet_limit, limited.strike_limit, limited.order) == (12, 0, "fixed")
    position = pyspiel.load_game(GAME_STRINGS[1]).new_initial_state().position
    options = {"sabotage": "instead", "spare_dice": True, "start_rivets": [0, 2, 5]}
    assert position == fildefer.new_game("tour", 3, options, "petite")


@pytest.mark.parametrize("parameters", [{"players": 7}, {"start_rivets": "0;x"}, {"board": "nowhere"}])
def test_bad_parameters_are_refused(parameters):
    with pytest.raises(fildefer.BadInput):
        pyspiel.load_game("fildefer_tour", parameters)


def test_a_game_string_survives_commas_in_a_list_and_in_a_path(tmp_path):
    path = shutil.copy(GAMES["tour"].board_folder / "petite.toml", tmp_path / "tour, 100% (2.toml")
    game = pyspiel.load_game("fildefer_tour", {"board": str(path), "start_rivets": "[0, 2]"})
    assert pyspiel.load_game(str(game)).new_initial_state().position == game.new_initial_state().position


@pytest.mark.parametrize("name", GAME_STRINGS)
def test_every_kind_of_copy_is_equal_and_independent(name):
    game = pyspiel.load_game(name)
    state = advance(game.new_initial_state(), 14)
    before = state.position
    for twin in (
        state.clone(),
        copy.deepcopy(state),
        pickle.loads(pickle.dumps(state)),
        game.deserialize_state(state.serialize()),
        pyspiel.deserialize_game_and_state(pyspiel.serialize_game_and_state(game, state))[1],
    ):
        assert (twin.position, twin.history()) == (before, state.history())
        assert advance(twin, 10_000).is_terminal()
        assert state.position == before


def test_a_pickled_state_loads_in_a_new_process_which_then_exits_cleanly():
    state = advance(pyspiel.load_game(GAME_STRINGS[1]).new_initial_state(), 9)
    script = "import pickle, sys; print(pickle.load(sys.stdin.buffer).clone().record())"
    done = subprocess.run([sys.executable, "-c", script], input=pickle.dumps(state), capture_output=True)
    assert (done.returncode, done.stderr) == (0, b"")
    assert Record.parse(done.stdout).final == state.position


@pytest.mark.parametrize(
    ("action", "code"), [(0, "place_due"), (1, "peg_in_corner"), (638, "no_such_action")]
)
def test_an_illegal_action_is_refused_and_changes_nothing(action, code):
    state = pyspiel.load_game("fildefer_pin").new_initial_state()
    with pytest.raises(fildefer.IllegalMove) as refusal:
        state.apply_action(action)
    assert (refusal.value.code, state.history(), state.position) == (code, [], fildefer.new_game("pin"))


def test_both_adapters_give_the_same_actions_and_observations():
    game = pyspiel.load_game("fildefer_pin")
    environment = pytest.importorskip("fildefer.adapters.pettingzoo").env("pin")
    state = advance(game.new_initial_state(), 22)
    environment.reset()
    for action in state.history():
        environment.step(action)
    seen = environment.observe(environment.agent_selection)
    assert seen["observation"].tolist() == state.observation_tensor()
    assert seen["action_mask"].tolist() == state.legal_actions_mask()
    observer = make_observation(game)
    observer.set_from(state, 0)
    assert observer.dict["holes"][0].sum() == 20
