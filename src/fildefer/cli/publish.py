"""`fildefer print` and `fildefer site`: the games on paper, and as static files."""

import shlex
import subprocess
import sys
from pathlib import Path
from typing import Annotated
from urllib.parse import urlsplit

import typer

from fildefer import text
from fildefer.cli.common import BoardFile, Lang, Options, PresetName, check_paths, read_board, writing
from fildefer.core.errors import BadInput, excerpt
from fildefer.printing.order import DEFAULT_CARDS, DEFAULT_PUZZLES, MOST_CARDS, MOST_PUZZLES, Order
from fildefer.registry import game_named, games_with


def print_kit(
    game: Annotated[str, typer.Argument(metavar="GAME", help=" or ".join(games_with("kit")) + ".")],
    output: Annotated[
        str,
        typer.Option("-o", "--output", metavar="FILE", help="The PDF to write, or - for standard output."),
    ],
    paper: Annotated[str, typer.Option("--paper", metavar="a4|letter", help="The paper's size.")] = "a4",
    board_file: BoardFile = None,
    ink_saving: Annotated[
        bool, typer.Option("--ink-saving", help="Black lines only, for a photocopier.")
    ] = False,
    cards: Annotated[
        int, typer.Option("--cards", metavar="N", help=f"Tour's player cards, up to {MOST_CARDS}.")
    ] = DEFAULT_CARDS,
    puzzles: Annotated[
        int, typer.Option("--puzzles", metavar="N", help=f"PIN's puzzles, up to {MOST_PUZZLES}.")
    ] = DEFAULT_PUZZLES,
    preset: PresetName = None,
    options: Options = None,
    is_fair: Annotated[
        bool, typer.Option("--fair-start", help="Print the starting rivets that even out the seats.")
    ] = False,
    lang: Lang = "",
) -> None:
    """Make a game's print-and-play kit, as a PDF."""
    from fildefer.printing import kit

    check_paths([board_file], [output])
    rules = game_named(game.lower())
    order = Order(rules.name, read_board(rules, board_file), paper.lower(), lang, ink_saving, cards, puzzles)
    order = order.with_rules(preset, options or [], is_fair or None, "--option")
    with writing(output) as file:
        file.write(kit.build(order))
    if output != "-":
        print(text.say(lang, "print.written", file=output))


def build_site(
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
    address = _read_address(server) if server else None
    site.check_can_build(folder)
    print(text.say(lang, "cli.site.building"), flush=True)
    site.build(folder, address)
    print(text.say(lang, "cli.site.built", folder=str(folder), command=_spell_command(folder)))


def _read_address(typed: str) -> str:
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


def _spell_command(folder: Path) -> str:
    arguments = ["-m", "http.server", "--directory", str(folder)]
    if sys.platform == "win32":
        return subprocess.list2cmdline(["py", *arguments])
    return shlex.join(["python3", *arguments])
