"""A table as one immutable value, which knows who held each seat at each move.

The other modules here turn one such value into the next.
"""

import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any, Self, TypedDict

from fildefer.core.errors import Refusal
from fildefer.core.game import State
from fildefer.french.practice import Practice
from fildefer.registry import AnyGame
from fildefer.tables.keys import hash_token

MAX_NOTES = 500
# The result depends on these notes, so they outlive MAX_NOTES.
LASTING_NOTES = ("verdict", "resigned")
CHECKPOINT_PLIES = 100
# Stands for a roll in `Table.movers`.
DICE = 255

Note = dict[str, Any]


class Step(TypedDict):
    """A move and what it led to. Step 0 is the start."""

    ply: int
    seat: int | None
    move: str | None
    events: Sequence[Any]
    scores: list[float]


@dataclass(frozen=True, slots=True)
class Seat:
    """A person (who has a token), a bot, or neither while the seat is open."""

    name: str | None = None
    bot: str | None = None
    token_hash: str | None = None
    has_resigned: bool = False
    # A bot that plays in a person's place. `name` is then that person's.
    is_stand_in: bool = False
    # At a class's table, the pupil who sits here or whom the bot stands in for.
    pupil: int | None = None
    # At a class's table, the same pupil's other tokens: those of their cards and other devices.
    other_hashes: tuple[str, ...] = ()
    # Who sits here, or whom the bot stands in for. It is public, and outlives names, tokens and the table.
    person: str | None = None

    @property
    def is_open(self) -> bool:
        return self.bot is None and self.token_hash is None and not self.has_resigned

    @property
    def is_person(self) -> bool:
        """Whether someone sits here and is still in the game."""
        return self.token_hash is not None and not self.has_resigned


@dataclass(frozen=True, slots=True)
class Holder:
    """Who held `seat` once `since` moves had been made. Someone who comes back has the same `id` again."""

    id: int
    seat: int
    since: int
    name: str | None = None
    bot: str | None = None
    is_open: bool = False
    is_stand_in: bool = False
    has_resigned: bool = False
    pupil: int | None = None
    person: str | None = None

    @classmethod
    def of(cls, seat: Seat, holder_id: int, number: int, since: int) -> Self:
        """Whoever is in `seat`, as the holder of seat `number`."""
        facts = (seat.name, seat.bot, seat.is_open, seat.is_stand_in, False, seat.pupil, seat.person)
        return cls(holder_id, number, since, *facts)

    @property
    def is_person(self) -> bool:
        return self.bot is None and not self.is_open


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
    # The positions since the last roll or verdict, the present one last.
    recent: tuple[State, ...]
    # The position after every CHECKPOINT_PLIES moves, from the start, so that any other is quick to reach.
    checkpoints: tuple[State, ...]
    owner_hash: str = ""
    seats: tuple[Seat, ...] = ()
    # In the order that they sat down.
    holders: tuple[Holder, ...] = ()
    moves: tuple[str, ...] = ()
    # The seat that made each move.
    movers: bytes = b""
    # `version` counts changes to the game; `revision` counts every stored change.
    version: int = 0
    revision: int = 0
    # The steps of the last change to the game.
    latest: tuple[Step, ...] = ()
    # All that happened besides moves, verdicts included, numbered in the order of writing.
    notes: tuple[Note, ...] = ()
    # The plies whose verdict a worker has yet to give.
    verdicts_due: tuple[int, ...] = ()
    # Digests of the requests already played, so that a retry plays nothing.
    requests: tuple[str, ...] = ()
    takeback: Takeback | None = None
    # Rolls and deals that were taken back, and will come again in this order. No view may show them.
    chance_to_come: tuple[str, ...] = ()
    # A key of `work.PACES`.
    pace: str = "usual"
    # Whether the first moves came from a record.
    is_played_on: bool = False
    hints: bool = False
    # Whether the players type in each roll of their real dice.
    own_dice: bool = False
    # Whether the options for each seat even out the order of play, rather than help a person.
    is_fair_start: bool = False
    is_paused: bool = False
    is_stopping: bool = False
    cut_short: bool = False
    class_id: str | None = None
    code: str | None = None
    code_expires_at: float = 0
    rematch: str | None = None
    # The table to which someone who lost their seat has carried the game, until the others refuse.
    moved_to: str | None = None
    # The tables that this one is a rematch of, or was carried from, newest first.
    earlier: tuple[str, ...] = ()
    updated_at: float = 0.0
    # When the holder of the seat to move could first have moved.
    waiting_since: float = 0
    # Outside a class, the French and its answers.
    practice: Practice | None = None
    # In a game by message, the secret that every device's copy shares. No view may show it.
    correspondence: str | None = None

    @classmethod
    def blank(cls, table_id: str, game: AnyGame, start: State) -> Self:
        """A table with no seats and no moves yet."""
        return cls(table_id, game, start, (start,), (start,))

    @property
    def state(self) -> State:
        return self.recent[-1]

    @property
    def fixed_plies(self) -> int:
        """How many moves there are up to and including the last roll or verdict."""
        return len(self.moves) - len(self.recent) + 1

    @property
    def is_over(self) -> bool:
        return self.cut_short or self.state.is_over

    @property
    def to_move(self) -> int | None:
        return None if self.cut_short else self.state.to_move

    @property
    def awaits_roll(self) -> bool:
        """Whether a player must type in a roll before play goes on."""
        return self.own_dice and not self.cut_short and self.state.is_chance

    @property
    def is_solo(self) -> bool:
        """Whether one person plays against bots alone, outside a class."""
        others = [seat for seat in self.seats if not seat.bot or seat.has_resigned]
        return len(others) == 1 and others[0].is_person and not self.class_id

    @property
    def allows_takebacks(self) -> bool:
        """Not by message, nor in homework by link, whose answers are marked again against the moves."""
        return not self.correspondence and not (self.class_id and self.practice)

    @property
    def seats_by_message(self) -> list[int]:
        """The seats of people who play on other devices' copies, and so have no token here."""
        return [n for n, seat in enumerate(self.seats) if self.correspondence and seat.token_hash == ""]

    @property
    def awaits_sending(self) -> bool:
        """By message, whether another device must hear of a move that was made on this one."""
        far = self.seats_by_message
        if not far or not (self.is_over or self.to_move in far):
            return False
        people = (seat for seat in reversed(self.movers) if seat != DICE and not self.seats[seat].bot)
        return next(people, None) not in far

    @property
    def may_hint(self) -> bool:
        return self.hints or self.is_solo

    @property
    def resigned(self) -> tuple[int, ...]:
        """The seats that have resigned, the first to do so first."""
        seats = [number for number, seat in enumerate(self.seats) if seat.has_resigned]
        if len(seats) > 1:
            order = {note["seat"]: note["number"] for note in self.notes if note["type"] == "resigned"}
            seats.sort(key=lambda seat: order.get(seat, 0))
        return tuple(seats)

    @property
    def forfeits(self) -> tuple[int, ...]:
        """The seats that cannot win, the lowest first: those that nobody came to, then the resigned."""
        empty = (n for n, seat in enumerate(self.seats) if seat.is_open and n not in self.movers)
        return (*(empty if self.cut_short else ()), *self.resigned)

    @property
    def verdicts(self) -> list[Note]:
        return [note for note in self.notes if note["type"] == "verdict"]

    @property
    def automatic_seat(self) -> int | None:
        """The seat to move, if its bot should play now."""
        if self.to_move is None or self.is_paused or self.takeback:
            return None
        return self.to_move if self.seats[self.to_move].bot else None

    @property
    def has_work(self) -> bool:
        return bool(self.verdicts_due) or self.automatic_seat is not None

    def replay_to(self, ply: int) -> State:
        """The position after that many moves."""
        start = ply - ply % CHECKPOINT_PLIES
        state = self.checkpoints[start // CHECKPOINT_PLIES]
        for move in self.moves[start:ply]:
            state = state.play(move)
        return state

    def seat_with(self, token_hash: str) -> int | None:
        held = (n for n, seat in enumerate(self.seats) if token_hash in (seat.token_hash, *seat.other_hashes))
        return next(held, None)

    def seat_of(self, token: str) -> int:
        """The seat that a token plays. Refuses any other token."""
        seat = self.seat_with(hash_token(token))
        if seat is None:
            raise Refusal("wrong_token")
        return seat

    def is_owner(self, token: str) -> bool:
        return hash_token(token) == self.owner_hash

    def check_known(self, token: str) -> None:
        """Refuse a token that is neither the owner's nor a seat's."""
        if not self.is_owner(token):
            self.seat_of(token)

    def with_seat(self, number: int, seat: Seat) -> Self:
        return replace(self, seats=(*self.seats[:number], seat, *self.seats[number + 1 :]))

    def with_note(self, kind: str, **details: Any) -> Self:
        """The table with one more note. A note about a `seat` is about its present holder."""
        number = self.notes[-1]["number"] + 1 if self.notes else 1
        note = {"type": kind, "ply": len(self.moves), **details, "number": number}
        if "seat" in note:
            note.setdefault("holder", self.holder(note["seat"]).id)
        return replace(self, notes=trim_notes([*self.notes, note]))

    # Holders

    def holder(self, seat: int, ply: int | None = None) -> Holder:
        """Who held the seat for the move numbered `ply`, from 1; by default, who holds it now."""
        held = (holder for holder in reversed(self.holders) if holder.seat == seat)
        return next(holder for holder in held if ply is None or holder.since < max(ply, 1))

    def last_person(self, seat: int) -> Holder | None:
        """The last person who held a seat, or a bot that stood in for them."""
        return next((each for each in reversed(self.holders) if each.seat == seat and each.person), None)

    def hand_over(self, number: int, seat: Seat) -> Self:
        """The table with another holder in a seat, from the next move on."""
        holder = Holder.of(seat, 1 + max(each.id for each in self.holders), number, len(self.moves))
        # The bot that finishes a resigned game is told apart from any other, since its moves are not judged.
        if not seat.has_resigned and not seat.is_open:
            known = (each.id for each in self.holders if _is_same(each, holder))
            holder = replace(holder, id=next(known, holder.id))
        waiting_since = time.time() if number == self.to_move else self.waiting_since
        table = self.with_seat(number, seat)
        table = replace(table, holders=(*self.holders, holder), waiting_since=waiting_since)
        # A spell with no move is dropped, unless a note needs it to name its holder. That bounds the list.
        mentioned = {note.get("holder") for note in self.notes}
        needed = {each.id: each for each in table.holders if each.id in mentioned}
        kept = (each for each, until in table._spans() if each.since != until or needed.get(each.id) is each)
        return replace(table, holders=tuple(kept)).with_name(seat.person, seat.name)

    def amend_holder(self, holder_id: int, **changes: Any) -> Self:
        """The table with some facts about one holder changed, for the past too."""
        holders = (replace(each, **changes) if each.id == holder_id else each for each in self.holders)
        return replace(self, holders=tuple(holders))

    def with_name(self, person: str | None, name: str | None) -> Self:
        """The table with a person called `name` throughout."""
        if person is None:
            return self
        return replace(
            self,
            seats=tuple(replace(each, name=name) if each.person == person else each for each in self.seats),
            holders=tuple(
                replace(each, name=name) if each.person == person else each for each in self.holders
            ),
        )

    def count_moves(self) -> list[int]:
        """How many moves each of `holders` made."""
        return [self.movers.count(holder.seat, holder.since, until) for holder, until in self._spans()]

    def shares(self) -> dict[int, tuple[Holder, int]]:
        """By id, each holder who has moved, with all the moves that they made."""
        found: dict[int, tuple[Holder, int]] = {}
        for holder, count in zip(self.holders, self.count_moves(), strict=True):
            if count:
                found[holder.id] = (holder, count + found.get(holder.id, (holder, 0))[1])
        return found

    def last_movers(self, ply: int) -> list[int]:
        """For each seat, the id of the holder who made its last move among the first `ply`."""
        plies = (self.movers.rfind(seat, 0, ply) + 1 or ply for seat in range(len(self.seats)))
        return [self.holder(seat, last).id for seat, last in enumerate(plies)]

    def _spans(self) -> Iterator[tuple[Holder, int | None]]:
        """Each holder, with the ply at which the next one came: None for those who hold a seat now."""
        following: dict[int, int] = {}
        spans = []
        for holder in reversed(self.holders):
            spans.append((holder, following.get(holder.seat)))
            following[holder.seat] = holder.since
        return reversed(spans)


def _is_same(one: Holder, other: Holder) -> bool:
    """Whether they are one person, or one bot, in one seat. Only a bot is known by its name."""
    is_alike = (one.seat, one.bot, one.person) == (other.seat, other.bot, other.person)
    return is_alike and (one.person is not None or (one.bot is not None and one.name == other.name))


def first_holders(seats: Sequence[Seat]) -> tuple[Holder, ...]:
    return tuple(Holder.of(seat, number, number, 0) for number, seat in enumerate(seats))


def stand_in_level(game: AnyGame) -> str:
    """The level of a bot that takes a seat when nobody has chosen one."""
    return game.levels[:2][-1]


def trim_notes(notes: list[Note]) -> tuple[Note, ...]:
    """The latest MAX_NOTES, and the lasting ones before them."""
    return (*(note for note in notes[:-MAX_NOTES] if note["type"] in LASTING_NOTES), *notes[-MAX_NOTES:])
