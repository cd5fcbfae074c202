"""A position as an array of pixels, for videos of an agent's games."""

import io
from importlib.resources import files

import numpy as np
import resvg_py
from numpy.typing import NDArray
from PIL import Image, ImageOps

from fildefer.core.game import State
from fildefer.core.markup import PAPER
from fildefer.registry import game_of

_SIDE = 512
# Our own font, so that a machine with none draws the same picture.
_FONT = "Source Sans Pro"
_FONT_FILE = str(files("font_source_sans_pro") / "files" / "SourceSansPro-Regular.ttf")


def render_pixels(state: State) -> NDArray[np.uint8]:
    """The game's own SVG picture, centred on a square."""
    png = resvg_py.svg_to_bytes(
        game_of(state).svg_picture(state),
        width=_SIDE,
        height=_SIDE,
        skip_system_fonts=True,
        font_files=[_FONT_FILE],
        serif_family=_FONT,
        sans_serif_family=_FONT,
        monospace_family=_FONT,
    )
    return np.array(ImageOps.pad(Image.open(io.BytesIO(png)).convert("RGB"), (_SIDE, _SIDE), color=PAPER))
