"""PIN away from a table: puzzles, challenges and the editor. Importing this does not load the solver."""

from functools import partial
from typing import Annotated, Any, Literal, TypedDict

from fildefer.core.game import Json
from fildefer.core.operations import Host, Most, Operations, Short
from fildefer.core.slices import Sliced
from fildefer.pin import challenges, puzzles
from fildefer.pin.board import fills
from fildefer.pin.challenges import MAX_SCORES, Entry, Score
from fildefer.pin.game import PIN
from fildefer.pin.hints import PuzzleHint, find_hint
from fildefer.pin.layout import Layout
from fildefer.pin.scene import LayoutScene, layout_scene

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
