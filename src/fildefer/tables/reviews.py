"""Which moves of a table are reviewed, whom the findings are about, and what to advise each player."""

from collections.abc import Iterable
from itertools import chain
from typing import NotRequired, TypedDict, cast

from fildefer.core import game
from fildefer.core.errors import Refusal
from fildefer.core.game import Json, Tip, Unjudged
from fildefer.tables.table import Holder, Table

MOST_ADVICE = 3


class Finding(TypedDict):
    """A decision, made after `ply` moves, that cost `loss` points, give or take `noise`."""

    ply: int
    seat: int
    holder: int
    kind: str
    played: list[str]
    better: list[str]
    loss: float
    noise: float
    tip: Tip


class Advice(TypedDict):
    """The `count` findings with one tip, and what they came to. The costliest was made after `ply` moves."""

    key: str
    count: int
    points: float
    ply: int


class HolderReview(TypedDict):
    """The advice's points and `other_choices` add up to `choices`."""

    id: int
    advice: list[Advice]
    other_choices: float
    choices: float


class Review(TypedDict):
    """Of the first `ply` moves. `luck` and `choices` are points, by seat."""

    ply: int
    findings: list[Finding]  # The costliest first.
    luck: list[float] | None
    choices: list[float]
    holders: list[HolderReview]
    unjudged: list[Unjudged]


class Progress(TypedDict):
    """How far a review has got, from 0 to 1."""

    progress: float
    warming_up: NotRequired[bool]


def check_may_review(table: Table) -> None:
    """Refuse if the game has no review, or if a class is still playing it."""
    table.game.require("review")
    if table.class_id and not table.is_over:
        raise Refusal("class_forbids")


def moves_to_review(table: Table) -> tuple[str, ...]:
    """Those that can no longer be taken back, so that a review advises on no decision still to come."""
    return table.moves if table.is_over else table.moves[: table.fixed_plies]


def credit(table: Table, review: Json) -> Review:
    """A game's review, with the holder who made each decision. Moves after a resignation are not judged."""
    findings: list[Finding] = []
    for found in review["findings"]:
        holder = table.holder(found["seat"], found["ply"] + 1)
        if _is_judged(table, holder):
            tip = table.game.advise(table.replay_to(found["ply"]), game.Finding(**found))
            findings.append(cast(Finding, found | {"holder": holder.id, "tip": tip}))
    judged = (holder for holder, _ in table.shares().values() if _is_judged(table, holder))
    reviewed = len(moves_to_review(table))
    credits = {
        "ply": reviewed,
        "unjudged": table.game.unjudged(table.recent, table.moves[reviewed:]),
        "findings": findings,
        "choices": [_add_up(f for f in findings if f["seat"] == seat) for seat in range(len(table.seats))],
        "holders": [_advise(holder.id, findings) for holder in judged],
    }
    return cast(Review, review | credits)


def _advise(holder: int, findings: list[Finding]) -> HolderReview:
    """The few tips whose findings cost this holder most."""
    by_tip: dict[str, list[Finding]] = {}
    for finding in findings:
        if finding["holder"] == holder:
            by_tip.setdefault(finding["tip"]["key"], []).append(finding)
    ranked = sorted(by_tip.values(), key=_add_up)
    return {
        "id": holder,
        "advice": [
            {
                "key": alike[0]["tip"]["key"],
                "count": len(alike),
                "points": _add_up(alike),
                "ply": alike[0]["ply"],
            }
            for alike in ranked[:MOST_ADVICE]
        ],
        "other_choices": _add_up(chain(*ranked[MOST_ADVICE:])),
        "choices": _add_up(chain(*ranked)),
    }


def _add_up(findings: Iterable[Finding]) -> float:
    """In whole tenths, as the pages show each loss, so that the figures shown add up."""
    return -sum(round(10 * finding["loss"]) for finding in findings) / 10


def _is_judged(table: Table, holder: Holder) -> bool:
    seat = table.seats[holder.seat]
    return not (seat.has_resigned and seat.bot and holder == table.holder(holder.seat))
