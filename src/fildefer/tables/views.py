"""All that is shown of a table. Nothing here holds a token or its hash."""

import json
import time
from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from fildefer import text
from fildefer.game import State, winners_among
from fildefer.record import Record
from fildefer.registry import AnyGame
from fildefer.tables import takebacks
from fildefer.tables.play import step
from fildefer.tables.table import Note, Seat, Table

NOTES_IN_VIEW = 10
MAX_SCENES = 300

# ASCII only, so that no text, however odd, can fail to be stored or sent.
compact_json = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode


def view(table: Table) -> dict[str, Any]:
    state, notes = table.state, all_notes(table)
    return summary(table) | {
        "version": table.version,
        "revision": table.revision,
        "legal_moves": [] if table.is_over else list(state.legal_moves()),
        "scene": table.game.scene(state),
        "board": state.board.to_data(),
        "options": state.options.to_data(),
        "seats": [
            _seat(seat) | {"can_take_back": takebacks.target(table, number) is not None}
            for number, seat in enumerate(table.seats)
        ],
        "latest": table.latest,
        "notes": notes[-NOTES_IN_VIEW:],
        "note_count": len(notes),
        "verdicts": table.verdicts,
        "takeback": table.takeback and asdict(table.takeback),
        "hints": table.hints,
        "class_id": table.class_id,
        "code": table.code if time.time() < table.code_expires_at else None,
        "rematch": table.rematch,
    }


def summary(table: Table) -> dict[str, Any]:
    """A line in a list of games. It is stored with the table, so that a list replays nothing."""
    scores = table.state.scores
    return {
        "id": table.id,
        "game": table.game.name,
        "board": table.start.board.name,
        "seats": [_seat(seat) for seat in table.seats],
        "ply": len(table.moves),
        "to_move": table.to_move,
        "is_over": table.is_over,
        "scores": list(scores),
        "winners": list(winners_among(scores, table.resigned)) if table.is_over else [],
        "is_paused": table.is_paused,
        "is_stopping": table.is_stopping and not table.is_over,
        "cut_short": table.cut_short,
        "updated_at": table.updated_at,
    }


def all_notes(table: Table) -> list[Note]:
    verdicts = [{"type": "verdict", **verdict} for verdict in table.verdicts]
    return sorted([*verdicts, *table.notes], key=lambda note: note["ply"])


def record_of(table: Table, language: str) -> Record:
    """The game so far. Seats with no name are named in `language`."""
    players = tuple(seat_name(table, number, language) for number in range(len(table.seats)))
    notes = tuple(all_notes(table))
    return Record(table.start, players, table.moves, table.cut_short, table.resigned, notes)


def seat_name(table: Table, number: int, language: str) -> str:
    seat = table.seats[number]
    if seat.name:
        return seat.name
    if seat.bot in table.game.levels:
        return text.say(language, "server.bot_name", level=text.say(language, f"level.{seat.bot}"))
    return seat.bot or text.say(language, "server.seat_name", number=number + 1)


def steps(
    game: AnyGame, start: State, moves: Sequence[str], since: int, until: int | None, with_scenes: bool
) -> list[dict[str, Any]]:
    """The steps from `since` to `until`, both included. Step n is the position after n moves."""
    last = len(moves) if until is None else min(until, len(moves))
    if with_scenes:
        last = min(last, since + MAX_SCENES - 1)
    found: list[dict[str, Any]] = []
    state = start
    if since == 0:
        opening = {"ply": 0, "seat": None, "move": None, "events": [], "scores": list(start.scores)}
        found.append(opening | _position(game, start) if with_scenes else opening)
    for ply, move in enumerate(moves[:last], 1):
        before, state = state, state.play(move)
        if ply >= since:
            shown = step(game, ply, before, move, state)
            found.append(shown | _position(game, state) if with_scenes else shown)
    return found


def _position(game: AnyGame, state: State) -> dict[str, Any]:
    return {
        "scene": game.scene(state),
        "to_move": state.to_move,
        "is_over": state.is_over,
        "winners": list(state.winners),
        "legal_moves": list(state.legal_moves()),
    }


def _seat(seat: Seat) -> dict[str, Any]:
    return {"name": seat.name, "bot": seat.bot, "is_open": seat.is_open, "has_resigned": seat.has_resigned}
