"""Stepping through the largest legal games: time, bytes, the web process's memory, and its longest stall.

Each game is measured whole and at a tenth of its moves. `python -m benchmarks.stepping [tour] [pin]`
"""

import itertools
import sys
import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

import httpx
import psutil

from fildefer.core.errors import IllegalMove
from fildefer.record import Record
from fildefer.registry import game_named
from tests.support.server import Server

ROLL = "roll 1 1 2 2 3 3 4 4 5 5 6 6"


def longest_tour() -> Record:
    """100 bars and six players, who save rivets and build only as often as keeps the game going."""
    game = game_named("tour")
    bars = [{"from": [x, 0], "to": [x, 2], "size": 1 + x % 3} for x in range(100)]
    board = game.board({"format": 1, "game": "tour", "name": "Fence", "bars": bars})
    start = state = game.start(6, {"spare_dice": True}, board)
    moves = []
    while not state.is_over:
        must_build = state.idle_rounds == 7 and state.turns_done == 0
        bar = state.owners.index(None) + 1 if None in state.owners else 0
        moves.append(ROLL if state.is_chance else f"build 2 {bar}" if must_build else "rivet")
        state = state.play(moves[-1])
    return Record(start, ("",) * 6, tuple(moves))


def longest_pin() -> Record:
    """26 × 26 holes, 60 pegs and 20 rounds, in which both players wind the whole string round two pegs."""
    game = game_named("pin")
    sizes = {"width_mm": 800, "holes_per_side": 26, "pitch_mm": 30, "peg_diameter_mm": 8, "string_mm": 6000}
    pegs = [{"colour": "red", "value": 1, "count": 60}]
    board = game.board({"format": 1, "game": "pin", "name": "Wall", "pegs": pegs} | sizes)
    start = state = game.start(2, {"rounds": 20, "challenge": True}, board)
    holes = ["b2", "c2", *(f"{column}{row}" for row in (9, 14, 19) for column in "bcdefghijklmnopqrstuvwxy")]
    moves = [*(f"place 1 {hole}" for hole in holes[:60]), "anchor a1"]
    for move in moves:
        state = state.play(move)
    string = []
    with suppress(IllegalMove):
        for move in itertools.cycle(["wind c2L", "wind b2L"]):
            state = state.play(move)
            string.append(move)
    return Record(start, ("", ""), (*moves, *string, "drop", *string, "drop") * 20)


@contextmanager
def watched(server: Server) -> Iterator[dict[str, float]]:
    """The process's peak memory, and the longest wait for a request that needs only its event loop."""
    worst, is_done = {"megabytes": 0.0, "stall": 0.0}, threading.Event()

    def watch() -> None:
        process = psutil.Process(server.process.pid)
        with httpx.Client(base_url=server.url, trust_env=False) as http:
            while not is_done.wait(0.005):
                began = time.perf_counter()
                http.get("/api/nothing")
                worst["stall"] = max(worst["stall"], time.perf_counter() - began)
                worst["megabytes"] = max(worst["megabytes"], process.memory_info().rss / 1e6)

    server.http.get("/api/nothing")  # The first refusal loads the catalogue, whatever the game.
    thread = threading.Thread(target=watch)
    thread.start()
    try:
        yield worst
    finally:
        is_done.set()
        thread.join()


def step_through(server: Server, record: dict[str, Any]) -> Iterator[tuple[str, httpx.Response]]:
    """Every scene of the record, then the history of a table that goes on from it."""
    yield "open", server.http.post("/ui/replay", json={"record": record})
    since = 0
    while since <= len(record["moves"]):
        answer = server.http.post("/ui/scenes", json={"record": record, "since": since})
        yield "all scenes", answer
        since += answer.content.count(b'"to_move":')
    seats = [{"name": name} for name in record["players"]]
    made = server.http.post("/ui/tables", json={"record": record, "seats": seats})
    yield "play on", made
    yield "history", server.http.get(f"/ui/tables/{made.json()['id']}/history")


def measure(server: Server, record: Record, count: int) -> float:
    data = record.to_data() | {"moves": record.moves[:count]}
    costs: dict[str, list[float]] = {}
    with watched(server) as worst:
        began = time.perf_counter()
        for part, answer in step_through(server, data):
            answer.raise_for_status()
            cost = costs.setdefault(part, [0, 0])
            cost[0] += time.perf_counter() - began
            cost[1] = max(cost[1], len(answer.content) / 1e6)
            if part == "play on":
                stored = answer.json()["id"]
            began = time.perf_counter()
    server.stop()
    server.start()
    with watched(server) as loading:
        server.http.get(f"/api/tables/{stored}").raise_for_status()
    print(f"{record.game.name}, {count} moves:")
    for part, (seconds, megabytes) in costs.items():
        print(f"  {part}: {seconds:.2f} s, largest answer {megabytes:.2f} MB")
    print(
        f"  peak {worst['megabytes']:.0f} MB; longest stall {worst['stall']:.3f} s,"
        f" and {loading['stall']:.3f} s while the table is first loaded"
    )
    return sum(seconds for seconds, _ in costs.values())


if __name__ == "__main__":
    for name in sys.argv[1:] or ("tour", "pin"):
        longest = {"tour": longest_tour, "pin": longest_pin}[name]()
        with tempfile.TemporaryDirectory() as folder, Server(folder) as running:
            tenth, whole = (measure(running, longest, len(longest.moves) // part) for part in (10, 1))
        print(f"  ten times the moves took {whole / tenth:.1f} times as long")
