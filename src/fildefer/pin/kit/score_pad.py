"""Four matches of up to four rounds, or fewer and longer ones."""

from fildefer.pin.rules import PinOptions
from fildefer.printing import fonts, prose, table
from fildefer.printing.pen import Box, Pen

_LEAST_ROUNDS = 4
_ROWS = 24  # on the sheet, with each table's head and total


def sheet(options: PinOptions, pen: Pen, area: Box) -> None:
    """Draw the empty score tables."""
    note, area = area.cut_top(5, 2)
    rows = max(options.rounds, _LEAST_ROUNDS) + 2
    prose.column(
        pen,
        note,
        [prose.Text(pen.say("print.pin.score.note" + ".challenge" * options.challenge), "aside")],
        9,
    )
    for number, place in enumerate(area.grid(1, _ROWS // rows, 6), 1):
        head, *rounds, total = table.ruled(pen, place, (1.3, 4.6, 2, 2), rows, has_total=True)
        table.write(pen, head[0], pen.say("print.pin.score.match", number=number), 12, fonts.DISPLAY)
        table.head(pen, head[1:2], [pen.say("print.pin.score.linked")])
        for cell, role in zip(head[2:], ("first", "second"), strict=True):
            at = cell.x + 1.2, cell.y + 1.7
            pen.label(pen.say(f"print.pin.score.{role}"), at, 6, fonts.ITALIC, pen.inks.soft, "left")
        for index, row in enumerate(rounds):
            table.write(pen, row[0], f"{pen.say('print.pin.score.round')} {index + 1}", 10)
            setter = row[2 + index % 2]
            pen.shape(
                [(setter.x, setter.y), (setter.x + 3, setter.y), (setter.x, setter.y + 3)], pen.inks.line
            )
        table.write(pen, total[0], pen.say("print.total"), 12, fonts.DISPLAY)
