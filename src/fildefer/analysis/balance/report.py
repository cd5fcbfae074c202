"""A run's result: its figures, read from the tallies; its main findings; and its JSON."""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal, NamedTuple

from fildefer.analysis.balance import Balance, FairStarts
from fildefer.analysis.balance.playing import Series, Variant
from fildefer.analysis.balance.tally import HALVES, WHOLE_WIN, Tally
from fildefer.analysis.estimates import Interval
from fildefer.core.game import Json, State
from fildefer.registry import game_of

REPORT_FORMAT = 1
MAIN_FINDINGS = 3
FEWEST_GAMES_TO_JUDGE = 30
OTHER_BOARD = "--versus-board FILE"
_IN_HALVES = ("scores", "margin")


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


class Check(NamedTuple):
    """The range in which a rate is no cause for concern, and the flag that is worth a try outside it."""

    name: str
    low: float = 0.0
    high: float = 1.0
    remedy: str = OTHER_BOARD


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


def read_figures(variant: Variant, tallies: Mapping[Any, Tally]) -> list[Figure]:
    """Every figure of a variant: those that all games share, then its game's own."""
    start, tally = variant.main.start, tallies[variant.main]
    figures = list(_read_contest(variant, tally))
    if variant.skill.games:
        skill = tallies[variant.skill]
        figures.append(Figure("skill", "skill_wins", True, skill.rate("first_bot_wins", unit=WHOLE_WIN)))
        figures.append(Figure("skill", "skill_lead", False, skill.mean("first_bot_lead", unit=HALVES)))
    return [*figures, *variant.main.balance.figures(start, tally)]


def subtract(first: Interval, second: Interval) -> Interval:
    """Second minus first, by Newcombe's method. Shared dice only make it cautious."""
    value = second.value - first.value
    below = math.hypot(second.value - second.low, first.high - first.value)
    above = math.hypot(second.high - second.value, first.value - first.low)
    return Interval(value, value - below, value + above)


def _read_contest(variant: Variant, tally: Tally) -> Iterator[Figure]:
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
        return {figure.key: figure for figure in read_figures(self.variant, self.tallies)}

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
            "figures": _nest(self.figures.values()),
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


class Finding(NamedTuple):
    row: Row
    verdict: Literal["high", "low", "unsure", "fine", "changed"]
    remedy: str = ""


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
                yield Row(figure, intervals, subtract(*known) if len(known) == 2 else None)

    @cached_property
    def findings(self) -> list[Finding]:
        """The gravest faults, then the doubts, then what is sound. In a comparison, the surest changes."""
        start = self.variant.main.start
        share, slack = 1 / start.players, 0.08 / start.players
        seats = "--fair-start" if isinstance(self.balance, FairStarts) else OTHER_BOARD
        shared = (
            Check("seat_wins", share - slack, share + slack, seats),
            Check("skill_wins", low=1.1 * share),
        )
        checks = {check.name: check for check in (*shared, *self.balance.checks(start))}
        if self.is_comparison:
            names = {*checks, *self.balance.HEADLINES}
            changed = [row for row in self.rows() if row.differs and row.figure.name in names]
            ranked = [Finding(row, "changed") for row in sorted(changed, key=_weigh_change, reverse=True)]
        else:
            rows = [row for name in checks for row in self.rows() if row.figure.name == name]
            judged = [_judge(row, checks[row.figure.name]) for row in rows if row.intervals[0]]
            ranked = [finding for _, finding in sorted(judged, key=lambda each: -each[0])]
        if min(result.games for result in self.results) < FEWEST_GAMES_TO_JUDGE:
            ranked = [Finding(finding.row, "unsure") for finding in ranked]
        firsts: dict[str, Finding] = {}
        for finding in ranked:
            firsts.setdefault(finding.row.figure.name, finding)
        return list(firsts.values())[:MAIN_FINDINGS]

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
            "findings": [
                {"figure": row.figure.name, "of": row.figure.of, "verdict": verdict, "try": remedy or None}
                for row, verdict, remedy in self.findings
            ],
        }
        if self.fair_start:
            data["fair_start"] = self.fair_start
        if self.is_comparison:
            data["versus"] = self.results[1].to_data()
            data["differences"] = _nest(row.figure._replace(interval=row.difference) for row in self.rows())
        return data


def _judge(row: Row, check: Check) -> tuple[float, Finding]:
    """A finding and its weight. It is a fault only if the whole interval is outside the range."""
    _, low, high = row.intervals[0] or (0, 0, 1)
    # Rounded, so that of two seats that are equally far out, the first is named.
    if low > check.high:
        return 2 + round(low - check.high, 6), Finding(row, "high", check.remedy)
    if high < check.low:
        return 2 + round(check.low - high, 6), Finding(row, "low", check.remedy)
    if check.low <= low and high <= check.high:
        return 0, Finding(row, "fine")
    return 1, Finding(row, "unsure")


def _weigh_change(row: Row) -> float:
    value, low, high = row.difference or (0, 0, 0)
    return round(abs(value) / max(high - low, 1e-9), 6)


def _nest(figures: Iterable[Figure]) -> Json:
    data: Json = {}
    for figure in figures:
        value = figure.interval and figure.interval._asdict()
        if figure.of is None:
            data[figure.name] = value
        else:
            data.setdefault(figure.name, {})[figure.of] = value
    return data
