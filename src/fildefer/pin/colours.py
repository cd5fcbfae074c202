"""The paint of each peg, shared by the screen and the paper."""

import re

from fildefer.pin.board import PinBoard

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
