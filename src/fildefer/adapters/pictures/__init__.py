"""A position as an array of pixels, for videos of an agent's games."""

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw

from fildefer.adapters.pictures.canvas import CANVAS, OVERSAMPLING, PAPER, SEATS
from fildefer.game import State
from fildefer.offers import optional_module_of
from fildefer.registry import game_of


def picture(state: State) -> NDArray[np.uint8]:
    """The scores, under the board that `draw(pen, state)` in the game's module here paints."""
    image = Image.new("RGB", (CANVAS, CANVAS), PAPER)
    pen = ImageDraw.Draw(image)
    if module := optional_module_of(game_of(state), "fildefer.adapters.pictures.{}"):
        module.draw(pen, state)
    for seat, score in enumerate(state.scores):
        x = CANVAS * (seat + 0.5) / state.players
        pen.text((x, CANVAS - 60), f"{score:g}", SEATS[seat], anchor="mm", font_size=52)
        if seat == state.to_move:
            pen.line((x - 40, CANVAS - 24, x + 40, CANVAS - 24), SEATS[seat], 6)
    return np.array(image.reduce(OVERSAMPLING))
