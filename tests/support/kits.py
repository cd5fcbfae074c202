"""Print kits, and boards that stretch them."""

import functools

from fildefer.core.slices import finish
from fildefer.printing import booklet, kit
from fildefer.printing.order import Order
from fildefer.registry import game_named
from support.pdf import Document


def _order(game, board, choices):
    return Order(game, board or game_named(game).board(), **({"puzzles": 0} | choices))


@functools.cache
def printed(game, board=None, **choices):
    return Document(kit.build(_order(game, board, choices)))


def bound(order, keys):
    """The PDF of the parts with these keys."""
    return finish(
        booklet.bind(order, [part for part in finish(kit.parts(order)) if part.key in keys.split()])
    )


def sheets(game, keys, board=None, **choices):
    """The pages of the parts with these keys, printed alone to save time."""
    order = _order(game, board, choices)
    return Document(bound(order, keys)).pages


def pin_board(**changes):
    game = game_named("pin")
    return game.board(game.board().to_data() | changes)


def tour_board(*bars, name="trial"):
    """Each bar is (x, y, x, y, size)."""
    entries = [{"from": list(bar[:2]), "to": list(bar[2:4]), "size": bar[4]} for bar in bars]
    return game_named("tour").board({"format": 1, "game": "tour", "name": name, "bars": entries})
