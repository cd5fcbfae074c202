"""A kit's first sheet: what the game is, what to print and what to bring."""

import functools
from collections.abc import Callable, Sequence

from fildefer.printing import fonts, ornament, prose
from fildefer.printing.booklet import Part, way_title
from fildefer.printing.order import Order
from fildefer.printing.pen import Box, Pen

_CONTENTS_ROW = 6.6


def with_cover(
    order: Order,
    picture: Callable[[Pen, Box], None],
    story: Sequence[str],
    needs: Sequence[str],
    tip: str,
    parts: Sequence[Part],
) -> list[Part]:
    """The parts after a cover that lists them.

    `story` ends the keys of its paragraphs, `needs` are the things to bring, and `tip` goes under them.
    """
    sheet = functools.partial(
        _cover, order, functools.partial(_poster, order, picture, story), needs, tip, parts
    )
    return [Part("print.cover", [sheet], has_heading=False), *parts]


def _cover(
    order: Order,
    draw_poster: Callable[[Pen, Box], None],
    needs: Sequence[str],
    tip: str,
    parts: Sequence[Part],
    pen: Pen,
    area: Box,
) -> None:
    credit, area = area.cut_bottom(9, 1)
    lists, poster = area.cut_bottom(max(60, 10 + _CONTENTS_ROW * len(parts)), 6)
    draw_poster(pen, poster)
    contents, bring = lists.cut_left(lists.width * 0.57, 8)
    rows = prose.Figure(_CONTENTS_ROW * len(parts), functools.partial(_contents, parts))
    prose.column(pen, contents, [prose.Heading(pen.say("print.contents")), rows])
    items = [prose.Text(need, "item") for need in needs]
    prose.column(pen, bring, [prose.Heading(pen.say("print.bring")), *items, prose.Text(tip, "aside")])
    prose.column(pen, credit, [prose.Text(pen.say(f"print.{order.game}.credit"), "aside")], 8)


def _poster(
    order: Order, picture: Callable[[Pen, Box], None], story: Sequence[str], pen: Pen, box: Box
) -> None:
    game = order.game
    ornament.drawing_paper(pen, box)
    ornament.double_rule(pen, box)
    title, rest = box.inset(8).cut_top(27, 5)
    ornament.plate(pen, title)
    pen.rect(title.inset(4.6, 2.4), None, pen.inks.brass if pen.inks.has_colour else pen.inks.ink)
    x, y = title.centre
    pen.label(pen.say(f"game.{game}.name"), (x, y - 2.8), 34, fonts.DISPLAY, pen.inks.on_iron, room=150)
    pen.caps(way_title(order) or pen.say("print.cover.kind"), (x, y + 7), 11, pen.inks.on_iron, room=150)
    art, words = rest.cut_left(rest.width * 0.62, 5)
    picture(pen, art)
    blurb, facts = words.cut_top(words.height - 42)
    blocks = [prose.Text(pen.say(f"print.{game}.story.{part}")) for part in story]
    prose.column(pen, blurb, [prose.Heading(pen.say(f"print.{game}.motto")), *blocks], 11.5, is_centred=True)
    for number, row in enumerate(facts.cut_bottom(30)[0].grid(1, 3, 1.8), 1):
        pen.rect(row, pen.inks.brass_light, pen.inks.brass_dark, 0.3, radius=0.8)
        pen.caps(pen.say(f"print.{game}.fact.{number}"), row.centre, 8, pen.inks.ink, room=row.width - 11)
        for x in (row.x + 2.6, row.right - 2.6):
            ornament.rivet(pen, (x, row.centre[1]), 0.8)


def _contents(parts: Sequence[Part], pen: Pen, box: Box) -> None:
    first = 2
    for part, row in zip(parts, box.grid(1, len(parts)), strict=True):
        last, y = first + len(part.sheets) - 1, row.centre[1]
        pages = str(first) if first == last else f"{first}–{last}"
        pen.label(pages, (row.x + 4.5, y), 10, fonts.DISPLAY, pen.inks.accent, room=9)
        title = pen.label(pen.say(part.key), (row.x + 11, y), 10, fonts.BOLD, align="left")
        copies = pen.say(f"{part.key}.copies")
        used = pen.label(
            copies, (row.right, y), 9, fonts.ITALIC, pen.inks.soft, "right", row.width - title - 18
        )
        dots = [(row.x + 13 + title, y + 1), (row.right - used - 2, y + 1)]
        pen.line(dots, pen.inks.line, 0.3, dash=(0.01, 1.2))
        first = last + 1
