"""Random layouts that never change. Their numbers come from SHA-256, since `random` may vary with Python."""

import hashlib
import itertools
from collections.abc import Iterator

from fildefer.pin.board import PinBoard
from fildefer.pin.layout import Layout


def draws_from(seed: str) -> Iterator[int]:
    """An endless sequence of 64-bit numbers that depends only on `seed`."""
    for draw in itertools.count():
        yield int.from_bytes(hashlib.sha256(f"fildefer {seed} {draw}".encode()).digest()[:8])


def _free_holes(layout: Layout) -> list[int]:
    return [
        hole for hole in layout.board.holes if hole not in layout.board.corners and hole not in layout.values
    ]


def scattered(board: PinBoard, pegs: int, draws: Iterator[int]) -> Layout:
    """A corner, then pegs of every colour in turn, the most valuable first."""
    layout = Layout(board, anchor=board.corners[next(draws) % len(board.corners)])
    for _, value in sorted((copy, -kind.value) for kind in board.pegs for copy in range(kind.count))[:pegs]:
        free = _free_holes(layout)
        layout = layout.with_peg(free[next(draws) % len(free)], -value)
    return layout


def nudged(layout: Layout, draws: Iterator[int]) -> Layout:
    """One peg goes to another hole, changing places with any peg there."""
    board, values = layout.board, dict(layout.pegs)
    source, value = layout.pegs[next(draws) % len(layout.pegs)]
    holes = [hole for hole in board.holes if hole not in board.corners and hole != source]
    target = holes[next(draws) % len(holes)]
    del values[source]
    if target in values:
        values[source] = values[target]
    return Layout(board, tuple(sorted((values | {target: value}).items())), layout.anchor)
