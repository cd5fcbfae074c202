"""Reading and writing moves: `rivet`, `pool`, `build F B [B2]`, `strike P` and `roll` with twelve faces."""

from fildefer.core.errors import IllegalMove, excerpt
from fildefer.core.game import words_of
from fildefer.tour.dice import DICE, FACES, spell_roll

_NUMBER_COUNTS = {"rivet": (0,), "pool": (0,), "strike": (1,), "build": (2, 3)}


def parse(move: str) -> tuple[str, list[int]]:
    """A move's verb and numbers. Raises `IllegalMove` if it is not in the notation."""
    verb, *words = words_of(move)
    if all(word.isascii() and word.isdigit() for word in words):
        numbers = [int(word) for word in words]
        if len(numbers) in _NUMBER_COUNTS.get(verb, ()):
            return verb, numbers
        if verb == "roll" and len(numbers) == DICE and all(face in FACES for face in numbers):
            return verb, numbers
    raise IllegalMove("bad_roll" if verb == "roll" else "bad_notation", text=excerpt(move))


def spell(move: str) -> str:
    """The one spelling of a move that is stored and listed."""
    verb, numbers = parse(move)
    return spell_roll(numbers) if verb == "roll" else " ".join([verb, *map(str, numbers)])
