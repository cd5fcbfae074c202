"""What the site has ready without Python: the first screens' answers, and the standard kits."""

import itertools
import json
from collections.abc import Iterator
from importlib.metadata import version
from pathlib import Path
from typing import Any

from fildefer import text
from fildefer.core.game import Json
from fildefer.printing import kit
from fildefer.printing.order import PAPERS_MM, Order
from fildefer.registry import game_named, games_with
from fildefer.site.builder import sources, tools
from fildefer.site.builder.tools import cached
from fildefer.site.local import routes

# The request with which screens/tutorial.js opens a tutorial. Only the tutorial's own script knows its start.
_OPENING_REQUEST = """
    const [game, script] = Deno.args;
    const { start, rivals } = (await import(script)).tutorial;
    const players = Array(rivals.length + 1).fill("");
    console.log(JSON.stringify({ record: { format: 1, game, players, ...start, moves: start.moves ?? [] } }));
"""


def answer_requests(server: str | None) -> dict[str, tuple[Json, Any]]:
    """By name, each request that the home page, the rules or a tutorial opens with, and its answer."""
    found: dict[str, tuple[Json, Any]] = {
        "config": ({"path": "ui/config", "body": None}, routes.config(server))
    }
    for game in games_with("tutorial"):
        script = (sources.PACKAGE / game / "pages" / "tutorial.js").as_uri()
        body = json.loads(tools.deno("eval", _OPENING_REQUEST, game, script))
        found[f"tutorial-{game}"] = {"path": "ui/replay", "body": body}, routes.ask("POST ui/replay", body)
    return found


def kits() -> dict[str, bytes]:
    """The standard kits by file name: for each preset, language and paper, in colour and ink-saving."""

    def make(folder: Path) -> None:
        for name, order in list_kits():
            (folder / name).write_bytes(kit.build(order))

    # Kits draw on the games, the catalogues and the printing code.
    folders = [sources.PACKAGE / name for name in ("core", "french", "printing", "text", *games_with("kit"))]
    inputs = [path for folder in folders for path in sources.list_files(folder)]
    inputs += [Path(__file__), *sorted(sources.PACKAGE.glob("*.py"))]
    made = cached("kits", [*inputs, version("reportlab")], make)
    return {path.name: path.read_bytes() for path in sorted(made.iterdir())}


def list_kits() -> Iterator[tuple[str, Order]]:
    """`pages/site/release.js` spells the same names."""
    choices = itertools.product(games_with("kit"), text.LANGUAGES, PAPERS_MM, (False, True))
    for name, language, paper, ink_saving in choices:
        game = game_named(name)
        order = Order(name, game.board(), paper, language, ink_saving)
        for preset in game.presets:
            chosen = order.with_rules(preset.name, (), None, "")
            yield chosen.file_name, chosen
