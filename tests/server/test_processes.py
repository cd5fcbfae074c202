"""Several servers on one database."""

from dataclasses import replace
from functools import partial

import httpx
import psutil
import pytest

from fildefer.record import Record
from support.server import Server, bearer, wait_for
from support.server_forked import has_ended
from support.server_games import ADA, OPEN, about_to_thread, at_once, bot, serving, short_string


@pytest.fixture
def pair(tmp_path, postgres):
    db = postgres.new_database()
    servers = [serving(tmp_path / name, bots=["counted"], db=db) for name in ("here", "there")]
    with servers[0] as here, servers[1] as there:
        yield here, there
    assert "Traceback" not in here.log + there.log


def test_players_on_different_processes_see_each_other(pair):
    position = about_to_thread(challenge=True)
    table, string = pair[0].create_from(position), short_string(position)
    far = replace(table, server=pair[1])
    with table.watch(table.tokens[0]) as setter:
        with far.watch(table.tokens[1]) as threader:
            for socket in (setter, threader):
                socket.next("presence", lambda now: now["seats"] == [0, 1])
            threader.send(type="trial", version=0, moves=string[:1])
            assert setter.next("trial")["moves"] == string[:1]
            assert far.play(*string) == setter.view()
        setter.next("presence", lambda now: now["seats"] == [0])
        pair[1].http.delete(f"/ui/tables/{table.id}", headers=bearer(table.owner_token)).raise_for_status()
        setter.next("deleted")


def test_races_across_processes_have_one_winner(pair):
    table = pair[0].create("pin", [ADA, OPEN])
    copies = [replace(table, server=server) for server in pair] * 3
    joins = at_once(*(partial(copy.post, "join", name="") for copy in copies))
    assert sorted(answer.status_code for answer in joins) == [200] + [409] * 5
    moves = at_once(*(partial(copy.send, table.tokens[0], 0, ["place 1 c4"]) for copy in copies))
    assert sorted(answer.status_code for answer in moves) == [200] + [409] * 5
    (guest,) = [answer.json()["token"] for answer in joins if answer.is_success]
    retries = at_once(*(partial(copy.send, guest, 1, ["place 1 c5"], request_id="r") for copy in copies))
    assert {answer.json()["version"] for answer in retries} == {2}


def test_each_bot_move_is_played_once(pair):
    table = pair[0].create("tour", [bot("counted")] * 2)
    with replace(table, server=pair[1]).watch() as socket:
        view = socket.view(lambda view: view["is_over"])
    kept = Record.from_data(table.record())
    assert view["version"] == sum(not state.is_chance for state in kept.states[:-1]) == 16


def test_when_a_process_dies_another_plays_its_bots_and_forgets_its_guests(pair):
    here, there = pair
    here.flags += ["--bot-pace", "60"]
    table = here.restart().create("pin", [bot("counted"), ADA])
    with replace(table, server=there).watch() as survivor, table.watch(table.tokens[1]):
        survivor.next("presence", lambda now: now["seats"] == [1])
        wait_for((here.folder / "thoughts").exists)
        here.kill()
        survivor.next("presence", lambda now: now["seats"] == [])
    assert replace(table, server=there).wait_until(lambda view: view["to_move"] == 1)["ply"] == 1


def test_a_process_that_could_not_listen_catches_up(pair, postgres):
    table = pair[0].create()
    listeners = "FROM pg_stat_activity WHERE query LIKE 'LISTEN%' AND datname = current_database()"
    count_listeners = partial(postgres.execute, f"SELECT count(*) {listeners}", pair[0].db)
    with replace(table, server=pair[1]).watch() as socket:
        socket.view()
        wait_for(lambda: count_listeners() == [(2,)])
        postgres.execute(f"SELECT pg_terminate_backend(pid, 60000) {listeners}", pair[0].db)
        assert table.play("rivet") == socket.view()
        with table.watch(table.tokens[0]):
            socket.next("presence", lambda now: now["seats"] == [0])


def test_two_servers_on_one_sqlite_file_stay_in_step(tmp_path):
    with serving(tmp_path / "one") as one, serving(tmp_path / "two", db=one.db) as two:
        table = one.create()
        far = replace(table, server=two)
        with far.watch() as socket:
            socket.view()
            assert table.play("rivet") == socket.view()
        far.play("rivet")
        assert table.send(table.tokens[1], 2, ["rivet"]).json()["version"] == 3


def test_workers_share_a_port_are_replaced_and_die_with_their_parent(tmp_path, postgres):
    with Server(tmp_path, "--workers", "2", db=postgres.new_database()) as server:
        parent = psutil.Process(server.process.pid)

        def workers():
            alive = [child for child in parent.children() if not has_ended(child)]
            return [child for child in alive if "--multiprocessing-fork" in child.cmdline()]

        table = server.create()
        first, second = wait_for(lambda: len(found := workers()) == 2 and found)
        first.kill()
        left = wait_for(lambda: len(found := workers()) == 2 and first not in found and found)
        server.http.close()
        server.http = httpx.Client(base_url=server.url, timeout=120, trust_env=False)
        assert second in left
        assert table.play("rivet")["version"] == 1
        server.kill()
        wait_for(lambda: all(map(has_ended, left)))
