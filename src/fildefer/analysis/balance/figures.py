"""The figures of a report, read from the tallies."""

import math
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from fildefer.analysis.balance.contest import HALVES, WHOLE_WIN
from fildefer.analysis.balance.plan import Variant
from fildefer.analysis.balance.tally import Tally
from fildefer.analysis.intervals import Interval


class Section(NamedTuple):
    """A heading of the report, and what is drawn beside its table."""

    name: str
    bar_chart: str | None = None
    has_fair_share: bool = True
    """Whether luck alone would give each bar of the chart an equal share."""
    histogram: str | None = None
    maps: tuple[str, ...] = ()
    """Figures painted on the board."""
    has_table: bool = True


SHARED_SECTIONS = (
    Section("seats", bar_chart="seat_wins"),
    Section("bots"),
    Section("length", histogram="rounds"),
    Section("scores", histogram="scores"),
    Section("drama", histogram="margin"),
    Section("skill", bar_chart="skill_wins"),
)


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
    """Every figure of a variant: those that all games share, then its game's own."""
    start, tally = variant.main.start, tallies[variant.main]
    figures = list(_contest(variant, tally))
    if variant.skill.games:
        skill = tallies[variant.skill]
        figures.append(Figure("skill", "skill_wins", True, skill.rate("first_bot_wins", unit=WHOLE_WIN)))
        figures.append(Figure("skill", "skill_lead", False, skill.mean("first_bot_lead", unit=HALVES)))
    return [*figures, *variant.main.balance.figures(start, tally)]


def difference(first: Interval, second: Interval) -> Interval:
    """Second minus first, by Newcombe's method. Shared dice only make it cautious."""
    value = second.value - first.value
    below = math.hypot(second.value - second.low, first.high - first.value)
    above = math.hypot(second.high - second.value, first.value - first.low)
    return Interval(value, value - below, value + above)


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
