"""How far a review of La Tour Majestueuse can be trusted.

    python -m benchmarks.tour_review

Reviews games between `medium` bots, then checks findings by playing both turns out to the last round many
times. Also counts the findings against `master`, which should be rare.
"""

import argparse
import random
import statistics
import time
from collections.abc import Sequence

import numpy as np

from fildefer.analysis.estimates import estimate_mean, estimate_rate
from fildefer.analysis.matches import play_out
from fildefer.core.game import Finding, Review
from fildefer.record import Record
from fildefer.tour.analysis import Analyst
from fildefer.tour.game import TOUR
from fildefer.tour.kernels.network import MARGINS
from fildefer.tour.kernels.notation import encode
from fildefer.tour.kernels.policy import MAX_ROUNDS
from fildefer.tour.rules import TourState


def reviewed_game(level: str, players: int, seed: int) -> tuple[Record, Review, float]:
    start = TOUR.start(players)
    bots = [TOUR.new_bot(level, 10 * seed + seat, nodes=500) for seat in range(players)]
    record = Record(start, ("",) * players, tuple(play_out(start, bots, random.Random(seed))[1]))
    TOUR.warm_up()
    started = time.process_time()
    return record, record.game.review(record.states, record.moves), time.process_time() - started


def true_loss(state: TourState, finding: Finding, playouts: int) -> tuple[float, float]:
    """The finding's loss over whole games, and the variance of that figure."""
    analyst, ends = Analyst(state.players), []
    for moves in (finding.better, finding.played):
        after = state
        for move in moves:
            after = after.play(move)
        ends.append(encode(after))
    better, played = analyst.forecasts(
        np.array(ends), finding.seat, playouts, MAX_ROUNDS, random.Random(-1 - finding.ply)
    )
    losses = (better - played)[:, MARGINS + finding.seat] * state.players / (state.players - 1)
    return float(losses.mean()), float(losses.var() / playouts)


def report(players: int, games: int, playouts: int) -> None:
    played = [reviewed_game("medium", players, seed) for seed in range(games)]
    found = [(record.states[f.ply], f) for record, result, _ in played for f in result.findings]
    checked = random.Random(0).sample(found, min(len(found), 5 * games))
    truths = [(finding, *true_loss(state, finding, playouts)) for state, finding in checked]
    real = estimate_rate(sum(loss > 0 for _, loss, _ in truths), len(truths))
    covered = estimate_rate(
        sum(abs(finding.loss - loss) <= finding.noise for finding, loss, _ in truths), len(truths)
    )
    bias = estimate_mean([finding.loss - loss for finding, loss, _ in truths])
    own_error = statistics.fmean(variance for *_, variance in truths) ** 0.5
    against_master = sum(len(reviewed_game("master", players, seed)[1].findings) for seed in range(games))
    print(
        f"{players} players, {games} games: {statistics.fmean(s for *_, s in played):.1f} s of CPU a review"
    )
    print(f"  findings a game: {len(found) / games:.1f} for medium, {against_master / games:.1f} for master")
    print(
        f"  {len(truths)} findings played out {playouts} times each (standard error {own_error:.2f} points):"
    )
    print(f"    the better turn is better: {real.value:.0%} ({real.low:.0%} to {real.high:.0%})")
    print(f"    the loss is within its noise: {covered.value:.0%} ({covered.low:.0%} to {covered.high:.0%})")
    print(f"    it is overstated by {bias.value:.2f} points ({bias.low:.2f} to {bias.high:.2f})", flush=True)


def main(argv: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--players", type=int, nargs="+", default=[2, 4])
    parser.add_argument("--games", type=int, default=8)
    parser.add_argument("--playouts", type=int, default=1000)
    arguments = parser.parse_args(argv)
    for players in arguments.players:
        report(players, arguments.games, arguments.playouts)


if __name__ == "__main__":
    main()
