"""What a move and the home page cost when the database holds few games, and very many."""

import random
import statistics
import time
from collections import defaultdict
from contextlib import AsyncExitStack, closing
from pathlib import Path

from sqlalchemy import insert, select

import fildefer
from benchmarks.server.clients import Http, LiveTable
from fildefer.server.storage import database, engines, rows
from fildefer.server.storage.schema import game_tables
from fildefer.tables import play, seating
from fildefer.tables.keys import new_id
from tests.support.server import Server

SIZES = (100, 100_000)
GAMES_LISTED = 20
TABLES = 60
MOVES_A_TABLE = 15


def stock(url: str, games: int) -> list[str]:
    """Store that many copies of one finished game, and give their ids."""
    rng, seats = random.Random(1), [seating.person(name, name) for name in ("Ada", "Léo")]
    table = seating.new_table(fildefer.new_game("tour"), seats, "")
    while table.to_move is not None:
        table = play.play(table, table.to_move, [rng.choice(table.state.legal_moves())])
    ids = [table.id] + [new_id() for _ in range(games - 1)]
    database.prepare(engines.read_url(url))
    with closing(database.Database(engines.read_url(url))) as stored, stored.engine.begin() as connection:
        rows.add(connection, table)
        row = connection.execute(select(game_tables)).one()._asdict()
        # A summary that names another table counts as damaged, and is made again at each request.
        copies = [row | {"id": each, "summary": row["summary"].replace(table.id, each)} for each in ids[1:]]
        connection.execute(insert(game_tables), copies)
    return ids


async def home_page(link: Http, ids: list[str]) -> float:
    began = time.perf_counter()
    await link.call("/")
    await link.call("/ui/tables/summaries", {"ids": ids})
    return time.perf_counter() - began


async def measure(folder: Path) -> None:
    rng = random.Random(1)
    servers = {size: Server(folder / str(size)) for size in SIZES}
    ids = {size: stock(server.db, size) for size, server in servers.items()}
    seconds: dict[tuple[str, int], list[float]] = defaultdict(list)
    async with AsyncExitStack() as stack:
        for server in servers.values():
            stack.enter_context(server)
        for seed in range(TABLES):
            async with (
                LiveTable(servers[SIZES[0]].port, seed) as few,
                LiveTable(servers[SIZES[1]].port, seed) as many,
            ):
                for _ in range(MOVES_A_TABLE):
                    for size, table in rng.sample(list(zip(SIZES, (few, many), strict=True)), 2):
                        seconds["A move", size].append(await table.move())
                        listed = rng.sample(ids[size], GAMES_LISTED)
                        seconds["The home page", size].append(await home_page(table.http, listed))
    if any("damaged" in server.log for server in servers.values()):
        raise SystemExit("The stored games were read as damaged, so their times would prove nothing.")
    for name in ("A move", "The home page"):
        small, large = (1000 * statistics.median(seconds[name, size]) for size in SIZES)
        print(
            f"{name}: {small:.2f} ms with {SIZES[0]} stored games, {large:.2f} ms with {SIZES[1]:,};"
            f" ratio {large / small:.2f}"
        )
