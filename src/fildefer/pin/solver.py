"""The best string on a layout."""

import random
from dataclasses import dataclass

from fildefer.core.errors import BadInput, IllegalMove
from fildefer.core.fields import Field
from fildefer.core.slices import Sliced, finish
from fildefer.pin.budget import DEFAULT_SECONDS, MAX_SECONDS, Budget
from fildefer.pin.by_eye import HURRIED, thread_by_eye
from fildefer.pin.layout import Layout
from fildefer.pin.search import Search, load_kernels
from fildefer.pin.thread import Thread, check_plant_rule


@dataclass(frozen=True)
class Solution:
    """`proven` says that no string scores more. `string` is None if none was found that can be planted."""

    score: int
    string: str | None
    proven: bool


def solve(
    layout: Layout, anchor: str | None = None, plant: str = "anywhere", seconds: float = DEFAULT_SECONDS
) -> Solution:
    """The best string from a corner, such as `"a1"`, or else from the layout's own anchor.

    After `seconds`, not counting the loading of the kernels, it gives its best so far, unproven.
    """
    return finish(solve_in_slices(layout, anchor, plant, seconds))


def solve_in_slices(
    layout: Layout, anchor: str | None = None, plant: str = "anywhere", seconds: float = DEFAULT_SECONDS
) -> Sliced[Solution]:
    """`solve` as a sliced job."""
    if not isinstance(layout, Layout):
        raise BadInput("not_a_layout")
    check_plant_rule(plant)
    Field(seconds, "seconds").number(0, MAX_SECONDS)
    thread = Thread(layout, _corner(layout, anchor))
    load_kernels()
    return (yield from search_ending(thread, plant, Budget(seconds)))


def search_ending(thread: Thread, rule: str, budget: Budget, width: int | None = None) -> Sliced[Solution]:
    """The best string that begins as `thread` does; with a `width`, only the best of one such beam."""
    search = Search(thread, rule, budget.share(0.9))
    if width is None:
        yield from search.prove()
    else:
        yield from search.sketch(width)
    if not search.is_proven and not search.has_beamed:
        # The budget ran out before the first beam ended, so the search may have no good string.
        quick = yield from thread_by_eye(thread, rule, HURRIED, random.Random(0), budget)
        if quick and (search.string is None or quick.score > search.score):
            return Solution(quick.score, quick.string, proven=False)
    return Solution(search.score, search.string, search.is_proven)


def search_corners(
    layout: Layout, rule: str, budget: Budget, width: int | None = None
) -> Sliced[dict[int, Solution]]:
    """The best string from each corner, within one budget."""
    corners, best = layout.board.corners, {}
    for done, corner in enumerate(corners):
        share = budget.share(1 / (len(corners) - done))
        best[corner] = yield from search_ending(Thread(layout, corner), rule, share, width)
    return best


def _corner(layout: Layout, anchor: str | None) -> int:
    board = layout.board
    if anchor is None:
        if layout.anchor is None:
            raise BadInput("no_anchor")
        return layout.anchor
    try:
        hole = board.hole(anchor)
    except IllegalMove as refusal:
        raise BadInput(refusal.code, **refusal.params).at(field="anchor") from None
    if hole not in board.corners:
        raise BadInput("anchor_not_corner", hole=board.hole_name(hole)).at(field="anchor")
    return hole
