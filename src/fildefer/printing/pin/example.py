"""The worked example: the published rules' ten values, on a layout of ours."""

import dataclasses

from fildefer.pin.game import PIN
from fildefer.pin.layout import Layout

STRING = "a1 b2L b4L b6R d6R d5L f5R f4R e3L f2R d1R d2"
_ROWS = """
. . . . 2 . .
. 5 . 2 . . 1
. . . 1 . 4 .
. 1 . . . 5 .
4 . . . 4 . 2
. 3 . . . 3 .
. . . 5 . . .
"""
_DRAWN_PEG_MM = 14


def layout() -> Layout:
    return Layout.parse(_ROWS)


def enlarged(layout: Layout) -> Layout:
    """The same pegs drawn fatter, for a picture too small to show their numbers."""
    return Layout(dataclasses.replace(PIN.board(), peg_diameter_mm=_DRAWN_PEG_MM), layout.pegs, layout.anchor)
