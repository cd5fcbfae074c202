"""Large bodies and long jobs: what is refused unread, and what stops with its client."""

import asyncio
import http.client
import json
from contextlib import closing
from types import SimpleNamespace

import pytest
from sqlalchemy import select

from fildefer.core.errors import Refusal
from fildefer.server.http.context import RequestContext
from fildefer.server.storage import rows, schema
from support.server import PATIENCE, bearer
from support.server_games import ADA, LEO, ROLL, record, refusal
from support.server_store import with_services

NOBODY = "x" * 22


def answer_to_headers_alone(server, path, token=None):
    """The refusal of a request that announces a large body and never sends it."""
    with closing(http.client.HTTPConnection("127.0.0.1", server.port, timeout=PATIENCE)) as connection:
        connection.request("POST", path, headers=bearer(token) | {"Content-Length": "900000"})
        answer = connection.getresponse()
        return answer.status, json.load(answer)["code"]


def test_the_table_and_the_token_are_checked_before_a_large_body_is_read(server):
    table = server.create_from(record())
    for path in ("/api/tables/{}/moves", "/ui/tables/{}/takeback"):
        assert answer_to_headers_alone(server, path.format(NOBODY), table.tokens[0]) == (404, "no_such_table")
        assert answer_to_headers_alone(server, path.format(table.id), "stranger") == (403, "wrong_token")
    assert answer_to_headers_alone(server, f"/ui/classes/{NOBODY}/settings") == (404, "no_such_class")

    moves, padded = f"/api/tables/{table.id}/moves", b'{"version": 0, "moves": ["rivet"]}' + b" " * 100_000
    assert refusal(server.http.post(moves, content=iter([padded]))) == (403, "wrong_token")
    assert server.http.post(moves, content=iter([padded]), headers=bearer(table.tokens[0])).status_code == 200


def test_a_body_of_very_many_values_is_refused_before_it_is_parsed(server):
    wide_seat = {f"key{number}": 1 for number in range(101)}
    answers = [
        server.http.post("/ui/print/tour", content="bars = [" + "{}," * 300_000 + "]"),
        server.http.post("/ui/review", json={"record": [[]] * 200_000}),
        server.http.post("/api/tables", json={"game": "tour", "seats": [ADA, LEO, wide_seat]}),
    ]
    assert [refusal(answer) for answer in answers] == [(422, "too_many_values")] * 3


@pytest.mark.parametrize("number", [str(2**64), "9" * 5000, "-1"], ids=["2**64", "huge", "negative"])
def test_a_number_of_any_size_is_refused(server, number):
    board = server.http.post("/ui/pin/layout", json={}).json()["board"] | {"string_mm": "NUMBER"}
    body = json.dumps({"board": board}).replace('"NUMBER"', number)
    answers = [
        server.http.get(f"/ui/print/tour?cards={number}"),
        server.http.get(f"/ui/print/pin?puzzles={number}"),
        server.http.get(f"/ui/pin/puzzles/{number}"),
        server.http.post("/ui/pin/solve", content=body, headers={"Content-Type": "application/json"}),
    ]
    assert [answer.status_code for answer in answers] == [422] * 4


def test_a_review_can_be_followed_to_its_end_and_is_then_read_from_the_database(server):
    table = server.create_from(record(moves=[ROLL, "rivet", "rivet", ROLL]))
    while "progress" in (review := table.get("review", progress=True).json()):
        assert 0 <= review["progress"] <= 1
    assert review["findings"] and table.get("review").json() == review

    def change_the_stored_luck(connection):
        row = connection.execute(select(schema.reviews).filter_by(table_id=table.id)).one()
        rows.save_review(connection, table.id, row.digest, json.loads(row.review) | {"luck": [99, -99]})

    with_services(server.db, lambda services: services.database.write(change_the_stored_luck))
    assert table.get("review").json()["luck"] == [99, -99]


def test_work_is_cancelled_when_its_client_leaves():
    async def scenario():
        messages, has_stopped = asyncio.Queue(), asyncio.Event()
        state = SimpleNamespace(services=None, settings=None, limits=None)
        context = RequestContext(SimpleNamespace(receive=messages.get, app=SimpleNamespace(state=state)))

        async def endless():
            messages.put_nowait({"type": "http.request"})
            messages.put_nowait({"type": "http.disconnect"})
            try:
                await asyncio.Future()
            finally:
                has_stopped.set()

        assert await context.while_connected(asyncio.sleep(0, "done")) == "done"
        with pytest.raises(Refusal, match="request_incomplete"):
            await context.while_connected(endless())
        await has_stopped.wait()

    asyncio.run(asyncio.wait_for(scenario(), PATIENCE))
