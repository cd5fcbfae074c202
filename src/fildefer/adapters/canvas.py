"""The sizes, colours and shapes that every game's picture uses."""

from PIL import ImageDraw

Point = tuple[float, float]

SIDE = 512
OVERSAMPLING = 2
CANVAS = SIDE * OVERSAMPLING
CAPTION = 150
_MARGIN = 70
PAPER, INK, FAINT = "#f1e7d0", "#27211b", "#c5b48f"
SEATS = ("#a93a28", "#1f5c96", "#2d6e45", "#8a5a00", "#74418f", "#44525c")


class Fit:
    """Fits points, with y up, above the caption."""

    def __init__(self, points: list[Point]) -> None:
        xs, ys = zip(*points, strict=True)
        self.centre = (min(xs) + max(xs)) / 2, (min(ys) + max(ys)) / 2
        self.scale = (CANVAS - CAPTION - 2 * _MARGIN) / max(max(xs) - min(xs), max(ys) - min(ys))

    def __call__(self, point: Point) -> Point:
        x, y = point[0] - self.centre[0], point[1] - self.centre[1]
        return CANVAS / 2 + x * self.scale, (CANVAS - CAPTION) / 2 - y * self.scale


def disc(pen: ImageDraw.ImageDraw, centre: Point, radius: float, colour: str) -> None:
    """A filled circle."""
    x, y = centre
    pen.ellipse((x - radius, y - radius, x + radius, y + radius), colour)
