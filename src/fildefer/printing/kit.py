"""A whole kit. Its game lists the sheets."""

from fildefer.core.slices import Sliced, finish, sliced
from fildefer.printing import booklet
from fildefer.printing.order import Order
from fildefer.registry import game_named


def build(order: Order) -> bytes:
    """The PDF. A kit may load its game's solver, so a server calls this in a worker."""
    return finish(build_in_slices(order))


def build_in_slices(order: Order) -> Sliced[bytes]:
    """`build` as a sliced job."""
    return (yield from booklet.bind(order, (yield from parts(order))))


def standard_kit(game: str, language: str, paper: str, ink_saving: bool = False) -> bytes:
    """The PDF for a game's default board, with the usual numbers of cards and puzzles."""
    return build(Order(game, game_named(game).board(), paper, language, ink_saving))


def file_name(game: str, language: str, paper: str) -> str:
    """Such as `fildefer-tour-fr-a4.pdf`."""
    return f"fildefer-{game}-{language}-{paper}.pdf"


def parts(order: Order) -> Sliced[list[booklet.Part]]:
    """The kit's parts in order. A game's own `parts` may be a sliced job or a plain function."""
    return sliced(game_named(order.game).load_kit().parts(order, order.board))
