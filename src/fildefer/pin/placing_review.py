"""What each placing of a peg cost, against the hole that `master` would have chosen.

The playout kernel's guess is quick but may be two points out, so it only chooses the placings to examine.
Their loss is then measured on new playouts, each scored by the solver.
"""

import math
import random
import statistics
from collections.abc import Sequence
from typing import NamedTuple

from fildefer.core.game import Finding
from fildefer.core.jit import COMPILED
from fildefer.core.slices import Sliced
from fildefer.pin import notation, placing
from fildefer.pin.budget import Budget
from fildefer.pin.layout import Layout
from fildefer.pin.placing import Placement
from fildefer.pin.rules import PinState
from fildefer.pin.solver import search_ending
from fildefer.pin.thread import Thread

MOST_PEGS = 30  # With more, the solver could seldom score a playout.
EXAMINED_A_SEAT = 4  # Besides each round's last peg.
PLAYOUTS = 16
# After these numbers of playouts, a placing is dropped if its loss is unlikely to exceed the noise.
_CHECKS = (5, 8, 12)
_LAST_PEG_HOLES = 4

_SCREENING_NODES = 4_000_000  # For a whole match.
_NODES_A_PLACING = 6_000_000
_NODES_A_CORNER = 1_000_000

STANDARD_ERRORS = 2.5
# These three are in average pegs, each of which is 3 points on the standard board.
_LEAST_GUESSED_LOSS = 0.25
_USUAL_SPREAD = 0.35  # Of one playout's loss.
PLAYOUT_ERROR = 0.15  # Players do not place as the playouts do (see `benchmarks/pin_review.py`).


class Suspect(NamedTuple):
    """A placing to examine, with the placements that might have been better."""

    ply: int
    state: PinState
    played: Placement
    others: list[Placement]
    guessed_loss: float


class _TooLarge(Exception):
    """The solver could not prove a layout within its budget."""


def is_judged(state: PinState) -> bool:
    """Whether a review judges the placing due here. With `challenge`, both seats thread the same layout."""
    is_chosen = state.phase == "place" and state.to_move is not None
    pegs = sum(kind.count for kind in state.board.pegs)
    return is_chosen and not state.options.challenge and pegs <= MOST_PEGS and COMPILED


def suspects(states: Sequence[PinState], moves: Sequence[str]) -> Sliced[list[Suspect]]:
    """Each seat's placings that look worst, and the last peg of each round."""
    plies = [ply for ply in range(len(moves)) if is_judged(states[ply])]
    screened = []
    for ply in plies:
        screened.append((yield from _screen(ply, states[ply], moves[ply], _SCREENING_NODES / len(plies))))
    chosen = [each for each in screened if _is_last_peg(each.state)]
    for seat in (0, 1):
        doubtful = [
            each
            for each in screened
            if each.state.to_move == seat
            and not _is_last_peg(each.state)
            and each.guessed_loss > _LEAST_GUESSED_LOSS * _average_peg(each.state)
        ]
        chosen += sorted(doubtful, key=lambda each: -each.guessed_loss)[:EXAMINED_A_SEAT]
    return chosen


def _screen(ply: int, state: PinState, move: str, nodes: float) -> Sliced[Suspect]:
    rng, parsed = random.Random(f"screen {ply}"), notation.parse(move)
    played = parsed.value, state.board.hole(parsed.hole)
    count = _LAST_PEG_HOLES if _is_last_peg(state) else 1
    others = yield from placing.shortlist(state, count, rng, Budget(nodes=0.9 * nodes))
    ours, best = yield from placing.mean_guesses(state, [played, others[0]], rng, 0.1 * nodes)
    return Suspect(ply, state, played, others, _sign(state) * (ours - best))


def examine(suspect: Suspect) -> Sliced[Finding | None]:
    """The finding, if the placing's loss is beyond its noise."""
    state, budget = suspect.state, Budget(nodes=_NODES_A_PLACING)
    assert state.to_move is not None
    try:
        better, loss, noise = yield from (_solve if _is_last_peg(state) else _play_out)(suspect, budget)
    except _TooLarge:
        return None
    if loss <= noise:
        return None
    ours, theirs = (
        f"place {value} {state.board.hole_name(hole)}" for value, hole in (suspect.played, better)
    )
    return Finding(suspect.ply, state.to_move, "place", (ours,), (theirs,), loss, noise)


def _solve(suspect: Suspect, budget: Budget) -> Sliced[tuple[Placement, float, float]]:
    """The last peg leaves nothing to chance, so its loss is exact."""
    state, costs = suspect.state, {}
    for value, hole in dict.fromkeys([suspect.played, *suspect.others]):
        score = yield from _threaders_score(state.layout.with_peg(hole, value), state.options.plant, budget)
        costs[value, hole] = _sign(state) * score
    better = min(costs, key=costs.__getitem__)
    return better, costs[suspect.played] - costs[better], 0


def _play_out(suspect: Suspect, budget: Budget) -> Sliced[tuple[Placement, float, float]]:
    state, better, losses = suspect.state, suspect.others[0], []
    rng, peg = random.Random(f"measure {suspect.ply}"), _average_peg(state)
    for done in range(1, PLAYOUTS + 1):
        ours, theirs = placing.filled_layouts(state, [suspect.played, better], rng)
        played_score = yield from _threaders_score(ours, state.options.plant, budget)
        better_score = yield from _threaders_score(theirs, state.options.plant, budget)
        losses.append(_sign(state) * (played_score - better_score))
        if done in _CHECKS:
            hope = statistics.fmean(losses) + _spread(losses, peg) / math.sqrt(done)
            if hope < _noise(losses, peg):
                return better, 0, 0
    return better, round(statistics.fmean(losses), 1), round(_noise(losses, peg), 1)


def _spread(losses: Sequence[int], peg: float) -> float:
    """Their standard deviation, drawn towards the usual one, since a few whole numbers may agree by luck."""
    squares = statistics.pvariance(losses) * len(losses) + 2 * (_USUAL_SPREAD * peg) ** 2
    return math.sqrt(squares / (len(losses) + 1))


def _noise(losses: Sequence[int], peg: float) -> float:
    """The noise that the mean has once all the playouts are done."""
    return math.hypot(STANDARD_ERRORS * _spread(losses, peg) / math.sqrt(PLAYOUTS), PLAYOUT_ERROR * peg)


def _threaders_score(layout: Layout, rule: str, budget: Budget) -> Sliced[int]:
    """What a full layout gives with perfect play: the best string from the worst corner."""
    scores = []
    for corner in layout.board.corners:
        share = budget.share(_NODES_A_CORNER / max(budget.nodes_left(math.inf), _NODES_A_CORNER))
        best = yield from search_ending(Thread(layout, corner), rule, share)
        if not best.proven:
            raise _TooLarge
        scores.append(best.score)
    return min(scores)


def _sign(state: PinState) -> int:
    """1 if the seat to move loses by each point that the threader scores, else -1."""
    return 1 if state.to_move == state.setter else -1


def _is_last_peg(state: PinState) -> bool:
    return sum(left for _, left in state.tray) == 1


def _average_peg(state: PinState) -> float:
    kinds = state.board.pegs
    return sum(kind.value * kind.count for kind in kinds) / sum(kind.count for kind in kinds)
