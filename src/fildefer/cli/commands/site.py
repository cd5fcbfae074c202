"""`fildefer site`."""

import shlex
import subprocess
import sys
from pathlib import Path
from typing import Annotated
from urllib.parse import urlsplit

import typer

from fildefer import text
from fildefer.cli.common import Lang
from fildefer.core.errors import BadInput, excerpt

NAME = "site"


def run(
    output: Annotated[
        str,
        typer.Option("-o", "--output", metavar="FOLDER", help="A new or empty folder, or an earlier site."),
    ],
    server: Annotated[
        str | None,
        typer.Option("--server", metavar="URL", help="A server to point to, for games by link and classes."),
    ] = None,
    lang: Lang = "",
) -> None:
    """Build a static site that plays in the browser, with no server."""
    from fildefer.site.builder import site

    if not output:
        raise BadInput("empty_path")
    if output == "-":  # Standard output, to the other commands.
        raise BadInput("site_not_a_folder").at(file=output)
    folder = Path(output).expanduser()
    address = _server_address(server) if server else None
    site.check_can_build(folder)
    print(text.say(lang, "cli.site.building"), flush=True)
    site.build(folder, address)
    print(text.say(lang, "cli.site.built", folder=str(folder), command=_serving_command(folder)))


def _server_address(typed: str) -> str:
    """The address as a link needs it, ending in a slash. One copied from the home page ends in `#/`."""
    address = typed.strip().removesuffix("/").removesuffix("#").removesuffix("/")
    try:
        parts = urlsplit(address)
        is_web = parts.scheme in ("http", "https") and bool(parts.hostname) and parts.port != 0
    except ValueError:
        is_web = False
    if not is_web or not address.isprintable() or "@" in parts.netloc or set(address) & set(' ?#"<>\\'):
        raise BadInput("site_bad_server", value=excerpt(typed)).at(field="--server")
    return f"{parts.geturl()}/"


def _serving_command(folder: Path) -> str:
    arguments = ["-m", "http.server", "--directory", str(folder)]
    if sys.platform == "win32":
        return subprocess.list2cmdline(["py", *arguments])
    return shlex.join(["python3", *arguments])
