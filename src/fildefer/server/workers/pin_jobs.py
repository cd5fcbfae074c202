"""PIN away from a table: its puzzles and its layout editor. Importing this does not load the solver."""

from functools import partial

from fildefer.core.game import Json
from fildefer.core.slices import Sliced
from fildefer.pin import puzzles
from fildefer.pin.colours import fills
from fildefer.pin.game import PIN
from fildefer.pin.layout import Layout
from fildefer.pin.scene import layout_scene

SOLVE_SECONDS = 10.0


def read_layout(board: str | Json | None, text: str | None) -> Layout:
    """A layout as people write it, on a board given as in a record. With no text, the board is empty."""
    read = PIN.board(board)
    return Layout(read) if text is None else Layout.parse(text, read)


def drawn(layout: Layout) -> Json:
    """A layout as the browser's threading board takes it."""
    return {"board": layout.board.to_data(), "fills": fills(layout.board), **layout_scene(layout)}


def puzzle(name: str) -> Sliced[Json]:
    """The puzzle of this date or number, drawn, with its answer."""
    found = yield from puzzles.by_id_in_slices(name)
    return drawn(found.layout) | {
        "id": found.id,
        "grade": found.grade,
        "stars": found.star_scores,
        "best": found.best,
        "string": found.best_string,
    }


def solutions(layout: Layout, plant: str) -> Sliced[list[Json]]:
    """The best string from the layout's anchor, or from each corner if it has none."""
    anchors = layout.board.corners if layout.anchor is None else (layout.anchor,)
    seconds = SOLVE_SECONDS / len(anchors)
    found: list[Json] = yield [partial(_solution, layout, anchor, plant, seconds) for anchor in anchors]
    return found


def _solution(layout: Layout, anchor: int, plant: str, seconds: float) -> Sliced[Json]:
    from fildefer.pin.solver import solve_in_slices

    best = yield from solve_in_slices(layout.with_anchor(anchor), plant=plant, seconds=seconds)
    return {
        "anchor": layout.board.hole_name(anchor),
        "best": best.score,
        "string": best.string,
        "proven": best.proven,
    }
