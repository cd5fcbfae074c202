"""Twelve dice, held as six counts: how many ones, how many twos, and so on."""

import functools
import itertools
import math
import operator
import random
from collections.abc import Iterable

DICE = 12
FACES = range(1, 7)

Counts = tuple[int, ...]
NO_DICE: Counts = (0,) * len(FACES)


def count_faces(faces: Iterable[int]) -> Counts:
    """How many of these dice show each face."""
    return tuple(map(list(faces).count, FACES))


def faces_of(dice: Counts) -> list[int]:
    """The face of each die, lowest first."""
    return [face for face in FACES for _ in range(dice[face - 1])]


@functools.cache
def groups_of(dice: Counts) -> Counts:
    """Two or more dice of one face, 2 to 6, are a group."""
    return (0, *(count if count >= 2 else 0 for count in dice[1:]))


def pool_of(dice: Counts) -> list[int]:
    """The faces of all the dice that are in no group."""
    groups = groups_of(dice)
    return [face for face in faces_of(dice) if not groups[face - 1]]


@functools.cache
def count_pips(dice: Counts) -> int:
    """What the pool is worth."""
    return sum(map(operator.mul, FACES, map(operator.sub, dice, groups_of(dice))))


def spell_roll(faces: Iterable[int]) -> str:
    """These dice as a `roll` move."""
    return "roll " + " ".join(map(str, sorted(faces)))


def random_roll(rng: random.Random) -> str:
    """Throw the twelve dice, and give the `roll` move."""
    return "roll " + " ".join(sorted(rng.choices("123456", k=DICE)))


@functools.cache
def all_rolls() -> tuple[tuple[str, float], ...]:
    """The 6,188 distinct rolls and their probabilities."""
    rolls = []
    for faces in itertools.combinations_with_replacement(FACES, DICE):
        orders = math.factorial(DICE) // math.prod(map(math.factorial, count_faces(faces)))
        rolls.append((spell_roll(faces), orders / len(FACES) ** DICE))
    return tuple(rolls)
