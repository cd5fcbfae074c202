"""The jobs that only a server has: outside bots, and getting the kernels ready."""

import secrets
from functools import cache

from fildefer.core.errors import Refusal
from fildefer.core.game import Bot, State
from fildefer.registry import GAMES
from fildefer.tables.play import whole_turn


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
