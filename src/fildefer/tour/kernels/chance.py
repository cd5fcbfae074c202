"""A small seedable generator (sfc32) that gives the same numbers compiled or not."""

import numpy as np
from numpy.typing import NDArray

from fildefer.core.jit import entry

Generator = NDArray[np.int64]

_WORD = 0xFFFFFFFF


def new_generator(seed: int = 0) -> Generator:
    """A generator started from the low 63 bits of `seed`."""
    generator = np.zeros(4, np.int64)
    reseed(generator, seed % 2**63)
    return generator


@entry
def reseed(generator: Generator, seed: int) -> None:
    """Restart from a seed below 2**63. Neighbouring seeds give unrelated numbers."""
    generator[0] = 0x9E3779B9
    generator[1] = seed & _WORD
    generator[2] = seed >> 32
    generator[3] = 1
    for _ in range(15):
        next_word(generator)


@entry
def next_word(generator: Generator) -> int:
    """32 random bits."""
    a, b, c, counter = generator[0], generator[1], generator[2], generator[3]
    word: int = (a + b + counter) & _WORD
    generator[0] = b ^ (b >> 9)
    generator[1] = (c + (c << 3)) & _WORD
    generator[2] = (((c << 21) | (c >> 11)) + word) & _WORD
    generator[3] = (counter + 1) & _WORD
    return word


@entry
def below(generator: Generator, bound: int) -> int:
    """A number from 0 to `bound` - 1."""
    return (next_word(generator) * bound) >> 32


@entry
def throw_dice(generator: Generator) -> int:
    """Twelve dice as six counts of four bits each, the ones lowest."""
    counts = 0
    for _ in range(3):
        word = next_word(generator)
        for _ in range(4):
            word = (word & _WORD) * 6
            counts += 1 << 4 * (word >> 32)
    return counts
