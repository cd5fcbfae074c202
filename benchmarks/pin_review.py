"""How far a review of PIN can be trusted about the placing of pegs.

    python -m benchmarks.pin_review

Reviews matches between `medium` bots, then checks findings by playing both placings out many times.
There `master` places the other pegs for both seats, which is not how the review's own playouts go, and
the solver scores the round. Also counts the findings against `master`, which should be rare.
"""

import argparse
import random
import statistics
import time
from collections.abc import Sequence

from fildefer.analysis.estimates import estimate_mean, estimate_rate
from fildefer.analysis.tournament import Match, play_game
from fildefer.core.game import Finding
from fildefer.core.slices import finish
from fildefer.pin.budget import Budget
from fildefer.pin.game import PIN
from fildefer.pin.rules import PinState
from fildefer.pin.solver import search_corners
from fildefer.record import Record

# About a quarter of `master`'s usual work on a peg.
PLACING_NODES = 15_000


def reviewed_matches(level: str, games: int, seed: int) -> list[tuple[Record, list[Finding], float]]:
    """Each match, its findings about placing, and the seconds that its whole review took."""
    reviewed = []
    for number in range(games):
        record = Record.parse(play_game(Match(PIN.start(2), level, level, games, seed), number, True).record)
        started = time.process_time()
        findings = [each for each in PIN.review(record.states, record.moves).findings if each.kind == "place"]
        reviewed.append((record, findings, time.process_time() - started))
    return reviewed


def score_after(state: PinState, move: str, seed: int) -> int:
    """The threader's score once `master` has placed the other pegs, and anchored and threaded perfectly."""
    state, bot = state.play(move), PIN.new_bot("master", seed, nodes=PLACING_NODES)
    while state.phase == "place":
        state = state.play(bot.choose(state))
    best = finish(search_corners(state.layout, state.options.plant, Budget()))
    return min(solution.score for solution in best.values())


def true_loss(state: PinState, finding: Finding, playouts: int) -> tuple[float, float]:
    """The finding's loss over whole rounds, and the variance of that figure."""
    sign = 1 if finding.seat == state.setter else -1
    losses = [
        sign * (score_after(state, finding.played[0], seed) - score_after(state, finding.better[0], seed))
        for seed in range(playouts)
    ]
    return statistics.fmean(losses), statistics.variance(losses) / playouts


def main(argv: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--games", type=int, default=8)
    parser.add_argument("--playouts", type=int, default=32)
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args(argv)
    games, playouts, seed = arguments.games, arguments.playouts, arguments.seed
    PIN.warm_up()
    played = reviewed_matches("medium", games, seed)
    found = [(record.states[each.ply], each) for record, findings, _ in played for each in findings]
    by_master = statistics.fmean(len(found) for _, found, _ in reviewed_matches("master", games, seed))
    print(f"PIN, {games} matches: {statistics.fmean(s for *_, s in played):.1f} s of CPU a review")
    print(f"  placings faulted a match: {len(found) / games:.1f} for medium, {by_master:.1f} for master")
    # A round's last peg is solved exactly, so it has nothing to check.
    estimated = [(state, finding) for state, finding in found if finding.noise]
    checked = random.Random(0).sample(estimated, min(len(estimated), 4 * games))
    truths = [(finding, *true_loss(state, finding, playouts)) for state, finding in checked]
    if not truths:
        return
    real = estimate_rate(sum(loss > 0 for _, loss, _ in truths), len(truths))
    covered = estimate_rate(
        sum(abs(finding.loss - loss) <= finding.noise for finding, loss, _ in truths), len(truths)
    )
    bias = estimate_mean([finding.loss - loss for finding, loss, _ in truths])
    own_error = statistics.fmean(variance for *_, variance in truths) ** 0.5
    claimed = statistics.fmean(finding.loss for finding, *_ in truths)
    print(
        f"  {len(truths)} findings played out {playouts} times each (standard error {own_error:.2f} points):"
    )
    print(f"    the better hole is better: {real.value:.0%} ({real.low:.0%} to {real.high:.0%})")
    print(f"    the loss is within its noise: {covered.value:.0%} ({covered.low:.0%} to {covered.high:.0%})")
    print("    its mean of {:.2f} points is overstated by {:.2f} ({:.2f} to {:.2f})".format(claimed, *bias))


if __name__ == "__main__":
    main()
