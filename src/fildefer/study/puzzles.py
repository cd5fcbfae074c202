"""Moved to `fildefer.pin.puzzles`."""

from fildefer.pin.puzzles import by_id, from_seed

__all__ = ["by_id", "from_seed"]
