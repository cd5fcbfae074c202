"""A position as a few lines of text for programmers, in the words of the rules' notation."""

from fildefer.game import State
from fildefer.pin.rules import PinState
from fildefer.tour.dice import pool_of
from fildefer.tour.rules import TourState
from fildefer.tour.tokens import TOKENS


def diagram(state: State) -> str:
    if isinstance(state, TourState):
        return "\n".join(_tour_lines(state))
    if isinstance(state, PinState):
        return "\n".join(_pin_lines(state))
    return repr(state)


def _turn(state: State) -> str:
    if state.is_over:
        return "over"
    return "roll due" if state.is_chance else f"seat {state.to_move} to move"


def _tour_lines(state: TourState) -> list[str]:
    struck = ", has struck" if state.has_struck else ""
    lines = [f"round {state.round}, {state.idle_rounds} idle, {_turn(state)}{struck}"]
    if state.to_move is not None:
        groups = " ".join(str(face) * count for face, count in enumerate(state.groups, 1) if count)
        pool = "+".join(map(str, pool_of(state.dice))) if state.pool else "-"
        has_built = sum(state.groups) + len(pool_of(state.dice)) < sum(state.dice)
        lines.append(f"groups {groups or '-'}, pool {pool}" + (", a bar built this round" * has_built))
    for seat, score in enumerate(state.scores):
        facts = [f"score {score:g}", f"rivets {state.rivets[seat]}", f"bars {_bars(state, seat)}"]
        facts += [f"most {t.name}" for t, holder in zip(TOKENS, state.tokens, strict=True) if holder == seat]
        facts += ["on strike"] * state.on_strike[seat]
        lines.append(f"seat {seat}: {', '.join(facts)}")
    return [*lines, f"free: {_bars(state, None)}"]


def _bars(state: TourState, owner: int | None) -> str:
    """Each as its number and size: `7(3h)` is bar 7, of size 3 and horizontal."""
    bars = [
        f"{index + 1}({bar.size}{'h' * bar.is_horizontal})"
        for index, bar in enumerate(state.board.bars)
        if state.owners[index] == owner
    ]
    return " ".join(bars) or "-"


def _pin_lines(state: PinState) -> list[str]:
    board = state.board
    side = board.holes_per_side
    lines = [f"round {state.round + 1} of {state.options.rounds}, seat {state.setter} sets, {_turn(state)}"]
    lines += [f"{side - index:>2} {row}" for index, row in enumerate(state.layout.rows())]
    lines.append("   " + " ".join(board.hole_name(column)[0] for column in range(side)))
    if state.phase == "place":
        lines.append("tray: " + " ".join(str(value) * left for value, left in state.tray if left))
    lines += [f"seat {final.seat}: {final.string or 'drop'} = {final.score}" for final in state.strings]
    if thread := state.thread:
        stops = " ".join([board.hole_name(thread.anchor), *thread.wound])
        lines.append(f"string: {stops} ({thread.length_mm:.1f} of {board.string_mm:g} mm)")
    return [*lines, "scores: " + " ".join(map(str, state.scores))]
