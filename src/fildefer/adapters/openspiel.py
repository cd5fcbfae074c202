"""Importing this registers each game that offers adapters with OpenSpiel, as `fildefer_<name>`."""

import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any
from urllib.parse import unquote

import numpy as np

from fildefer.adapters import needs_extra
from fildefer.adapters.encoding import Encoding, check_action
from fildefer.adapters.episode import Episode, HasEpisode, open_episode
from fildefer.core.errors import BadInput, IllegalMove, excerpt
from fildefer.core.game import State
from fildefer.registry import GAMES, game_of, games_with, new_game
from fildefer.text import say

with needs_extra("openspiel"):
    import pyspiel
    from open_spiel.python.observation import IIGObserverForPublicInfoGame

__all__: list[str] = []

# Game strings part parameters with commas, so a list is written `0;2`, or as this for the default.
_DEFAULT_LIST = "none"
# A parameter has one type, so a limit that is null is written as this.
_NO_LIMIT = -1
_CHANCE, _TERMINAL = int(pyspiel.PlayerId.CHANCE), int(pyspiel.PlayerId.TERMINAL)


def _describe_game(game: str, has_chance: bool) -> Any:
    rules, start, kind = GAMES[game], new_game(game), pyspiel.GameType
    options = {
        name: _DEFAULT_LIST if isinstance(value, list) else _NO_LIMIT if value is None else value
        for name, value in rules.all_options(start).items()
    }
    return kind(
        short_name=f"fildefer_{game}",
        long_name=say("en", f"game.{game}.name"),
        dynamics=kind.Dynamics.SEQUENTIAL,
        chance_mode=kind.ChanceMode.EXPLICIT_STOCHASTIC if has_chance else kind.ChanceMode.DETERMINISTIC,
        information=kind.Information.PERFECT_INFORMATION,
        utility=kind.Utility.ZERO_SUM,
        reward_model=kind.RewardModel.TERMINAL,
        max_num_players=rules.player_counts[-1],
        min_num_players=rules.player_counts[0],
        provides_information_state_string=True,
        provides_information_state_tensor=False,
        provides_observation_string=True,
        provides_observation_tensor=True,
        parameter_specification={"players": start.players, "board": rules.default_board, **options},
    )


def _read_parameters(game: str, given: Mapping[str, Any]) -> tuple[State, dict[str, Any]]:
    """The opening position, and the parameters spelt so that they survive in a game string."""
    defaults = _GAME_TYPES[game].parameter_specification
    parameters = {**defaults, **given}
    options = {key: value for key, value in parameters.items() if key not in ("players", "board")}
    for key in [key for key in options if defaults.get(key) == _DEFAULT_LIST]:
        if options[key] == _DEFAULT_LIST:
            del options[key]
        else:
            words = re.findall(r"[^\s,;\[\]]+", options[key])
            options[key] = [int(word) if re.fullmatch(r"[0-9]{1,9}", word) else word for word in words]
            parameters[key] = ";".join(words)
    options |= {key: None for key, value in options.items() if value == defaults.get(key) == _NO_LIMIT}
    board = parameters["board"] if Path(parameters["board"]).exists() else unquote(parameters["board"])
    parameters["board"] = re.sub(r"[%,()=]", lambda mark: f"%{ord(mark[0]):02X}", board)
    return new_game(game, parameters["players"], options, board), parameters


class _Game(pyspiel.Game):  # type: ignore[misc]
    _name: str

    def __init__(self, given: Mapping[str, Any]) -> None:
        game = self._name
        start, parameters = _read_parameters(game, given)
        self._opening = open_episode(start)
        encoding = self._opening.encoding
        info = pyspiel.GameInfo(
            num_distinct_actions=len(encoding.moves),
            max_chance_outcomes=len(encoding.chance_moves),
            num_players=start.players,
            min_utility=-1 / (start.players - 1),
            max_utility=1.0,
            utility_sum=0.0,
            max_game_length=encoding.most_moves,
        )
        super().__init__(_describe_game(game, start.is_chance), info, parameters)

    def new_initial_state(self) -> "_State":
        return _State(self, self._opening)

    def max_chance_nodes_in_history(self) -> int:
        return self._opening.encoding.most_rolls

    def make_py_observer(self, iig_obs_type: Any = None, params: Mapping[str, Any] | None = None) -> Any:
        if isinstance(iig_obs_type, Mapping):  # With no type, OpenSpiel passes the parameters first.
            iig_obs_type, params = None, iig_obs_type
        if params:
            raise BadInput("unknown_option", name=excerpt(next(iter(params))), known=[])
        if iig_obs_type is None or (iig_obs_type.public_info and not iig_obs_type.perfect_recall):
            return _Observer(self._opening.encoding)
        return IIGObserverForPublicInfoGame(iig_obs_type, params)

    def __reduce__(self) -> tuple[Any, ...]:
        # OpenSpiel's own way loses a Python game's attributes, and needs this module imported already.
        return type(self), (self.get_parameters(),)


class _State(pyspiel.State, HasEpisode):  # type: ignore[misc]
    def __init__(self, game: _Game, episode: Episode) -> None:
        super().__init__(game)
        self._episode = episode

    def current_player(self) -> int:
        position = self._episode.position
        if position.to_move is not None:
            return position.to_move
        return _TERMINAL if position.is_over else _CHANCE

    def is_terminal(self) -> bool:
        return self._episode.position.is_over

    def returns(self) -> list[float]:
        return self._episode.returns()

    def chance_outcomes(self) -> list[tuple[int, float]]:
        if not self.position.is_chance:
            raise IllegalMove("no_roll_due")
        return self._episode.encoding.chance_outcomes(self.position)

    def string_to_action(self, *arguments: Any) -> int:
        """Takes `(move)` or `(player, move)`. OpenSpiel's own would try each of 6,188 rolls in turn."""
        encoding, move = self._episode.encoding, arguments[-1]
        self.position.play(move)
        if self.position.is_chance:
            return encoding.chance_ids[encoding.game.spell(move)]
        return encoding.action_of(move)

    def _legal_actions(self, player: int) -> list[int]:
        return self._episode.legal_actions

    def _apply_action(self, action: int) -> None:
        self._episode = self._episode.after(self._action_to_string(self.current_player(), action))

    def _action_to_string(self, player: int, action: int) -> str:
        if player != _CHANCE:
            return self._episode.encoding.move_of(action)
        rolls = self._episode.encoding.chance_moves
        return rolls[check_action(len(rolls), action)]

    def __str__(self) -> str:
        return game_of(self.position).describe(self.position)

    def __reduce__(self) -> tuple[Any, ...]:
        return _replayed, (self.get_game(), self.history())


def _replayed(game: _Game, history: list[int]) -> _State:
    state = game.new_initial_state()
    for action in history:
        state.apply_action(action)
    return state


class _Observer:
    def __init__(self, encoding: Encoding[Any]) -> None:
        self._encoding = encoding
        self.tensor = np.zeros(encoding.size, np.float32)
        self.dict = encoding.split(self.tensor)

    def set_from(self, state: _State, player: int) -> None:
        self.tensor[:] = self._encoding.describe(state.position, player)[0]

    def string_from(self, state: _State, player: int) -> str:
        return game_of(state.position).describe(state.position)


_GAME_TYPES = {game: _describe_game(game, new_game(game).is_chance) for game in games_with("adapters")}
for _name, _type in _GAME_TYPES.items():
    # A class, because OpenSpiel lets go of its factories after Python has shut down: a function would crash.
    _class = type(f"_{_name.title()}Game", (_Game,), {"_name": _name, "__module__": __name__})
    globals()[_class.__name__] = _class  # Pickles look for it here.
    pyspiel.register_game(_type, _class)
