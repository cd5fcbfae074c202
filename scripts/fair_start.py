"""Find the `start_rivets` that even out the seats between `hard` bots, for `tour/fair_start.py`.

    python -m scripts.fair_start             # search for 2 to 6 players, then confirm on fresh dice
    python -m scripts.fair_start --check     # only confirm the rivets that are shipped
    python -m scripts.fair_start 2 4 --board petite

The search gives one rivet after another to the seat that wins least, and replays its best few steps at
greater length. If none is good enough, it tries the neighbours of the best ones in turn.
Run it again whenever `hard` changes.
"""

import argparse
from collections.abc import Iterator

import fildefer
from fildefer.study.balance.contest import WHOLE_WIN
from fildefer.study.balance.plan import plan_variant
from fildefer.study.balance.playing import Batch, play_batch
from fildefer.study.intervals import Interval
from fildefer.tour.presets import FAIR_STARTS

FAIR_START_RIVETS = FAIR_STARTS["published", "eiffel"]

Rivets = tuple[int, ...]

# Games and seed. The last stage is `fildefer balance tour --bots hard --games 20000 --seed 4`.
CLIMB, FINAL, CONFIRMATION = (2_000, 1), (8_000, 2), (20_000, 4)
MOST_RIVETS_A_SEAT = 4
FINALISTS = 3
MOST_DETOURS = 8
GOOD_ENOUGH = 0.025


def seat_wins(board: str, rivets: Rivets, games: int, seed: int) -> list[Interval]:
    start = fildefer.new_game("tour", len(rivets), {"start_rivets": list(rivets)}, board)
    series = plan_variant(start, ["hard"], games, seed).main
    tally = play_batch(Batch(series, range(games))).tally
    return list(filter(None, (tally.rate("seat_wins", seat, WHOLE_WIN) for seat in range(len(rivets)))))


def gap(wins: list[Interval]) -> float:
    """How far the worst seat is from an equal share."""
    return max(abs(seat.value - 1 / len(wins)) for seat in wins)


def climb(board: str, players: int) -> Iterator[tuple[float, Rivets]]:
    rivets = [0] * players
    for _ in range(MOST_RIVETS_A_SEAT * players):
        wins = seat_wins(board, tuple(rivets), *CLIMB)
        yield gap(wins), tuple(rivets)
        rivets[wins.index(min(wins))] += 1


def neighbours(rivets: Rivets, wins: list[Interval]) -> Iterator[Rivets]:
    """One rivet more for the weakest seat, one fewer for the strongest, or both."""
    weakest, strongest = wins.index(min(wins)), wins.index(max(wins))
    for given, taken in ((1, 0), (0, 1), (1, 1)):
        if rivets[strongest] >= taken:
            yield tuple(n + given * (s == weakest) - taken * (s == strongest) for s, n in enumerate(rivets))


def search(board: str, players: int) -> Rivets:
    finalists = [rivets for _, rivets in sorted(climb(board, players))[:FINALISTS]]
    tried = {rivets: seat_wins(board, rivets, *FINAL) for rivets in finalists}
    explored: set[Rivets] = set()

    def gap_of(rivets: Rivets) -> float:
        return gap(tried[rivets])

    while len(explored) < min(len(tried), MOST_DETOURS) and min(map(gap_of, tried)) > GOOD_ENOUGH:
        explored.add(start := min(tried.keys() - explored, key=gap_of))
        untried = [rivets for rivets in neighbours(start, tried[start]) if rivets not in tried]
        tried |= {rivets: seat_wins(board, rivets, *FINAL) for rivets in untried}
    return min(tried, key=gap_of)


def confirm(board: str, rivets: Rivets) -> None:
    wins = seat_wins(board, rivets, *CONFIRMATION)
    shares = " ".join(f"{100 * seat.value:4.1f}" for seat in wins)
    margin = max(seat.high - seat.low for seat in wins) / 2
    print(f"{list(rivets)!s:<20} {shares}  (±{100 * margin:.1f})  gap {100 * gap(wins):.1f}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("players", nargs="*", type=int, default=list(FAIR_START_RIVETS))
    parser.add_argument("--check", action="store_true")
    parser.add_argument("--board", default="eiffel")
    arguments = parser.parse_args()
    for players in arguments.players:
        confirm(arguments.board, (0,) * players)
        rivets = FAIR_START_RIVETS[players] if arguments.check else search(arguments.board, players)
        confirm(arguments.board, rivets)


if __name__ == "__main__":
    main()
