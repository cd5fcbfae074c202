"""The illustrated rules, on one page."""

import functools

from fildefer.pin.board import PinBoard
from fildefer.pin.layout import Layout
from fildefer.pin.thread import judge
from fildefer.printing import fonts, ornament
from fildefer.printing.pen import Box, Pen
from fildefer.printing.pin import art, example
from fildefer.printing.prose import Block, Figure
from fildefer.printing.rule_page import rule_page, worded

_CORD_MM = 2.2
_IN_LINE = ".......\n.152...\n......."
_GRAZE_OR_SLALOM = {"grazed": "a1 b2R d2R e1", "slalom": "a1 b2R c2L d2R e1"}
_APART = ".......\n.4.2...\n......."
_CROSS_OR_RETURN = {"crossing": "a1 d2L b2L e1", "return": "a1 b2R d2R b2L c1"}


def sheet(board: PinBoard, pen: Pen, area: Box) -> None:
    words = functools.partial(worded, pen, "print.pin.rules")
    left: list[Block] = [
        *words("aim.title", "aim", "match", "match.ruling"),
        *words("round.title", "round.place", "round.anchor", "round.thread", "round.ruling"),
        Figure(86, _example),
    ]
    right: list[Block] = [
        *words("linked.title", "linked"),
        Figure(29, functools.partial(_two_cases, _IN_LINE, _GRAZE_OR_SLALOM)),
        *words("string.ruling"),
        Figure(29, functools.partial(_two_cases, _APART, _CROSS_OR_RETURN)),
        *words("values.title"),
        Figure(16, functools.partial(_values, board)),
        *words("values.ruling", "variants.title", "challenge", "challenge.ruling", "corner.ruling"),
    ]
    rule_page(pen, area, "pin", left, right)


def _example(pen: Pen, box: Box) -> None:
    ornament.panel(pen, box)
    layout, (x, _) = example.layout(), box.centre
    caption, picture = box.inset(3, 2.5).cut_bottom(9, 1)
    drawn = example.enlarged(layout)
    square = Box.around(picture.centre, picture.height, picture.height)
    art.Diagram(drawn.board, square).draw(pen, drawn, example.STRING)
    values = [layout.values[layout.board.hole(word[:-1])] for word in example.STRING.split()[1:-1]]
    score = judge(layout, example.STRING).score
    total = pen.say("print.pin.figure.points", sum=" + ".join(map(str, values)), score=score)
    pen.label(
        pen.say("print.pin.figure.example"), (x, caption.y + 2.4), 8.5, fonts.ITALIC, room=caption.width
    )
    pen.label(total, (x, caption.y + 7), 9.5, fonts.BOLD, room=caption.width)


def _two_cases(rows: str, strings: dict[str, str], pen: Pen, box: Box) -> None:
    """Two strings on the board's bottom left corner, each with its caption and its sum."""
    layout = Layout.parse(".......\n" * 4 + rows)
    board = example.enlarged(layout).board
    for place, (name, string) in zip(box.grid(2, gap=2), strings.items(), strict=True):
        ornament.panel(pen, place)
        x, _ = place.centre
        path = art.string_path(board, string, _CORD_MM)
        # Drawn in the board's millimetres, whose y runs up.
        with pen.moved((x, place.bottom - 14.5), place.width / 146):
            pen.line([(across - 60, -up) for across, up in path], pen.inks.accent, _CORD_MM)
            for hole, value in layout.pegs:
                across, up = board.centre(hole)
                art.peg(pen, (across - 60, -up), board.radius, board, value)
            for across, up in (path[0], path[-1]):
                art.string_peg(pen, (across - 60, -up), board.radius * 0.8)
        result = judge(layout, string)
        values = " + ".join(str(layout.values[board.hole(peg)]) for peg in result.linked)
        total = pen.say("print.pin.figure.points", sum=values, score=result.score)
        caption = pen.say(f"print.pin.figure.{name}")
        pen.label(caption, (x, place.bottom - 8.4), 9, fonts.ITALIC, room=place.width - 2)
        pen.label(total, (x, place.bottom - 4), 9.5, fonts.BOLD)


def _values(board: PinBoard, pen: Pen, box: Box) -> None:
    ornament.panel(pen, box)
    for kind, place in zip(board.pegs, box.inset(1, 0).grid(len(board.pegs)), strict=True):
        x = place.centre[0]
        art.peg(pen, (x, box.y + 5.8), 3.7, board, kind.value)
        pen.label(art.colour_name(pen, kind), (x, box.y + 12.6), 9, room=place.width - 1)
