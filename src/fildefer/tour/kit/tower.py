"""The tower sheet: one page if its squares stay large enough to mark, else several to join."""

import functools
import itertools
import math
import statistics
from collections.abc import Iterator, Sequence

from fildefer.printing import fonts, ornament, paris, prose, tiles
from fildefer.printing.booklet import Part, Sheet, find_area
from fildefer.printing.order import Order
from fildefer.printing.pen import WHITE, Box, Pen, Point
from fildefer.tour.board import TourBoard
from fildefer.tour.game import TOUR
from fildefer.tour.kit import art
from fildefer.tour.kit.girders import Framework, Girder
from fildefer.tour.tokens import TOKENS

SMALLEST_SQUARE_MM = 6.5
_MOST_SHEETS_A_SIDE = 4
_BANNER = 27.0


def make_part(order: Order, board: TourBoard) -> Part:
    """The tower's sheet or sheets."""
    framework = Framework(board)
    area = find_area(order, has_heading=False)
    sky = area.inset(2).cut_top(6)[1].cut_bottom(1.5)[1]
    scale = framework.scale_to_fit(sky.width, sky.height)
    girders = framework.girders(scale, (sky.centre[0], sky.bottom - framework.extent.height * scale / 2))
    width = framework.width * scale
    if _is_roomy(framework, sky.width, sky.height) and all(
        _is_clear(box, girders, width) for box in _find_corners(area)
    ):
        sheet = functools.partial(_draw_slender_sheet, girders, width, scale if is_eiffel(board) else None)
        return Part("print.tour.tower", [sheet], has_heading=False)
    room = area.inset(3).cut_top(_BANNER)[1]
    if _is_roomy(framework, room.width, room.height):
        return Part("print.tour.tower", [functools.partial(_draw_broad_sheet, framework)], has_heading=False)
    return Part("print.tour.tower", _tile(framework, tiles.find_window(find_area(order))))


def is_eiffel(board: TourBoard) -> bool:
    """Whether these are the standard sheet's bars, under whatever name."""
    return board.bars == TOUR.board("eiffel").bars


def _find_corners(area: Box) -> tuple[Box, Box]:
    """The room for reminders at the top, on both sides of a slender tower."""
    left, _, right = area.inset(5).cut_top(52)[0].grid(3, gap=2)
    return left, right


def _is_clear(box: Box, girders: Sequence[Girder], width: float) -> bool:
    ends = [end for girder in girders for end in (girder.start, girder.end)]
    corners = [corner for girder in girders for square in girder.squares for corner in square]
    return not any(map(box.inset(-width).holds, ends + corners))


def _is_roomy(framework: Framework, width: float, height: float) -> bool:
    scale = framework.scale_to_fit(width, height)
    can_grow = scale < framework.scale_to_fit(math.inf, math.inf)
    return not can_grow or scale * framework.smallest_square >= SMALLEST_SQUARE_MM


def _tile(framework: Framework, window: Box) -> list[Sheet]:
    grids = sorted(itertools.product(range(1, _MOST_SHEETS_A_SIDE + 1), repeat=2), key=math.prod)

    def merit(grid: tuple[int, ...]) -> float:
        width, height = grid[0] * window.width, grid[1] * window.height
        return math.inf if _is_roomy(framework, width, height) else framework.scale_to_fit(width, height)

    columns, rows = max(grids, key=merit)
    whole = Box(0, 0, columns * window.width, rows * window.height)
    scale = framework.scale_to_fit(whole.width, whole.height)
    girders = framework.girders(scale, whole.centre)
    tiling = tiles.Tiling(
        tiles.place_seams(whole.width, window.width), tiles.place_seams(whole.height, window.height)
    )
    width = framework.width * scale

    def picture(pen: Pen, seen: Box) -> None:
        draw_structure(pen, [girder for girder in girders if _may_cross(girder, seen.inset(-width))], width)

    return tiling.sheets(picture)


def _may_cross(girder: Girder, box: Box) -> bool:
    xs, ys = zip(girder.start, girder.end, strict=True)
    return bool(min(xs) <= box.right and max(xs) >= box.x and min(ys) <= box.bottom and max(ys) >= box.y)


def _draw_broad_sheet(framework: Framework, pen: Pen, area: Box) -> None:
    ornament.draw_paper(pen, area)
    ornament.draw_double_rule(pen, area)
    banner, room = area.inset(3).cut_top(_BANNER)
    title, legend = banner.inset(2).cut_left(banner.width * 0.5, 8)
    _draw_title(pen, title)
    _draw_legend(pen, legend)
    scale = framework.scale_to_fit(room.width, room.height)
    draw_structure(pen, framework.girders(scale, room.centre), framework.width * scale)


def _draw_slender_sheet(
    girders: Sequence[Girder], width: float, eiffel_scale: float | None, pen: Pen, area: Box
) -> None:
    ornament.draw_paper(pen, area)
    ornament.draw_double_rule(pen, area)
    left, right = _find_corners(area)
    title, legend = left.cut_top(24, 4)
    _draw_title(pen, title)
    _draw_legend(pen, legend)
    _draw_bonuses(pen, right)
    for draw, centre, size in (
        (paris.draw_cloud, (left.x + 24, area.y + 92), 0.75),
        (paris.draw_cloud, (right.right - 17, area.y + 142), 0.55),
        (paris.draw_balloon, (right.right - 24, area.y + 88), 0.72),
    ):
        if _is_clear(Box.around(centre, 36 * size, 52 * size), girders, width):
            draw(pen, centre, size)
    if eiffel_scale:
        heights = [end[1] for girder in girders for end in girder.rivets]
        paris.draw_flag(pen, (area.centre[0], min(heights)), min(min(heights) - area.y - 3, 18))
        _draw_arch(pen, (area.centre[0], max(heights)), eiffel_scale)
    draw_structure(pen, girders, width)


def _draw_title(pen: Pen, box: Box) -> None:
    ornament.draw_plate(pen, box)
    x, y = box.centre
    pen.label(
        pen.say("game.tour.name"), (x, y - 2.6), 19, fonts.DISPLAY, pen.inks.on_iron, room=box.width - 8
    )
    pen.caps("Paris · 1889", (x, y + 5), 8, pen.inks.on_iron)


def _draw_legend(pen: Pen, box: Box) -> None:
    for row, is_horizontal in zip(box.grid(1, 2), (False, True), strict=True):
        sample, words = row.cut_left(18, 2.5)
        with pen.moved(sample.centre, turn_degrees=0 if is_horizontal else -22):
            art.draw_bar(pen, (0, 0), 4.4, 3, is_horizontal)
        key = "print.tour.legend.horizontal" if is_horizontal else "print.tour.legend.bar"
        prose.set_column(pen, words, [prose.Text(pen.say(key))], 8.5, is_centred=True)


def _draw_bonuses(pen: Pen, box: Box) -> None:
    pen.rect(box, WHITE, pen.inks.ink, 0.3, 0.8)
    head, rows = box.inset(3, 1.5).cut_top(7)
    pen.caps(pen.say("print.tour.bonuses"), head.centre, 8, pen.inks.ink)
    for row, (name, minimum, worth) in zip(rows.grid(1, 3), TOKENS, strict=True):
        y = row.centre[1]
        pen.line([(row.x, row.y), (row.right, row.y)], pen.inks.line)
        title, least = (
            pen.say(f"print.tour.token.{name}"),
            pen.say(f"print.tour.token.{name}.minimum", count=minimum),
        )
        pen.label(title, (row.x, y - 2.2), 9.5, fonts.BOLD, align="left", room=row.width - 10)
        pen.label(least, (row.x, y + 2.2), 8.5, fonts.ITALIC, pen.inks.soft, "left", row.width - 10)
        pen.label(f"+{worth}", (row.right, y), 16, fonts.DISPLAY, pen.inks.accent, "right")


def _draw_arch(pen: Pen, foot: Point, scale: float) -> None:
    rings = [ornament.trace_arc(foot, radius * scale, 180, 360) for radius in (2.55, 2.95)]
    for ring in rings:
        pen.line(ring, pen.inks.line, 0.45)
    pen.line([rings[step % 2][step] for step in range(len(rings[0]))], pen.inks.line)
    pen.line([(foot[0] - 4.6 * scale, foot[1]), (foot[0] + 4.6 * scale, foot[1])], pen.inks.line, 0.45)


def draw_structure(pen: Pen, girders: Sequence[Girder], width: float) -> None:
    """The girders, `width` across, with their squares and rivets."""
    inks = pen.inks
    if inks.has_colour:
        for brace in _list_braces(girders):
            pen.line(brace, inks.line, 0.35)
    # Dark even when saving ink: a white gusset could be taken for a square.
    for girder in girders:
        pen.line([girder.start, girder.end], inks.ink, width * (1.2 if inks.has_colour else 1.1))
    for square in (square for girder in girders if girder.is_horizontal for square in girder.squares):
        pen.shape(
            square,
            None,
            inks.brass if inks.has_colour else inks.ink,
            width * (0.12 if inks.has_colour else 0.3),
        )
    for girder in girders:
        _draw_squares(pen, girder, width)
    for joint in {end: None for girder in girders for end in girder.rivets}:
        ornament.draw_rivet(pen, joint, width * 0.18)


def _draw_squares(pen: Pen, girder: Girder, width: float) -> None:
    for square in girder.squares:
        pen.shape(square, pen.inks.brass_light if girder.is_horizontal else WHITE, pen.inks.ink, 0.3)
        if girder.is_horizontal:
            art.draw_level_mark(
                pen,
                _find_middle(square),
                min(width, math.dist(girder.start, girder.end) / len(girder.squares)),
            )


def _find_middle(square: Sequence[Point]) -> Point:
    xs, ys = zip(*square, strict=True)
    return statistics.fmean((min(xs), max(xs))), statistics.fmean((min(ys), max(ys)))


def _list_braces(girders: Sequence[Girder]) -> Iterator[tuple[Point, Point]]:
    """Thin crosses, for looks alone, in each bay that two level bars and two rising ones enclose."""
    joined = {frozenset((girder.start, girder.end)) for girder in girders}
    levels = [sorted((girder.start, girder.end)) for girder in girders if girder.is_horizontal]
    for (left, right), (other_left, other_right) in itertools.combinations(levels, 2):
        if {frozenset((left, other_left)), frozenset((right, other_right))} <= joined:
            yield left, other_right
            yield right, other_left
