"""Whether one person's work holds up another's.

    python -m benchmarks.server.waiting [--reviews N] [--verdicts N]

The server starts with an empty kernel cache.
"""

import argparse
import random
import statistics
import tempfile
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from functools import partial
from pathlib import Path
from typing import Any

from benchmarks import stepping
from fildefer.analysis.matches import play_out
from fildefer.pin.game import PIN
from fildefer.record import Record
from fildefer.tour.game import TOUR
from tests.support.server import Server, Table

ADA = {"name": "Ada"}
FIRST_ROLL = {"format": 1, "game": "tour", "players": ["Ada", "Léo"], "moves": [stepping.ROLL]}
FIRST_PEG = FIRST_ROLL | {"game": "pin", "moves": []}
THREE_PEGS = "...5...\n.......\n.3.....\n.......\n....4..\n.......\nS......"
SINGLE_REVIEWS = 3


class WarmingServer(Server):
    """It compiles its kernels as it starts, as a player's does."""

    @property
    def arguments(self) -> list[str]:
        return [argument for argument in super().arguments if argument != "--no-warm-up"]


def timed(action: Callable[[], object]) -> float:
    began = time.perf_counter()
    action()
    return time.perf_counter() - began


def bot_move(server: Server, level: str, position: dict[str, Any] = FIRST_ROLL) -> None:
    with server.create_from(position, [{"bot": level}, ADA]).watch() as socket:
        assert not socket.view(lambda view: view["version"] > 0)["notes"], "the bot failed"


def small_solve(server: Server) -> None:
    server.http.post("/ui/pin/solve", json={"layout": THREE_PEGS}).raise_for_status()


def finished_tour(server: Server, seed: int) -> Table:
    """A game between an `easy` and a `medium` bot, who make mistakes as beginners do."""
    start, bots = TOUR.start(2), [TOUR.new_bot(level, seed) for level in ("easy", "medium")]
    moves = play_out(start, bots, random.Random(seed))[1]
    return server.create_from(Record(start, ("Ada", "Léo"), tuple(moves)).to_data())


def review(table: Table) -> None:
    table.get("review").raise_for_status()


def large_round(server: Server, seed: int) -> Table:
    """A round on 26 × 26 holes, with 60 pegs, whose string is about to be threaded."""
    sizes = {"name": "Wall", "width_mm": 800, "holes_per_side": 26, "string_mm": 3000}
    pegs = [{"colour": f"c{value}", "value": value, "count": 10} for value in (1, 2, 4, 5, 8, 9)]
    start = state = PIN.start(2, None, PIN.board(PIN.board().to_data() | sizes | {"pegs": pegs}))
    rng, moves = random.Random(seed), []
    while state.phase != "thread":
        moves.append(rng.choice(state.legal_moves()))
        state = state.play(moves[-1])
    return server.create_from(Record(start, ("Ada", "Léo"), tuple(moves)).to_data())


def verdict(table: Table) -> None:
    with table.watch() as socket:
        table.play("drop")
        socket.view(lambda view: view["verdicts"])


def quick_jobs(server: Server) -> dict[str, Callable[[], None]]:
    bots = {level: partial(bot_move, server, level) for level in ("easy", "master")}
    return {
        **bots,
        "PIN master": partial(bot_move, server, "master", FIRST_PEG),
        "3-peg solve": partial(small_solve, server),
    }


def under_load(server: Server, jobs: Sequence[Callable[[], None]]) -> tuple[list[float], dict[str, float]]:
    """The seconds of each long job, all asked at once, and of each quick job at its slowest meanwhile."""
    with ThreadPoolExecutor(len(jobs) + len(quick_jobs(server))) as threads:
        running = [threads.submit(timed, job) for job in jobs]

        def slowest(quick: Callable[[], None]) -> float:
            seconds = [0.0]
            while wait(running, timeout=1.5).not_done:
                seconds.append(timed(quick))
            return max(seconds)

        probes = {name: threads.submit(slowest, quick) for name, quick in quick_jobs(server).items()}
        return [job.result() for job in running], {name: probe.result() for name, probe in probes.items()}


def show(title: str, seconds: dict[str, float]) -> None:
    print(f"  {title}: " + ", ".join(f"{name} {value:.2f} s" for name, value in seconds.items()), flush=True)


def measure_stepping(server: Server, record: dict[str, Any]) -> None:
    with stepping.watched(server) as worst:
        answer = server.http.post("/ui/scenes", json={"record": record, "since": 2500})
    megabytes = len(answer.raise_for_status().content) / 1e6
    print(
        f"  Scenes from the middle of the longest Tour game: {megabytes:.1f} MB;"
        f" web process {worst['megabytes']:.0f} MB; longest stall {worst['stall']:.3f} s"
    )


def measure(folder: Path, reviews: int, verdicts: int) -> None:
    environment = {"NUMBA_CACHE_DIR": str(folder / "cache")}
    with WarmingServer(folder, env=environment) as server:
        with ThreadPoolExecutor() as threads:
            first = {
                level: threads.submit(timed, partial(bot_move, server, level)) for level in ("master", "easy")
            }
        show("First move, with an empty cache", {level: each.result() for level, each in first.items()})

        # Every worker loads its kernels before anything else is timed.
        warming = [partial(review, finished_tour(server, -1)), partial(verdict, large_round(server, -1))]
        under_load(server, warming)
        idle = quick_jobs(server).items()
        show("Idle", {name: statistics.median(timed(job) for _ in range(3)) for name, job in idle})
        games = [finished_tour(server, seed) for seed in range(SINGLE_REVIEWS + reviews)]
        alone = statistics.fmean(timed(partial(review, table)) for table in games[:SINGLE_REVIEWS])

        served, quick = under_load(server, [partial(review, table) for table in games[SINGLE_REVIEWS:]])
        show("Reviews", {"one alone": alone, f"the last of {reviews} asked at once": max(served)})
        show("Meanwhile, at worst", quick)
        given, quick = under_load(
            server, [partial(verdict, large_round(server, seed)) for seed in range(verdicts)]
        )
        show("Verdicts on 26 × 26 holes", {f"the last of {verdicts}": max(given)})
        show("Meanwhile, at worst", quick)
        measure_stepping(server, stepping.longest_tour().to_data())


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--reviews", type=int, default=18)
    parser.add_argument("--verdicts", type=int, default=8)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        measure(Path(folder), arguments.reviews, arguments.verdicts)


if __name__ == "__main__":
    main()
