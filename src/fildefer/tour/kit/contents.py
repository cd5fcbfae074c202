"""The sheets of the Tour kit, in order."""

import functools

from fildefer import text
from fildefer.printing import glossary, teaching
from fildefer.printing.booklet import Part
from fildefer.printing.cover import with_cover
from fildefer.printing.order import Order
from fildefer.tour.board import TourBoard
from fildefer.tour.kit import pieces, poster, rules, score_pad, tower
from fildefer.tour.kit.house_rules import house_rules


def parts(order: Order, board: TourBoard) -> list[Part]:
    """The kit's parts, cover first."""
    house = house_rules(order)
    needs = [
        text.say(order.language, f"print.tour.bring.{thing}")
        for thing in ("dice", "pens", "scissors", "sleeves")
    ]
    sheets = [
        Part("print.rules", [functools.partial(rules.sheet, house)]),
        tower.part(order, board),
        pieces.cards(order.cards, house),
        pieces.cut_outs(),
        Part("print.score_pad", [functools.partial(score_pad.sheet, house)]),
        *teaching.parts("tour", glossary.entries("tour"), functools.partial(_details, board)),
    ]
    return with_cover(
        order,
        functools.partial(poster.draw, board),
        ("1", "2", "3"),
        needs,
        text.say(order.language, "print.tour.tip"),
        sheets,
    )


def _details(board: TourBoard, lang: str) -> dict[str, str]:
    """The lesson opens with the Eiffel Tower, which only the standard kit has on its cover."""
    return {"picture": text.say(lang, f"print.tour.lesson.{'cover' if tower.is_eiffel(board) else 'photo'}")}
