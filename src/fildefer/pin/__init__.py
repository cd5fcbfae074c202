"""PIN: a string is wound round coloured pegs."""

from typing import TYPE_CHECKING, Any

from fildefer.pin.layout import Layout
from fildefer.pin.thread import judge

if TYPE_CHECKING:
    from fildefer.pin.solver import solve

__all__ = ["Layout", "judge", "solve"]


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})


def __getattr__(name: str) -> Any:
    # The solver loads Numba, which costs over 100 MB: only those who ask for it pay.
    if name == "solve":
        from fildefer.pin.solver import solve

        return solve
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
