"""What is cut out: player cards, bonus tokens, placards and loose rivets."""

import functools

from fildefer.printing import fonts, ornament, paris, prose
from fildefer.printing.booklet import Part
from fildefer.printing.palette import WHITE
from fildefer.printing.pen import Box, Pen
from fildefer.printing.tour import art
from fildefer.tour.tokens import TOKENS

_CARDS_A_SHEET = 4
_RIVET_COLUMNS = 11
_RIVET_ROWS = (1, 1, 1, 1, 1, 5, 5, 10)  # what each row's rivets are worth


def cards(count: int) -> Part:
    """`count` player cards, four to a sheet."""
    seats = [range(count)[first : first + _CARDS_A_SHEET] for first in range(0, count, _CARDS_A_SHEET)]
    return Part(
        "print.tour.cards", [functools.partial(_card_sheet, some) for some in seats], has_heading=False
    )


def cut_outs() -> Part:
    """The sheet of tokens, placards and loose rivets."""
    return Part("print.tour.pieces", [_cut_out_sheet])


def _card_sheet(seats: range, pen: Pen, area: Box) -> None:
    note, area = area.cut_top(5, 1.5)
    ornament.cutting_note(pen, note, pen.say("print.tour.cards.note"))
    ornament.cut_lines(pen, area, 2, 2)
    for seat, place in zip(seats, area.grid(2, 2), strict=False):
        _card(pen, place.inset(2.5), seat)


def _card(pen: Pen, box: Box, seat: int) -> None:
    colour = pen.inks.seats[seat % len(pen.inks.seats)]
    pen.rect(box, pen.inks.panel)
    ornament.double_rule(pen, box, colour)
    head, rest = box.inset(3.2).cut_top(11, 1.5)
    badge, name = head.cut_left(11, 3)
    pen.rect(badge, colour if pen.inks.has_colour else None, colour, 0.3, 1)
    art.emblem(pen, badge.centre, 3.8, seat, WHITE if pen.inks.has_colour else colour)
    pen.label(pen.say("print.tour.architect"), (name.x, name.y + 2.2), 13, fonts.DISPLAY, colour, "left")
    ornament.blank(pen, name, pen.say("print.name"))
    prices, track = rest.cut_bottom(15.5, 1)
    _track(pen, track)
    pen.line([(prices.x, prices.y), (prices.right, prices.y)], colour)
    reminders = [prose.Text(pen.say(f"print.tour.card.{topic}")) for topic in ("gain", "pay", "score")]
    prose.column(pen, prices.cut_top(1)[1], reminders, 8.5)


def _track(pen: Pen, box: Box) -> None:
    """Zero above ten rows of ten, so that each row ends on a round number."""
    places = box.grid(10, 11)
    radius = min(places[0].width, places[0].height) * 0.465
    words = (places[1].x + 1, places[1].centre[1])
    pen.label(
        pen.say("print.tour.card.track"), words, 8.5, fonts.ITALIC, pen.inks.soft, "left", box.width * 0.88
    )
    for count, place in enumerate([places[0], *places[10:]]):
        is_round = count % 5 == 0
        fill = pen.inks.brass_light if is_round else WHITE
        pen.circle(place.centre, radius, fill, pen.inks.brass_dark, 0.4 if is_round else 0.2)
        pen.label(str(count), place.centre, 8.5, fonts.BOLD if is_round else fonts.SANS)


def _cut_out_sheet(pen: Pen, area: Box) -> None:
    note, area = area.cut_top(5, 1.5)
    ornament.cutting_note(pen, note, pen.say("print.tour.pieces.note"))
    tokens, area = area.cut_top(area.width / 3)
    ornament.cut_lines(pen, tokens, 3)
    for place, token in zip(tokens.grid(3), TOKENS, strict=True):
        art.token(pen, place.centre, place.width / 2 - 2.5, *token)
    signs, rivets = area.cut_top(area.height * 0.2, 3)
    signs = signs.cut_top(3)[1]
    ornament.cut_lines(pen, signs, 4)
    *placards, first = signs.grid(4)
    for place in placards:
        paris.placard(pen, place.inset(3.5))
    _first_player(pen, first.inset(3))
    ornament.cut_lines(pen, rivets, _RIVET_COLUMNS, len(_RIVET_ROWS))
    for index, place in enumerate(rivets.grid(_RIVET_COLUMNS, len(_RIVET_ROWS))):
        _loose_rivet(pen, place, _RIVET_ROWS[index // _RIVET_COLUMNS])


def _first_player(pen: Pen, box: Box) -> None:
    ornament.plate(pen, box)
    x, y = box.centre
    for across, face in ((-4.6, 1), (4.6, 6)):
        art.die(pen, (x + across, y - 3.6), 7.6, face)
    pen.label(
        pen.say("print.tour.first"), (x, y + 5.6), 11, fonts.DISPLAY, pen.inks.on_iron, room=box.width - 8
    )


def _loose_rivet(pen: Pen, place: Box, worth: int) -> None:
    radius, inks = min(place.width, place.height) / 2 - 1.3, pen.inks
    if worth == 1:
        ornament.rivet(pen, place.centre, radius * 0.88)
        pen.label("1", place.centre, 13, fonts.DISPLAY)
        return
    fill = inks.iron if worth == 5 or not inks.has_colour else inks.accent
    pen.circle(place.centre, radius, fill, inks.ink, 0.3 if worth == 5 else 0.9)
    pen.circle(place.centre, radius * 0.8, None, inks.on_iron)
    pen.label(str(worth), place.centre, 15, fonts.DISPLAY, inks.on_iron)
