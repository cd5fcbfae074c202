"""What a game teaches: what decided it, and what to learn from each costly decision."""

from typing import NamedTuple

from fildefer.core.game import Defeat, Finding, Json, Tip
from fildefer.tour import notation
from fildefer.tour.rules import RIVET_POINTS, TourState


def explain_result(state: TourState) -> list[Defeat]:
    """For each loser, the part of the score in which a winner gained most on them."""
    winners = state.winners
    return [_explain_defeat(state, seat, winners[0]) for seat in range(state.players) if seat not in winners]


def _explain_defeat(state: TourState, seat: int, winner: int) -> Defeat:
    points = {
        "squares": (state.squares[winner], state.squares[seat]),
        "rivets": (state.rivets[winner] * RIVET_POINTS, state.rivets[seat] * RIVET_POINTS),
        "tokens": (state.bonus(winner), state.bonus(seat)),
    }
    part = max(points, key=lambda name: points[name][0] - points[name][1])
    built_more = state.squares[seat] > state.squares[winner]
    return {
        "seat": seat,
        "winner": winner,
        "key": f"tour.defeat.{part}.built_more" if built_more else f"tour.defeat.{part}",
        "facts": {"count": points[part][0], "against": points[part][1], "rivets": state.rivets[winner]},
        "preset": "builders" if built_more and state.options.rivet_limit is None else None,
    }


class _Turn(NamedTuple):
    """What a turn did for its player. `verb` is that of its last move."""

    verb: str
    has_strike: bool
    gain: int
    cost: int
    bought: int
    squares: int
    horizontals: int
    bars: int
    bonus: int


def _measure_turn(state: TourState, seat: int, moves: tuple[str, ...]) -> _Turn:
    before = state.play(moves[0]) if len(moves) > 1 else state
    after = before.play(moves[-1])
    verb, numbers = notation.parse(moves[-1])
    rivets, squares = after.rivets[seat] - before.rivets[seat], after.squares[seat] - before.squares[seat]
    return _Turn(
        verb,
        has_strike=verb == "strike" or len(moves) > 1,
        gain=max(0, rivets),
        cost=max(0, -rivets),
        bought=max(0, squares - before.groups[numbers[0] - 1]) if verb == "build" else 0,
        squares=squares,
        horizontals=after.horizontals[seat] - before.horizontals[seat],
        bars=after.bars[seat] - before.bars[seat],
        bonus=after.bonus(seat),
    )


def advise(state: TourState, finding: Finding) -> Tip:
    """The plainest difference between the turn that was played from `state` and the better one."""
    played, better = (_measure_turn(state, finding.seat, moves) for moves in (finding.played, finding.better))
    topic, facts = _compare_turns(played, better)
    return {"key": f"tour.tip.{topic}", "facts": facts}


def _compare_turns(played: _Turn, better: _Turn) -> tuple[str, Json]:
    if played.has_strike and not better.has_strike:
        return "no_strike", {}
    if better.verb != played.verb and better.verb != "strike":
        if better.verb == "build":
            return "build", {"count": better.squares}
        return ("pool", {"count": better.gain}) if better.verb == "pool" else ("wait", {})
    if better.verb == played.verb == "build":
        if better.squares > played.squares:
            return "longer", {"count": better.squares, "played": played.squares}
        if played.bought > better.bought and played.cost > better.cost:
            return "buy_less", {"cost": played.cost, "better": better.cost}
        if (
            better.bonus > played.bonus
            or better.horizontals > played.horizontals
            or better.bars > played.bars
        ):
            return "tokens", {}
    if better.has_strike and not played.has_strike:
        return "strike", {}
    return "rivals", {}
