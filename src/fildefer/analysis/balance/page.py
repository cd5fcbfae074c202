"""The report as one HTML file, with no script and nothing to fetch."""

from collections.abc import Iterator
from pathlib import Path

from fildefer.analysis.balance import plots
from fildefer.analysis.balance.report import Report, Row, Section
from fildefer.analysis.balance.wording import LETTERS, Wording
from fildefer.core.markup import Markup, tag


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
    sections = [_section(words, section) for section in report.sections]
    content = (
        [_findings(words), _headlines(words), *sections]
        if any(result.games for result in report.results)
        else []
    )
    footer = tag("footer", words.say("note.comparison" if report.is_comparison else "note.intervals"))
    body = tag("body", header, tag("main", content), footer)
    return f"<!doctype html>\n{tag('html', head, body, lang=lang)}\n"


def _swatch(letter: str) -> Markup:
    return tag("span", letter, class_=f"swatch variant-{letter}")


def _findings(words: Wording) -> Markup:
    items = [tag("li", tag("b", figure), " ", advice) for figure, advice in words.findings()]
    return tag("section", tag("h2", words.say("findings")), tag("ol", items), class_="findings")


def _headlines(words: Wording) -> Markup:
    rows = {row.figure.name: row for row in words.report.rows() if row.figure.of in (None, "0")}
    cards = []
    for row in (rows[name] for name in words.report.balance.HEADLINES if name in rows):
        values = [
            tag(
                "dd",
                _swatch(letter) if words.report.is_comparison else "",
                tag("b", value),
                tag("small", ends),
            )
            for letter, (value, ends) in zip(LETTERS, words.cells(row), strict=False)
        ]
        cards.append(tag("div", tag("dt", words.label(row.figure)), values))
    return tag("dl", cards, class_="headlines")


def _section(words: Wording, section: Section) -> Markup:
    name = section.name
    rows, note = list(words.report.rows(name)), words.note(name)
    table = _table(words, rows) if section.has_table else ""
    figures = list(_plots(words, section, rows))
    return tag(
        "section",
        tag("h2", words.say(f"section.{name}")),
        tag("p", note, class_="note") if note else "",
        tag("div", table, tag("div", figures, class_="plots") if figures else "", class_=f"columns {name}"),
    )


def _table(words: Wording, rows: list[Row]) -> Markup:
    headings = [_swatch(heading) if heading in LETTERS else heading for heading in words.headings()]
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


def _plots(words: Wording, section: Section, rows: list[Row]) -> Iterator[Markup]:
    report = words.report
    if name := section.bar_chart:
        shown = [row for row in rows if row.figure.name == name]
        title, names = words.say(f"plot.{name}"), [_bar_name(words, row) for row in shown]
        fair = 1 / report.variant.main.start.players if section.has_fair_share else None
        yield _figure(title, plots.rate_bars(words, title, shown, names, fair))
    name = section.histogram
    if name and len({value for one in report.results for value, _ in one.distributions.get(name, [])}) > 1:
        title = words.say(f"plot.{name}")
        yield _figure(title, plots.histogram(words, title, name))
    for name in section.maps:
        for letter, one in zip(LETTERS, report.results, strict=False):
            title = words.say(f"map.{name}") + f" ({letter})" * report.is_comparison
            yield _figure(title, report.balance.draw_map(words, title, one, one.start.board, name))


def _bar_name(words: Wording, row: Row) -> str:
    match row.figure.name:
        case "seat_wins":
            return words.say("seat", of=row.figure.of)
        case "skill_wins":
            return words.report.variant.skill.bots[0]
    return str(words.report.balance.subject(words, row.figure))


def _figure(title: str, plot: Markup) -> Markup:
    return tag("figure", plot, tag("figcaption", title))
