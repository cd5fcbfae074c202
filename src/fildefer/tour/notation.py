"""Reading and writing moves: `rivet`, `pool`, `build F B [B2]`, `strike P` and `roll` with twelve faces."""

import bisect
import functools
import math
import re

from fildefer.core.errors import IllegalMove, excerpt
from fildefer.core.game import words_of
from fildefer.tour.dice import DICE, FACES, all_rolls, spell_roll

_NUMBER_COUNTS = {"rivet": (0,), "pool": (0,), "strike": (1,), "build": (2, 3)}
# Links hold moves by number, so these never change.
_SIMPLE = ("rivet", "pool", *(f"strike {seat}" for seat in range(6)))
_FIRST_ROLL = 1000
_FIRST_SPLIT = _FIRST_ROLL + math.comb(DICE + 5, 5)


def parse(move: str) -> tuple[str, list[int]]:
    """A move's verb and numbers. Raises `IllegalMove` if it is not in the notation."""
    verb, numbers = (_parse if isinstance(move, str) else _parse.__wrapped__)(move)
    return verb, list(numbers)


@functools.lru_cache(maxsize=8192)
def _parse(move: str) -> tuple[str, list[int]]:
    verb, *words = words_of(move)
    if re.fullmatch("[0-9]*", "".join(words)):
        numbers = list(map(int, words))
        if len(numbers) in _NUMBER_COUNTS.get(verb, ()):
            return verb, numbers
        if verb == "roll" and len(numbers) == DICE and set(numbers).issubset(FACES):
            return verb, numbers
    raise IllegalMove("bad_roll" if verb == "roll" else "bad_notation", text=excerpt(move))


def spell(move: str) -> str:
    """The one spelling of a move that is stored and listed."""
    verb, numbers = parse(move)
    return spell_roll(numbers) if verb == "roll" else " ".join([verb, *map(str, numbers)])


def pack(move: str) -> int:
    """A move's number in a link. The commonest moves have the shortest."""
    verb, numbers = parse(move)
    if verb == "roll":
        return _FIRST_ROLL + bisect.bisect_left(all_rolls(), (spell_roll(numbers),))
    if verb != "build":
        return _SIMPLE.index(spell(move))
    face, low, *high = numbers
    if not high:
        return len(_SIMPLE) + 5 * (low - 1) + face - 2
    return _FIRST_SPLIT + 5 * (math.comb(high[0] - 1, 2) + low - 1) + face - 2


def unpack(number: int) -> str:
    if number < len(_SIMPLE):
        return _SIMPLE[number]
    if _FIRST_ROLL <= number < _FIRST_SPLIT:
        return all_rolls()[number - _FIRST_ROLL][0]
    bars, face = divmod(number - (len(_SIMPLE) if number < _FIRST_ROLL else _FIRST_SPLIT), 5)
    if number < _FIRST_ROLL:
        return f"build {face + 2} {bars + 1}"
    high = (1 + math.isqrt(1 + 8 * bars)) // 2
    return f"build {face + 2} {bars - math.comb(high, 2) + 1} {high + 1}"
