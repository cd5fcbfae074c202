"""All that is shown of a table: as it is now, as a line in a list, and move by move. No token or hash is."""

import json
import time
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any, Literal, NotRequired, TypedDict, cast

from fildefer.core.game import Defeat, Json, State
from fildefer.core.operations import Encoded
from fildefer.french.practice import PracticeView
from fildefer.record import ranks_of
from fildefer.tables import play, takebacks
from fildefer.tables.table import CHECKPOINT_PLIES, DICE, Holder, Seat, Step, Table

NOTES_IN_VIEW = 10
MAX_SCENES = 300
# A page of scenes ends at the step that takes it past this size.
MAX_SCENE_BYTES = 500_000

# ASCII only, so that no text, however odd, can fail to be stored or sent.
compact_json = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode


class Occupant(TypedDict):
    name: str | None
    bot: str | None  # A level.
    person: str | None
    is_open: bool
    is_stand_in: bool  # The bot plays in the place of `person`.
    has_resigned: bool


class SeatView(Occupant):
    can_take_back: bool
    resigning_ends_game: bool


class HolderView(Occupant):
    """Someone who held `seat` once `since` moves had been made. They have the same `id` if they come back."""

    id: int
    seat: int
    since: int
    moves: int


class NoteView(TypedDict):
    """A line of the log that is not a move. A verdict has further fields, which only its game reads."""

    type: str
    number: int
    ply: int
    seat: NotRequired[int]
    holder: NotRequired[int]  # The id of whom it is about.
    holders: NotRequired[list[int]]  # For a verdict, the id of who last moved for each seat.
    level: NotRequired[str]  # Of a bot that takes a seat.
    roll: NotRequired[str]  # The typed roll that a takeback undid.


class TakebackView(TypedDict):
    """`seat` asks to go back to `ply` moves, and the seats in `waiting` have yet to agree."""

    seat: int
    ply: int
    waiting: tuple[int, ...]
    is_roll: bool
    also_undoes: list[int]  # The seats whose moves would go, besides the one that is asked for.


class Outline(TypedDict):
    id: str
    game: str
    class_id: str | None
    ply: int
    to_move: int | None
    is_over: bool
    # Why it is over. Besides these, a game may have reasons of its own: see `Game.explain_end`.
    ending: Literal["finished", "resigned", "stopped", "abandoned"] | str | None
    scores: list[float]
    ranks: list[int]  # From 1, by seat. Empty until the game is over, and if it was abandoned.
    winners: list[int]
    own_dice: bool
    is_paused: bool
    is_stopping: bool
    cut_short: bool
    is_unaided: bool
    awaits_sending: bool
    moved_to: str | None
    updated_at: float


class Share(TypedDict):
    name: str | None
    bot: str | None
    person: str | None
    pupil: int | None
    moves: int


class Summary(Outline):
    board: str
    seats: list[Occupant]
    shares: list[list[Share]]  # By seat, those who have moved for it.


class DamagedSummary(TypedDict):
    id: str
    is_damaged: Literal[True]


class View(Outline):
    version: int
    revision: int
    legal_moves: list[str]
    scene: Any
    board: Any
    options: Json
    seats: list[SeatView]
    holders: list[HolderView]
    latest: Sequence[Step]
    notes: Sequence[NoteView]  # The last few.
    note_count: int
    verdicts: Sequence[Any]
    verdicts_due: Sequence[int]
    takeback: TakebackView | None
    allows_takebacks: bool
    can_correct_roll: bool
    mistyped_roll: str | None  # The roll that was just taken back, while its correction is awaited.
    hints: bool
    may_hint: bool
    defeats: list[Defeat]
    pace: str
    code: str | None
    rematch: str | None
    earlier: Sequence[str]
    waiting_since: float
    practice: PracticeView | None
    by_message: list[int]  # The seats that play by message.


class GameHistory(TypedDict):
    """A view, with every step and note that led to it. A step's index is its ply."""

    view: View
    steps: list[Step]
    notes: list[NoteView]


class SceneStep(Step):
    """A step with the position after it: its whole scene, or only the fields that the move changed."""

    to_move: int | None
    scene: NotRequired[Mapping[str, Any]]
    scene_changes: NotRequired[Json]


class Scenes(TypedDict):
    steps: list[SceneStep]


def view(table: Table) -> View:
    """The table as everyone sees it."""
    state = table.state
    is_decided = state.is_over and not table.resigned and not table.verdicts_due
    return {
        **_outline(table),
        "version": table.version,
        "revision": table.revision,
        "legal_moves": [] if table.is_over else list(state.legal_moves()),
        "scene": table.game.scene(state),
        "board": state.board.to_data(),
        "options": state.options.to_data(),
        "seats": [
            {
                **_describe(seat),
                "can_take_back": takebacks.can_take_back(table, number),
                "resigning_ends_game": play.resigning_ends_game(table, number),
            }
            for number, seat in enumerate(table.seats)
        ],
        "holders": [
            {"id": holder.id, "seat": holder.seat, "since": holder.since, "moves": moves, **_describe(holder)}
            for holder, moves in zip(table.holders, table.count_moves(), strict=True)
        ],
        "latest": table.latest,
        "notes": cast(Sequence[NoteView], table.notes[-NOTES_IN_VIEW:]),
        "note_count": len(table.notes),
        "verdicts": table.verdicts,
        "verdicts_due": table.verdicts_due,
        "takeback": _describe_takeback(table),
        "allows_takebacks": table.allows_takebacks,
        "can_correct_roll": takebacks.can_correct_roll(table),
        "mistyped_roll": _find_mistyped_roll(table),
        "hints": table.hints,
        "may_hint": table.may_hint,
        "defeats": table.game.explain_result(state, table.verdicts) if is_decided else [],
        "by_message": table.seats_by_message,
        "pace": table.pace,
        "code": table.code if time.time() < table.code_expires_at else None,
        "rematch": table.rematch,
        "earlier": table.earlier,
        "waiting_since": table.waiting_since,
        "practice": table.practice.show() if table.practice else None,
    }


def summary(table: Table) -> Summary:
    """A line in a list of games. It is stored with the table, so that a list replays nothing."""
    shares: list[list[Share]] = [[] for _ in table.seats]
    for who, moves in table.shares().values():
        shares[who.seat].append(
            {"name": who.name, "bot": who.bot, "person": who.person, "pupil": who.pupil, "moves": moves}
        )
    seats = list(map(_describe, table.seats))
    return {**_outline(table), "board": table.start.board.name, "seats": seats, "shares": shares}


def _outline(table: Table) -> Outline:
    scores = list(table.state.scores)
    has_begun = table.movers.count(DICE) < len(table.moves) and table.state.scores != table.start.scores
    ranks = ranks_of(scores, table.forfeits, has_begun or not table.cut_short) if table.is_over else ()
    return {
        "id": table.id,
        "game": table.game.name,
        "class_id": table.class_id,
        "ply": len(table.moves),
        "to_move": table.to_move,
        "is_over": table.is_over,
        "ending": _explain_end(table, ranks),
        "scores": scores,
        "ranks": list(ranks),
        "winners": [seat for seat, rank in enumerate(ranks) if rank == 1],
        "own_dice": table.own_dice,
        "is_paused": table.is_paused,
        "is_stopping": table.is_stopping and not table.is_over,
        "cut_short": table.cut_short,
        "is_unaided": _is_unaided(table),
        "awaits_sending": table.awaits_sending,
        "moved_to": None if table.is_over else table.moved_to,
        "updated_at": table.updated_at,
    }


def _explain_end(table: Table, ranks: Sequence[int]) -> str | None:
    if not table.is_over:
        return None
    if not ranks:
        return "abandoned"
    if table.state.is_over:
        return table.game.explain_end(table.state)
    is_stopped = not table.resigned or any(note["type"] == "cut_short" for note in table.notes)
    return "stopped" if is_stopped else "resigned"


def _is_unaided(table: Table) -> bool:
    """Whether the game was played from its start with our dice, and no hint, takeback or change of seat."""
    has_help = any(note["type"] in ("hint", "takeback", "bot") for note in table.notes)
    return not (has_help or table.is_played_on or table.own_dice) and len(table.holders) == len(table.seats)


def _describe(who: Seat | Holder) -> Occupant:
    return {
        "name": who.name,
        "bot": who.bot,
        "person": who.person,
        "is_open": who.is_open,
        "is_stand_in": who.is_stand_in,
        "has_resigned": who.has_resigned,
    }


def _describe_takeback(table: Table) -> TakebackView | None:
    if (asked := table.takeback) is None:
        return None
    undone = table.movers[asked.ply :]
    is_roll = undone[0] == DICE
    others = [seat for seat in dict.fromkeys(undone) if seat != DICE and (is_roll or seat != asked.seat)]
    return {
        "seat": asked.seat,
        "ply": asked.ply,
        "waiting": asked.waiting,
        "is_roll": is_roll,
        "also_undoes": others,
    }


def _find_mistyped_roll(table: Table) -> str | None:
    undone = (note for note in reversed(table.notes) if note["type"] == "takeback")
    last = next(undone, {}) if table.awaits_roll else {}
    return last.get("roll") if last.get("ply") == len(table.moves) else None


# The past is encoded step by step: one large call would hold the interpreter's lock, and stop every thread.


def history(table: Table) -> Encoded[GameHistory]:
    """Every step and note, with the view."""
    if not table.id:  # In a record, nothing can be taken back and no verdict will come.
        table = replace(table, recent=(table.state,), verdicts_due=())
    steps = ",".join(compact_json(step) for step, _ in _replay(table, 0, len(table.moves)))
    return Encoded(f'{compact_json({"view": view(table), "notes": table.notes})[:-1]},"steps":[{steps}]}}')


def scenes(table: Table, since: int = 0, until: int | None = None) -> Encoded[Scenes]:
    """A page of the steps from `since` to `until`, both included, with all that a browser draws."""
    written: list[str] = []
    size = 0
    before: Mapping[str, Any] = {}
    for step, state in _replay(table, since, len(table.moves) if until is None else until):
        shown = cast(SceneStep, {**step, "to_move": state.to_move})
        scene = table.game.past_scene(state)
        if before.keys() == scene.keys():  # A scene may repeat much of the game's past.
            shown["scene_changes"] = {name: value for name, value in scene.items() if value != before[name]}
        else:
            shown["scene"] = scene
        before = scene
        written.append(compact_json(shown))
        size += len(written[-1])
        if len(written) == MAX_SCENES or size > MAX_SCENE_BYTES:
            break
    return Encoded(f'{{"steps":[{",".join(written)}]}}')


def _replay(table: Table, since: int, until: int) -> Iterator[tuple[Step, State]]:
    last = min(until, len(table.moves))
    if since > last:
        return
    checkpoint = max(since - 1, 0) // CHECKPOINT_PLIES
    state = table.checkpoints[checkpoint]
    if since == 0:
        yield {"ply": 0, "seat": None, "move": None, "events": [], "scores": list(state.scores)}, state
    for ply in range(checkpoint * CHECKPOINT_PLIES + 1, last + 1):
        move = table.moves[ply - 1]
        before, state = state, state.play(move)
        if ply >= since:
            yield play.describe_step(table.game, ply, before, move, state), state
