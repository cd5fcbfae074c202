"""The sheets of the Tour kit, in order."""

from fildefer import text
from fildefer.printing import paris, teaching
from fildefer.printing.booklet import Part
from fildefer.printing.cover import with_cover
from fildefer.printing.order import Order
from fildefer.printing.tour import pieces, rules, score_pad, tower
from fildefer.tour.board import TourBoard


def parts(order: Order, board: TourBoard) -> list[Part]:
    needs = [
        text.say(order.language, f"print.tour.bring.{thing}")
        for thing in ("dice", "pens", "scissors", "sleeves")
    ]
    sheets = [
        Part("print.rules", [rules.sheet]),
        tower.part(order, board),
        pieces.cards(order.cards),
        pieces.cut_outs(),
        Part("print.score_pad", [score_pad.sheet]),
        *teaching.parts("tour"),
    ]
    return with_cover("tour", paris.skyline, needs, sheets)
