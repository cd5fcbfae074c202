"""A position of La Tour Majestueuse in text."""

from fildefer.tour.dice import pool_of
from fildefer.tour.rules import TourState
from fildefer.tour.tokens import TOKENS


def lines(state: TourState, turn: str) -> list[str]:
    """The round, the dice, each seat and the free bars. `turn` says who is to move."""
    struck = ", has struck" if state.has_struck else ""
    lines = [f"round {state.round}, {state.idle_rounds} idle, {turn}{struck}"]
    if state.to_move is not None:
        groups = " ".join(str(face) * count for face, count in enumerate(state.groups, 1) if count)
        pool = "+".join(map(str, pool_of(state.dice))) if state.pool else "-"
        has_built = sum(state.groups) + len(pool_of(state.dice)) < sum(state.dice)
        lines.append(f"groups {groups or '-'}, pool {pool}" + (", a bar built this round" * has_built))
    for seat, score in enumerate(state.scores):
        facts = [f"score {score:g}", f"rivets {state.rivets[seat]}", f"bars {_bars(state, seat)}"]
        facts += [f"most {t.name}" for t, holder in zip(TOKENS, state.tokens, strict=True) if holder == seat]
        facts += ["on strike"] * state.on_strike[seat]
        facts += [] if state.strikes_left is None else [f"strikes left {state.strikes_left[seat]}"]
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
