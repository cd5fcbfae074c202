"""The bot moves and verdicts that a table waits for, and how their answers are applied."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from fildefer.core.errors import BadInput
from fildefer.tables import holders, play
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


def owed(table: Table) -> VerdictDue | BotTurn | None:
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
    return table.noting("verdict", ply=ply, holders=holders.last_movers(table, ply), **verdict)


def with_bot_turn(table: Table, turn: BotTurn, moves: Sequence[str] | None) -> Table:
    """Play a bot's moves, unless the game or the seat has changed meanwhile.

    With None, from a bot that failed, a simple move is played and noted.
    """
    is_current = table.version == turn.version and table.automatic_seat == turn.seat
    if not is_current or table.seats[turn.seat].bot != turn.level:
        return table
    if moves is None:
        moves = play.whole_turn(table.state, table.game.fallback)
        table = table.noting("bot_failed", seat=turn.seat)
    return play.play(table, turn.seat, moves)


def with_pace(table: Table, token: str, pace: str) -> Table:
    """Set how long the table's bots pause. Its owner or any player may."""
    if not table.is_owner(token):
        table.seat_of(token)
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
