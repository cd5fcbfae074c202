"""A table as one immutable value. `play` and `seating` turn one such value into the next."""

from dataclasses import dataclass, replace
from typing import Any, Self

from fildefer.errors import Refusal
from fildefer.game import State
from fildefer.registry import AnyGame
from fildefer.tables.keys import hash_token

MAX_NOTES = 500

Note = dict[str, Any]


@dataclass(frozen=True, slots=True)
class Seat:
    """A person (who has a token), a bot, or neither while the seat is open."""

    name: str | None = None
    bot: str | None = None
    token_hash: str | None = None
    has_resigned: bool = False

    @property
    def is_open(self) -> bool:
        return self.bot is None and self.token_hash is None and not self.has_resigned

    @property
    def is_person(self) -> bool:
        """Whether someone sits here and is still in the game."""
        return self.token_hash is not None and not self.has_resigned


@dataclass(frozen=True, slots=True)
class Takeback:
    """`seat` asks to go back to `ply` moves, and the seats in `waiting` have yet to agree."""

    seat: int
    ply: int
    waiting: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class Table:
    id: str
    game: AnyGame
    start: State
    owner_hash: str
    seats: tuple[Seat, ...]
    # The positions since the last roll or verdict, the present one last: all that a takeback can reach.
    recent: tuple[State, ...]
    moves: tuple[str, ...] = ()
    # `version` counts changes to the game; `revision` counts every stored change.
    version: int = 0
    revision: int = 0
    # The steps of the last change to the game.
    latest: tuple[dict[str, Any], ...] = ()
    notes: tuple[Note, ...] = ()
    verdicts: tuple[Note, ...] = ()
    # The plies whose verdict a worker has yet to give.
    verdicts_due: tuple[int, ...] = ()
    # Digests of the requests already played, so that a retry plays nothing.
    requests: tuple[str, ...] = ()
    takeback: Takeback | None = None
    hints: bool = False
    is_paused: bool = False
    is_stopping: bool = False
    cut_short: bool = False
    class_id: str | None = None
    code: str | None = None
    code_expires_at: float = 0
    rematch: str | None = None
    updated_at: float = 0

    @property
    def state(self) -> State:
        return self.recent[-1]

    @property
    def settled(self) -> int:
        """How many moves can no longer be taken back."""
        return len(self.moves) - len(self.recent) + 1

    @property
    def is_over(self) -> bool:
        return self.cut_short or self.state.is_over

    @property
    def to_move(self) -> int | None:
        return None if self.cut_short else self.state.to_move

    @property
    def resigned(self) -> tuple[int, ...]:
        return tuple(number for number, seat in enumerate(self.seats) if seat.has_resigned)

    @property
    def automatic_seat(self) -> int | None:
        """The seat to move, if the server should play it now."""
        if self.to_move is None or self.is_paused or self.takeback:
            return None
        seat = self.seats[self.to_move]
        return self.to_move if seat.bot or seat.has_resigned else None

    @property
    def has_work(self) -> bool:
        return bool(self.verdicts_due) or self.automatic_seat is not None

    def seat_with(self, token_hash: str) -> int | None:
        return next((number for number, seat in enumerate(self.seats) if seat.token_hash == token_hash), None)

    def seat_of(self, token: str) -> int:
        seat = self.seat_with(hash_token(token))
        if seat is None:
            raise Refusal("wrong_token")
        return seat

    def is_owner(self, token: str) -> bool:
        return hash_token(token) == self.owner_hash

    def with_seat(self, number: int, seat: Seat) -> Self:
        return replace(self, seats=(*self.seats[:number], seat, *self.seats[number + 1 :]))

    def noting(self, kind: str, **details: Any) -> Self:
        note = {"type": kind, "ply": len(self.moves), **details}
        return replace(self, notes=(*self.notes, note)[-MAX_NOTES:])
