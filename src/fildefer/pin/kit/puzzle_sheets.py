"""Puzzles to solve with a pencil, and their answers on sheets of their own."""

import functools
import math
from collections.abc import Callable, Sequence

from fildefer.pin.kit import art
from fildefer.pin.puzzles import GRADES, Puzzle
from fildefer.printing import fonts, ornament, prose
from fildefer.printing.booklet import Part, Sheet
from fildefer.printing.pen import Box, Pen

_COLUMNS, _ROWS = 2, 2
_Numbered = Sequence[tuple[int, Puzzle]]


def list_parts(puzzles: Sequence[Puzzle]) -> list[Part]:
    """The puzzle sheets and the answer sheets, or nothing if there is no puzzle."""
    if not puzzles:
        return []
    return [
        Part("print.pin.puzzles", _list_sheets(_draw_puzzles, puzzles)),
        Part("print.pin.answers", _list_sheets(_draw_answers, puzzles)),
    ]


def _list_sheets(draw: Callable[[_Numbered, Pen, Box], None], puzzles: Sequence[Puzzle]) -> list[Sheet]:
    numbered, each = list(enumerate(puzzles, 1)), _COLUMNS * _ROWS
    return [
        functools.partial(draw, numbered[first : first + each]) for first in range(0, len(numbered), each)
    ]


def _divide(area: Box) -> tuple[Box, list[Box]]:
    note, area = area.cut_top(10, 2)
    return note, area.grid(_COLUMNS, _ROWS, 5)


def _place_diagram(place: Box, puzzle: Puzzle) -> tuple[art.Diagram, Box]:
    """The puzzle's picture, and the room left under it."""
    foot, room = place.cut_top(8)[1].cut_bottom(13)
    side = min(room.width, room.height)
    square = Box(room.centre[0] - side / 2, room.y, side, side)
    return art.Diagram(puzzle.layout.board, square), foot._replace(y=square.bottom + 1)


def _draw_puzzles(numbered: _Numbered, pen: Pen, area: Box) -> None:
    note, places = _divide(area)
    for (number, puzzle), place in zip(numbered, places, strict=False):
        diagram, foot = _place_diagram(place, puzzle)
        diagram.draw(pen, puzzle.layout)
        head = _draw_number(pen, diagram.wood, number)
        for grade in GRADES:
            centre = head.right - 1.5 - (len(GRADES) - grade) * 3.6, head.centre[1]
            pen.circle(centre, 1.3, pen.inks.ink if grade <= puzzle.grade else None, pen.inks.ink)
        pen.caps(pen.say("print.pin.puzzles.grade"), (head.right - 19.5, head.centre[1]), 6.5, align="right")
        _draw_targets(pen, Box(head.x, foot.y, head.width, 7), puzzle)
    board = diagram.board
    measures = {
        "pitches": round(board.string_mm / board.pitch_mm, 1),
        "string": art.to_cm(board.string_mm),
        "thread": math.floor(board.string_mm * diagram.scale + 0.5) / 10,
    }
    prose.set_column(pen, note, [prose.Text(pen.say("print.pin.puzzles.how", **measures))], 9.5)


def _draw_answers(numbered: _Numbered, pen: Pen, area: Box) -> None:
    note, places = _divide(area)
    prose.set_column(pen, note, [prose.Text(pen.say("print.pin.answers.how"))], 9.5)
    for (number, puzzle), place in zip(numbered, places, strict=False):
        diagram, foot = _place_diagram(place, puzzle)
        diagram.draw(pen, puzzle.layout, puzzle.best_string)
        head = _draw_number(pen, diagram.wood, number)
        score = pen.say("print.pin.answers.score", count=puzzle.best)
        pen.label(score, (head.right, head.centre[1]), 13, fonts.DISPLAY, align="right")
        words = puzzle.best_string.split()
        lines = [" ".join(words[: len(words) // 2]), " ".join(words[len(words) // 2 :])]
        lines = lines if len(words) > 12 else [puzzle.best_string]
        lines += [] if puzzle.is_proven else [pen.say("print.pin.answers.unproven")]
        for line, row in zip(lines, foot.grid(1, 3), strict=False):
            pen.label(line, (head.x, row.centre[1]), 9.5, align="left", room=head.width)


def _draw_number(pen: Pen, wood: Box, number: int) -> Box:
    head = Box(wood.x, wood.y - 7.5, wood.width, 7)
    words = pen.say("print.pin.puzzles.number", number=number)
    pen.label(words, (head.x, head.centre[1]), 13, fonts.DISPLAY, pen.inks.accent, "left")
    return head


def _draw_targets(pen: Pen, box: Box, puzzle: Puzzle) -> None:
    x, y = box.x, box.centre[1] + 1
    for count, score in enumerate(puzzle.star_scores, 1):
        for _ in range(count):
            ornament.draw_star(pen, (x + 1.9, y), 1.9)
            x += 3.8
        x += pen.label(str(score), (x + 0.6, y), 10.5, fonts.BOLD, align="left") + 3.6
    ornament.draw_blank(
        pen, Box(x, box.y, box.right - x, box.height - 1.4), pen.say("print.pin.puzzles.mine")
    )
