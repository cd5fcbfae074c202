"""What a browser fetches by its address: the page, its files, its text, and the print-and-play kits."""

import gzip
import hashlib
import json
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path
from typing import Annotated, Literal

from fastapi import APIRouter, Query, Request
from pydantic import BaseModel
from starlette.responses import Response

from fildefer import pages, text
from fildefer.core.errors import Refusal
from fildefer.printing.order import DEFAULT_CARDS, DEFAULT_PUZZLES, Order
from fildefer.registry import game_named
from fildefer.server.http.answers import JSON, accepts_gzip
from fildefer.server.http.context import Context
from fildefer.server.workers.pool import Priority

_KIT_SECONDS = 120
_FILES = pages.list_files()
# Named here because the system's own list may be wrong: Windows can call a script text/plain.
_MEDIA_TYPES = {
    ".css": "text/css",
    ".html": "text/html",
    ".ico": "image/x-icon",
    ".js": "text/javascript",
    ".json": JSON,
    ".md": "text/markdown",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".otf": "font/otf",
    ".txt": "text/plain",
    ".webmanifest": "application/manifest+json",
    ".woff2": "font/woff2",
}

router = APIRouter()


@dataclass(frozen=True)
class Asset:
    """Content that is compressed once, and that a browser may keep for as long as it has not changed."""

    media_type: str
    plain: bytes
    compressed: bytes
    etag: str

    @classmethod
    def of(cls, content: bytes, media_type: str) -> "Asset":
        etag = f'W/"{hashlib.sha256(content).hexdigest()[:20]}"'
        return cls(media_type, content, gzip.compress(content, mtime=0), etag)

    def response(self, request: Request) -> Response:
        headers = {"etag": self.etag, "cache-control": "no-cache", "vary": "Accept-Encoding"}
        if self.etag in request.headers.get("if-none-match", ""):
            return Response(status_code=304, headers=headers)
        if accepts_gzip(request) and len(self.compressed) < len(self.plain):
            return Response(self.compressed, 200, headers | {"content-encoding": "gzip"}, self.media_type)
        return Response(self.plain, 200, headers, self.media_type)


@router.api_route("/", methods=["GET", "HEAD"])
async def home(request: Request) -> Response:
    return await static_file("pages/index.html", request)


@router.api_route("/static/{name:path}", methods=["GET", "HEAD"])
async def static_file(name: str, request: Request) -> Response:
    try:
        return _file_asset(_FILES[name], _FILES[name].stat().st_mtime_ns).response(request)
    except (KeyError, OSError):
        raise Refusal("no_such_route") from None


@router.get("/text/{language}.json")
async def catalogue(language: Literal["en", "fr"], request: Request) -> Response:
    return _catalogue_asset(language).response(request)


@lru_cache(maxsize=1000)
def _file_asset(path: Path, _modified: int) -> Asset:
    return Asset.of(path.read_bytes(), _MEDIA_TYPES.get(path.suffix, "application/octet-stream"))


@cache
def _catalogue_asset(language: str) -> Asset:
    return Asset.of(json.dumps(text.browser_catalogue(language), ensure_ascii=False).encode(), JSON)


class KitChoices(BaseModel):
    paper: str = "a4"
    lang: Literal["en", "fr"] | None = None
    ink_saving: bool = False
    cards: int = DEFAULT_CARDS
    puzzles: int = DEFAULT_PUZZLES
    board: str | None = None
    preset: str | None = None
    option: list[str] = []
    fair_start: bool | None = None


@router.api_route("/ui/print/{game}", methods=["GET", "POST"])
async def print_kit(game: str, choices: Annotated[KitChoices, Query()], context: Context) -> Response:
    """A POST's body is a board's TOML file. Otherwise `board` is a standard board's name, never a path."""
    context.limit("prints")
    rules = game_named(game)
    rules.require("kit")
    if context.request.method == "POST":
        board = await context.compute(rules.parse_board, await context.request.body())
    else:
        board = rules.board(choices.board)
    language = choices.lang or context.language
    order = Order(
        game, board, choices.paper.lower(), language, choices.ink_saving, choices.cards, choices.puzzles
    ).with_rules(choices.preset, choices.option, choices.fair_start, "option")
    pdf = await context.run(
        "fildefer.printing.kit:build_in_slices",
        order,
        seconds=_KIT_SECONDS,
        priority=Priority.REPORT,
        needs_kernels=rules.kit_needs_kernels,
    )
    return Response(
        pdf,
        media_type="application/pdf",
        headers={"Content-Disposition": f'inline; filename="{order.file_name}"'},
    )
