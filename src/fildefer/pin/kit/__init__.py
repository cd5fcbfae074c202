"""The sheets of the PIN kit in order, with the cover's picture and the words that come from the board."""

import functools

from fildefer import text
from fildefer.core.slices import Sliced
from fildefer.french import glossary
from fildefer.pin import puzzles
from fildefer.pin.board import PegKind, PinBoard, fills
from fildefer.pin.kit import art, making, puzzle_sheets, rules
from fildefer.pin.kit.art import find_colour, find_example
from fildefer.pin.rules import PinOptions
from fildefer.printing import ornament, teaching
from fildefer.printing.booklet import Part, add_cover
from fildefer.printing.order import Order
from fildefer.printing.pen import Box, Pen


def parts(order: Order, board: PinBoard) -> Sliced[list[Part]]:
    """Find the puzzles, then list the kit's parts."""
    options = order.start().options
    assert isinstance(options, PinOptions)
    found = yield from puzzles.for_sheets_in_slices(board, order.puzzles)
    measures = {
        "width": art.to_cm(board.width_mm),
        "string": art.to_cm(board.string_mm),
        "pegs": sum(kind.count for kind in board.pegs) + 2,
    }
    things = ("cardboard", "pegs", "string", "tools")
    needs = [text.say(order.language, f"print.pin.bring.{thing}", **measures) for thing in things]
    is_dealt = options.placing == "dealt"
    sheets = [
        Part("print.rules", [functools.partial(rules.draw_sheet, board, options)]),
        Part("print.pin.making", [functools.partial(making.draw_sheet, board)]),
        making.make_board_part(order, board),
        *[Part("print.pin.tickets", [functools.partial(making.draw_tickets, board)])] * is_dealt,
        Part("print.score_pad", [functools.partial(rules.draw_score_pad, options)]),
        *puzzle_sheets.list_parts(found),
        *teaching.list_parts("pin", _list_words(board), functools.partial(_fill_details, order, board)),
    ]
    tip = text.say(order.language, "print.pin.tip" if order.puzzles else "print.pin.tip.no_puzzles")
    story = ("1" + ".dealt" * is_dealt + ".challenge" * options.challenge, "2", "3")
    return add_cover(order, functools.partial(_draw_poster, board), story, needs, tip, sheets)


def _draw_poster(board: PinBoard, pen: Pen, box: Box) -> None:
    """The example from above and the pegs from the side, as an engineer would draw them."""
    example = find_example(board)
    margin = (board.width_mm - (board.holes_per_side - 1) * board.pitch_mm) / 2
    side = min(box.width - 2, box.height - 34)
    top = box.centre[1] - (side + 34) / 2 + 7
    wood = Box(box.x + 1, top, side, side)
    diagram = art.Diagram(example.drawn.board, wood, has_names=False, edge=max(margin, board.radius))
    diagram.draw(pen, example.drawn, example.string)
    width = pen.say("print.pin.cm", length=art.to_cm(board.width_mm))
    ornament.draw_dimension(pen, (wood.x, wood.y - 3), (wood.right, wood.y - 3), width)
    edge = Box(wood.x, wood.bottom + 18, side, 7)
    pen.rect(edge, pen.inks.wood, pen.inks.wood_dark, 0.5, 1)
    paints = [pen.inks.string_peg, *fills(board).values(), pen.inks.string_peg]
    feet = [(place.centre[0], edge.y) for place in edge.grid(len(paints))]
    for foot, paint in zip(feet, paints, strict=True):
        art.draw_push_pin(pen, foot, paint)
    pen.line([(x, y - 5) for x, y in (feet[0], feet[-1])], pen.inks.accent, 0.7)


def _list_words(board: PinBoard) -> list[glossary.Entry]:
    """The glossary, with this board's colours in place of the classic board's."""
    colours = dict.fromkeys(filter(None, map(find_colour, board.pegs)))
    pegs = [
        glossary.Entry(colour, "f", *(_say_colour(lang, colour).replace("**", "") for lang in ("fr", "en")))
        for colour in colours
    ]
    others = [
        entry
        for entry in glossary.entries("pin")
        if f"print.pin.peg.{entry.key.rpartition('.')[2]}" not in text.catalogue("fr")
    ]
    return glossary.sort_by_kind([*others, *pegs])


def _fill_details(order: Order, board: PinBoard, lang: str) -> dict[str, str]:
    """What fills the placeholders of `print.pin.say.*` and `print.pin.lesson.*`."""
    side = board.holes_per_side
    # On the classic board: green, yellow, purple and red.
    second, third, fourth, last = (board.pegs[index % len(board.pegs)] for index in (1, 2, 3, -1))
    values = find_example(board).values or [last.value]
    return {
        "peg": _say_peg(lang, last),
        "plain_peg": _say_peg(lang, last).replace("**", ""),
        "hole": board.hole_name(side // 2 * side + side // 2 - 1),
        "corner": board.hole_name(board.corners[-1]),
        "asked": _say_adjective(lang, second),
        "worth": _say_count(lang, "points", second.value),
        "wound": _say_adjective(lang, third),
        "grazed": _say_adjective(lang, fourth),
        "first": teaching.spell_number(lang, second.value).capitalize(),
        "second": teaching.spell_number(lang, last.value),
        "sum": teaching.spell_number(lang, second.value + last.value),
        "pegs": _say_count(lang, "pegs", len(values)),
        "plain_pegs": _say_count(lang, "pegs", len(values)).replace("**", ""),
        "score": _say_count(lang, "points", sum(values)),
        "early": text.say(lang, f"print.pin.lesson.early.{'puzzle' if order.puzzles else 'again'}"),
    }


def _say_colour(lang: str, colour: str) -> str:
    return text.say(lang, f"print.pin.peg.{colour}")


def _say_peg(lang: str, kind: PegKind) -> str:
    """Such as "une fiche **rouge**". A peg whose colour we cannot translate goes by its number."""
    colour = find_colour(kind)
    return _say_colour(lang, colour) if colour else text.say(lang, "print.pin.peg", value=kind.value)


def _say_adjective(lang: str, kind: PegKind) -> str:
    return _say_peg(lang, kind).split("**")[1]


def _say_count(lang: str, things: str, count: int) -> str:
    many = teaching.spell_number(lang, count)
    if lang == "fr" and things == "pegs" and many.endswith("un"):
        many += "e"  # "Fiche" is feminine.
    return text.say(lang, f"print.pin.count.{things}", count=count, many=many)
