"""A position of La Tour Majestueuse in text."""

from fildefer.tour.board import Point
from fildefer.tour.dice import pool_of
from fildefer.tour.picture import measure
from fildefer.tour.rules import TourState
from fildefer.tour.tokens import TOKENS

_MOST_COLUMNS, _MOST_ROWS = 72, 32
_ROWS_A_SQUARE = 1.3
# A character is about twice as tall as wide, and the sheet is widened a little more to fit its labels.
_COLUMNS_A_ROW = 2.8


def lines(state: TourState, turn: str) -> list[str]:
    """The round, the dice, each seat and the free bars. `turn` says who is to move."""
    struck = ", has struck" if state.has_struck else ""
    lines = [f"round {state.round}, {state.idle_rounds} idle, {turn}{struck}"]
    if state.to_move is not None:
        groups = " ".join(str(face) * count for face, count in enumerate(state.groups, 1) if count)
        pool = "+".join(map(str, pool_of(state.dice))) if state.pool else "-"
        has_built = sum(state.groups) + len(pool_of(state.dice)) < sum(state.dice)
        lines.append(f"groups {groups or '-'}, pool {pool}" + (", a bar built this round" * has_built))
    for seat, score in enumerate(state.scores):
        facts = [f"score {score:g}", f"rivets {state.rivets[seat]}", f"bars {_bars(state, seat)}"]
        facts += [f"most {t.name}" for t, holder in zip(TOKENS, state.tokens, strict=True) if holder == seat]
        facts += ["on strike"] * state.on_strike[seat]
        facts += [] if state.strikes_left is None else [f"strikes left {state.strikes_left[seat]}"]
        lines.append(f"seat {seat}: {', '.join(facts)}")
    return [*lines, f"free: {_bars(state, None)}"]


def _bars(state: TourState, owner: int | None) -> str:
    """Each as its number and size: `7(3h)` is bar 7, of size 3 and horizontal."""
    bars = [
        f"{index + 1}({bar.size}{'h' * bar.is_horizontal})"
        for index, bar in enumerate(state.board.bars)
        if state.owners[index] == owner
    ]
    return " ".join(bars) or "-"


def sheet(state: TourState) -> list[str]:
    """The tower in characters. A bar bears its number, if there is room, and a built one its seat: `7:0`."""
    board = state.board
    left, bottom, width, height, square = measure(board)
    rows_a_unit = _ROWS_A_SQUARE / max(
        square,
        _ROWS_A_SQUARE * height / _MOST_ROWS,
        _ROWS_A_SQUARE * _COLUMNS_A_ROW * width / _MOST_COLUMNS,
    )

    def cell(point: Point) -> tuple[int, int]:
        across, up = (point[0] - left) * rows_a_unit, (point[1] - bottom) * rows_a_unit
        return round(across * _COLUMNS_A_ROW), round(up)

    paths = [_path(cell(bar.start), cell(bar.end)) for bar in board.bars]
    cells: dict[tuple[int, int], str] = {}
    for path, owner in zip(paths, state.owners, strict=True):
        cells |= dict.fromkeys(path, _stroke(path) if owner is None else "#")
    cells |= {path[end]: "+" for path in paths for end in (0, -1)}
    taken = {at for at, mark in cells.items() if mark == "+"}
    for number, (path, owner) in enumerate(zip(paths, state.owners, strict=True), 1):
        label = str(number) if owner is None else f"{number}:{owner}"
        for index in sorted(range(len(path)), key=lambda index: abs(2 * index - len(path) + 1)):
            x, y = path[index][0] - len(label) // 2, path[index][1]
            span = [(x + offset, y) for offset in range(len(label))]
            if taken.isdisjoint(span):
                cells |= dict(zip(span, label, strict=True))
                taken |= {(x - 1, y), *span, (x + len(label), y)}
                break
    xs, ys = (range(min(axis), max(axis) + 1) for axis in zip(*cells, strict=True))
    return ["".join(cells.get((x, y), " ") for x in xs).rstrip() for y in reversed(ys)]


def _path(start: tuple[int, int], end: tuple[int, int]) -> list[tuple[int, int]]:
    """One cell a row, or every cell of a bar that is nearly level."""
    across, up = end[0] - start[0], end[1] - start[1]
    steps = max(abs(across) if abs(across) > 4 * abs(up) else abs(up), 1)
    return [
        (start[0] + round(across * n / steps), start[1] + round(up * n / steps)) for n in range(steps + 1)
    ]


def _stroke(path: list[tuple[int, int]]) -> str:
    across, up = path[-1][0] - path[0][0], path[-1][1] - path[0][1]
    if abs(across) > 4 * abs(up):
        return "-"
    return "|" if 2 * abs(across) < abs(up) else "/" if across * up > 0 else "\\"
