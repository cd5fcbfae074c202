"""PIN in a balance report. Beyond the match's result, each round is one sample."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Any

import numpy as np

from fildefer.analysis.balance.page import (
    WIDTH,
    draw_heat_key,
    draw_label,
    draw_plot,
    find_heat_range,
    pick_heat,
)
from fildefer.analysis.balance.playing import Defaults, Series
from fildefer.analysis.balance.report import OTHER_BOARD, Check, Figure, Section, VariantResult
from fildefer.analysis.balance.tally import HALVES, Contest, Tally, tally_contest
from fildefer.analysis.balance.wording import NO_FIGURE, Wording
from fildefer.core.markup import Markup, tag
from fildefer.pin.board import PinBoard
from fildefer.pin.rules import MAX_ROUNDS, PinState, Round
from fildefer.record import Record

# No `nodes`: these bots have a budget of work of their own.
DEFAULTS: Defaults = Defaults("medium", games=400, skill_games=100, nodes=None)
SECTIONS: Sequence[Section] = (
    Section("roles", histogram="threader_points"),
    Section("pegs", bar_chart="value_linked", has_fair_share=False),
    Section("holes", maps=("hole_linked", "hole_used"), has_table=False),
)
HEADLINES: Sequence[str] = ("seat_wins", "threader_points", "margin", "pegs_linked", "skill_wins")
# A string's length is counted in thousandths of the whole string.
WHOLE_STRING = 1000


def checks(start: PinState) -> Iterator[Check]:
    """Whether the string is too long for the board, or too hard to plant."""
    in_corner = start.options.plant == "corner"
    yield Check("all_linked", high=0.1, remedy=OTHER_BOARD if in_corner else "--versus plant=corner")
    yield Check("dropped", high=0.05, remedy="--versus plant=anywhere" if in_corner else OTHER_BOARD)
    yield Check(
        "shared_wins", high=0.15, remedy=f"--versus rounds={min(2 * start.options.rounds, MAX_ROUNDS)}"
    )


def subject(words: Wording, figure: Figure) -> str:
    """The value, hole, seat or bot that a figure is of."""
    return figure.of or ""


def figures(start: PinState, tally: Tally) -> Iterator[Figure]:
    """The figures about roles, pegs and holes."""
    board = start.board
    by_placer = () if start.options.placing == "dealt" else ("denied_by_setter", "denied_by_threader")
    for name in ("threader_points", "points_denied", *by_placer):
        yield Figure("roles", name, False, tally.mean(name))
    if start.options.challenge:
        yield Figure("roles", "setter_points", False, tally.mean("setter_points"))
        for name in ("setter_ahead", "threader_ahead"):
            yield Figure("roles", name, True, tally.rate(name))
    yield Figure("pegs", "pegs_linked", False, tally.mean("pegs_linked"))
    for column, kind in enumerate(board.pegs):
        yield Figure(
            "pegs", "value_linked", True, tally.share("value_linked", column, kind.count), str(kind.value)
        )
    for name in ("all_linked", "dropped"):
        yield Figure("pegs", name, True, tally.rate(name))
    yield Figure("pegs", "string_used", True, tally.share("string_used", unit=WHOLE_STRING))
    for hole in board.holes:
        for name in ("hole_used",) if hole in board.corners else ("hole_used", "hole_linked"):
            yield Figure("holes", name, True, tally.rate(name, hole), board.hole_name(hole))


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
    tally = tally_contest(series.bots, first, contest)
    samples = defaultdict(list)
    for states in matches:
        for played, by_setter in zip(states[-1].finished, _find_setters_pegs(states), strict=True):
            for name, sample in _measure_round(played, by_setter):
                samples[name].append(sample)
    for name, rows in samples.items():
        tally.measure(name, rows, samples["hole_used"] if name == "hole_linked" else None)
    tally.distribution("threader_points", samples["threader_points"])
    return tally


def _find_setters_pegs(states: Sequence[PinState]) -> list[set[int]]:
    """The holes that the setter filled, in each round."""
    holes: list[set[int]] = [set() for _ in range(states[0].options.rounds)]
    for before, after in pairwise(states):
        if before.to_move == before.setter:
            holes[before.round] |= after.layout.values.keys() - before.layout.values.keys()
    return holes


def _measure_round(played: Round, by_setter: set[int]) -> Iterator[tuple[str, Any]]:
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


def draw_map(words: Wording, title: str, result: VariantResult, board: PinBoard, name: str) -> Markup:
    """The board, each hole as dark as its figure is high. Variants share one scale."""
    rows = [row for row in words.report.rows("holes") if row.figure.name == name]
    low, high = find_heat_range([interval.value for row in rows for interval in row.intervals if interval])
    side = board.holes_per_side
    cell = (WIDTH - 52) / side
    marks = [tag("rect", x=26, y=2, width=cell * side, height=cell * side, rx=10, class_="plate")]
    for hole in board.holes:
        row, column = divmod(hole, side)
        x, y = 26 + cell * (column + 0.5), 2 + cell * (side - row - 0.5)
        if interval := result.interval(name, board.hole_name(hole)):
            share = (interval.value - low) / (high - low)
            hint = tag("title", " ".join([board.hole_name(hole), "·", *words.cell(interval, is_rate=True)]))
            marks.append(tag("circle", hint, cx=x, cy=y, r=0.42 * cell, fill=pick_heat(share)))
            size, kind = min(17, 0.38 * cell), "on-deep" if share > 0.62 else "on-pale"
            value = words.number(100 * interval.value, digits=0)
            marks.append(
                tag("text", value, x=x, y=y + 0.35 * size, font_size=size, text_anchor="middle", class_=kind)
            )
        else:
            marks.append(tag("circle", cx=x, cy=y, r=0.07 * cell, class_="empty"))
        if not row:
            marks.append(draw_label(board.hole_name(hole)[0], x, cell * side + 19))
        if not column:
            marks.append(draw_label(str(row + 1), 18, y + 4, "end"))
    ends = (words.number(end, is_rate=True, digits=0) for end in (low, high))
    return draw_plot(title, cell * side + 50, marks, draw_heat_key(next(ends), next(ends), cell * side + 34))


def text_map(words: Wording, result: VariantResult, board: PinBoard, name: str) -> str:
    """The same in percentages, for a terminal."""
    side = board.holes_per_side
    lines = []
    for row in reversed(range(side)):
        rates = [result.interval(name, board.hole_name(row * side + column)) for column in range(side)]
        cells = [words.number(100 * rate.value, digits=0) if rate else NO_FIGURE for rate in rates]
        lines.append(f"{row + 1:>4}" + "".join(f"{cell:>5}" for cell in cells))
    letters = "".join(f"{board.hole_name(column)[0]:>5}" for column in range(side))
    return "\n".join([*lines, "    " + letters])
