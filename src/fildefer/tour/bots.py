"""The bots of La Tour Majestueuse, by level."""

from collections.abc import Callable

from fildefer.core.errors import BadInput, excerpt
from fildefer.core.game import Bot
from fildefer.tour.plain_bots import EasyBot, MediumBot, SimpleBot

_PLAIN_BOTS: dict[str, Callable[[int | None], Bot]] = {
    "easy": EasyBot,
    "medium": MediumBot,
    "simple": SimpleBot,
}


def new_bot(
    level: str, seed: int | None = None, seconds: float | None = None, nodes: int | None = None
) -> Bot:
    """Only `master` has a use for a budget: the others answer in about a millisecond or less."""
    if level in _PLAIN_BOTS:
        return _PLAIN_BOTS[level](seed)
    # Imported late, since it loads Numba.
    from fildefer.tour.search_bots import HardBot, MasterBot

    if level == "hard":
        return HardBot(seed)
    if level == "master":
        return MasterBot(seed, seconds, nodes)
    raise BadInput("unknown_level", name=excerpt(level), known=(*_PLAIN_BOTS, "hard", "master"))


def warm_up() -> None:
    """Compile or load the kernels."""
    from fildefer.tour.search_bots import load_kernels

    load_kernels()
