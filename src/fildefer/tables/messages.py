"""Play by message: each device keeps its own copy of a game, and links carry the moves between them.

The copies share a secret, `Table.correspondence`. Their ids, their tokens and the dice all come from it, so
nothing depends on how often, or in what order, the links are opened.
"""

from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import Literal, NotRequired, TypedDict

from fildefer.core import links
from fildefer.core.errors import BadInput, Refusal, excerpt
from fildefer.core.operations import Operations
from fildefer.record import Record
from fildefer.tables import records, seating
from fildefer.tables.keys import derive_copy_id, derive_person, derive_token, hash_token
from fildefer.tables.laying import NewTable, lay_rematch
from fildefer.tables.operations import TableHost
from fildefer.tables.play import roll_if_due
from fildefer.tables.sharing import Code
from fildefer.tables.table import DICE, Table

# The different continuations of one game that a device keeps.
MAX_COPIES = 8

operation = OPERATIONS = Operations()


class Correspondent(TypedDict):
    seat: int
    name: str
    is_to_move: bool


class Stranger(TypedDict):
    """This device has not seen the game, so it must be told who is holding it."""

    game: str
    players: list[Correspondent]


class Delivery(TypedDict):
    """Where a link's game is now. `news` is what the link brought, and `known` the moves seen here before."""

    table: NewTable
    news: Literal["moves", "nothing", "old", "fork"]
    known: int
    other_id: NotRequired[str]  # After a fork, the copy that was here.


@operation("GET device/tables/{table_id}/message")
async def write_message(host: TableHost, table_id: str) -> Code:
    table = await host.load(table_id)
    record = records.record_of(table, host.language).pack()
    rest = {"secret": table.correspondence, "fair": table.is_fair_start, "after": table.earlier[:1]}
    said = {key: value for key, value in rest.items() if value}
    return {"code": links.write_code("message", {"record": record, **said})}


@operation("POST device/messages")
async def open_message(host: TableHost, code: str, seat: int | None = None) -> Stranger | Delivery:
    """Bring this device's copy up to a link. `seat` is who plays here, if the game is new to the device."""
    sent = _read_message(code)
    ids = [derive_copy_id(sent.correspondence or "", number) for number in range(MAX_COPIES)]
    copies = {each: await _find(host, each) for each in ids}
    kept = [copy for copy in copies.values() if copy]
    for copy in kept:
        if _leads_to(sent, copy):
            return _deliver(copy, "nothing" if _leads_to(copy, sent) else "old")
    for copy in kept:
        if _leads_to(copy, sent):
            await host.change(copy.id, lambda here: _catch_up(here, sent) if _leads_to(here, sent) else here)
            return _deliver(copy, "moves")
    seats = _list_seats_here(kept[0]) if kept else await _recall_seats(host, sent)
    if not seats and seat is None:
        return {"game": sent.game.name, "players": _list_correspondents(sent)}
    free_id = next((each for each, copy in copies.items() if copy is None), None)
    if free_id is None:
        raise Refusal("too_many_continuations", limit=MAX_COPIES)
    seats = seats or [_check_seat(sent, seat)]
    table, made = _settle_in(replace(sent, id=free_id), seats)
    await host.add(table, [*made["tokens"], made["owner_token"]])
    if kept:
        return {"table": made, "news": "fork", "known": _count_shared(kept[0], sent), "other_id": kept[0].id}
    return {"table": made, "news": "moves", "known": sent.movers.rfind(seats[0]) + 1}


def _read_message(code: str) -> Table:
    """The game that a link tells of, with nobody at this screen."""
    data = links.find_link(code).read("message")
    table = records.table_of(Record.unpack(data["record"]))
    secret = data["secret"].text(64)
    for seat in table.seats:
        seating.clean_name(seat.name or "")
        if seat.bot:
            seating.check_level(table.game, seat.bot)
    if any(seat.is_open for seat in table.seats) or not _list_correspondents(table):
        raise BadInput("link_altered")
    table = replace(
        _name_people(table, [derive_person(f"{secret} {seat}") for seat in range(len(table.seats))]),
        correspondence=secret,
        is_fair_start=data.get("fair", False).choice((True, False)),
        earlier=tuple(each.text(64) for each in data.get("after", []).items(0, 1)),
        own_dice=False,
    )
    return roll_if_due(table)


async def _recall_seats(host: TableHost, sent: Table) -> list[int]:
    """Who plays a rematch here: those who played the game before it."""
    before = await _find(host, sent.earlier[0]) if sent.earlier else None
    rematch = lay_rematch(before) if before and before.is_over else None
    return _list_seats_here(rematch) if rematch and _leads_to(rematch, sent) else []


def _name_people(table: Table, people: Sequence[str | None]) -> Table:
    seats = tuple(
        replace(seat, person=seat.person and (people[n] or seat.person)) for n, seat in enumerate(table.seats)
    )
    holders = (
        replace(each, person=each.person and (seats[each.seat].person or each.person))
        for each in table.holders
    )
    return replace(table, seats=seats, holders=tuple(holders))


async def _find(host: TableHost, table_id: str) -> Table | None:
    try:
        return await host.load(table_id)
    except Refusal as refusal:
        if refusal.code == "no_such_table":
            return None
        raise


def _leads_to(earlier: Table, later: Table) -> bool:
    """Whether `later` is the same game, at the same point or further on."""
    return (
        (earlier.start, earlier.correspondence) == (later.start, later.correspondence)
        and _count_shared(earlier, later) == len(earlier.moves)
        and set(earlier.resigned) <= set(later.resigned)
        and (not earlier.cut_short or (later.cut_short and earlier.moves == later.moves))
    )


def _count_shared(one: Table, other: Table) -> int:
    differing = (ply for ply, (a, b) in enumerate(zip(one.moves, other.moves, strict=False)) if a != b)
    return next(differing, min(len(one.moves), len(other.moves)))


def _catch_up(here: Table, sent: Table) -> Table:
    """The game is the link's. Who sits at this screen, and all that is this device's own, stays."""
    sent = _name_people(sent, [seat.person for seat in here.seats])
    seats = (
        replace(new, token_hash=old.token_hash or "") if new.is_person or new.has_resigned else new
        for old, new in zip(here.seats, sent.seats, strict=True)
    )
    game = ("moves", "movers", "recent", "checkpoints", "holders", "notes", "verdicts_due", "cut_short")
    return replace(
        here, seats=tuple(seats), version=here.version + 1, latest=(), **{n: getattr(sent, n) for n in game}
    )


def _settle_in(table: Table, seats: Collection[int]) -> tuple[Table, NewTable]:
    """The table with these seats played here, and its tokens."""
    tokens = [derive_token(table.id, n) if n in seats else None for n in range(len(table.seats))]
    owner_token = derive_token(table.id, DICE)
    for seat, token in enumerate(tokens):
        if token:
            table = table.with_seat(seat, replace(table.seats[seat], token_hash=hash_token(token)))
    made: NewTable = {"id": table.id, "tokens": tokens, "owner_token": owner_token}
    return replace(table, owner_hash=hash_token(owner_token), revision=0), made


def _deliver(copy: Table, news: Literal["moves", "nothing", "old"]) -> Delivery:
    """The device has this copy's keys already."""
    return {"table": {"id": copy.id, "tokens": [], "owner_token": ""}, "news": news, "known": len(copy.moves)}


def _list_seats_here(table: Table) -> list[int]:
    return [number for number, seat in enumerate(table.seats) if seat.token_hash]


def _list_correspondents(table: Table) -> list[Correspondent]:
    return [
        {"seat": number, "name": seat.name or "", "is_to_move": number == table.to_move}
        for number, seat in enumerate(table.seats)
        if seat.is_person or seat.has_resigned
    ]


def _check_seat(table: Table, seat: int | None) -> int:
    if seat is None or all(each["seat"] != seat for each in _list_correspondents(table)):
        raise Refusal("no_such_seat", seat=excerpt(seat))
    return seat
