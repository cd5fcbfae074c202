"""All that is shown of a table as it is now. Nothing here holds a token or its hash."""

import json
import time
from dataclasses import asdict

from fildefer.core.game import Json
from fildefer.record import ranks_of
from fildefer.registry import game_named
from fildefer.tables import holders, takebacks
from fildefer.tables.table import DICE, Holder, Seat, Table

NOTES_IN_VIEW = 10

# ASCII only, so that no text, however odd, can fail to be stored or sent.
compact_json = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode


def view(table: Table) -> Json:
    """The table as everyone sees it."""
    state = table.state
    return _outline(table) | {
        "version": table.version,
        "revision": table.revision,
        "legal_moves": [] if table.is_over else list(state.legal_moves()),
        "scene": table.game.scene(state),
        "board": state.board.to_data(),
        "options": state.options.to_data(),
        "seats": [
            _occupant(seat) | {"can_take_back": takebacks.can_ask(table, number)}
            for number, seat in enumerate(table.seats)
        ],
        "holders": [
            {"id": holder.id, "seat": holder.seat, "since": holder.since, "moves": moves} | _occupant(holder)
            for holder, moves in zip(table.holders, holders.move_counts(table), strict=True)
        ],
        "latest": table.latest,
        "notes": table.notes[-NOTES_IN_VIEW:],
        "note_count": len(table.notes),
        "verdicts": table.verdicts,
        "verdicts_due": table.verdicts_due,
        "takeback": table.takeback and asdict(table.takeback),
        "hints": table.hints,
        "pace": table.pace,
        "code": table.code if time.time() < table.code_expires_at else None,
        "rematch": table.rematch,
        "waiting_since": table.waiting_since,
        "earlier": table.earlier,
    }


def summary(table: Table) -> Json:
    """A line in a list of games. It is stored with the table, so that a list replays nothing."""
    shares: list[list[Json]] = [[] for _ in table.seats]
    for holder, moves in holders.shares(table).values():
        shares[holder.seat].append(
            {"name": holder.name, "bot": holder.bot, "pupil": holder.pupil, "moves": moves}
        )
    return _outline(table) | {"shares": shares}


def upgraded_summary(stored: Json) -> Json:
    """A stored summary with today's fields. `shares` is None if it was stored without them."""
    if "ranks" in stored:
        return stored
    opening_rolls = int(game_named(stored["game"]).start(len(stored["seats"])).is_chance)
    resigned = tuple(number for number, seat in enumerate(stored["seats"]) if seat["has_resigned"])
    result = _result(stored["scores"], resigned, stored["is_over"], stored["ply"] > opening_rolls)
    return stored | result | {"shares": None}


def _outline(table: Table) -> Json:
    scores = list(table.state.scores)
    has_begun = table.movers.count(DICE) < len(table.moves)
    return {
        "id": table.id,
        "game": table.game.name,
        "board": table.start.board.name,
        "class_id": table.class_id,
        "seats": [_occupant(seat) for seat in table.seats],
        "ply": len(table.moves),
        "to_move": table.to_move,
        "is_over": table.is_over,
        "scores": scores,
        **_result(scores, table.resigned, table.is_over, has_begun),
        "own_dice": table.own_dice,
        "is_paused": table.is_paused,
        "is_stopping": table.is_stopping and not table.is_over,
        "cut_short": table.cut_short,
        "is_unaided": _is_unaided(table),
        "updated_at": table.updated_at,
    }


def _is_unaided(table: Table) -> bool:
    """Whether the game was played from its start with our dice, and no hint, takeback or change of seat."""
    has_help = any(note["type"] in ("hint", "takeback", "bot") for note in table.notes)
    return not (has_help or table.is_played_on or table.own_dice) and len(table.holders) == len(table.seats)


def _result(scores: list[float], resigned: tuple[int, ...], is_over: bool, has_begun: bool) -> Json:
    ranks = ranks_of(scores, resigned, has_begun) if is_over else ()
    return {"ranks": list(ranks), "winners": [seat for seat, rank in enumerate(ranks) if rank == 1]}


def _occupant(who: Seat | Holder) -> Json:
    return {
        "name": who.name,
        "bot": who.bot,
        "is_open": who.is_open,
        "is_stand_in": who.is_stand_in,
        "has_resigned": who.has_resigned,
    }
