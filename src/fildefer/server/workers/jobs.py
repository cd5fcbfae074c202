"""What runs inside a server's worker: one slice of any job, outside bots, and the loading of the kernels."""

import pickle
import pkgutil
import secrets
from collections.abc import Sequence
from functools import cache
from typing import Any, Literal, NamedTuple

from fildefer.core.errors import Refusal
from fildefer.core.game import Bot, State
from fildefer.core.slices import Slicer, make_sliced

SLICE_SECONDS = 0.04

# Calls and results stay pickled, so that the pool can pass them on without importing NumPy.
Outcome = (
    tuple[Literal["done"], bytes] | tuple[Literal["parts"], list[bytes]] | tuple[Literal["paused"], None]
)

_unfinished: dict[int, Slicer[Any]] = {}


class Request(NamedTuple):
    """Start the `call` under this `key`, or else resume it, with the `results` of its parts if any."""

    key: int
    call: bytes | None = None
    results: list[bytes] | None = None


def run_slice(request: Request, dropped: Sequence[int]) -> Outcome:
    """`dropped` has the keys of the unfinished calls that nobody waits for any more."""
    for key in dropped:
        _unfinished.pop(key, None)
    if request.call is None:
        job = _unfinished.pop(request.key)
    else:
        function, arguments = pickle.loads(request.call)
        function = pkgutil.resolve_name(function) if isinstance(function, str) else function
        job = Slicer(make_sliced(function(*arguments)))
    results = None if request.results is None else [pickle.loads(each) for each in request.results]
    parts = job.step(SLICE_SECONDS, results)
    if job.is_done:
        return "done", pickle.dumps(job.result)
    _unfinished[request.key] = job
    return ("paused", None) if parts is None else ("parts", [pickle.dumps((part, ())) for part in parts])


def outside_bot_turn(state: State, name: str) -> list[str]:
    """The moves of a bot given to `--bot`, to the end of its turn."""
    from fildefer.tables.play import whole_turn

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
    from fildefer.registry import GAMES

    for game in GAMES.values():
        game.warm_up()


@cache
def _outside_bot(name: str) -> Bot:
    from fildefer.analysis.matches import load_factory

    return load_factory(name)(secrets.randbits(31))
