"""A position as an array of pixels, for videos of an agent's games."""

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw

from fildefer.adapters.canvas import CANVAS, OVERSAMPLING, PAPER, SEATS
from fildefer.core.game import State
from fildefer.registry import game_of


def picture(state: State) -> NDArray[np.uint8]:
    """The scores, under the board that `Game.draw_pixels` paints."""
    image = Image.new("RGB", (CANVAS, CANVAS), PAPER)
    pen = ImageDraw.Draw(image)
    game_of(state).draw_pixels(pen, state)
    for seat, score in enumerate(state.scores):
        x = CANVAS * (seat + 0.5) / state.players
        pen.text((x, CANVAS - 60), f"{score:g}", SEATS[seat], anchor="mm", font_size=52)
        if seat == state.to_move:
            pen.line((x - 40, CANVAS - 24, x + 40, CANVAS - 24), SEATS[seat], 6)
    return np.array(image.reduce(OVERSAMPLING))
