"""A whole kit. Each game's `printing/<name>/kit.py` lists its sheets."""

from fildefer.offers import module_of
from fildefer.printing import booklet
from fildefer.printing.order import Order
from fildefer.registry import game_named


def build(order: Order) -> bytes:
    """The PDF. A kit may load its game's solver, so a server calls this in a worker."""
    return booklet.bind(order, parts(order))


def standard_kit(game: str, language: str, paper: str, ink_saving: bool = False) -> bytes:
    """The PDF for a game's default board, with the usual numbers of cards and puzzles."""
    return build(Order(game, game_named(game).board(), paper, language, ink_saving))


def file_name(game: str, language: str, paper: str) -> str:
    """Such as `fildefer-tour-fr-a4.pdf`."""
    return f"fildefer-{game}-{language}-{paper}.pdf"


def parts(order: Order) -> list[booklet.Part]:
    """The kit's parts, in the order of its pages."""
    return list(module_of(game_named(order.game), "fildefer.printing.{}.kit").parts(order, order.board))
