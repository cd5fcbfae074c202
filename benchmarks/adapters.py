"""The adapters' speed, and `master` against OpenSpiel's own search.

    python -m benchmarks.adapters                       # all three sections, in about a quarter of an hour
    python -m benchmarks.adapters steps                 # needs pygame-ce, for PettingZoo's own game
    python -m benchmarks.adapters tour pin --games 20

steps: random legal moves, each with its observation and legal actions, in processor time.
tour, pin: two-player games with seats alternating. A draw counts half.
"""

import argparse
import random
import statistics
import time
from collections.abc import Callable
from typing import Any

import numpy as np
import pyspiel
from open_spiel.python.algorithms import mcts

import fildefer
import fildefer.adapters.openspiel
from fildefer.adapters.pettingzoo import env
from fildefer.analysis.intervals import rate
from fildefer.registry import GAMES

STEP_SECONDS = 2.0
MATCH_GAMES = 100
# For returns from -1 to 1, as in OpenSpiel's examples.
EXPLORATION = 2.0


def _pettingzoo_episode(environment: Any, rng: random.Random) -> int:
    environment.reset(seed=rng.getrandbits(31))
    steps = 0
    for _ in environment.agent_iter():
        observation, _, is_over, _, _ = environment.last()
        environment.step(None if is_over else int(rng.choice(np.flatnonzero(observation["action_mask"]))))
        steps += not is_over
    return steps


def _openspiel_episode(game: Any, rng: random.Random) -> int:
    state, steps = game.new_initial_state(), 0
    while not state.is_terminal():
        if state.is_chance_node():
            state.apply_action(pyspiel.sample_action(state.chance_outcomes(), rng.random())[0])
        else:
            state.observation_tensor()
            state.apply_action(rng.choice(state.legal_actions()))
            steps += 1
    return steps


def _steps_a_second(episode: Callable[[Any, random.Random], int], subject: Any) -> float:
    rng, steps = random.Random(0), 0
    episode(subject, rng)
    started = time.process_time()
    while time.process_time() < started + STEP_SECONDS:
        steps += episode(subject, rng)
    return steps / (time.process_time() - started)


def compare_steps() -> None:
    import open_spiel.python.games.block_dominoes  # noqa: F401
    from pettingzoo.classic.connect_four import connect_four

    environments = {"connect_four": connect_four.env(), "tour": env("tour"), "pin": env("pin")}
    games = {
        name: pyspiel.load_game(name) for name in ("python_block_dominoes", "fildefer_tour", "fildefer_pin")
    }
    for library, episode, subjects in (
        ("PettingZoo", _pettingzoo_episode, environments),
        ("OpenSpiel", _openspiel_episode, games),
    ):
        speeds = {name: _steps_a_second(episode, subject) for name, subject in subjects.items()}
        for name, speed in speeds.items():
            ratio = speed / next(iter(speeds.values()))
            print(f"{library:<11}{name:<22}{speed:>8,.0f} steps/s  {ratio:.2f}", flush=True)


class QuickRollouts(mcts.RandomRolloutEvaluator):  # type: ignore[misc]
    """Random rollouts on the plain rules. The stock ones list 6,188 outcomes for each roll."""

    def __init__(self, seed: int) -> None:
        super().__init__()
        self._rng = random.Random(seed)

    def evaluate(self, state: Any) -> list[float]:
        position, rng = state.position, self._rng
        while not position.is_over:
            move = position.sample_chance(rng) if position.is_chance else rng.choice(position.legal_moves())
            position = position.play(move)
        return [float((seat in position.winners) - (1 - seat in position.winners)) for seat in (0, 1)]


class _OutOfTime(Exception):
    """Carries the root of the search."""


class TimedSearch(mcts.MCTSBot):  # type: ignore[misc]
    """OpenSpiel's bot, stopped by processor time, where it would count simulations."""

    def __init__(self, game: Any, seconds: float, seed: int, simulations: list[int]) -> None:
        super().__init__(
            game, EXPLORATION, 10**9, QuickRollouts(seed), random_state=np.random.RandomState(seed)
        )
        self._seconds, self._simulations, self._deadline = seconds, simulations, 0.0

    def mcts_search(self, state: Any) -> Any:
        self._deadline = time.process_time() + self._seconds
        try:
            root = super().mcts_search(state)
        except _OutOfTime as stop:
            (root,) = stop.args
        self._simulations.append(root.explore_count)
        return root

    def _apply_tree_policy(self, root: Any, state: Any) -> Any:
        if root.children and time.process_time() > self._deadline:
            raise _OutOfTime(root)
        return super()._apply_tree_policy(root, state)


def play_match(name: str, games: int, seconds: float) -> None:
    game, rng = pyspiel.load_game(f"fildefer_{name}"), random.Random(1)
    GAMES[name].warm_up()
    wins, simulations = 0.0, list[int]()
    times: tuple[list[float], list[float]] = ([], [])
    for number in range(games):
        seat, state = number % 2, game.new_initial_state()
        master = fildefer.new_bot(name, "master", seed=number, seconds=seconds)
        rival = TimedSearch(game, seconds, number, simulations)
        while not state.is_terminal():
            if state.is_chance_node():
                state.apply_action(state.string_to_action(state.position.sample_chance(rng)))
                continue
            is_ours, started = state.current_player() == seat, time.process_time()
            action = state.string_to_action(master.choose(state.position)) if is_ours else rival.step(state)
            times[is_ours].append(time.process_time() - started)
            state.apply_action(action)
        wins += (state.returns()[seat] + 1) / 2
    won, (theirs, ours) = rate(wins, games), (1000 * statistics.fmean(spent) for spent in times)
    print(
        f"{name}: master wins {won.value:.1%} ({won.low:.1%} to {won.high:.1%}) of {games} games. "
        f"A move: master {ours:.0f} ms, MCTSBot {theirs:.0f} ms "
        f"for a median of {statistics.median(simulations):.0f} simulations.",
        flush=True,
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("sections", nargs="*", metavar="steps|tour|pin", default=["steps", *GAMES])
    parser.add_argument("--games", type=int, default=MATCH_GAMES)
    parser.add_argument("--seconds", type=float, default=0.1, help="a move, for both sides")
    arguments = parser.parse_args()
    for section in arguments.sections:
        if section == "steps":
            compare_steps()
        elif section in GAMES:
            play_match(section, arguments.games, arguments.seconds)
        else:
            parser.error(f"no section {section}")


if __name__ == "__main__":
    main()
