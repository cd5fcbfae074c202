"""PIN away from a table: puzzles, hints, challenges and the editor. The solver is loaded on need."""

from collections.abc import Sequence
from functools import partial
from typing import Annotated, Any, Literal, TypedDict

from fildefer.core.errors import BadInput
from fildefer.core.game import Json
from fildefer.core.operations import Host, Most, Operations, Short
from fildefer.core.slices import Sliced
from fildefer.pin import challenges, puzzles
from fildefer.pin.board import fills
from fildefer.pin.budget import DEFAULT_SECONDS, Budget
from fildefer.pin.challenges import MAX_SCORES, Entry, Score
from fildefer.pin.game import PIN
from fildefer.pin.layout import Layout
from fildefer.pin.scene import LayoutScene, layout_scene
from fildefer.pin.thread import Thread, read_stop

# The next step of a best string that goes on from a player's own.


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
    best, steps = yield from _find_best_ending(threads[0], budget)
    if not steps:
        raise BadInput("no_hint")
    # A string can only lose its chance as it grows, so the last wind that has one is found by bisection.
    keep, lost = 0, len(threads)
    while lost - keep > 1:
        middle = (keep + lost) // 2
        score, ending = yield from _find_best_ending(threads[middle], budget)
        if score == best and ending:
            keep, steps = middle, ending
        else:
            lost = middle
    return {"keep": keep, "next": steps[keep]}


def _find_best_ending(thread: Thread, budget: Budget) -> Sliced[tuple[int, list[str]]]:
    """The best score from here, and that string's steps after the anchor: none if it cannot be planted."""
    from fildefer.pin.solver import search_ending

    solution = yield from search_ending(thread, "anywhere", budget)
    if not solution.proven:
        raise BadInput("no_hint")
    return solution.score, (solution.string or "").split()[1:]


SOLVE_SECONDS = 10.0

operation = OPERATIONS = Operations()


class LayoutView(LayoutScene):
    """A layout as the threading board takes it."""

    board: Any
    fills: dict[int, str]


class PuzzleView(LayoutView):
    id: str
    grade: int
    stars: list[int]
    best: int
    string: str


class Challenge(TypedDict):
    puzzle: PuzzleView
    scores: list[Score]
    code: str


class Solved(TypedDict):
    anchor: str
    best: int
    string: str | None
    proven: bool


class Solutions(TypedDict):
    solutions: list[Solved]


@operation("GET ui/pin/puzzles/{name}", thinks=True)
async def get_puzzle(host: Host, name: str) -> PuzzleView:
    """The puzzle of a date or a number, with its answer."""
    found = await host.think(puzzles.by_id_in_slices, name)
    return draw_puzzle(found)


@operation("POST ui/pin/puzzles/{name}/hint", limit="replays", thinks=True)
async def hint_puzzle(host: Host, name: str, wound: Annotated[list[Short], Most(100)]) -> PuzzleHint:
    """The next step of a best string that begins with as many of these winds as any does."""
    found = await host.think(puzzles.by_id_in_slices, name)
    return await host.think(find_hint, found.layout, tuple(wound))


@operation("POST ui/pin/challenge", limit="replays", thinks=True)
async def open_challenge(host: Host, code: str) -> Challenge:
    """The puzzle and the scores that a link holds."""
    name, rows = await host.compute(challenges.read_challenge, code)
    found = await host.think(puzzles.by_id_in_slices, name)
    scores = await host.compute(challenges.replay_rows, found, rows)
    return {"puzzle": draw_puzzle(found), "scores": scores, "code": code}


@operation("POST ui/pin/puzzles/{name}/challenge", limit="replays", thinks=True)
async def make_challenge(
    host: Host, name: str, entries: Annotated[list[Entry], Most(2 * MAX_SCORES)]
) -> Challenge:
    """These strings' scores, and the link that holds them. The last entry is the sender's."""
    found = await host.think(puzzles.by_id_in_slices, name)
    scores = await host.compute(challenges.rank_entries, found, entries)
    return {"puzzle": draw_puzzle(found), "scores": scores, "code": challenges.write_challenge(found, scores)}


@operation("POST ui/pin/layout", limit="replays")
async def check_layout(host: Host, board: str | Json | None = None, layout: str | None = None) -> LayoutView:
    return await host.compute(lambda: draw_layout(read_layout(board, layout)))


@operation("POST ui/pin/solve", limit="replays", thinks=True)
async def solve(
    host: Host,
    board: str | Json | None = None,
    layout: str | None = None,
    plant: Literal["anywhere", "corner"] = "anywhere",
) -> Solutions:
    read = await host.compute(read_layout, board, layout)
    return {"solutions": await host.think(solve_layout, read, plant, is_final=_are_proven)}


def _are_proven(found: list[Solved]) -> bool:
    return all(each["proven"] for each in found)


def read_layout(board: str | Json | None, text: str | None) -> Layout:
    """A layout as people write it, on a board given as in a record. With no text, the board is empty."""
    read = PIN.board(board)
    return Layout(read) if text is None else Layout.parse(text, read)


def draw_layout(layout: Layout) -> LayoutView:
    return {**layout_scene(layout), "board": layout.board.to_data(), "fills": fills(layout.board)}


def draw_puzzle(found: puzzles.Puzzle) -> PuzzleView:
    return {
        **draw_layout(found.layout),
        "id": found.id,
        "grade": found.grade,
        "stars": list(found.star_scores),
        "best": found.best,
        "string": found.best_string,
    }


def solve_layout(layout: Layout, plant: str) -> Sliced[list[Solved]]:
    """The best string from the layout's anchor, or from each corner if it has none."""
    anchors = layout.board.corners if layout.anchor is None else (layout.anchor,)
    seconds = SOLVE_SECONDS / len(anchors)
    found: list[Solved] = yield [partial(_solve_from, layout, anchor, plant, seconds) for anchor in anchors]
    return found


def _solve_from(layout: Layout, anchor: int, plant: str, seconds: float) -> Sliced[Solved]:
    from fildefer.pin.solver import solve_in_slices

    best = yield from solve_in_slices(layout.with_anchor(anchor), plant=plant, seconds=seconds)
    return {
        "anchor": layout.board.hole_name(anchor),
        "best": best.score,
        "string": best.string,
        "proven": best.proven,
    }
