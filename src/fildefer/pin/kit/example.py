"""The worked example of the cover, the rules and the model sentences, on the board being printed."""

import dataclasses
import functools
from typing import NamedTuple

from fildefer.pin.board import PinBoard
from fildefer.pin.game import PIN
from fildefer.pin.layout import Layout
from fildefer.pin.puzzles import draw_numbers, scatter_pegs
from fildefer.pin.puzzles.obvious import obvious_string
from fildefer.pin.thread import Judgement, judge

# For the classic board: the ten values of the published rules' example, on a layout of ours.
_CLASSIC_STRING = "a1 b2L b4L b6R d6R d5L f5R f4R e3L f2R d1R d2"
_CLASSIC_ROWS = """
. . . . 2 . .
. 5 . 2 . . 1
. . . 1 . 4 .
. 1 . . . 5 .
4 . . . 4 . 2
. 3 . . . 3 .
. . . 5 . . .
"""
_ENLARGED_PEG_MM = 14
_TRIES = 4


class Example(NamedTuple):
    layout: Layout
    result: Judgement | None
    """None on a board whose string is too short to be planted."""
    drawn: Layout
    """The layout to draw: on the classic board, with pegs enlarged to show their numbers."""

    @property
    def string(self) -> str | None:
        return self.result.string if self.result else None

    @property
    def values(self) -> list[int]:
        """Those of the linked pegs, in the order of the string."""
        if self.result is None:
            return []
        names = dict.fromkeys(word[:-1] for word in self.result.string.split()[1:-1])
        board, linked = self.layout.board, self.result.linked
        return [self.layout.values[board.hole(name)] for name in names if name in linked]


@functools.lru_cache(maxsize=4)
def example_on(board: PinBoard) -> Example:
    """A layout of this board's pegs, and a string that the rules have scored on it."""
    if board == PIN.board("classic"):
        layout = Layout.parse(_CLASSIC_ROWS, board)
        return Example(layout, judge(layout, _CLASSIC_STRING), enlarged(layout))
    pegs = sum(kind.count for kind in board.pegs)
    layouts = (scatter_pegs(board, pegs, draw_numbers(f"example {attempt}")) for attempt in range(_TRIES))
    examples = (Example(layout, obvious_string(layout), layout) for layout in layouts)
    return max(examples, key=lambda example: len(example.values))


def enlarged(layout: Layout) -> Layout:
    """A layout of the classic board with fatter pegs, for a picture too small to show their numbers."""
    board = dataclasses.replace(layout.board, peg_diameter_mm=_ENLARGED_PEG_MM)
    return dataclasses.replace(layout, board=board)
