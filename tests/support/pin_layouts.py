"""PIN boards and layouts for the tests of the solver, the bots and the review."""

from fildefer.pin import Layout
from fildefer.pin.game import PIN
from support import vectors


def odd_board(side, string, diameter=8, pegs=((1, 1),), pitch=30):
    """A checked board. `pegs` are (value, count) pairs."""
    return PIN.board(
        PIN.board().to_data()
        | {
            "name": "odd",
            "width_mm": side * pitch,
            "holes_per_side": side,
            "pitch_mm": pitch,
            "peg_diameter_mm": diameter,
            "string_mm": string,
            "pegs": [{"colour": f"c{value}", "value": value, "count": count} for value, count in pegs],
        }
    )


def largest_board():
    return odd_board(26, 3000, pegs=[(value, 10) for value in (1, 2, 4, 5, 8, 9)])


def scattered(board, rng):
    """All the board's pegs and an anchor, at random."""
    values = [kind.value for kind in board.pegs for _ in range(kind.count)]
    holes = rng.sample([hole for hole in board.holes if hole not in board.corners], len(values))
    return Layout(board, tuple(sorted(zip(holes, values, strict=True))), rng.choice(board.corners))


def known_layout(line=0):
    """A full layout of the standard board, and its best score."""
    vector = vectors.load("pin_best")[line]
    return Layout.parse("\n".join(vector["layout"])), vector["best"]


def laid_out(layout, **options):
    """The position once a layout's pegs are placed, with the anchor still to choose."""
    state = PIN.start(2, options, layout.board)
    for hole, value in layout.pegs:
        state = state.play(f"place {value} {layout.board.hole_name(hole)}")
    return state
