"""The games as PettingZoo AEC environments. The environment rolls the dice."""

import operator
import os
import random
from collections.abc import Mapping
from typing import Any, SupportsIndex

import numpy as np
from numpy.typing import NDArray

from fildefer.adapters import needs_extra
from fildefer.adapters.encoding import join_bounds
from fildefer.adapters.episode import Episode, HasEpisode, name_agent, open_episode
from fildefer.core.errors import IllegalMove
from fildefer.core.fields import Field
from fildefer.core.game import State
from fildefer.registry import game_of, new_game

with needs_extra("pettingzoo"):
    from gymnasium import logger, spaces
    from pettingzoo import AECEnv
    from pettingzoo.utils.wrappers import OrderEnforcingWrapper

__all__ = ["env"]

_RENDER_MODES = ("human", "ansi", "rgb_array")


def env(
    game: str,
    players: int = 2,
    options: Mapping[str, Any] | None = None,
    board: str | os.PathLike[str] | None = None,
    render_mode: str | None = None,
) -> AECEnv:
    """An environment for the game of that name. The arguments are those of `fildefer.new_game`."""
    return _Ordered(_Environment(new_game(game, players, options, board), render_mode))


class _Ordered(OrderEnforcingWrapper):  # type: ignore[misc]
    """The usual wrapper, less the look-ups and the layers of calls that each step would pay for."""

    agents = property(operator.attrgetter("env.agents"))
    agent_selection = property(operator.attrgetter("env.agent_selection"))

    def last(self, observe: bool = True) -> Any:
        return self.env.last(observe) if self._has_reset else super().last(observe)

    def step(self, action: SupportsIndex | None) -> None:
        if self._has_reset and self.env.agents:
            self._has_updated = True
            self.env.step(action)
        else:
            super().step(action)

    def __str__(self) -> str:
        return str(self.env)


class _Environment(HasEpisode, AECEnv):  # type: ignore[misc]
    def __init__(self, start: State, render_mode: str | None) -> None:
        super().__init__()
        self.render_mode = Field(render_mode, "render_mode").choice((None, *_RENDER_MODES))
        self._episode = open_episode(start)
        self._dice = random.Random()
        encoding = self._episode.encoding
        self.metadata = {
            "name": f"fildefer_{encoding.game.name}_v0",
            "render_modes": list(_RENDER_MODES),
            "render_fps": 2,
            "is_parallelizable": False,
        }
        self.possible_agents = [name_agent(seat) for seat in range(start.players)]
        actions = len(encoding.moves)
        self.state_space = spaces.Box(*join_bounds(encoding.parts))
        self.action_spaces: dict[str, Any] = {name: spaces.Discrete(actions) for name in self.possible_agents}
        self.observation_spaces = {
            name: spaces.Dict(
                observation=spaces.Box(*join_bounds(encoding.parts)),
                action_mask=spaces.Box(0, 1, (actions,), np.int8),
            )
            for name in self.possible_agents
        }

    def action_to_move(self, action: SupportsIndex) -> str:
        return self._episode.encoding.move_of(action)

    def move_to_action(self, move: str) -> int:
        return self._episode.encoding.action_of(move)

    def observation_space(self, agent: str) -> spaces.Dict:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Any:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: Mapping[str, Any] | None = None) -> None:
        """With no seed the dice run on. `options` is ignored: the game's options are given to `env`."""
        if seed is not None:
            self._dice.seed(operator.index(seed))
        self.agents = list(self.possible_agents)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self._enter(open_episode(self._episode.encoding.start))

    def step(self, action: SupportsIndex | None) -> None:
        """An illegal action raises `IllegalMove` and changes nothing."""
        if self.terminations[self.agent_selection] or self.truncations[self.agent_selection]:
            self._was_dead_step(action)
        elif action is None:
            raise IllegalMove("no_such_action", action="None", last=len(self._episode.encoding.moves) - 1)
        else:
            self._enter(self._episode.after(self._episode.encoding.move_of(action)))

    def _enter(self, episode: Episode) -> None:
        while (position := episode.position).to_move is None and not position.is_over:
            episode = episode.after(position.sample_chance(self._dice))
        self._episode = episode
        self.agent_selection: str = self.possible_agents[position.to_move or 0]
        scores = position.scores
        self.infos = {name: {"score": scores[seat]} for seat, name in enumerate(self.agents)}
        if position.is_over:
            self.rewards = dict(zip(self.agents, episode.returns(), strict=True))
            self.terminations = dict.fromkeys(self.agents, True)
            self._accumulate_rewards()
        if self.render_mode == "human":
            self.render()

    def observe(self, agent: str) -> dict[str, NDArray[Any]]:
        episode, seat = self._episode, self.possible_agents.index(agent)
        observation, mask = episode.encoding.describe(episode.position, seat)
        return {"observation": observation, "action_mask": mask.view(np.int8)}

    def state(self) -> NDArray[np.float32]:
        """Nothing is hidden, so this is seat 0's observation."""
        return self._episode.encoding.describe(self.position, 0)[0]

    def render(self) -> str | NDArray[np.uint8] | None:
        if self.render_mode == "rgb_array":
            from fildefer.adapters.pixels import render_pixels

            return render_pixels(self.position)
        if self.render_mode == "ansi":
            return game_of(self.position).describe(self.position)
        if self.render_mode == "human":
            print(game_of(self.position).describe(self.position), end="\n\n")
        else:
            logger.warn("Nothing is rendered, because the environment was made with no render_mode.")
        return None

    def close(self) -> None:
        """There is nothing to release."""
