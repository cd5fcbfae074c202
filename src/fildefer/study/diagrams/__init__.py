"""A position as a few lines of text for programmers, in the words of the rules' notation."""

from fildefer.game import State
from fildefer.offers import optional_module_of
from fildefer.registry import game_of


def diagram(state: State) -> str:
    """The position as `lines(state, turn)` in the game's module here gives it, or else its `repr`."""
    module = optional_module_of(game_of(state), "fildefer.study.diagrams.{}")
    turn = "over" if state.is_over else "roll due" if state.is_chance else f"seat {state.to_move} to move"
    return "\n".join(module.lines(state, turn)) if module else repr(state)
