"""The PIN board: its grid of holes, its pegs and its string. A hole is `row * side + column`, from a1."""

import re
from dataclasses import asdict, dataclass
from functools import cached_property
from pathlib import Path
from string import ascii_lowercase

from fildefer.core.errors import IllegalMove, excerpt
from fildefer.core.fields import Field
from fildefer.core.game import BOARD_FORMAT, MAX_BOARD_NAME, BoardReader, Json

MAX_SIDE = len(ascii_lowercase)
MAX_PEGS = 60
MAX_WIDTH_MM = 2_000
MAX_STRING_PITCHES = 200
HOLE_NAME = re.compile(r"([a-z])([1-9][0-9]?)")


@dataclass(frozen=True)
class PegKind:
    colour: str
    value: int
    count: int


@dataclass(frozen=True)
class PinBoard:
    name: str
    width_mm: float
    holes_per_side: int
    pitch_mm: float
    peg_diameter_mm: float
    string_mm: float
    pegs: tuple[PegKind, ...]

    @property
    def radius(self) -> float:
        return self.peg_diameter_mm / 2

    @property
    def holes(self) -> range:
        """All the holes, numbered row by row from a1."""
        return range(self.holes_per_side**2)

    @cached_property
    def corners(self) -> tuple[int, ...]:
        """The four holes in which the string may be anchored."""
        side = self.holes_per_side
        return 0, side - 1, side * (side - 1), side * side - 1

    def centre(self, hole: int) -> tuple[float, float]:
        """In millimetres from a1, x to the right and y up."""
        row, column = divmod(hole, self.holes_per_side)
        return column * self.pitch_mm, row * self.pitch_mm

    def hole_name(self, hole: int) -> str:
        """A hole's name, such as `c4`."""
        row, column = divmod(hole, self.holes_per_side)
        return f"{ascii_lowercase[column]}{row + 1}"

    def hole(self, name: str) -> int:
        """The hole with this name. Raises `IllegalMove` if there is none."""
        side = self.holes_per_side
        if isinstance(name, str) and (found := HOLE_NAME.fullmatch(name.lower())):
            column, row = ascii_lowercase.index(found[1]), int(found[2]) - 1
            if column < side and row < side:
                return row * side + column
        raise IllegalMove("no_such_hole", hole=excerpt(name), last=self.hole_name(self.corners[-1]))

    @classmethod
    def from_field(cls, data: Field) -> "PinBoard":
        """A checked board, from the data of a file or a record."""
        data.only(("format", "game", *cls.__dataclass_fields__))
        name = data["name"].text(MAX_BOARD_NAME)
        width = data["width_mm"].number(1, MAX_WIDTH_MM)
        side = data["holes_per_side"].integer(3, MAX_SIDE)
        pitch = data["pitch_mm"].number(1, MAX_WIDTH_MM)
        diameter = data["peg_diameter_mm"].number(0.1, MAX_WIDTH_MM)
        if diameter >= pitch:
            raise data["peg_diameter_mm"].refuse("pegs_touch", diameter=diameter, pitch=pitch)
        if (span := (side - 1) * pitch) > width:
            raise data["width_mm"].refuse("grid_too_wide", span=span, width=width)
        string = data["string_mm"].number(pitch, MAX_STRING_PITCHES * pitch)
        return cls(name, width, side, pitch, diameter, string, _peg_kinds(data["pegs"], side * side - 4))

    def to_data(self) -> Json:
        """The board as a record holds it."""
        pegs = [asdict(kind) for kind in self.pegs]
        return {"format": BOARD_FORMAT, "game": "pin", **asdict(self), "pegs": pegs}


class PinBoardReader(BoardReader[PinBoard]):
    name = "pin"
    default_board = "classic"
    board_folder = Path(__file__).parent / "boards"

    def _board_from(self, data: Field) -> PinBoard:
        return PinBoard.from_field(data)


def _peg_kinds(data: Field, holes: int) -> tuple[PegKind, ...]:
    kinds: list[PegKind] = []
    for entry in data.items(1, 9):
        entry.only(("colour", "value", "count"))
        kind = PegKind(entry["colour"].text(30), entry["value"].integer(1, 9), entry["count"].integer(1, 999))
        if any(other.value == kind.value for other in kinds):
            raise entry["value"].refuse("value_repeated", value=kind.value)
        kinds.append(kind)
    total = sum(kind.count for kind in kinds)
    if total > holes:
        raise data.refuse("more_pegs_than_holes", pegs=total, holes=holes)
    if total > MAX_PEGS:
        raise data.refuse("too_many_pegs", pegs=total, limit=MAX_PEGS)
    return tuple(kinds)


_PAINTS = (
    ("#f4efe2", "white", "blanc"),
    ("#3f8f55", "green", "vert"),
    ("#efc23b", "yellow", "jaune"),
    ("#7d4fa3", "purple", "violet"),
    ("#c8372d", "red", "rouge"),
    ("#e67e2e", "orange"),
    ("#2c56a8", "blue", "bleu"),
    ("#e88fb1", "pink", "rose"),
    ("#2e2b29", "black", "noir"),
    ("#7a5232", "brown", "marron", "brun"),
    ("#8d9196", "grey", "gray", "gris"),
)
_BY_NAME = {name: paint for paint, *names in _PAINTS for name in names}


def fills(board: PinBoard) -> dict[int, str]:
    """Each value's `#rrggbb`. A colour whose name we do not know gets a paint that no other peg has."""
    named = {kind.value: _paint(kind.colour.strip().lower()) for kind in board.pegs}
    spare = (paint for paint, *_ in _PAINTS if paint not in named.values())
    return {value: paint or next(spare) for value, paint in named.items()}


def _paint(colour: str) -> str | None:
    return colour if re.fullmatch(r"#[0-9a-f]{6}", colour) else _BY_NAME.get(colour)
