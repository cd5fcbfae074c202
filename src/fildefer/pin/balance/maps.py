"""Figures by hole, on the PIN board."""

from fildefer.analysis.balance.plots import WIDTH, heat, heat_key, heat_range, label, svg
from fildefer.analysis.balance.report import VariantResult
from fildefer.analysis.balance.wording import NO_FIGURE, Wording
from fildefer.core.markup import Markup, tag
from fildefer.pin.board import PinBoard


def draw_map(words: Wording, title: str, result: VariantResult, board: PinBoard, name: str) -> Markup:
    """The board, each hole as dark as its figure is high. Variants share one scale."""
    rows = [row for row in words.report.rows("holes") if row.figure.name == name]
    low, high = heat_range([interval.value for row in rows for interval in row.intervals if interval])
    side = board.holes_per_side
    cell = (WIDTH - 52) / side
    marks = [tag("rect", x=26, y=2, width=cell * side, height=cell * side, rx=10, class_="plate")]
    for hole in board.holes:
        row, column = divmod(hole, side)
        x, y = 26 + cell * (column + 0.5), 2 + cell * (side - row - 0.5)
        if interval := result.interval(name, board.hole_name(hole)):
            share = (interval.value - low) / (high - low)
            hint = tag("title", " ".join([board.hole_name(hole), "·", *words.cell(interval, is_rate=True)]))
            marks.append(tag("circle", hint, cx=x, cy=y, r=0.42 * cell, fill=heat(share)))
            size, kind = min(17, 0.38 * cell), "on-deep" if share > 0.62 else "on-pale"
            value = words.number(100 * interval.value, digits=0)
            marks.append(
                tag("text", value, x=x, y=y + 0.35 * size, font_size=size, text_anchor="middle", class_=kind)
            )
        else:
            marks.append(tag("circle", cx=x, cy=y, r=0.07 * cell, class_="empty"))
        if not row:
            marks.append(label(board.hole_name(hole)[0], x, cell * side + 19))
        if not column:
            marks.append(label(str(row + 1), 18, y + 4, "end"))
    ends = (words.number(end, is_rate=True, digits=0) for end in (low, high))
    return svg(title, cell * side + 50, marks, heat_key(next(ends), next(ends), cell * side + 34))


def text_map(words: Wording, result: VariantResult, board: PinBoard, name: str) -> str:
    """The same in percentages, for a terminal."""
    side = board.holes_per_side
    lines = []
    for row in reversed(range(side)):
        rates = [result.interval(name, board.hole_name(row * side + column)) for column in range(side)]
        cells = [words.number(100 * rate.value, digits=0) if rate else NO_FIGURE for rate in rates]
        lines.append(f"{row + 1:>4}" + "".join(f"{cell:>5}" for cell in cells))
    letters = "".join(f"{board.hole_name(column)[0]:>5}" for column in range(side))
    return "\n".join([*lines, "    " + letters])
