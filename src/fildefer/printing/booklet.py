"""A kit as numbered sheets, each with its heading and an engineer's title block, after a cover."""

import functools
import io
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Protocol, TypeVar

from reportlab import rl_config
from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas

from fildefer import text
from fildefer.core.slices import Sliced
from fildefer.printing import fonts, ornament, prose
from fildefer.printing.order import PAPERS_MM, Order
from fildefer.printing.pen import COLOUR, INK_SAVING, Box, Pen
from fildefer.registry import game_named

rl_config.useA85 = 0  # Streams in ASCII would make each file a quarter larger.

MARGIN = 10.0
_FOOT = 5.5
_FOOT_GAP = 2.5
_HEAD = 11.0
_HEAD_GAP = 4.0

Sheet = Callable[[Pen, Box], None]
B = TypeVar("B", contravariant=True)
_CONTENTS_ROW = 6.6


class Kit(Protocol[B]):
    """What a game hands over to be printed."""

    def parts(self, order: Order, board: B) -> "list[Part] | Sliced[list[Part]]":
        """The kit's parts, cover first."""


@dataclass(frozen=True)
class Part:
    """Sheets with one purpose. The catalogue has its title at `key`, and how many to print under it."""

    key: str
    sheets: Sequence[Sheet]
    has_heading: bool = True


def find_area(order: Order, has_heading: bool = True) -> Box:
    """Where a sheet may draw."""
    _, area = _measure_page(order).inset(MARGIN).cut_bottom(_FOOT, _FOOT_GAP)
    return area.cut_top(_HEAD, _HEAD_GAP)[1] if has_heading else area


def name_board(order: Order) -> str:
    """A standard board's translated name, or the name that its designer gave it."""
    game = game_named(order.game)
    if any(order.board == game.board(name) for name in game.standard_boards):
        return text.say(order.language, f"board.{order.game}.{order.board.name}")
    return fonts.make_readable(order.board.name) or text.say(order.language, "print.own_board")


def name_way(order: Order) -> str:
    """The way to play, such as "Quick PIN". Empty for a game that has only one, and is printed as it is."""
    preset = order.preset
    names = [text.say(order.language, f"preset.{order.game}.{preset.name}.name")] if preset else []
    if order.has_house_rules:
        names.append(text.say(order.language, "print.cover.house_rules"))
    return " · ".join(names)


def bind(order: Order, parts: Sequence[Part]) -> Sliced[bytes]:
    """The PDF, as a job that may pause after each page. The same order always gives the same bytes."""
    fonts.register()
    page, output = _measure_page(order), io.BytesIO()
    canvas = Canvas(
        output,
        (page.width * mm, page.height * mm),
        invariant=True,
        initialFontName=fonts.SANS,  # type: ignore[arg-type]  # The stubs take it for a number.
        lang=order.language,
    )
    pen = Pen(canvas, INK_SAVING if order.ink_saving else COLOUR, order.language)
    _describe(pen, order)
    total = sum(len(part.sheets) for part in parts)
    for part in parts:
        canvas.bookmarkPage(part.key)
        canvas.addOutlineEntry(pen.say(part.key), part.key)
        for sheet in part.sheets:
            canvas.transform(mm, 0, 0, -mm, 0, page.height * mm)
            canvas.setLineCap(1)
            canvas.setLineJoin(1)
            if part.has_heading:
                _draw_heading(pen, page.inset(MARGIN).cut_top(_HEAD)[0], pen.say(part.key), order)
            sheet(pen, find_area(order, part.has_heading))
            _draw_title_block(pen, page.inset(MARGIN).cut_bottom(_FOOT)[0], order, total)
            canvas.showPage()
            yield None
    canvas.save()
    return output.getvalue()


def _measure_page(order: Order) -> Box:
    return Box(0, 0, *PAPERS_MM[order.paper])


def _describe(pen: Pen, order: Order) -> None:
    pen.canvas.setTitle(pen.say("print.title", game=pen.say(f"game.{order.game}.name")))
    pen.canvas.setSubject(order.board.name)
    pen.canvas.setAuthor("Fil de Fer")
    pen.canvas.setCreator("Fil de Fer")
    # Asks the print dialog for 100 %, which the true-scale board depends on.
    pen.canvas.setViewerPreference("PrintScaling", "None")


def _draw_heading(pen: Pen, box: Box, title: str, order: Order) -> None:
    name, rest = box.cut_left(box.width * 0.46)
    girder, _ = rest.cut_left(rest.width - 50)
    ornament.draw_lattice(pen, girder.inset(0, 2.2))
    ornament.draw_plate(pen, name)
    pen.label(title, name.centre, 16, fonts.DISPLAY, pen.inks.on_iron, room=name.width - 10)
    game = Box(girder.right, box.y + 2.2, 50, box.height - 4.4)
    pen.rect(game, pen.inks.brass_light, pen.inks.ink, 0.45)
    pen.caps(pen.say(f"game.{order.game}.name"), game.centre, 8, pen.inks.ink, room=game.width - 4)


def _draw_title_block(pen: Pen, box: Box, order: Order, total: int) -> None:
    maker, rest = box.cut_left(28)
    game, rest = rest.cut_left(46)
    board, number = rest.cut_left(rest.width - 30)
    for cell in (maker, game, board, number):
        pen.rect(cell, None, pen.inks.line)
    pen.caps("Fil de Fer", maker.centre, 6.5)
    for cell, words in (
        (game, pen.say(f"game.{order.game}.name")),
        (board, pen.say(f"print.{order.game}.board_name", name=name_board(order))),
        (number, pen.say("print.sheet_number", number=pen.canvas.getPageNumber(), total=total)),
    ):
        pen.label(words, cell.centre, 7.5, colour=pen.inks.soft, room=cell.width - 4)


def add_cover(
    order: Order, picture: Sheet, story: Sequence[str], needs: Sequence[str], tip: str, parts: Sequence[Part]
) -> list[Part]:
    """The parts after a cover that lists them.

    `story` ends the keys of its paragraphs, `needs` are the things to bring, and `tip` goes under them.
    """
    sheet = functools.partial(_draw_cover, order, picture, story, needs, tip, parts)
    return [Part("print.cover", [sheet], has_heading=False), *parts]


def _draw_cover(
    order: Order,
    picture: Sheet,
    story: Sequence[str],
    needs: Sequence[str],
    tip: str,
    parts: Sequence[Part],
    pen: Pen,
    area: Box,
) -> None:
    credit, area = area.cut_bottom(9, 1)
    lists, poster = area.cut_bottom(max(60, 10 + _CONTENTS_ROW * len(parts)), 6)
    _draw_poster(order, picture, story, pen, poster)
    contents, bring = lists.cut_left(lists.width * 0.57, 8)
    rows = prose.Figure(_CONTENTS_ROW * len(parts), functools.partial(_draw_contents, parts))
    prose.set_column(pen, contents, [prose.Heading(pen.say("print.contents")), rows])
    items = [prose.Text(need, "item") for need in needs]
    prose.set_column(pen, bring, [prose.Heading(pen.say("print.bring")), *items, prose.Text(tip, "aside")])
    prose.set_column(pen, credit, [prose.Text(pen.say(f"print.{order.game}.credit"), "aside")], 8)


def _draw_poster(order: Order, picture: Sheet, story: Sequence[str], pen: Pen, box: Box) -> None:
    game = order.game
    ornament.draw_paper(pen, box)
    ornament.draw_double_rule(pen, box)
    title, rest = box.inset(8).cut_top(27, 5)
    ornament.draw_plate(pen, title)
    pen.rect(title.inset(4.6, 2.4), None, pen.inks.brass if pen.inks.has_colour else pen.inks.ink)
    x, y = title.centre
    pen.label(pen.say(f"game.{game}.name"), (x, y - 2.8), 34, fonts.DISPLAY, pen.inks.on_iron, room=150)
    pen.caps(name_way(order) or pen.say("print.cover.kind"), (x, y + 7), 11, pen.inks.on_iron, room=150)
    art, words = rest.cut_left(rest.width * 0.62, 5)
    picture(pen, art)
    blurb, facts = words.cut_top(words.height - 42)
    blocks = [prose.Text(pen.say(f"print.{game}.story.{part}")) for part in story]
    prose.set_column(
        pen, blurb, [prose.Heading(pen.say(f"print.{game}.motto")), *blocks], 11.5, is_centred=True
    )
    for number, row in enumerate(facts.cut_bottom(30)[0].grid(1, 3, 1.8), 1):
        pen.rect(row, pen.inks.brass_light, pen.inks.brass_dark, 0.3, radius=0.8)
        pen.caps(pen.say(f"print.{game}.fact.{number}"), row.centre, 8, pen.inks.ink, room=row.width - 11)
        for x in (row.x + 2.6, row.right - 2.6):
            ornament.draw_rivet(pen, (x, row.centre[1]), 0.8)


def _draw_contents(parts: Sequence[Part], pen: Pen, box: Box) -> None:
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
