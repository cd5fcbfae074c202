"""A position as an array of pixels, for videos of an agent's games."""

from itertools import pairwise

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw

from fildefer.game import State
from fildefer.pin import geometry
from fildefer.pin.colours import fills
from fildefer.pin.geometry import LEFT, RIGHT, Point
from fildefer.pin.rules import PinState
from fildefer.tour.rules import TourState

SIDE = 512
_OVERSAMPLING = 2
_CANVAS = SIDE * _OVERSAMPLING
_CAPTION = 150
_MARGIN = 70
_PAPER, _INK, _FAINT, _STRING = "#f1e7d0", "#27211b", "#c5b48f", "#3f8fc4"
_SEATS = ("#a93a28", "#1f5c96", "#2d6e45", "#8a5a00", "#74418f", "#44525c")


def picture(state: State) -> NDArray[np.uint8]:
    image = Image.new("RGB", (_CANVAS, _CANVAS), _PAPER)
    pen = ImageDraw.Draw(image)
    if isinstance(state, TourState):
        _draw_tower(pen, state)
    elif isinstance(state, PinState):
        _draw_pegs(pen, state)
    for seat, score in enumerate(state.scores):
        x = _CANVAS * (seat + 0.5) / state.players
        pen.text((x, _CANVAS - 60), f"{score:g}", _SEATS[seat], anchor="mm", font_size=52)
        if seat == state.to_move:
            pen.line((x - 40, _CANVAS - 24, x + 40, _CANVAS - 24), _SEATS[seat], 6)
    return np.array(image.reduce(_OVERSAMPLING))


class _Frame:
    """Fits points, with y up, above the caption."""

    def __init__(self, points: list[Point]) -> None:
        xs, ys = zip(*points, strict=True)
        self.centre = (min(xs) + max(xs)) / 2, (min(ys) + max(ys)) / 2
        self.scale = (_CANVAS - _CAPTION - 2 * _MARGIN) / max(max(xs) - min(xs), max(ys) - min(ys))

    def __call__(self, point: Point) -> Point:
        x, y = point[0] - self.centre[0], point[1] - self.centre[1]
        return _CANVAS / 2 + x * self.scale, (_CANVAS - _CAPTION) / 2 - y * self.scale


def _draw_tower(pen: ImageDraw.ImageDraw, state: TourState) -> None:
    frame = _Frame([end for bar in state.board.bars for end in (bar.start, bar.end)])
    for bar, owner in zip(state.board.bars, state.owners, strict=True):
        pen.line((frame(bar.start), frame(bar.end)), _FAINT if owner is None else _SEATS[owner], 14)
    for bar in state.board.bars:
        _disc(pen, frame(bar.start), 10, _INK)
        _disc(pen, frame(bar.end), 10, _INK)
    groups = "  ".join(str(face) * count for face, count in enumerate(state.groups, 1) if count)
    offer = f"{groups}  +{state.pool}" if state.pool else groups
    pen.text((_CANVAS / 2, _CANVAS - _CAPTION), offer, _INK, anchor="mm", font_size=44)


def _draw_pegs(pen: ImageDraw.ImageDraw, state: PinState) -> None:
    board, paints = state.board, fills(state.board)
    frame = _Frame([board.centre(corner) for corner in board.corners])
    for hole in board.holes:
        _disc(pen, frame(board.centre(hole)), 4, _FAINT)
    radius = board.radius * frame.scale
    for hole, value in state.layout.pegs:
        x, y = frame(board.centre(hole))
        _disc(pen, (x, y), radius + 2, _INK)
        _disc(pen, (x, y), radius, paints[value])
        pen.text((x + radius, y - radius), str(value), _INK, anchor="lb", font_size=28)
    stops = [(board.centre(hole), side * board.radius) for hole, side in _stops(state)]
    for start, end in pairwise(stops):
        run = geometry.tangent(*start, *end)
        pen.line((frame(run.start), frame(run.end)), _STRING, 6)
    for centre, offset in stops:
        if not offset:
            _disc(pen, frame(centre), 12, _STRING)


def _stops(state: PinState) -> list[tuple[int, int]]:
    """The string under way, or the last one of the match."""
    if state.thread is not None:
        return [(state.thread.anchor, 0), *state.thread.stops]
    words = (state.strings[-1].string or "").split() if state.strings else []
    return [(state.board.hole(word.rstrip("LR")), {"L": LEFT, "R": RIGHT}.get(word[-1], 0)) for word in words]


def _disc(pen: ImageDraw.ImageDraw, centre: Point, radius: float, colour: str) -> None:
    x, y = centre
    pen.ellipse((x - radius, y - radius, x + radius, y + radius), colour)
