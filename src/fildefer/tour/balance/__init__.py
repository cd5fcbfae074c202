"""La Tour Majestueuse in a balance report. Only workers import `tally`, which loads Numba."""

import itertools
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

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
from fildefer.analysis.balance.tally import WHOLE_WIN, Tally
from fildefer.analysis.balance.wording import Wording
from fildefer.core.game import Json
from fildefer.core.markup import Markup, tag
from fildefer.record import Record
from fildefer.tour.board import TourBoard
from fildefer.tour.options import MAX_START_RIVETS, RIVET_LIMITS
from fildefer.tour.rules import TourState
from fildefer.tour.tokens import TOKENS

FAIR_START_BOT = "hard"
# Without `nodes`, `master` would think by the clock, and no run could be repeated.
DEFAULTS: Defaults = Defaults(
    "simple", games=1_000, skill_games=400, nodes=200, kernel_bots=("simple", "hard")
)
SECTIONS: Sequence[Section] = (
    Section("moves"),
    Section("tokens", bar_chart="token_wins"),
    Section("bars", maps=("bar_wait",)),
)
HEADLINES: Sequence[str] = ("seat_wins", "rounds", "margin", "comebacks", "skill_wins")


def tally_records(series: Series, first: int, records: Sequence[Record]) -> Tally:
    """The tally of finished games, numbered from `first`."""
    from fildefer.tour.balance.tally import read_facts, tally_facts

    return tally_facts(series, first, read_facts(records))


def play_in_kernel(series: Series, numbers: range, keep_moves: bool) -> tuple[Tally, list[list[str]]]:
    """Play these games in compiled code. Gives their tally and, if asked, their moves."""
    from fildefer.tour.balance.tally import play_games, tally_facts

    facts, games = play_games(series, numbers, keep_moves)
    return tally_facts(series, numbers.start, facts), games


def checks(start: TourState) -> Iterator[Check]:
    """Each remedy tightens one option, if it still can."""
    rivets, strikes = start.options.rivet_limit, start.options.strike_limit
    least = max(RIVET_LIMITS[0], *start.options.start_rivets)
    lower = max(least, rivets - 5 if rivets else 20)
    yield Check(
        "loser_built_more",
        high=0.25,
        remedy=f"--versus rivet_limit={lower}" if lower != rivets else OTHER_BOARD,
    )
    yield Check("turns_lost", high=0.15, remedy=f"--versus strike_limit={strikes - 1 if strikes else 2}")
    yield Check(
        "unfinished",
        high=0.05,
        remedy=OTHER_BOARD if start.options.spare_dice else "--versus spare_dice=true",
    )
    yield Check("comebacks", low=0.15)
    yield Check("token_decides", high=0.3)


def subject(words: Wording, figure: Figure) -> str:
    """The token, kind of bar, seat or bot that a figure is of, in words."""
    of = figure.of or ""
    if figure.section == "bars":
        return words.say("bar.horizontal" if of.endswith("h") else "bar", size=of.rstrip("h"))
    return words.say(f"token.{of}") if figure.section == "tokens" else of


def figures(start: TourState, tally: Tally) -> Iterator[Figure]:
    """The figures about moves, tokens and bars."""
    yield Figure("drama", "lead_changes", False, tally.mean("lead_changes"))
    yield Figure("length", "unfinished", True, tally.rate("unfinished"))
    yield Figure("scores", "loser_built_more", True, tally.rate("loser_built_more"))
    yield Figure("moves", "turns_lost", True, tally.ratio("turns_lost"))
    for name in ("builds", "purchases", "dice_bought", "splits", "strikes", "pools"):
        yield Figure("moves", name, False, tally.mean(name))
    for column, token in enumerate(TOKENS):
        for name, unit in (("token_held", 1), ("token_wins", WHOLE_WIN), ("token_decides", 1)):
            yield Figure("tokens", name, True, tally.rate(name, column, unit), token.name)
    kinds = sorted(Counter(bar.kind for bar in start.board.bars).items())
    for kind, bars in kinds:
        yield Figure("bars", "bar_unbuilt", True, tally.rate("unbuilt", kind, bars), name_kind(kind))
    for kind, bars in kinds:
        yield Figure("bars", "bar_wait", False, tally.mean("waits", kind, bars), name_kind(kind))


def name_kind(kind: int) -> str:
    """`3` for a bar of size 3, and `3h` if it is horizontal."""
    return f"{kind // 2}{'h' * (kind % 2)}"


def draw_map(words: Wording, title: str, result: VariantResult, board: TourBoard, name: str) -> Markup:
    """The sheet, each bar as dark as its kind waits long. Variants share one scale."""
    waits = [row for row in words.report.rows("bars") if row.figure.name == name]
    low, high = find_heat_range([interval.value for row in waits for interval in row.intervals if interval])
    xs, ys = zip(*itertools.chain.from_iterable((bar.start, bar.end) for bar in board.bars), strict=True)
    scale = (WIDTH - 40) / max(max(xs) - min(xs), max(ys) - min(ys))
    bars, sizes = [], []
    for number, bar in enumerate(board.bars, 1):
        figure = result.figures[name, name_kind(bar.kind)]
        (x1, y1), (x2, y2) = (
            (WIDTH / 2 + (x - (min(xs) + max(xs)) / 2) * scale, 16 + (max(ys) - y) * scale)
            for x, y in (bar.start, bar.end)
        )
        wait = figure.interval.value if figure.interval else low
        hint = tag("title", f"{number} · {words.label(figure)} · {words.number(wait)}")
        bars.append(tag("line", x1=x1, y1=y1, x2=x2, y2=y2, class_="bar-edge"))
        bars.append(
            tag(
                "line",
                hint,
                x1=x1,
                y1=y1,
                x2=x2,
                y2=y2,
                stroke=pick_heat((wait - low) / (high - low)),
                class_="bar",
            )
        )
        sizes.append(tag("circle", cx=(x1 + x2) / 2, cy=(y1 + y2) / 2, r=7.5, class_="plate"))
        sizes.append(draw_label(str(bar.size), (x1 + x2) / 2, (y1 + y2) / 2 + 4, kind="size"))
    bottom = 16 + (max(ys) - min(ys)) * scale + 24
    return draw_plot(
        title, bottom + 16, bars, sizes, draw_heat_key(words.number(low), words.number(high), bottom)
    )


# Searching for the `start_rivets` that give every seat an equal share of the wins.

Rivets = tuple[int, ...]
Surpluses = list[float]
"""By seat, its share of the wins less an equal share."""

TRIALS_A_SEAT = 4
FINALISTS = 3
# The games of a trial and of a final, as shares of those of the report.
TRIAL_SHARE, FINAL_SHARE = 0.1, 0.5


def find_fair_start(series: Series, play: Callable[[Series, float], Tally]) -> Json:
    """Try the neighbours of the most even starts in turn, then replay the best few at greater length.

    `play(series, progress)` gives a tally. Trials share their dice; finals and the report have others.
    """
    start = series.start
    assert isinstance(start, TourState)
    most = min(MAX_START_RIVETS, start.options.rivet_limit or MAX_START_RIVETS)
    trials = TRIALS_A_SEAT * (start.players + 1)
    work, done = trials * TRIAL_SHARE + FINALISTS * FINAL_SHARE, 0.0

    def surpluses(rivets: Rivets, share: float, stage: int) -> Surpluses:
        nonlocal done
        opening = TourState.start(start.board, replace(start.options, start_rivets=rivets))
        games = max(1, round(share * series.games / start.players)) * start.players
        tally = play(replace(series, start=opening, games=games, seed=series.seed + stage), done / work)
        done += share
        wins = (tally.rate("seat_wins", seat, WHOLE_WIN) for seat in range(start.players))
        return [rate.value - 1 / start.players for rate in wins if rate]

    tried: dict[Rivets, Surpluses] = {}
    rivets: Rivets | None = (0,) * start.players
    while rivets and len(tried) < trials:
        tried[rivets] = surpluses(rivets, TRIAL_SHARE, stage=1)
        near = (each for best in _rank_by_evenness(tried) for each in _list_neighbours(best, tried[best]))
        rivets = next(
            (each for each in near if each not in tried and 0 <= min(each) <= max(each) <= most), None
        )
    finals = {each: surpluses(each, FINAL_SHARE, stage=2) for each in _rank_by_evenness(tried)[:FINALISTS]}
    return {"start_rivets": list(min(finals, key=lambda each: max(map(abs, finals[each]))))}


def _rank_by_evenness(tried: dict[Rivets, Surpluses]) -> list[Rivets]:
    return sorted(tried, key=lambda rivets: sum(surplus**2 for surplus in tried[rivets]))


def _list_neighbours(rivets: Rivets, surpluses: Surpluses) -> Iterator[Rivets]:
    """The changes worth a trial, the likeliest first.

    One rivet is worth several points of the wins, and not the same to every seat. So where no single change
    helps, the same gaps on top of a rivet or two for everybody may.
    """
    worst, seats = max(map(abs, surpluses)), range(len(rivets))
    weak = [int(surplus <= -worst / 3) for surplus in surpluses]
    strong = [-int(surplus >= worst / 2) for surplus in surpluses]
    weakest = [int(seat == surpluses.index(min(surpluses))) for seat in seats]
    strongest = [-int(seat == surpluses.index(max(surpluses))) for seat in seats]
    for change in (weak, strong, weakest, strongest, [1 for _ in seats], [1 + more for more in weak]):
        yield tuple(count + more for count, more in zip(rivets, change, strict=True))
