"""The stated limits refuse quickly, and a class behind one address never meets them."""

from contextlib import ExitStack

import pytest
from starlette.requests import HTTPConnection
from websockets.exceptions import ConnectionClosed

from fildefer.core.errors import Refusal
from fildefer.server.http import limits
from support.server import wait_for
from support.server_games import ADA, LEO, OPEN, refusal, serving

FACTOR = 0.01


@pytest.fixture(scope="module")
def strict(tmp_path_factory):
    with serving(tmp_path_factory.mktemp("strict"), "--raise-limits", FACTOR) as server:
        yield server


def coming_from(address):
    """As a proxy on the same machine would say it."""
    return {"X-Forwarded-For": address}


def test_new_tables_are_limited_for_each_address(strict):
    def create(address):
        body = {"game": "pin", "seats": [ADA, LEO]}
        return strict.http.post("/api/tables", json=body, headers=coming_from(address))

    assert [create("127.0.0.2").status_code for _ in range(6)] == [201] * 6
    answer = wait_for(lambda: (answer := create("127.0.0.2")).is_error and answer)
    assert refusal(answer) == (429, "too_many_requests")
    assert int(answer.headers["retry-after"]) == answer.json()["retry_after"] > 0
    assert create("127.0.0.3").status_code == 201


def test_wrong_codes_are_limited_and_then_even_the_right_one(strict):
    code = strict.create("pin", [ADA, OPEN]).view()["code"]
    tries = [code] * 5 + ["000000", "nonsense", "000001", code]
    statuses = [strict.http.get(f"/ui/codes/{typed}").status_code for typed in tries]
    assert statuses == [200] * 5 + [404, 404, 429, 429]


def test_sockets_are_limited_and_their_places_come_back(strict):
    table = strict.create()

    def first_message():
        with table.watch() as socket:
            return socket.connection.recv()

    with table.watch() as one, table.watch() as two:
        assert one.view() == two.view()
        assert "too_many_sockets" in first_message()
    wait_for(lambda: '"view"' in first_message())


def test_a_flood_of_messages_closes_the_socket(strict):
    with strict.create().watch() as socket, pytest.raises(ConnectionClosed) as closed:
        for _ in range(50):
            socket.send(type="ping")
        socket.next("never")
    assert closed.value.rcvd.code == 1008


def test_a_class_of_35_behind_one_address_meets_no_limit(tmp_path):
    with serving(tmp_path, "--raise-limits", "1") as server, ExitStack() as stack:
        shown = server.create("tour", [ADA, OPEN])
        for _ in range(35):
            table = [server.create("tour", [OPEN, OPEN]) for _ in range(3)][-1]
            for typo in range(4):
                assert server.http.get(f"/ui/codes/00000{typo}").status_code == 404
            assert server.http.get(f"/ui/codes/{table.view()['code']}").status_code == 200
            token = table.post("join", name="Pupil").json()["token"]
            for socket in (table.watch(token), table.watch(token), shown.watch()):
                assert stack.enter_context(socket).view()
            assert table.send(token, 0, ["rivet"]).status_code == 200


def test_a_bucket_fills_again_up_to_its_burst(monkeypatch):
    now = 0
    monkeypatch.setattr(limits, "time", type("Clock", (), {"monotonic": lambda: now}))
    bucket = limits.Bucket(limits.Rate(burst=2, a_minute=6), factor=1)
    now = 1000
    bucket.take(2)
    with pytest.raises(Refusal) as refused:
        bucket.take()
    assert refused.value.params == {"retry_after": 10}
    now += 15
    with pytest.raises(Refusal) as refused:
        bucket.take(2)
    assert refused.value.params == {"retry_after": 5}
    now += 5
    bucket.take(50)


def test_an_ipv6_household_is_one_address():
    def address(host):
        return limits.address_of(HTTPConnection({"type": "http", "client": (host, 1)}))

    assert address("2001:db8::1") == address("2001:db8::2") != address("2001:db8:0:1::1")
    assert address("::ffff:127.0.0.1") != address("::ffff:127.0.0.2")
