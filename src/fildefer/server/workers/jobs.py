"""What tables ask of a worker. Answers are plain JSON values, so that no NumPy reaches the web process."""

import json
import secrets
from collections.abc import Sequence
from functools import cache
from typing import Any

from fildefer.core.errors import Refusal
from fildefer.core.game import Bot, State
from fildefer.core.slices import Sliced
from fildefer.registry import GAMES, game_of
from fildefer.tables.play import whole_turn


def bot_turn(state: State, level: str, seconds: float | None = None) -> Sliced[list[str]]:
    """The moves of one of the game's own bots, to the end of its turn."""
    return game_of(state).turn_in_slices(state, level, secrets.randbits(31), seconds)


def hint(state: State, seconds: float | None = None) -> Sliced[list[str]]:
    """The rest of the turn, as the strongest bot would play it."""
    return game_of(state).turn_in_slices(state, "master", 0, seconds)


def verdict(start: State, moves: Sequence[str]) -> Sliced[Any]:
    """The verdict on the last of `moves`."""
    before, after = (yield from _states(start, moves))[-2:]
    return _plain((yield from game_of(start).verdict_in_slices(before, moves[-1], after)))


def review(start: State, moves: Sequence[str]) -> Sliced[Any]:
    """The review of `moves`."""
    states = yield from _states(start, moves)
    return _plain((yield from game_of(start).review_in_slices(states, moves)).to_data())


def outside_bot_turn(state: State, name: str) -> list[str]:
    """The moves of a bot given to `--bot`, to the end of its turn."""
    try:
        return whole_turn(state, _outside_bot(name).choose)
    except Refusal as failure:
        # As text, which holds the bot's own traceback and a picture of the position.
        raise RuntimeError(str(failure)) from None


def check_outside_bot(name: str) -> None:
    """Refuse a bot that does not load."""
    _outside_bot(name)


def load_cached_kernels() -> bool:
    """Load every game's kernels from the cache. False, as soon as one is missing."""
    from fildefer.core.jit import COMPILED

    if not COMPILED:
        return True
    from fildefer.core.kernel_cache import NotCached, without_compiling

    try:
        with without_compiling():
            _warm_up()
    except NotCached:
        return False
    return True


def compile_kernels() -> None:
    """Compile the kernels that the cache lacks. If another process is doing so, wait and load its."""
    from fildefer.core.jit import COMPILED

    if COMPILED:
        from fildefer.core.kernel_cache import compile_lock

        with compile_lock():
            _warm_up()


def _warm_up() -> None:
    for game in GAMES.values():
        game.warm_up()


@cache
def _outside_bot(name: str) -> Bot:
    from fildefer.analysis.outside_bots import load_factory

    return load_factory(name)(secrets.randbits(31))


def _states(start: State, moves: Sequence[str]) -> Sliced[list[State]]:
    states = [start]
    for move in moves:
        states.append(states[-1].play(move))
        yield None
    return states


def _plain(data: object) -> Any:
    return json.loads(json.dumps(data, default=lambda number: number.item()))
