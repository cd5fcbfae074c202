"""All that can be asked about a table or a record. The server and the site each supply a `TableHost`."""

import hashlib
from collections.abc import Callable, Collection, Iterable
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from typing import Annotated, Any, Protocol, TypedDict, cast

from fildefer.core.errors import Refusal
from fildefer.core.game import Json
from fildefer.core.operations import Count, Encoded, Host, Most, Operations, Short
from fildefer.record import MAX_MOVES, Record
from fildefer.registry import game_named
from fildefer.tables import config, laying, play, records, reviews, seating, takebacks, views, work
from fildefer.tables.config import BoardOffer
from fildefer.tables.keys import hash_token, own_or_new_token
from fildefer.tables.laying import NewTable, SeatOrder
from fildefer.tables.reviews import Progress, Review
from fildefer.tables.table import Table
from fildefer.tables.views import GameHistory, Scenes, View

MAX_MOVES_AT_ONCE = 500

Change = Callable[[Table], Table]
Seats = Annotated[list[SeatOrder], Most(100)]

operation = OPERATIONS = Operations()


class TableHost(Host, Protocol):
    # Whether this is the static site, where a game is its device's alone.
    is_device: bool

    @property
    def outside_bots(self) -> Collection[str]:
        """The bots that may be seated besides the games' own."""

    async def load(self, table_id: str) -> Table:
        """The table as it is stored now. Refuses one that is missing, damaged or not the caller's to see."""

    async def add(self, table: Table, tokens: Iterable[str | None]) -> None:
        """Store a new table, unless a request whose answer was lost has done so."""

    async def change(
        self, table_id: str, change: Change, new_token: str | None = None, sequel: Table | None = None
    ) -> Table:
        """Store `change(table)`, and with it a `sequel` that the same tokens open, all or nothing.

        `change` may refuse, or give back its argument to store nothing. It may be called more than once.
        """

    async def delete(self, table_id: str) -> Table | None:
        """Delete a table, even a damaged one, if it is the caller's. Gives it, if it was sound."""

    def show(self, table: Table) -> Encoded[View]: ...

    async def find_hint(self, table: Table) -> list[str]:
        """The result of `work.find_hint`."""

    async def review(self, table: Table, shows_progress: bool) -> Json | Progress:
        """The result of `work.review_moves`. With `shows_progress`, an answer comes within half a second."""


class GameRecord(TypedDict):
    """A record file's content. The pages pass its other fields on unread."""

    game: str
    players: list[str]
    moves: list[str]


class CheckedRecord(TypedDict):
    record: GameRecord


class Standing(TypedDict):
    """Whose a token is."""

    seat: int | None
    is_owner: bool


class SeatGrant(TypedDict):
    seat: int
    token: str
    view: View


class Hint(TypedDict):
    version: int
    moves: list[str]


class Rematch(TypedDict):
    id: str


# Laying and deleting


@operation("POST api/tables", status=201)
async def create_table(
    host: TableHost,
    game: Short,
    seats: Seats,
    options: Json | None = None,
    board: str | Json | None = None,
    hints: bool = False,
    own_dice: bool = False,
    fair_start: bool | None = None,
    owner_token: Short | None = None,
) -> NewTable:
    host.limit("tables")
    request = {"game": game, "seats": seats, "options": options, "board": board, "fair_start": fair_start}
    request |= {"hints": hints, "own_dice": own_dice, "owner_token": owner_token}
    return await _add(host, *laying.lay(request, host.outside_bots))


@operation("POST ui/tables", status=201, limit="tables")
async def play_on(
    host: TableHost,
    seats: Seats,
    record: Any = None,
    table_id: Short | None = None,
    ply: Count | None = None,
    hints: bool | None = None,
    own_dice: bool | None = None,
    owner_token: Short | None = None,
) -> NewTable:
    """Lay a table that goes on from a record or a table, after `ply` moves, by default with the same aids."""
    source = await _open(host, record) if table_id is None else await host.load(table_id)
    if source.class_id:
        raise Refusal("class_forbids")
    _limit_replay(host, len(source.moves))
    past = await host.compute(laying.cut_at, source, ply)
    request = {
        "from": [table_id or record, ply],
        "seats": seats,
        "hints": source.hints if hints is None else hints,
        "own_dice": source.own_dice if own_dice is None else own_dice,
        "owner_token": owner_token,
    }
    return await _add(host, *await host.compute(laying.lay, request, host.outside_bots, past))


@operation("POST ui/tables/{table_id}/carry", status=201, limit="tables")
async def carry(host: TableHost, table_id: str, seat: int, owner_token: Short) -> NewTable:
    """For someone who has lost their seat. The old table leads the others to the new one."""
    made = await _add(host, *laying.carry(await host.load(table_id), seat, owner_token))
    await host.change(
        table_id, lambda table: replace(table, moved_to=made["id"]).with_note("moved", seat=seat)
    )
    return made


@operation("POST ui/tables/{table_id}/stay", limit="changes")
async def stay(host: TableHost, table_id: str) -> Encoded[View]:
    return await _apply(host, table_id, laying.stay)


@operation("POST ui/tables/{table_id}/rematch")
async def rematch(host: TableHost, table_id: str) -> Rematch:
    """The first to ask lays it, or lays it again if it was deleted."""
    ended = await host.load(table_id)
    laying.check_may_rematch(ended, host.token)
    host.limit("tables")
    if ended.rematch and await _is_sound(host, ended.rematch):
        return {"id": ended.rematch}
    sequel = laying.lay_rematch(ended)
    table = await host.change(
        table_id,
        lambda table: replace(table, rematch=sequel.id) if table.rematch in (None, ended.rematch) else table,
        sequel=sequel,
    )
    return {"id": table.rematch or sequel.id}


@operation("DELETE ui/tables/{table_id}", status=204)
async def delete_table(host: TableHost, table_id: str) -> None:
    table = await host.delete(table_id)
    if table and table.earlier:
        with suppress(Refusal):  # The game before may be gone too.
            await host.change(table.earlier[0], lambda earlier: laying.forget_sequel(earlier, table_id))


async def _add(host: TableHost, table: Table, made: NewTable) -> NewTable:
    if table.correspondence and not host.is_device:  # Its creator could foresee the dice.
        raise Refusal("request_field_unknown", field="by_message")
    await host.add(table, [*made["tokens"], made["owner_token"]])
    return made


async def _is_sound(host: TableHost, table_id: str) -> bool:
    try:
        await host.load(table_id)
    except Refusal as refusal:
        if refusal.code not in ("no_such_table", "table_damaged"):
            raise
        return False
    return True


# Playing


@operation("GET api/tables/{table_id}")
async def get_view(host: TableHost, table_id: str) -> Encoded[View]:
    return host.show(await host.load(table_id))


@operation("POST api/tables/{table_id}/moves")
async def play_moves(
    host: TableHost,
    table_id: str,
    version: int,
    moves: Annotated[list[Short], Most(MAX_MOVES_AT_ONCE)],
    request_id: Short | None = None,
) -> Encoded[View]:
    return await _apply(host, table_id, play.submit, version, moves, request_id)


@operation("POST ui/tables/{table_id}/takeback", limit="changes")
async def ask_takeback(host: TableHost, table_id: str, version: int, is_roll: bool = False) -> Encoded[View]:
    return await _apply(host, table_id, takebacks.ask, version, is_roll)


@operation("POST ui/tables/{table_id}/takeback/answer", limit="changes")
async def answer_takeback(host: TableHost, table_id: str, accept: bool) -> Encoded[View]:
    return await _apply(host, table_id, takebacks.answer, accept)


@operation("POST ui/tables/{table_id}/pace", limit="changes")
async def set_pace(host: TableHost, table_id: str, pace: Short) -> Encoded[View]:
    return await _apply(host, table_id, work.with_pace, pace)


@operation("POST ui/tables/{table_id}/resign", limit="changes")
async def resign(host: TableHost, table_id: str) -> Encoded[View]:
    return await _apply(host, table_id, play.resign)


@operation("POST ui/tables/{table_id}/hint", thinks=True)
async def give_hint(host: TableHost, table_id: str, version: int) -> Hint:
    table = await host.load(table_id)
    play.with_hint(table, host.token, version)
    moves = await host.find_hint(table)
    # Logged before it is shown, and only if there is one to show.
    await host.change(table_id, lambda now: play.with_hint(now, host.token, version))
    return {"version": version, "moves": moves}


async def _apply(
    host: TableHost, table_id: str, change: Callable[..., Table], *more: object
) -> Encoded[View]:
    """Store `change(table, token, *more)`, and give the view."""
    token = host.token
    return host.show(await host.change(table_id, lambda table: change(table, token, *more)))


# Seats


@operation("GET ui/tables/{table_id}/me")
async def identify(host: TableHost, table_id: str) -> Standing:
    table = await host.load(table_id)
    table.check_known(host.token)
    return {"seat": table.seat_with(hash_token(host.token)), "is_owner": table.is_owner(host.token)}


@operation("POST ui/tables/{table_id}/join", limit="changes")
async def join(
    host: TableHost,
    table_id: str,
    name: str = "",
    token: Short | None = None,
    seat: int | None = None,
    is_back: bool | None = None,
) -> SeatGrant:
    own = own_or_new_token(token)
    return await _grant(
        host, table_id, own, lambda table: seating.join(table, own, name, seat, is_back, host.token)
    )


@operation("POST ui/tables/{table_id}/seats/{seat}/reissue", limit="changes")
async def reissue(host: TableHost, table_id: str, seat: int, token: Short | None = None) -> SeatGrant:
    own = own_or_new_token(token)
    return await _grant(host, table_id, own, lambda table: seating.reissue(table, host.token, seat, own))


@operation("POST ui/tables/{table_id}/seats/{seat}/bot", limit="changes")
async def hand_to_bot(host: TableHost, table_id: str, seat: int, level: Short) -> Encoded[View]:
    return await _apply(host, table_id, seating.hand_to_bot, seat, level, host.outside_bots)


@operation("POST ui/tables/{table_id}/seats/{seat}/open", limit="changes")
async def reopen(host: TableHost, table_id: str, seat: int) -> Encoded[View]:
    return await _apply(host, table_id, seating.reopen, seat)


@operation("POST ui/tables/{table_id}/seats/{seat}/name", limit="changes")
async def rename(host: TableHost, table_id: str, seat: int, name: str = "") -> Encoded[View]:
    return await _apply(host, table_id, seating.rename, seat, name)


async def _grant(host: TableHost, table_id: str, token: str, change: Change) -> SeatGrant:
    table = await host.change(table_id, change, new_token=token)
    return {"seat": table.seat_of(token), "token": token, "view": views.view(table)}


# Looking back, at a table or at a record that a page brings


@operation("GET api/tables/{table_id}/record")
async def get_record(host: TableHost, table_id: str) -> Encoded[GameRecord]:
    record = await host.compute(records.record_of, await host.load(table_id), host.language)
    return Encoded(await host.compute(record.dumps))


@operation("GET ui/tables/{table_id}/history")
async def get_history(host: TableHost, table_id: str) -> Encoded[GameHistory]:
    return await _tell(host, await host.load(table_id))


@operation("POST ui/replay")
async def replay_record(host: TableHost, record: Any) -> Encoded[GameHistory]:
    return await _tell(host, await _open(host, record))


@operation("GET ui/tables/{table_id}/scenes", limit="replays")
async def get_scenes(
    host: TableHost, table_id: str, since: Count = 0, until: Count | None = None
) -> Encoded[Scenes]:
    return await host.compute(views.scenes, await host.load(table_id), since, until)


@operation("POST ui/scenes", limit="replays")
async def replay_scenes(
    host: TableHost, record: Any, since: Count = 0, until: Count | None = None
) -> Encoded[Scenes]:
    return await host.compute(views.scenes, await _open(host, record), since, until)


@operation("GET ui/tables/{table_id}/review", thinks=True)
async def review_table(host: TableHost, table_id: str, progress: bool = False) -> Review | Progress:
    """With `progress`, a page asks again until it is done. The work stops soon after its last request."""
    return await _review(host, await host.load(table_id), progress)


@operation("POST ui/review", thinks=True)
async def review_record(host: TableHost, record: Any, progress: bool = False) -> Review | Progress:
    return await _review(host, await _open(host, record), progress)


async def _tell(host: TableHost, table: Table) -> Encoded[GameHistory]:
    _limit_replay(host, len(table.moves))
    return await host.compute(views.history, table)


async def _review(host: TableHost, table: Table, shows_progress: bool) -> Review | Progress:
    reviews.check_may_review(table)
    found = await host.review(table, shows_progress)
    if "progress" in found:
        return cast(Progress, found)
    return await host.compute(reviews.credit, table, dict(found))


async def _open(host: Host, record: Any) -> Table:
    """A record, checked, as a table. A page sends it with each request; only the first one replays it."""
    cell = _keep_opened(hashlib.sha256(views.compact_json(record).encode()).digest())
    if not cell:
        moves = record.get("moves") if isinstance(record, dict) else None
        _limit_replay(host, len(moves) if isinstance(moves, list) else 0)
        cell[:] = [await host.compute(lambda: records.table_of(Record.from_data(record)))]
    return cell[0]


@lru_cache(maxsize=16)
def _keep_opened(_digest: bytes) -> list[Table]:
    """The place where the record with this digest is kept once it has been opened."""
    return []


def _limit_replay(host: Host, moves: int) -> None:
    """A usual game counts once; one of thousands of moves counts for what it costs."""
    host.limit("replays", 1 + min(moves, MAX_MOVES) // 500 * 10)


# Files


@operation("POST ui/records/check")
async def check_record(host: Host, file: bytes) -> CheckedRecord:
    _limit_replay(host, file.count(b","))
    return {"record": cast(GameRecord, (await host.compute(Record.parse, file)).to_data())}


@operation("POST ui/games/{game}/board", limit="replays")
async def check_board(host: Host, game: str, file: bytes, players: int | None = None) -> BoardOffer:
    rules = game_named(game)
    return await host.compute(lambda: config.describe_board(rules, rules.parse_board(file), players))
