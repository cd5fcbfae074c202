"""Taking back a turn, or a mistyped roll, by consent.

Among people, nothing goes back past a verdict or the server's roll. Someone alone against bots may go back
past both, and the same rolls then come again.
"""

from collections.abc import Sequence
from dataclasses import replace

from fildefer.core.errors import Refusal
from fildefer.core.game import State
from fildefer.tables.play import advance, check_in_play, check_version, next_version
from fildefer.tables.table import CHECKPOINT_PLIES, DICE, Table, Takeback


def can_take_back(table: Table, seat: int) -> bool:
    """Whether the seat has a turn to take back. Unlike `find_turn`, this replays nothing."""
    if table.is_over or not table.allows_takebacks or not table.seats[seat].is_person:
        return False
    last = table.movers.rfind(seat)
    if last >= table.fixed_plies or table.own_dice:
        return _turn_start(table, seat, table.recent[:-1]) is not None
    # A verdict that is being worked out must still find its round when it comes.
    is_awaited = any(ply > last for ply in table.verdicts_due)
    return table.is_solo and last >= table.holder(seat).since and not is_awaited


def can_correct_roll(table: Table) -> bool:
    """Whether the round under way began with a roll that a player typed."""
    return table.own_dice and table.fixed_plies > 0 and not table.is_over and not table.awaits_roll


def find_turn(table: Table, seat: int) -> int | None:
    """The ply at which the seat's last turn began, if it can be reached."""
    if not can_take_back(table, seat):
        return None
    before = _rewind(table, table.movers.rfind(seat))
    return _turn_start(before, seat, before.recent)


def _turn_start(table: Table, seat: int, states: Sequence[State]) -> int | None:
    """The last ply at which the seat began a turn, among `states`, which begin as `table.recent` does."""
    for index in reversed(range(len(states))):
        if states[index].to_move == seat and not table.game.is_mid_turn(states[index]):
            return table.fixed_plies + index
    return None


def _rewind(table: Table, ply: int) -> Table:
    """The table with only its first `ply` moves. All but the moves and positions stays as it is."""
    if ply >= table.fixed_plies:
        start, recent = ply, table.recent[: ply - table.fixed_plies + 1]
    else:
        # From before the last roll, so that `recent` is the same as if the table had been read from storage.
        checkpoint = max(table.movers.rfind(DICE, 0, ply), 0) // CHECKPOINT_PLIES
        start, recent = checkpoint * CHECKPOINT_PLIES, (table.checkpoints[checkpoint],)
    earlier = replace(
        table,
        moves=table.moves[:start],
        movers=table.movers[:start],
        recent=recent,
        checkpoints=table.checkpoints[: start // CHECKPOINT_PLIES + 1],
    )
    return replace(advance(earlier, table.moves[start:ply], shown_from=ply), verdicts_due=table.verdicts_due)


def ask(table: Table, token: str, version: int, is_roll: bool = False) -> Table:
    """Ask the other people to let a seat take back its last turn, or correct the last roll."""
    seat = table.seat_of(token)
    check_version(table, version)
    check_in_play(table)
    if table.takeback:
        if table.takeback.seat == seat:
            return table
        raise Refusal("takeback_pending")
    if is_roll:
        ply = table.fixed_plies - 1 if can_correct_roll(table) and table.seats[seat].is_person else None
    else:
        ply = find_turn(table, seat)
    if ply is None:
        raise Refusal("no_takeback")
    others = tuple(number for number in range(len(table.seats)) if number != seat)
    return settle(replace(table, takeback=Takeback(seat, ply, others)))


def answer(table: Table, token: str, accept: bool) -> Table:
    """One refusal ends the request; so the asker withdraws it by refusing."""
    seat, asked = table.seat_of(token), table.takeback
    if asked is None or not table.seats[seat].is_person:
        raise Refusal("no_takeback_asked")
    if not accept:
        return replace(table, takeback=None)
    check_in_play(table)
    waiting = tuple(number for number in asked.waiting if number != seat)
    return settle(replace(table, takeback=replace(asked, waiting=waiting)))


def settle(table: Table) -> Table:
    """Go back if no person is left to agree. Called again whenever a seat changes hands."""
    asked = table.takeback
    if asked is None:
        return table
    if not table.seats[asked.seat].is_person:
        return replace(table, takeback=None)
    waiting = tuple(number for number in asked.waiting if table.seats[number].is_person)
    if waiting:
        return replace(table, takeback=replace(asked, waiting=waiting))
    return _go_back(next_version(table), asked.seat, asked.ply)


def _go_back(table: Table, seat: int, ply: int) -> Table:
    undone = list(zip(table.moves[ply:], table.movers[ply:], strict=True))
    drawn = () if table.own_dice else (move for move, mover in undone if mover == DICE)
    roll = {"roll": table.moves[ply]} if table.movers[ply] == DICE else {}
    # Noted first, so that it does not take the number of a verdict that goes.
    notes = table.with_note("takeback", seat=seat, moves=len(undone), **roll).notes
    return replace(
        _rewind(table, ply),
        chance_to_come=(*drawn, *table.chance_to_come),
        holders=tuple(replace(holder, since=min(holder.since, ply)) for holder in table.holders),
        notes=tuple(
            {**note, "ply": min(note["ply"], ply)}
            for note in notes
            if note["type"] != "verdict" or note["ply"] <= ply
        ),
    )
