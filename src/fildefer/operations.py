"""Every operation that both hosts answer."""

from collections.abc import Iterator
from typing import TypedDict

from fildefer.core import files
from fildefer.core.operations import Host, Operation, Operations
from fildefer.registry import GAMES
from fildefer.tables import operations as tables

operation = OPERATIONS = Operations()


class FileText(TypedDict):
    text: str


@operation("POST ui/text", limit="replays")
async def decode_file(host: Host, file: bytes) -> FileText:
    """A file's text, whichever encoding its editor chose."""
    return {"text": await host.compute(files.decode, file)}


def list_operations() -> Iterator[Operation]:
    """Those of a first turn come first. The site downloads the others only when it reads past them."""
    yield from (*OPERATIONS, *tables.OPERATIONS)
    for game in GAMES.values():
        yield from game.load_operations()

    from fildefer.tables import practice, sharing

    yield from (*practice.OPERATIONS, *sharing.OPERATIONS)
