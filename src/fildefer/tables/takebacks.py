"""Taking a turn back by consent. Bots agree, and nothing goes back past a verdict or the server's roll."""

from dataclasses import replace

from fildefer.errors import Refusal
from fildefer.tables.play import advanced, check_in_play, check_version, next_version
from fildefer.tables.table import CHECKPOINT_PLIES, Table, Takeback


def target(table: Table, seat: int) -> int | None:
    """The ply at which the seat's last turn began, if it can be reached.

    A seat that has not played since a typed roll goes back to before that roll.
    """
    if table.is_over or not table.seats[seat].is_person:
        return None
    for index in reversed(range(len(table.recent) - 1)):
        state = table.recent[index]
        if state.to_move == seat and not table.game.is_mid_turn(state):
            return table.fixed_plies + index
    return table.fixed_plies - 1 if table.own_dice and table.fixed_plies else None


def ask(table: Table, token: str, version: int) -> Table:
    """Ask the other people to let a seat take back its last turn."""
    seat = table.seat_of(token)
    check_version(table, version)
    check_in_play(table)
    if table.takeback:
        if table.takeback.seat == seat:
            return table
        raise Refusal("takeback_pending")
    ply = target(table, seat)
    if ply is None:
        raise Refusal("no_takeback")
    others = tuple(number for number in range(len(table.seats)) if number != seat)
    return resolved(replace(table, takeback=Takeback(seat, ply, others)))


def answer(table: Table, token: str, accept: bool) -> Table:
    """One refusal ends the request; so the asker withdraws it by refusing."""
    seat, asked = table.seat_of(token), table.takeback
    if asked is None or not table.seats[seat].is_person:
        raise Refusal("no_takeback_asked")
    if not accept:
        return replace(table, takeback=None)
    check_in_play(table)
    waiting = tuple(number for number in asked.waiting if number != seat)
    return resolved(replace(table, takeback=replace(asked, waiting=waiting)))


def resolved(table: Table) -> Table:
    """Go back if no person is left to agree. Called again whenever a seat changes hands."""
    asked = table.takeback
    if asked is None:
        return table
    if not table.seats[asked.seat].is_person:
        return replace(table, takeback=None)
    waiting = tuple(number for number in asked.waiting if table.seats[number].is_person)
    if waiting:
        return replace(table, takeback=replace(asked, waiting=waiting))
    undone = len(table.moves) - asked.ply
    return replace(
        _rewound(next_version(table), asked.ply),
        holders=tuple(replace(holder, since=min(holder.since, asked.ply)) for holder in table.holders),
        notes=tuple({**note, "ply": min(note["ply"], asked.ply)} for note in table.notes),
    ).noting("takeback", seat=asked.seat, moves=undone)


def _rewound(table: Table, ply: int) -> Table:
    """The table with only its first `ply` moves."""
    moves = table.moves[:ply]
    if ply >= table.fixed_plies:
        recent = table.recent[: ply - table.fixed_plies + 1]
    else:
        recent = advanced(Table.blank(table.id, table.game, table.start), moves, shown_from=ply).recent
    checkpoints = table.checkpoints[: ply // CHECKPOINT_PLIES + 1]
    return replace(table, moves=moves, movers=table.movers[:ply], recent=recent, checkpoints=checkpoints)
