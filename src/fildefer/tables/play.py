"""Changes to the game at a table. Each takes a table and gives the next, or refuses."""

import random
import sys
import time
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

from fildefer.core.errors import Refusal
from fildefer.core.game import State
from fildefer.registry import AnyGame, game_of
from fildefer.tables.keys import hash_token
from fildefer.tables.table import CHECKPOINT_PLIES, DICE, Step, Table, stand_in_level

REMEMBERED_REQUESTS = 1000

# The system's generator has no state that a run of rolls could give away.
_DICE = random.SystemRandom()


def describe_step(game: AnyGame, ply: int, before: State, move: str, after: State) -> Step:
    """What the move numbered `ply`, from 1, did."""
    events = game.events(before, move, after)
    return {"ply": ply, "seat": before.to_move, "move": move, "events": events, "scores": list(after.scores)}


def advance(table: Table, moves: Iterable[str], shown_from: int = 0) -> Table:
    """The table after `moves`, whoever made them. Those past ply `shown_from` join its latest steps."""
    game, played, recent = table.game, list(table.moves), list(table.recent)
    latest, due = list(table.latest), list(table.verdicts_due)
    movers, checkpoints = bytearray(table.movers), list(table.checkpoints)
    for typed in moves:
        before = recent[-1]
        after = before.play(typed)
        move = sys.intern(game.spell(typed))  # Thousands of tables hold the same few moves.
        played.append(move)
        movers.append(DICE if before.to_move is None else before.to_move)
        if len(played) % CHECKPOINT_PLIES == 0:
            checkpoints.append(after)
        if len(played) > shown_from:
            latest.append(describe_step(game, len(played), before, move, after))
        if before.is_chance:
            recent.clear()
        elif game.has_verdict(before, move, after):
            recent.clear()
            due.append(len(played))
        recent.append(after)
    return replace(
        table,
        moves=tuple(played),
        movers=bytes(movers),
        recent=tuple(recent),
        checkpoints=tuple(checkpoints),
        latest=tuple(latest),
        verdicts_due=tuple(due),
    )


def roll_if_due(table: Table) -> Table:
    """Roll whatever is due, unless the players have their own dice or the table was told to stop here."""
    table = _stop_if_due(table)
    while table.state.is_chance and not table.cut_short and not table.own_dice:
        # Once another person has sat down, dice that one player has seen would be unfair.
        known = table.chance_to_come if table.is_solo else ()
        move = known[0] if known else table.state.sample_chance(_pick_dice(table))
        table = advance(replace(table, chance_to_come=known[1:]), [move])
    return table


def _pick_dice(table: Table) -> random.Random:
    """By message each roll is fixed from the start, so that opening a link again gives the same one."""
    if table.correspondence:
        return random.Random(f"{table.correspondence} {table.movers.count(DICE)}")
    return _DICE


def next_version(table: Table) -> Table:
    """Raise the version, and forget the last change's steps and any request for a takeback."""
    return replace(table, version=table.version + 1, latest=(), takeback=None, waiting_since=time.time())


def check_turn(table: Table, seat: int, version: int) -> None:
    """Refuse unless the person in `seat` may move, in answer to this version."""
    # A stale version comes first: the loser of a race is told so, though the turn has passed too.
    check_version(table, version)
    if table.is_over:
        raise Refusal("game_over")
    if not _may_move(table, seat) or table.seats[seat].has_resigned:
        raise Refusal("not_your_turn")
    check_in_play(table)


def _may_move(table: Table, seat: int) -> bool:
    """Any seat may type in a roll."""
    return seat == table.to_move or table.awaits_roll


def check_version(table: Table, version: int) -> None:
    if version != table.version:
        raise Refusal("stale_version", version=table.version)


def check_in_play(table: Table) -> None:
    if table.is_over:
        raise Refusal("game_over")
    if table.is_paused:
        raise Refusal("paused")


def submit(table: Table, token: str, version: int, moves: Sequence[str], request_id: str | None) -> Table:
    """A person's moves. A request that has been played already changes nothing."""
    seat = table.seat_of(token)
    if request_id is not None:
        digest = hash_token(f"{token} {request_id}")[:16]
        if digest in table.requests:
            return table
        table = replace(table, requests=(*table.requests, digest)[-REMEMBERED_REQUESTS:])
    check_turn(table, seat, version)
    return play(replace(table, moved_to=None) if table.moved_to else table, seat, moves)


def play(table: Table, seat: int, moves: Sequence[str]) -> Table:
    """One seat's consecutive moves, all or none, and the roll that follows them."""
    table = next_version(table)
    for move in moves:
        if table.is_over:
            raise Refusal("game_over")
        if not _may_move(table, seat):
            raise Refusal("moves_past_turn")
        table = _stop_if_due(advance(table, [move]))
    return roll_if_due(table)


def whole_turn(state: State, choose: Callable[[State], str]) -> list[str]:
    """One decision of the seat to move: a strike and the move after it, or a string from end to end."""
    game, seat = game_of(state), state.to_move
    moves: list[str] = []
    while not moves or (state.to_move == seat and game.is_mid_turn(state)):
        moves.append(str(choose(state)))
        state = state.play(moves[-1])
    return moves


def with_hint(table: Table, token: str, version: int) -> Table:
    """Note that the seat to move takes a hint, once for each position. Refuses if it may not."""
    seat = table.seat_of(token)
    if not table.may_hint:
        raise Refusal("no_hints")
    check_turn(table, seat, version)
    if table.awaits_roll:
        raise Refusal("roll_due")
    noted = table.with_note("hint", seat=seat)
    is_repeat = bool(table.notes) and table.notes[-1] | {"number": 0} == noted.notes[-1] | {"number": 0}
    return table if is_repeat else noted


def resigning_ends_game(table: Table, number: int) -> bool:
    """Whether there would be no game left without this seat: no second player, or no person."""
    left = [seat for other, seat in enumerate(table.seats) if other != number and not seat.has_resigned]
    return len(left) < 2 or not any(seat.is_person for seat in left)


def resign(table: Table, token: str) -> Table:
    """The seat ranks last. If the game goes on, a bot plays in its place."""
    number = table.seat_of(token)
    seat = replace(table.seats[number], has_resigned=True)
    if seat == table.seats[number]:
        return table
    check_in_play(table)
    if table.class_id:  # One pupil must not end the game of a whole table.
        raise Refusal("class_forbids")
    table = next_version(table).amend_holder(table.holder(number).id, has_resigned=True)
    table = table.with_seat(number, seat).with_note("resigned", seat=number)
    if resigning_ends_game(table, number):
        return replace(table, cut_short=True)
    # The token stays, so that its person can watch from the seat and join a rematch.
    stand_in = replace(seat, bot=stand_in_level(table.game), is_stand_in=True)
    return table.with_note("bot", seat=number, level=stand_in.bot).hand_over(number, stand_in)


def pause(table: Table, is_paused: bool) -> Table:
    """While a table is paused its people's moves are refused and its bots wait."""
    if table.is_over or table.is_paused == is_paused:
        return table
    return replace(table, is_paused=is_paused, waiting_since=time.time()).with_note(
        "paused" if is_paused else "resumed"
    )


def stop_soon(table: Table) -> Table:
    """End the game at its next fair place."""
    if table.is_over or table.is_stopping:
        return table
    if table.game.can_stop(table.state):
        return stop_now(table)
    return replace(table, is_stopping=True).with_note("stopping")


def stop_now(table: Table) -> Table:
    """End the game where it stands."""
    return table if table.is_over else _cut_short(next_version(table))


def _stop_if_due(table: Table) -> Table:
    is_due = table.is_stopping and not table.is_over and table.game.can_stop(table.state)
    return _cut_short(table) if is_due else table


def _cut_short(table: Table) -> Table:
    return replace(table, cut_short=True, is_paused=False).with_note("cut_short")
