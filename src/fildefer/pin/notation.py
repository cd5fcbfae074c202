"""Reading and writing moves: `place V H`, `anchor H`, `wind HL`, `wind HR`, `plant H` and `drop`."""

import functools
import re
from typing import NamedTuple

from fildefer.core.errors import IllegalMove, excerpt
from fildefer.core.game import words_of
from fildefer.pin.board import HOLE_NAME, PinBoard
from fildefer.pin.geometry import LEFT, RIGHT

SIDE_LETTERS = {LEFT: "L", RIGHT: "R"}

_HOLE = f"(?P<hole>{HOLE_NAME.pattern})"
_FORMS = {
    "place": re.compile(f"(?P<value>[0-9]) {_HOLE}"),
    "anchor": re.compile(_HOLE),
    "wind": re.compile(f"{_HOLE}(?P<side>[lr])"),
    "plant": re.compile(_HOLE),
    "drop": re.compile(""),
}
# Links hold moves by number, so this order never changes.
_AT_A_HOLE = (
    "wind {}L",
    "wind {}R",
    "plant {}",
    "anchor {}",
    *(f"place {value} {{}}" for value in range(1, 10)),
)


class Move(NamedTuple):
    verb: str
    hole: str
    value: int
    side: int


def parse(move: str) -> Move:
    """A move's parts. Raises `IllegalMove` if it is not in the notation."""
    return (_parse if isinstance(move, str) else _parse.__wrapped__)(move)


@functools.lru_cache(maxsize=1024)
def _parse(move: str) -> Move:
    verb, *words = words_of(move)
    found = _FORMS[verb].fullmatch(" ".join(words)) if verb in _FORMS else None
    if not found:
        raise IllegalMove("bad_notation", text=excerpt(move))
    parts = found.groupdict()
    side = {"l": LEFT, "r": RIGHT}.get(parts.get("side", ""), 0)
    return Move(verb, parts.get("hole", ""), int(parts.get("value", 0)), side)


def spell(move: str) -> str:
    """The one spelling of a move that is stored and listed."""
    verb, hole, value, side = parse(move)
    if verb == "place":
        return f"place {value} {hole}"
    return f"{verb} {hole}{SIDE_LETTERS.get(side, '')}".rstrip()


def string_moves(string: str) -> list[str]:
    """The moves of a whole string, after its anchor: `a1 b2L g7` is `wind b2L`, `plant g7`."""
    _, *stops, end = string.split()
    return [*(f"wind {stop}" for stop in stops), f"plant {end}"]


def pack(move: str, board: PinBoard) -> int:
    """A move's number in a link."""
    hole = parse(move).hole
    if not hole:
        return 0
    return 1 + _AT_A_HOLE.index(spell(move).replace(hole, "{}")) * len(board.holes) + board.hole(hole)


def unpack(number: int, board: PinBoard) -> str:
    form, hole = divmod(number - 1, len(board.holes))
    if form >= len(_AT_A_HOLE):
        raise IllegalMove("bad_notation", text=str(number))
    return _AT_A_HOLE[form].format(board.hole_name(hole)) if number else "drop"
