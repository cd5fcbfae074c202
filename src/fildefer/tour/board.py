"""The tower sheet."""

from dataclasses import dataclass
from functools import cached_property

from fildefer.core.fields import Field
from fildefer.core.game import BOARD_FORMAT, MAX_BOARD_NAME, Json

MAX_BARS = 100
MAX_SIZE = 20
MAX_COORDINATE = 10_000

Point = tuple[float, float]


@dataclass(frozen=True)
class Bar:
    start: Point
    end: Point
    size: int

    @property
    def is_horizontal(self) -> bool:
        return self.start[1] == self.end[1]

    @property
    def kind(self) -> int:
        """A number that like bars share: those of one size and orientation, which are the same in play."""
        return 2 * self.size + self.is_horizontal


@dataclass(frozen=True)
class TourBoard:
    """Bars are numbered from 1 in moves, and indexed from 0 here."""

    name: str
    bars: tuple[Bar, ...]

    @cached_property
    def sizes(self) -> tuple[int, ...]:
        """Each bar's number of squares."""
        return tuple(bar.size for bar in self.bars)

    @cached_property
    def like_bars(self) -> dict[int, list[int]]:
        """The indexes of the bars of each kind, from the foot of the tower up."""
        groups: dict[int, list[int]] = {}
        for index, bar in sorted(enumerate(self.bars), key=lambda each: each[1].start[1] + each[1].end[1]):
            groups.setdefault(bar.kind, []).append(index)
        return groups

    @classmethod
    def from_field(cls, data: Field) -> "TourBoard":
        """A checked board, from the data of a file or a record."""
        data.only(("format", "game", "name", "bars"))
        name = data["name"].text(MAX_BOARD_NAME)
        bars = []
        numbers: dict[frozenset[Point], int] = {}
        for number, entry in enumerate(data["bars"].items(1, MAX_BARS), 1):
            entry.only(("from", "to", "size"))
            bar = Bar(
                _read_point(entry["from"]), _read_point(entry["to"]), entry["size"].integer(1, MAX_SIZE)
            )
            if bar.start == bar.end:
                raise entry.refuse("bar_without_length")
            if (twin := numbers.setdefault(frozenset((bar.start, bar.end)), number)) != number:
                raise entry.refuse("bar_repeated", bar=twin)
            bars.append(bar)
        return cls(name, tuple(bars))

    def to_data(self) -> Json:
        """The board as a record holds it."""
        bars = [{"from": list(bar.start), "to": list(bar.end), "size": bar.size} for bar in self.bars]
        return {"format": BOARD_FORMAT, "game": "tour", "name": self.name, "bars": bars}


def _read_point(field: Field) -> Point:
    x, y = (float(axis.number(-MAX_COORDINATE, MAX_COORDINATE)) for axis in field.items(2, 2))
    return x, y
