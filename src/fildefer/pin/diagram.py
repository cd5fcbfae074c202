"""A PIN position in text."""

from fildefer.pin.rules import PinState


def lines(state: PinState, turn: str) -> list[str]:
    """The round, the board, the strings and the scores. `turn` says who is to move."""
    board = state.board
    side = board.holes_per_side
    lines = [f"round {state.round + 1} of {state.options.rounds}, seat {state.setter} sets, {turn}"]
    lines += [f"{side - index:>2} {row}" for index, row in enumerate(state.layout.rows())]
    lines.append("   " + " ".join(board.hole_name(column)[0] for column in range(side)))
    if state.phase == "place":
        lines.append("tray: " + " ".join(str(value) * left for value, left in state.tray if left))
    lines += [f"seat {final.seat}: {final.string or 'drop'} = {final.score}" for final in state.strings]
    if thread := state.thread:
        lines.append(f"string: {state.string} ({thread.length_mm:.1f} of {board.string_mm:g} mm)")
    return [*lines, "scores: " + " ".join(map(str, state.scores))]
