"""The figures of a report, read from the tallies."""

import math
from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from fildefer.pin.rules import PinState
from fildefer.study.balance.contest import HALVES, WHOLE_WIN
from fildefer.study.balance.pin_tally import WHOLE_STRING
from fildefer.study.balance.plan import Variant
from fildefer.study.balance.tally import Tally
from fildefer.study.intervals import Interval
from fildefer.tour.builds import kind_of
from fildefer.tour.rules import TourState
from fildefer.tour.tokens import TOKENS

SECTIONS = ("seats", "bots", "length", "scores", "drama", "skill", "moves", "tokens", "bars", "roles", "pegs")


class Figure(NamedTuple):
    section: str
    name: str
    """Its key in the JSON, and `balance.figure.<name>` in the catalogues."""
    is_rate: bool
    interval: Interval | None
    of: str | None = None
    """The seat, bot, token, kind of bar, peg value or hole, when there is one figure for each."""

    @property
    def key(self) -> tuple[str, str | None]:
        return self.name, self.of


def figures_of(variant: Variant, tallies: Mapping[Any, Tally]) -> list[Figure]:
    start, tally = variant.main.start, tallies[variant.main]
    figures = list(_contest(variant, tally))
    if variant.skill.games:
        skill = tallies[variant.skill]
        figures.append(Figure("skill", "skill_wins", True, skill.rate("first_bot_wins", unit=WHOLE_WIN)))
        figures.append(Figure("skill", "skill_lead", False, skill.mean("first_bot_lead", unit=HALVES)))
    if isinstance(start, TourState):
        figures += _tour(start, tally)
    elif isinstance(start, PinState):
        figures += _pin(start, tally)
    return figures


def difference(first: Interval, second: Interval) -> Interval:
    """Second minus first, by Newcombe's method. Shared dice only make it cautious."""
    value = second.value - first.value
    below = math.hypot(second.value - second.low, first.high - first.value)
    above = math.hypot(second.high - second.value, first.value - first.low)
    return Interval(value, value - below, value + above)


def kind_name(kind: int) -> str:
    """`3` for a bar of size 3, and `3h` if it is horizontal."""
    return f"{kind // 2}{'h' * (kind % 2)}"


def _contest(variant: Variant, tally: Tally) -> Iterator[Figure]:
    seats = range(variant.main.start.players)
    for seat in seats:
        yield Figure("seats", "seat_wins", True, tally.rate("seat_wins", seat, WHOLE_WIN), str(seat))
    yield Figure("seats", "shared_wins", True, tally.rate("shared_wins"))
    if len(bots := dict.fromkeys(variant.main.bots)) > 1:
        for column, bot in enumerate(bots):
            yield Figure("bots", "bot_wins", True, tally.rate("bot_wins", column, WHOLE_WIN), bot)
    for name in ("rounds", "moves"):
        yield Figure("length", name, False, tally.mean(name))
    for seat in seats:
        yield Figure("scores", "scores", False, tally.mean("scores", seat, HALVES), str(seat))
    for name in ("winning_score", "margin", "spread")[: len(seats)]:
        yield Figure("scores", name, False, tally.mean(name, unit=HALVES))
    yield Figure("drama", "comebacks", True, tally.rate("comebacks"))


def _tour(start: TourState, tally: Tally) -> Iterator[Figure]:
    yield Figure("drama", "lead_changes", False, tally.mean("lead_changes"))
    yield Figure("length", "unfinished", True, tally.rate("unfinished"))
    for name in ("builds", "purchases", "dice_bought", "splits", "strikes", "pools"):
        yield Figure("moves", name, False, tally.mean(name))
    for column, token in enumerate(TOKENS):
        for name, unit in (("token_held", 1), ("token_wins", WHOLE_WIN), ("token_decides", 1)):
            yield Figure("tokens", name, True, tally.rate(name, column, unit), token.name)
    kinds = sorted(Counter(map(kind_of, start.board.bars)).items())
    for kind, bars in kinds:
        yield Figure("bars", "bar_unbuilt", True, tally.rate("unbuilt", kind, bars), kind_name(kind))
    for kind, bars in kinds:
        yield Figure("bars", "bar_wait", False, tally.mean("waits", kind, bars), kind_name(kind))


def _pin(start: PinState, tally: Tally) -> Iterator[Figure]:
    board = start.board
    for name in ("threader_points", "points_denied", "denied_by_setter", "denied_by_threader"):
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
