"""Running `fildefer balance`'s games in the test process, with no workers."""

import fildefer
from fildefer.analysis.balance.playing import plan_variant, play_chunk
from fildefer.analysis.balance.report import Report
from fildefer.analysis.balance.tally import Tally
from fildefer.record import Record


def variant(game, players=2, options=None, board=None, **flags):
    return plan_variant(fildefer.new_game(game, players, options, board), **{"skill_games": 0} | flags)


def simulate(*variants):
    """The report, and the records of the first variant."""
    results = {s: play_chunk(s, range(s.games), keep_records=True) for one in variants for s in one}
    report = Report.of(variants, {series: result.tally for series, result in results.items()})
    return report, [Record.parse(line) for line in results[variants[0].main].records]


def plain(tally: Tally):
    return tally.games, {name: sums.tolist() for name, sums in tally.sums.items()}, tally.histograms
