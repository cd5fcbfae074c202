"""Links as the pages need them: finding one in what was pasted, making one, and drawing it."""

from typing import Annotated, TypedDict

from fildefer.core import files, links
from fildefer.core.links import LinkKind
from fildefer.core.operations import Host, Most, Operations
from fildefer.record import Record

# A phone's camera cannot read a denser code from another phone's screen.
MAX_QR = 2000

operation = OPERATIONS = Operations()


class Code(TypedDict):
    code: str


class FoundLink(Code):
    kind: LinkKind


class Picture(TypedDict):
    source: str | None  # A data URI, or None if the link is too long to draw.


@operation("POST ui/links/find", limit="replays")
async def find_link(host: Host, file: bytes) -> FoundLink | None:
    """The link in an address, a message or a file. None if that was not meant to hold one."""
    if not await host.compute(links.looks_like_link, files.decode(file)):
        return None
    link = await host.compute(links.find_link, file)
    return {"code": link.code, "kind": link.kind}


@operation("POST ui/links/game")
async def link_game(host: Host, file: bytes) -> Code:
    """The link of the game in a record's file."""
    host.limit("replays", 1 + file.count(b",") // 500 * 10)
    return {"code": await host.compute(lambda: Record.parse(file).write_code())}


@operation("POST ui/links/qr")
async def draw_qr(host: Host, url: Annotated[str, Most(2 * links.MAX_CODE)]) -> Picture:
    """A POST, because a link may be a secret and a query may be logged."""
    if len(url.encode()) > MAX_QR:
        return {"source": None}
    from fildefer.core import qr  # The site fetches Segno only when it is needed.

    host.limit("replays", 1 + len(url) // 100)
    return {"source": await host.compute(qr.data_uri, url)}
