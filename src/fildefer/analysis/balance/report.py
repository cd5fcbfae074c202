"""A run's result, and its JSON."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from fildefer.analysis.balance import Balance
from fildefer.analysis.balance.contest import HALVES
from fildefer.analysis.balance.figures import SHARED_SECTIONS, Figure, Section, difference, figures_of
from fildefer.analysis.balance.plan import Series, Variant
from fildefer.analysis.balance.tally import Tally
from fildefer.analysis.intervals import Interval
from fildefer.core.game import Json, State
from fildefer.registry import game_of

REPORT_FORMAT = 1
_IN_HALVES = ("scores", "margin")


@dataclass(frozen=True)
class VariantResult:
    """All that is known of one variant."""

    variant: Variant
    tallies: Mapping[Series, Tally]

    @property
    def start(self) -> State:
        return self.variant.main.start

    @property
    def games(self) -> int:
        return self.tallies[self.variant.main].games

    @property
    def skill_games(self) -> int:
        return self.tallies[self.variant.skill].games

    @cached_property
    def figures(self) -> dict[tuple[str, str | None], Figure]:
        return {figure.key: figure for figure in figures_of(self.variant, self.tallies)}

    def interval(self, name: str, of: str | None = None) -> Interval | None:
        figure = self.figures.get((name, of))
        return figure.interval if figure else None

    @property
    def seat_wins(self) -> list[Interval]:
        """Empty until a game is done."""
        return list(
            filter(None, (self.interval("seat_wins", str(seat)) for seat in range(self.start.players)))
        )

    @property
    def distributions(self) -> dict[str, list[tuple[float, int]]]:
        """Each value seen, and how often."""
        return {
            name: [
                (value / HALVES if name in _IN_HALVES else value, counts[value]) for value in sorted(counts)
            ]
            for name, counts in self.tallies[self.variant.main].histograms.items()
        }

    def to_data(self) -> Json:
        return {
            "board": self.start.board.name,
            "options": self.start.options.to_data(),
            "games": self.games,
            "skill_games": self.skill_games,
            "seat_win_rates": [wins.value for wins in self.seat_wins],
            "figures": _nested(self.figures.values()),
            "distributions": self.distributions,
        }


class Row(NamedTuple):
    """One figure in each variant, and the second minus the first."""

    figure: Figure
    intervals: list[Interval | None]
    difference: Interval | None

    @property
    def differs(self) -> bool:
        return self.difference is not None and not self.difference.low <= 0 <= self.difference.high


@dataclass(frozen=True)
class Report:
    results: Sequence[VariantResult]
    is_complete: bool
    fair_start: Json | None = None
    """The options that a search found before these games, which were played with them."""

    @classmethod
    def of(
        cls, variants: Sequence[Variant], tallies: Mapping[Series, Tally], fair_start: Json | None = None
    ) -> "Report":
        is_complete = all(tally.games == series.games for series, tally in tallies.items())
        return cls([VariantResult(variant, tallies) for variant in variants], is_complete, fair_start)

    @property
    def variant(self) -> Variant:
        """The first. Another differs only in its board and options."""
        return self.results[0].variant

    @property
    def game(self) -> str:
        return game_of(self.variant.main.start).name

    @property
    def balance(self) -> Balance[Any, Any]:
        return self.variant.main.balance

    @property
    def sections(self) -> list[Section]:
        """Those that have figures."""
        return [one for one in (*SHARED_SECTIONS, *self.balance.SECTIONS) if any(self.rows(one.name))]

    @property
    def is_comparison(self) -> bool:
        return len(self.results) > 1

    def rows(self, section: str | None = None) -> Iterator[Row]:
        figures = {key: figure for result in self.results for key, figure in result.figures.items()}
        for key, figure in figures.items():
            if section in (None, figure.section):
                intervals = [result.interval(*key) for result in self.results]
                known = list(filter(None, intervals))
                yield Row(figure, intervals, difference(*known) if len(known) == 2 else None)

    def to_data(self) -> Json:
        main, skill = self.variant
        data = {
            "format": REPORT_FORMAT,
            "game": self.game,
            "players": main.start.players,
            "bots": main.bots,
            "skill_bots": skill.bots,
            "seed": main.seed,
            "nodes": main.nodes,
            "interrupted": not self.is_complete,
            **self.results[0].to_data(),
        }
        if self.fair_start:
            data["fair_start"] = self.fair_start
        if self.is_comparison:
            data["versus"] = self.results[1].to_data()
            data["differences"] = _nested(row.figure._replace(interval=row.difference) for row in self.rows())
        return data


def _nested(figures: Iterable[Figure]) -> Json:
    data: Json = {}
    for figure in figures:
        value = figure.interval and figure.interval._asdict()
        if figure.of is None:
            data[figure.name] = value
        else:
            data.setdefault(figure.name, {})[figure.of] = value
    return data
