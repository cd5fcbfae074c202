"""A table's socket."""

import asyncio
import socket as sockets
import threading
from contextlib import ExitStack, suppress

import pytest
from websockets.client import ClientProtocol
from websockets.exceptions import ConnectionClosed
from websockets.frames import Frame, Opcode
from websockets.uri import parse_uri

from fildefer.server.live.broadcaster import MAX_WAITING, Mailbox
from support.server import Table
from support.server_games import about_to_thread, short_string


def close_code(socket):
    with pytest.raises(ConnectionClosed) as closed:
        socket.next("never")
    return closed.value.rcvd.code


def narrow_socket(server):
    narrow = sockets.socket()
    narrow.setsockopt(sockets.SOL_SOCKET, sockets.SO_RCVBUF, 4096)
    narrow.connect(("127.0.0.1", server.port))
    return narrow


def test_the_view_comes_first_and_after_each_change(either_server):
    table = either_server.create()
    with table.watch() as socket:
        assert socket.view() == table.view() == socket.heard[0]["view"]
        for _ in range(3):
            assert table.play("rivet") == socket.view()


def test_everyone_sees_who_is_connected(either_server):
    table = either_server.create()
    with table.watch() as spectator:

        def sees(seats, spectators):
            return spectator.next(
                "presence", lambda now: (now["seats"], now["spectators"]) == (seats, spectators)
            )

        with table.watch(*table.tokens, table.owner_token) as one_screen:
            assert one_screen.next("you", lambda you: you["is_owner"])["seats"] == [0, 1]
            with table.watch(table.tokens[0]), table.watch("not a token"):
                sees([0, 1], 2)
            sees([0, 1], 1)
        sees([], 1)
    assert table.view()["version"] == table.view()["revision"] == 0


def test_the_threaders_string_is_shown_as_it_is_tried(server):
    position = about_to_thread()
    table, (wind, _) = server.create_from(position), short_string(position)
    with table.watch(table.tokens[0]) as setter, table.watch(table.tokens[1]) as threader:
        setter.send(type="trial", version=0, moves=[wind], data="out of turn")
        setter.send(type="ping")
        setter.next("pong")
        threader.send(type="trial", version=7, moves=[wind], data="stale")
        threader.send(type="trial", version=0, moves=["hello there"], data="not a move")
        threader.send(type="trial", version=0, moves=[wind.upper()], data={"tip": [1, 2]})
        shown = {"type": "trial", "seat": 1, "version": 0, "moves": [wind], "data": {"tip": [1, 2]}}
        assert setter.next("trial") == shown
        with table.watch() as latecomer:
            assert latecomer.next("trial") == shown
        threader.send(type="ping")
        threader.next("pong")
    assert [message for message in threader.heard if message["type"] == "trial"] == []
    assert table.view()["revision"] == 0


def test_a_bad_message_is_answered_and_an_unknown_one_ignored(server):
    with server.create().watch() as socket:
        for message in (
            "{",
            "[]",
            "[" * 5000,
            '{"type": "hello", "token": 3}',
            '{"type": "trial"}',
            b"\xff\0",
        ):
            socket.connection.send(message)
            assert socket.next("error")["message"]
        socket.send(type="from the future")
        socket.send(type="ping")
        assert socket.next("pong") == socket.heard[-1] != socket.heard[-2]
        assert sum(message["type"] == "error" for message in socket.heard) == 6
        socket.connection.send("x" * 20_000)
        assert close_code(socket) == 1009


def test_a_socket_to_no_table_is_told_so(server):
    with Table(server, "x" * 22, [], "").watch() as socket:
        assert socket.next("error")["code"] == "no_such_table"
        assert close_code(socket) == 4404


def test_no_move_is_lost_to_a_socket_that_connects_meanwhile(either_server):
    table, last = either_server.create("pin"), 20

    def place_pegs():
        for _ in range(last):
            table.play(table.view()["legal_moves"][0])

    player = threading.Thread(target=place_pegs)
    with ExitStack() as stack:
        player.start()
        listeners = [stack.enter_context(table.watch()) for _ in range(25)]
        player.join()
        for listener in listeners:
            listener.view(lambda view: view["version"] == last)
            versions = [message["view"]["version"] for message in listener.heard if "view" in message]
            assert versions == sorted(set(versions))


def test_a_client_that_stops_reading_holds_up_nobody(server):
    position = about_to_thread()
    table, count = server.create_from(position), 4000
    with (
        table.watch(sock=narrow_socket(server), max_queue=1, ping_interval=None) as asleep,
        table.watch(table.tokens[1]) as threader,
        table.watch() as awake,
    ):
        for number in range(count):  # 15 MB: far more than the system's buffers hold.
            threader.send(type="trial", version=0, moves=[], data=[number, "x" * 3900])
            if number % 10 == 9:
                awake.next("trial", lambda trial, number=number: trial["data"][0] == number)
        view = table.play("drop")
        assert awake.view(lambda shown: shown["version"] == 1)["ply"] == view["ply"]
        with suppress(ConnectionClosed):  # On a slow machine it has slept through the server's pings.
            asleep.view(lambda shown: shown["version"] == 1)
    # What it missed was dropped rather than kept for it.
    assert len(asleep.heard) < count / 2


def test_a_client_that_pings_and_never_reads_is_cut_off(server):
    ping = Frame(Opcode.PING, b"x" * 125).serialize(mask=True)
    client = ClientProtocol(parse_uri(f"ws://127.0.0.1:{server.port}/api/tables/{server.create().id}/live"))
    with narrow_socket(server) as narrow:
        narrow.sendall(client.connect().serialize())
        assert narrow.recv(12) == b"HTTP/1.1 101"
        with pytest.raises(ConnectionError):
            for _ in range(500):  # 65 MB of answers, were they all kept.
                narrow.sendall(ping * 1000)


def test_a_mailbox_keeps_the_latest_of_each_kind_and_no_more():
    async def read_all():
        mailbox, texts = Mailbox(), []
        mailbox.post_text("you", "seat 0")
        for number in range(10_000):
            mailbox.post_text("view", str(number))
        while texts[-1:] != ["9999"]:
            texts.append((await mailbox.take())[1])
        return texts

    texts = asyncio.run(read_all())
    assert len(texts) <= MAX_WAITING
    assert texts[0] == "seat 0"
    assert texts[1:] == sorted(texts[1:], key=int)
