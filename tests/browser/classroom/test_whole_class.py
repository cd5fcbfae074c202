"""A class of 35 behind one address: a lesson with practice, a restart, a homework, and both exports.

The teacher and two pupils are in Chromium, on plain HTTP. The others hold the sockets that a browser would.
The server runs with its ordinary limits.
"""

import csv
import random
from collections import Counter, defaultdict
from contextlib import ExitStack
from functools import partial

import openpyxl
from playwright.sync_api import expect

from fildefer.french.word_lists import read_key
from fildefer.record import Record
from support.browser import PHONE, SCHOOL_HOST, assert_accessible, assert_fits
from support.browser_tables import expect_ply, press, take_rivet
from support.classes import LISTED, Class, eager_move, play_out, view_heard
from support.classroom import enter, held
from support.practice import answer_prompt
from support.server import Table, wait_for
from support.server_games import serving

PUPILS = 35
OLD_PROJECTOR = (1024, 768)
LESSON, HOMEWORK = 1, 2


class Answers:
    """Gives pupils' sentences, and notes each one to check the server's counts against."""

    def __init__(self, room):
        self.room = room
        self.given = defaultdict(list)
        self._random = random.Random(35)

    def over_http(self, activity, pupil, table, view):
        """Each answer is sent twice, as one that is retried would be."""
        seat, is_right = view["to_move"], self._random.random() < 0.6
        prompt = self.room.ask(table, seat, [eager_move(view)])
        french = read_key(prompt["key"]["focus"]).french
        for _ in range(2):
            self.room.give(table, seat, prompt, french if is_right else "bof").raise_for_status()
        self.given[activity, pupil].append((french, is_right))

    def on_page(self, activity, pupil, page):
        """Takes a rivet, and misses every other answer. Gives the step."""
        take_rivet(page)
        given = self.given[activity, pupil]
        key = answer_prompt(page, misses=1 - len(given) % 2)
        given.append((read_key(key["focus"]).french, len(given) % 2 == 1))
        return key["step"]

    @property
    def count(self):
        return sum(map(len, self.given.values()))

    def expected(self, pupil, *activities):
        """Answers, those right first time, and how often each word was missed."""
        given = [answer for activity in activities for answer in self.given[activity, pupil]]
        missed = Counter(french for french, is_right in given if not is_right)
        return len(given), len(given) - missed.total(), missed


def counts_in(row):
    """The same, from a row of an export."""
    words = (
        word.removesuffix(")").rpartition(" (") if word[-2:-1].isdigit() else (word, "", 1)
        for word in (row["Mots à revoir"] or "").split(" / ")
        if word
    )
    missed = Counter({word: int(count) for word, _, count in words})
    return int(row["Phrases"]), int(row["Justes du premier coup"] or 0), missed


def download(teacher, button):
    with teacher.expect_download() as saved:
        press(teacher, button)
    return saved.value.path()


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


def play_until(table, phones, seats, answers, is_enough):
    """A pupil on a socket answers the view heard there, and builds when able. A phone takes a rivet."""
    while not is_enough(view := table.wait_until(lambda now: now["is_over"] or table.tokens[now["to_move"]])):
        device = table.tokens[view["to_move"]]
        pupil = answers.room.devices.index(device)
        if device in phones:
            expect_ply(phones[device], view["ply"])
            answers.on_page(LESSON, pupil, phones[device])
            table.wait_until(lambda now, before=view: now["version"] > before["version"])
            continue
        socket = seats[device]
        while socket.latest["version"] < view["version"]:
            socket.latest = socket.view()
        answers.over_http(LESSON, pupil, table, view)
        table.send(device, socket.latest["version"], [eager_move(socket.latest)]).raise_for_status()


def do_homework(teacher, home, answers):
    """Pupil 0 begins on a new device, with their card. Pupils 5 and 6 finish, and pupil 7 only begins."""
    room = answers.room
    press(teacher, "Devoirs")
    press(teacher, "Nouveau devoir")
    teacher.get_by_label("Plateau", exact=True).select_option(label="La tour en dix minutes")
    teacher.locator("dialog").get_by_role("radio", name="Écrire").check()
    press(teacher, "Donner ce devoir")
    press(teacher, "0 sur 35 a terminé")
    codes = room.cards()

    home.goto(f"#/class/{room.id}/card/{codes[0]}")
    press(home, "Devoirs")
    assert codes[0] not in home.url
    press(home, "Commencer")
    assert answers.on_page(HOMEWORK, 0, home) == "type"
    expect_ply(
        home,
        room.homework_table(room.devices[0]).wait_until(
            lambda view: view["ply"] > 1 and view["to_move"] == 0
        )["ply"],
    )
    room.homework_table(room.redeem(codes[7]))
    for pupil in (0, 5, 6):
        table = room.homework_table(room.redeem(codes[pupil]))
        play_out(table, partial(answers.over_http, HOMEWORK, pupil, table))
    expect(home.locator(".speech-lead")).to_contain_text("Devoir rendu")
    expect(teacher.locator('dialog tr[data-status="on_time"]')).to_have_count(3)
    assert_accessible(teacher)
    for _ in range(2):
        teacher.keyboard.press("Escape")


def test_a_class_of_35_is_counted_rightly_through_a_lesson_a_restart_and_a_homework(tmp_path, new_page):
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
        room.do("settings", practice=LISTED | {"step": "choose"})
        others, answers = room.devices[len(phones) :], Answers(room)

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
                play_until(table, phones, seats, answers, lambda view: view["scene"]["round"] == 2)
            expect(teacher.locator(".class-table", has_text="Manche 2")).to_have_count(9)
            expect(teacher.locator(".class-seat.is-awaited")).to_have_count(9)
            expect(teacher.get_by_text("hors ligne")).to_have_count(0)
            expect(pages[0].locator(".speech-sentence")).to_contain_text("rivet")
            expect(teacher.locator(".class-practice, .class-words")).to_have_count(0)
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
                play_until(table, phones, seats, answers, lambda view: view["is_over"])
            expect(teacher.get_by_text("7 tables jouent", exact=True)).to_be_visible()
            press(teacher, "Page du professeur")
            press(teacher, "Terminer les parties")
            press(teacher, "Terminer la manche")
            expect(teacher.locator(".class-doing")).to_contain_text("Derniers coups")
            for table in tables:
                play_until(table, phones, seats, answers, lambda view: view["is_over"])
        for page in pages:
            expect(page.locator(".result")).to_contain_text("arrêtée avant sa fin")

        expect(teacher.locator(".class-totals")).to_contain_text(f"{answers.count} réponses")
        expect(teacher.locator(".class-words")).to_contain_text("une barre")

        do_homework(teacher, new_page(PHONE, touch=True, url=school), answers)
        wait_for(lambda: sum(each["sentences"] for each in room.evidence()["pupils"]) == answers.count)
        teacher.get_by_role("button", name="Résultats").first.click()
        lines = download(teacher, "Télécharger en CSV").read_text("utf-8-sig").splitlines()
        with download(teacher, "Télécharger pour Excel").open("rb") as file:
            book = openpyxl.load_workbook(file)
        results, totals = (
            [dict(zip(next(each.values), row, strict=True)) for row in list(each.values)[1:]]
            for each in book.worksheets[:2]
        )
        in_csv = list(csv.DictReader(lines, delimiter=";"))
        ids = {pupil["name"]: pupil["id"] for pupil in room.view()["pupils"]}
        for rows in (in_csv, results):
            assert len(rows) == 2 * PUPILS
            for row in rows:
                assert counts_in(row) == answers.expected(ids[row["Élève"]], int(row["Activité"]))
            states = {
                ids[row["Élève"]]: row["État"] for row in rows[PUPILS:] if row["État"] != "Non commencé"
            }
            assert states == dict.fromkeys((0, 5, 6), "Rendu à temps") | {7: "En cours"}
        assert {row["Élève"]: counts_in(row) for row in totals} == {
            name: answers.expected(pupil, LESSON, HOMEWORK) for name, pupil in ids.items()
        }

        sheet = {row["Élève"]: (row["Score"], row["État"]) for row in in_csv[:PUPILS]}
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
