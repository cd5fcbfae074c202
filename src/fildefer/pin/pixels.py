"""The pegs and the string."""

from itertools import pairwise

from PIL import ImageDraw

from fildefer.adapters.canvas import FAINT, INK, Fit, disc
from fildefer.pin import geometry
from fildefer.pin.board import fills
from fildefer.pin.geometry import LEFT, RIGHT
from fildefer.pin.rules import PinState

_STRING = "#3f8fc4"


def draw(pen: ImageDraw.ImageDraw, state: PinState) -> None:
    """Paint the holes, the pegs and the latest string."""
    board, paints = state.board, fills(state.board)
    fit = Fit([board.centre(corner) for corner in board.corners])
    for hole in board.holes:
        disc(pen, fit(board.centre(hole)), 4, FAINT)
    radius = board.radius * fit.scale
    for hole, value in state.layout.pegs:
        x, y = fit(board.centre(hole))
        disc(pen, (x, y), radius + 2, INK)
        disc(pen, (x, y), radius, paints[value])
        pen.text((x + radius, y - radius), str(value), INK, anchor="lb", font_size=28)
    stops = [(board.centre(hole), side * board.radius) for hole, side in _stops(state)]
    for start, end in pairwise(stops):
        run = geometry.tangent(*start, *end)
        pen.line((fit(run.start), fit(run.end)), _STRING, 6)
    for centre, offset in stops:
        if not offset:
            disc(pen, fit(centre), 12, _STRING)


def _stops(state: PinState) -> list[tuple[int, int]]:
    """The string under way, or the last one of the match."""
    if state.thread is not None:
        return [(state.thread.anchor, 0), *state.thread.stops]
    words = (state.strings[-1].string or "").split() if state.strings else []
    return [(state.board.hole(word.rstrip("LR")), {"L": LEFT, "R": RIGHT}.get(word[-1], 0)) for word in words]
