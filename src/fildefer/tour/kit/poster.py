"""The cover's picture: the Eiffel Tower for the standard sheet, and any other sheet's own tower."""

from fildefer.printing import fonts, paris
from fildefer.printing.pen import Box, Pen
from fildefer.tour.board import TourBoard
from fildefer.tour.kit import tower
from fildefer.tour.kit.girders import Framework

# The tower is drawn at the size of its own sheet, then reduced, so that its lines keep their proportions.
_REDUCTION = 0.55


def draw(board: TourBoard, pen: Pen, box: Box) -> None:
    """The picture, with the board's numbers of bars and squares under it."""
    caption, box = box.cut_bottom(5, 0.5)
    words = [pen.say("print.tour.count.bars", count=len(board.bars))]
    words.append(pen.say("print.tour.count.squares", count=sum(board.sizes)))
    key = "print.tour.poster.eiffel" if tower.is_eiffel(board) else "print.tour.poster"
    pen.label(
        pen.say(key, bars=words[0], squares=words[1]), caption.centre, 9, fonts.ITALIC, room=caption.width
    )
    if tower.is_eiffel(board):
        paris.skyline(pen, box)
        return
    paris.skyline(pen, box, has_tower=False)
    framework, room = Framework(board), box.inset(3, 2)
    scale = framework.scale_to_fit(room.width / _REDUCTION, room.height / _REDUCTION)
    with pen.moved((room.centre[0], room.bottom), _REDUCTION):
        girders = framework.girders(scale, (0, -framework.extent.height * scale / 2))
        tower.structure(pen, girders, framework.width * scale)
