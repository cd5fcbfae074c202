"""The report as one HTML file with no script, and its plots as inline SVG, which `page.css` colours."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

from fildefer import text
from fildefer.analysis.balance.report import Report, Row, Section
from fildefer.analysis.balance.wording import LETTERS, Wording
from fildefer.core.markup import Content, Markup, tag

WIDTH = 440
_HEIGHT = 200
_LEFT, _RIGHT, _TOP, _BOTTOM = 46, 14, 18, 26
_MOST_BINS = 36
_PALE, _MIDDLE, _DEEP = (0xF5, 0xE3, 0xAC), (0xD4, 0x8A, 0x3A), (0x6E, 0x1F, 0x14)


def draw_plot(title: str, height: float, *content: Content) -> Markup:
    """A plot of the usual width, with `title` for screen readers."""
    return tag("svg", *content, viewBox=f"0 0 {WIDTH} {height:g}", role="img", aria_label=title)


def draw_label(words: str, x: float, y: float, anchor: str = "middle", kind: str = "tick") -> Markup:
    """Text in a plot. `kind` is its CSS class."""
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
            yield draw_label(words.number(share, is_rate=True, digits=0), _LEFT - 6, y + 4, "end")

    def bar(self, x: float, width: float, share: float, variant: int, title: str) -> Markup:
        top, kind = self.y(share), f"variant-{LETTERS[variant]}"
        return tag("rect", tag("title", title), x=x, y=top, width=width, height=self.y(0) - top, class_=kind)


def _draw_rate_bars(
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
        marks.append(draw_label(name, centre, _HEIGHT - 8, kind="name"))
        for variant, interval in enumerate(row.intervals):
            if interval:
                x = centre + width * (variant - (count - 1) / 2)
                low, high = axis.y(interval.low), axis.y(interval.high)
                hint = " ".join(words.cell(interval, is_rate=True))
                marks.append(axis.bar(x - width / 2 + 1, width - 2, interval.value, variant, hint))
                whisker = f"M{x - 4:.1f} {low:.1f}h8m-4 0V{high:.1f}m-4 0h8"
                marks.append(tag("path", d=whisker, class_="whisker"))
                marks.append(
                    draw_label(words.number(100 * interval.value, digits=0), x, high - 5, kind="value")
                )
    if fair is not None:
        line = tag("line", x1=_LEFT, x2=WIDTH - _RIGHT, y1=axis.y(fair), y2=axis.y(fair), class_="fair")
        marks.insert(0, line)
    return draw_plot(title, _HEIGHT, marks)


def _draw_histogram(words: Wording, title: str, name: str) -> Markup:
    """The distribution called `name`, with the variants side by side."""
    samples = [result.distributions.get(name, []) for result in words.report.results]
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
                draw_label(text.number(words.lang, index * width), x + slot / 2 * (width == 1), _HEIGHT - 8)
            )
    return draw_plot(title, _HEIGHT, marks)


def pick_heat(share: float) -> str:
    """The colour of a share from 0 (pale) to 1 (deep)."""
    start, end, along = (_PALE, _MIDDLE, 2 * share) if share < 0.5 else (_MIDDLE, _DEEP, 2 * share - 1)
    return "#" + "".join(f"{round(a + (b - a) * along):02x}" for a, b in zip(start, end, strict=True))


def draw_heat_key(low: str, high: str, y: float) -> Iterator[Markup]:
    """The legend of `heat`, with a label at each end."""
    left, steps, step = WIDTH / 2 - 72, 9, 16
    for index in range(steps):
        yield tag(
            "rect", x=left + index * step, y=y, width=step, height=10, fill=pick_heat(index / (steps - 1))
        )
    yield draw_label(low, left - 8, y + 9, "end")
    yield draw_label(high, left + steps * step + 8, y + 9, "start")


def find_heat_range(values: Sequence[float]) -> tuple[float, float]:
    """The values that get the palest and the deepest colour, which are never equal."""
    low, high = min(values, default=0.0), max(values, default=1.0)
    return low, max(high, low + 0.01)


def render_page(report: Report, lang: str) -> str:
    """The whole HTML document."""
    words = Wording(report, lang)
    head = tag(
        "head",
        tag("meta", charset="utf-8"),
        tag("meta", name="viewport", content="width=device-width, initial-scale=1"),
        tag(
            "meta",
            http_equiv="Content-Security-Policy",
            content="default-src 'none'; style-src 'unsafe-inline'",
        ),
        tag("title", f"{words.title} · {words.say('title')}"),
        tag("style", Markup(Path(__file__).with_suffix(".css").read_text("utf-8"))),
    )
    header = tag(
        "header",
        tag("p", f"Fil de Fer · {words.say('title')}", class_="kicker"),
        tag("h1", words.title),
        (tag("p", line) for line in words.introduction()),
    )
    sections = [_draw_section(words, section) for section in report.sections]
    content = (
        [_draw_findings(words), _draw_headlines(words), *sections]
        if any(result.games for result in report.results)
        else []
    )
    footer = tag("footer", words.say("note.comparison" if report.is_comparison else "note.intervals"))
    body = tag("body", header, tag("main", content), footer)
    return f"<!doctype html>\n{tag('html', head, body, lang=lang)}\n"


def _draw_swatch(letter: str) -> Markup:
    return tag("span", letter, class_=f"swatch variant-{letter}")


def _draw_findings(words: Wording) -> Markup:
    items = [tag("li", tag("b", figure), " ", advice) for figure, advice in words.findings()]
    return tag("section", tag("h2", words.say("findings")), tag("ol", items), class_="findings")


def _draw_headlines(words: Wording) -> Markup:
    rows = {row.figure.name: row for row in words.report.rows() if row.figure.of in (None, "0")}
    cards = []
    for row in (rows[name] for name in words.report.balance.HEADLINES if name in rows):
        values = [
            tag(
                "dd",
                _draw_swatch(letter) if words.report.is_comparison else "",
                tag("b", value),
                tag("small", ends),
            )
            for letter, (value, ends) in zip(LETTERS, words.cells(row), strict=False)
        ]
        cards.append(tag("div", tag("dt", words.label(row.figure)), values))
    return tag("dl", cards, class_="headlines")


def _draw_section(words: Wording, section: Section) -> Markup:
    name = section.name
    rows, note = list(words.report.rows(name)), words.note(name)
    table = _draw_table(words, rows) if section.has_table else ""
    figures = list(_draw_plots(words, section, rows))
    return tag(
        "section",
        tag("h2", words.say(f"section.{name}")),
        tag("p", note, class_="note") if note else "",
        tag("div", table, tag("div", figures, class_="plots") if figures else "", class_=f"columns {name}"),
    )


def _draw_table(words: Wording, rows: list[Row]) -> Markup:
    headings = [_draw_swatch(heading) if heading in LETTERS else heading for heading in words.headings()]
    head = (
        tag("thead", tag("tr", tag("td"), (tag("th", h, scope="col") for h in headings))) if headings else ""
    )
    lines = []
    for row in rows:
        cells = [
            tag("td", tag("b", "* " * (column == 2 and row.differs) + value), " ", tag("small", ends))
            for column, (value, ends) in enumerate(words.cells(row))
        ]
        heading = tag("th", words.label(row.figure), scope="row")
        lines.append(tag("tr", heading, cells, class_="differs" if row.differs else ""))
    return tag("table", head, tag("tbody", lines), class_="comparison" if headings else "single")


def _draw_plots(words: Wording, section: Section, rows: list[Row]) -> Iterator[Markup]:
    report = words.report
    if name := section.bar_chart:
        shown = [row for row in rows if row.figure.name == name]
        title, names = words.say(f"plot.{name}"), [_name_bar(words, row) for row in shown]
        fair = 1 / report.variant.main.start.players if section.has_fair_share else None
        yield _draw_figure(title, _draw_rate_bars(words, title, shown, names, fair))
    name = section.histogram
    if name and len({value for one in report.results for value, _ in one.distributions.get(name, [])}) > 1:
        title = words.say(f"plot.{name}")
        yield _draw_figure(title, _draw_histogram(words, title, name))
    for name in section.maps:
        for letter, one in zip(LETTERS, report.results, strict=False):
            title = words.say(f"map.{name}") + f" ({letter})" * report.is_comparison
            yield _draw_figure(title, report.balance.draw_map(words, title, one, one.start.board, name))


def _name_bar(words: Wording, row: Row) -> str:
    match row.figure.name:
        case "seat_wins":
            return words.say("seat", of=row.figure.of)
        case "skill_wins":
            return words.report.variant.skill.bots[0]
    return str(words.report.balance.subject(words, row.figure))


def _draw_figure(title: str, plot: Markup) -> Markup:
    return tag("figure", plot, tag("figcaption", title))
