"""The string: wound peg by peg, planted, and scored."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from fildefer.core.errors import BadInput, IllegalMove, excerpt
from fildefer.core.fields import Field
from fildefer.pin import geometry
from fildefer.pin.board import HOLE_NAME, PinBoard
from fildefer.pin.geometry import LEFT, LENGTH_TOLERANCE, RIGHT, Run
from fildefer.pin.layout import Layout
from fildefer.pin.notation import SIDE_LETTERS

PLANT_RULES = ("anywhere", "corner")

Stop = tuple[int, int]
"""A hole, and `LEFT` or `RIGHT` for a wound peg or 0 for a light-blue one."""


@dataclass(frozen=True)
class Judgement:
    """A planted string. `linked` names the pegs that score, by column and then by row."""

    score: int
    linked: tuple[str, ...]
    length_mm: float
    string: str


@dataclass(frozen=True, slots=True)
class Thread:
    """A string under way. The turn at its last peg is unknown until it leaves that peg."""

    layout: Layout
    anchor: int
    stops: tuple[Stop, ...] = ()
    heading: float = 0.0
    length_mm: float = 0.0
    linked: frozenset[int] = frozenset()

    @property
    def last(self) -> Stop:
        """The stop that the free end leaves from: the last peg wound, or else the anchor."""
        return self.stops[-1] if self.stops else (self.anchor, 0)

    @property
    def wound(self) -> list[str]:
        """The wound pegs in notation, such as `c4L`."""
        return [self.layout.board.hole_name(hole) + SIDE_LETTERS[side] for hole, side in self.stops]

    def wind(self, hole: int, side: int) -> "Thread":
        """The string once wound round one more peg. Raises `IllegalMove`."""
        if hole not in self.layout.values:
            raise IllegalMove("no_peg", hole=self.layout.board.hole_name(hole))
        if hole == self.last[0]:
            raise IllegalMove("same_peg", hole=self.layout.board.hole_name(hole))
        heading, length, linked = self._stretch((hole, side))
        return Thread(self.layout, self.anchor, (*self.stops, (hole, side)), heading, length, linked)

    def plant(self, hole: int, rule: str = "anywhere") -> Judgement:
        """End the string in this hole, and score it. Raises `IllegalMove`."""
        board = self.layout.board
        if hole in self.layout.values or hole == self.anchor:
            raise IllegalMove("hole_taken", hole=board.hole_name(hole))
        if rule == "corner" and hole not in board.corners:
            raise IllegalMove("plant_not_corner", hole=board.hole_name(hole))
        _, length, linked = self._stretch((hole, 0))
        return Judgement(
            score=sum(self.layout.values[peg] for peg in linked),
            linked=name_holes(board, linked),
            length_mm=length,
            string=" ".join([board.hole_name(self.anchor), *self.wound, board.hole_name(hole)]),
        )

    def legal_winds(self) -> Iterator[Stop]:
        """Each peg and side that the string can be wound round next."""
        for hole in self.layout.values:
            if hole != self.last[0]:
                yield from (stop for stop in ((hole, LEFT), (hole, RIGHT)) if self._reaches(stop))

    def legal_plants(self, rule: str = "anywhere") -> Iterator[int]:
        """Each hole in which the string can end now."""
        board = self.layout.board
        for hole in board.corners if rule == "corner" else board.holes:
            if hole not in self.layout.values and hole != self.anchor and self._reaches((hole, 0)):
                yield hole

    def _measure(self, stop: Stop) -> tuple[Run, float, float]:
        """The run to a stop, the turn that it makes at the last peg, and the length at its end."""
        board = self.layout.board
        radius = board.radius
        hole, side = self.last
        run = geometry.tangent(board.centre(hole), side * radius, board.centre(stop[0]), stop[1] * radius)
        turn = geometry.turn(self.heading, run.heading, side) if side else 0.0
        return run, turn, self.length_mm + radius * turn + run.length

    def _blocker(self, run: Run, stop: Stop) -> int | None:
        ends, radius = (self.last[0], stop[0]), self.layout.board.radius
        for hole, centre in self.layout.centres.items():
            if hole not in ends and geometry.cuts(run, centre, radius):
                return hole
        return None

    def _fits(self, length: float) -> bool:
        return length <= self.layout.board.string_mm + LENGTH_TOLERANCE

    def _reaches(self, stop: Stop) -> bool:
        run, _, length = self._measure(stop)
        return self._fits(length) and self._blocker(run, stop) is None

    def _stretch(self, stop: Stop) -> tuple[float, float, frozenset[int]]:
        """The heading, length and linked pegs once the string has run to a stop."""
        board = self.layout.board
        run, turn, length = self._measure(stop)
        if (blocker := self._blocker(run, stop)) is not None:
            raise IllegalMove("blocked", hole=board.hole_name(stop[0]), peg=board.hole_name(blocker))
        if not self._fits(length):
            excess = max(round(length - board.string_mm, 1), 0.1)
            raise IllegalMove("too_long", hole=board.hole_name(stop[0]), excess=excess)
        return run.heading, length, self.linked | {self.last[0]} if turn else self.linked


def name_holes(board: PinBoard, holes: Iterable[int]) -> tuple[str, ...]:
    """By column, and then by row."""
    return tuple(board.hole_name(hole) for hole in sorted(holes, key=board.centre))


def check_plant_rule(plant: str) -> str:
    """Refuse an unknown rule for where the string may end."""
    return Field(plant, "plant").choice(PLANT_RULES)


def judge(layout: Layout, string: str, plant: str = "anywhere") -> Judgement:
    """Score a whole string, such as `a1 b2L c4R g7`, from the corner that it names."""
    check_plant_rule(plant)
    if not isinstance(layout, Layout):
        raise BadInput("not_a_layout")
    words = re.findall(r"[^\s,;]+", string) if isinstance(string, str) else []
    if len(words) < 2:
        raise IllegalMove("string_incomplete")
    board = layout.board
    anchor = board.hole(words[0])
    if anchor not in board.corners:
        raise IllegalMove("anchor_not_corner", hole=board.hole_name(anchor))
    thread = Thread(layout, anchor)
    for word in words[1:-1]:
        thread = thread.wind(*read_stop(layout, word))
    if HOLE_NAME.fullmatch(words[-1].lower()[:-1]) and words[-1][-1] in "LRlr":
        # The first faulty move decides, even in a string that is never planted.
        thread.wind(*read_stop(layout, words[-1]))
        raise IllegalMove("string_incomplete")
    return thread.plant(board.hole(words[-1]), plant)


def read_stop(layout: Layout, word: str) -> Stop:
    """A peg and its side, written as `c4L`."""
    side = {"L": LEFT, "R": RIGHT}.get(word[-1:].upper())
    if side is None:
        raise IllegalMove("side_missing", text=excerpt(word))
    return layout.board.hole(word[:-1]), side
