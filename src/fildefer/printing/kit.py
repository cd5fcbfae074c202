"""A whole kit."""

from fildefer.pin.board import PinBoard
from fildefer.printing import booklet
from fildefer.printing.order import Order
from fildefer.printing.pin import kit as pin_kit
from fildefer.printing.tour import kit as tour_kit
from fildefer.tour.board import TourBoard


def build(order: Order) -> bytes:
    """The PDF. PIN's puzzles load the solver, so a server calls this in a worker."""
    return booklet.bind(order, parts(order))


def parts(order: Order) -> list[booklet.Part]:
    if isinstance(order.board, PinBoard):
        return pin_kit.parts(order, order.board)
    assert isinstance(order.board, TourBoard)
    return tour_kit.parts(order, order.board)
