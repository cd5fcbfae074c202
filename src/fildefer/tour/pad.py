"""The score pad of a game on paper: it sorts a roll, reads the typed amounts and adds them up."""

import re
import unicodedata
from typing import Annotated, Literal, TypedDict

from fildefer.core.operations import Host, Most, Operations
from fildefer.tour.dice import DICE, count_faces
from fildefer.tour.rules import count_points
from fildefer.tour.scene import Roll, sort_roll
from fildefer.tour.tokens import TOKENS, TokenName, next_holder

_MOST_PLAYERS = 6
_LONGEST_SUM = 300

operation = OPERATIONS = Operations()


class Amounts(TypedDict):
    """As they were typed."""

    squares: str
    rivets: str


class Claim(TypedDict):
    """The seat to which the players gave a token."""

    token: TokenName
    seat: int


class PadLine(TypedDict):
    """None stands for an amount that cannot be read, and for the score that depends on it."""

    squares: int | None
    rivets: int | None
    score: float | None
    leads: bool


class PadScores(TypedDict):
    roll: Roll
    lines: list[PadLine]
    holders: dict[TokenName, int | None]
    remarks: list[Literal["unreadable", "bars", "horizontals", "rivets", "tie"]]
    """What is amiss. A token's name means that its claim does not count."""


@operation("POST ui/tour/pad")
async def post_pad(
    host: Host,
    players: Annotated[list[Amounts], Most(_MOST_PLAYERS)],
    claims: Annotated[list[Claim], Most(len(TOKENS))],
    dice: Annotated[list[int], Most(DICE)],
) -> PadScores:
    return score_pad(players, claims, dice)


def read_amount(typed: str) -> int | None:
    """A whole number, or a sum such as "4+3 2". Nothing is 0, and anything else is None."""
    if len(typed) > _LONGEST_SUM:
        return None
    terms = unicodedata.normalize("NFKC", typed).replace("+", " ").split()
    return sum(map(int, terms)) if all(re.fullmatch("[0-9]{1,4}", term) for term in terms) else None


def score_pad(players: list[Amounts], claims: list[Claim], dice: list[int]) -> PadScores:
    """Most rivets follows the typed rivets. The pad counts no bars, so the other tokens go by the claims."""
    squares, rivets = ([read_amount(each[part]) for each in players] for part in ("squares", "rivets"))
    claimed = {claim["token"]: claim["seat"] for claim in claims if 0 <= claim["seat"] < len(players)}
    pad: PadScores = {"roll": sort_roll(count_faces(dice)), "lines": [], "holders": {}, "remarks": []}
    if None in squares + rivets:
        pad["remarks"].append("unreadable")
    for token in TOKENS:
        claim = claimed.get(token.name)
        if token.name == "rivets":
            counts = [count or 0 for count in rivets] or [0]
            holder = next_holder(token, claim, counts)
            if holder is None and max(counts) >= token.minimum:
                pad["remarks"].append("tie")
        else:
            # Every bar has at least one square.
            holder = claim if claim is not None and (squares[claim] or 0) >= token.minimum else None
        pad["holders"][token.name] = holder
        if claim not in (None, holder):
            pad["remarks"].append(token.name)
    bonuses = [sum(t.worth for t in TOKENS if pad["holders"][t.name] == seat) for seat in range(len(players))]
    scores = [
        None if built is None or kept is None else count_points(built, kept, bonus)
        for built, kept, bonus in zip(squares, rivets, bonuses, strict=True)
    ]
    best = 0 if None in scores else max(filter(None, scores), default=0)
    for built, kept, score in zip(squares, rivets, scores, strict=True):
        pad["lines"].append({"squares": built, "rivets": kept, "score": score, "leads": 0 < best == score})
    return pad
