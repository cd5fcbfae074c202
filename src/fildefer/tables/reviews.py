"""Which moves of a table are reviewed, and whom the findings are about."""

from typing import Any, NotRequired, TypedDict, cast

from fildefer import offers
from fildefer.core.errors import Refusal
from fildefer.core.game import Json
from fildefer.tables.table import Holder, Table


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


class HolderChoices(TypedDict):
    id: int
    choices: float


class Review(TypedDict):
    """Of the first `ply` moves. `luck` and `choices` are points, by seat."""

    ply: int
    findings: list[Finding]  # The costliest first.
    luck: list[float] | None
    choices: list[float]
    holders: list[HolderChoices]
    unjudged: list[Any]  # The `seat` and `kind` of decisions that cannot be judged yet.


class Progress(TypedDict):
    """How far a review has got, from 0 to 1."""

    progress: float
    warming_up: NotRequired[bool]


def check_may_review(table: Table) -> None:
    """Refuse if the game has no review, or if a class is still playing it."""
    offers.require(table.game, "review")
    if table.class_id and not table.is_over:
        raise Refusal("class_forbids")


def moves_to_review(table: Table) -> tuple[str, ...]:
    """Those that can no longer be taken back, so that a review advises on no decision still to come."""
    return table.moves if table.is_over else table.moves[: table.fixed_plies]


def credit(table: Table, review: Json) -> Review:
    """A game's review, with the holder who made each decision. Moves after a resignation are not judged."""
    findings = []
    for finding in review["findings"]:
        holder = table.holder(finding["seat"], finding["ply"] + 1)
        if _is_judged(table, holder):
            findings.append({**finding, "holder": holder.id})

    def choices(key: str, value: int) -> float:
        return round(0.0 - sum(finding["loss"] for finding in findings if finding[key] == value), 1)

    judged = (holder for holder, _ in table.shares().values() if _is_judged(table, holder))
    reviewed = len(moves_to_review(table))
    credits = {
        "ply": reviewed,
        "unjudged": table.game.unjudged(table.recent, table.moves[reviewed:]),
        "findings": findings,
        "choices": [choices("seat", seat) for seat in range(len(table.seats))],
        "holders": [{"id": holder.id, "choices": choices("holder", holder.id)} for holder in judged],
    }
    return cast(Review, review | credits)


def _is_judged(table: Table, holder: Holder) -> bool:
    seat = table.seats[holder.seat]
    return not (seat.has_resigned and seat.bot and holder == table.holder(holder.seat))
