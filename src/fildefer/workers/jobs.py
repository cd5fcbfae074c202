"""What tables ask of a worker. Answers are plain JSON values, so that no NumPy reaches the web process."""

import json
import secrets
from collections.abc import Sequence
from functools import cache
from itertools import accumulate
from typing import Any

from fildefer.errors import Refusal
from fildefer.game import Bot, State
from fildefer.registry import game_named, game_of
from fildefer.tables.play import whole_turn


def warm_up(game_name: str) -> None:
    game_named(game_name).warm_up()


def bot_turn(state: State, level: str) -> list[str]:
    game = game_of(state)
    try:
        bot = game.new_bot(level, secrets.randbits(31)) if level in game.levels else _outside_bot(level)
        return whole_turn(state, bot.choose)
    except Refusal as failure:
        # As text, which for an outside bot holds its own traceback and a picture of the position.
        raise RuntimeError(str(failure)) from None


def check_bot(name: str) -> None:
    _outside_bot(name)


def hint(state: State) -> list[str]:
    return [str(move) for move in game_of(state).hint(state)]


def verdict(start: State, moves: Sequence[str]) -> Any:
    """The verdict on the last of `moves`."""
    before, after = _states(start, moves)[-2:]
    return _plain(game_of(start).verdict(before, moves[-1], after))


def review(start: State, moves: Sequence[str]) -> Any:
    return _plain(game_of(start).review(_states(start, moves), moves).to_data())


@cache
def _outside_bot(name: str) -> Bot:
    from fildefer.study.outside_bots import load_factory

    return load_factory(name)(secrets.randbits(31))


def _states(start: State, moves: Sequence[str]) -> list[State]:
    return list(accumulate(moves, lambda state, move: state.play(move), initial=start))


def _plain(data: object) -> Any:
    return json.loads(json.dumps(data, default=lambda number: number.item()))
