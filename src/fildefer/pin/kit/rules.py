"""The illustrated rules, on one page, and the score pad."""

import functools
from collections.abc import Sequence

from fildefer.pin.board import PinBoard
from fildefer.pin.kit import art
from fildefer.pin.kit.art import enlarge, find_example
from fildefer.pin.layout import Layout
from fildefer.pin.rules import PinOptions
from fildefer.pin.thread import judge
from fildefer.printing import fonts, ornament, prose
from fildefer.printing.pen import Box, Pen
from fildefer.printing.prose import Block, Figure, Text, set_rules, word_blocks

_CORD_MM = 2.2
_MOST_TERMS = 14
# The small figures are laid out on the classic board. A peg of value n there stands for the printed board's
# nth kind, and 5 for its last.
_KINDS = {1: 0, 2: 1, 5: -1}
_IN_LINE = ".......\n.152...\n......."
_GRAZE_OR_SLALOM = {"grazed": "a1 b2R d2R e1", "slalom": "a1 b2R c2L d2R e1"}
_APART = ".......\n.5.1...\n......."
_CROSS_OR_RETURN = {"crossing": "a1 d2L b2L e1", "return": "a1 b2R d2R b2L c1"}
_LEAST_ROUNDS = 4
_ROWS = 24  # on the sheet, with each table's head and total


def draw_sheet(board: PinBoard, options: PinOptions, pen: Pen, area: Box) -> None:
    """Draw the rules, with examples made of this board's pegs. A variant that is chosen becomes a rule."""
    words = functools.partial(word_blocks, pen, "print.pin.rules", count=options.rounds)
    is_dealt, ends_in_corner = options.placing == "dealt", options.plant == "corner"
    challenge = ["challenge.house" if options.challenge else "challenge", "challenge.ruling"]
    variants = [*([] if options.challenge else challenge), *([] if ends_in_corner else ["corner.ruling"])]
    left: list[Block] = [
        *words("aim.title", "aim.dealt" if is_dealt else "aim", "match", "match.ruling"),
        *(words("rounds.house") if options.rounds > 2 else []),
        *words("round.title", "dealt.house" if is_dealt else "round.place"),
        *words("round.anchor.dealt" if is_dealt else "round.anchor", "round.thread"),
        *(words("corner.house", "round.retry.ruling") if ends_in_corner else words("round.ruling")),
        Figure(74 if is_dealt or ends_in_corner else 86, functools.partial(_draw_example, board)),
        *([Text(pen.say("print.pin.figure.example.anywhere"), "aside")] if ends_in_corner else []),
    ]
    right: list[Block] = [
        *words("linked.title", "linked"),
        Figure(29, functools.partial(_draw_cases, board, _IN_LINE, _GRAZE_OR_SLALOM)),
        *words("string.ruling"),
        Figure(29, functools.partial(_draw_cases, board, _APART, _CROSS_OR_RETURN)),
        *(words("challenge.title", *challenge) if options.challenge else []),
        *words("values.title"),
        Figure(16, functools.partial(_draw_values, board)),
        *words("values.ruling"),
        *(words("variants.title", *variants) if variants else []),
    ]
    set_rules(pen, area, "pin", left, right)


def _write_sum(pen: Pen, values: Sequence[int]) -> str:
    """Such as "1 + 2 = 3 points", or the total alone if there is no sum to show or no room for it."""
    total = pen.say("print.pin.answers.score", count=sum(values))
    return f"{' + '.join(map(str, values))} = {total}" if 1 < len(values) <= _MOST_TERMS else total


def _draw_example(board: PinBoard, pen: Pen, box: Box) -> None:
    ornament.draw_panel(pen, box)
    example, (x, _) = find_example(board), box.centre
    caption, picture = box.inset(3, 2.5).cut_bottom(9, 1)
    square = Box.around(picture.centre, picture.height, picture.height)
    art.Diagram(example.drawn.board, square).draw(pen, example.drawn, example.string)
    key = "print.pin.figure.example" if example.values else "print.pin.figure.example.none"
    words = pen.say(key, count=len(example.values))
    pen.label(words, (x, caption.y + 2.4), 8.5, fonts.ITALIC, room=caption.width)
    pen.label(_write_sum(pen, example.values), (x, caption.y + 7), 9.5, fonts.BOLD, room=caption.width)


def _draw_cases(board: PinBoard, rows: str, strings: dict[str, str], pen: Pen, box: Box) -> None:
    """Two strings round a few of the board's pegs, each with its caption and its sum."""
    layout = Layout.parse(".......\n" * 4 + rows)
    grid = enlarge(layout).board
    values = {hole: board.pegs[_KINDS[value] % len(board.pegs)].value for hole, value in layout.pegs}
    for place, (name, string) in zip(box.grid(2, gap=2), strings.items(), strict=True):
        ornament.draw_panel(pen, place)
        x, _ = place.centre
        pen.caps(pen.say("print.example"), (place.x + 1.5, place.y + 2), 5, align="left")
        path = art.trace_string(grid, string, _CORD_MM)
        # Drawn in the grid's millimetres, whose y runs up.
        with pen.moved((x, place.bottom - 13.5), place.width / 146):
            pen.line([(across - 60, -up) for across, up in path], pen.inks.accent, _CORD_MM)
            for hole, value in values.items():
                across, up = grid.centre(hole)
                art.draw_peg(pen, (across - 60, -up), grid.radius, board, value)
            for across, up in (path[0], path[-1]):
                art.draw_string_peg(pen, (across - 60, -up), grid.radius * 0.8)
        linked = [values[grid.hole(peg)] for peg in judge(layout, string).linked]
        caption = pen.say(f"print.pin.figure.{name}")
        pen.label(caption, (x, place.bottom - 7.8), 9, fonts.ITALIC, room=place.width - 2)
        total = _write_sum(pen, linked)
        if name == "return":
            # On a board of one colour, the sum alone would seem to count a peg twice.
            total = pen.say("print.pin.figure.two_pegs", sum=total)
        pen.label(total, (x, place.bottom - 3.6), 9.5, fonts.BOLD, room=place.width - 2)


def _draw_values(board: PinBoard, pen: Pen, box: Box) -> None:
    ornament.draw_panel(pen, box)
    for kind, place in zip(board.pegs, box.inset(1, 0).grid(len(board.pegs)), strict=True):
        x = place.centre[0]
        art.draw_peg(pen, (x, box.y + 5.8), 3.7, board, kind.value)
        pen.label(art.name_colour(pen, kind), (x, box.y + 12.6), 9, room=place.width - 1)


def draw_score_pad(options: PinOptions, pen: Pen, area: Box) -> None:
    """Draw empty tables for four matches of up to four rounds, or for fewer and longer ones."""
    note, area = area.cut_top(5, 2)
    rows = max(options.rounds, _LEAST_ROUNDS) + 2
    prose.set_column(
        pen,
        note,
        [prose.Text(pen.say("print.pin.score.note" + ".challenge" * options.challenge), "aside")],
        9,
    )
    for number, place in enumerate(area.grid(1, _ROWS // rows, 6), 1):
        head, *rounds, total = prose.draw_table(pen, place, (1.3, 4.6, 2, 2), rows, has_total=True)
        prose.write_cell(pen, head[0], pen.say("print.pin.score.match", number=number), 12, fonts.DISPLAY)
        prose.write_head(pen, head[1:2], [pen.say("print.pin.score.linked")])
        for cell, role in zip(head[2:], ("first", "second"), strict=True):
            at = cell.x + 1.2, cell.y + 1.7
            pen.label(pen.say(f"print.pin.score.{role}"), at, 6, fonts.ITALIC, pen.inks.soft, "left")
        for index, row in enumerate(rounds):
            prose.write_cell(pen, row[0], f"{pen.say('print.pin.score.round')} {index + 1}", 10)
            setter = row[2 + index % 2]
            pen.shape(
                [(setter.x, setter.y), (setter.x + 3, setter.y), (setter.x, setter.y + 3)], pen.inks.line
            )
        prose.write_cell(pen, total[0], pen.say("print.total"), 12, fonts.DISPLAY)
