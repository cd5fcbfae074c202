"""A server's store, with no web layer."""

import asyncio

import fildefer
from fildefer.server.live.services import Services
from fildefer.server.storage import database, engines
from fildefer.tables import seating
from fildefer.tables.keys import hash_token


def laid(game="tour", moves=(), seats=None, **fields):
    """A table whose owner's token is "owner", and whose seats' tokens are "a" and "b"."""
    seats = seats or [seating.person(name, name) for name in ("a", "b")]
    return seating.new_table(fildefer.new_game(game), seats, hash_token("owner"), moves=moves, **fields)


def with_services(db, scenario):
    """The result of `await scenario(services)`, on a database that is prepared first."""
    url = engines.read_url(db)
    database.prepare(url)

    async def run():
        services = Services(url, bot_pace=0, bot_seconds=60, outside_bots=())
        try:
            return await scenario(services)
        finally:
            await services.close()

    return asyncio.run(run())
