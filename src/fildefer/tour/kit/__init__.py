"""The sheets of the Tour kit in order, with the cover's picture."""

import functools

from fildefer import text
from fildefer.french import glossary
from fildefer.printing import fonts, paris, teaching
from fildefer.printing.booklet import Part, add_cover
from fildefer.printing.order import Order
from fildefer.printing.pen import Box, Pen
from fildefer.tour.board import TourBoard
from fildefer.tour.kit import pieces, rules, tower
from fildefer.tour.kit.girders import Framework
from fildefer.tour.kit.rules import read_house_rules

# The tower is drawn at the size of its own sheet, then reduced, so that its lines keep their proportions.
_REDUCTION = 0.55


def parts(order: Order, board: TourBoard) -> list[Part]:
    """The kit's parts, cover first."""
    house = read_house_rules(order)
    needs = [
        text.say(order.language, f"print.tour.bring.{thing}")
        for thing in ("dice", "pens", "scissors", "sleeves")
    ]
    sheets = [
        Part("print.rules", [functools.partial(rules.draw_sheet, house)]),
        tower.make_part(order, board),
        pieces.list_cards(order.cards, house),
        pieces.list_cut_outs(),
        Part("print.score_pad", [functools.partial(rules.draw_score_pad, house)]),
        *teaching.list_parts("tour", glossary.entries("tour"), functools.partial(_fill_details, board)),
    ]
    tip = text.say(order.language, "print.tour.tip")
    return add_cover(order, functools.partial(_draw_poster, board), ("1", "2", "3"), needs, tip, sheets)


def _fill_details(board: TourBoard, lang: str) -> dict[str, str]:
    """The lesson opens with the Eiffel Tower, which only the standard kit has on its cover."""
    return {"picture": text.say(lang, f"print.tour.lesson.{'cover' if tower.is_eiffel(board) else 'photo'}")}


def _draw_poster(board: TourBoard, pen: Pen, box: Box) -> None:
    """The Eiffel Tower for the standard sheet, or else the sheet's own tower, over its bars and squares."""
    caption, box = box.cut_bottom(5, 0.5)
    words = [pen.say("print.tour.count.bars", count=len(board.bars))]
    words.append(pen.say("print.tour.count.squares", count=sum(board.sizes)))
    key = "print.tour.poster.eiffel" if tower.is_eiffel(board) else "print.tour.poster"
    pen.label(
        pen.say(key, bars=words[0], squares=words[1]), caption.centre, 9, fonts.ITALIC, room=caption.width
    )
    if tower.is_eiffel(board):
        paris.draw_skyline(pen, box)
        return
    paris.draw_skyline(pen, box, has_tower=False)
    framework, room = Framework(board), box.inset(3, 2)
    scale = framework.scale_to_fit(room.width / _REDUCTION, room.height / _REDUCTION)
    with pen.moved((room.centre[0], room.bottom), _REDUCTION):
        girders = framework.girders(scale, (0, -framework.extent.height * scale / 2))
        tower.draw_structure(pen, girders, framework.width * scale)
