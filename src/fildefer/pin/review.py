"""Looking back at a match: each string against the best one, and what anchors and placings gave away."""

import math
import random
import statistics
from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

from fildefer.core.game import Finding, Review
from fildefer.core.jit import COMPILED
from fildefer.core.slices import Sliced
from fildefer.pin import notation, placing
from fildefer.pin.budget import Budget
from fildefer.pin.layout import Layout
from fildefer.pin.placing import Placement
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
    suspects = yield from find_suspects(states, moves)
    results = yield [*parts, *(partial(examine, suspect) for suspect in suspects)]
    solutions = iter(results)
    findings: list[Finding] = list(filter(None, results[len(parts) :]))
    for ply in anchors:
        state = states[ply]
        best = {corner: next(solutions) for corner in corners}
        corner = state.board.hole(notation.parse(moves[ply]).hole)
        findings += _judge_anchor(ply, state, corner, best)
        findings += _judge_strings(ply + 1, states, moves, best[corner])
    findings.sort(key=lambda finding: (-finding.loss, finding.ply))
    choices = tuple(round(-sum(each.loss for each in findings if each.seat == seat), 1) for seat in (0, 1))
    return Review(tuple(findings), luck=None, choices=choices)


def _solve(layout: Layout, corner: int, rule: str, nodes: float) -> Sliced[Solution]:
    return search_ending(Thread(layout, corner), rule, Budget(nodes=nodes))


def _judge_anchor(ply: int, state: PinState, corner: int, best: dict[int, Solution]) -> Iterator[Finding]:
    # With `challenge` the setter threads from the same corner, and gets back whatever it gave.
    # A corner that is not proven might hide a better string, so it is not held up as an example.
    proven = [other for other in best if best[other].proven]
    if state.options.challenge or not proven:
        return
    worst = min(proven, key=lambda other: best[other].score)
    if (loss := best[corner].score - best[worst].score) > 0:
        played, better = (f"anchor {state.board.hole_name(hole)}" for hole in (corner, worst))
        yield Finding(ply, state.setter, "anchor", (played,), (better,), loss)


def _judge_strings(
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


# What each placing of a peg cost, against the hole that `master` would have chosen.
#
# The playout kernel's guess is quick but may be two points out, so it only chooses the placings to examine.
# Their loss is then measured on new playouts, each scored by the solver.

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


def find_suspects(states: Sequence[PinState], moves: Sequence[str]) -> Sliced[list[Suspect]]:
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
            and each.guessed_loss > _LEAST_GUESSED_LOSS * _average_pegs(each.state)
        ]
        chosen += sorted(doubtful, key=lambda each: -each.guessed_loss)[:EXAMINED_A_SEAT]
    return chosen


def _screen(ply: int, state: PinState, move: str, nodes: float) -> Sliced[Suspect]:
    rng, parsed = random.Random(f"screen {ply}"), notation.parse(move)
    played = parsed.value, state.board.hole(parsed.hole)
    count = _LAST_PEG_HOLES if _is_last_peg(state) else 1
    others = yield from placing.shortlist(state, count, rng, Budget(nodes=0.9 * nodes))
    ours, best = yield from placing.guess_scores(state, [played, others[0]], rng, 0.1 * nodes)
    return Suspect(ply, state, played, others, _find_sign(state) * (ours - best))


def examine(suspect: Suspect) -> Sliced[Finding | None]:
    """The finding, if the placing's loss is beyond its noise."""
    state, budget = suspect.state, Budget(nodes=_NODES_A_PLACING)
    assert state.to_move is not None
    try:
        better, loss, noise = yield from (_solve_last_peg if _is_last_peg(state) else _play_out)(
            suspect, budget
        )
    except _TooLarge:
        return None
    if loss <= noise:
        return None
    ours, theirs = (
        f"place {value} {state.board.hole_name(hole)}" for value, hole in (suspect.played, better)
    )
    return Finding(suspect.ply, state.to_move, "place", (ours,), (theirs,), loss, noise)


def _solve_last_peg(suspect: Suspect, budget: Budget) -> Sliced[tuple[Placement, float, float]]:
    """The last peg leaves nothing to chance, so its loss is exact."""
    state, costs = suspect.state, {}
    for value, hole in dict.fromkeys([suspect.played, *suspect.others]):
        score = yield from _score_layout(state.layout.with_peg(hole, value), state.options.plant, budget)
        costs[value, hole] = _find_sign(state) * score
    better = min(costs, key=costs.__getitem__)
    return better, costs[suspect.played] - costs[better], 0


def _play_out(suspect: Suspect, budget: Budget) -> Sliced[tuple[Placement, float, float]]:
    state, better, losses = suspect.state, suspect.others[0], []
    rng, peg = random.Random(f"measure {suspect.ply}"), _average_pegs(state)
    for done in range(1, PLAYOUTS + 1):
        ours, theirs = placing.fill_layouts(state, [suspect.played, better], rng)
        played_score = yield from _score_layout(ours, state.options.plant, budget)
        better_score = yield from _score_layout(theirs, state.options.plant, budget)
        losses.append(_find_sign(state) * (played_score - better_score))
        if done in _CHECKS:
            hope = statistics.fmean(losses) + _measure_spread(losses, peg) / math.sqrt(done)
            if hope < _measure_noise(losses, peg):
                return better, 0, 0
    return better, round(statistics.fmean(losses), 1), round(_measure_noise(losses, peg), 1)


def _measure_spread(losses: Sequence[int], peg: float) -> float:
    """Their standard deviation, drawn towards the usual one, since a few whole numbers may agree by luck."""
    squares = statistics.pvariance(losses) * len(losses) + 2 * (_USUAL_SPREAD * peg) ** 2
    return math.sqrt(squares / (len(losses) + 1))


def _measure_noise(losses: Sequence[int], peg: float) -> float:
    """The noise that the mean has once all the playouts are done."""
    return math.hypot(
        STANDARD_ERRORS * _measure_spread(losses, peg) / math.sqrt(PLAYOUTS), PLAYOUT_ERROR * peg
    )


def _score_layout(layout: Layout, rule: str, budget: Budget) -> Sliced[int]:
    """What a full layout gives with perfect play: the best string from the worst corner."""
    scores = []
    for corner in layout.board.corners:
        share = budget.share(_NODES_A_CORNER / max(budget.nodes_left(math.inf), _NODES_A_CORNER))
        best = yield from search_ending(Thread(layout, corner), rule, share)
        if not best.proven:
            raise _TooLarge
        scores.append(best.score)
    return min(scores)


def _find_sign(state: PinState) -> int:
    """1 if the seat to move loses by each point that the threader scores, else -1."""
    return 1 if state.to_move == state.setter else -1


def _is_last_peg(state: PinState) -> bool:
    return sum(left for _, left in state.tray) == 1


def _average_pegs(state: PinState) -> float:
    kinds = state.board.pegs
    return sum(kind.value * kind.count for kind in kinds) / sum(kind.count for kind in kinds)
