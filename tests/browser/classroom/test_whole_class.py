"""A class of 35 behind one address, from joining to the results, with the server killed on the way.

The teacher and two pupils are in Chromium, on plain HTTP. The others hold the sockets that a browser would.
The server runs with its ordinary limits.
"""

import csv
from contextlib import ExitStack

from playwright.sync_api import expect

from fildefer.record import Record
from support.browser import PHONE, SCHOOL_HOST, assert_accessible, assert_fits
from support.browser_tables import expect_ply, press, take_rivet
from support.classes import Class, view_heard
from support.classroom import enter, held
from support.server import Table
from support.server_games import serving

PUPILS = 35
OLD_PROJECTOR = (1024, 768)


def connect_devices(room, devices, sockets):
    """Each device learns its seat from the class's socket, and then opens its table's."""
    class_sockets = {device: sockets.enter_context(room.watch(device)) for device in devices}
    seats = {}
    for device, socket in class_sockets.items():
        place = view_heard(socket, lambda view: view["activity"]["has_started"])["activity"]["place"]
        table = Table(room.server, place["table_id"], [], None)
        seats[device] = sockets.enter_context(table.watch(device))
        assert seats[device].next("you")["seats"] == [place["seat"]]
        seats[device].latest = next(heard["view"] for heard in seats[device].heard if heard["type"] == "view")
    return seats


def play_until(table, phones, seats, is_enough):
    """A pupil on a socket answers the view heard there, and builds when able. A phone takes a rivet."""
    while not is_enough(view := table.wait_until(lambda now: now["is_over"] or table.tokens[now["to_move"]])):
        device = table.tokens[view["to_move"]]
        if device in phones:
            expect_ply(phones[device], view["ply"])
            take_rivet(phones[device])
            table.wait_until(lambda now, before=view: now["version"] > before["version"])
            continue
        socket = seats[device]
        while socket.latest["version"] < view["version"]:
            socket.latest = socket.view()
        moves = socket.latest["legal_moves"]
        move = next(
            (move for move in moves if move.startswith("build")), "pool" if "pool" in moves else "rivet"
        )
        table.send(device, socket.latest["version"], [move]).raise_for_status()


def test_a_class_of_35_plays_through_a_restart(tmp_path, new_page):
    new_page.expect_errors("WebSocket connection", "ERR_CONNECTION", "ERR_EMPTY_RESPONSE")
    server = serving(tmp_path, "--raise-limits", "1")
    school = f"http://{SCHOOL_HOST}:{server.port}/"
    server.flags += ["--public-url", school]
    with server:
        teacher = new_page(OLD_PROJECTOR, url=school, lang="fr")
        teacher.goto("")
        press(teacher, "Ouvrir une classe")
        press(teacher, "Ouvrir la classe")
        code = teacher.locator(".class-code").inner_text()
        class_id = teacher.url.split("/")[-2]
        room = Class(server, class_id, held(teacher, class_id, "teacher"), [])

        pages = [new_page(PHONE, touch=True, url=school) for _ in range(2)]
        phones = {room.devices[enter(page, room, f"#/join/{code}")]: page for page in pages}
        while len(room.devices) < PUPILS:
            server.http.get(f"/ui/codes/{code}").raise_for_status()
            room.join()
        others = room.devices[len(phones) :]

        teacher.get_by_text("Plateau, robots et options").click()
        expect(teacher.get_by_text("35 élèves à 9 tables, avec 1 robot.")).to_be_visible()
        teacher.get_by_label("Jouer sur").select_option(label="La tour en dix minutes")
        press(teacher, "Placer tout le monde")
        expect(pages[0].locator(".class-badge")).to_contain_text("Table")
        press(teacher, "Vue projecteur")
        press(teacher, "Lancer les parties")
        expect(teacher.get_by_text("9 tables jouent", exact=True)).to_be_visible()
        tables = room.tables()
        with ExitStack() as sockets:
            seats = connect_devices(room, others, sockets)
            for table in tables:
                play_until(table, phones, seats, lambda view: view["scene"]["round"] == 2)
            expect(teacher.locator(".class-table", has_text="Manche 2")).to_have_count(9)
            expect(teacher.locator(".class-seat.is-awaited")).to_have_count(9)
            expect(teacher.get_by_text("hors ligne")).to_have_count(0)
            expect(pages[0].locator(".speech-sentence")).to_have_text("Je prends un rivet.")
            assert_fits(teacher)
            assert_accessible(teacher)
            before = [table.record() for table in tables]
            server.kill()

        expect(teacher.get_by_text("Connexion perdue")).to_be_visible()
        server.start()
        assert [table.record() for table in tables] == before
        with ExitStack() as sockets:
            seats = connect_devices(room, others, sockets)
            quick = [table for table in tables if not phones.keys() & table.tokens][:2]
            for table in quick:
                play_until(table, phones, seats, lambda view: view["is_over"])
            expect(teacher.get_by_text("7 tables jouent", exact=True)).to_be_visible()
            press(teacher, "Terminer les parties")
            press(teacher, "Terminer la manche")
            expect(teacher.locator(".class-doing")).to_contain_text("Derniers coups")
            for table in tables:
                play_until(table, phones, seats, lambda view: view["is_over"])
        for page in pages:
            expect(page.locator(".result")).to_contain_text("The game was cut short.")

        press(teacher, "Résultats")
        with teacher.expect_download() as download:
            teacher.get_by_role("button", name="Télécharger pour un tableur").click()
        lines = download.value.path().read_text("utf-8-sig").splitlines()
        sheet = {row["Élève"]: (row["Score"], row["État"]) for row in csv.DictReader(lines, delimiter=";")}
        records = [Record.from_data(table.record()) for table in tables]
        assert [record.cut_short for record in records] == [table not in quick for table in tables]
        assert len(sheet) == PUPILS
        assert sheet == {
            name: (f"{score:g}".replace(".", ","), "Écourtée" if record.cut_short else "Terminée")
            for table, record in zip(tables, records, strict=True)
            for name, score, device in zip(record.players, record.scores, table.tokens, strict=True)
            if device
        }
    assert "Traceback" not in server.log
