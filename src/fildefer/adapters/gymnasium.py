"""The games as Gymnasium environments: one learner among bots, in the compact encoding of `Batch`."""

import os
import random
from collections.abc import Mapping
from typing import Any, SupportsIndex

import numpy as np

from fildefer.adapters import needs_extra
from fildefer.adapters.encoding import Flags, Floats, check_action, join_bounds
from fildefer.adapters.episode import Episode, HasEpisode, open_episode
from fildefer.analysis.matches import check_names, make_bot
from fildefer.core.errors import IllegalMove
from fildefer.core.fields import Field
from fildefer.core.game import Bot, Json, State
from fildefer.registry import game_of, new_game

with needs_extra("gymnasium"):
    import gymnasium
    from gymnasium.envs.registration import EnvSpec

__all__ = ["env"]


def env(
    game: str,
    rival: str = "medium",
    players: int = 2,
    options: Mapping[str, Any] | None = None,
    board: str | os.PathLike[str] | None = None,
    render_mode: str | None = None,
) -> "Table":
    """`rival` is a level or `module:factory`. The other arguments are those of `fildefer.new_game`."""
    table = Table(new_game(game, players, options, board), rival, render_mode)
    arguments = {"game": game, "rival": rival, "players": players, "options": options, "board": board}
    table.spec = EnvSpec(
        f"fildefer/{game}-v0", f"{__name__}:env", kwargs=arguments | {"render_mode": render_mode}
    )
    return table


class Table(HasEpisode, gymnasium.Env[Floats, SupportsIndex]):
    """The learner draws a seat for each game. An action outside the mask forfeits the game."""

    metadata = {"render_modes": ["ansi"], "render_fps": 2}  # noqa: RUF012

    def __init__(self, start: State, rival: str, render_mode: str | None) -> None:
        self.render_mode = Field(render_mode, "render_mode").choice((None, "ansi"))
        (self._rival,) = check_names(game_of(start), [Field(rival, "rival").text(200)], "rival")
        self._episode = open_episode(start)
        self._simulator = self._episode.encoding.make_simulator(1, np.random.default_rng(0))
        self.observation_space = gymnasium.spaces.Box(*join_bounds(self._simulator.parts))
        self.action_space: Any = gymnasium.spaces.Discrete(self._simulator.actions)
        self.seat = 0
        self._bots: dict[int, Bot] = {}
        self._dice = random.Random()
        self._mask = np.zeros(self._simulator.actions, np.bool_)

    def action_masks(self) -> Flags:
        """Which actions are legal. None is, once the game is over."""
        return self._mask.copy()

    def action_to_move(self, action: SupportsIndex) -> str:
        """The move that a legal action stands for now."""
        action = check_action(len(self._mask), action)
        if not self._mask[action]:
            raise IllegalMove("illegal_action", action=str(action))
        return self._simulator.spell(self.position, action)

    def move_to_action(self, move: str) -> int:
        """The action that stands for a legal move, and for all those like it."""
        self.position.play(move)
        return self._simulator.action_of(self.position, move)

    def reset(self, *, seed: int | None = None, options: Json | None = None) -> tuple[Floats, Json]:
        """`options` may choose the learner's `seat`."""
        super().reset(seed=seed)
        start, game = self._episode.encoding.start, self._episode.encoding.game
        drawn = int(self.np_random.integers(start.players))
        self.seat = Field(options or {}, "options").get("seat", drawn).integer(0, start.players - 1)
        self._dice.seed(int(self.np_random.integers(2**63)))
        rivals = [seat for seat in range(start.players) if seat != self.seat]
        self._bots = {
            seat: make_bot(game, self._rival, self._dice.getrandbits(31), game.full_nodes) for seat in rivals
        }
        observation, info = self._play_rivals(open_episode(start))
        # On a tiny board, the rivals may have ended the game by themselves.
        return self.reset(options=options) if self.position.is_over else (observation, info)

    def step(self, action: SupportsIndex) -> tuple[Floats, float, bool, bool, Json]:
        """Play one move, and the rivals' moves and the dice up to the learner's next."""
        if not self._mask.any():
            raise gymnasium.error.ResetNeeded("Call reset() to begin a game.")
        action = check_action(len(self._mask), action)
        if not self._mask[action]:
            # Checkers, and learners that know no mask, sample any action: they need a result.
            observation, info = self._play_rivals(self._episode)
            self._mask[:] = False
            return observation, -1.0, True, False, info | {"forfeited": True}
        observation, info = self._play_rivals(self._episode.after(self.action_to_move(action)))
        return observation, self._episode.returns()[self.seat], self.position.is_over, False, info

    def _play_rivals(self, episode: Episode) -> tuple[Floats, Json]:
        while not (state := episode.position).is_over and state.to_move != self.seat:
            seat = state.to_move
            move = state.sample_chance(self._dice) if seat is None else self._bots[seat].choose(state)
            episode = episode.after(move)
        self._episode = episode
        observation, self._mask = self._simulator.describe(state, self.seat)
        return observation, {"seat": self.seat, "score": state.scores[self.seat]}

    def render(self) -> Any:
        return str(self.position) if self.render_mode else None
