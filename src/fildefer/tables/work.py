"""The thinking that tables need: which job is due, the jobs themselves, and how their results are applied.

Results are plain JSON values, so that no NumPy reaches the web process.
"""

import json
import secrets
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from fildefer.core.errors import BadInput
from fildefer.core.game import State
from fildefer.core.slices import Sliced
from fildefer.registry import game_of
from fildefer.tables import play
from fildefer.tables.table import DICE, Note, Table

# The usual pause before a bot moves, in seconds.
PACE = 0.9
# What a table's own pace multiplies it by.
PACES = {"slow": 2, "usual": 1, "quick": 0.3}
# Pauses before a bot moves, in units of the pace: dice take longer to read, and a verdict longer still.
PAUSE_AFTER_ROLL = 2
PAUSE_AFTER_VERDICT = 4


@dataclass(frozen=True)
class VerdictDue:
    """The verdict on the move numbered `ply`."""

    ply: int


@dataclass(frozen=True)
class BotTurn:
    seat: int
    level: str
    version: int


def find_due(table: Table) -> VerdictDue | BotTurn | None:
    """The next job. A bot waits for the verdict on the round that has just ended, and for no earlier one."""
    seat = table.automatic_seat
    if table.verdicts_due and (seat is None or table.verdicts_due[-1] == last_decision(table)):
        return VerdictDue(table.verdicts_due[-1])
    level = None if seat is None else table.seats[seat].bot
    return None if seat is None or level is None else BotTurn(seat, level, table.version)


def last_decision(table: Table) -> int:
    """The ply of the last move that a seat made. Only chance has moved since."""
    return len(table.movers.rstrip(bytes([DICE])))


def with_verdict(table: Table, ply: int, verdict: Note | None) -> Table:
    """Note the verdict due at `ply`. With None, from a worker that failed, it is just no longer due."""
    if ply not in table.verdicts_due:
        return table
    table = replace(table, verdicts_due=tuple(other for other in table.verdicts_due if other != ply))
    if not verdict:
        return table
    return table.with_note("verdict", ply=ply, holders=table.last_movers(ply), **verdict)


def with_bot_turn(table: Table, turn: BotTurn, moves: Sequence[str] | None) -> Table:
    """Play a bot's moves, unless the game or the seat has changed meanwhile.

    With None, from a bot that failed, a simple move is played and noted.
    """
    is_current = table.version == turn.version and table.automatic_seat == turn.seat
    if not is_current or table.seats[turn.seat].bot != turn.level:
        return table
    if moves is None:
        moves = play.whole_turn(table.state, table.game.fallback)
        table = table.with_note("bot_failed", seat=turn.seat)
    return play.play(table, turn.seat, moves)


def with_pace(table: Table, token: str, pace: str) -> Table:
    """Set how long the table's bots pause. Its owner or any player may."""
    table.check_known(token)
    if pace not in PACES:
        raise BadInput("unknown_pace", known=list(PACES))
    return table if pace == table.pace else replace(table, pace=pace)


def pause_left(table: Table, pace: float, now: float) -> float:
    """The seconds that a bot should still wait, so that people can read what has just happened."""
    pace *= PACES[table.pace]
    if any(verdict["ply"] == last_decision(table) for verdict in table.verdicts):
        pause = pace * PAUSE_AFTER_VERDICT
    else:
        pause = pace * (PAUSE_AFTER_ROLL if table.latest and table.latest[-1]["seat"] is None else 1)
    return min(pause, max(0, table.updated_at + pause - now))


# Jobs


def choose_turn(state: State, level: str, seconds: float | None = None) -> Sliced[list[str]]:
    """The moves of one of the game's own bots, to the end of its turn."""
    return game_of(state).turn_in_slices(state, level, secrets.randbits(31), seconds)


def find_hint(state: State, seconds: float | None = None) -> Sliced[list[str]]:
    """The rest of the turn, as the strongest bot would play it."""
    return game_of(state).turn_in_slices(state, "master", 0, seconds)


def find_verdict(start: State, moves: Sequence[str]) -> Sliced[Any]:
    """The verdict on the last of `moves`."""
    before, after = (yield from _replay(start, moves))[-2:]
    return _to_plain((yield from game_of(start).verdict_in_slices(before, moves[-1], after)))


def review_moves(start: State, moves: Sequence[str]) -> Sliced[Any]:
    """The review of `moves`."""
    states = yield from _replay(start, moves)
    return _to_plain((yield from game_of(start).review_in_slices(states, moves)).to_data())


def _replay(start: State, moves: Sequence[str]) -> Sliced[list[State]]:
    states = [start]
    for move in moves:
        states.append(states[-1].play(move))
        yield None
    return states


def _to_plain(data: object) -> Any:
    return json.loads(json.dumps(data, default=lambda number: number.item()))
