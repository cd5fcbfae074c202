"""The options chosen for a kit, the illustrated rules on one page, and the score pad."""

import functools
from typing import NamedTuple

from fildefer import text
from fildefer.printing import fonts, ornament, paris, prose
from fildefer.printing.order import Order
from fildefer.printing.pen import Box, Pen
from fildefer.printing.prose import Block, Figure, set_rules, word_blocks
from fildefer.tour.kit import art
from fildefer.tour.options import TourOptions
from fildefer.tour.tokens import TOKENS

_DIE = 5.4
_STEP = 6.0
_GAMES = 3
_SEATS = 6
_EXAMPLE = (18, 3.5, 4, 0, 0)


class HouseRules(NamedTuple):
    options: TourOptions
    starts: list[list[int]]
    """The starting rivets by seat, for each number of players that has any."""


def read_house_rules(order: Order) -> HouseRules:
    """Rivets given as an option are for one number of players, and replace the fair start."""
    options = order.start().options
    assert isinstance(options, TourOptions)
    if any(options.start_rivets):
        return HouseRules(options, [list(options.start_rivets)])
    fair_starts = order.fair_starts().values() if order.has_fair_start else ()
    return HouseRules(options, [fair["start_rivets"] for fair in fair_starts])


def draw_starts(pen: Pen, box: Box, starts: list[list[int]], size: float) -> None:
    """A row for each number of players, and a column for each place in the first round."""
    seats = max(map(len, starts))
    head, *rows = prose.draw_table(pen, box, (seats * 0.6, *[1] * seats), len(starts) + 1)
    prose.write_cell(pen, head[0], pen.say("print.tour.starts"), size, fonts.BOLD)
    for seat, cell in enumerate(head[1:], 1):
        pen.label(pen.say(f"print.tour.starts.place.{seat}"), cell.centre, size, fonts.BOLD)
    for rivets, (title, *cells) in zip(starts, rows, strict=True):
        prose.write_cell(pen, title, pen.say("print.tour.starts.players", count=len(rivets)), size)
        for count, cell in zip(rivets, cells, strict=False):
            pen.label(str(count), cell.centre, size)


def draw_sheet(house: HouseRules, pen: Pen, area: Box) -> None:
    """Draw the rules, with each option in place of the ruling that it changes, and their examples."""
    options = house.options
    words = functools.partial(
        word_blocks,
        pen,
        "print.tour.rules",
        rivets=options.rivet_limit,
        count=options.strike_limit,
    )
    setup = ["setup.players.ruling", "starts.house"] if house.starts else ["setup.ruling"]
    starts = functools.partial(draw_starts, starts=house.starts, size=7.5)
    left: list[Block] = [
        *words("aim.title", "aim", "setup", *setup),
        *([Figure(3.6 * (len(house.starts) + 1), starts)] if house.starts else []),
        *words("round.title", "round.roll", "round.sort"),
        Figure(17, _draw_sorted_roll),
        *words("round.play"),
        *(words("round.once.ruling", "order.house") if options.order == "fixed" else words("round.ruling")),
        *words("turn.title", "turn.rivet", "turn.pool", "turn.build", "turn.buy"),
        Figure(14, _draw_buying),
        *words("turn.split"),
        Figure(14, _draw_splitting),
        *(words("turn.any.ruling", "spare_dice.house") if options.spare_dice else words("turn.ruling")),
    ]
    if options.strike_limit == 0:
        strikes = words("no_strikes.house")
    else:
        is_turn = options.sabotage == "instead"
        strikes = [
            Figure(17, _draw_strike),
            *(words("sabotage.house", "strike.whom.ruling") if is_turn else words("strike.ruling")),
            *(words("strike_limit.house") if options.strike_limit else []),
        ]
    right: list[Block] = [
        *(words("rivet_limit.title", "rivet_limit.house") if options.rivet_limit else []),
        *words("strike.title"),
        *strikes,
        *words("tokens.title"),
        Figure(29, _draw_tokens),
        *words("tokens", "tokens.ruling"),
        *words("end.title", "end.ruling", "end"),
        Figure(26, _draw_final_count),
        *words("score.ruling"),
    ]
    set_rules(pen, area, "tour", left, right)


def _draw_dice(pen: Pen, x: float, y: float, faces: str) -> float:
    """A row of dice from `x`; returns where it ends."""
    for index, face in enumerate(faces):
        art.draw_die(pen, (x + (index + 0.5) * _STEP, y), _DIE, int(face))
    return x + len(faces) * _STEP


def _draw_caption(pen: Pen, box: Box, words: str) -> None:
    pen.label(words, (box.centre[0], box.bottom - 2.6), 8, fonts.ITALIC, pen.inks.soft, room=box.width - 4)


def _draw_sorted_roll(pen: Pen, box: Box) -> None:
    ornament.draw_panel(pen, box)
    heaps = ("22", "555", "6666", "113")
    x, y = box.centre[0] - (12 * _STEP + 9) / 2, box.y + 5.6
    starts = []
    for heap in heaps:
        starts.append(x)
        x = _draw_dice(pen, x, y, heap) + 3
    for left, right, key in ((starts[0], starts[-1] - 3, "groups"), (starts[-1], x - 3, "pool")):
        pen.line([(left, y + 3.6), (left, y + 4.8), (right, y + 4.8), (right, y + 3.6)], pen.inks.draft)
        words = pen.say(f"print.tour.figure.{key}")
        pen.label(
            words, ((left + right) / 2, y + 7.8), 8.5, fonts.BOLD, pen.inks.draft, room=right - left + 4
        )


def _draw_buying(pen: Pen, box: Box) -> None:
    ornament.draw_panel(pen, box)
    y = box.y + 5
    x = _draw_dice(pen, box.x + 8, y, "555")
    pen.label("+", (x + 2, y), 11, fonts.BOLD, pen.inks.accent)
    art.draw_die(pen, (x + 7, y), _DIE, 5, is_bought=True)
    ornament.draw_arrow(pen, (x + 14, y), (x + 23, y))
    art.draw_bar(pen, (x + 41, y), 5.2, 4, seat=0)
    _draw_caption(pen, box, pen.say("print.tour.figure.buy"))


def _draw_splitting(pen: Pen, box: Box) -> None:
    ornament.draw_panel(pen, box)
    y = box.y + 5
    x = _draw_dice(pen, box.x + 4, y, "44444")
    ornament.draw_arrow(pen, (x + 2, y), (x + 9, y))
    art.draw_bar(pen, (x + 19, y), 5.2, 2, seat=1)
    art.draw_bar(pen, (x + 40, y), 5.2, 3, seat=1)
    _draw_caption(pen, box, pen.say("print.tour.figure.split"))


def _draw_strike(pen: Pen, box: Box) -> None:
    sign, words = box.cut_left(25, 3)
    paris.draw_placard(pen, sign)
    prose.set_column(pen, words, word_blocks(pen, "print.tour.rules", "strike"), 11, is_centred=True)


def _draw_tokens(pen: Pen, box: Box) -> None:
    for place, (name, minimum, worth) in zip(box.grid(3, gap=1.5), TOKENS, strict=True):
        ornament.draw_panel(pen, place)
        x = place.centre[0]
        art.draw_token_sign(pen, (x, place.y + 6.4), 15, name)
        room = place.width - 2
        pen.label(pen.say(f"print.tour.token.{name}.short"), (x, place.y + 14.4), 9, fonts.BOLD, room=room)
        pen.label(pen.say("print.tour.minimum", count=minimum), (x, place.y + 18.4), 8.5, room=room)
        pen.label(f"+{worth}", (x, place.y + 24.2), 15, fonts.DISPLAY, pen.inks.accent)


def _draw_final_count(pen: Pen, box: Box) -> None:
    ornament.draw_panel(pen, box)
    for place in box.inset(4, 0).grid(3):
        art.draw_bar(pen, (place.centre[0], box.y + 4.6), 4.6, 4, seat=2)
    *threes, rivets = box.inset(4, 0).grid(3)
    for place in threes:
        art.draw_bar(pen, (place.centre[0], box.y + 12), 4.6, 3, seat=2)
    for index in range(7):
        ornament.draw_rivet(pen, (rivets.centre[0] + (index - 3) * 3.4, box.y + 12), 1.4)
    _draw_caption(pen, box.cut_bottom(3.6)[1], pen.say("print.tour.figure.count"))
    pen.label(pen.say("print.tour.figure.sum"), (box.centre[0], box.bottom - 2.6), 9, fonts.BOLD)


def draw_score_pad(house: HouseRules, pen: Pen, area: Box) -> None:
    """Draw the empty score tables, each with a column filled in as an example."""
    if house.starts:
        starts, area = area.cut_top(5 * (len(house.starts) + 1), 6)
        draw_starts(pen, starts, house.starts, 9)
    lines = [pen.say("print.tour.score.squares"), pen.say("print.tour.score.rivets")]
    lines += [f"{pen.say(f'print.tour.token.{name}')} (+{worth})" for name, _, worth in TOKENS]
    for place in area.grid(1, _GAMES, 7):
        head, *rows, total = prose.draw_table(
            pen, place, (3, 1, *[1.05] * _SEATS), len(lines) + 2, has_total=True
        )
        prose.write_cell(pen, head[0], pen.say("print.tour.architect"), 12, fonts.DISPLAY)
        prose.write_head(pen, head[1:2], [pen.say("print.example")])
        for seat, cell in enumerate(head[2:]):
            art.draw_emblem(pen, (cell.x + 2.6, cell.y + 2.6), 1.5, seat)
        for row, words in zip(rows, lines, strict=True):
            prose.write_cell(pen, row[0], words, 10)
        prose.write_cell(pen, total[0], pen.say("print.total"), 12, fonts.DISPLAY)
        for row, points in zip([*rows, total], (*_EXAMPLE, sum(_EXAMPLE)), strict=True):
            pen.label(text.number(pen.language, points), row[1].centre, 11, fonts.ITALIC, pen.inks.draft)
