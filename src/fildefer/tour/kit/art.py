"""The game's things in small: dice, bars, tokens, placards and the players' emblems."""

from fildefer.printing import fonts, ornament
from fildefer.printing.pen import WHITE, Box, Pen, Point

_DIAGONAL, _OTHER_DIAGONAL, _SIDES = [(-1, 1), (1, -1)], [(-1, -1), (1, 1)], [(-1, 0), (1, 0)]
_CROSS_ARM = [(-0.32, -0.9), (0.32, -0.9), (0.32, -0.32)]
_EMBLEMS: tuple[list[Point], ...] = (
    ornament.trace_arc((0, 0), 0.85, 0, 360),
    [(0, -0.95), (1, 0.8), (-1, 0.8)],
    Box.around((0, 0), 1.5, 1.5).corners,
    [(0, -1), (0.9, 0), (0, 1), (-0.9, 0)],
    ornament.trace_star((0, 0.05), 1.05),
    _CROSS_ARM
    + [(-y, x) for x, y in _CROSS_ARM]
    + [(-x, -y) for x, y in _CROSS_ARM]
    + [(y, -x) for x, y in _CROSS_ARM],
)


def draw_emblem(pen: Pen, centre: Point, radius: float, seat: int, fill: str | None = None) -> None:
    """The seat's shape, as on the screen; shapes come round again after six seats."""
    kind = seat % len(_EMBLEMS)
    with pen.moved(centre, radius):
        pen.shape(_EMBLEMS[kind], fill or pen.inks.seats[kind])


def draw_die(pen: Pen, centre: Point, side: float, face: int, is_bought: bool = False) -> None:
    """One face of a die. A bought die has a dashed outline."""
    ink = pen.inks.accent if is_bought else pen.inks.ink
    pen.rect(Box.around(centre, side, side), WHITE, ink, 0.25, side * 0.18, (0.7, 0.7) if is_bought else ())
    pips = [(0, 0)] * (face % 2) + [*_DIAGONAL, *_OTHER_DIAGONAL, *_SIDES][: face // 2 * 2]
    for across, down in pips:
        pen.circle((centre[0] + across * side * 0.26, centre[1] + down * side * 0.26), side * 0.09, ink)


def draw_level_mark(pen: Pen, centre: Point, side: float) -> None:
    """The double arrow in each square of a horizontal bar, which tells it apart without colour."""
    for way in (-1, 1):
        tip = (centre[0] + way * side * 0.27, centre[1])
        ornament.draw_arrow(pen, centre, tip, pen.inks.brass_dark, side * 0.17)


def draw_bar(
    pen: Pen, centre: Point, side: float, size: int, is_horizontal: bool = False, seat: int | None = None
) -> None:
    """A lone bar, marked by `seat` if given."""
    squares = Box.around(centre, side * size, side)
    frame = squares.inset(-side * 0.5, -side * (0.14 if is_horizontal else 0.1 if pen.inks.has_colour else 0))
    pen.rect(frame, pen.inks.ink, radius=side * 0.45)
    for x in (frame.x + side * 0.26, frame.right - side * 0.26):
        ornament.draw_rivet(pen, (x, centre[1]), side * 0.15)
    for square in squares.grid(size):
        pen.rect(square, pen.inks.brass_light if is_horizontal else WHITE, pen.inks.ink)
        if seat is not None:
            draw_emblem(pen, square.centre, side * 0.3, seat)
        elif is_horizontal:
            draw_level_mark(pen, square.centre, side)


def draw_token_sign(pen: Pen, centre: Point, width: float, name: str) -> None:
    """The symbol of the bonus token called `name`."""
    x, y = centre
    if name == "rivets":
        for across, down in ((-0.2, 0.1), (0.2, 0.1), (0, -0.1)):
            ornament.draw_rivet(pen, (x + across * width * 1.2, y + down * width), width * 0.15)
    elif name == "horizontals":
        draw_bar(pen, centre, width / 4, 3, is_horizontal=True)
    else:
        for lean in (-1, 1):
            with pen.moved((x + lean * width * 0.2, y), turn_degrees=lean * 62):
                draw_bar(pen, (0, 0), width / 6, 3)


def draw_token(pen: Pen, centre: Point, radius: float, name: str, minimum: int, worth: int) -> None:
    """A medal, drawn at a radius of 28 mm and scaled."""
    inks = pen.inks
    with pen.moved(centre, radius / 28):
        pen.circle((0, 0), 28, inks.brass, inks.brass_dark, 0.6)
        pen.circle((0, 0), 24.6, inks.panel, inks.brass_dark, 0.3)
        for angle in range(0, 360, 15):
            pen.circle(ornament.polar((0, 0), 26.3, angle), 0.65, inks.brass_light, inks.brass_dark)
        draw_token_sign(pen, (0, -15.5), 19, name)
        pen.label(pen.say(f"print.tour.token.{name}"), (0, -5), 11.5, fonts.DISPLAY, room=45)
        pen.label(pen.say(f"print.tour.token.{name}.minimum", count=minimum), (0, 0.6), 9.5, room=45)
        pen.line([(-14, 4.4), (14, 4.4)], inks.brass_dark)
        pen.label(f"+{worth}", (-0.6, 11), 28, fonts.DISPLAY, inks.accent)
        pen.caps(pen.say("print.points"), (0, 18.4), 7.5)
