"""How one server was asked to run."""

from dataclasses import dataclass
from functools import lru_cache
from ipaddress import ip_address
from urllib.parse import urlsplit

from sqlalchemy import URL

from fildefer.core.errors import BadInput


@dataclass(frozen=True)
class Settings:
    database: URL
    host: str = "127.0.0.1"
    # "" or "/jeux": with a leading slash and no trailing one.
    root_path: str = ""
    # Both end with a slash.
    public_url: str | None = None
    lan_url: str | None = None
    outside_bots: tuple[str, ...] = ()
    bot_pace: float = 0.9
    bot_seconds: float = 20
    limit_factor: float = 1
    warms_up: bool = True
    bot_workers: int = 2
    # Tables outside a class are deleted once idle for this long. None keeps them.
    keep_days: float | None = None


@lru_cache(maxsize=100)
def is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost" or host.endswith(".localhost")


def clean_root_path(typed: str) -> str:
    path = typed.strip("/")
    if not all(character.isascii() and (character.isalnum() or character in "/-_.~") for character in path):
        raise BadInput("root_path", path=typed)
    return f"/{path}" if path else ""


def clean_public_url(typed: str, root_path: str) -> str:
    """The address of the home page. One given with no path gets the root path."""
    try:
        url = urlsplit(typed)
        is_sound = url.scheme in ("http", "https") and url.hostname and url.port != 0
    except ValueError:
        is_sound = False
    if not is_sound or url.query or url.fragment or url.username:
        raise BadInput("public_url", url=typed)
    return f"{url.scheme}://{url.netloc.lower()}{url.path.rstrip('/') or root_path}/"
