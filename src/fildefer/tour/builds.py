"""Builds as bots see them: bars of one size and orientation are interchangeable."""

import random
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from fildefer.tour.rules import RIVETS_PER_BAR, TourState, build_cost


class Build(NamedTuple):
    face: int
    kinds: tuple[int, ...]
    squares: int
    horizontals: int
    cost: int
    spellings: int
    """How many legal moves this stands for."""


def list_free_bars(state: TourState) -> dict[int, list[int]]:
    """The numbers of the free bars of each kind."""
    numbers: dict[int, list[int]] = {}
    for number, (bar, owner) in enumerate(zip(state.board.bars, state.owners, strict=True), 1):
        if owner is None:
            numbers.setdefault(bar.kind, []).append(number)
    return numbers


def list_builds(state: TourState, seat: int) -> Iterator[Build]:
    """The seat's legal builds, one for each face and choice of kinds."""
    counts = sorted((kind, len(numbers)) for kind, numbers in list_free_bars(state).items())
    choices: list[tuple[tuple[int, ...], int, int, int]] = []
    for index, (kind, count) in enumerate(counts):
        size, flat = divmod(kind, 2)
        choices.append(((kind,), size, flat, count))
        if count > 1:
            choices.append(((kind, kind), 2 * size, 2 * flat, count * (count - 1) // 2))
        choices += [((kind, k), size + k // 2, flat + k % 2, count * n) for k, n in counts[:index]]
    rivets = state.rivets[seat]
    for face, dice in enumerate(state.groups, 1):
        if not dice or rivets < RIVETS_PER_BAR:
            continue
        least, most = 1 if state.options.spare_dice else dice, dice + (rivets - RIVETS_PER_BAR) // face
        for kinds, squares, horizontals, spellings in choices:
            if least <= squares <= most and (cost := build_cost(face, dice, len(kinds), squares)) <= rivets:
                yield Build(face, kinds, squares, horizontals, cost, spellings)


def spell_build(state: TourState, face: int, kinds: Sequence[int], rng: random.Random | None = None) -> str:
    """The move that builds the lowest free bars of these kinds, so that the tower rises; any, with `rng`."""
    numbers: list[int] = []
    for kind in kinds:
        free = [
            i + 1 for i in state.board.like_bars[kind] if state.owners[i] is None and i + 1 not in numbers
        ]
        numbers.append(rng.choice(sorted(free)) if rng else free[0])
    return f"build {face} " + " ".join(map(str, sorted(numbers)))
