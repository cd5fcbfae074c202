"""The sheets of the PIN kit, in order."""

import functools

from fildefer import text
from fildefer.core.slices import Sliced
from fildefer.pin import puzzles
from fildefer.pin.board import PinBoard, fills
from fildefer.pin.kit import art, board_sheet, making, puzzle_sheets, rules, score_pad, wording
from fildefer.pin.kit.example import example_on
from fildefer.pin.rules import PinOptions
from fildefer.printing import ornament, teaching
from fildefer.printing.booklet import Part
from fildefer.printing.cover import with_cover
from fildefer.printing.order import Order
from fildefer.printing.pen import Box, Pen


def parts(order: Order, board: PinBoard) -> Sliced[list[Part]]:
    """Find the puzzles, then list the kit's parts."""
    options = order.start().options
    assert isinstance(options, PinOptions)
    found = yield from puzzles.for_sheets_in_slices(board, order.puzzles)
    measures = {
        "width": art.centimetres(board.width_mm),
        "string": art.centimetres(board.string_mm),
        "pegs": sum(kind.count for kind in board.pegs) + 2,
    }
    things = ("cardboard", "pegs", "string", "tools")
    needs = [text.say(order.language, f"print.pin.bring.{thing}", **measures) for thing in things]
    is_dealt = options.placing == "dealt"
    sheets = [
        Part("print.rules", [functools.partial(rules.sheet, board, options)]),
        Part("print.pin.making", [functools.partial(making.sheet, board)]),
        board_sheet.part(order, board),
        *[Part("print.pin.tickets", [functools.partial(making.tickets, board)])] * is_dealt,
        Part("print.score_pad", [functools.partial(score_pad.sheet, options)]),
        *puzzle_sheets.parts(found),
        *teaching.parts("pin", wording.words(board), functools.partial(_details, order, board)),
    ]
    tip = text.say(order.language, "print.pin.tip" if order.puzzles else "print.pin.tip.no_puzzles")
    story = ("1" + ".dealt" * is_dealt + ".challenge" * options.challenge, "2", "3")
    return with_cover(order, functools.partial(_poster, board), story, needs, tip, sheets)


def _details(order: Order, board: PinBoard, lang: str) -> dict[str, str]:
    early = text.say(lang, f"print.pin.lesson.early.{'puzzle' if order.puzzles else 'again'}")
    return wording.details(board, lang) | {"early": early}


def _poster(board: PinBoard, pen: Pen, box: Box) -> None:
    """The example from above and the pegs from the side, as an engineer would draw them."""
    example = example_on(board)
    margin = (board.width_mm - (board.holes_per_side - 1) * board.pitch_mm) / 2
    side = min(box.width - 2, box.height - 34)
    top = box.centre[1] - (side + 34) / 2 + 7
    wood = Box(box.x + 1, top, side, side)
    diagram = art.Diagram(example.drawn.board, wood, has_names=False, edge=max(margin, board.radius))
    diagram.draw(pen, example.drawn, example.string)
    width = pen.say("print.pin.cm", length=art.centimetres(board.width_mm))
    ornament.dimension(pen, (wood.x, wood.y - 3), (wood.right, wood.y - 3), width)
    edge = Box(wood.x, wood.bottom + 18, side, 7)
    pen.rect(edge, pen.inks.wood, pen.inks.wood_dark, 0.5, 1)
    paints = [pen.inks.string_peg, *fills(board).values(), pen.inks.string_peg]
    feet = [(place.centre[0], edge.y) for place in edge.grid(len(paints))]
    for foot, paint in zip(feet, paints, strict=True):
        art.push_pin(pen, foot, paint)
    pen.line([(x, y - 5) for x, y in (feet[0], feet[-1])], pen.inks.accent, 0.7)
