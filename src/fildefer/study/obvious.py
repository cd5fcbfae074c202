"""Moved to `fildefer.pin.puzzles.obvious`."""

from fildefer.pin.puzzles.obvious import obvious_string

__all__ = ["obvious_string"]
