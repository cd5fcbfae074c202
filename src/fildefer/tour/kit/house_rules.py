"""The options chosen for a kit, and its starting rivets as a table."""

from typing import NamedTuple

from fildefer.printing import fonts, table
from fildefer.printing.order import Order
from fildefer.printing.pen import Box, Pen
from fildefer.tour.options import TourOptions


class HouseRules(NamedTuple):
    options: TourOptions
    starts: list[list[int]]
    """The starting rivets by seat, for each number of players that has any."""


def house_rules(order: Order) -> HouseRules:
    """Rivets given as an option are for one number of players, and replace the fair start."""
    options = order.start().options
    assert isinstance(options, TourOptions)
    if any(options.start_rivets):
        return HouseRules(options, [list(options.start_rivets)])
    fair_starts = order.fair_starts().values() if order.has_fair_start else ()
    return HouseRules(options, [fair["start_rivets"] for fair in fair_starts])


def starts_table(pen: Pen, box: Box, starts: list[list[int]], size: float) -> None:
    """A row for each number of players, and a column for each place in the first round."""
    seats = max(map(len, starts))
    head, *rows = table.ruled(pen, box, (seats * 0.6, *[1] * seats), len(starts) + 1)
    table.write(pen, head[0], pen.say("print.tour.starts"), size, fonts.BOLD)
    for seat, cell in enumerate(head[1:], 1):
        pen.label(pen.say(f"print.tour.starts.place.{seat}"), cell.centre, size, fonts.BOLD)
    for rivets, (title, *cells) in zip(starts, rows, strict=True):
        table.write(pen, title, pen.say("print.tour.starts.players", count=len(rivets)), size)
        for count, cell in zip(rivets, cells, strict=False):
            pen.label(str(count), cell.centre, size)
