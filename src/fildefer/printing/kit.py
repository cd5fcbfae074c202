"""A whole kit. Its game lists the sheets."""

from fildefer.core.slices import Sliced, finish, make_sliced
from fildefer.printing import booklet
from fildefer.printing.order import Order
from fildefer.registry import game_named


def build(order: Order) -> bytes:
    """The PDF. A kit may load its game's solver, so a server calls this in a worker."""
    return finish(build_in_slices(order))


def build_in_slices(order: Order) -> Sliced[bytes]:
    """`build` as a sliced job."""
    return (yield from booklet.bind(order, (yield from parts(order))))


def parts(order: Order) -> Sliced[list[booklet.Part]]:
    """The kit's parts in order. A game's own `parts` may be a sliced job or a plain function."""
    return make_sliced(game_named(order.game).load_kit().parts(order, order.board))
