"""What the pages need to know before any table is laid: the games, and the limits."""

from collections.abc import Sequence
from functools import cache

from fildefer.core.files import MAX_BYTES
from fildefer.core.game import Game, Json
from fildefer.registry import GAMES, AnyGame
from fildefer.tables.seating import MAX_NAME


def page_config(base_url: str, is_shareable: bool, outside_bots: Sequence[str] = ()) -> Json:
    """The answer to `ui/config`."""
    return {
        "base_url": base_url,
        "is_shareable": is_shareable,
        "outside_bots": list(outside_bots),
        "limits": {"name": MAX_NAME, "body": MAX_BYTES},
        "games": [_describe(game) for game in GAMES.values()],
    }


def _board(game: AnyGame, name: str) -> Json:
    start = game.start(game.player_counts[0], None, game.board(name))
    return {"name": name, "data": start.board.to_data(), "scene": game.scene(start)}


@cache
def _describe(game: AnyGame) -> Json:
    return {
        "name": game.name,
        "offers": list(game.offers),
        "player_counts": list(game.player_counts),
        # A game's further levels are yardsticks for study, not opponents to offer.
        "levels": [level for level in game.levels if level in Game.levels],
        "boards": [_board(game, name) for name in game.standard_boards],
        "sample_board": (game.board_folder / f"{game.default_board}.toml").read_text("utf-8"),
        "options": {players: game.all_options(game.start(players)) for players in game.player_counts},
        "presets": game.describe_presets(),
    }
