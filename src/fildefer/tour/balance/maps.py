"""Figures by kind of bar, on the tower."""

import itertools

from fildefer.analysis.balance.plots import WIDTH, heat, heat_key, heat_range, label, svg
from fildefer.analysis.balance.report import VariantResult
from fildefer.analysis.balance.wording import Wording
from fildefer.core.markup import Markup, tag
from fildefer.tour.board import TourBoard
from fildefer.tour.builds import kind_of


def kind_name(kind: int) -> str:
    """`3` for a bar of size 3, and `3h` if it is horizontal."""
    return f"{kind // 2}{'h' * (kind % 2)}"


def draw_map(words: Wording, title: str, result: VariantResult, board: TourBoard, name: str) -> Markup:
    """The sheet, each bar as dark as its kind waits long. Variants share one scale."""
    waits = [row for row in words.report.rows("bars") if row.figure.name == name]
    low, high = heat_range([interval.value for row in waits for interval in row.intervals if interval])
    xs, ys = zip(*itertools.chain.from_iterable((bar.start, bar.end) for bar in board.bars), strict=True)
    scale = (WIDTH - 40) / max(max(xs) - min(xs), max(ys) - min(ys))
    bars, sizes = [], []
    for number, bar in enumerate(board.bars, 1):
        figure = result.figures[name, kind_name(kind_of(bar))]
        (x1, y1), (x2, y2) = (
            (WIDTH / 2 + (x - (min(xs) + max(xs)) / 2) * scale, 16 + (max(ys) - y) * scale)
            for x, y in (bar.start, bar.end)
        )
        wait = figure.interval.value if figure.interval else low
        hint = tag("title", f"{number} · {words.label(figure)} · {words.number(wait)}")
        bars.append(tag("line", x1=x1, y1=y1, x2=x2, y2=y2, class_="bar-edge"))
        bars.append(
            tag(
                "line",
                hint,
                x1=x1,
                y1=y1,
                x2=x2,
                y2=y2,
                stroke=heat((wait - low) / (high - low)),
                class_="bar",
            )
        )
        sizes.append(tag("circle", cx=(x1 + x2) / 2, cy=(y1 + y2) / 2, r=7.5, class_="plate"))
        sizes.append(label(str(bar.size), (x1 + x2) / 2, (y1 + y2) / 2 + 4, kind="size"))
    bottom = 16 + (max(ys) - min(ys)) * scale + 24
    return svg(title, bottom + 16, bars, sizes, heat_key(words.number(low), words.number(high), bottom))
