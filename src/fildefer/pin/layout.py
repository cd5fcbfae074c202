"""Pegs on a board, and the anchor."""

import os
from dataclasses import dataclass
from functools import cached_property

from fildefer.pin.board import PinBoard, PinBoardReader
from fildefer.pin.geometry import Point
from fildefer.pin.layout_file import read_layout

_BOARDS = PinBoardReader()


@dataclass(frozen=True)
class Layout:
    board: PinBoard
    pegs: tuple[tuple[int, int], ...] = ()
    """(hole, value), in the order of the holes."""
    anchor: int | None = None

    @classmethod
    def parse(cls, text: str | bytes, board: PinBoard | str | os.PathLike[str] | None = None) -> "Layout":
        """Read a picture of the board. `board` is a standard board's name or a TOML file's path."""
        if not isinstance(board, PinBoard):
            board = _BOARDS.read_board(board)
        return cls(board, *read_layout(text, board))

    @cached_property
    def values(self) -> dict[int, int]:
        """The value of the peg in each hole that has one."""
        return dict(self.pegs)

    @cached_property
    def centres(self) -> dict[int, Point]:
        return {hole: self.board.centre(hole) for hole, _ in self.pegs}

    def with_peg(self, hole: int, value: int) -> "Layout":
        return Layout(self.board, tuple(sorted((*self.pegs, (hole, value)))), self.anchor)

    def with_anchor(self, hole: int | None) -> "Layout":
        return Layout(self.board, self.pegs, hole)

    def rows(self) -> list[str]:
        """The picture, top row first."""
        side = self.board.holes_per_side
        cells = ["S" if hole == self.anchor else str(self.values.get(hole, ".")) for hole in self.board.holes]
        return [" ".join(cells[row * side : (row + 1) * side]) for row in reversed(range(side))]

    def __str__(self) -> str:
        return "\n".join(self.rows())
