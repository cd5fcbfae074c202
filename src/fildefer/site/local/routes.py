"""The server's routes that need no second device, answered by the same functions as there."""

import json
import time
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import asdict, replace
from functools import lru_cache
from typing import Any

from fildefer.core import files
from fildefer.core.errors import Refusal
from fildefer.core.game import Json
from fildefer.record import Record
from fildefer.server.workers import jobs, pin_jobs
from fildefer.site.local import backup
from fildefer.site.local.routing import Request, Router
from fildefer.site.local.runs import result_of
from fildefer.tables import history, laying, play, records, reviews, seating, takebacks, views, work
from fildefer.tables.config import page_config
from fildefer.tables.keys import own_or_new_token
from fildefer.tables.table import Table

_router = Router()
route = _router.route


def answer(asked: Json, body: Any, rows: Mapping[str, Json | None]) -> Json:
    """Answer `{method, path, token, language}`, given its body and some stored rows. See `Router.answer`.

    This stores nothing, so it may be called again with the same arguments.
    """
    return _router.answer(asked, body, rows)


def config(server: str | None) -> Json:
    """The answer to `ui/config`. It has no `base_url`, since the site may be served from any address."""
    about = page_config("", is_shareable=True) | {"on_device": True, "server_url": server}
    return {key: value for key, value in about.items() if key != "base_url"}


def replay(body: Json) -> Any:
    """The answer to `ui/replay`, as data."""
    return json.loads(_replay(body))


# Tables


@route("POST api/tables", status=201)
@route("POST ui/tables", status=201)
def _lay(request: Request) -> Json:
    table, made = laying.lay(request.body)
    request.rows.add(table, filter(None, (*made["tokens"], made["owner_token"])))
    return made


@route("GET api/tables/{}")
def _view(request: Request, table_id: str) -> Json:
    return views.view(request.rows.get(table_id))


@route("DELETE ui/tables/{}", status=204)
def _delete(request: Request, table_id: str) -> None:
    rows = request.rows
    if rows.row(table_id) is None:
        raise Refusal("no_such_table")
    # Whatever is on the device is its user's to delete, even a table that cannot be read.
    rows.delete(table_id)
    with suppress(Refusal):
        for ended in rows.get(table_id).earlier[:1]:
            rows.save(seating.without_rematch(rows.get(ended), table_id))


@route("GET api/tables/{}/record")
def _record(request: Request, table_id: str) -> str:
    return records.record_of(request.rows.get(table_id), request.language).dumps()


@route("GET ui/tables/{}/history")
def _history(request: Request, table_id: str) -> str:
    query = request.query
    since, until = int(query.get("since", 0)), int(query["until"]) if "until" in query else None
    return history.history(request.rows.get(table_id), since, until, query.get("scenes") == "true")


@route("POST api/tables/{}/moves")
def _move(request: Request, table_id: str) -> Json:
    body = request.body
    return _change(request, table_id, play.submit, body["version"], body["moves"], body.get("request_id"))


@route("POST ui/tables/{}/takeback")
def _ask_takeback(request: Request, table_id: str) -> Json:
    return _change(request, table_id, takebacks.ask, request.body["version"])


@route("POST ui/tables/{}/takeback/answer")
def _answer_takeback(request: Request, table_id: str) -> Json:
    return _change(request, table_id, takebacks.answer, request.body["accept"])


@route("POST ui/tables/{}/pace")
def _set_pace(request: Request, table_id: str) -> Json:
    return _change(request, table_id, work.with_pace, request.body["pace"])


@route("POST ui/tables/{}/resign")
def _resign(request: Request, table_id: str) -> Json:
    return _change(request, table_id, play.resign)


@route("POST ui/tables/{}/rematch")
def _rematch(request: Request, table_id: str) -> Json:
    rows = request.rows
    ended = rows.get(table_id)
    seating.check_may_rematch(ended, request.token)
    if ended.rematch and rows.row(ended.rematch):
        return {"id": ended.rematch}
    sequel = seating.rematch_of(ended)
    rows.add(sequel, rows.secrets(table_id))
    rows.save(replace(ended, rematch=sequel.id))
    return {"id": sequel.id}


def _change(request: Request, table_id: str, change: Any, *arguments: Any) -> Json:
    """Store `change(table, token, *arguments)`, and give the view."""
    return views.view(request.rows.save(change(request.rows.get(table_id), request.token, *arguments)))


# Seats


@route("GET ui/tables/{}/me")
def _standing(request: Request, table_id: str) -> Json:
    return seating.standing(request.rows.get(table_id), request.token)


@route("POST ui/tables/{}/seats/{}/name")
def _rename(request: Request, table_id: str, seat: str) -> Json:
    return _change(request, table_id, seating.rename, int(seat), request.body["name"])


@route("POST ui/tables/{}/seats/{}/bot")
def _hand_to_bot(request: Request, table_id: str, seat: str) -> Json:
    return _change(request, table_id, seating.hand_to_bot, int(seat), request.body["level"])


@route("POST ui/tables/{}/seats/{}/reissue")
def _reissue(request: Request, table_id: str, seat: str) -> Json:
    token = own_or_new_token(request.body["token"])
    reissued = seating.reissue(request.rows.get(table_id), request.token, int(seat), token)
    return {"seat": int(seat), "token": token, "view": views.view(request.rows.save(reissued, token))}


# Thinking. The page sends these to a second worker, so that they never hold up a move.


@route("POST ui/tables/{}/hint")
def _hint(request: Request, table_id: str) -> Json:
    table = request.rows.get(table_id)
    noted = play.with_hint(table, request.token, request.body["version"])
    moves = result_of(("hint", table.state), lambda: jobs.hint(table.state))
    request.rows.save(noted)
    return {"version": table.version, "moves": moves}


@route("GET ui/tables/{}/review")
def _review_table(request: Request, table_id: str) -> Json:
    return _review(request.rows.get(table_id))


@route("POST ui/review")
def _review_record(request: Request) -> Json:
    return _review(_opened(views.compact_json(request.body["record"])))


def _review(table: Table) -> Json:
    reviews.check_may_review(table)
    moves = reviews.moves_to_review(table)
    return reviews.credited(table, result_of((table.start, moves), lambda: jobs.review(table.start, moves)))


@route("GET ui/pin/puzzles/{}")
def _puzzle(_: Request, name: str) -> Any:
    return result_of(("puzzle", name), lambda: pin_jobs.puzzle(name))


@route("POST ui/pin/solve")
def _solve(request: Request) -> Json:
    layout = pin_jobs.read_layout(request.body.get("board"), request.body.get("layout"))
    plant = request.body.get("plant", "anywhere")
    return {"solutions": result_of((layout, plant), lambda: pin_jobs.solutions(layout, plant))}


@route("POST device/tables/{}/think")
def _think(request: Request, table_id: str) -> Json:
    """Do the job that a table is owed. `pause` is how long to wait before its `result` is applied."""
    table = request.rows.get(table_id)
    owed = work.owed(table)
    if owed is None or asdict(owed) != request.body["owed"]:
        raise Refusal("stale_version", version=table.version)
    if isinstance(owed, work.VerdictDue):
        moves = table.moves[: owed.ply]
        return {
            "result": result_of(("verdict", table.start, moves), lambda: jobs.verdict(table.start, moves))
        }
    result = result_of((table.id, owed), lambda: jobs.bot_turn(table.state, owed.level))
    pace = request.body.get("pace")
    return {
        "result": result,
        "pause": work.pause_left(table, work.PACE if pace is None else pace, time.time()),
    }


@route("POST device/tables/{}/apply", status=204)
def _apply(request: Request, table_id: str) -> None:
    """Store the result of a job, which is None if it failed, unless the table has moved on."""
    table, owed, result = request.rows.get(table_id), request.body["owed"], request.body["result"]
    if "ply" in owed:
        request.rows.save(work.with_verdict(table, owed["ply"], result))
    else:
        request.rows.save(work.with_bot_turn(table, work.BotTurn(**owed), result))


# Files


@route("POST ui/replay")
def _replay_record(request: Request) -> str:
    return _replay(request.body)


def _replay(body: Json) -> str:
    opened = _opened(views.compact_json(body["record"]))
    return history.replay(opened, body.get("since", 0), body.get("until"), body.get("scenes", False))


@lru_cache(maxsize=4)
def _opened(record: str) -> Table:
    return records.table_of(Record.from_data(json.loads(record)))


@route("POST ui/records/check")
def _check_record(request: Request) -> Json:
    return {"record": Record.parse(request.body).to_data()}


@route("POST ui/games/{}/board")
def _check_board(request: Request, name: str) -> Json:
    players = request.query.get("players")
    return laying.board_preview(name, request.body, int(players) if players else None)


@route("POST ui/pin/text")
def _decode_file(request: Request) -> Json:
    return {"text": files.decode(request.body)}


@route("POST ui/pin/layout")
def _read_layout(request: Request) -> Json:
    return pin_jobs.drawn(pin_jobs.read_layout(request.body.get("board"), request.body.get("layout")))


@route("POST device/restore")
def _restore(request: Request) -> Json:
    return backup.restore(request.body, request.rows)
