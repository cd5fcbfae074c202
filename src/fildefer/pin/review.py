"""Looking back at a match: each string against the best one, and what anchors and placings gave away."""

from collections.abc import Iterator, Sequence
from functools import partial

from fildefer.core.game import Finding, Review
from fildefer.core.jit import COMPILED
from fildefer.core.slices import Sliced
from fildefer.pin import notation, placing_review
from fildefer.pin.budget import Budget
from fildefer.pin.layout import Layout
from fildefer.pin.rules import PinState
from fildefer.pin.solver import Solution, search_ending
from fildefer.pin.thread import Thread

# For a whole match, so that a review of any board ends within seconds, and always says the same.
_NODES = 24_000_000 if COMPILED else 2_000_000
# However many rounds share those, each corner gets enough to prove a layout of the standard board.
_LEAST_NODES_A_CORNER = _NODES // 24


def review(states: Sequence[PinState], moves: Sequence[str]) -> Sliced[Review]:
    """`states[i]` is the position before `moves[i]`. A string that is still being wound is not judged."""
    moves = [notation.spell(move) for move in moves]
    anchors = [ply for ply, move in enumerate(moves) if move.startswith("anchor")]
    corners = states[0].board.corners
    nodes = max(_NODES / max(len(anchors) * len(corners), 1), _LEAST_NODES_A_CORNER)
    rule = states[0].options.plant
    parts = [
        partial(_solve, states[ply].layout, corner, rule, nodes) for ply in anchors for corner in corners
    ]
    suspects = yield from placing_review.suspects(states, moves)
    results = yield [*parts, *(partial(placing_review.examine, suspect) for suspect in suspects)]
    solutions = iter(results)
    findings: list[Finding] = list(filter(None, results[len(parts) :]))
    for ply in anchors:
        state = states[ply]
        best = {corner: next(solutions) for corner in corners}
        corner = state.board.hole(notation.parse(moves[ply]).hole)
        findings += _anchor_findings(ply, state, corner, best)
        findings += _string_findings(ply + 1, states, moves, best[corner])
    findings.sort(key=lambda finding: (-finding.loss, finding.ply))
    choices = tuple(round(-sum(each.loss for each in findings if each.seat == seat), 1) for seat in (0, 1))
    return Review(tuple(findings), luck=None, choices=choices)


def _solve(layout: Layout, corner: int, rule: str, nodes: float) -> Sliced[Solution]:
    return search_ending(Thread(layout, corner), rule, Budget(nodes=nodes))


def _anchor_findings(ply: int, state: PinState, corner: int, best: dict[int, Solution]) -> Iterator[Finding]:
    # With `challenge` the setter threads from the same corner, and gets back whatever it gave.
    # A corner that is not proven might hide a better string, so it is not held up as an example.
    proven = [other for other in best if best[other].proven]
    if state.options.challenge or not proven:
        return
    worst = min(proven, key=lambda other: best[other].score)
    if (loss := best[corner].score - best[worst].score) > 0:
        played, better = (f"anchor {state.board.hole_name(hole)}" for hole in (corner, worst))
        yield Finding(ply, state.setter, "anchor", (played,), (better,), loss)


def _string_findings(
    first: int, states: Sequence[PinState], moves: Sequence[str], best: Solution
) -> Iterator[Finding]:
    """Judge the one or two strings that begin at ply `first`."""
    for ply in range(first, len(moves)):
        seat, verb = states[ply].to_move, notation.parse(moves[ply]).verb
        if verb == "place" or seat is None:
            return
        if verb != "wind":
            scored = states[ply].play(moves[ply]).scores[seat] - states[ply].scores[seat]
            if best.string and best.score > scored:
                played, better = moves[first : ply + 1], notation.string_moves(best.string)
                yield Finding(first, seat, "string", tuple(played), tuple(better), best.score - scored)
            first = ply + 1
