"""The bots of PIN, by level."""

from fildefer.pin.plain_bots import Easy, Medium, PinBot


def new_bot(
    level: str, seed: int | None = None, seconds: float | None = None, nodes: int | None = None
) -> PinBot:
    """A bot of one of the four levels."""
    if level in ("easy", "medium"):
        return (Easy if level == "easy" else Medium)(seed, seconds, nodes)
    from fildefer.pin.strong_bots import Hard, Master  # Loads Numba.

    return {"hard": Hard, "master": Master}[level](seed, seconds, nodes)


def warm_up() -> None:
    """Compile the kernels, or read them from the cache."""
    new_bot("master").load()
