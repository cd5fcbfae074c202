"""The obvious string: always on to the nearest peg. Puzzles are graded against it.

Published puzzles depend on its every choice, so it must never change.
"""

from collections.abc import Iterable, Iterator
from contextlib import suppress

from fildefer.core.errors import IllegalMove
from fildefer.pin.geometry import LEFT, RIGHT
from fildefer.pin.layout import Layout
from fildefer.pin.thread import Judgement, Thread


def obvious_string(layout: Layout) -> Judgement | None:
    """Go to the nearest new peg in reach (of two, the more valuable), then plant wherever scores most.

    Which side to pass a peg is plain to a person only once the next is chosen, so both are kept.
    None if the string cannot be planted at all.
    """
    assert layout.anchor is not None
    steps = [[Thread(layout, layout.anchor)]]
    while following := next(filter(None, _list_next_steps(steps[-1])), None):
        steps.append(following)
    best = None
    for threads in reversed(steps):
        everything = _sum_values(layout, {hole for hole, _ in threads[0].stops})
        for string in _plant(threads):
            if best is None or string.score > best.score:
                best = string
            if best.score >= everything:
                return best
    return best


def _sort_by_distance(thread: Thread, holes: Iterable[int]) -> list[int]:
    side, values = thread.layout.board.holes_per_side, thread.layout.values
    row, column = divmod(thread.last[0], side)

    def remoteness(hole: int) -> tuple[int, int, int]:
        return (hole // side - row) ** 2 + (hole % side - column) ** 2, -values.get(hole, 0), hole

    return sorted(holes, key=remoteness)


def _plant(threads: list[Thread]) -> Iterator[Judgement]:
    for hole in _sort_by_distance(threads[0], threads[0].layout.board.holes):
        for thread in threads:
            with suppress(IllegalMove):
                yield thread.plant(hole)


def _list_next_steps(threads: list[Thread]) -> Iterator[list[Thread]]:
    """For each new peg, nearest first, the best way to reach it on either side."""
    layout = threads[0].layout

    def merit(thread: Thread) -> tuple[int, float]:
        # Rounded, so that mirror images tie on every machine.
        return _sum_values(layout, thread.linked), -round(thread.length_mm, 3)

    for hole in _sort_by_distance(threads[0], layout.values.keys() - {hole for hole, _ in threads[0].stops}):
        ways = [list(_wind(threads, hole, side)) for side in (LEFT, RIGHT)]
        yield [max(way, key=merit) for way in ways if way]


def _wind(threads: list[Thread], hole: int, side: int) -> Iterator[Thread]:
    for thread in threads:
        with suppress(IllegalMove):
            yield thread.wind(hole, side)


def _sum_values(layout: Layout, holes: Iterable[int]) -> int:
    return sum(layout.values[hole] for hole in holes)
