"""The adapters' speed, and `master` against OpenSpiel's own search.

    python -m benchmarks.adapters                       # every section, in about a quarter of an hour
    python -m benchmarks.adapters batch steps
    python -m benchmarks.adapters tour pin --games 20

batch: 1,024 games at once beside pgx's Connect Four, in processor time, which counts `step` alone.
steps: random legal moves, each with its observation and legal actions, in processor time.
tour, pin: two-player games with seats alternating. A draw counts half.
"""

import argparse
import contextlib
import os
import random
import statistics
import time
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
import pyspiel
from open_spiel.python.algorithms import mcts

import fildefer
import fildefer.adapters.openspiel
from fildefer.adapters import gymnasium, pettingzoo
from fildefer.adapters.batch import Batch
from fildefer.analysis.estimates import estimate_rate
from fildefer.registry import GAMES

ROUNDS, TRIAL_SECONDS = 7, 0.15
BATCH_SIZE, BATCH_STEPS = 1024, 60
MATCH_GAMES = 100
# For returns from -1 to 1, as in OpenSpiel's examples.
EXPLORATION = 2.0

Trial = Callable[[], float]
"""Measures steps a second."""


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


def _gymnasium_episode(table: Any, rng: random.Random) -> int:
    table.reset(seed=rng.getrandbits(31))
    steps, is_over = 0, False
    while not is_over:
        steps, is_over = steps + 1, table.step(rng.choice(np.flatnonzero(table.action_masks())))[2]
    return steps


def _time_episodes(episode: Callable[[Any, random.Random], int], subject: Any) -> Trial:
    rng = random.Random(0)

    def trial() -> float:
        steps, started = 0, time.process_time()
        while time.process_time() < started + TRIAL_SECONDS:
            steps += episode(subject, rng)
        return steps / (time.process_time() - started)

    return trial


def _time_batch(masks: Callable[[], Any], step: Callable[[Any], object]) -> Trial:
    rng = np.random.default_rng(0)

    def trial() -> float:
        spent = 0.0
        for _ in range(BATCH_STEPS):
            legal = np.asarray(masks())
            actions = (rng.random(legal.shape, np.float32) + legal).argmax(axis=1)
            started = time.process_time()
            step(actions)
            spent += time.process_time() - started
        return BATCH_STEPS * BATCH_SIZE / spent

    return trial


def _compare(title: str, trials: dict[str, Trial]) -> None:
    """Medians of trials taken in turns, after one that compiles. Ratios are to the first."""
    rounds = np.array([[trial() for trial in trials.values()] for _ in range(1 + ROUNDS)])[1:]
    for name, speeds in zip(trials, rounds.T, strict=True):
        ratio = np.median(speeds / rounds[:, 0])
        print(f"{title:<11}{name:<22}{np.median(speeds):>11,.0f} steps/s  {ratio:.2f}", flush=True)


def _time_pgx() -> Trial:
    """Compiled and vectorised, and with the restarts that `Batch` also makes."""
    import jax
    import pgx
    from pgx.experimental import auto_reset

    game, keys = pgx.make("connect_four"), jax.random.split(jax.random.key(0), BATCH_SIZE)
    advance = jax.jit(jax.vmap(auto_reset(game.step, game.init)))
    state = jax.jit(jax.vmap(game.init))(keys)

    def step(actions: Any) -> None:
        nonlocal state
        state = jax.block_until_ready(advance(state, actions, keys))

    return _time_batch(lambda: state.legal_action_mask, step)


def compare_batches() -> None:
    # JAX would otherwise spread its work over threads.
    with contextlib.suppress(AttributeError):
        os.sched_setaffinity(0, [min(os.sched_getaffinity(0))])
    batches = {name: Batch(name, BATCH_SIZE) for name in GAMES}
    ours = {name: _time_batch(partial(getattr, each, "masks"), each.step) for name, each in batches.items()}
    _compare("Batch", {"pgx connect_four": _time_pgx(), **ours})


def compare_steps() -> None:
    import open_spiel.python.games.block_dominoes  # noqa: F401
    from pettingzoo.classic.connect_four import connect_four

    environments = {"connect_four": connect_four.env(), **{name: pettingzoo.env(name) for name in GAMES}}
    names = ("python_block_dominoes", *(f"fildefer_{name}" for name in GAMES))
    for library, episode, subjects in (
        ("PettingZoo", _pettingzoo_episode, environments),
        ("OpenSpiel", _openspiel_episode, {name: pyspiel.load_game(name) for name in names}),
        ("Gymnasium", _gymnasium_episode, {name: gymnasium.env(name) for name in GAMES}),
    ):
        _compare(library, {name: _time_episodes(episode, subject) for name, subject in subjects.items()})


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
    won, (theirs, ours) = estimate_rate(wins, games), (1000 * statistics.fmean(spent) for spent in times)
    print(
        f"{name}: master wins {won.value:.1%} ({won.low:.1%} to {won.high:.1%}) of {games} games. "
        f"A move: master {ours:.0f} ms, MCTSBot {theirs:.0f} ms "
        f"for a median of {statistics.median(simulations):.0f} simulations.",
        flush=True,
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument(
        "sections", nargs="*", metavar="batch|steps|tour|pin", default=["batch", "steps", *GAMES]
    )
    parser.add_argument("--games", type=int, default=MATCH_GAMES)
    parser.add_argument("--seconds", type=float, default=0.1, help="a move, for both sides")
    arguments = parser.parse_args()
    for section in arguments.sections:
        if section == "batch":
            compare_batches()
        elif section == "steps":
            compare_steps()
        elif section in GAMES:
            play_match(section, arguments.games, arguments.seconds)
        else:
            parser.error(f"no section {section}")


if __name__ == "__main__":
    main()
