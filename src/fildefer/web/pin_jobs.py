"""PIN away from a table: what `pin_routes` has a worker do. Only the calls load the solver."""

from fildefer import pin
from fildefer.game import Json
from fildefer.pin import puzzles
from fildefer.pin.colours import fills
from fildefer.pin.layout import Layout
from fildefer.pin.scene import layout_scene

SOLVE_SECONDS = 10.0


def drawn(layout: Layout) -> Json:
    """A layout as the browser's threading board takes it."""
    return {"board": layout.board.to_data(), "fills": fills(layout.board), **layout_scene(layout)}


def puzzle(name: str) -> Json:
    found = puzzles.by_id(name)
    return drawn(found.layout) | {
        "id": found.id,
        "grade": found.grade,
        "stars": found.star_scores,
        "best": found.best,
        "string": found.best_string,
    }


def solutions(layout: Layout, plant: str) -> list[Json]:
    """The best string from the layout's anchor, or from each corner if it has none."""
    anchors = layout.board.corners if layout.anchor is None else (layout.anchor,)
    return [
        _solution(layout.with_anchor(anchor), anchor, plant, SOLVE_SECONDS / len(anchors))
        for anchor in anchors
    ]


def _solution(layout: Layout, anchor: int, plant: str, seconds: float) -> Json:
    best = pin.solve(layout, plant=plant, seconds=seconds)
    return {
        "anchor": layout.board.hole_name(anchor),
        "best": best.score,
        "string": best.string,
        "proven": best.proven,
    }
