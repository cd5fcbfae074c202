"""Searching for the `start_rivets` that give every seat an equal share of the wins."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from fildefer.analysis.balance.playing import Series
from fildefer.analysis.balance.tally import WHOLE_WIN, Tally
from fildefer.core.game import Json
from fildefer.tour.options import MAX_START_RIVETS
from fildefer.tour.rules import TourState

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
