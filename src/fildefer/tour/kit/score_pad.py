"""The final count, for three games of up to six."""

from fildefer import text
from fildefer.printing import fonts, table
from fildefer.printing.pen import Box, Pen
from fildefer.tour.kit import art
from fildefer.tour.kit.house_rules import HouseRules, starts_table
from fildefer.tour.tokens import TOKENS

_GAMES = 3
_SEATS = 6
_EXAMPLE = (18, 3.5, 4, 0, 0)


def sheet(house: HouseRules, pen: Pen, area: Box) -> None:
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
