"""Hands on PIN's board in a browser, and positions to use them on. Points are in pitches from a1."""

import math
from itertools import pairwise

from playwright.sync_api import expect

from fildefer import pin
from fildefer.pin.game import PIN
from fildefer.pin.scene import layout_scene

FULL_LAYOUT = """
    . . . . 2 . .
    . . 4 . 3 3 1
    . 4 . 5 . 5 .
    3 1 4 . . . .
    2 . 4 . 3 . .
    . . 1 . 1 . 5
    . 5 2 . . 2 S
"""
BEST_STRING = "g1 g2L e3R f5L f6L e6L d5R c6L b5L c4R c3L c2R b1L b2"


def board_of(side, values, **changes):
    """A board with just these pegs."""
    colours = ["white", "green", "yellow", "purple", "red", "orange", "blue", "pink", "black"]
    pegs = [{"colour": colours[v - 1], "value": v, "count": values.count(v)} for v in sorted(set(values))]
    sizes = {"name": "test", "holes_per_side": side, "width_mm": 30 * side, "pegs": pegs}
    return PIN.board("classic").to_data() | sizes | changes


def record_of(pegs, anchor=None, board="classic", then=(), **options):
    """A game between Ada and Léo in which these pegs have been placed."""
    moves = [f"place {value} {hole}" for hole, value in pegs.items()] + [f"anchor {anchor}"] * bool(anchor)
    game = {"format": 1, "game": "pin", "players": ["Ada", "Léo"], "options": options, "board": board}
    return game | {"moves": [*moves, *then]}


def full_record(**more):
    return record_of(**layout_scene(pin.Layout.parse(FULL_LAYOUT)), **more)


def in_line(**more):
    """Three pegs in a row: a string grazes the 5 for 3 points, or weaves through for 8."""
    return record_of({"b3": 1, "c3": 5, "d3": 2}, "a1", board_of(7, [1, 2, 5], string_mm=250), **more)


def place_of(hole):
    return ord(hole[0]) - ord("a"), int(hole[1:]) - 1


class Hands:
    """A mouse, or a finger on a touch screen."""

    def __init__(self, page, touch=False):
        self.page = page
        self._screen = page.context.new_cdp_session(page) if touch else None

    def cell(self, hole):
        return self.page.locator(f'[data-hole="{hole}"]')

    def pixels(self, points):
        box = self.cell("a1").bounding_box()
        return [
            (box["x"] + (x + 0.5) * box["width"], box["y"] + (0.5 - y) * box["height"]) for x, y in points
        ]

    def tap_at(self, point):
        pixel = self.pixels([point])[0]
        (self.page.touchscreen.tap if self._screen else self.page.mouse.click)(*pixel)

    def tap(self, hole):
        self.tap_at(place_of(hole))

    def press(self, name):
        control = self.page.get_by_role("button", name=name, exact=True)
        (control.tap if self._screen else control.click)()

    def drag(self, *points, let_go=True):
        """Straight from each point to the next, in one event each."""
        first, *others = self.pixels(points)
        self._pointer("touchStart", first)
        for pixel in others:
            self._pointer("touchMove", pixel)
        if let_go:
            self.let_go()

    def let_go(self):
        if self._screen:
            self._screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
        else:
            self.page.mouse.up()

    def _pointer(self, kind, pixel):
        if self._screen:
            points = [{"x": pixel[0], "y": pixel[1]}]
            self._screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
            return
        self.page.mouse.move(*pixel)
        if kind == "touchStart":
            self.page.mouse.down()

    def tap_string(self, string):
        """Taps each peg on the side where the string passes, then the hole if it has one."""
        anchor, *stops = string.split()
        end = None if stops[-1][-1] in "LR" else stops.pop()
        holes = [anchor, *(stop[:-1] for stop in stops)]
        for (previous, hole), stop in zip(pairwise(holes), stops, strict=True):
            (from_x, from_y), (x, y) = place_of(previous), place_of(hole)
            bearing = math.atan2(y - from_y, x - from_x) + (-1 if stop.endswith("L") else 1) * math.pi / 2
            self.tap_at((x + 0.34 * math.cos(bearing), y + 0.13 + 0.34 * math.sin(bearing)))
        if end:
            self.tap(end)


def way_along(string):
    """A path for the hand that lays a string: a little outside each peg, from the anchor to the hole."""
    anchor, *stops, end = string.split()
    places = [place_of(anchor), *(place_of(stop[:-1]) for stop in stops), place_of(end)]
    way = []
    for index, stop in enumerate(stops, 1):
        before, (x, y), after = places[index - 1 : index + 2]
        side = 1 if stop.endswith("L") else -1
        arriving, leaving = math.atan2(y - before[1], x - before[0]), math.atan2(after[1] - y, after[0] - x)
        turn = (side * (leaving - arriving) + 0.5) % (2 * math.pi) - 0.5
        bearings = (arriving + side * (turn * step / 4 - math.pi / 2) for step in range(5))
        way += [(x + 0.26 * math.cos(bearing), y + 0.26 * math.sin(bearing)) for bearing in bearings]
    return [*way, places[-1]]


def resting_end(anchor, side=7):
    """Where the free end waits, beside the anchor."""
    return tuple(
        index + math.copysign(0.62 / math.sqrt(2), side / 2 - index - 0.5) for index in place_of(anchor)
    )


def marked(page, state):
    """The pegs that the board shows as linked, or as grazed."""
    return page.locator(f".pin-board .pin-mark.is-{state}")


def expect_score(page, score):
    expect(page.locator(".pin-score")).to_have_text(str(score))


def solve_puzzle(page, site, name):
    """Confirms the best string of the puzzle on show."""
    hands = Hands(page, touch=page.evaluate("navigator.maxTouchPoints > 0"))
    restart = page.locator('[data-key="restart"]')
    if restart.get_attribute("aria-disabled") == "false":
        restart.click()
    hands.tap_string(site.http.get(f"/ui/pin/puzzles/{name}").json()["string"])
    hands.press("Confirm")
    page.locator(".pin-strings").wait_for()
    return hands
