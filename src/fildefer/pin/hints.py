"""The next step of a best string that goes on from a player's own."""

from collections.abc import Sequence
from typing import TypedDict

from fildefer.core.errors import BadInput
from fildefer.core.slices import Sliced
from fildefer.pin.budget import DEFAULT_SECONDS, Budget
from fildefer.pin.layout import Layout
from fildefer.pin.thread import Thread, read_stop


class PuzzleHint(TypedDict):
    keep: int
    """How many of the player's winds begin some best string. The others must be unwound."""
    next: str
    """What follows those winds in that string: a peg and its side, such as `c4L`, or the hole to end in."""


def find_hint(layout: Layout, wound: Sequence[str]) -> Sliced[PuzzleHint]:
    """The hint for a string that has made these winds from the layout's anchor. It is proven, or refused."""
    from fildefer.pin.search import load_kernels  # Loads Numba.

    if layout.anchor is None:
        raise BadInput("no_anchor")
    threads = [Thread(layout, layout.anchor)]
    for word in wound:
        threads.append(threads[-1].wind(*read_stop(layout, word)))
    load_kernels()
    budget = Budget(3 * DEFAULT_SECONDS)
    best, steps = yield from _best_ending(threads[0], budget)
    if not steps:
        raise BadInput("no_hint")
    # A string can only lose its chance as it grows, so the last wind that has one is found by bisection.
    keep, lost = 0, len(threads)
    while lost - keep > 1:
        middle = (keep + lost) // 2
        score, ending = yield from _best_ending(threads[middle], budget)
        if score == best and ending:
            keep, steps = middle, ending
        else:
            lost = middle
    return {"keep": keep, "next": steps[keep]}


def _best_ending(thread: Thread, budget: Budget) -> Sliced[tuple[int, list[str]]]:
    """The best score from here, and that string's steps after the anchor: none if it cannot be planted."""
    from fildefer.pin.solver import search_ending

    solution = yield from search_ending(thread, "anywhere", budget)
    if not solution.proven:
        raise BadInput("no_hint")
    return solution.score, (solution.string or "").split()[1:]
