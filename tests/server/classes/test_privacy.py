"""Who is shown what, what is left on the disk, and what a host can do."""

import json
import subprocess
import sys
from dataclasses import replace
from types import SimpleNamespace

import pytest
from websockets.exceptions import ConnectionClosed

from fildefer.server.http import limits
from fildefer.server.http.serving import create_app
from fildefer.server.http.settings import Settings
from fildefer.server.storage import database, engines
from support.classes import LISTED, Class, new_device, view_heard
from support.server import bearer, wait_for
from support.server_games import refusal, serving


def copies(server, name):
    """In every file of the data folder, as text and as JSON escapes it."""
    held = b"".join(path.read_bytes() for path in server.folder.iterdir() if path.is_file())
    return sum(held.count(each.encode()) for each in (name, json.dumps(name)[1:-1]))


def command(server, *arguments):
    line = [sys.executable, "-m", "fildefer", "classes", *arguments, "--db", server.db]
    return subprocess.run(line, capture_output=True, text=True, encoding="utf-8", check=False)


def test_the_projector_is_sent_scores_and_nothing_of_a_pupils_french_or_homework(server):
    room = Class.open(server, pupils=2, practice=LISTED)
    projector = f"{room.token}.projector"
    room.assign(game="tour")
    room.do("pupils/0/practice", practice="read")
    (table,) = room.play()
    with room.watch(projector) as screen:
        view_heard(screen)
        room.answer(table, room.places()[0].index(1), is_right=False)
        table.play("rivet")
        room.do("stop", at_once=True)
        view = view_heard(screen, lambda view: view["activity"]["stop"])
    assert "answers" not in {message["type"] for message in screen.heard}
    assert ("homework" in view, "practice" in str(view["pupils"])) == (False, False)
    (result,) = room.get("scores", projector).json()["results"]
    assert [("practice" in line, line["score"] is None) for line in result["lines"]] == [(False, False)] * 2
    assert room.results()[1]["lines"] != result["lines"]


def test_only_members_read_a_classs_tables(server):
    room, other = Class.open(server, pupils=3), Class.open(server)
    table, _ = room.play()
    leaver = room.places()[0][0]
    paths = [f"/api/tables/{table.id}", f"/api/tables/{table.id}/record", f"/ui/tables/{table.id}/history"]

    def read(token):
        listed = server.http.post(
            "/ui/tables/summaries", json={"ids": [table.id], "tokens": {table.id: token}}
        )
        statuses = {server.http.get(path, headers=bearer(token)).status_code for path in paths}
        return statuses, table.id in listed.raise_for_status().text

    assert [read(token) for token in (room.token, *room.devices)] == [({200}, True)] * 4
    with table.watch(room.devices[leaver]) as socket:
        socket.view()
        room.do(f"pupils/{leaver}/removed", on=True)
        socket.next("deleted")
    for token in ("", new_device(), other.token, room.devices[leaver]):
        assert read(token) == ({403}, False)
    with table.watch(new_device()) as socket, pytest.raises(ConnectionClosed):
        socket.view()


def test_a_name_that_is_withdrawn_replaced_or_deleted_leaves_the_disk(tmp_path):
    names = ["Zéphyrine Quark", "Wenceslas Yak", "Ursule Xylo"]
    with serving(tmp_path) as server:
        room = Class.open(server, allows_names=True)
        for name in names:
            room.join(name)
        room.do("pupils/2/name", name=names[2])
        for _ in range(3):
            room.play(size=3)[0].play("rivet")
        room.do("close")
        assert min(copies(server, name) for name in names) > 0
        room.do("pupils/0/name", name="Zoé")
        wait_for(lambda: copies(server, names[0]) == 0)
        room.do("settings", allows_names=False)
        wait_for(lambda: copies(server, names[1]) == 0)
        assert copies(server, names[2]) > 0
        server.http.delete(f"/ui/classes/{room.id}", headers=bearer(room.token)).raise_for_status()
        assert copies(server, names[2]) == 0


@pytest.mark.parametrize("replaces_cards", [False, True])
def test_a_new_link_shuts_out_the_old_one_and_keeps_the_cards_unless_asked(server, replaces_cards):
    old = Class.open(server)
    old.do("names", names=["Inès"])
    printed, new = old.cards()[0], replace(old, token=new_device())
    with old.watch(old.token) as page:
        view_heard(page)
        asked = {"token": new.token, "replaces_cards": replaces_cards}
        server.http.post(
            f"/ui/classes/{old.id}/link", json=asked, headers=bearer(old.token)
        ).raise_for_status()
        view_heard(page, lambda view: view["role"] == "stranger")
    assert refusal(old.get("results", old.token)) == (403, "not_the_teacher")
    assert new.get("", new.redeem(new.cards()[0])).json()["view"]["you"]["name"] == "Inès"
    assert new.post("card", None, code=printed).status_code == (403 if replaces_cards else 200)


def test_a_host_lists_relinks_and_erases_classes_while_the_server_runs(tmp_path, db):
    with serving(tmp_path, db=db) as server:
        room, kept = Class.open(server), Class.open(server)
        room.do("names", names=["Zéphyrine Quark"])
        card, code = room.cards()[0], room.view()["code"]
        room.play()
        listed = command(server, "list", "--lang", "en").stdout
        assert (room.id in listed, kept.id in listed, "Quark" in listed) == (True, True, False)

        link = command(server, "new-link", code, "--public-url", "https://example.org/jeux").stdout.strip()
        start, _, token = link.rpartition("/")
        assert start == f"https://example.org/jeux/#/class/{room.id}/teacher"
        assert (room.view()["role"], replace(room, token=token).view()["role"]) == ("stranger", "teacher")
        with room.watch(room.redeem(card)) as pupil:
            view_heard(pupil, lambda view: view["role"] == "pupil")
            assert command(server, "erase", room.id).returncode == 0
            pupil.next("deleted")
        wait_for(lambda: copies(server, "Zéphyrine Quark") == 0)
        again = command(server, "erase", room.id, "--lang", "en")
        assert (again.returncode != 0, "No class has" in again.stderr) == (True, True)
        assert [each["id"] for each in json.loads(command(server, "list", "--json").stdout)["classes"]] == [
            kept.id
        ]


def test_others_at_the_schools_address_do_not_block_a_class(tmp_path):
    def exhaust(ask):
        assert 429 in (ask().status_code for _ in range(2000))

    with serving(tmp_path, "--raise-limits", "0.1") as server:
        room = Class.open(server, pupils=2)
        card = room.cards()[0]
        exhaust(lambda: server.http.post("/api/tables", json={"game": "chess", "seats": [{"name": "A"}]}))
        exhaust(lambda: server.http.get("/ui/print/chess"))
        exhaust(lambda: room.post("card", None, code="WRONG"))
        exhaust(lambda: room.post("join", new_device()))
        exhaust(lambda: room.post("go", room.devices[1]))
        room.assign(game="tour")
        assert room.homework_table(room.redeem(card)).view()["ply"] == 1
        assert len(room.play()) == 1
        assert room.get("results.xlsx", room.token).status_code == 200

        def print_kit(token):
            return server.http.get("/ui/print/chess", headers=bearer(token) | {"Fildefer-Class": room.id})

        exhaust(lambda: print_kit(room.devices[0]))
        assert print_kit(room.token).status_code == 422


@pytest.mark.filterwarnings("ignore:Using `httpx` with")
def test_a_classs_tables_count_against_whoever_has_them_laid(tmp_path, monkeypatch):
    """In this process, since no flag lowers one rate alone."""
    from starlette.testclient import TestClient

    monkeypatch.setitem(limits.RATES, "tables", limits.Rate(burst=1, a_minute=1e-6))
    url = engines.read_url(f"sqlite:///{tmp_path}/games.db")
    database.prepare(url)
    app = create_app(Settings(url, warms_up=False))
    with TestClient(app, base_url="http://localhost") as http:
        room = Class.open(SimpleNamespace(http=http), pupils=2)
        first, second = (room.assign(game="tour") for _ in range(2))
        begun = [(first, 0), (first, 0), (second, 0), (second, 1)]
        answers = [room.post(f"homework/{number}/begin", room.devices[pupil]) for number, pupil in begun]
        assert [answer.status_code for answer in answers] == [200, 200, 429, 200]
        assert len(room.play()) == 1
