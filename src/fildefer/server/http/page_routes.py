"""The page, its files and its text."""

import gzip
import hashlib
import json
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path
from typing import Literal

from fastapi import APIRouter, Request
from starlette.responses import Response

from fildefer import pages, text
from fildefer.core.errors import Refusal
from fildefer.server.http.answers import JSON, accepts_gzip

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
