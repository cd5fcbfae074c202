"""PIN's `GamePuzzles`. A puzzle's size is its number of pegs, and an answer is a string."""

from fildefer.core.errors import Refusal
from fildefer.core.game import Json
from fildefer.core.puzzles import Posed
from fildefer.core.slices import Sliced
from fildefer.pin import thread
from fildefer.pin.operations import draw_layout, read_layout
from fildefer.pin.puzzles import from_seed_in_slices


def pose(seed: str, size: int) -> Sliced[Posed]:
    found = yield from from_seed_in_slices(seed, size)
    return Posed(str(found.layout), found.star_scores[0], found.best, found.best_string)


def draw(picture: str) -> Json:
    return dict(draw_layout(read_layout("classic", picture)))


def judge(picture: str, answer: str) -> tuple[str, int]:
    layout = read_layout("classic", picture)
    judged = thread.judge(layout, answer)
    if layout.anchor is not None and judged.string.split()[0] != layout.board.hole_name(layout.anchor):
        raise Refusal("race_wrong_anchor", hole=layout.board.hole_name(layout.anchor))
    return judged.string, judged.score
