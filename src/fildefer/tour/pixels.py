"""The tower, with the dice on offer under it."""

from PIL import ImageDraw

from fildefer.adapters.canvas import CANVAS, CAPTION, FAINT, INK, SEATS, Fit, disc
from fildefer.tour.rules import TourState


def draw(pen: ImageDraw.ImageDraw, state: TourState) -> None:
    """Paint each bar in its owner's colour, and the dice on offer."""
    fit = Fit([end for bar in state.board.bars for end in (bar.start, bar.end)])
    for bar, owner in zip(state.board.bars, state.owners, strict=True):
        pen.line((fit(bar.start), fit(bar.end)), FAINT if owner is None else SEATS[owner], 14)
    for bar in state.board.bars:
        disc(pen, fit(bar.start), 10, INK)
        disc(pen, fit(bar.end), 10, INK)
    groups = "  ".join(str(face) * count for face, count in enumerate(state.groups, 1) if count)
    offer = f"{groups}  +{state.pool}" if state.pool else groups
    pen.text((CANVAS / 2, CANVAS - CAPTION), offer, INK, anchor="mm", font_size=44)
