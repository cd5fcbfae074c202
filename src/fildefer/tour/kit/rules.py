"""The options chosen for a kit, the illustrated rules on one page, and the score pad."""

import functools
from typing import NamedTuple

from fildefer import text
from fildefer.printing import fonts, ornament, paris, prose, table
from fildefer.printing.order import Order
from fildefer.printing.pen import Box, Pen
from fildefer.printing.prose import Block, Figure, rule_page, worded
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


def house_rules(order: Order) -> HouseRules:
    """Rivets given as an option are for one number of players, and replace the fair start."""
    options = order.start().options
    assert isinstance(options, TourOptions)
    if any(options.start_rivets):
        return HouseRules(options, [list(options.start_rivets)])
    fair_starts = order.fair_starts().values() if order.has_fair_start else ()
    return HouseRules(options, [fair["start_rivets"] for fair in fair_starts])


def starts_table(pen: Pen, box: Box, starts: list[list[int]], size: float) -> None:
    """A row for each number of players, and a column for each place in the first round."""
    seats = max(map(len, starts))
    head, *rows = table.ruled(pen, box, (seats * 0.6, *[1] * seats), len(starts) + 1)
    table.write(pen, head[0], pen.say("print.tour.starts"), size, fonts.BOLD)
    for seat, cell in enumerate(head[1:], 1):
        pen.label(pen.say(f"print.tour.starts.place.{seat}"), cell.centre, size, fonts.BOLD)
    for rivets, (title, *cells) in zip(starts, rows, strict=True):
        table.write(pen, title, pen.say("print.tour.starts.players", count=len(rivets)), size)
        for count, cell in zip(rivets, cells, strict=False):
            pen.label(str(count), cell.centre, size)


def sheet(house: HouseRules, pen: Pen, area: Box) -> None:
    """Draw the rules, with each option in place of the ruling that it changes, and their examples."""
    options = house.options
    words = functools.partial(
        worded,
        pen,
        "print.tour.rules",
        rivets=options.rivet_limit,
        count=options.strike_limit,
    )
    setup = ["setup.players.ruling", "starts.house"] if house.starts else ["setup.ruling"]
    starts = functools.partial(starts_table, starts=house.starts, size=7.5)
    left: list[Block] = [
        *words("aim.title", "aim", "setup", *setup),
        *([Figure(3.6 * (len(house.starts) + 1), starts)] if house.starts else []),
        *words("round.title", "round.roll", "round.sort"),
        Figure(17, _sorted_roll),
        *words("round.play"),
        *(words("round.once.ruling", "order.house") if options.order == "fixed" else words("round.ruling")),
        *words("turn.title", "turn.rivet", "turn.pool", "turn.build", "turn.buy"),
        Figure(14, _buying),
        *words("turn.split"),
        Figure(14, _splitting),
        *(words("turn.any.ruling", "spare_dice.house") if options.spare_dice else words("turn.ruling")),
    ]
    if options.strike_limit == 0:
        strikes = words("no_strikes.house")
    else:
        is_turn = options.sabotage == "instead"
        strikes = [
            Figure(17, _strike),
            *(words("sabotage.house", "strike.whom.ruling") if is_turn else words("strike.ruling")),
            *(words("strike_limit.house") if options.strike_limit else []),
        ]
    right: list[Block] = [
        *(words("rivet_limit.title", "rivet_limit.house") if options.rivet_limit else []),
        *words("strike.title"),
        *strikes,
        *words("tokens.title"),
        Figure(29, _tokens),
        *words("tokens", "tokens.ruling"),
        *words("end.title", "end.ruling", "end"),
        Figure(26, _final_count),
        *words("score.ruling"),
    ]
    rule_page(pen, area, "tour", left, right)


def _dice(pen: Pen, x: float, y: float, faces: str) -> float:
    """A row of dice from `x`; returns where it ends."""
    for index, face in enumerate(faces):
        art.die(pen, (x + (index + 0.5) * _STEP, y), _DIE, int(face))
    return x + len(faces) * _STEP


def _caption(pen: Pen, box: Box, words: str) -> None:
    pen.label(words, (box.centre[0], box.bottom - 2.6), 8, fonts.ITALIC, pen.inks.soft, room=box.width - 4)


def _sorted_roll(pen: Pen, box: Box) -> None:
    ornament.panel(pen, box)
    heaps = ("22", "555", "6666", "113")
    x, y = box.centre[0] - (12 * _STEP + 9) / 2, box.y + 5.6
    starts = []
    for heap in heaps:
        starts.append(x)
        x = _dice(pen, x, y, heap) + 3
    for left, right, key in ((starts[0], starts[-1] - 3, "groups"), (starts[-1], x - 3, "pool")):
        pen.line([(left, y + 3.6), (left, y + 4.8), (right, y + 4.8), (right, y + 3.6)], pen.inks.draft)
        words = pen.say(f"print.tour.figure.{key}")
        pen.label(
            words, ((left + right) / 2, y + 7.8), 8.5, fonts.BOLD, pen.inks.draft, room=right - left + 4
        )


def _buying(pen: Pen, box: Box) -> None:
    ornament.panel(pen, box)
    y = box.y + 5
    x = _dice(pen, box.x + 8, y, "555")
    pen.label("+", (x + 2, y), 11, fonts.BOLD, pen.inks.accent)
    art.die(pen, (x + 7, y), _DIE, 5, is_bought=True)
    ornament.arrow(pen, (x + 14, y), (x + 23, y))
    art.bar(pen, (x + 41, y), 5.2, 4, seat=0)
    _caption(pen, box, pen.say("print.tour.figure.buy"))


def _splitting(pen: Pen, box: Box) -> None:
    ornament.panel(pen, box)
    y = box.y + 5
    x = _dice(pen, box.x + 4, y, "44444")
    ornament.arrow(pen, (x + 2, y), (x + 9, y))
    art.bar(pen, (x + 19, y), 5.2, 2, seat=1)
    art.bar(pen, (x + 40, y), 5.2, 3, seat=1)
    _caption(pen, box, pen.say("print.tour.figure.split"))


def _strike(pen: Pen, box: Box) -> None:
    sign, words = box.cut_left(25, 3)
    paris.placard(pen, sign)
    prose.column(pen, words, worded(pen, "print.tour.rules", "strike"), 11, is_centred=True)


def _tokens(pen: Pen, box: Box) -> None:
    for place, (name, minimum, worth) in zip(box.grid(3, gap=1.5), TOKENS, strict=True):
        ornament.panel(pen, place)
        x = place.centre[0]
        art.token_sign(pen, (x, place.y + 6.4), 15, name)
        room = place.width - 2
        pen.label(pen.say(f"print.tour.token.{name}.short"), (x, place.y + 14.4), 9, fonts.BOLD, room=room)
        pen.label(pen.say("print.tour.minimum", count=minimum), (x, place.y + 18.4), 8.5, room=room)
        pen.label(f"+{worth}", (x, place.y + 24.2), 15, fonts.DISPLAY, pen.inks.accent)


def _final_count(pen: Pen, box: Box) -> None:
    ornament.panel(pen, box)
    for place in box.inset(4, 0).grid(3):
        art.bar(pen, (place.centre[0], box.y + 4.6), 4.6, 4, seat=2)
    *threes, rivets = box.inset(4, 0).grid(3)
    for place in threes:
        art.bar(pen, (place.centre[0], box.y + 12), 4.6, 3, seat=2)
    for index in range(7):
        ornament.rivet(pen, (rivets.centre[0] + (index - 3) * 3.4, box.y + 12), 1.4)
    _caption(pen, box.cut_bottom(3.6)[1], pen.say("print.tour.figure.count"))
    pen.label(pen.say("print.tour.figure.sum"), (box.centre[0], box.bottom - 2.6), 9, fonts.BOLD)


def score_pad(house: HouseRules, pen: Pen, area: Box) -> None:
    """Draw the empty score tables, each with a column filled in as an example."""
    if house.starts:
        starts, area = area.cut_top(5 * (len(house.starts) + 1), 6)
        starts_table(pen, starts, house.starts, 9)
    lines = [pen.say("print.tour.score.squares"), pen.say("print.tour.score.rivets")]
    lines += [f"{pen.say(f'print.tour.token.{name}')} (+{worth})" for name, _, worth in TOKENS]
    for place in area.grid(1, _GAMES, 7):
        head, *rows, total = table.ruled(pen, place, (3, 1, *[1.05] * _SEATS), len(lines) + 2, has_total=True)
        table.write(pen, head[0], pen.say("print.tour.architect"), 12, fonts.DISPLAY)
        table.head(pen, head[1:2], [pen.say("print.example")])
        for seat, cell in enumerate(head[2:]):
            art.emblem(pen, (cell.x + 2.6, cell.y + 2.6), 1.5, seat)
        for row, words in zip(rows, lines, strict=True):
            table.write(pen, row[0], words, 10)
        table.write(pen, total[0], pen.say("print.total"), 12, fonts.DISPLAY)
        for row, points in zip([*rows, total], (*_EXAMPLE, sum(_EXAMPLE)), strict=True):
            pen.label(text.number(pen.language, points), row[1].centre, 11, fonts.ITALIC, pen.inks.draft)
