"""What the pages need to know before any table is laid: the games, their boards, and the limits."""

from collections.abc import Sequence
from functools import cache
from typing import Any, NotRequired, TypedDict

from fildefer.core.files import MAX_BYTES
from fildefer.core.game import Board, Game, Json, Preset
from fildefer.registry import GAMES, AnyGame
from fildefer.tables.seating import MAX_NAME


class BoardOffer(TypedDict):
    name: str
    data: Any
    scene: Any  # The start of a game on it.


class PresetOffer(TypedDict):
    """A named way to play."""

    name: str
    options: Json  # Those that differ from the defaults.
    is_fair: bool
    fair_starts: dict[str, dict[int, Json | None]]  # By standard board and player count.


class GameOffer(TypedDict):
    name: str
    offers: list[str]  # What it has besides play, such as "kit".
    player_counts: list[int]
    levels: list[str]
    boards: list[BoardOffer]  # The default comes first.
    sample_board: str  # The default board's TOML file.
    options: dict[int, Json]  # Every default, by player count.
    presets: list[PresetOffer]  # If there are any, the published game comes first.


class Limits(TypedDict):
    name: int
    body: int


class Config(TypedDict):
    base_url: NotRequired[str]  # Where other devices reach a server.
    is_shareable: bool
    on_device: bool  # True on the static site, where no other device can join.
    server_url: str | None  # On the static site, a server for play by link and classes.
    thinking_routes: list[str]  # On the static site, patterns of the requests that its second worker answers.
    outside_bots: list[str]
    limits: Limits
    games: list[GameOffer]


def page_config(is_shareable: bool, outside_bots: Sequence[str] = ()) -> Config:
    """The part of the answer to `ui/config` that both hosts share."""
    return {
        "is_shareable": is_shareable,
        "on_device": False,
        "server_url": None,
        "thinking_routes": [],
        "outside_bots": list(outside_bots),
        "limits": {"name": MAX_NAME, "body": MAX_BYTES},
        "games": [_describe_game(game) for game in GAMES.values()],
    }


def describe_board(game: AnyGame, board: Board, players: int | None = None) -> BoardOffer:
    start = game.start(game.player_counts[0] if players is None else players, None, board)
    return {"name": board.name, "data": board.to_data(), "scene": game.scene(start)}


@cache
def _describe_game(game: AnyGame) -> GameOffer:
    return {
        "name": game.name,
        "offers": list(game.offers),
        "player_counts": list(game.player_counts),
        # A game's further levels are yardsticks for measuring, not opponents to offer.
        "levels": [level for level in game.levels if level in Game.levels],
        "boards": [{**describe_board(game, game.board(name)), "name": name} for name in game.standard_boards],
        "sample_board": (game.board_folder / f"{game.default_board}.toml").read_text("utf-8"),
        "options": {players: game.all_options(game.start(players)) for players in game.player_counts},
        "presets": [_describe_preset(game, preset) for preset in game.presets],
    }


def _describe_preset(game: AnyGame, preset: Preset) -> PresetOffer:
    starts = {
        name: {
            count: game.fair_start(count, preset.options, game.board(name)) for count in game.player_counts
        }
        for name in game.standard_boards
    }
    return {"name": preset.name, "options": preset.options, "is_fair": preset.is_fair, "fair_starts": starts}
