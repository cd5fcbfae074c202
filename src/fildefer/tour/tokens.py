"""The three bonus tokens."""

from collections.abc import Sequence
from typing import Literal, NamedTuple, TypedDict

TokenName = Literal["bars", "horizontals", "rivets"]


class Token(NamedTuple):
    name: TokenName
    minimum: int
    worth: int


class TokenRule(TypedDict):
    """A token, as the pages are told of it."""

    name: TokenName
    minimum: int
    worth: int


TOKENS = (Token("bars", 5, 4), Token("horizontals", 3, 3), Token("rivets", 10, 2))


def next_holder(token: Token, holder: int | None, counts: Sequence[int]) -> int | None:
    """A holder among the leaders keeps the token; else a sole leader takes it; else nobody has it."""
    best = max(counts)
    if best < token.minimum:
        return None
    if holder is not None and counts[holder] == best:
        return holder
    return counts.index(best) if counts.count(best) == 1 else None
