"""What is measured in PIN. Beyond the match's result, each round is one sample."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Any

import numpy as np

from fildefer.analysis.balance.contest import HALVES, Contest, tally_contest
from fildefer.analysis.balance.plan import Series
from fildefer.analysis.balance.tally import Tally
from fildefer.pin.rules import PinState, Round
from fildefer.record import Record

# A string's length is counted in thousandths of the whole string.
WHOLE_STRING = 1000


def tally_records(series: Series, first: int, records: Sequence[Record]) -> Tally:
    """The tally of finished matches, numbered from `first`."""
    matches = [[state for state in record.states if isinstance(state, PinState)] for record in records]
    halfway = [next(s for s in states if 2 * len(s.finished) == s.options.rounds) for states in matches]
    contest = Contest(
        scores=HALVES * np.array([record.scores for record in records]),
        halfway_scores=HALVES * np.array([state.scores for state in halfway]),
        rounds=np.array([len(states[-1].finished) for states in matches]),
        moves=np.array([sum(state.to_move is not None for state in states) for states in matches]),
    )
    tally = tally_contest(series, first, contest)
    samples = defaultdict(list)
    for states in matches:
        for played, by_setter in zip(states[-1].finished, _setters_pegs(states), strict=True):
            for name, sample in _measures(played, by_setter):
                samples[name].append(sample)
    for name, rows in samples.items():
        tally.measure(name, rows, samples["hole_used"] if name == "hole_linked" else None)
    tally.distribution("threader_points", samples["threader_points"])
    return tally


def _setters_pegs(states: Sequence[PinState]) -> list[set[int]]:
    """The holes that the setter filled, in each round."""
    holes: list[set[int]] = [set() for _ in range(states[0].options.rounds)]
    for before, after in pairwise(states):
        if before.to_move == before.setter:
            holes[before.round] |= after.layout.values.keys() - before.layout.values.keys()
    return holes


def _measures(played: Round, by_setter: set[int]) -> Iterator[tuple[str, Any]]:
    layout, (threaded, *challenges) = played.layout, played.strings
    board, values = layout.board, layout.values
    linked = {board.hole(name) for name in threaded.linked}
    yield "threader_points", threaded.score
    yield "points_denied", sum(values.values()) - threaded.score
    yield "denied_by_setter", sum(values[hole] for hole in by_setter - linked)
    yield "denied_by_threader", sum(values[hole] for hole in values.keys() - by_setter - linked)
    yield "pegs_linked", len(linked)
    yield "all_linked", len(linked) == len(values)
    yield "dropped", threaded.string is None
    yield "string_used", round(WHOLE_STRING * threaded.length_mm / board.string_mm)
    yield "value_linked", [sum(values[hole] == kind.value for hole in linked) for kind in board.pegs]
    yield "hole_used", [hole in values or hole == layout.anchor for hole in board.holes]
    yield "hole_linked", [hole in linked for hole in board.holes]
    for challenge in challenges:
        yield "setter_points", challenge.score
        yield "setter_ahead", challenge.score > threaded.score
        yield "threader_ahead", challenge.score < threaded.score
