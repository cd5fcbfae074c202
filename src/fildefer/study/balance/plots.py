"""The report's plots, as inline SVG. `page.css` colours them."""

import itertools
import math
from collections import Counter
from collections.abc import Iterator, Sequence

from fildefer import text
from fildefer.markup import Content, Markup, tag
from fildefer.pin.board import PinBoard
from fildefer.study.balance.figures import kind_name
from fildefer.study.balance.report import Findings, Row
from fildefer.study.balance.wording import LETTERS, Wording
from fildefer.tour.board import TourBoard
from fildefer.tour.builds import kind_of

WIDTH = 440
_HEIGHT = 200
_LEFT, _RIGHT, _TOP, _BOTTOM = 46, 14, 18, 26
_MOST_BINS = 36
_PALE, _MIDDLE, _DEEP = (0xF5, 0xE3, 0xAC), (0xD4, 0x8A, 0x3A), (0x6E, 0x1F, 0x14)


def _svg(title: str, height: float, *content: Content) -> Markup:
    return tag("svg", *content, viewBox=f"0 0 {WIDTH} {height:g}", role="img", aria_label=title)


def _label(words: str, x: float, y: float, anchor: str = "middle", kind: str = "tick") -> Markup:
    return tag("text", words, x=x, y=y, text_anchor=anchor, class_=kind)


def _round_step(span: float, most_steps: int) -> float:
    """The least of 1, 2 or 5 times a power of ten that covers `span` in so many steps."""
    least = span / most_steps
    power: float = 10.0 ** math.floor(math.log10(least))
    return next(factor * power for factor in (1, 2, 5, 10) if factor * power >= least * (1 - 1e-9))


class _Shares:
    """A vertical axis of percentages, from 0."""

    def __init__(self, highest: float) -> None:
        self.step = _round_step(max(highest, 0.04), 5)
        self.steps = max(1, math.ceil(highest / self.step - 1e-9))

    def y(self, share: float) -> float:
        return _HEIGHT - _BOTTOM - share / (self.step * self.steps) * (_HEIGHT - _BOTTOM - _TOP)

    def grid(self, words: Wording) -> Iterator[Markup]:
        for share in (index * self.step for index in range(self.steps + 1)):
            y = self.y(share)
            yield tag("line", x1=_LEFT, x2=WIDTH - _RIGHT, y1=y, y2=y, class_="grid" if share else "axis")
            yield _label(words.number(share, is_rate=True, digits=0), _LEFT - 6, y + 4, "end")

    def bar(self, x: float, width: float, share: float, variant: int, title: str) -> Markup:
        top, kind = self.y(share), f"variant-{LETTERS[variant]}"
        return tag("rect", tag("title", title), x=x, y=top, width=width, height=self.y(0) - top, class_=kind)


def rate_bars(
    words: Wording, title: str, rows: Sequence[Row], names: Sequence[str], fair: float | None
) -> Markup:
    """A bar for each row and variant, with its interval, and a line at the `fair` share."""
    intervals = [interval for row in rows for interval in row.intervals if interval]
    axis = _Shares(max([interval.high for interval in intervals] + [fair or 0]))
    slot = (WIDTH - _LEFT - _RIGHT) / len(rows)
    marks = list(axis.grid(words))
    for index, (row, name) in enumerate(zip(rows, names, strict=True)):
        centre, count = _LEFT + slot * (index + 0.5), len(row.intervals)
        width = min(56, 0.78 * slot / count)
        marks.append(_label(name, centre, _HEIGHT - 8, kind="name"))
        for variant, interval in enumerate(row.intervals):
            if interval:
                x = centre + width * (variant - (count - 1) / 2)
                low, high = axis.y(interval.low), axis.y(interval.high)
                hint = " ".join(words.cell(interval, is_rate=True))
                marks.append(axis.bar(x - width / 2 + 1, width - 2, interval.value, variant, hint))
                whisker = f"M{x - 4:.1f} {low:.1f}h8m-4 0V{high:.1f}m-4 0h8"
                marks.append(tag("path", d=whisker, class_="whisker"))
                marks.append(_label(words.number(100 * interval.value, digits=0), x, high - 5, kind="value"))
    if fair is not None:
        line = tag("line", x1=_LEFT, x2=WIDTH - _RIGHT, y1=axis.y(fair), y2=axis.y(fair), class_="fair")
        marks.insert(0, line)
    return _svg(title, _HEIGHT, marks)


def histogram(words: Wording, title: str, name: str) -> Markup:
    samples = [findings.distributions.get(name, []) for findings in words.report.findings]
    values = [value for sample in samples for value, _ in sample]
    width = max(1, round(_round_step(max(values) - min(values) + 1, _MOST_BINS)))
    bins = range(int(min(values) // width) - (min(values) >= width), int(max(values) // width) + 2)
    shares: list[dict[int, float]] = []
    for sample in samples:
        counts: Counter[int] = Counter()
        for value, count in sample:
            counts[int(value // width)] += count
        shares.append({index: count / counts.total() for index, count in counts.items()})
    axis = _Shares(max(share for one in shares for share in one.values()))
    slot = (WIDTH - _LEFT - _RIGHT) / len(bins)
    every = max(1, round(_round_step(len(bins) * width, 9) / width))
    marks = list(axis.grid(words))
    for place, index in enumerate(bins):
        x, bar = _LEFT + slot * place, 0.88 * slot / len(shares)
        for variant, one in enumerate(shares):
            if index in one:
                hint = words.number(one[index], is_rate=True)
                marks.append(axis.bar(x + 0.06 * slot + variant * bar, bar, one[index], variant, hint))
        if index % every == 0:
            marks.append(
                _label(text.number(words.lang, index * width), x + slot / 2 * (width == 1), _HEIGHT - 8)
            )
    return _svg(title, _HEIGHT, marks)


def _heat(share: float) -> str:
    start, end, along = (_PALE, _MIDDLE, 2 * share) if share < 0.5 else (_MIDDLE, _DEEP, 2 * share - 1)
    return "#" + "".join(f"{round(a + (b - a) * along):02x}" for a, b in zip(start, end, strict=True))


def _heat_key(low: str, high: str, y: float) -> Iterator[Markup]:
    left, steps, step = WIDTH / 2 - 72, 9, 16
    for index in range(steps):
        yield tag("rect", x=left + index * step, y=y, width=step, height=10, fill=_heat(index / (steps - 1)))
    yield _label(low, left - 8, y + 9, "end")
    yield _label(high, left + steps * step + 8, y + 9, "start")


def _scale(values: Sequence[float]) -> tuple[float, float]:
    low, high = min(values, default=0.0), max(values, default=1.0)
    return low, max(high, low + 0.01)


def tower(words: Wording, title: str, findings: Findings, board: TourBoard) -> Markup:
    """The sheet, each bar as dark as its kind waits long. Variants share one scale."""
    waits = [row for row in words.report.rows("bars") if row.figure.name == "bar_wait"]
    low, high = _scale([interval.value for row in waits for interval in row.intervals if interval])
    xs, ys = zip(*itertools.chain.from_iterable((bar.start, bar.end) for bar in board.bars), strict=True)
    scale = (WIDTH - 40) / max(max(xs) - min(xs), max(ys) - min(ys))
    bars, sizes = [], []
    for number, bar in enumerate(board.bars, 1):
        figure = findings.figures["bar_wait", kind_name(kind_of(bar))]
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
                stroke=_heat((wait - low) / (high - low)),
                class_="bar",
            )
        )
        sizes.append(tag("circle", cx=(x1 + x2) / 2, cy=(y1 + y2) / 2, r=7.5, class_="plate"))
        sizes.append(_label(str(bar.size), (x1 + x2) / 2, (y1 + y2) / 2 + 4, kind="size"))
    bottom = 16 + (max(ys) - min(ys)) * scale + 24
    return _svg(title, bottom + 16, bars, sizes, _heat_key(words.number(low), words.number(high), bottom))


def holes(words: Wording, title: str, findings: Findings, board: PinBoard, name: str) -> Markup:
    """The board, each hole as dark as its figure is high. Variants share one scale."""
    rows = [row for row in words.report.rows("holes") if row.figure.name == name]
    low, high = _scale([interval.value for row in rows for interval in row.intervals if interval])
    side = board.holes_per_side
    cell = (WIDTH - 52) / side
    marks = [tag("rect", x=26, y=2, width=cell * side, height=cell * side, rx=10, class_="plate")]
    for hole in board.holes:
        row, column = divmod(hole, side)
        x, y = 26 + cell * (column + 0.5), 2 + cell * (side - row - 0.5)
        if interval := findings.interval(name, board.hole_name(hole)):
            share = (interval.value - low) / (high - low)
            hint = tag("title", " ".join([board.hole_name(hole), "·", *words.cell(interval, is_rate=True)]))
            marks.append(tag("circle", hint, cx=x, cy=y, r=0.42 * cell, fill=_heat(share)))
            size, kind = min(17, 0.38 * cell), "on-deep" if share > 0.62 else "on-pale"
            value = words.number(100 * interval.value, digits=0)
            marks.append(
                tag("text", value, x=x, y=y + 0.35 * size, font_size=size, text_anchor="middle", class_=kind)
            )
        else:
            marks.append(tag("circle", cx=x, cy=y, r=0.07 * cell, class_="empty"))
        if not row:
            marks.append(_label(board.hole_name(hole)[0], x, cell * side + 19))
        if not column:
            marks.append(_label(str(row + 1), 18, y + 4, "end"))
    ends = (words.number(end, is_rate=True, digits=0) for end in (low, high))
    return _svg(title, cell * side + 50, marks, _heat_key(next(ends), next(ends), cell * side + 34))
