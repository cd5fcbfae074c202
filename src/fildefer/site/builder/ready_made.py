"""What the site has ready without Python: the first screens' answers, and the standard kits."""

import itertools
import json
from collections.abc import Iterator
from importlib.metadata import version
from pathlib import Path
from typing import Any, NamedTuple

from fildefer import text
from fildefer.printing import kit
from fildefer.printing.order import PAPERS_MM, Order
from fildefer.registry import game_named, games_with
from fildefer.site.builder import sources, tools
from fildefer.site.builder.cache import cached
from fildefer.site.local import routes

# The request with which screens/tutorial.js opens a tutorial. Only the tutorial's own script knows its start.
_OPENING_REQUEST = """
    const [game, script] = Deno.args;
    const { start, rivals } = (await import(script)).tutorial;
    const players = Array(rivals.length + 1).fill("");
    console.log(JSON.stringify({ record: { format: 1, game, players, ...start, moves: start.moves ?? [] } }));
"""


class Answer(NamedTuple):
    """A page's request, and what a server would answer."""

    method: str
    path: str
    body: Any
    content: Any


def answers(server: str | None) -> dict[str, Answer]:
    """All that the home page, the rules and the tutorials ask for as they open, each under a name."""
    found = {"config": Answer("GET", "ui/config", None, routes.config(server))}
    for game in games_with("tutorial"):
        script = (sources.PACKAGE / game / "pages" / "tutorial.js").as_uri()
        body = json.loads(tools.deno("eval", _OPENING_REQUEST, game, script))
        found[f"tutorial-{game}"] = Answer("POST", "ui/replay", body, routes.replay(body))
    return found


def kits() -> dict[str, bytes]:
    """The standard kits by file name: for each preset, language and paper, in colour and ink-saving."""

    def make(folder: Path) -> None:
        for name, order in list_kits():
            (folder / name).write_bytes(kit.build(order))

    # Kits draw on the games, the catalogues and the printing code.
    folders = [sources.PACKAGE / name for name in ("core", "printing", "text", *games_with("kit"))]
    inputs = [
        path
        for folder in folders
        for path in sources.visible_files(folder)
        if "pages" not in path.parts[len(sources.PACKAGE.parts) :]
    ]
    made = cached(
        "kits", [*inputs, Path(__file__), *sorted(sources.PACKAGE.glob("*.py")), version("reportlab")], make
    )
    return {path.name: path.read_bytes() for path in sorted(made.iterdir())}


def preset_kits() -> set[str]:
    """The names of the kits for other rules than the published ones."""
    return {name for name, order in list_kits() if order.options}


def list_kits() -> Iterator[tuple[str, Order]]:
    """`pages/site/ready-made.js` spells the same names."""
    choices = itertools.product(games_with("kit"), text.LANGUAGES, PAPERS_MM, (False, True))
    for name, language, paper, ink_saving in choices:
        game = game_named(name)
        order = Order(name, game.board(), paper, language, ink_saving)
        for preset in game.presets:
            chosen = order.with_rules(preset.name, (), None, "")
            yield chosen.file_name, chosen
