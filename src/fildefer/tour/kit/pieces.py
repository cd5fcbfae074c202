"""What is cut out: player cards, bonus tokens, placards and loose rivets."""

import functools

from fildefer.printing import fonts, ornament, paris, prose
from fildefer.printing.booklet import Part
from fildefer.printing.pen import WHITE, Box, Pen
from fildefer.tour.kit import art
from fildefer.tour.kit.rules import HouseRules, draw_starts
from fildefer.tour.tokens import TOKENS

_CARDS_A_SHEET = 4
_PUBLISHED_TRACK = 100
_SHORT_TRACK = 30  # Up to this, rows of five.
_ROOM_FOR_STARTS = 60  # A longer track leaves a card no room for the table of starting rivets.
_RIVET_COLUMNS = 11
_RIVET_ROWS = (1, 1, 1, 1, 1, 5, 5, 10)  # what each row's rivets are worth


def list_cards(count: int, house: HouseRules) -> Part:
    """`count` player cards, four to a sheet."""
    seats = [range(count)[first : first + _CARDS_A_SHEET] for first in range(0, count, _CARDS_A_SHEET)]
    return Part(
        "print.tour.cards", [functools.partial(_draw_cards, house, some) for some in seats], has_heading=False
    )


def list_cut_outs() -> Part:
    """The sheet of tokens, placards and loose rivets."""
    return Part("print.tour.pieces", [_draw_cut_outs])


def _draw_cards(house: HouseRules, seats: range, pen: Pen, area: Box) -> None:
    note, area = area.cut_top(5, 1.5)
    ornament.draw_cutting_note(pen, note, pen.say("print.tour.cards.note"))
    ornament.draw_cut_lines(pen, area, 2, 2)
    for seat, place in zip(seats, area.grid(2, 2), strict=False):
        _draw_card(pen, place.inset(2.5), seat, house)


def _draw_card(pen: Pen, box: Box, seat: int, house: HouseRules) -> None:
    colour = pen.inks.seats[seat % len(pen.inks.seats)]
    pen.rect(box, pen.inks.panel)
    ornament.draw_double_rule(pen, box, colour)
    head, rest = box.inset(3.2).cut_top(11, 1.5)
    badge, name = head.cut_left(11, 3)
    pen.rect(badge, colour if pen.inks.has_colour else None, colour, 0.3, 1)
    art.draw_emblem(pen, badge.centre, 3.8, seat, WHITE if pen.inks.has_colour else colour)
    pen.label(pen.say("print.tour.architect"), (name.x, name.y + 2.2), 13, fonts.DISPLAY, colour, "left")
    ornament.draw_blank(pen, name, pen.say("print.name"))
    prices, track = rest.cut_bottom(15.5, 1)
    limit, strikes = house.options.rivet_limit, house.options.strike_limit
    if house.starts and (len(house.starts) == 1 or (limit or _PUBLISHED_TRACK) <= _ROOM_FOR_STARTS):
        starts, track = track.cut_bottom(4 * (len(house.starts) + 1) + 1.5, 1)
        draw_starts(pen, starts.cut_bottom(1.5)[1], house.starts, 7.5)
    if strikes:
        boxes, track = track.cut_bottom(9, 1)
        _draw_strike_boxes(pen, boxes, strikes, colour)
    _draw_track(pen, track, limit)
    pen.line([(prices.x, prices.y), (prices.right, prices.y)], colour)
    topics = ("gain", "pay.no_strikes" if strikes == 0 else "pay", "score")
    reminders = [prose.Text(pen.say(f"print.tour.card.{topic}")) for topic in topics]
    prose.set_column(pen, prices.cut_top(1)[1], reminders, 8.5)


def _draw_strike_boxes(pen: Pen, box: Box, count: int, colour: str) -> None:
    words, row = box.cut_left(21, 1) if count > 4 else box.cut_left(box.width - 8 * count, 0)
    key = "print.tour.card.strikes" + ".short" * (count > 4)
    pen.label(
        pen.say(key), (words.x, words.centre[1]), 8.5, fonts.ITALIC, pen.inks.soft, "left", words.width - 1
    )
    for place in row.grid(min(count, 10), -(-count // 10))[:count]:
        side = 0.75 * min(place.width, place.height)
        pen.rect(Box.around(place.centre, side, side), WHITE, colour, 0.3, 0.5)


def _draw_track(pen: Pen, box: Box, limit: int | None) -> None:
    """Zero above rows of ten or five, so that each row ends on a round number."""
    last = limit or _PUBLISHED_TRACK
    columns, size = (5, 11) if last <= _SHORT_TRACK else (10, 8.5)
    places = box.grid(columns, 1 + -(-last // columns))
    radius = min(places[0].width, places[0].height) * 0.465
    words = (places[1].x + 1, places[1].centre[1])
    caption = pen.say("print.tour.card.track" + ".limit" * bool(limit), limit=limit)
    pen.label(caption, words, 8.5, fonts.ITALIC, pen.inks.soft, "left", box.width * (0.98 - 1 / columns))
    for count, place in enumerate([places[0], *places[columns:][:last]]):
        is_round = count % 5 == 0
        fill = pen.inks.brass_light if is_round else WHITE
        pen.circle(place.centre, radius, fill, pen.inks.brass_dark, 0.4 if is_round else 0.2)
        pen.label(str(count), place.centre, size, fonts.BOLD if is_round else fonts.SANS)


def _draw_cut_outs(pen: Pen, area: Box) -> None:
    note, area = area.cut_top(5, 1.5)
    ornament.draw_cutting_note(pen, note, pen.say("print.tour.pieces.note"))
    tokens, area = area.cut_top(area.width / 3)
    ornament.draw_cut_lines(pen, tokens, 3)
    for place, token in zip(tokens.grid(3), TOKENS, strict=True):
        art.draw_token(pen, place.centre, place.width / 2 - 2.5, *token)
    signs, rivets = area.cut_top(area.height * 0.2, 3)
    signs = signs.cut_top(3)[1]
    ornament.draw_cut_lines(pen, signs, 4)
    *placards, first = signs.grid(4)
    for place in placards:
        paris.draw_placard(pen, place.inset(3.5))
    _draw_first_player(pen, first.inset(3))
    ornament.draw_cut_lines(pen, rivets, _RIVET_COLUMNS, len(_RIVET_ROWS))
    for index, place in enumerate(rivets.grid(_RIVET_COLUMNS, len(_RIVET_ROWS))):
        _draw_loose_rivet(pen, place, _RIVET_ROWS[index // _RIVET_COLUMNS])


def _draw_first_player(pen: Pen, box: Box) -> None:
    ornament.draw_plate(pen, box)
    x, y = box.centre
    for across, face in ((-4.6, 1), (4.6, 6)):
        art.draw_die(pen, (x + across, y - 3.6), 7.6, face)
    pen.label(
        pen.say("print.tour.first"), (x, y + 5.6), 11, fonts.DISPLAY, pen.inks.on_iron, room=box.width - 8
    )


def _draw_loose_rivet(pen: Pen, place: Box, worth: int) -> None:
    radius, inks = min(place.width, place.height) / 2 - 1.3, pen.inks
    if worth == 1:
        ornament.draw_rivet(pen, place.centre, radius * 0.88)
        pen.label("1", place.centre, 13, fonts.DISPLAY)
        return
    fill = inks.iron if worth == 5 or not inks.has_colour else inks.accent
    pen.circle(place.centre, radius, fill, inks.ink, 0.3 if worth == 5 else 0.9)
    pen.circle(place.centre, radius * 0.8, None, inks.on_iron)
    pen.label(str(worth), place.centre, 15, fonts.DISPLAY, inks.on_iron)
